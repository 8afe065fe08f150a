// Keeps the editor's text on the server, and in the browser's storage until the server has it.

import { Drafts } from "../drafts.js";
import { ask, SignedOut } from "../server.js";

const PAUSE_MS = 800;
const RETRY_MS = 5000;
const KEY = "question";

export class Autosave {
  #fields;
  #url;
  #storage;
  #page;
  #saved;
  #unconfirmed = null; // sent, and so perhaps saved: it goes again before any newer text
  #queue = Promise.resolve();
  #timer;

  /** `page` can `report(status)`, `setText(text)` and `prefersOther(text)`, which asks the author. */
  constructor(form, page) {
    this.#fields = form.elements;
    this.#url = form.dataset.url;
    this.#storage = new Drafts(form.dataset);
    this.#page = page;
    this.#saved = "unsaved" in form.dataset ? null : this.#text;
    this.#queue = this.#recover();
    if (!this.isSaved) this.flush();
  }

  get isSaved() {
    return this.#text === this.#saved && this.#unconfirmed === null;
  }

  changed() {
    this.#store();
    this.#page.report("Saving…");
    this.#flushAfter(PAUSE_MS);
  }

  /** Resolves to whether the server has the text. */
  async flush() {
    await (this.#queue = this.#queue.then(() => this.#send()));
    return this.isSaved;
  }

  /** For a draft that is being discarded. */
  async abandon() {
    await this.flush();
    clearTimeout(this.#timer);
    this.#saved = this.#text;
    this.#unconfirmed = null;
    this.#storage.remove(KEY);
  }

  get #text() {
    return this.#fields.source.value;
  }

  #store() {
    const { base, replaces } = this.#fields;
    return this.#storage.put(KEY, { source: this.#text, base: base.value, revision: replaces.value });
  }

  #flushAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  async #recover() {
    for (const left of this.#storage.all()) {
      if (left.source !== this.#text) {
        const { base, replaces } = this.#fields;
        const follows = this.isSaved && left.revision === replaces.value && left.base === base.value;
        if (follows || (await this.#page.prefersOther(left.source))) this.#adopt(left);
      }
      left.discard();
    }
  }

  #adopt({ source, base }) {
    this.#fields.base.value = base;
    this.#page.setText(source);
  }

  async #send() {
    const { base, replaces } = this.#fields;
    try {
      while (!this.isSaved) {
        const source = (this.#unconfirmed ??= this.#text);
        const reply = await ask(this.#url, { source, base: base.value, replaces: replaces.value });
        this.#unconfirmed = null;
        if (reply.refused) return this.#page.report(`Not saved. ${reply.refused}`);
        if (reply.conflict) {
          this.#page.report("Not saved: choose a text");
          if (await this.#page.prefersOther(reply.conflict.source)) this.#adopt(reply.conflict);
        }
        replaces.value = (reply.conflict ?? reply).revision;
        this.#saved = reply.conflict?.source ?? source;
        this.#store();
      }
      this.#storage.remove(KEY);
      if (replaces.value) this.#page.report("Draft saved");
    } catch (error) {
      const cause = error instanceof SignedOut ? "sign in again in another tab" : "no connection";
      this.#page.report(`Not saved: ${cause}. ${this.#store() ? "Kept in this browser." : "Keep this page open."}`);
      this.#flushAfter(RETRY_MS);
    }
  }
}
