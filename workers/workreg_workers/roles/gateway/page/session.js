// Sends the browser to the organisation's identity provider and back, and signs it out.

import { byId } from "./dom.js";
import { request } from "./registry.js";

// Several registries can share an origin, each under its own path.
const ORG = `${location.pathname} org`;
const PAUSED = `${location.pathname} sign-in paused`;

const org = new URLSearchParams(location.search).get("org");
if (org) localStorage.setItem(ORG, org);

function signIn() {
  const query = new URLSearchParams(location.search);
  query.delete("link");
  if (localStorage.getItem(ORG)) query.set("org", localStorage.getItem(ORG));
  location.replace(`sign-in/board?${new URLSearchParams({ next: `${query}${location.hash}` })}`);
}

/** Returns whether the registry has a provider. If so, it goes there, unless the person has signed out. */
export async function offerSignIn() {
  const { offered } = await request("sign-in").catch(() => ({}));
  // A tab goes by itself only once, so that a sign-in which does not hold cannot loop.
  if (offered && !localStorage.getItem(PAUSED) && !sessionStorage.getItem(PAUSED)) {
    sessionStorage.setItem(PAUSED, "1");
    signIn();
  }
  return offered;
}

export function noteSignedIn() {
  sessionStorage.removeItem(PAUSED);
}

export async function signOut() {
  localStorage.setItem(PAUSED, "1");
  await request("board/sign-out", {}, { method: "POST" });
  location.reload();
}

byId("sign-in-again").addEventListener("click", () => (localStorage.removeItem(PAUSED), signIn()));
