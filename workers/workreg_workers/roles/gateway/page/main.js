// Asks the registry for what the address names, again and again, and decides when to draw it.
// The page holds no connection open, so any number of tabs can share the browser's few.

import { mustKeepStill } from "./acknowledging.js";
import { onMove, place } from "./address.js";
import { showConnected, showOutage, showProblem } from "./alerts.js";
import { clearControls, drawControls } from "./controls.js";
import { drawDetail, readDetail } from "./detail.js";
import { byId, keepingFocus, showText } from "./dom.js";
import { clearPanels, drawPanels, rowLimits, showFirstRows } from "./panels.js";
import { causeOf, isRefusal, request } from "./registry.js";
import { drawReport } from "./report.js";
import { noteSignedIn, offerSignIn, signOut } from "./session.js";

const VISIBLE_MS = 1000;
const HIDDEN_MS = 10_000;
const LONGEST_RETRY_MS = 5000;
const DETAIL_MS = 5000;
const REPORT_MS = 60_000;
const REDRAW_MS = 30_000;

let viewer, last, drawn, undrawnSince, asking, timer, failures = 0, isSignedOut = false;
let earlierPlace = place();

/** Returns all that the page shows. What has not changed since `last` is taken from there. */
async function read(signal) {
  const { view, repo, team, owner, path, since, until } = place();
  const isReport = view === "report";
  const query = { ...(isReport ? {} : { repo, team, owner, path }), ...rowLimits(), known: last?.digest };
  viewer ??= await request("whoami", {}, { signal });
  const { digest, board } = await request("board", query, { signal });
  const next = { ...last, digest, board: board ?? last.board };
  const isOld = (time, ms) => next.board.revision !== last?.board.revision || performance.now() - time > ms;
  if (board || isOld(next.detailAt, DETAIL_MS)) [next.detail, next.detailAt] = [await readDetail(signal), performance.now()];
  if (isReport && isOld(next.reportAt, REPORT_MS)) {
    [next.report, next.reportAt] = [await request("report", { repo, team, since, until }, { signal }), performance.now()];
  }
  return next;
}

async function refresh() {
  if (isSignedOut) return;
  clearTimeout(timer);
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const started = performance.now();
  try {
    const next = await read(signal);
    if (signal.aborted) return;
    [last, failures] = [next, 0];
    showSignedIn();
    drawWhenStill();
  } catch (error) {
    if (signal.aborted) return;
    if (error.status === 401) return showSignedOut();
    failures++;
    if (isRefusal(error)) showRefusal(error);
    else showOutage(error);
  }
  const pause = Math.min(LONGEST_RETRY_MS, Math.max(VISIBLE_MS, 250 * 2 ** failures, 2 * (performance.now() - started)));
  timer = setTimeout(refresh, document.hidden ? HIDDEN_MS : pause);
}

/** A change to who may see what is drawn at once. Anything else waits until the viewer has finished clicking. */
function drawWhenStill() {
  const isSame = ["board", "detail", "report"].every((part) => last[part] === drawn?.[part]);
  if (isSame && performance.now() - drawn.at < REDRAW_MS) return;
  undrawnSince ??= performance.now();
  if (drawn?.board.revision === last.board.revision && mustKeepStill(performance.now() - undrawnSince)) return;
  [drawn, undrawnSince] = [{ ...last, at: performance.now() }, null];
  keepingFocus(() => {
    byId("loading").hidden = true;
    document.body.classList.remove("stale");
    showText(byId("refusal"), "");
    drawControls(last.board);
    if (last.report) clearPanels();
    else drawPanels(last.board, viewer, () => ((last = null), refresh()));
    drawReport(last.report);
    drawDetail(last.detail);
  });
}

function clearPage() {
  last = drawn = null;
  byId("loading").hidden = true;
  showText(byId("refusal"), "");
  clearPanels();
  drawReport(null);
  drawDetail(null);
}

function showSignedIn() {
  showText(byId("viewer"), viewer.name);
  for (const id of ["filters", "views", "sign-out"]) byId(id).hidden = false;
  noteSignedIn();
  showConnected();
}

/** What the registry no longer shows must not stay on the screen, as when it has been turned off. */
function showRefusal(error) {
  if (byId("refusal").textContent !== `This cannot be shown: ${error.message}.`) clearPage();
  if (viewer) showSignedIn();
  drawControls(null);
  showText(byId("refusal"), `This cannot be shown: ${error.message}.`);
}

async function showSignedOut() {
  isSignedOut = true;
  clearPage();
  clearControls();
  showText(byId("viewer"), "");
  showConnected("Signed out");
  byId("spent").hidden = !new URLSearchParams(location.search).has("link");
  byId((await offerSignIn()) ? "sign-in" : "signed-out").hidden = false;
}

/** Until the reply comes, another repository's work is taken away, and work under another filter is dimmed. */
onMove(() => {
  const here = place();
  const differs = (...names) => names.some((name) => here[name] !== earlierPlace[name]);
  const board = last?.board;
  if (isSignedOut) return;
  if (differs("view", "repo") || (here.view === "report" && differs("team", "since", "until"))) {
    keepingFocus(clearPage);
    byId("loading").hidden = false;
  }
  if (differs("view", "repo", "team", "owner", "path")) {
    showFirstRows();
    document.body.classList.add("stale");
  }
  if (differs("item", "overlap")) drawDetail(null);
  drawControls(board && { choices: board.choices, totals: { waiting: board.totals.waiting } });
  [last, drawn, earlierPlace] = [null, null, here];
  refresh();
});

byId("sign-out").addEventListener("click", () => signOut().catch((error) => showProblem(`You are still signed in: ${causeOf(error)}.`)));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
