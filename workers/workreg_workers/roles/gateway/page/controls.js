// The header and the filters.

import { FIRST_PAGE, go, leadTo, linkTo, place } from "./address.js";
import { byId, showOptions, showRows, showText } from "./dom.js";
import { counted } from "./parts.js";

const TYPING_MS = 250;
const NO_CHOICES = { repos: [], teams: [], people: [] };
let typing, isSameEdit = false;

/** With no `board`, nothing that came from the registry is left in them. */
export function drawControls(board) {
  const here = place();
  const view = here.view === "report" ? "report" : "work";
  const { repos, teams, people } = board?.choices ?? NO_CHOICES;
  const repo = board?.repo ?? here.repo;
  choices("repo", "All", repos.map((name) => [name, name]), repo);
  choices("team", "All", teams.map((name) => [name, name]), here.team);
  choices("owner", "Everyone", people.map(({ id, name }) => [id, name]), here.owner);
  for (const name of ["path", "since", "until"]) {
    if (!typing && document.activeElement !== byId(name)) byId(name).value = here[name];
  }
  for (const label of document.querySelectorAll("[data-view]")) label.hidden = label.dataset.view !== view;
  byId("clear").hidden = !(here.team || (view === "work" ? here.owner || here.path : here.since || here.until));

  const tab = ([name, label]) => linkTo("a", { view: name === "work" ? "" : name }, name === view && { "aria-current": "page" }, label);
  showRows(byId("views"), [["work", "Work"], ["report", "Report"]].map((each) => [each[0], [...each, location.search], tab]));
  const { people: peopleCount, liveItems, waiting } = board?.totals ?? {};
  const facts = liveItems && view === "work" ? [counted(peopleCount, "person", "people"), counted(liveItems, "live item")] : [];
  showText(byId("summary"), [...facts, ...(waiting ? [`${waiting} for you to acknowledge`] : [])].join(" · "));
  document.title = `${waiting ? `(${waiting}) ` : ""}${board?.repo ? `${board.repo} · ` : ""}workreg`;
}

/** The chosen value is offered even if it has no work, so that the filter in force is always shown. */
function choices(name, all, pairs, chosen) {
  const options = new Map([...(chosen ? [[chosen, chosen]] : []), ...pairs]);
  showOptions(byId(name), [["", all], ...[...options].sort((a, b) => a[1].localeCompare(b[1]))], chosen);
}

export function clearControls() {
  drawControls(null);
  for (const name of ["repo", "team", "owner", "views"]) showRows(byId(name), []);
  for (const id of ["filters", "views", "sign-out"]) byId(id).hidden = true;
}

for (const name of ["repo", "team", "owner", "since", "until"]) {
  byId(name).addEventListener("change", (event) => go({ [name]: event.target.value }));
}
// One edit of the path makes one entry in the history, however many keys it takes.
byId("path").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    typing = null;
    go({ path: byId("path").value.trim() }, { replace: isSameEdit });
    isSameEdit = true;
  }, TYPING_MS);
});
byId("path").addEventListener("blur", () => (isSameEdit = false));
addEventListener("popstate", () => ((isSameEdit = false), (byId("path").value = place().path)));
byId("clear").addEventListener("click", () => {
  byId("team").focus();
  go({ team: "", owner: "", path: "", since: "", until: "" });
});
leadTo(byId("home"), FIRST_PAGE);
