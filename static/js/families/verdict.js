// Two groups of radio buttons. The text has the value that is picked in each, as "1,3".

import { Field } from "../field.js";
import { wordsOf } from "./words.js";

export class VerdictField extends Field {
  #groups = [...this.element.querySelectorAll("fieldset")].map((fieldset) => [...fieldset.elements]);

  get text() {
    const values = this.#groups.map((group) => group.find((input) => input.checked)?.value ?? "");
    return values.some(Boolean) ? values.join(",") : "";
  }

  set text(text) {
    const picked = this.#pickedBy(text);
    for (const input of this.inputs) input.checked = picked.includes(input);
  }

  describe(text) {
    return super.describe(this.#pickedBy(text).map((input) => wordsOf(input.labels[0].querySelector(".prose"))).join("\n"));
  }

  #pickedBy(text) {
    const values = text.split(",");
    return this.#groups.flatMap((group, place) => group.filter((input) => input.value === values[place]));
  }
}
