// Text that the server has not confirmed waits in the browser's storage, by user, attempt, part and tab.

export class Drafts {
  #prefix;
  #tab = Math.random().toString(36).slice(2);

  /** Drafts of another `kind` than answers are kept apart from them. */
  constructor({ user, url }, kind = "") {
    this.#prefix = `mockterm ${user} ${url}${kind} `;
  }

  /** Returns whether the browser could store it. */
  put(path, draft) {
    try {
      localStorage.setItem(this.#key(path), JSON.stringify({ ...draft, path, at: Date.now() }));
      return true;
    } catch {
      return false;
    }
  }

  remove(path) {
    this.#storage?.removeItem(this.#key(path));
  }

  /** What any tab left for this attempt, oldest first. */
  all() {
    return Object.entries(this.#storage ?? {})
      .filter(([key]) => key.startsWith(this.#prefix))
      .map(([key, json]) => ({ ...JSON.parse(json), discard: () => localStorage.removeItem(key) }))
      .sort((a, b) => a.at - b.at);
  }

  #key(path) {
    return `${this.#prefix}${path} ${this.#tab}`;
  }

  get #storage() {
    try {
      return localStorage;
    } catch {
      return null; // the browser is set to block it
    }
  }
}
