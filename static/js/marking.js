// The marking desk's keys. Each works the control that names it, unless the focus is in the site's header.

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
    const hasNoEnterOfItsOwn = event.target.matches("body, main, #desk, [name=met]");
    return (modified || hasNoEnterOfItsOwn) && desk.querySelector("[aria-keyshortcuts=Enter]");
  }
  if (modified || event.altKey || event.target.matches("textarea")) return null;
  return desk.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
}

document.addEventListener("keydown", (event) => {
  if (event.target.closest("header")) return;
  if (event.key === "Escape") desk.focus({ preventScroll: true });
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  if (event.repeat) return; // a key held down must not mark the answers that follow
  if (control.matches("textarea")) control.focus();
  else control.click();
});

// A click leaves the focus on its control, where Enter would work that control again instead of saving.
desk.addEventListener("click", (event) => {
  const isByPointer = event.detail > 0;
  if (isByPointer && event.target.closest("[data-tick], summary")) desk.focus({ preventScroll: true });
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
