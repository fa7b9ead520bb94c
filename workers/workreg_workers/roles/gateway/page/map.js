// The map shows two levels of the directory tree, coloured by who works in each part and marked where work overlaps.

import { h, text } from "./dom.js";
import { hueOf } from "./parts.js";
import { RANK, placeOf } from "./selection.js";

const FOLDERS_SHOWN = 12;
const TILES_SHOWN = 9;
const BANDS_SHOWN = 8;

const node = (name, path) => ({ name, path, weight: 0, owners: new Map(), children: new Map(), risk: null, isFolder: false });

/** Maps the folder that the path filter names, or else the root. `breadcrumbs` lists the names on the way to it. */
export function mapOf({ items, overlaps, wanted, onPath }) {
  const beneath = (area) => placeOf(area).text.startsWith(`${wanted}/`);
  const inside = wanted && items.flatMap((item) => item.areas).find(beneath);
  const breadcrumbs = inside ? placeOf(inside).names.slice(0, wanted.split("/").length) : [];
  const belongs = inside ? beneath : wanted ? onPath : () => true;
  const root = node("", breadcrumbs.join("/"));

  function visit(area, mark, create) {
    const { names, isFolder } = placeOf(area);
    let parent = root;
    for (let depth = breadcrumbs.length; depth < Math.min(names.length, breadcrumbs.length + 2); depth++) {
      const key = names[depth].toLowerCase();
      if (!parent.children.has(key)) {
        if (!create) return;
        parent.children.set(key, node(names[depth], names.slice(0, depth + 1).join("/")));
      }
      parent = parent.children.get(key);
      parent.isFolder ||= isFolder || depth < names.length - 1;
      mark(parent);
    }
  }

  const names = new Map();
  for (const { owner, areas } of items) {
    names.set(owner.id, owner.name);
    const count = (part) => (part.weight++, part.owners.set(owner.id, (part.owners.get(owner.id) ?? 0) + 1));
    for (const area of areas) if (belongs(area)) visit(area, count, true);
  }
  for (const { mine, theirs, risk } of overlaps.flatMap((overlap) => overlap.sharedAreas ?? [])) {
    const raise = (part) => (part.risk = RANK[part.risk] > RANK[risk] ? part.risk : risk);
    if (risk !== "low") for (const area of [mine, theirs].filter(belongs)) visit(area, raise, false);
  }

  function shown(parent, most) {
    const all = [...parent.children.values()].sort((a, b) => (RANK[b.risk] ?? 0) - (RANK[a.risk] ?? 0) || b.weight - a.weight);
    const parts = all.slice(0, most).sort((a, b) => b.isFolder - a.isFolder || a.name.localeCompare(b.name));
    return {
      rest: all.length - parts.length,
      parts: parts.map(({ owners, children, ...part }) => ({
        ...part,
        people: owners.size,
        bands: [...owners].sort((a, b) => b[1] - a[1]).slice(0, BANDS_SHOWN).map(([id, weight]) => ({ id, name: names.get(id), weight })),
        ...shown({ children }, TILES_SHOWN),
      })),
    };
  }
  return { breadcrumbs, ...shown(root, FOLDERS_SHOWN) };
}

export function mapRows({ parts, rest }, goTo) {
  const size = (part) => ({ "--weight": Math.sqrt(part.weight).toFixed(1) });
  const folder = (part) =>
    h(
      "li.folder",
      size(part),
      tile(part, goTo),
      part.parts.length > 0 &&
        h("ul", part.parts.map((inner) => h("li", size(inner), tile(inner, goTo))), part.rest > 0 && h("li.quiet", `and ${part.rest} more`)),
    );
  const more = ["rest", rest, () => h("li.quiet", `and ${rest} more; the path filter finds them`)];
  return [...parts.map((part) => [`/${part.path}`, part, folder]), ...(rest > 0 ? [more] : [])];
}

function tile(part, goTo) {
  const others = part.people - part.bands.length;
  const who = part.bands.map((band) => band.name).join(", ") + (others ? ` and ${others} more` : "");
  const label = `${part.path}: ${who}${part.risk ? `; they collide, at ${part.risk} risk` : ""}`;
  return h(
    `button.tile.${part.risk ? `collides.${part.risk}` : ""}`,
    { type: "button", title: label, "aria-label": label, "data-focus": part.path, onclick: () => goTo(part.path) },
    h("span.line", text(part.name + (part.isFolder ? "/" : ""), "code"), part.risk && h("span.tag.end", "!")),
    h("span.bands", part.bands.map((band) => h("span.band", { "--hue": hueOf(band.id), "--weight": band.weight }))),
  );
}

export function breadcrumbRows({ breadcrumbs }, goTo) {
  const step = ([label, path]) => h("button", { type: "button", "data-focus": path, onclick: () => goTo(path) }, text(label, "code"));
  const steps = [["/", ""], ...breadcrumbs.map((name, depth) => [`${name}/`, breadcrumbs.slice(0, depth + 1).join("/")])];
  return breadcrumbs.length ? steps.map((each) => [each[1], each, step]) : [];
}
