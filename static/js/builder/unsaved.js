// Keeps an exam's unsaved changes for this browser tab, so that they outlive Back and a change of editor.

const form = document.querySelector("#editor");
const key = form.dataset.storageKey;
const contents = () => new URLSearchParams(new FormData(form)).toString();

/** Call it once the form is drawn. */
export function keepChanges() {
  const kept = sessionStorage.getItem(key);
  if (kept && form.dataset.state === "saved") return restore(kept);

  const atFirst = contents();
  // How the page is left: "away", "within" the builder, "done" with these changes, or because it is "stale".
  let way = "away";
  form.addEventListener("submit", () => (way = "done"));
  form.addEventListener("input", () => (way = "away"));
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-drop]")) way = "done";
    if (target.closest(".editor-tabs a:not([target]), .confirm a")) way = "within";
  });
  addEventListener("beforeunload", (event) => {
    if (way === "away" && (form.dataset.state !== "saved" || contents() !== atFirst)) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    if (way === "stale") return;
    if (way === "done") sessionStorage.removeItem(key);
    // What was restored and not touched stays as it was typed, which may have been in the other editor.
    else if (form.dataset.state === "refused" || contents() !== atFirst) sessionStorage.setItem(key, contents());
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    way = "stale";
    location.reload();
  });
}

/** The server draws the changes in this page's editor, and saves nothing. */
function restore(kept) {
  const fields = new URLSearchParams(kept);
  fields.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  fields.set("restore", "");
  const carrier = Object.assign(document.createElement("form"), { method: "post" });
  for (const [name, value] of fields) {
    carrier.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.inert = true;
  document.body.appendChild(carrier).submit();
}
