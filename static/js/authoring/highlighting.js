// An Ace mode for question files: settings, a Python block, and prose with maths and placeholders.

const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");
const { PythonHighlightRules } = ace.require("ace/mode/python_highlight_rules");
const { Mode } = ace.require("ace/mode/text");

const PLACEHOLDER = { token: "slot", regex: /<<.+?>>/ }; // Ace has its own use for "placeholder"

class Rules extends TextHighlightRules {
  constructor() {
    super();
    this.$rules = {
      start: [{ token: "fence", regex: /^---\s*$/, next: "settings" }],
      settings: [
        { token: "fence", regex: /^---\s*$/, next: "prose" },
        { token: "comment", regex: /(?:^|\s)#.*/ },
        { token: "keyword", regex: /\w+(?=:)/ },
        { token: "constant", regex: /\b\d[\d.]*/ },
      ],
      prose: [
        { token: "fence", regex: /^```py\w*\s*$/, next: "python-start" },
        { token: "heading", regex: /^#+ .*/ },
        { token: "keyword", regex: /^[-*] +\[(?:[ xX]|\d+)\]/ },
        PLACEHOLDER,
        { token: "string", regex: /\$\$?(?=[^\s$].*\$)/, next: "maths" },
      ],
      maths: [PLACEHOLDER, { token: "string", regex: /\$\$?|$/, next: "prose" }, { defaultToken: "string" }],
    };
    this.embedRules(PythonHighlightRules, "python-", [{ token: "fence", regex: /^```\s*$/, next: "prose" }]);
    this.normalizeRules();
  }
}

export class QuestionMode extends Mode {
  HighlightRules = Rules;
  lineCommentStart = "#";

  getNextLineIndent(state, line, tab) {
    return this.$getIndent(line) + (/[:([{]\s*$/.test(line) && state !== "prose" ? tab : "");
  }
}
