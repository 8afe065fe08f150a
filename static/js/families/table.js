// A table of boxes. The text has that of each, as "3; ; 1/2".

import { Field } from "../field.js";

const INSIDE_A_BOX = "\uff1b"; // stands for a semicolon that was typed in a box

const textsIn = (text) => text.split(/; ?/).map((typed) => typed.replaceAll(INSIDE_A_BOX, ";"));

export class TableField extends Field {
  hasPreview = true;

  get text() {
    const texts = this.inputs.map((input) => input.value.replaceAll(";", INSIDE_A_BOX));
    return texts.some((typed) => typed.trim()) ? texts.join("; ") : "";
  }

  set text(text) {
    const texts = textsIn(text);
    this.inputs.forEach((input, place) => (input.value = texts[place] ?? ""));
  }

  get hasGaps() {
    return this.inputs.some((input) => !input.value.trim());
  }

  describe(text) {
    const lines = textsIn(text).map((typed, place) => typed && `Box ${place + 1}: ${typed}`);
    return super.describe(lines.filter(Boolean).join("\n"));
  }

  /** The echo starts with the number of the box that cannot be read. */
  showEcho(echo) {
    super.showEcho(echo);
    const number = echo.status === "unreadable" ? Number(echo.html.match(/^Box (\d+):/)?.[1]) : 0;
    this.inputs.forEach((input, place) => input.setAttribute("aria-invalid", place + 1 === number));
  }
}
