// On a phone, a row of keys under each maths input that is used. It listens on the document, so inputs may come and go.

const lastUsed = new WeakMap(); // by row, since the boxes of a table share one

// The row stays when its input is left: hiding it would move whatever is being tapped, such as the next input.
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".maths-input")) return;
  const row = (target.closest(".scroll") ?? target).parentElement.querySelector(".symbol-keys");
  if (!row) return;
  row.classList.add("is-open");
  lastUsed.set(row, target);
});

// The input keeps the focus, and so the phone keeps its keyboard.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".symbol-keys")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".symbol-keys button")) return;
  const input = lastUsed.get(target.parentElement);
  if (input.disabled || input.readOnly) return;
  const { selectionStart: start, selectionEnd: end, value } = input;
  // A name is kept apart from what stands before it, or p and i would make pi.
  const gap = /^\p{L}/u.test(target.value) && /[\p{L}\d]$/u.test(value.slice(0, start)) ? " " : "";
  input.focus();
  input.setRangeText(gap + target.value, start, end, "end");
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
