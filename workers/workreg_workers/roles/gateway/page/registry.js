// Requests to the gateway. Every path is relative, so the page also works behind a proxy that adds a prefix.

const TIMEOUT_MS = 15_000;

export class RegistryError extends Error {
  constructor({ status, message }) {
    super(message);
    this.status = status;
  }
}

/** Returns whether the registry has said no, as opposed to being unable to answer for now. */
export const isRefusal = (error) => error instanceof RegistryError && error.status < 500 && error.status !== 429;

export const causeOf = (error) => (error instanceof RegistryError ? error.message : "the registry cannot be reached");

let clockOffset = 0;

/** Returns the time by the server's clock, since the browser's may be wrong. */
export const now = () => Date.now() + clockOffset;

export async function request(path, query = {}, { method = "GET", body, signal } = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value || value === 0));
  const response = await fetch(`${path}?${given}`, {
    method,
    body: JSON.stringify(body),
    headers: { "X-Workreg-Board": "1" },
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
  });
  const offset = Date.parse(response.headers.get("Date")) - Date.now();
  if (!Number.isNaN(offset)) clockOffset = Math.abs(offset) > 3000 ? offset : 0;
  const reply = await response.json();
  if (reply.error) throw new RegistryError(reply.error);
  return reply;
}
