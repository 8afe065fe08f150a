// One part's input on the page, whatever its kind, as a text.

export class Field {
  constructor(element) {
    this.element = element;
    this.inputs = [...element.querySelectorAll("input, textarea")];
    this.isChoice = ["radio", "checkbox"].includes(this.inputs[0].type);
    if (this.isChoice) element.addEventListener("input", (event) => this.#keepNoneApart(event.target));
  }

  get text() {
    if (!this.isChoice) return this.inputs[0].value;
    return this.inputs.filter((input) => input.checked).map((input) => input.value).join(",");
  }

  set text(text) {
    if (!this.isChoice) this.inputs[0].value = text;
    else for (const input of this.inputs) input.checked = text.split(",").includes(input.value);
  }

  /** "blank", "read" or "unreadable". */
  get status() {
    if (!this.text.trim()) return "blank";
    return this.element.dataset.status === "unreadable" ? "unreadable" : "read";
  }

  /** A text of this field as the student would recognise it. */
  describe(text) {
    if (!this.isChoice) return text || "(blank)";
    const picked = this.inputs.filter((input) => text.split(",").includes(input.value));
    return picked.map((input) => input.labels[0].textContent.replace(/\s+/g, " ").trim()).join("\n") || "(blank)";
  }

  showEcho({ status, html }) {
    this.element.dataset.status = status;
    this.element.querySelector(".echo").innerHTML = html;
    if (!this.isChoice) this.inputs[0].ariaInvalid = status === "unreadable";
  }

  showProblem(message) {
    this.showEcho({ status: "unreadable", html: "" });
    this.element.querySelector(".echo").textContent = message;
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
      this.inputs[0].focus();
      choose(target.dataset.keep === "theirs" ? theirs : this.text);
    });
    this.element.querySelector(".part-body").append(box);
  }

  #keepNoneApart(ticked) {
    for (const input of this.inputs) {
      if (ticked.checked && (input.value === "none") !== (ticked.value === "none")) input.checked = false;
    }
  }
}
