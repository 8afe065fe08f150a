// Saving one self-marking loads the page again. This carries over what was ticked in the others.

const KEY = `ticks:${location.pathname}`;
const forms = [...document.querySelectorAll(".self-marking")];
const boxesOf = (form) => [...form.querySelectorAll("input:enabled[name=met]")];

const carried = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
sessionStorage.removeItem(KEY);
for (const form of forms) {
  if (carried[form.action]) for (const box of boxesOf(form)) box.checked = carried[form.action].includes(box.value);
  form.addEventListener("submit", () => {
    const ticks = forms.map((each) => [each.action, new FormData(each).getAll("met")]);
    sessionStorage.setItem(KEY, JSON.stringify(Object.fromEntries(ticks)));
  });
}
