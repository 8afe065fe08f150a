// Counts down from the time that the server last reported.

import { announce } from "./announcer.js";

const WARN_AT_MINUTES = [1, 5, 15];
const SHOW_NEWS_MS = 30_000;

const inWords = (minutes) => `${minutes} minute${minutes === 1 ? "" : "s"}`;

export class Timer extends EventTarget {
  /** A `timeup` event tells when this changes, either way. */
  isUp = false;
  #end = null;
  #deadline; // on the server's clock, and only to notice when it moves
  #warnings = []; // those still to come
  #newsTimer;

  constructor(element, news) {
    super();
    this.element = element;
    this.news = news;
    setInterval(() => this.#show(), 250);
  }

  /** Date.now() keeps counting while a laptop sleeps, which performance.now() may not. */
  set(secondsLeft, deadline) {
    this.#end = secondsLeft === null ? null : Date.now() + secondsLeft * 1000;
    if (deadline !== this.#deadline) {
      if (this.#deadline !== undefined) this.#tellOfChange();
      this.#deadline = deadline;
      this.#warnings = WARN_AT_MINUTES.filter((minutes) => minutes * 60 < this.secondsLeft);
    }
    this.#show();
  }

  stop() {
    this.#end = null;
  }

  get secondsLeft() {
    return this.#end === null ? Infinity : Math.max(0, Math.ceil((this.#end - Date.now()) / 1000));
  }

  #show() {
    if (this.isUp !== (this.secondsLeft === 0)) {
      this.isUp = !this.isUp;
      this.dispatchEvent(new Event("timeup"));
    }
    this.element.hidden = this.#end === null;
    if (this.#end === null) return;
    const seconds = this.secondsLeft;
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const pad = (number) => String(number).padStart(2, "0");
    this.element.textContent = `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
    this.element.classList.toggle("nearly-up", seconds <= 300);
    const due = this.#warnings.find((limit) => seconds <= limit * 60);
    if (due && !this.isUp) {
      announce(`Less than ${inWords(due)} left.`);
      this.#warnings = this.#warnings.filter((limit) => limit < due);
    }
  }

  #tellOfChange() {
    const left = this.#end === null ? "no time limit" : `about ${inWords(Math.round(this.secondsLeft / 60))} left`;
    this.news.textContent = `The staff have changed your time. You have ${left}.`;
    clearTimeout(this.#newsTimer);
    this.#newsTimer = setTimeout(() => this.news.replaceChildren(), SHOW_NEWS_MS);
  }
}
