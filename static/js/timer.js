// Counts down from the time that the server last reported.

const WARN_AT_MINUTES = [1, 5, 15];

export class Timer {
  #end = null;
  #lastSeconds = 0;

  constructor(element, announce) {
    this.element = element;
    this.announce = announce;
    setInterval(() => this.#show(), 250);
  }

  /** Date.now() keeps counting while a laptop sleeps, which performance.now() may not. */
  set(secondsLeft) {
    this.#end = secondsLeft === null ? null : Date.now() + secondsLeft * 1000;
    this.#show();
  }

  get secondsLeft() {
    return this.#end === null ? Infinity : Math.max(0, Math.ceil((this.#end - Date.now()) / 1000));
  }

  #show() {
    this.element.hidden = this.#end === null;
    if (this.#end === null) return;
    const seconds = this.secondsLeft;
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const pad = (number) => String(number).padStart(2, "0");
    this.element.textContent = `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
    this.element.classList.toggle("nearly-up", seconds <= 300);
    const passed = WARN_AT_MINUTES.find((limit) => seconds <= limit * 60 && this.#lastSeconds > limit * 60);
    if (passed) this.announce(`Less than ${passed} minute${passed > 1 ? "s" : ""} left.`);
    this.#lastSeconds = seconds;
  }
}
