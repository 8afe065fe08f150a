// One section of the builder. Its pool is a list of hidden inputs, of the kinds "questions" and "topics".

import { countUnder, counted, isUnder, questionBySlug, questions, topicInWords } from "./bank.js";

const KINDS = ["questions", "topics"];

export class Section {
  #isPickOurs = false; // filled in because a topic needs one, and not typed
  #arePointsOurs; // they follow the work, until some are typed or saved

  constructor(element) {
    this.element = element;
    this.pool = element.querySelector(".pool");
    const initial = element.querySelector("[data-initial-pool]");
    for (const kind of KINDS) {
      for (const input of initial.querySelectorAll(`[name$=-${kind}]`)) this.#addEntry(kind, input.value);
    }
    initial.remove();
    this.#input("pick").addEventListener("input", () => (this.#isPickOurs = false));
    this.#arePointsOurs = !this.pool.children.length;
    this.#input("points").addEventListener("input", () => (this.#arePointsOurs = false));
  }

  names(kind) {
    return [...this.pool.querySelectorAll(`[name$=-${kind}]`)].map((input) => input.value);
  }

  add(kind, name) {
    this.#addEntry(kind, name);
    if (kind === "topics" && !this.#input("pick").value) {
      this.#input("pick").value = this.count || 1;
      this.#isPickOurs = true;
    }
    this.#changed();
  }

  remove(kind, name) {
    this.pool.querySelectorAll(`[name$=-${kind}]`)[this.names(kind).indexOf(name)].closest("li").remove();
    this.#changed();
  }

  get count() {
    return Number(this.#input("pick").value) || this.names("questions").length;
  }

  get points() {
    return this.count * Number(this.#input("points").value);
  }

  /** The work in an average paper. */
  get minutes() {
    return this.count * this.#meanMinutes();
  }

  /** Moves each question but the first to a section that `addSection` makes, so that each has its own points. */
  split(addSection) {
    for (const slug of this.names("questions").slice(1).reverse()) {
      const section = addSection(this.element);
      section.#input("title").value = this.#input("title").value;
      section.add("questions", slug);
      this.remove("questions", slug);
    }
    this.#input("pick").value = "";
    this.#arePointsOurs = true;
    this.#changed();
  }

  /** Django's formset reads the order of the sections from the names of their inputs. */
  show(index) {
    if (this.#isPickOurs && !this.names("topics").length) {
      this.#input("pick").value = "";
      this.#isPickOurs = false;
    }
    if (this.#arePointsOurs && this.#offered().length) this.#input("points").value = Math.round(this.#meanMinutes());
    this.element.querySelector("[data-split]").hidden = !this.#isFixedAndUneven();
    for (const input of this.element.querySelectorAll("input")) input.name = input.name.replace(/-\d+-/, `-${index}-`);
    this.element.ariaLabel = this.element.querySelector("h3").textContent = `Section ${index + 1}`;
    this.element.querySelector("[data-summary]").textContent = this.#summary();
  }

  #offered() {
    const [slugs, topics] = KINDS.map((kind) => this.names(kind));
    return questions.filter((q) => slugs.includes(q.slug) || topics.some((topic) => isUnder(q, topic)));
  }

  #meanMinutes() {
    const offered = this.#offered();
    return offered.reduce((mean, question) => mean + question.minutes / offered.length, 0);
  }

  #isFixedAndUneven() {
    const isFixed = !this.names("topics").length && this.count === this.names("questions").length;
    return isFixed && new Set(this.#offered().map((question) => question.minutes)).size > 1;
  }

  #summary() {
    const size = this.#offered().length;
    if (!this.pool.children.length) return "None chosen yet.";
    if (this.count > size) return `Too few: the pool has ${counted(size, "checked question")}.`;
    if (this.count < size) return `Each paper gets ${this.count} of these ${size}, at random.`;
    return size > 1 ? `Each paper gets all ${size}.` : "Each paper gets this question.";
  }

  #addEntry(kind, name) {
    const entry = document.querySelector("#pool-entry").content.firstElementChild.cloneNode(true);
    const question = questionBySlug.get(name);
    const [title, note] =
      kind === "topics"
        ? [topicInWords(name), `any of ${counted(countUnder(name), "question")}`]
        : [question?.title ?? name, question ? `${question.minutes} min` : "not among the checked questions"];
    entry.querySelector("[data-name]").textContent = title;
    entry.querySelector("[data-note]").textContent = note;
    entry.querySelector("[data-remove]").ariaLabel = `Remove ${title}`;
    entry.querySelector("[data-move]").ariaLabel = `Move ${title} up`;
    entry.className = kind;
    entry.append(Object.assign(document.createElement("input"), { type: "hidden", name: `sections-0-${kind}`, value: name }));
    this.pool.insertBefore(entry, kind === "questions" ? this.pool.querySelector(".topics") : null);
  }

  #input(name) {
    return this.element.querySelector(`[name$=-${name}]`);
  }

  #changed() {
    this.element.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
