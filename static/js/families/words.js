/** An element as one line of plain text, with the alt text of its plots. */
export function wordsOf(element) {
  const plots = [...element.querySelectorAll("img")].map((image) => image.alt);
  return [element.textContent, ...plots].join(" ").replace(/\s+/g, " ").trim();
}
