// An archived course refuses its forms, so their buttons are turned off, wherever and whenever they appear.

const SENT_BY_A_DRILL = "button.check, #solution button";

function isRefused(button) {
  if (button.matches(SENT_BY_A_DRILL)) return true;
  const { form } = button;
  if (!form || button.type !== "submit" || form.matches("[data-even-if-archived]")) return false;
  return (button.formMethod || form.method) === "post" || form.matches("[hx-post]");
}

function turnOff() {
  for (const button of [...document.querySelectorAll("main button")].filter(isRefused)) {
    button.disabled = true;
    button.title = "This course is archived";
  }
}

new MutationObserver(turnOff).observe(document.querySelector("main"), { childList: true, subtree: true });
turnOff();
