// Attaches an image that is chosen or pasted, and names it in the text.

const input = document.querySelector("#image");
const status = document.querySelector("#image-status");

export function offerImages(editor) {
  document.querySelector("#attach").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const [file] = input.files;
    if (file) attach(file, editor);
    input.value = ""; // so that the same file can be chosen again
  });
  editor.container.addEventListener("paste", ({ clipboardData }) => {
    const [file] = clipboardData.files;
    if (file && !clipboardData.getData("text/plain")) attach(file, editor);
  }, { capture: true });
}

async function attach(file, editor) {
  report(`Sending ${file.name}…`);
  const { name, refused } = await send(file);
  if (refused) return report(refused, "error");
  const text = editor.getValue();
  const awaited = `](${file.name})`;
  if (text.includes(awaited)) {
    editor.setValue(text.replaceAll(awaited, `](${name})`), -1);
    report(`Attached as ${name}.`);
  } else {
    insert(name, editor);
    report(`Attached as ${name}. Describe it between the square brackets, for those who cannot see it.`);
  }
}

async function send(file) {
  const body = new FormData();
  body.append("image", file);
  const headers = { "X-CSRFToken": input.form.elements.csrfmiddlewaretoken.value };
  try {
    return await (await fetch(input.dataset.url, { method: "POST", body, headers })).json();
  } catch {
    return { refused: `${file.name} did not go through. Check that it is under 1 MB and that you are online.` };
  }
}

// Under the cursor's line. If the cursor is above the prompt, at the end of the prompt.
function insert(name, editor) {
  const lines = editor.getValue().split("\n");
  const codeEnd = lines.indexOf("```");
  const firstHeading = lines.findIndex((line, row) => row > codeEnd && line.startsWith("## "));
  let { row } = editor.getCursorPosition();
  if ((row === 0 || row < codeEnd) && firstHeading > 0) row = firstHeading - 1;
  const above = lines[row] ? "\n\n" : "\n";
  const below = lines[row + 1] ? "\n" : "";
  editor.session.insert({ row, column: lines[row].length }, `${above}![](${name})${below}`);
  editor.gotoLine(row + above.length + 1, "![".length);
  editor.focus();
}

function report(message, level = "") {
  status.className = `notice ${level}`;
  status.textContent = message;
  if (level) status.scrollIntoView({ block: "nearest" });
}
