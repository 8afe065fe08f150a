// The exam page: joins the answers, the timer and the overview, and submits.

import { Flags } from "./flags.js";
import { showLooseEnds, showProgress } from "./overview.js";
import { answers, boxes, catchUp, describeObstacle, onReturn, saveAll, setTimeIsUp, shownRevisions, unsaved } from "./saving.js";
import { ask, SignedOut } from "./server.js";
import { Timer } from "./timer.js";

const SYNC_EVERY_MS = 20_000;

const $ = (selector) => document.querySelector(selector);
const { url } = $("#attempt").dataset;

const fields = answers.map((answer) => answer.field);
const timer = new Timer($("#timer"), $("#new-time"));
const flags = new Flags($("#attempt").dataset);
let leaving = false;
let nextSync;

async function setClock({ open, secondsLeft, deadline, pause }) {
  if (leaving) return;
  timer.set(secondsLeft, deadline);
  if (flags.areSent) syncLater(); // a save's reply carries the clock, so someone who is typing need not ask
  if (open) return;
  leaving = true;
  await Promise.all(boxes.map((answer) => answer.saveAnyway()));
  if (pause) await letGradingCatchUp(pause);
  location.replace(`${url}result/`);
}

async function letGradingCatchUp(pause) {
  $("#attempt").inert = $(".exam-bar").inert = true; // Escape can close the dialog
  timer.stop();
  closeDialogs();
  $("#submitted").showModal();
  while (pause) {
    const ms = pause * (1 - Math.random() / 4); // so that they do not all come back at once
    await new Promise((resolve) => setTimeout(resolve, ms));
    pause = await ask(`${url}clock/`).then(({ clock }) => clock.pause, () => 0);
  }
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

function showOverview() {
  showProgress(fields);
  showLooseEnds(fields);
}

function syncLater() {
  clearTimeout(nextSync);
  nextSync = setTimeout(sync, SYNC_EVERY_MS);
}

/** Says nothing of a failure: the next round tries again. */
async function sync() {
  if (leaving) return;
  syncLater();
  try {
    await flags.send();
    setClock((await ask(`${url}clock/`)).clock);
  } catch {}
}

async function catchUpWithFlags() {
  const askedAt = performance.now();
  flags.catchUp((await catchUp()).flagged, askedAt);
  showOverview();
}

async function submit(request = {}) {
  $("#submit").disabled = true;
  await saveAll();
  let trouble = describeObstacle();
  try {
    if (!unsaved().length) {
      const { stale, clock } = await ask(`${url}submit/`, { ...request, revisions: shownRevisions() });
      await setClock(clock);
      if (stale) {
        await catchUpWithFlags();
        trouble = "You changed your answers in another tab or on another device. This page now shows them: look, and submit again.";
      }
    }
  } catch (error) {
    trouble = error instanceof SignedOut ? "Sign in again, then submit." : "The server cannot be reached. Try again.";
  }
  $("#submit-trouble").textContent = `Not submitted yet. ${trouble}`;
  $("#submit-trouble").hidden = !trouble;
  $("#submit").disabled = leaving;
}

/** The server has the last word, since staff may have granted more time. */
async function watchDeadline() {
  if (timer.secondsLeft <= 2) await saveAll();
  if (!timer.secondsLeft && !leaving) await (unsaved().length ? sync() : submit({ onlyIfTimeIsUp: true }));
  setTimeout(watchDeadline, timer.secondsLeft ? 250 : 1000);
}

for (const answer of answers) answer.addEventListener("change", () => showProgress(fields));
for (const box of boxes) box.addEventListener("clock", ({ detail }) => setClock(detail));
flags.addEventListener("change", () => {
  showProgress(fields);
  sync();
});
timer.addEventListener("timeup", () => {
  if (timer.isUp && !leaving) closeDialogs(); // they would hide the news
  $("#time-up").hidden = !timer.isUp;
  setTimeIsUp(timer.isUp);
});
for (const button of document.querySelectorAll("[data-finish]")) {
  button.addEventListener("click", () => {
    showLooseEnds(fields);
    $("#submit-trouble").hidden = true;
    $("#last-look").showModal();
    saveAll().then(() => showLooseEnds(fields));
  });
}
$("#submit").addEventListener("click", () => submit());
$("#open-formulas")?.addEventListener("click", () => $("#formulas").showModal());
addEventListener("online", () => ($("#submit-trouble").hidden = true));
onReturn(() => saveAll().then(sync).then(catchUpWithFlags));

setClock(JSON.parse($("#clock").textContent));
showProgress(fields);
if (!flags.areSent) sync();
watchDeadline();
