// Requests about one attempt.

const TIMEOUT_MS = 10_000;

/** The server answered, but not to this student: they were signed out, or switched account in another tab. */
export class SignedOut extends Error {}

/** Resolves only to the server's own JSON. A sign-in page's 200 is not an answer. */
export async function ask(url, fields) {
  const response = await fetch(url, {
    method: fields ? "POST" : "GET",
    body: fields && new URLSearchParams(fields),
    // Read each time, because signing in again changes it.
    headers: { "X-CSRFToken": document.cookie.match(/(?:^|; )mockterm_csrf=(\w+)/)?.[1] ?? "" },
    redirect: "manual",
    keepalive: document.visibilityState === "hidden",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) throw new SignedOut();
  if (response.status >= 500 || response.status === 429) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}
