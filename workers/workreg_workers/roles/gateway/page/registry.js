// The page's copy of one repository, kept by events and corrected by reading.

const ITEM_EVENTS = ["declared", "updated", "finished", "abandoned"].map((name) => `work.item.${name}`);
const OVERLAP_EVENTS = ["opened", "updated", "ended", "acknowledged"].map((name) => `overlap.${name}`);
const LEDGER_EVENTS = ["claim", "scope-update", "release", "handoff", "blocker", "merge-summary"].map((name) => `ledger.${name}`);
const SILENCE_MS = 13_000;

export class Refusal extends Error {
  constructor({ status, message }) {
    super(message);
    this.status = status;
  }
}

let clockOffset = 0;

/** By the server's clock, since a wall's may be wrong. */
export const now = () => Date.now() + clockOffset;

export async function ask(path, query = {}, method = "GET") {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  const response = await fetch(`${path}?${given}`, { method, headers: { "X-Workreg-Board": "1" }, signal: AbortSignal.timeout(20_000) });
  const offset = Date.parse(response.headers.get("Date")) - Date.now();
  if (!Number.isNaN(offset)) clockOffset = Math.abs(offset) > 3000 ? offset : 0;
  const reply = await response.json();
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}

async function everyPage(path, query, field) {
  const found = [];
  for (let cursor; ; ) {
    const page = await ask(path, { ...query, cursor });
    found.push(...page[field]);
    if (!(cursor = page.nextCursor)) return found;
  }
}

/** Runs `read` soon after each request for it and every so often, but rests for longer than it works. */
function reader(read, everyMs, signal, fail) {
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

/** One connection's worth: after any failure, the page makes another. With no `repo` it waits for one. */
export class Picture {
  items = new Map();
  own = new Map();
  others = { overlaps: [], total: 0 };
  ledger = { claims: [], handoffs: [], blockers: [] };
  repos = [];
  #stop = new AbortController();
  #heardDuringReads = new Set();

  constructor(repo, onChange) {
    this.repo = repo;
    this.onChange = onChange;
  }

  close() {
    this.#stop.abort();
  }

  /** Calls `onLive` once it has caught up. It rejects when the connection is lost. */
  follow(onLive) {
    return new Promise((resolve, fail) => {
      const { signal } = this.#stop;
      if (signal.aborted) return resolve();
      const read = (how, ms) => reader(() => how.call(this).then(this.onChange), ms, signal, fail);
      const repos = read(this.#readRepos, 30_000);
      // Heartbeats send no events, and nor do other people's overlaps.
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
        this.#note("items", item.id, { ...item, areas: [...item.declaredAreas, ...item.observedAreas] });
        others.soon();
      });
      on(OVERLAP_EVENTS, (overlap) => this.noteOverlap(overlap));
      on(LEDGER_EVENTS, () => this.repo && ledger.soon());
      source.onerror = () => fail(new Error("the event stream ended"));
      signal.addEventListener("abort", () => (source.close(), clearTimeout(silence), resolve()));
    });
  }

  get canonicalRepo() {
    return this.items.values().next().value?.repo ?? this.repo;
  }

  noteOverlap(overlap) {
    this.#note("own", `${overlap.id} ${overlap.itemId}`, overlap);
  }

  /** What has ended stays until the next read, so that a late event cannot bring it back. */
  #note(table, key, value) {
    for (const heard of this.#heardDuringReads) heard.push([table, key, value]);
    keepNewer(this[table], key, value);
    this.onChange();
  }

  async #replace(table, reading) {
    const heard = [];
    this.#heardDuringReads.add(heard);
    const fresh = new Map(await reading().finally(() => this.#heardDuringReads.delete(heard)));
    for (const [of, key, value] of heard) if (of === table) keepNewer(fresh, key, value);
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
    this.others = await ask("repo-overlaps", { repo: this.repo });
  }

  async #readLedger() {
    this.ledger = await ask("ledger/active-claims", { repo: this.repo });
  }

  async #readRepos() {
    this.repos = (await ask("repos")).repos;
  }
}

function keepNewer(table, key, value) {
  if (!(table.get(key)?.version > value.version)) table.set(key, value);
}
