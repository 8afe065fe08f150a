// Keeps every answer on the page saved, and says how that stands. Exams and drills share it.

import { announce, announceWhenFinished } from "./announcer.js";
import { Answer } from "./answer.js";
import { Drafts } from "./drafts.js";
import { fieldOf } from "./families/registry.js";
import { ask, SignedOut } from "./server.js";
import { WorkingField } from "./working.js";

const RETRY_EVERY_MS = 2000;

const $ = (selector) => document.querySelector(selector);
const attempt = $("#attempt").dataset;
const drafts = new Drafts(attempt);
const leftByEarlierPages = new Map(drafts.all().map((draft) => [draft.path, draft]));
let isTimeUp = false;

const keptSaved = (field) => new Answer(field, attempt, drafts);
const parts = [...document.querySelectorAll(".part")];

export const answers = parts.map(fieldOf).map(keptSaved);
/** The answers, and the working of those that take it. */
export const boxes = [...answers, ...parts.filter((part) => "working" in part.dataset).map((part) => keptSaved(new WorkingField(part)))];
export const saveAll = () => Promise.all(boxes.map((answer) => answer.save()));
export const unsaved = () => boxes.filter((answer) => !answer.isSaved);

/** Goes with a request to submit or check, which the server refuses as `stale` if it has anything newer. */
export const shownRevisions = () => JSON.stringify(Object.fromEntries(boxes.map(({ path, revision }) => [path, revision])));

/** Saves what was typed here, and shows what was saved elsewhere. Resolves to all that the server has. */
export async function catchUp() {
  await saveAll();
  const saved = await ask(`${attempt.url}saved/`);
  for (const answer of boxes) {
    if (answer.path in saved.answers) answer.catchUp(saved.answers[answer.path]);
  }
  return saved;
}

/** Runs `task` whenever the student comes back to the page, or the page to the network. It may fail. */
export function onReturn(task) {
  let running = null; // these events come in pairs
  function run() {
    if (!document.hidden) running ??= task().catch(() => {}).finally(() => (running = null));
  }
  addEventListener("focus", run);
  addEventListener("online", run);
  addEventListener("pageshow", ({ persisted }) => persisted && run());
  document.addEventListener("visibilitychange", run);
}

export function setTimeIsUp(isUp) {
  isTimeUp = isUp;
  showState();
}

export function describeObstacle() {
  const stuck = unsaved().filter((answer) => answer.obstacle);
  if (!stuck.length) return "";
  const kept = stuck.every((answer) => answer.isStored) ? "Your text is kept in this browser." : "Keep this page open.";
  const { obstacle, field } = stuck.find((answer) => !(answer.obstacle instanceof Error)) ?? stuck[0];
  if (obstacle.conflict) return `Answer ${field.element.dataset.label} was also changed elsewhere. Choose which to keep.`;
  if (obstacle.refused) return `Answer ${field.element.dataset.label}: ${obstacle.refused}`;
  if (obstacle instanceof SignedOut) return `You are no longer signed in as this student. ${kept} `;
  if (isTimeUp) {
    const labels = stuck.map((answer) => answer.field.element.dataset.label).join(", ");
    return `Your last change to ${labels} may not have reached the server. ${kept} If it arrives late, it counts only if the staff accept it.`;
  }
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
      $("#trouble").append(Object.assign(document.createElement("a"), { href: attempt.signIn, target: "_blank", textContent: "Sign in again" }));
    }
  }
}

for (const answer of boxes) {
  announceWhenFinished(answer);
  answer.addEventListener("change", showState);
  answer.addEventListener("replace", () => announce(`Answer ${answer.field.element.dataset.label} was changed elsewhere.`));
  if (leftByEarlierPages.has(answer.path)) answer.restore(leftByEarlierPages.get(answer.path));
}
addEventListener("online", saveAll);
document.addEventListener("visibilitychange", saveAll);
addEventListener("beforeunload", (event) => {
  if (unsaved().some((answer) => !answer.isStored)) event.preventDefault();
});
setInterval(() => boxes.filter((answer) => answer.obstacle instanceof Error).forEach((answer) => answer.save()), RETRY_EVERY_MS);
showState();
