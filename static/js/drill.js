// The drill page: checks one part at a time, and reveals the solution step by step.

import { answers, boxes, catchUp, onReturn, saveAll, shownRevisions, unsaved } from "./saving.js";
import { ask, SignedOut } from "./server.js";

const POLL_EVERY_MS = 120;
const USUAL_WAIT_MS = 4000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class Refused extends Error {}

/** A drill whose question has gone into an exam reloads, and its page explains. */
async function request(url, fields) {
  const reply = await ask(url, fields);
  if (reply.paused) location.reload();
  if (reply.refused) throw new Refused(reply.refused);
  return reply;
}

function explain(error) {
  if (error instanceof Refused) return error.message;
  return error instanceof SignedOut ? "Sign in again, then try once more." : "The server did not answer. Try again in a moment.";
}

class Checker {
  #round = 0; // a newer check takes over from one that is still waiting
  #awaitsSave = false;

  constructor(answer) {
    const { element } = answer.field;
    const working = boxes.find(({ path }) => path === `${answer.path}/working`)?.field.element;
    const box = (working ?? element).nextElementSibling;
    this.answer = answer;
    this.url = box.dataset.url;
    this.outcome = box.querySelector(".outcome");
    box.querySelector(".check").addEventListener("click", () => this.check());
    for (const each of [element, working]) each?.addEventListener("input", () => this.outcome.classList.add("is-stale"));
    element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && event.target.matches("input")) this.check();
    });
    answer.addEventListener("replace", () => this.#follow());
    for (const each of boxes) each.addEventListener("change", () => this.#noticeSave());
    if ("pending" in box.dataset) this.#follow();
  }

  async check() {
    await saveAll(); // earlier parts too, for follow-through
    this.#awaitsSave = unsaved().length > 0;
    if (this.#awaitsSave) this.#say("This cannot be checked until your answers are saved.");
    else await this.#follow({ revisions: shownRevisions() });
  }

  /** Puts back the last outcome, once nothing stands in the way of a check. */
  #noticeSave() {
    if (!this.#awaitsSave || unsaved().length) return;
    this.#awaitsSave = false;
    this.#show();
    this.#follow();
  }

  async #refuseAsStale() {
    await catchUp();
    this.#round++;
    this.#say("Not checked, because you changed your answers elsewhere. This page now shows them: look, and check again.");
  }

  async #follow(fields) {
    const [round, started] = [++this.#round, Date.now()];
    try {
      let reply = await request(this.url, fields);
      if (reply.stale) return await this.#refuseAsStale();
      if (round === this.#round) this.#show(reply.html);
      while (reply.pending && round === this.#round) {
        const isSlow = Date.now() - started > USUAL_WAIT_MS;
        if (isSlow) this.#say("Waiting for the grader. Your answer is saved, and its mark will appear here.");
        await pause(isSlow ? 1000 : POLL_EVERY_MS);
        reply = await request(this.url);
        if (!reply.pending && round === this.#round) this.#show(reply.html);
      }
    } catch (error) {
      if (round === this.#round) this.#say(explain(error));
    }
  }

  #show(html = "") {
    this.outcome.classList.remove("is-stale");
    this.outcome.innerHTML = html;
  }

  #say(textContent) {
    if (this.outcome.textContent === textContent) return; // or a screen reader would repeat it
    this.outcome.replaceChildren(Object.assign(document.createElement("p"), { className: "muted", textContent }));
  }
}

async function reveal({ currentTarget: solution, target }) {
  if (!target.matches("button")) return;
  const trouble = document.querySelector("#solution-trouble");
  const seen = solution.querySelectorAll(".step").length;
  try {
    solution.innerHTML = (await request(solution.dataset.url, { steps: target.value })).html ?? "";
    solution.querySelectorAll(".step, .keys")[seen]?.focus();
    trouble.hidden = true;
  } catch (error) {
    Object.assign(trouble, { textContent: explain(error), hidden: false });
  }
}

for (const answer of answers) new Checker(answer);
document.querySelector("#solution").addEventListener("click", reveal);
onReturn(catchUp);
