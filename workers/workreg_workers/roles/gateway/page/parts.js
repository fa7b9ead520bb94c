// Several panels share these small elements.

import { h, text } from "./dom.js";
import { now } from "./registry.js";

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const hues = new Map();

/** Hues are a golden angle apart, so that the first dozen differ clearly. A person keeps their hue while the page is open. */
export function hueOf(ownerId) {
  if (!hues.has(ownerId)) hues.set(ownerId, Math.round(250 + 137.5 * hues.size) % 360);
  return hues.get(ownerId);
}

export const person = (owner) => h("span.person", { "--hue": hueOf(owner.id) }, text(owner.name));

function duration(ms) {
  const minutes = Math.round(ms / 60_000);
  if (minutes < 1) return "under a minute";
  return minutes < 120 ? `${minutes} min` : minutes < 2880 ? `${Math.round(minutes / 60)} h` : `${Math.round(minutes / 1440)} days`;
}

export const timeLeft = (time) => `${duration(Date.parse(time) - now())} left`;
export const timeAgo = (time) => `${duration(now() - Date.parse(time))} ago`;

export const placeholderRow = (words) => ["nothing", words, () => h("li.quiet", words)];

/** Returns the first rows and a button for more, as thousands of rows would be slow to draw and hard to read. */
export function firstRows(rows, count, showMore) {
  const more = (rest) => h("li", h("button", { type: "button", "data-focus": "more", onclick: showMore }, `Show more (${rest.toLocaleString("en")})`));
  return rows.length > count ? [...rows.slice(0, count), ["more", rows.length - count, more]] : rows;
}
