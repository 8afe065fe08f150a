// The exam's file: numbers its lines, and selects the one at fault.

import { guardChanges } from "./unsaved.js";

const text = document.querySelector("textarea");
const gutter = document.querySelector("#line-numbers");
const faulty = Number(text.dataset.faultyLine);

function numberLines() {
  const numbers = text.value.split("\n").map((_, index) => {
    const element = document.createElement(index + 1 === faulty ? "mark" : "span");
    element.textContent = index + 1;
    return element;
  });
  gutter.replaceChildren(...numbers);
  gutter.scrollTop = text.scrollTop;
}

text.addEventListener("input", numberLines);
text.addEventListener("scroll", () => (gutter.scrollTop = text.scrollTop));
numberLines();
guardChanges(text.form);

if (faulty) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, faulty - 1).reduce((sum, line) => sum + line.length + 1, 0);
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start + (lines[faulty - 1]?.length ?? 0));
  text.scrollTop = (text.scrollHeight / lines.length) * (faulty - 6);
}
