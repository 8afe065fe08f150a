// The field of each family of answer.

import { Field } from "../field.js";
import { ChoiceField } from "./choice.js";
import { MatchingField } from "./matching.js";
import { OrderingField } from "./ordering.js";
import { TableField } from "./table.js";
import { VerdictField } from "./verdict.js";

class MathsField extends Field {
  hasPreview = true;
}

const FIELDS = {
  maths: MathsField,
  choice: ChoiceField,
  table: TableField,
  ordering: OrderingField,
  matching: MatchingField,
  verdict: VerdictField,
  phrase: Field,
  written: Field,
};

export function fieldOf(part) {
  const { family } = part.dataset;
  if (!Object.hasOwn(FIELDS, family)) throw new Error(`There is no field for the family "${family}".`);
  return new FIELDS[family](part);
}
