// Radio buttons or tick boxes. The text lists the values of those that are picked, as "0,2".

import { Field } from "../field.js";

export class ChoiceField extends Field {
  constructor(element) {
    super(element);
    element.addEventListener("input", (event) => this.#keepNoneApart(event.target));
  }

  get text() {
    return this.inputs.filter((input) => input.checked).map((input) => input.value).join(",");
  }

  set text(text) {
    for (const input of this.inputs) input.checked = text.split(",").includes(input.value);
  }

  describe(text) {
    const picked = this.inputs.filter((input) => text.split(",").includes(input.value));
    return super.describe(picked.map((input) => input.labels[0].textContent.replace(/\s+/g, " ").trim()).join("\n"));
  }

  #keepNoneApart(ticked) {
    for (const input of this.inputs) {
      if (ticked.checked && (input.value === "none") !== (ticked.value === "none")) input.checked = false;
    }
  }
}
