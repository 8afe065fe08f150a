import { Answer } from "./answer.js";
import { Drafts } from "./drafts.js";
import { Field } from "./field.js";
const data = document.querySelector("#attempt").dataset;
const drafts = new Drafts(data);
export const answers = [...document.querySelectorAll(".part")].map((element) => new Answer(new Field(element), data.url, drafts));
export const saveAll = () => Promise.all(answers.map((answer) => answer.save()));
