// The builder's form: adds, moves and removes sections and what is in them, and keeps the total.

import { counted } from "./bank.js";
import { pickFor } from "./picker.js";
import { Section } from "./section.js";
import { keepChanges } from "./unsaved.js";

const form = document.querySelector("#editor");
const list = document.querySelector("#sections");
const sectionOf = new Map([...list.children].map((element) => [element, new Section(element)]));

function show() {
  const sections = [...list.children].map((element) => sectionOf.get(element));
  sections.forEach((section, index) => section.show(index));
  form.elements["sections-TOTAL_FORMS"].value = sections.length;
  const sum = (property) => sections.reduce((total, section) => total + section[property], 0);
  const work = `about ${counted(Math.round(sum("minutes")), "minute")} of work`;
  const total = `${counted(sum("count"), "question")} · ${counted(sum("points"), "point")} · ${work}`;
  if (form.elements.total.value !== total) form.elements.total.value = total;
}

/** At the end, unless it is to come after a card. */
function addSection(after) {
  list.insertAdjacentHTML("beforeend", document.querySelector("#new-section").innerHTML.replaceAll("__prefix__", sectionOf.size));
  const section = new Section(list.lastElementChild);
  sectionOf.set(section.element, section);
  after?.after(section.element);
  section.element.querySelector("input").focus();
  show();
  return section;
}

list.addEventListener("click", ({ target }) => {
  const card = target.closest(".exam-section");
  const moved = target.closest(".pool li") ?? card;
  if ("choose" in target.dataset) pickFor(sectionOf.get(card));
  if ("split" in target.dataset) sectionOf.get(card).split(addSection);
  // It is the neighbour that moves, so that the button keeps the focus.
  if (target.dataset.move === "up" && moved.previousElementSibling) moved.after(moved.previousElementSibling);
  if (target.dataset.move === "down" && moved.nextElementSibling) moved.before(moved.nextElementSibling);
  if ("remove" in target.dataset) {
    moved.remove();
    (moved === card ? document.querySelector("#add-section") : card.querySelector("[data-choose]")).focus();
  }
  show();
});
list.addEventListener("input", show);
document.querySelector("#add-section").addEventListener("click", () => addSection());

show();
keepChanges();
