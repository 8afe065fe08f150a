// After an attempt has closed, sends any text that is still in this browser, so that staff can see it.

import { Drafts } from "./drafts.js";
import { ask } from "./server.js";

const attempt = document.querySelector("#attempt").dataset;
for (const flag of new Drafts(attempt, "flags").all()) flag.discard();
let kept = false;
for (const draft of new Drafts(attempt).all()) {
  const reply = await ask(`${attempt.url}${draft.path}/save/`, { text: draft.text, replaces: draft.revision });
  if (reply.revision) draft.discard();
  kept ||= reply.late;
}
if (kept) location.reload();
