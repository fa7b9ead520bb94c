// The page's address holds all of its state, so every view can be linked to and the browser's Back button works.

import { h } from "./dom.js";

const NAMES = ["view", "repo", "team", "owner", "path", "since", "until", "item", "overlap"];
const listeners = [];

export function place() {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? ""]));
}

export const onMove = (listener) => listeners.push(listener);

function addressOf(changes) {
  const query = new URLSearchParams(Object.entries({ ...place(), ...changes }).filter(([, value]) => value));
  return query.size ? `?${query}` : "./";
}

export function go(changes, { replace = false } = {}) {
  const address = new URL(addressOf(changes), location).href;
  if (address === location.href) return;
  history[replace ? "replaceState" : "pushState"](null, "", address);
  for (const listener of listeners) listener();
}

export const FIRST_PAGE = Object.fromEntries(NAMES.map((name) => [name, ""]));

/** Makes a link follow `changes` within the page, unless it is being opened in another tab. */
export function leadTo(anchor, changes) {
  anchor.href = addressOf(changes);
  anchor.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  });
  return anchor;
}

export const linkTo = (tag, changes, ...contents) => leadTo(h(tag, { "data-focus": JSON.stringify(changes) }, contents), changes);

addEventListener("popstate", () => listeners.forEach((listener) => listener()));
