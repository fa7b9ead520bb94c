// Keeps the page connected, holds the filters in its URL, and decides when to draw.

import { byId, showOptions, showRows } from "./dom.js";
import { mapOf, mapRows, breadcrumbRows } from "./map.js";
import { overlapRows } from "./overlaps.js";
import { counted, placeholderRow, firstRows } from "./parts.js";
import { RepoState, RegistryError, request, now } from "./registry.js";
import { RANK, riskOf, select } from "./selection.js";
import { noteSignedIn, offerSignIn, signOut } from "./session.js";
import { ledgerRows, workRows } from "./work.js";

const FILTERS = ["repo", "team", "owner", "path"];
const INITIAL_ROWS = { overlaps: 12, work: 40, ledger: 12 };
const DRAW_MS = 200;

const address = new URLSearchParams(location.search);
const filters = Object.fromEntries(FILTERS.map((name) => [name, address.get(name) ?? ""]));
const shown = { ...INITIAL_ROWS };
let state, following, drawTimer, restMs = DRAW_MS;

function setFilters(changes) {
  const isOtherRepo = "repo" in changes && changes.repo !== filters.repo;
  Object.assign(filters, changes);
  Object.assign(shown, INITIAL_ROWS);
  history.replaceState(null, "", `?${new URLSearchParams(Object.entries(filters).filter(([, value]) => value))}`);
  if (isOtherRepo) following?.close();
  else draw();
}

function drawSoon() {
  drawTimer ??= setTimeout(draw, restMs);
}

function draw() {
  clearTimeout(drawTimer);
  drawTimer = null;
  if (!state) return;
  if (!filters.repo && state.repos.length) return setFilters({ repo: state.repos[0].repo });
  const started = performance.now();
  const selection = select(state, filters);
  const { claims, handoffs, blockers } = state.ledger;
  const isEmpty = !selection.live.size && !(claims.length + handoffs.length + blockers.length);
  byId("empty").hidden = !isEmpty;
  byId("board").hidden = isEmpty;
  drawControls(selection);
  drawPanels(selection);
  // Heartbeats cause no events, so an item that seems to have expired has probably been renewed.
  if ([...selection.live.values()].some((item) => Date.parse(item.expiresAt) < now())) state.rereadItems();
  restMs = Math.max(DRAW_MS, 8 * (performance.now() - started));
}

function drawControls({ live, items, overlaps }) {
  const repo = state.canonicalRepo;
  const options = (pairs, chosen) => [...new Map([...(chosen ? [[chosen, chosen]] : []), ...pairs])].sort((a, b) => a[1].localeCompare(b[1]));
  showOptions(byId("repo"), options(state.repos.map((each) => [each.repo, each.repo]), repo), repo);
  byId("repo").hidden = !repo;
  const all = [...live.values()];
  showOptions(byId("team"), [["", "All"], ...options(all.filter((item) => item.team).map((item) => [item.team, item.team]), filters.team)], filters.team);
  showOptions(byId("owner"), [["", "Everyone"], ...options(all.map((item) => [item.owner.id, item.owner.name]), filters.owner)], filters.owner);
  if (byId("path").value !== filters.path) byId("path").value = filters.path;
  byId("clear").hidden = !(filters.team || filters.owner || filters.path);

  const people = new Set(items.map((item) => item.owner.id)).size;
  const due = overlaps.filter((each) => each.isOwn && !each.acknowledged && riskOf(each) !== "low").length;
  const facts = [people === 1 ? "1 person" : `${people} people`, counted(items.length, "live item"), due && `${due} for you to acknowledge`];
  byId("summary").textContent = live.size ? facts.filter(Boolean).join(" · ") : "";
  document.title = `${due ? `(${due}) ` : ""}${repo ? `${repo} · ` : ""}workreg`;
}

function drawPanels(selection) {
  const panel = (name, rows, empty, last = []) => {
    const showMore = () => ((shown[name] += 2 * INITIAL_ROWS[name]), draw());
    const some = firstRows(rows, shown[name], showMore).map((row) => row.row?.() ?? row);
    showRows(byId(name), [...(some.length ? some : [placeholderRow(empty)]), ...last]);
  };
  const riskOfItem = new Map();
  for (const overlap of selection.overlaps.filter((each) => riskOf(each) !== "low")) {
    for (const id of [overlap.itemId, overlap.other?.itemId]) {
      if (!(RANK[riskOfItem.get(id)] > RANK[riskOf(overlap)])) riskOfItem.set(id, riskOf(overlap));
    }
  }
  const { overlaps: known, total } = state.others;
  const cut = placeholderRow(`Beside your own, these are from the riskiest ${known.length} of ${total.toLocaleString("en")}.`);
  panel("overlaps", overlapRows(selection.overlaps, acknowledge), "No overlaps.", total > known.length ? [["cut", ...cut.slice(1)]] : []);
  panel("work", workRows(selection.items, riskOfItem), "No work matches.");
  panel("ledger", ledgerRows(selection.entries), "None.");
  const map = mapOf(selection);
  const goTo = (path) => setFilters({ path });
  showRows(byId("breadcrumbs"), breadcrumbRows(map, goTo));
  showRows(byId("map"), map.parts.length ? mapRows(map, goTo) : [placeholderRow("No files yet.")]);
}

async function acknowledge(shown) {
  try {
    const seen = { seenRisk: riskOf(shown), seenCount: shown.sharedAreaCount };
    state.storeOverlap((await request(`overlaps/${shown.id}/ack`, {}, "POST", seen)).overlap);
    byId("problem").hidden = true;
  } catch (error) {
    byId("problem").textContent = `It was not acknowledged: ${error instanceof RegistryError ? error.message : "the registry cannot be reached"}.`;
    byId("problem").hidden = false;
  }
}

function showConnection(className, words) {
  byId("connection").className = className;
  if (byId("connection").textContent !== words) byId("connection").textContent = words;
}

async function showSignedOut() {
  state = null;
  for (const id of ["board", "empty", "repo", "sign-out"]) byId(id).hidden = true;
  for (const id of ["overlaps", "work", "ledger", "map", "breadcrumbs", "summary", "viewer", "team", "owner"]) byId(id).replaceChildren();
  byId("spent").hidden = !address.has("link");
  byId(await offerSignIn() ? "sign-in" : "signed-out").hidden = false;
  showConnection("", "Signed out");
}

/** Reconnects for ever. The last state stays on the screen until the new connection has caught up. */
async function stayConnected() {
  for (let failures = 0, lostAt; ; ) {
    const next = (following = new RepoState(filters.repo, () => next === state && drawSoon()));
    try {
      byId("viewer").textContent = (await request("whoami")).name;
      byId("sign-out").hidden = false;
      noteSignedIn();
      await next.follow(() => {
        if (!next.repo && next.repos.length) return setFilters({ repo: next.repos[0].repo });
        [state, failures, lostAt] = [next, 0, null];
        showConnection("live", "Live");
        draw();
      });
    } catch (error) {
      next.close();
      if (error.status === 401) return showSignedOut();
      if (error.status === 400 && filters.repo) setFilters({ repo: "" });
      lostAt ??= new Date().toLocaleTimeString([], { timeStyle: "short" });
      showConnection("down", `Disconnected since ${lostAt}${error instanceof RegistryError ? `: ${error.message}` : ""}. Trying again.`);
      await new Promise((resume) => setTimeout(resume, Math.min(5000, 500 * 2 ** failures++) * (0.5 + Math.random() / 2)));
    }
  }
}

for (const name of FILTERS) {
  const cleared = name === "repo" ? { team: "", owner: "", path: "" } : {};
  byId(name).addEventListener("input", (event) => setFilters({ ...cleared, [name]: event.target.value }));
}
byId("clear").addEventListener("click", () => (setFilters({ team: "", owner: "", path: "" }), byId("team").focus()));
byId("sign-out").addEventListener("click", () =>
  signOut().catch((error) => showConnection("down", `You are still signed in: ${error instanceof RegistryError ? error.message : "the registry cannot be reached"}.`)),
);
setInterval(drawSoon, 10_000);
stayConnected();
