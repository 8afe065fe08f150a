// A button with `data-tick` ticks every box of that name in its form.

document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.tick) return;
  for (const box of target.form.querySelectorAll(`[name="${target.dataset.tick}"]`)) box.checked = true;
});
