// Small pieces that several panels show.

import { h, text } from "./dom.js";
import { now } from "./registry.js";

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const hues = new Map();

/** A golden angle apart, so that the first dozen people differ clearly. Each keeps theirs while the page is open. */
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

export const nothing = (words) => ["nothing", words, () => h("li.quiet", words)];

/** The first rows, and a button for more: a page with thousands would be neither calm nor smooth. */
export function someOf(rows, count, showMore) {
  const more = (rest) => h("li", h("button", { type: "button", "data-focus": "more", onclick: showMore }, `Show more (${rest.toLocaleString("en")})`));
  return rows.length > count ? [...rows.slice(0, count), ["more", rows.length - count, more]] : rows;
}
