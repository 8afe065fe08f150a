// The marking desk's keys. Each works the control that names it, and only while the focus is on the desk.

const desk = document.querySelector("#desk");
const rubric = document.querySelector("#rubric");
const boxes = [...desk.querySelectorAll("[name=met]")];

function showPoints() {
  const sum = (some) => some.reduce((points, box) => points + Number(box.dataset.points), 0);
  const { worth } = rubric.dataset;
  const earned = (worth * sum(boxes.filter((box) => box.checked))) / sum(boxes);
  rubric.querySelector("output").value = `${Number(earned.toFixed(2))} / ${worth}`;
}

function controlFor(event) {
  const modified = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") {
    const hasItsOwnEnter = event.target.matches("a, button, textarea");
    return (modified || !hasItsOwnEnter) && desk.querySelector("[aria-keyshortcuts=Enter]");
  }
  if (modified || event.altKey || event.target.matches("textarea")) return null;
  return desk.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
}

desk.addEventListener("keydown", (event) => {
  if (event.key === "Escape") desk.focus({ preventScroll: true });
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  if (event.repeat) return; // a key held down must not mark the answers that follow
  if (control.matches("textarea")) control.focus();
  else control.click();
});

if (rubric) {
  for (const button of rubric.querySelectorAll("[data-tick]")) {
    button.addEventListener("click", () => {
      for (const box of boxes) box.checked = button.dataset.tick === "all";
      showPoints();
    });
  }
  rubric.addEventListener("change", showPoints);
  rubric.addEventListener("submit", (event) => (event.submitter.disabled = true));
  showPoints();
}
desk.focus({ preventScroll: true });
