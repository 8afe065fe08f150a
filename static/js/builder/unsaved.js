// Asks before the page is left with changes that are not saved.

export function guardChanges(form) {
  const contents = () => new URLSearchParams(new FormData(form)).toString();
  let saved = "unsaved" in form.dataset ? null : contents();
  form.addEventListener("submit", () => (saved = contents()));
  addEventListener("beforeunload", (event) => {
    if (contents() !== saved) event.preventDefault();
  });
}
