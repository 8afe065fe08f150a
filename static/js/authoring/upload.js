const form = document.querySelector("#upload");
const files = document.querySelector("#files");

// Else choosing the same file again, after mending it, would go unnoticed.
files.addEventListener("click", () => {
  files.value = "";
  document.querySelector("#plan").replaceChildren();
});
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.querySelector("#not-sent").hidden = Boolean(detail.successful);
});
