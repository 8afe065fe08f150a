// The print button, and the words at the foot of each printed page.

const printout = document.querySelector(".printout");
if (printout) {
  document.documentElement.style.setProperty("--footer", `"${CSS.escape(printout.dataset.footer)}"`);
  document.querySelector("#print").addEventListener("click", () => print());
}
