// Keeps one field's text saved. One request is in flight at a time, and each names the revision that it replaces.

import { ask } from "./server.js";

const PREVIEW_AFTER_MS = 200;
const SAVE_AFTER_MS = 900;
const SAVE_AT_LEAST_EVERY_MS = 4000;

export class Answer extends EventTarget {
  /** What stops the text from being saved: an Error, or the reply that holds a `conflict` or says `refused`. */
  obstacle = null;
  isStored = true;
  #confirmed;
  #confirmedEcho;
  #revision;
  #unconfirmed = []; // texts that were sent and may have arrived, though no reply did
  #echoed; // the text whose reading is on the page
  #flight = null;
  #timers = {};

  constructor(field, attempt, drafts) {
    super();
    this.field = field;
    this.drafts = drafts;
    this.path = field.element.dataset.path;
    this.url = `${attempt.url}${this.path}/`;
    this.previewToken = attempt.previewToken;
    this.#revision = Number(field.element.dataset.revision);
    this.#confirmed = this.#echoed = field.element.dataset.saved;
    this.#confirmedEcho = field.echo;
    field.element.addEventListener("input", () => this.#edited());
    field.element.addEventListener("change", () => this.save());
    if (!this.isSaved) this.#edited(); // typed before this script had loaded
  }

  get isSaved() {
    return this.field.text === this.#confirmed && !this.#unconfirmed.length && !this.obstacle?.conflict;
  }

  get revision() {
    return this.#revision;
  }

  /** Takes up what was saved elsewhere. Text that is not saved stays, and its save will meet the conflict. */
  catchUp({ text, revision, echo }) {
    if (revision <= this.#revision || !this.isSaved) return;
    const isDifferent = text !== this.field.text;
    this.#adopt(text, revision, echo);
    if (!isDifferent) return;
    this.field.showNewer(text);
    this.#showEcho(text, echo);
    this.#changed();
    this.dispatchEvent(new Event("replace"));
  }

  /** Takes up text that an earlier page could not send. */
  restore(draft) {
    if (draft.text !== this.#confirmed || draft.unconfirmed.length) {
      this.field.text = draft.text;
      this.#revision = draft.revision;
      this.#unconfirmed = draft.unconfirmed;
      this.#edited();
    }
    if (this.isStored) draft.discard();
  }

  /** Resolves when the text is saved, or when an obstacle is met. */
  save() {
    for (const name of ["idle", "longest"]) clearTimeout(this.#timers[name]);
    this.#timers.longest = null;
    this.#flight ??= this.#send().finally(() => {
      this.#flight = null;
      this.#changed();
    });
    return this.#flight;
  }

  /** Sends the text although it is in conflict. Once the attempt is closed, that keeps it for staff. */
  saveAnyway() {
    this.obstacle = null;
    return this.save();
  }

  async #send() {
    while (!this.isSaved && !this.obstacle?.conflict) {
      const text = this.field.text;
      if (!this.#unconfirmed.includes(text)) this.#unconfirmed.push(text);
      this.#changed();
      let reply;
      try {
        reply = await ask(`${this.url}save/`, { text, replaces: this.#revision });
      } catch (error) {
        this.obstacle = error;
        return;
      }
      this.obstacle = null;
      if (reply.revision) this.#confirm(text, reply);
      else if (reply.conflict) this.#reconcile(reply);
      else {
        this.#unconfirmed = this.#unconfirmed.filter((sent) => sent !== text);
        if (text !== this.field.text) continue; // the refusal is of a text that has gone
        this.obstacle = reply;
        this.field.showProblem(reply.refused);
        return;
      }
    }
  }

  #adopt(text, revision, echo) {
    [this.#confirmed, this.#revision, this.#confirmedEcho, this.#unconfirmed] = [text, revision, echo, []];
  }

  #confirm(text, { revision, echo, clock }) {
    this.#adopt(text, revision, echo);
    this.#showEcho(text, echo);
    this.dispatchEvent(new CustomEvent("clock", { detail: clock }));
  }

  #reconcile(reply) {
    const { text, revision, echo } = reply.conflict;
    // If the newer text is our own, only its reply was lost.
    if (this.#unconfirmed.includes(text)) return this.#adopt(text, revision, echo);
    this.obstacle = reply;
    this.field.showConflict(text, (kept) => {
      this.#adopt(text, revision, echo);
      this.obstacle = null;
      this.field.text = kept;
      this.#edited();
    });
  }

  #edited() {
    if (this.isSaved) {
      // Back at the saved text, so no save will follow to clear what was said of another.
      this.obstacle = null;
      this.#showEcho(this.#confirmed, this.#confirmedEcho);
    }
    this.#changed();
    for (const name of ["idle", "preview"]) clearTimeout(this.#timers[name]);
    this.#timers.idle = setTimeout(() => this.save(), SAVE_AFTER_MS);
    this.#timers.longest ??= setTimeout(() => this.save(), SAVE_AT_LEAST_EVERY_MS);
    if (this.field.hasPreview) {
      this.#timers.preview = setTimeout(() => this.#preview(), PREVIEW_AFTER_MS);
    }
    const mine = this.field.element.querySelector("[data-text=mine]");
    if (mine) mine.textContent = this.field.describe(this.field.text);
  }

  async #preview() {
    const text = this.field.text;
    const reply = await ask(`${this.url}preview/`, { text, token: this.previewToken }).catch(() => ({}));
    if (reply.echo) this.#showEcho(text, reply.echo);
    // No preview is better than that of an earlier text. But one that failed must not undo what a save showed.
    else if (this.#echoed !== text) this.#showEcho(text, { status: "blank", html: "" });
    this.#changed();
  }

  #showEcho(text, echo) {
    if (text !== this.field.text) return;
    this.#echoed = text;
    this.field.showEcho(echo);
  }

  #changed() {
    if (this.isSaved) this.drafts.remove(this.path);
    else {
      const draft = { text: this.field.text, revision: this.#revision, unconfirmed: this.#unconfirmed };
      this.isStored = this.drafts.put(this.path, draft);
    }
    this.dispatchEvent(new Event("change"));
  }
}
