-- Workers match areas in memory, and follow a log of changes to keep that memory current.
-- The statements that run for every request are functions, because a function keeps its plans without
-- prepared statements, which a connection pooler may not support.

-- Workers of an earlier release keep serving across a migration that is marked as compatible.
ALTER TABLE migrations ADD COLUMN compatible boolean NOT NULL DEFAULT false;

-- `has_services` is true of an item that has ever held a service, and so may overlap across repositories.
-- `crowded_places` has the keys of the files and directories where the crowd rule left someone out.
-- `author` is that of a branch item, where it is no known person. `unlisted_order` has the slots of the areas
-- that are matched but not shown in the item: its changed names, its numbered files and its mapped services.
ALTER TABLE items
    ADD COLUMN author text,
    ADD COLUMN target text,
    ADD COLUMN built_on text[] NOT NULL DEFAULT '{}',
    ADD COLUMN unlisted_order smallint[] NOT NULL DEFAULT '{}',
    ADD COLUMN has_services boolean NOT NULL DEFAULT false,
    ADD COLUMN crowded_places text[] NOT NULL DEFAULT '{}',
    ADD COLUMN outcome text;
UPDATE items SET has_services = true WHERE service_locks <> 0;
ALTER TABLE items DROP COLUMN service_locks;

-- An area's `revision` is its item's revision when it was written, so a reader can ask for the newer ones.
-- `content` is the keyed digest of an added definition's text. `digests` and `anchors` have an entry for each
-- range in `lines`, and `result` stands for the whole changed file. These three are keyed too.
ALTER TABLE areas
    DROP CONSTRAINT areas_source_check,
    DROP CONSTRAINT areas_shape_check,
    ADD COLUMN content bytea,
    ADD COLUMN digests text,
    ADD COLUMN anchors text,
    ADD COLUMN result text,
    ADD COLUMN change text,
    ADD COLUMN file_kind text,
    DROP COLUMN scope,
    ADD COLUMN revision bigint NOT NULL DEFAULT 0,
    ADD COLUMN rolled_up boolean NOT NULL DEFAULT false;
ALTER TABLE areas RENAME COLUMN spot TO index_key;
CREATE INDEX areas_by_revision ON areas (item_id, revision) WHERE revision > 0;
DROP INDEX areas_with_lines;
CREATE INDEX areas_with_lines ON areas (org) WHERE base IS NOT NULL OR result IS NOT NULL;
ALTER TABLE code_uses RENAME COLUMN user_spot TO user_key;
ALTER TABLE code_uses RENAME COLUMN used_spot TO used_key;

-- A place is a shared file, directory or service on a pair of branches, at a risk. An acknowledgement covers
-- the places that the overlap had then. One that is older than this migration has none on record.
ALTER TABLE overlap_sides
    ADD COLUMN reason text,
    ADD COLUMN capped_by text,
    ADD COLUMN places bigint[] NOT NULL DEFAULT '{}',
    ADD COLUMN acked_places bigint[];
ALTER TABLE acknowledgements ADD COLUMN places bigint[];

-- A `background` request is for an item that has not itself changed. `added_slots` is set when the change
-- did nothing but add these areas, as {"declared": [...], "observed": [...]}.
ALTER TABLE recomputes RENAME COLUMN top_up TO background;
ALTER TABLE recomputes
    ADD COLUMN repo text,
    ADD COLUMN declared_by text,
    ADD COLUMN added_slots json,
    ALTER COLUMN due_at SET DEFAULT clock_timestamp();
UPDATE recomputes r SET repo = i.repo, declared_by = i.declared_by FROM items i WHERE i.id = r.item_id;
DELETE FROM recomputes WHERE repo IS NULL;
ALTER TABLE recomputes ALTER COLUMN repo SET NOT NULL, ALTER COLUMN declared_by SET NOT NULL;
DROP INDEX recomputes_due;
CREATE INDEX recomputes_in_repo ON recomputes (org, repo);
INSERT INTO recomputes (org, repo, declared_by, item_id, background)
SELECT org, repo, declared_by, id, true FROM items WHERE ended_at IS NULL;

-- Readers of the ledger stop at a number of bytes, and must know an entry's size without reading it.
ALTER TABLE ledger_entries ADD COLUMN bytes integer GENERATED ALWAYS AS (octet_length(entry::text)) STORED;

-- Requests for recomputation no longer travel through JetStream.
DELETE FROM outbox WHERE type = 'recompute';
DELETE FROM parked WHERE type = 'recompute';
ALTER TABLE outbox DROP COLUMN lane;

-- Notices wait here while their organisation has the registry turned off.
CREATE TABLE held_notices (LIKE parked INCLUDING ALL);

-- `purged_patterns` are the organisation's own sensitive patterns as of the sweeper's last purge.
ALTER TABLE orgs ADD COLUMN purged_patterns jsonb NOT NULL DEFAULT '[]';

-- The log of overlap events, from which subscribers catch up and the notifier works. As in the audit, an event
-- is given its `position` only once it has committed, so that none can appear behind a reader's cursor.
CREATE TABLE overlap_events (
    id           uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    number       bigint GENERATED ALWAYS AS IDENTITY,
    position     bigint,
    org          text NOT NULL,
    type         text NOT NULL,
    at           timestamptz NOT NULL DEFAULT clock_timestamp(),
    risk         text NOT NULL,
    trace        text,
    sides        json NOT NULL,
    items        json NOT NULL,
    for_notifier boolean NOT NULL
);
CREATE UNIQUE INDEX overlap_events_in_order ON overlap_events (org, position) WHERE position IS NOT NULL;
CREATE INDEX overlap_events_unplaced ON overlap_events (org, number) WHERE position IS NULL;
CREATE INDEX overlap_events_for_notifier ON overlap_events (org, number) WHERE for_notifier;

-- Each organisation's log holds the positions after `forgotten`, up to `placed`.
CREATE TABLE overlap_event_logs (
    org       text PRIMARY KEY,
    forgotten bigint NOT NULL DEFAULT 0,
    placed    bigint NOT NULL DEFAULT 0
);

-- A destination is a `[[notify]]` entry, or one person under such an entry. No notifier sends to it before
-- `free_at`, which serves as a lease, as the back-off after a failure, and as the pause between two digests.
CREATE TABLE destinations (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    org      text NOT NULL,
    entry    text NOT NULL,
    person   text NOT NULL,
    free_at  timestamptz NOT NULL DEFAULT '-infinity',
    failures integer NOT NULL DEFAULT 0,
    UNIQUE (org, entry, person)
);

-- For a webhook, `subject` is an event, and the row goes once it is sent. For people it is an overlap, and the row
-- stays with no `due_at` to record the highest risk that they were told of, as a rank.
CREATE TABLE deliveries (
    destination bigint NOT NULL REFERENCES destinations ON DELETE CASCADE,
    subject     uuid NOT NULL,
    number      bigint GENERATED ALWAYS AS IDENTITY,
    due_at      timestamptz,
    told_rank   integer NOT NULL DEFAULT 0,
    failures    integer NOT NULL DEFAULT 0,
    parked      boolean NOT NULL DEFAULT false,
    PRIMARY KEY (destination, subject)
);
CREATE INDEX deliveries_waiting ON deliveries (destination, number) WHERE due_at IS NOT NULL AND NOT parked;
CREATE INDEX deliveries_parked ON deliveries (destination) WHERE parked;

-- A scope is a repository, or '' for an organisation's services. Every write of a scope's overlaps raises its
-- `version`, and a recomputation is saved only over the version that it started from. The lease merely keeps
-- two workers from doing the same work.
CREATE TABLE overlap_versions (
    org          text NOT NULL,
    scope        text NOT NULL,
    version      bigint NOT NULL DEFAULT 0,
    leased_until timestamptz NOT NULL DEFAULT '-infinity',
    PRIMARY KEY (org, scope)
) WITH (fillfactor = 50);

-- The log of changes. A reader's position in it is a snapshot, so a late commit is never skipped.
CREATE TABLE item_changes (
    org     text NOT NULL,
    scope   text NOT NULL,
    xid     xid8 NOT NULL DEFAULT pg_current_xact_id(),
    item_id uuid NOT NULL,
    at      timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX item_changes_in_scope ON item_changes (org, scope, xid);
CREATE INDEX item_changes_by_age ON item_changes (at);

CREATE FUNCTION log_item_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO item_changes (org, scope, item_id)
    SELECT DISTINCT NEW.org, scope, NEW.id
    FROM unnest(ARRAY[NEW.repo, OLD.repo, CASE WHEN NEW.has_services THEN '' END]) AS scope
    WHERE scope IS NOT NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER item_is_declared AFTER INSERT ON items
    FOR EACH ROW WHEN (NEW.ended_at IS NULL) EXECUTE FUNCTION log_item_change();
CREATE TRIGGER item_is_changed AFTER UPDATE OF revision, status, crowded_areas, crowded_places ON items
    FOR EACH ROW WHEN ((OLD.revision, OLD.status, OLD.crowded_areas, OLD.crowded_places)
        <> (NEW.revision, NEW.status, NEW.crowded_areas, NEW.crowded_places))
    EXECUTE FUNCTION log_item_change();

-- Returns an item in the order of the fields of `ItemRow`. A later release may only add fields at the end.
CREATE FUNCTION item_json(i items) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
    RETURN json_build_array(
        i.id, i.org, i.repo, i.kind, i.owner, i.declared_by,
        i.idempotency_key, encode(i.fingerprint, 'base64'),
        i.agent_id, i.agent_app, i.branch, i.base_commit, i.intent, i.work_item_url,
        i.parent_id, i.parent_repo, i.root_id, i.status, i.outcome, i.seq, i.version, i.revision,
        i.created_at, i.updated_at, i.expires_at, i.ended_at,
        i.ended_at IS NULL AND i.expires_at <= clock_timestamp(),
        cardinality(i.declared_order), cardinality(i.observed_order),
        i.declared_sensitive, i.observed_sensitive,
        i.has_services, i.crowded_areas, i.crowded_places, i.author, i.target, i.built_on);
END $$;

CREATE FUNCTION area_json(a areas) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT json_build_array(a.source, a.slot, json_build_array(
        a.shape, a.kind, a.value, encode(a.hash, 'base64'), replace(encode(a.index_key, 'base64'), E'\n', ''),
        a.base, a.lines, a.rolled_up, encode(a.content, 'base64'), a.digests, a.anchors, a.result, a.change,
        a.file_kind))
$$;

-- Returns an item with its areas. A reader that has the item at revision `known` gets only the areas
-- written since, and all secrets. That holds only while the same server runs, since a failover can lose
-- a revision and give its number out again.
CREATE FUNCTION whole_item_json(i items, known bigint, known_server timestamptz) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
    listed json;
BEGIN
    IF known IS NOT NULL AND known_server = pg_postmaster_start_time() THEN
        SELECT json_agg(one) INTO listed FROM (
            SELECT area_json(a) AS one FROM areas a
            WHERE item_id = i.id AND revision > 0 AND revision > known AND shape <> 'secret'
            UNION ALL
            SELECT area_json(a) FROM areas a
            WHERE item_id = i.id AND shape = 'secret' AND i.declared_sensitive + i.observed_sensitive > 0
        ) newer;
    ELSE
        SELECT json_agg(area_json(a)) INTO listed FROM areas a WHERE item_id = i.id;
    END IF;
    RETURN json_build_array(
        item_json(i), pg_postmaster_start_time(), i.declared_order, i.observed_order, i.unlisted_order,
        COALESCE(listed, '[]'));
END $$;

-- Returns these items with their areas. `known` maps ids to the revision and the server that the reader has.
CREATE FUNCTION whole_items(ids uuid[], known jsonb) RETURNS SETOF json LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT whole_item_json(i, (known -> id::text ->> 0)::bigint, (known -> id::text ->> 1)::timestamptz)
    FROM items i WHERE id = ANY(ids);
END $$;

CREATE FUNCTION entry_json(e ledger_entries) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT json_build_array(
        e.id, e.repo, e.owner, e.declared_by, encode(e.fingerprint, 'base64'), e.imported_from, e.closed,
        e.entry)
$$;

-- Returns the id of the item that a caller means: the one with this id, or else the one with this key.
CREATE FUNCTION item_named(in_org text, principal text, given_id uuid, given_key text) RETURNS uuid
LANGUAGE plpgsql STABLE AS $$
DECLARE
    named record;
BEGIN
    SELECT id, org INTO named FROM items WHERE id = given_id;
    IF named.org = in_org THEN
        RETURN named.id;
    END IF;
    RETURN (
        SELECT id FROM items WHERE org = in_org AND declared_by = principal AND idempotency_key = given_key);
END $$;

-- This is `may_see` of the workers, for a viewer as `Viewer` describes one. A property test holds them equal.
CREATE FUNCTION is_visible(item_owner text, item_declared_by text, item_repo text, viewer jsonb)
RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT item_owner = viewer ->> 'owner' OR item_declared_by = viewer ->> 'principal' OR (
        COALESCE((viewer -> 'reads_repo' -> item_repo)::boolean, (viewer -> 'reads_other_repos')::boolean)
        AND COALESCE(
            (viewer -> 'sees_owner' -> item_owner)::boolean, (viewer -> 'sees_other_owners')::boolean))
$$;

-- Writes the audit entry of a change and, if it is to be announced, its event and its request for a
-- recomputation. The statement that makes the change calls it, so all of them commit together.
CREATE FUNCTION record_item_change(
    i items, event text, actor text, trace text, announced boolean DEFAULT true, added_slots json DEFAULT NULL
) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO audit (org, action, actor, repo, item_id, detail)
    VALUES (i.org, 'item.' || event, actor, i.repo, i.id, jsonb_build_object(
        'owner', i.owner, 'kind', i.kind, 'status', i.status, 'seq', i.seq, 'parentId', i.parent_id,
        'declaredAreaCount', cardinality(i.declared_order),
        'observedAreaCount', cardinality(i.observed_order),
        'sensitiveAreasDropped', i.declared_sensitive + i.observed_sensitive
    ) || jsonb_strip_nulls(jsonb_build_object('outcome', i.outcome)));
    IF announced THEN
        INSERT INTO outbox (org, type, item_id, trace) VALUES (i.org, 'work.item.' || event, i.id, trace);
        INSERT INTO recomputes (org, repo, declared_by, item_id, trace, added_slots)
        VALUES (i.org, i.repo, i.declared_by, i.id, trace, added_slots);
    END IF;
    RETURN item_json(i);
END $$;

-- Deletes the areas in the slots that `removed` lists by source, and inserts those in `added`.
CREATE FUNCTION replace_areas(i items, removed json, added json) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    gone record;
BEGIN
    FOR gone IN SELECT key, value FROM json_each(removed) WHERE json_array_length(value) > 0 LOOP
        DELETE FROM areas WHERE item_id = i.id AND source = gone.key
            AND slot = ANY(ARRAY(SELECT json_array_elements_text(gone.value)::smallint));
    END LOOP;
    INSERT INTO areas (
        item_id, org, revision, source, slot, shape, kind, value, hash, index_key, base, lines, rolled_up,
        content, digests, anchors, result, change, file_kind)
    SELECT i.id, i.org, i.revision, a.source, a.slot, a.shape, a.kind, a.value,
           decode(a.hash, 'base64'), decode(a.index_key, 'base64'), a.base, a.lines, a.rolled_up,
           decode(a.content, 'base64'), a.digests, a.anchors, a.result, a.change, a.file_kind
    FROM json_to_recordset(added) AS a(
        source text, slot smallint, shape text, kind text, value text, hash text, index_key text,
        base text, lines text, rolled_up boolean, content text, digests text, anchors text, result text,
        change text, file_kind text);
END $$;

-- Renews a batch of items, and returns an answer for each heartbeat that names a live item of its sender's.
-- A row that someone else has locked is skipped, so it holds up no other heartbeat. The clock is read after
-- the lock is taken, so an item that a reader has seen expired is never renewed. Heartbeats of one item count
-- as if they were applied in turn.
CREATE FUNCTION renew_items(heartbeats json, ttl interval, paused_ttl interval) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
    answers json;
BEGIN
    WITH beats AS MATERIALIZED (
        -- This is `item_named` written out, since a call for each heartbeat would cost as much as the rest.
        SELECT b.*, COALESCE(
            (SELECT id FROM items WHERE id = b.id AND org || '' = b.org),
            (SELECT id FROM items WHERE org = b.org AND declared_by = b.principal AND idempotency_key = b.ref)
        ) AS item_id
        FROM ROWS FROM (
            json_to_recordset(heartbeats)
                AS (org text, principal text, owner text, id uuid, ref text, seq bigint)
        ) WITH ORDINALITY AS b(org, principal, owner, id, ref, seq, n)
    ), locked AS MATERIALIZED (
        SELECT id, owner, declared_by, kind, status, seq, expires_at, ended_at FROM items
        WHERE id = ANY(ARRAY(SELECT item_id FROM beats)) FOR NO KEY UPDATE SKIP LOCKED
    ), live AS MATERIALIZED (
        SELECT *, clock_timestamp()
            + CASE WHEN status = 'paused' OR kind = 'branch' THEN paused_ttl ELSE ttl END AS renewed_until
        FROM locked WHERE ended_at IS NULL AND expires_at > clock_timestamp() AND kind <> 'claim'
    ), judged AS (
        SELECT b.n, b.seq AS sent, i.id, i.kind, i.status, i.expires_at, i.renewed_until,
               greatest(i.seq, max(b.seq) OVER earlier) AS seq_before
        FROM beats b JOIN live i ON i.id = b.item_id AND (i.owner = b.owner OR i.declared_by = b.principal)
        WINDOW earlier AS (PARTITION BY i.id ORDER BY b.n ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
    ), outcomes AS (
        SELECT *, sent IS NULL OR sent > seq_before AS applied, greatest(sent, seq_before) AS seq FROM judged
    ), renewals AS (
        SELECT id, max(seq) AS seq, max(renewed_until) AS until FROM outcomes WHERE applied GROUP BY id
    ), renewed AS (
        UPDATE items i SET
            seq = r.seq, version = i.version + 1, expires_at = r.until, sweep_at = least(i.sweep_at, r.until)
        FROM renewals r WHERE i.id = r.id AND i.id = ANY(ARRAY(SELECT id FROM renewals))
    )
    SELECT json_object_agg(n, json_build_array(applied, seq, until, kind, status)) INTO answers FROM (
        SELECT *, CASE WHEN bool_or(applied) OVER (PARTITION BY id ORDER BY n)
            THEN renewed_until ELSE expires_at END AS until
        FROM outcomes
    ) answered;
    RETURN COALESCE(answers, '{}');
END $$;

-- For each scope that is asked about, returns the items that have changed since its position, and whether it has
-- a code index. A few small items are returned whole, and the others as their numbers of areas. A scope with no
-- position, or with one from another server or too old for the log, gets all of its live items. Also returns
-- the items that have expired. Everything is read from one snapshot.
CREATE FUNCTION changes_since(wanted json) RETURNS json LANGUAGE plpgsql STABLE AS $$
DECLARE
    taken pg_snapshot := pg_current_snapshot();
    one record;
    is_complete boolean;
    ids uuid[];
    sizes json;
    small json;
    answers json[] := '{}';
    asking text[] := '{}';
BEGIN
    FOR one IN SELECT * FROM json_to_recordset(wanted)
        AS w(org text, scope text, snapshot pg_snapshot, server timestamptz, read_at timestamptz)
    LOOP
        is_complete := (one.server = pg_postmaster_start_time()
            AND one.read_at > now() - interval '30 minutes') IS NOT TRUE;
        IF NOT is_complete THEN
            ids := ARRAY(
                SELECT item_id FROM item_changes WHERE org = one.org AND scope = one.scope
                    AND xid >= pg_snapshot_xmax(one.snapshot) AND xid < pg_snapshot_xmax(taken)
                UNION ALL
                SELECT item_id FROM pg_snapshot_xip(one.snapshot) AS running, LATERAL (
                    SELECT item_id FROM item_changes
                    WHERE org = one.org AND scope = one.scope AND xid = running OFFSET 0) committed_since);
        ELSIF one.scope = '' THEN
            ids := ARRAY(SELECT id FROM items WHERE org = one.org AND ended_at IS NULL AND has_services);
        ELSE
            ids := ARRAY(SELECT id FROM items WHERE org = one.org AND repo = one.scope AND ended_at IS NULL);
        END IF;
        sizes := '{}';
        small := '[]';
        IF ids <> '{}' THEN
            SELECT COALESCE(json_object_agg(id, size) FILTER (WHERE NOT is_small), '{}'),
                   COALESCE(json_agg(whole_item_json(i, NULL, NULL)) FILTER (WHERE is_small), '[]')
            INTO sizes, small
            FROM items i,
                 LATERAL (SELECT cardinality(declared_order) + cardinality(observed_order) + cardinality(unlisted_order)
                          + declared_sensitive + observed_sensitive AS size) counted,
                 LATERAL (SELECT cardinality(ids) <= 8 AND size < 100 AS is_small) judged
            WHERE id = ANY(ids);
        END IF;
        answers := answers || json_build_array(is_complete, sizes, small, EXISTS (
            SELECT FROM code_indexes WHERE org = one.org AND repo = one.scope AND committed));
        asking := asking || one.org;
    END LOOP;
    RETURN json_build_array(
        json_build_object('snapshot', taken, 'server', pg_postmaster_start_time(), 'read_at', now()),
        answers,
        ARRAY(
            SELECT json_build_array(org, repo, has_services, id) FROM items
            WHERE ended_at IS NULL AND sweep_at <= now() AND expires_at <= now()
              AND org || '' = ANY(asking)));
END $$;

CREATE FUNCTION side_json(s overlap_sides) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT json_build_object(
        'id', s.id, 'item_id', s.item_id, 'other_id', s.other_id, 'level', s.level, 'risk', s.risk,
        'shared_count', s.shared_count, 'shared_areas', s.shared_areas, 'places', s.places,
        'acked_risk', s.acked_risk, 'acked_places', s.acked_places, 'end_reason', s.end_reason,
        'version', s.version, 'digest', encode(s.digest, 'base64'), 'reason', s.reason, 'capped_by', s.capped_by)
$$;

-- Returns both sides of each of these overlaps.
CREATE FUNCTION overlaps_json(ids uuid[]) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN array_to_json(ARRAY(SELECT json_agg(side_json(s)) FROM overlap_sides s WHERE id = ANY(ids) GROUP BY id));
END $$;

-- Returns both sides of each of these overlaps, all of their items, and the organisation's revision.
CREATE FUNCTION overlaps_with_items(in_org text, ids uuid[]) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN json_build_array(
        overlaps_json(ids),
        ARRAY(SELECT item_json(i) FROM items i WHERE id = ANY(ARRAY(
            SELECT item_id FROM overlap_sides WHERE id = ANY(ids)))),
        (SELECT revision FROM orgs WHERE id = in_org));
END $$;

CREATE FUNCTION logged_event_json(e overlap_events) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT json_build_array(e.id, e.org, e.type, e.at, COALESCE(e.position, 0), e.risk, e.trace, e.sides, e.items)
$$;

-- Writes sides of overlaps with their notices, their audit entries and their entries in the log of events.
CREATE FUNCTION write_overlaps(in_org text, sides json, events json, entries json, logged json) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO overlap_sides (
        id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
        end_reason, version, digest, reason, capped_by)
    SELECT id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
           end_reason, version, decode(digest, 'base64'), reason, capped_by
    FROM json_to_recordset(sides) AS s(
        id uuid, item_id uuid, other_id uuid, level text, risk text, shared_count int, shared_areas json,
        places bigint[], acked_risk text, acked_places bigint[], end_reason text, version bigint, digest text,
        reason text, capped_by text)
    ON CONFLICT (id, item_id) DO UPDATE SET
        level = excluded.level, risk = excluded.risk, shared_count = excluded.shared_count,
        shared_areas = excluded.shared_areas, places = excluded.places, acked_risk = excluded.acked_risk,
        acked_places = excluded.acked_places, end_reason = excluded.end_reason, version = excluded.version,
        digest = excluded.digest, reason = excluded.reason, capped_by = excluded.capped_by;
    INSERT INTO outbox (org, type, item_id, overlap_id, trace, caused_at)
    SELECT in_org, e.* FROM json_to_recordset(events)
        AS e(type text, item_id uuid, overlap_id uuid, trace text, caused_at timestamptz);
    INSERT INTO audit (org, action, actor, repo, item_id, overlap_id, detail)
    SELECT in_org, e.* FROM json_to_recordset(entries)
        AS e(action text, actor text, repo text, item_id uuid, overlap_id uuid, detail jsonb);
    IF json_array_length(logged) > 0 THEN
        WITH new AS MATERIALIZED (
            SELECT gen_random_uuid() AS id, e.* FROM json_to_recordset(logged) AS e(
                type text, risk text, trace text, sides json, items json,
                for_subscribers boolean, for_notifier boolean)
        ), kept AS (
            INSERT INTO overlap_events (id, org, type, risk, trace, sides, items, for_notifier)
            SELECT id, in_org, type, risk, trace, new.sides, new.items, for_notifier FROM new
        )
        INSERT INTO outbox (org, type, item_id, overlap_id)
        SELECT in_org, 'logged', id, (new.sides -> 0 ->> 'id')::uuid FROM new WHERE for_subscribers;
    END IF;
END $$;

-- Leases a repository, and returns null if another worker has the lease. Otherwise it returns the versions of
-- the repository and of the services, the organisation's revision, the requests of up to `most` items, the
-- partners of those items, and the acknowledgements that concern their branches. Principals take turns, and
-- background requests come last. Losing a lease in a crash does no harm, so this does not wait for the disk.
CREATE FUNCTION lease_recomputes(in_org text, in_repo text, most int, carry_over interval) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
    repo_version bigint;
    chosen uuid[];
BEGIN
    PERFORM set_config('synchronous_commit', 'off', true);
    INSERT INTO overlap_versions AS v (org, scope, leased_until)
    VALUES (in_org, in_repo, clock_timestamp() + interval '3 seconds')
    ON CONFLICT (org, scope) DO UPDATE SET leased_until = excluded.leased_until
        WHERE v.leased_until < clock_timestamp()
    RETURNING version INTO repo_version;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    chosen := ARRAY(
        SELECT item_id FROM recomputes WHERE org = in_org AND repo = in_repo AND due_at <= clock_timestamp()
        GROUP BY item_id, declared_by
        ORDER BY bool_and(background),
                 row_number() OVER (PARTITION BY declared_by, bool_and(background) ORDER BY min(id)), min(id)
        LIMIT most);
    IF chosen = '{}' THEN
        UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = in_org AND scope = in_repo;
    END IF;
    RETURN json_build_array(
        repo_version,
        COALESCE((SELECT version FROM overlap_versions WHERE org = in_org AND scope = ''), 0),
        (SELECT revision FROM orgs WHERE id = in_org),
        ARRAY(
            SELECT json_build_array(id, item_id, background, added_slots, trace, at) FROM recomputes
            WHERE item_id = ANY(chosen) AND repo || '' = in_repo
            ORDER BY array_position(chosen, item_id), id),
        (SELECT COALESCE(json_object_agg(item_id, others), '{}') FROM (
            SELECT item_id, json_object_agg(other_id, id) AS others FROM overlap_sides
            WHERE item_id = ANY(chosen) AND end_reason IS NULL GROUP BY item_id) partners),
        ARRAY(
            SELECT json_build_array(
                json_build_array(a.owner, a.repo, a.branch),
                json_build_array(other_owner, other_repo, other_branch), risk, places)
            FROM items i, LATERAL (
                SELECT * FROM acknowledgements WHERE org = i.org AND owner = i.owner AND branch = i.branch
                UNION ALL
                SELECT * FROM acknowledgements
                WHERE org = i.org AND other_owner = i.owner AND other_branch = i.branch
                OFFSET 0) a
            WHERE i.id = ANY(chosen) AND acknowledged_at > now() - carry_over));
END $$;

-- Saves a recomputation, unless one of the scopes in `versions` has moved on, and gives up the lease.
-- `crowds` has the new crowd figures of items. Those in `revisit` get a background request, and those in
-- `left_by_a_partner` get one if they have no overlap left. Returns whether it saved, and whether the
-- repository has more requests that are due.
CREATE FUNCTION save_recomputation(
    in_org text, in_repo text, versions json, done bigint[],
    sides json, events json, entries json, logged json, crowds json,
    revisit uuid[], left_by_a_partner uuid[], OUT is_saved boolean, OUT has_more boolean
) LANGUAGE plpgsql AS $$
DECLARE
    one record;
BEGIN
    is_saved := true;
    FOR one IN SELECT key, value::bigint FROM json_each_text(versions) ORDER BY key DESC LOOP
        INSERT INTO overlap_versions (org, scope) VALUES (in_org, one.key) ON CONFLICT DO NOTHING;
        UPDATE overlap_versions SET version = version + 1, leased_until = '-infinity'
        WHERE org = in_org AND scope = one.key AND version = one.value;
        is_saved := FOUND;
        EXIT WHEN NOT is_saved;
    END LOOP;
    IF is_saved THEN
        PERFORM write_overlaps(in_org, sides, events, entries, logged);
        DELETE FROM recomputes WHERE id = ANY(done);
        FOR one IN
            SELECT * FROM json_to_recordset(crowds) AS c(id uuid, count int, places text[]) ORDER BY id
        LOOP
            INSERT INTO outbox (org, type, item_id)
            SELECT org, 'work.item.updated', id FROM items
            WHERE id = one.id AND ended_at IS NULL AND crowded_areas <> one.count;
            UPDATE items SET
                crowded_areas = one.count, crowded_places = one.places,
                version = version + (crowded_areas <> one.count)::int
            WHERE id = one.id AND ended_at IS NULL;
        END LOOP;
        INSERT INTO recomputes (org, repo, declared_by, item_id, background)
        SELECT org, repo, declared_by, id, true FROM items i
        WHERE id = ANY(revisit || left_by_a_partner) AND ended_at IS NULL
          AND (id = ANY(revisit)
               OR (SELECT 1 FROM overlap_sides WHERE item_id = i.id AND end_reason IS NULL LIMIT 1) IS NULL)
          AND (SELECT 1 FROM recomputes WHERE item_id = i.id AND added_slots IS NULL LIMIT 1) IS NULL;
    ELSE
        UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = in_org AND scope = in_repo;
    END IF;
    has_more := EXISTS (
        SELECT FROM recomputes WHERE org = in_org AND repo = in_repo AND due_at <= clock_timestamp());
END $$;

-- A function's plans may be made while its tables are still empty, and must serve when they are large. For the
-- same reason, a condition above is written as `column || ''` where that column's index would be the wrong one.
DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY[
        'whole_item_json', 'item_named', 'replace_areas', 'renew_items', 'changes_since', 'overlaps_json',
        'overlaps_with_items', 'whole_items', 'lease_recomputes', 'save_recomputation'
    ] LOOP
        EXECUTE format(
            'ALTER FUNCTION %I SET enable_seqscan = off SET enable_mergejoin = off SET jit = off '
            'SET plan_cache_mode = force_generic_plan', name);
    END LOOP;
END $$;
