// What a screen reader hears during an exam. Autosaves are silent: an answer is reported once, when it is left.

const SETTLE_MS = 700;
const KEEP_MS = 15_000;

export function announce(message) {
  const line = Object.assign(document.createElement("p"), { textContent: message });
  document.querySelector("#announcer").append(line); // as an addition, it is read even if it was said before
  setTimeout(() => line.remove(), KEEP_MS);
}

/** What stops a save is not reported here, since the page raises an alert for it. */
export function announceWhenFinished(answer) {
  const { element } = answer.field;
  let isReported = true;
  let timer;

  async function report() {
    await answer.save();
    if (isReported || !answer.isSaved) return;
    isReported = true;
    const trouble = answer.field.status === "unreadable" ? `, but it cannot be read. ${element.querySelector(".echo").textContent}` : ".";
    announce(`Answer ${element.dataset.label} is saved${trouble}`);
  }

  function finished() {
    clearTimeout(timer);
    if (!isReported) timer = setTimeout(report, SETTLE_MS);
  }

  element.addEventListener("input", () => {
    clearTimeout(timer);
    isReported = false;
  });
  element.addEventListener("focusout", ({ relatedTarget }) => element.contains(relatedTarget) || finished());
  element.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("input") && finished());
}
