// Ignores a second click while a form is on its way. The server cannot help here: a browser drops the first
// response of a double click, and with it the cookie that signs someone in.

const PATIENCE_MS = 10_000;
let sentAt = -Infinity;

addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => (sentAt = -Infinity));
