// What is answered and what is flagged: in the bar at the top, and in the last look before submitting.

import { firstControlIn } from "./field.js";

const questions = [...document.querySelectorAll(".question")];
const isFlagged = (question) => question.querySelector(".flag").ariaPressed === "true";

export function showProgress(fields) {
  for (const question of questions) {
    const own = fields.filter((field) => question.contains(field.element));
    const answered = own.filter((field) => field.status === "read").length;
    const link = document.querySelector(`.exam-bar a[href="#${question.id}"]`);
    link.dataset.progress = answered === own.length ? "all" : answered ? "some" : "none";
    link.dataset.flagged = isFlagged(question);
    link.title = link.ariaLabel =
      `Question ${question.dataset.position}: ${answered} of ${own.length} answered${isFlagged(question) ? ", flagged" : ""}`;
  }
}

export function showLooseEnds(fields) {
  const parts = (test) => fields.filter(test).map(({ element }) => [element.dataset.label, element]);
  const groups = Object.entries({
    "Changed elsewhere": parts((field) => field.wasChangedElsewhere),
    Unreadable: parts((field) => field.status === "unreadable"),
    Blank: parts((field) => field.status === "blank"),
    "Partly blank": parts((field) => field.status === "read" && field.hasGaps),
    Flagged: questions.filter(isFlagged).map((question) => [question.dataset.position, question]),
  }).filter(([, places]) => places.length);

  const list = document.querySelector("#loose-ends");
  list.replaceChildren();
  for (const [name, places] of groups) {
    list.appendChild(document.createElement("dt")).textContent = name;
    list.appendChild(document.createElement("dd")).append(...places.map(linkTo));
  }
  document.querySelector("#all-answered").hidden = fields.some((field) => field.status !== "read" || field.hasGaps);
}

function linkTo([label, element]) {
  const link = Object.assign(document.createElement("a"), { href: `#${element.id}`, textContent: label });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    link.closest("dialog").close();
    firstControlIn(element).focus({ preventScroll: true });
    element.scrollIntoView();
  });
  return link;
}
