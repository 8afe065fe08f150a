// The exam's file: numbers its lines, and goes to the one at fault.

import { keepChanges } from "./unsaved.js";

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
keepChanges();

if (faulty) {
  const lines = text.value.split("\n");
  const end = lines.slice(0, faulty).join("\n").length;
  text.focus({ preventScroll: true });
  text.setSelectionRange(end, end);
  text.scrollTop = (text.scrollHeight / lines.length) * (faulty - 6);
}
