// Applies the filters to a repository's state, and sorts what is left for display.

export const RANK = { low: 1, medium: 2, high: 3 };

/** A restricted overlap carries no risk, so its risk is estimated from its level. */
export const riskOf = (overlap) => overlap.risk ?? { symbol: "high", directory: "low" }[overlap.level] ?? "medium";

const places = new WeakMap();

/** Splits an area's path into names. A glob gives the folders before its first wildcard. */
export function placeOf(area) {
  if (!places.has(area)) {
    const path = area.kind === "symbol" ? (area.value.match(/^(.*?\.\w+)#/) ?? area.value.match(/^(.*)#/))?.[1] ?? area.value : area.value;
    const names = path.split(/[/\\]/).filter((name) => name && name !== ".");
    const wild = names.findIndex((name) => (area.kind === "glob" ? /[*?{]/ : /\*/).test(name));
    const named = area.kind === "service" || area.kind === "crate";
    const place = named ? [`(${area.kind}s)`, area.value] : wild < 0 ? names : names.slice(0, Math.max(wild, 1));
    places.set(area, { names: place, text: place.join("/").toLowerCase(), isFolder: !named && (area.kind === "directory" || wild > 0) });
  }
  return places.get(area);
}

export function select(state, { team, owner, path }) {
  const wanted = path.trim().toLowerCase().replaceAll("\\", "/").replace(/^\.?\/+|\/+$/g, "");
  const onPath = (area) => {
    const { text } = placeOf(area);
    return text.includes(wanted) || wanted.startsWith(`${text}/`) || area.value.toLowerCase().includes(wanted);
  };
  const isTheirs = (side) => side && (!team || side.team === team) && (!owner || side.owner.id === owner);
  const live = new Map([...state.items].filter(([, item]) => !item.endedAt));
  const items = [...live.values()].filter((item) => isTheirs(item) && (!wanted || item.areas.some(onPath)));

  const open = new Map();
  for (const [isOwn, overlaps] of [[true, state.own.values()], [false, state.others.overlaps]]) {
    for (const overlap of overlaps) {
      const mine = live.get(overlap.itemId);
      const otherHasEnded = state.items.get(overlap.other?.itemId)?.endedAt;
      if (!open.has(overlap.id) && (mine || overlap.state === "ended")) {
        open.set(overlap.id, overlap.state === "open" && !otherHasEnded && { ...overlap, isOwn, mine });
      }
    }
  }
  const ownership = (each) => (each.isOwn ? (each.acknowledged ? 1 : 2) : 0);
  const overlaps = [...open.values()]
    .filter((each) => each && (isTheirs(each.mine) || isTheirs(each.other)))
    .filter((each) => !wanted || (each.sharedAreas?.flatMap((area) => [area.mine, area.theirs]) ?? each.mine.areas).some(onPath))
    .sort((a, b) => RANK[riskOf(b)] - RANK[riskOf(a)] || ownership(b) - ownership(a) || a.id.localeCompare(b.id));

  const teams = new Map([...live.values()].map((item) => [item.owner.id, item.team]));
  const shownIds = new Set(items.map((item) => item.id));
  const { claims, handoffs, blockers } = state.ledger;
  const notes = [...blockers, ...handoffs].filter((entry) => !wanted && isTheirs({ ...entry, team: teams.get(entry.owner.id) }));
  return { live, items, overlaps, wanted, onPath, entries: [...notes, ...claims.filter((claim) => shownIds.has(claim.itemId))] };
}
