// The exam page: joins the answers, the timer and the overview, and submits.

import { announce, announceWhenFinished } from "./announcer.js";
import { Answer } from "./answer.js";
import { Drafts } from "./drafts.js";
import { Field } from "./field.js";
import { showLooseEnds, showProgress } from "./overview.js";
import { ask, SignedOut } from "./server.js";
import { Timer } from "./timer.js";

const RETRY_EVERY_MS = 2000;
const SYNC_EVERY_MS = 20_000;

const $ = (selector) => document.querySelector(selector);
const { url, signIn } = $("#attempt").dataset;

const drafts = new Drafts($("#attempt").dataset);
const leftByEarlierPages = new Map(drafts.all().map((draft) => [draft.path, draft]));
const fields = [...document.querySelectorAll(".part")].map((element) => new Field(element));
const answers = fields.map((field) => new Answer(field, url, drafts));
const timer = new Timer($("#timer"), $("#new-time"));
const unsentFlags = new Map();
let leaving = false;

const saveAll = () => Promise.all(answers.map((answer) => answer.save()));
const unsaved = () => answers.filter((answer) => !answer.isSaved);

function describeObstacle() {
  const stuck = unsaved().filter((answer) => answer.obstacle);
  if (!stuck.length) return "";
  const kept = stuck.every((answer) => answer.isStored) ? "Your text is kept in this browser." : "Keep this page open.";
  const { obstacle, field } = stuck.find((answer) => !(answer.obstacle instanceof Error)) ?? stuck[0];
  if (obstacle.conflict) return `Answer ${field.element.dataset.label} was also changed elsewhere. Choose which to keep.`;
  if (obstacle.refused) return `Answer ${field.element.dataset.label}: ${obstacle.refused}`;
  if (obstacle instanceof SignedOut) return `You are no longer signed in as this student. ${kept} `;
  return `The server cannot be reached. ${kept} It will be sent when the connection is back.`;
}

function showState() {
  const obstacle = describeObstacle();
  const [state, words] = obstacle ? ["unsaved", "Not saved"] : unsaved().length ? ["saving", "Saving…"] : ["saved", "Saved"];
  if (state === "saved" && !$("#trouble").hidden) announce("All your answers are saved again.");
  $("#save-state").dataset.state = state;
  $("#save-state").textContent = words;
  $("#trouble").hidden = !obstacle;
  if ($("#trouble").firstChild?.data !== obstacle) {
    $("#trouble").replaceChildren(obstacle);
    if (obstacle.startsWith("You are no longer")) {
      $("#trouble").append(Object.assign(document.createElement("a"), { href: signIn, target: "_blank", textContent: "Sign in again" }));
    }
  }
  showProgress(fields);
}

async function setClock({ open, secondsLeft, deadline }) {
  timer.set(secondsLeft, deadline);
  if (open || leaving) return;
  leaving = true;
  await Promise.all(answers.map((answer) => answer.saveAnyway()));
  location.replace(`${url}result/`);
}

/** Says nothing of a failure: the next round tries again. */
async function sync() {
  try {
    for (const [position, flagged] of unsentFlags) {
      await ask(`${url}${position}/flag/`, { flagged });
      if (unsentFlags.get(position) === flagged) unsentFlags.delete(position);
    }
    setClock((await ask(`${url}clock/`)).clock);
    return true;
  } catch {
    return false;
  }
}

async function submit() {
  $("#submit").disabled = true;
  await saveAll();
  let trouble = describeObstacle();
  try {
    if (!unsaved().length) await setClock((await ask(`${url}submit/`, {})).clock);
  } catch (error) {
    trouble = error instanceof SignedOut ? "Sign in again, then submit." : "The server cannot be reached. Try again.";
  }
  $("#submit-trouble").textContent = `Not submitted yet. ${trouble}`;
  $("#submit-trouble").hidden = !trouble;
  $("#submit").disabled = leaving;
}

/** Asks the server before giving up, since staff may have granted more time. */
async function watchDeadline() {
  if (timer.secondsLeft <= 2) await saveAll();
  if (!timer.secondsLeft && (await sync()) && !timer.secondsLeft && !leaving) await submit();
  setTimeout(watchDeadline, timer.secondsLeft ? 250 : 1000);
}

for (const answer of answers) {
  announceWhenFinished(answer);
  answer.addEventListener("change", showState);
  answer.addEventListener("clock", ({ detail }) => setClock(detail));
  if (leftByEarlierPages.has(answer.path)) answer.restore(leftByEarlierPages.get(answer.path));
}
for (const button of document.querySelectorAll(".flag")) {
  button.addEventListener("click", () => {
    button.ariaPressed = button.ariaPressed !== "true";
    unsentFlags.set(button.closest(".question").dataset.position, button.ariaPressed);
    showState();
    sync();
  });
}
for (const button of document.querySelectorAll("[data-finish]")) {
  button.addEventListener("click", () => {
    showLooseEnds(fields);
    $("#last-look").showModal();
    saveAll().then(() => showLooseEnds(fields));
  });
}
$("#submit").addEventListener("click", submit);
$("#open-formulas")?.addEventListener("click", () => $("#formulas").showModal());

const catchUp = () => saveAll().then(sync);
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);
addEventListener("beforeunload", (event) => {
  if (unsaved().some((answer) => !answer.isStored)) event.preventDefault();
});
setInterval(() => answers.filter((answer) => answer.obstacle instanceof Error).forEach((answer) => answer.save()), RETRY_EVERY_MS);
setInterval(sync, SYNC_EVERY_MS);

setClock(JSON.parse($("#clock").textContent));
showState();
watchDeadline();
