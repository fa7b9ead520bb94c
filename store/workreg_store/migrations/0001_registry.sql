-- An organisation's applied file, and its area key as the KMS wrapped it.
-- Workers cache an organisation by its revision. The sweeper brings stored items in line with a
-- revision (aliases, hashes, views) once no worker can still hold an older one.
CREATE TABLE orgs (
    id               text PRIMARY KEY,
    definition       jsonb NOT NULL,
    wrapped_key      bytea NOT NULL,
    revision         bigint NOT NULL DEFAULT 1,
    applied_at       timestamptz NOT NULL DEFAULT clock_timestamp(),
    unreconciled     boolean NOT NULL DEFAULT false
);

-- Everyone who was ever in an organisation's file, so that an old item keeps its owner's name.
CREATE TABLE principals (
    org     text NOT NULL REFERENCES orgs,
    id      text NOT NULL,
    name    text NOT NULL,
    revoked boolean NOT NULL DEFAULT false,
    PRIMARY KEY (org, id)
);

-- The public halves of issued NATS credentials.
CREATE TABLE credentials (
    public_key text PRIMARY KEY,
    org        text NOT NULL,
    principal  text NOT NULL,
    issued_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    revoked_at timestamptz,
    FOREIGN KEY (org, principal) REFERENCES principals
);
CREATE INDEX credentials_of_principal ON credentials (org, principal);

-- The SHA-256 of each token for HTTP. A `link` is spent for a `cookie`, which lasts until `ends_at`.
CREATE TABLE tokens (
    hash       bytea PRIMARY KEY,
    kind       text NOT NULL CHECK (kind IN ('bearer', 'link', 'cookie')),
    org        text NOT NULL,
    principal  text NOT NULL,
    expires_at timestamptz,
    ends_at    timestamptz,
    FOREIGN KEY (org, principal) REFERENCES principals
);
CREATE INDEX tokens_of_principal ON tokens (org, principal);
CREATE INDEX tokens_by_expiry ON tokens (expires_at) WHERE expires_at IS NOT NULL;

-- A heartbeat writes only seq, version and expires_at. None is indexed and pages keep room, so
-- that it stays a heap-only update. The sweeper's index is on sweep_at, a lower bound of expires_at.
CREATE TABLE items (
    id                 uuid PRIMARY KEY,
    org                text NOT NULL,
    repo               text NOT NULL,
    kind               text NOT NULL CHECK (kind IN ('work', 'claim', 'branch')),
    owner              text NOT NULL,
    declared_by        text NOT NULL,
    idempotency_key    text NOT NULL,
    fingerprint        bytea NOT NULL,
    agent_id           text,
    agent_app          text,
    branch             text,
    base_commit        text,
    intent             text,
    work_item_url      text,
    parent_id          uuid,
    parent_repo        text,
    root_id            uuid NOT NULL,
    status             text NOT NULL DEFAULT 'active'
                       CHECK (status IN ('active', 'paused', 'finished', 'abandoned')),
    seq                bigint NOT NULL DEFAULT 0,
    version            bigint NOT NULL DEFAULT 1,
    -- Counts updates that changed something; an update is written only over the revision it read.
    revision           bigint NOT NULL DEFAULT 0,
    created_at         timestamptz NOT NULL,
    updated_at         timestamptz NOT NULL,
    expires_at         timestamptz NOT NULL,
    sweep_at           timestamptz NOT NULL,
    ended_at           timestamptz,
    -- The slots of the named areas in the order sent, so that a new area rewrites no other.
    declared_order     smallint[] NOT NULL,
    observed_order     smallint[] NOT NULL,
    declared_sensitive integer NOT NULL,
    observed_sensitive integer NOT NULL,
    crowded_areas      integer NOT NULL DEFAULT 0,
    -- One bit for each of the organisation's service locks that the item ever needed.
    service_locks      bigint NOT NULL,
    CHECK ((ended_at IS NULL) = (status IN ('active', 'paused'))),
    UNIQUE (org, declared_by, idempotency_key)
) WITH (fillfactor = 70);
CREATE INDEX items_live_in_org ON items (org, created_at, id) WHERE ended_at IS NULL;
CREATE INDEX items_live_in_repo ON items (org, repo, created_at, id) WHERE ended_at IS NULL;
CREATE INDEX items_live_of_owner ON items (org, owner) WHERE ended_at IS NULL;
CREATE INDEX items_live_of_declarer ON items (org, declared_by) WHERE ended_at IS NULL;
CREATE INDEX items_to_sweep ON items (sweep_at) WHERE ended_at IS NULL;
CREATE INDEX items_ended_in_org ON items (org, created_at, id) WHERE ended_at IS NOT NULL;
CREATE INDEX items_ended_in_repo ON items (org, repo, created_at, id) WHERE ended_at IS NOT NULL;
CREATE INDEX items_to_delete ON items (org, ended_at) WHERE ended_at IS NOT NULL;

-- `hash` is the HMAC-SHA256 of the area. `spot` chains the keyed hashes of its directories and
-- file, so that "same file", "same directory" and "beneath" are all ranges of one index.
-- `scope` is the repository, '' for a service, and null once the item has ended.
-- A secret (a sensitive path under hash_only) has no kind and no value.
-- `lines` has the changed ranges of the blob whose id is `base`.
-- There is no foreign key to items, as it would be checked once for each area of a declare.
CREATE TABLE areas (
    item_id uuid NOT NULL,
    source  text NOT NULL CHECK (source IN ('declared', 'observed')),
    slot    smallint NOT NULL,
    org     text COLLATE "C" NOT NULL,
    scope   text COLLATE "C",
    shape   text NOT NULL CHECK (shape IN ('path', 'directory', 'glob', 'symbol', 'service', 'crate', 'secret')),
    kind    text,
    value   text,
    hash    bytea NOT NULL,
    spot    bytea NOT NULL,
    base    text,
    lines   text,
    CHECK ((shape = 'secret') = (value IS NULL)),
    PRIMARY KEY (item_id, source, slot)
);
CREATE INDEX areas_held ON areas (org, scope, spot) WHERE scope IS NOT NULL;
CREATE INDEX areas_secret ON areas (org) WHERE shape = 'secret';
CREATE INDEX areas_with_lines ON areas (org) WHERE base IS NOT NULL;

-- Uploads of code indexes. A repository's index is its committed upload that began last.
CREATE TABLE code_indexes (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    org        text NOT NULL,
    upload_key bytea NOT NULL,
    repo       text NOT NULL,
    chunks     integer[] NOT NULL,
    committed  boolean NOT NULL DEFAULT false,
    began_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    UNIQUE (org, upload_key)
);
CREATE INDEX code_indexes_committed ON code_indexes (org, repo, id) WHERE committed;

-- One symbol's use of another, each by the `hash` and `spot` that it has as an area.
CREATE TABLE code_uses (
    index_id  bigint NOT NULL,
    user_hash bytea NOT NULL,
    used_hash bytea NOT NULL,
    user_spot bytea NOT NULL,
    used_spot bytea NOT NULL,
    PRIMARY KEY (index_id, user_hash, used_hash)
);
CREATE INDEX code_uses_of_symbol ON code_uses (index_id, used_hash);

-- Two rows for each overlap, one from each side. A side has its own version, which moves only
-- when `digest`, a hash of what that side sees, does: a restricted side learns nothing from it.
-- There is no foreign key to items, as its row locks would slow heartbeats.
CREATE TABLE overlap_sides (
    id           uuid NOT NULL,
    item_id      uuid NOT NULL,
    other_id     uuid NOT NULL,
    level        text NOT NULL,
    risk         text NOT NULL,
    shared_count integer NOT NULL,
    shared_areas json NOT NULL,
    acked_risk   text,
    end_reason   text CHECK (end_reason IN ('areas_gone', 'finished', 'abandoned')),
    version      bigint NOT NULL,
    digest       bytea NOT NULL,
    PRIMARY KEY (id, item_id)
);
CREATE UNIQUE INDEX overlap_sides_open ON overlap_sides (item_id, other_id) WHERE end_reason IS NULL;
CREATE INDEX overlap_sides_ended ON overlap_sides (item_id) WHERE end_reason IS NOT NULL;

-- What lets an acknowledgement carry over to later overlaps between the same owners and branches.
CREATE TABLE acknowledgements (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    org             text NOT NULL,
    owner           text NOT NULL,
    repo            text NOT NULL,
    branch          text NOT NULL,
    other_owner     text NOT NULL,
    other_repo      text NOT NULL,
    other_branch    text NOT NULL,
    risk            text NOT NULL,
    acknowledged_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX acknowledgements_given ON acknowledgements (org, owner, branch);
CREATE INDEX acknowledgements_received ON acknowledgements (org, other_owner, other_branch);
CREATE INDEX acknowledgements_by_age ON acknowledgements (acknowledged_at);

-- The ledger. `entry` is the event as it was admitted. A claim, handoff or blocker is `standing`
-- until a later event closes it; `keys` are the names by which one may. `closed` has their ids.
CREATE TABLE ledger_entries (
    id              uuid PRIMARY KEY,
    position        bigint GENERATED ALWAYS AS IDENTITY,
    org             text NOT NULL,
    repo            text NOT NULL,
    owner           text NOT NULL,
    declared_by     text NOT NULL,
    idempotency_key text NOT NULL,
    fingerprint     bytea NOT NULL,
    imported_from   text,
    context_id      text NOT NULL,
    keys            text[] NOT NULL,
    item_id         uuid,
    standing        boolean NOT NULL,
    closed          uuid[] NOT NULL,
    entry           json NOT NULL,
    created_at      timestamptz NOT NULL,
    UNIQUE (org, declared_by, idempotency_key)
);
CREATE UNIQUE INDEX ledger_entries_imported ON ledger_entries (org, imported_from)
    WHERE imported_from IS NOT NULL;
CREATE INDEX ledger_entries_standing ON ledger_entries (org, repo, context_id) WHERE standing;
CREATE INDEX ledger_entries_by_age ON ledger_entries (org, created_at);

-- How far the bridge has read each repository's thread, and when it may next ask GitHub.
CREATE TABLE bridged_threads (
    org       text NOT NULL,
    repo      text NOT NULL,
    title     text NOT NULL,
    thread_id text,
    cursor    text,
    reread_at timestamptz NOT NULL DEFAULT now(),
    due_at    timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (org, repo)
);

-- Items whose overlaps are older than they are. A recomputation deletes the rows that it saw;
-- the sweeper takes those that come due. A `top_up` is for an item that did not itself change.
CREATE TABLE recomputes (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    org     text NOT NULL,
    item_id uuid NOT NULL,
    top_up  boolean NOT NULL DEFAULT false,
    trace   text,
    at      timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- How often it has failed in the sweeper's hands. Each time, it waits twice as long.
    failed  integer NOT NULL DEFAULT 0,
    due_at  timestamptz NOT NULL DEFAULT clock_timestamp() + interval '5 seconds'
);
CREATE INDEX recomputes_of_item ON recomputes (item_id);
CREATE INDEX recomputes_due ON recomputes (top_up, due_at);

-- Ids on their way to JetStream. `type` is an event's type, or 'recompute'.
-- For a ledger's event, `item_id` is the entry's id. `lane` stands for the item's repository.
-- `trace` is the traceparent of the command that caused it, and `caused_at` that command's time.
CREATE TABLE outbox (
    position   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id         uuid NOT NULL DEFAULT gen_random_uuid(),
    org        text NOT NULL,
    type       text NOT NULL,
    item_id    uuid NOT NULL,
    overlap_id uuid,
    at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    lane       integer NOT NULL DEFAULT 0,
    trace      text,
    caused_at  timestamptz
);

-- Notices that failed each time that they were tried.
CREATE TABLE parked (
    id         uuid PRIMARY KEY,
    org        text NOT NULL,
    type       text NOT NULL,
    item_id    uuid NOT NULL,
    overlap_id uuid,
    at         timestamptz NOT NULL
);

-- `repo` is '' for a watch of every repository.
CREATE TABLE watches (
    org        text NOT NULL,
    repo       text NOT NULL,
    principal  text NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (org, repo, principal)
);
CREATE INDEX watches_of_principal ON watches (org, principal);

-- Ids are drawn before commit, so a cursor over them would skip a late commit. Readers page by
-- `position`, which is given out once, in order, to entries that have already committed.
CREATE TABLE audit (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    position   bigint,
    org        text NOT NULL,
    at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    action     text NOT NULL,
    actor      text,
    repo       text,
    item_id    uuid,
    overlap_id uuid,
    detail     jsonb NOT NULL
);
CREATE UNIQUE INDEX audit_in_order ON audit (org, position) WHERE position IS NOT NULL;
CREATE INDEX audit_unplaced ON audit (org, id) WHERE position IS NULL;

CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the audit is append-only';
END $$;
CREATE TRIGGER audit_is_kept BEFORE DELETE OR TRUNCATE ON audit
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER audit_is_not_edited
    BEFORE UPDATE OF id, org, at, action, actor, repo, item_id, overlap_id, detail ON audit
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER audit_is_placed_once BEFORE UPDATE OF position ON audit
    FOR EACH ROW WHEN (OLD.position IS NOT NULL) EXECUTE FUNCTION refuse_audit_change();
