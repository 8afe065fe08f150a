// A reply draws the preview's fields anew. This carries over what was typed or ticked while it was on its way.

import "../families/ordering.js"; // whose buttons work on any page

const form = document.querySelector("#preview");
const touched = new Set();
let values, focus;

const fieldsNamed = (name) => form.querySelectorAll(`[name="${CSS.escape(name)}"]`);
const isTick = (field) => ["checkbox", "radio"].includes(field.type);

form.addEventListener("input", ({ target }) => touched.add(target.name));
form.addEventListener("htmx:beforeRequest", () => touched.clear());
form.addEventListener("htmx:beforeSwap", () => {
  const { name, value, selectionStart, selectionEnd } = document.activeElement;
  values = new FormData(form);
  focus = { name, value, selection: [selectionStart, selectionEnd] };
});
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) touched.forEach(restore);
});

function restore(name) {
  for (const field of fieldsNamed(name)) {
    if (isTick(field)) field.checked = values.getAll(name).includes(field.value);
    else field.value = values.get(name) ?? "";
    field.dispatchEvent(new Event("restore", { bubbles: true }));
    if (name === focus.name && field.value === focus.value) {
      field.focus({ preventScroll: true });
      if (!isTick(field)) field.setSelectionRange?.(...focus.selection);
    }
  }
  fieldsNamed(name)[0]?.closest(".part")?.querySelector(".marked")?.remove(); // the mark of the earlier text
}
