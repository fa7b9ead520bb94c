// Draws the panel of overlaps.

import { h, link, text } from "./dom.js";
import { counted, person } from "./parts.js";
import { riskOf } from "./selection.js";

const AREAS_SHOWN = 4;
const SUGGESTIONS = {
  coordinate: "talk before going further",
  sequence: "agree who merges first",
  handoff: "hand the work over",
  pair_session: "work on it together",
};
const LEVELS = {
  symbol: "the same symbol",
  dependency: "one uses what the other changes",
  path: "the same file",
  directory: "the same part of the code",
  service: "the same service",
};

export function overlapRows(overlaps, acknowledge) {
  return overlaps.map(({ mine: { owner, team, branch, intent, repo }, ...overlap }) => [
    overlap.id,
    { ...overlap, mine: { owner, team, branch, intent, repo } },
    (data) => card(data, acknowledge),
  ]);
}

function card(overlap, acknowledge) {
  const { mine, other, restricted } = overlap;
  return h(
    `li.card.${riskOf(overlap)}.${restricted ? "restricted" : ""}`,
    { tabindex: -1, "data-focus": restricted || !overlap.isOwn || overlap.acknowledged ? overlap.id : "" },
    h(
      "p.line",
      h("span.tag", restricted ? "restricted" : `${overlap.risk} risk`),
      h("span.quiet", LEVELS[overlap.level] ?? overlap.level),
      overlap.isOwn && !overlap.acknowledged &&
        h("button.primary.end", { type: "button", "data-focus": overlap.id, onclick: () => acknowledge(overlap) }, "Acknowledge"),
    ),
    side(mine, overlap.acknowledged),
    restricted
      ? h("p", `Someone whose work you may not see shares ${counted(overlap.sharedAreaCount, "area")} with it. They are told too.`)
      : [
          side(other, other.acknowledged, other.repo !== mine.repo),
          shared(overlap),
          h("p.quiet", `Suggested: ${overlap.suggestions.map((each) => SUGGESTIONS[each] ?? each).join("; ")}.`),
        ],
  );
}

const side = (item, acknowledged, withRepo) =>
  h(
    "p.line",
    person(item.owner),
    withRepo && text(item.repo, "code.quiet"),
    text(item.branch, "code.quiet"),
    item.intent !== item.branch && text(item.intent, "span"),
    item.workItemUrl && link(item.workItemUrl),
    acknowledged && h("span.seen.end", "✓ acknowledged"),
  );

/** Keys and titles arrive as digests, so only their kind is shown, as in "a heading". */
const readable = (area) =>
  area.value.replace(/#<(?:(after|before) )?(.*)>$/, (_, side, part) => ` · ${side ? `${side} ` : ""}${part.replace(/^(\w+) [0-9a-f]{8}$/, "a $1")}`);

function shared({ sharedAreas, sharedAreaCount }) {
  const notable = sharedAreas.some((area) => area.risk !== "low") ? sharedAreas.filter((area) => area.risk !== "low") : sharedAreas;
  const lines = [...new Set(notable.map(({ mine, theirs }) => [...new Set([mine, theirs].map(readable))].join("  and  ")))];
  const rest = Math.max(lines.length - AREAS_SHOWN, sharedAreaCount - sharedAreas.length);
  return h(
    "ul.shared",
    lines.slice(0, AREAS_SHOWN).map((line) => h("li", text(line, "code"))),
    !lines.length ? h("li.quiet", "Sensitive files, which are never named") : rest > 0 && h("li.quiet", `and ${rest} more`),
  );
}
