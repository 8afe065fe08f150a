// The box for working under a part. It is made here, so that a page with no working costs the server nothing more.

import { Field } from "./field.js";

const FEWEST_ROWS = 3;
const MOST_ROWS = 21;

export class WorkingField extends Field {
  hasPreview = true;

  /** Puts a box after the part, with what the server has of its working. */
  constructor(part) {
    const box = document.querySelector("#working").content.firstElementChild.cloneNode(true);
    const { path, label, workingRevision = "0", working, workingEcho = "" } = part.dataset;
    Object.assign(box.dataset, { path: `${path}/working`, label: `${label}, working,`, revision: workingRevision, saved: working });
    const [input, hint, keys] = ["textarea", ".hint", ".symbol-keys"].map((selector) => box.querySelector(selector));
    hint.id = `${part.id}-working-hint`;
    input.value = working;
    input.setAttribute("aria-label", `Working for ${label}`);
    input.setAttribute("aria-describedby", hint.id);
    keys.append(...part.querySelector(".symbol-keys").cloneNode(true).children);
    box.querySelector("summary span").textContent = ` for ${label}`;
    box.querySelector(".echo").innerHTML = workingEcho;
    part.after(box);
    super(box);
    input.addEventListener("input", () => this.#makeRoom());
    this.#makeRoom();
  }

  get text() {
    return super.text;
  }

  set text(text) {
    super.text = text;
    this.#makeRoom();
  }

  showProblem(message) {
    this.showEcho({ status: "unreadable", html: "<li></li>" });
    this.element.querySelector(".echo li").textContent = message;
  }

  showConflict(theirs, choose) {
    this.element.open = true;
    super.showConflict(theirs, choose);
  }

  #makeRoom() {
    this.inputs[0].rows = Math.min(Math.max(this.text.split("\n").length + 1, FEWEST_ROWS), MOST_ROWS);
    if (this.text.trim()) this.element.open = true;
  }
}
