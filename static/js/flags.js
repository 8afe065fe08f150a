// The questions that are flagged. A change waits in the browser's storage until the server has it.

import { Drafts } from "./drafts.js";
import { ask } from "./server.js";

const positionOf = (button) => button.closest(".question").dataset.position;

export class Flags extends EventTarget {
  #buttons = new Map([...document.querySelectorAll(".flag")].map((button) => [positionOf(button), button]));
  #unsent = new Set(); // positions
  #sentAt = 0;

  constructor(attempt) {
    super();
    this.url = attempt.url;
    this.drafts = new Drafts(attempt, "flags");
    for (const { path, flagged, discard } of this.drafts.all()) {
      discard();
      this.#set(path, flagged);
    }
    for (const [position, button] of this.#buttons) {
      button.addEventListener("click", () => this.#set(position, button.ariaPressed !== "true"));
    }
  }

  get areSent() {
    return !this.#unsent.size;
  }

  async send() {
    for (const position of this.#unsent) {
      const button = this.#buttons.get(position);
      const flagged = button.ariaPressed;
      await ask(`${this.url}${position}/flag/`, { flagged });
      this.#sentAt = performance.now();
      if (button.ariaPressed !== flagged) continue;
      this.#unsent.delete(position);
      this.drafts.remove(position);
    }
  }

  /** Shows the positions that the server had flagged when it was asked, unless this page knows better. */
  catchUp(flagged, askedAt) {
    if (!this.areSent || askedAt < this.#sentAt) return;
    for (const [position, button] of this.#buttons) button.ariaPressed = flagged.includes(Number(position));
  }

  #set(position, flagged) {
    this.#buttons.get(position).ariaPressed = flagged;
    this.#unsent.add(position);
    this.drafts.put(position, { flagged });
    this.dispatchEvent(new Event("change"));
  }
}
