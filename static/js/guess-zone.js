// Offers the browser's own time zone, unless the form has come back with one chosen.

const select = document.querySelector("select[name=time_zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const option = [...select.options].find(({ value }) => value === own);
if (option && !select.querySelector("[selected]")) option.selected = true;
