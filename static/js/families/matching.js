// A menu for each item. The text has the value of each, as "2,,0".

import { Field } from "../field.js";
import { wordsOf } from "./words.js";

export class MatchingField extends Field {
  get text() {
    const values = this.inputs.map((menu) => menu.value);
    return values.some(Boolean) ? values.join(",") : "";
  }

  set text(text) {
    const values = text.split(",");
    this.inputs.forEach((menu, place) => (menu.value = values[place] ?? ""));
  }

  get hasGaps() {
    return this.inputs.some((menu) => !menu.value);
  }

  describe(text) {
    const values = text.split(",");
    const lines = this.inputs.map((menu, place) => {
      const picked = [...menu.options].find((option) => option.value && option.value === values[place]);
      return picked && `${wordsOf(menu.previousElementSibling)}: ${picked.text}`;
    });
    return super.describe(lines.filter(Boolean).join("\n"));
  }
}
