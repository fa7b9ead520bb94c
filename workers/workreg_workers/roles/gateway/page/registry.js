// Keeps the page's copy of one repository up to date from events, and corrects it by reading again at intervals.

const ITEM_EVENTS = ["declared", "updated", "finished", "abandoned"].map((name) => `work.item.${name}`);
const OVERLAP_EVENTS = ["opened", "updated", "ended", "acknowledged"].map((name) => `overlap.${name}`);
const LEDGER_EVENTS = ["claim", "scope-update", "release", "handoff", "blocker", "merge-summary"].map((name) => `ledger.${name}`);
const SILENCE_MS = 13_000;

export class RegistryError extends Error {
  constructor({ status, message }) {
    super(message);
    this.status = status;
  }
}

let clockOffset = 0;

/** Returns the time by the server's clock, since the browser's may be wrong. */
export const now = () => Date.now() + clockOffset;

export async function request(path, query = {}, method = "GET", body = undefined) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  const response = await fetch(`${path}?${given}`, { method, body: JSON.stringify(body), headers: { "X-Workreg-Board": "1" }, signal: AbortSignal.timeout(20_000) });
  const offset = Date.parse(response.headers.get("Date")) - Date.now();
  if (!Number.isNaN(offset)) clockOffset = Math.abs(offset) > 3000 ? offset : 0;
  const reply = await response.json();
  if (reply.error) throw new RegistryError(reply.error);
  return reply;
}

async function everyPage(path, query, field) {
  const found = [];
  for (let cursor; ; ) {
    const page = await request(path, { ...query, cursor });
    found.push(...page[field]);
    if (!(cursor = page.nextCursor)) return found;
  }
}

/** Runs `read` every `everyMs`, and also soon after a call to `soon`, but then only after a pause of ten times its last duration. */
function poller(read, everyMs, signal, fail) {
  let timer, dueAt = Infinity, restUntil = 0, running = false, wanted = false;
  const schedule = (ms) => {
    if (signal.aborted || performance.now() + ms >= dueAt) return;
    clearTimeout(timer);
    dueAt = performance.now() + ms;
    timer = setTimeout(() => run().catch(fail), ms);
  };
  const soon = () => (running ? (wanted = true) : schedule(Math.max(300, restUntil - performance.now())));
  async function run() {
    const started = performance.now();
    [running, wanted, dueAt] = [true, false, Infinity];
    await read();
    running = false;
    restUntil = performance.now() + Math.max(700, 10 * (performance.now() - started));
    wanted ? soon() : schedule(everyMs);
  }
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { run, soon };
}

/** A repository as seen over one connection; after a failure, the page makes another. With no `repo` it only lists repositories. */
export class RepoState {
  items = new Map();
  own = new Map();
  others = { overlaps: [], total: 0 };
  ledger = { claims: [], handoffs: [], blockers: [] };
  repos = [];
  #stop = new AbortController();
  #eventsDuringReads = new Set();

  constructor(repo, onChange) {
    this.repo = repo;
    this.onChange = onChange;
  }

  close() {
    this.#stop.abort();
  }

  /** Calls `onLive` once it has caught up. The promise rejects when the connection is lost. */
  follow(onLive) {
    return new Promise((resolve, fail) => {
      const { signal } = this.#stop;
      if (signal.aborted) return resolve();
      const read = (how, ms) => poller(() => how.call(this).then(this.onChange), ms, signal, fail);
      const repos = read(this.#readRepos, 30_000);
      // Heartbeats and other people's overlaps send no events here, so these are also read at intervals.
      const [items, own, others, ledger] = [
        read(this.#readItems, 60_000), read(this.#readOwn, 60_000), read(this.#readOthers, 10_000), read(this.#readLedger, 60_000),
      ];
      this.rereadItems = items.soon;
      const source = new EventSource(`events?${new URLSearchParams(this.repo ? { repo: this.repo } : { watch: "all" })}`);
      let silence;
      const on = (types, handle) => {
        for (const type of types) {
          source.addEventListener(type, (event) => {
            clearTimeout(silence);
            silence = setTimeout(() => fail(new Error("silence")), SILENCE_MS);
            handle(event.data && JSON.parse(event.data).data);
          });
        }
      };
      on(["open"], () => Promise.all((this.repo ? [repos, items, own, others, ledger] : [repos]).map((each) => each.run())).then(onLive, fail));
      on(["ping"], () => {});
      on(ITEM_EVENTS, (item) => {
        if (!this.repos.some((each) => each.repo === item.repo)) repos.soon();
        if (item.repo !== this.canonicalRepo) return this.repo && !this.items.size && items.soon();
        this.#store("items", item.id, { ...item, areas: [...item.declaredAreas, ...item.observedAreas] });
        others.soon();
      });
      on(OVERLAP_EVENTS, (overlap) => this.storeOverlap(overlap));
      on(LEDGER_EVENTS, () => this.repo && ledger.soon());
      source.onerror = () => fail(new Error("the event stream ended"));
      signal.addEventListener("abort", () => (source.close(), clearTimeout(silence), resolve()));
    });
  }

  get canonicalRepo() {
    return this.items.values().next().value?.repo ?? this.repo;
  }

  storeOverlap(overlap) {
    if (overlap.own) return; // Someone with the role subscriber also hears of other people's overlaps.
    this.#store("own", `${overlap.id} ${overlap.itemId}`, overlap);
  }

  /** Stores an event's value. An ended one is kept until the next read, so that a late event cannot revive it. */
  #store(table, key, value) {
    for (const events of this.#eventsDuringReads) events.push([table, key, value]);
    keepNewer(this[table], key, value);
    this.onChange();
  }

  async #replace(table, reading) {
    const events = [];
    this.#eventsDuringReads.add(events);
    const fresh = new Map(await reading().finally(() => this.#eventsDuringReads.delete(events)));
    for (const [of, key, value] of events) if (of === table) keepNewer(fresh, key, value);
    this[table] = fresh;
  }

  #readItems() {
    return this.#replace("items", async () => {
      const query = { repo: this.repo, limit: 1000 };
      const known = (item) => this.items.get(item.id)?.updatedAt === item.updatedAt && this.items.get(item.id).areas;
      let found = this.items.size ? await everyPage("items", query, "items") : null;
      if (!found?.every(known)) found = await everyPage("items", { ...query, withAreas: true }, "items");
      return found.map((item) => [item.id, { areas: known(item) || [], ...item }]);
    });
  }

  #readOwn() {
    return this.#replace("own", async () => (await everyPage("overlaps", {}, "overlaps")).map((each) => [`${each.id} ${each.itemId}`, each]));
  }

  async #readOthers() {
    this.others = await request("repo-overlaps", { repo: this.repo });
  }

  async #readLedger() {
    this.ledger = await request("ledger/active-claims", { repo: this.repo });
  }

  async #readRepos() {
    this.repos = (await request("repos")).repos;
  }
}

function keepNewer(table, key, value) {
  if (!(table.get(key)?.version > value.version)) table.set(key, value);
}
