// The dialog in which a section's questions and topics are ticked.

import { countUnder, counted, questions, topicAndWider, topicInWords } from "./bank.js";

const dialog = document.querySelector("#picker");
const list = dialog.querySelector("#picker-list");
const search = dialog.querySelector("[type=search]");
let section;

const STAND_INS = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ß: "ss", "’": "'" };

/** Without case or accents, as in courses/search.py. */
function plain(text) {
  const letters = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return letters.replace(/./g, (letter) => STAND_INS[letter] ?? letter);
}

function addRow(kind, name, title, note, depth) {
  const label = list.appendChild(document.createElement("label"));
  const box = Object.assign(document.createElement("input"), { type: "checkbox", name: kind, value: name });
  label.append(box, Object.assign(document.createElement("span"), { textContent: title }));
  if (note) label.lastChild.append(" ", Object.assign(document.createElement("small"), { textContent: note }));
  label.className = kind;
  label.style.setProperty("--depth", depth);
  return label;
}

const topicRows = new Map();
const entries = questions.map(({ slug, title, topic, minutes }) => {
  const topics = topicAndWider(topic);
  for (const [depth, each] of topics.entries()) {
    if (topicRows.has(each)) continue;
    const note = `whole topic, ${counted(countUnder(each), "question")}`;
    topicRows.set(each, addRow("topics", each, topicInWords(each.split("/").at(-1)), note, depth));
  }
  const rows = [addRow("questions", slug, title, `${minutes} min`, topics.length), ...topics.map((each) => topicRows.get(each))];
  return { rows, words: plain(`${title} ${slug} ${topic} ${topicInWords(topic)}`) };
});

function filter() {
  const wanted = plain(search.value).split(/\s+/);
  const shown = new Set(entries.filter(({ words }) => wanted.every((word) => words.includes(word))).flatMap(({ rows }) => rows));
  for (const row of list.children) row.hidden = !shown.has(row);
  dialog.querySelector(".empty").hidden = shown.size > 0;
}

search.addEventListener("input", filter);
list.addEventListener("change", ({ target }) => section[target.checked ? "add" : "remove"](target.name, target.value));

export function pickFor(chosenSection) {
  section = chosenSection;
  for (const box of list.querySelectorAll("input")) box.checked = section.names(box.name).includes(box.value);
  search.value = "";
  filter();
  dialog.showModal();
}
