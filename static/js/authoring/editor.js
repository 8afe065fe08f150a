// Puts Ace over the form's textarea, and ties it to the autosave and the preview.

import { Autosave } from "./autosave.js";
import { QuestionMode } from "./highlighting.js";
import { offerImages } from "./images.js";

const form = document.querySelector("#editing");
const textarea = form.elements.source;
const code = document.querySelector("#code");
const conflict = document.querySelector("#conflict");
const problem = document.querySelector("#problem");

[textarea.hidden, code.hidden] = [true, false];
ace.config.set("useStrictCSP", true);
const editor = ace.edit(code, {
  value: textarea.value,
  mode: new QuestionMode(),
  theme: { cssClass: "ace-paper" },
  newLineMode: "unix",
  wrap: true,
  showPrintMargin: false,
  showFoldWidgets: false,
  enableKeyboardAccessibility: true,
  textInputAriaLabel: textarea.ariaLabel,
});
// These would fetch Ace's extensions, so their keys are left to the browser.
editor.commands.removeCommands(["find", "replace", "gotoline", "showSettingsMenu", "openCommandPalette", "goToNextError", "goToPreviousError"]);
editor.commands.addCommand({ name: "save", bindKey: { win: "Ctrl-S", mac: "Cmd-S" }, exec: () => autosave.flush() });

offerImages(editor);

editor.on("change", () => {
  textarea.value = editor.getValue();
  queueMicrotask(() => autosave.changed());
  document.body.dispatchEvent(new Event("edited"));
});

const autosave = new Autosave(form, {
  report: (status) => (document.querySelector("#saved").textContent = status),
  setText: (text) => editor.setValue(text, -1), // which can be undone
  prefersOther(text) {
    conflict.querySelector("pre").textContent = text;
    conflict.hidden = false;
    conflict.scrollIntoView({ block: "nearest" });
    return new Promise((resolve) => {
      conflict.onclick = ({ target }) => {
        if (!target.value) return;
        conflict.hidden = true;
        resolve(target.value === "other");
      };
    });
  },
});

// Publishing and discarding wait for the save, so that no late one brings the draft back.
let cleared = false;
form.addEventListener("submit", async (event) => {
  if (cleared) return;
  event.preventDefault();
  const question = event.submitter.dataset.confirm;
  if (question && !confirm(question)) return;
  if (question) await autosave.abandon();
  else if (!(await autosave.flush())) return;
  setTimeout(() => {
    cleared = true;
    form.requestSubmit(event.submitter);
    cleared = false;
  });
});
addEventListener("beforeunload", (event) => autosave.isSaved || event.preventDefault());

function goToLine(address) {
  const line = address.match(/#line-(\d+)$/)?.[1];
  if (!line) return;
  editor.gotoLine(Number(line));
  editor.focus();
}
goToLine(location.hash);
document.addEventListener("click", ({ target }) => goToLine(target.closest("a")?.href ?? ""));

let marker;
document.querySelector("#preview").addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) {
    problem.innerHTML = '<p class="notice warning">The preview could not be updated. If you are online, reload the page.</p>';
  }
  const row = problem.querySelector("[data-line]")?.dataset.line - 1;
  editor.session.removeMarker(marker);
  editor.session.setAnnotations(row >= 0 ? [{ row, type: "error", text: problem.innerText }] : []);
  if (row >= 0) marker = editor.session.addMarker(new ace.Range(row, 0, row, Infinity), "faulty-line", "fullLine");
});
