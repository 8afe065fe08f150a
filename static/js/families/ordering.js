// Steps that buttons move between two lists. A hidden input has the values of those that are placed, as "2,0,3".
// It listens on the document, so that the lists may come and go, as they do in an author's preview.

import { Field } from "../field.js";
import { wordsOf } from "./words.js";

const valuesIn = (text) => text.split(",").filter(Boolean);
const stepsOf = (ordering) => [...ordering.querySelectorAll("[data-step]")];

/** Puts each step where the input says. Those that are not used go back to the order in which they came. */
function draw(ordering) {
  const values = valuesIn(ordering.querySelector("input").value);
  const steps = stepsOf(ordering).sort((one, other) => one.dataset.step - other.dataset.step);
  const placed = values.flatMap((value) => steps.filter((step) => step.dataset.step === value));
  ordering.querySelector(".unused").replaceChildren(...steps.filter((step) => !placed.includes(step)));
  ordering.querySelector(".placed").replaceChildren(...placed);
}

function moved(values, value, move) {
  if (move === "add") return [...values, value];
  const others = values.filter((other) => other !== value);
  if (move === "remove") return others;
  const place = Math.max(0, values.indexOf(value) + (move === "up" ? -1 : 1));
  return [...others.slice(0, place), value, ...others.slice(place)];
}

/** After adding a step, it is the next unused one, so that a keyboard can go on adding. */
function nextFocus(step, button) {
  if (button.value === "remove") return step.querySelector("[value=add]");
  if (button.value !== "add") return button;
  const neighbour = step.nextElementSibling ?? step.previousElementSibling;
  return neighbour?.querySelector("[value=add]") ?? step.querySelector("[value=up]");
}

document.addEventListener("click", ({ target: button }) => {
  if (!button.matches(".step-buttons button")) return;
  const [step, ordering] = [button.closest("[data-step]"), button.closest(".ordering")];
  const [input, focus] = [ordering.querySelector("input"), nextFocus(step, button)];
  const values = moved(valuesIn(input.value), step.dataset.step, button.value);
  input.value = values.join(",");
  draw(ordering);
  focus.focus();
  const place = values.indexOf(step.dataset.step) + 1;
  const where = place ? `Step ${place} of ${values.length}` : "Removed";
  ordering.querySelector("[role=status]").textContent = `${where}: ${wordsOf(step.querySelector(".prose"))}`;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("restore", ({ target }) => target.matches(".ordering input") && draw(target.parentElement));

export class OrderingField extends Field {
  #ordering = this.element.querySelector(".ordering");

  get text() {
    return super.text;
  }

  set text(text) {
    super.text = text;
    draw(this.#ordering);
  }

  describe(text) {
    const words = new Map(stepsOf(this.#ordering).map((step) => [step.dataset.step, wordsOf(step.querySelector(".prose"))]));
    return super.describe(valuesIn(text).map((value, place) => `${place + 1}. ${words.get(value)}`).join("\n"));
  }
}
