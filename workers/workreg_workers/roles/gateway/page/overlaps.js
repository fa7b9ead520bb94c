// Draws overlaps as cards.

import { acknowledgeButton } from "./acknowledging.js";
import { linkTo } from "./address.js";
import { h, link, text } from "./dom.js";
import { areaInWords, counted, person, riskOf } from "./parts.js";

const AREAS_IN_A_LIST = 4;
const SUGGESTIONS = {
  coordinate: "talk before going further",
  sequence: "agree who merges first",
  handoff: "hand the work over",
  pair_session: "work on it together",
};

export function overlapRows(overlaps, viewer, repo) {
  const draw = ([overlap]) => overlapCard(overlap, { isOwn: overlap.own.owner.id === viewer.id, repo, mostAreas: AREAS_IN_A_LIST });
  return overlaps.map((overlap) => [overlap.id, [overlap, location.search], draw]);
}

/** `repo` is the repository that the page names already. With no `mostAreas`, the card is the overlap's own page. */
export function overlapCard(overlap, { isOwn, repo, mostAreas = Infinity }) {
  const { own, other, restricted } = overlap;
  const isDue = isOwn && !overlap.acknowledged && overlap.state === "open";
  const isOneRepo = restricted || own.repo === other.repo;
  const meets = overlap.sharedAreaCount ? `shares ${counted(overlap.sharedAreaCount, "area")}` : "conflicts";
  return h(
    `li.card.${riskOf(overlap)}.${restricted ? "restricted" : ""}`,
    { tabindex: -1, "data-focus": isDue ? "" : overlap.id },
    h(
      "p.line",
      h("span.tag", restricted ? "restricted" : `${overlap.risk} risk`),
      overlap.state === "ended" && h("span.tag.low", `ended${overlap.outcome ? `: ${overlap.outcome}` : ""}`),
      isOneRepo && own.repo !== repo && linkTo("a", { repo: own.repo, overlap: "" }, text(own.repo)),
      mostAreas < Infinity && linkTo("a.quiet", { overlap: overlap.id }, "Details"),
      isDue && acknowledgeButton(overlap),
    ),
    side(own, overlap.acknowledged, !isOneRepo),
    restricted
      ? h("p", `Someone whose work you may not see ${meets} with it. They are told too.`)
      : [
          side(other, other.acknowledged, !isOneRepo),
          overlap.sharedAreaCount > 0 && shared(overlap, mostAreas),
          why(overlap),
          overlap.state === "open" && h("p.quiet", `Suggested: ${overlap.suggestions.map((each) => SUGGESTIONS[each] ?? each).join("; ")}.`),
        ],
  );
}

const side = (item, acknowledged, withRepo) =>
  h(
    "p.line",
    person(item.owner),
    withRepo && text(item.repo, "code.quiet"),
    linkTo("a", { item: item.itemId, overlap: "" }, text(item.branch ?? "their work", "code")),
    item.intent !== item.branch && text(item.intent, "span"),
    item.workItemUrl && link(item.workItemUrl),
    acknowledged && h("span.seen.end", "✓ acknowledged"),
  );

function why({ reason, cappedBy, sharedAreas }) {
  const number = sharedAreas.find((area) => area.nextNumber)?.nextNumber;
  const rule = cappedBy && [" The rule ", text(cappedBy, "code"), " lowers the risk."];
  return reason && h("p", `Why: ${reason}.`, number && ` The next free number is ${number}.`, rule);
}

function shared({ sharedAreas, sharedAreaCount }, most) {
  const risky = sharedAreas.filter((area) => area.risk !== "low");
  const notable = risky.length && most < Infinity ? risky : sharedAreas;
  const lines = [...new Set(notable.map(({ mine, theirs }) => [...new Set([mine, theirs].map(areaInWords))].join("  and  ")))];
  const rest = Math.max(0, lines.length - most) + sharedAreaCount - sharedAreas.length;
  return h(
    "ul.shared",
    lines.slice(0, most).map((line) => h("li", text(line, "code"))),
    !lines.length ? h("li.quiet", "Sensitive files, which are never named") : rest > 0 && h("li.quiet", `and ${rest} more`),
  );
}
