// Closes the header's menu on Escape, and when a click or the focus lands elsewhere.

const menu = document.querySelector(".menu");

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (!menu.contains(target)) menu.open = false;
  });
}

menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
