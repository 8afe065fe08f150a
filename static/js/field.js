// One part's input on the page, as a text. This is a plain box: those in families/ differ from it.

export function firstControlIn(element) {
  return element.querySelector('input:not([type="hidden"]), textarea, select, .placed [value="up"], .unused [value="add"]');
}

export class Field {
  /** Whether the server is asked how it reads the text, while the student types. */
  hasPreview = false;

  constructor(element) {
    this.element = element;
    this.inputs = [...element.querySelectorAll("input, textarea, select")];
    element.addEventListener("input", () => element.querySelector(".changed-elsewhere")?.remove());
  }

  get text() {
    return this.inputs[0].value;
  }

  set text(text) {
    this.inputs[0].value = text;
  }

  /** "blank", "read" or "unreadable". */
  get status() {
    if (!this.text.trim()) return "blank";
    return this.element.dataset.status === "unreadable" ? "unreadable" : "read";
  }

  /** A text of this field as the student would recognise it. */
  describe(text) {
    return text || "(blank)";
  }

  /** Whether some of its boxes are empty, if it has several. */
  get hasGaps() {
    return false;
  }

  get wasChangedElsewhere() {
    return Boolean(this.element.querySelector(".changed-elsewhere"));
  }

  get echo() {
    return { status: this.element.dataset.status, html: this.element.querySelector(".echo").innerHTML };
  }

  showEcho({ status, html }) {
    this.element.dataset.status = status;
    this.element.querySelector(".echo").innerHTML = html;
    if (this.inputs[0].matches("textarea, [type=text]")) this.inputs[0].ariaInvalid = status === "unreadable";
  }

  showProblem(message) {
    this.showEcho({ status: "unreadable", html: "" });
    this.element.querySelector(".echo").textContent = message;
  }

  /** Shows a text that was saved elsewhere, and says so until the student types. */
  showNewer(text) {
    this.text = text;
    if (this.wasChangedElsewhere) return;
    this.element.querySelector(".part-body").append(document.querySelector("#changed-elsewhere").content.cloneNode(true));
  }

  /** Shows two texts, and calls `choose` with the one that the student keeps. */
  showConflict(theirs, choose) {
    this.element.querySelector(".conflict")?.remove();
    const box = document.querySelector("#conflict").content.firstElementChild.cloneNode(true);
    box.querySelector("[data-text=mine]").textContent = this.describe(this.text);
    box.querySelector("[data-text=theirs]").textContent = this.describe(theirs);
    box.addEventListener("click", ({ target }) => {
      if (!target.dataset.keep) return;
      box.remove();
      firstControlIn(this.element).focus();
      choose(target.dataset.keep === "theirs" ? theirs : this.text);
    });
    this.element.querySelector(".part-body").append(box);
  }
}
