SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.areas (
    item_id uuid NOT NULL,
    source text NOT NULL,
    slot smallint NOT NULL,
    org text NOT NULL COLLATE pg_catalog."C",
    shape text NOT NULL,
    kind text,
    value text,
    hash bytea NOT NULL,
    index_key bytea NOT NULL,
    base text,
    lines text,
    content bytea,
    digests text,
    anchors text,
    result text,
    change text,
    file_kind text,
    revision bigint DEFAULT 0 NOT NULL,
    rolled_up boolean DEFAULT false NOT NULL,
    CONSTRAINT areas_check CHECK (((shape = 'secret'::text) = (value IS NULL)))
);
CREATE FUNCTION public.area_json(a public.areas) RETURNS json
    LANGUAGE sql STABLE
    AS $$
    SELECT json_build_array(a.source, a.slot, json_build_array(
        a.shape, a.kind, a.value, encode(a.hash, 'base64'), replace(encode(a.index_key, 'base64'), E'\n', ''),
        a.base, a.lines, a.rolled_up, encode(a.content, 'base64'), a.digests, a.anchors, a.result, a.change,
        a.file_kind))
$$;
CREATE FUNCTION public.changes_since(wanted json) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    taken pg_snapshot := pg_current_snapshot();
    this_epoch timestamptz := current_epoch();
    oldest timestamptz := now() - interval '30 minutes';
    one record;
    ids uuid[];
    sizes json;
    small json;
    answers json[] := '{}';
    asking text[] := '{}';
BEGIN
    FOR one IN
        SELECT org, scope, is_recent,
               EXISTS (SELECT FROM code_indexes WHERE org = w.org AND repo = w.scope AND committed OFFSET 0) AS has_index,
               CASE WHEN is_recent THEN ARRAY(
                   SELECT item_id FROM item_changes WHERE org = w.org AND scope = w.scope
                       AND xid >= pg_snapshot_xmax(snapshot) AND xid < pg_snapshot_xmax(taken)
                   UNION ALL
                   SELECT item_id FROM pg_snapshot_xip(snapshot) AS running, LATERAL (
                       SELECT item_id FROM item_changes
                       WHERE org = w.org AND scope = w.scope AND xid = running OFFSET 0) committed_since
               ) END AS changed
        FROM json_to_recordset(wanted)
                 AS w(org text, scope text, snapshot pg_snapshot, epoch timestamptz, read_at timestamptz),
             LATERAL (SELECT epoch = this_epoch AND read_at > oldest AS is_recent) judged
    LOOP
        IF one.is_recent THEN
            ids := one.changed;
        ELSIF one.scope = '' THEN
            ids := ARRAY(SELECT id FROM items WHERE org = one.org AND ended_at IS NULL AND has_services);
        ELSE
            ids := ARRAY(SELECT id FROM items WHERE org = one.org AND repo = one.scope AND ended_at IS NULL);
        END IF;
        sizes := '{}';
        small := '[]';
        IF ids <> '{}' THEN
            SELECT COALESCE(json_object_agg(id, size) FILTER (WHERE NOT is_small), '{}'),
                   COALESCE(json_agg(whole_item_json(i, NULL, this_epoch)) FILTER (WHERE is_small), '[]')
            INTO sizes, small
            FROM items i,
                 LATERAL (SELECT cardinality(declared_order) + cardinality(observed_order) + cardinality(unlisted_order)
                          + declared_sensitive + observed_sensitive AS size) counted,
                 LATERAL (SELECT cardinality(ids) <= 8 AND size < 100 AS is_small) judged
            WHERE id = ANY(ids);
        END IF;
        answers := answers || json_build_array(one.is_recent IS NOT TRUE, sizes, small, one.has_index);
        asking := asking || one.org;
    END LOOP;
    RETURN json_build_array(
        json_build_object('snapshot', taken, 'epoch', this_epoch, 'read_at', now()),
        answers,
        ARRAY(
            SELECT json_build_array(org, repo, has_services, id) FROM items
            WHERE ended_at IS NULL AND sweep_at <= now() AND expires_at <= now()
              AND org || '' = ANY(asking)));
END $$;
CREATE FUNCTION public.current_epoch() RETURNS timestamp with time zone
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'on'
    SET jit TO 'off'
    AS $$
DECLARE
    began timestamptz := (SELECT began_at FROM epochs WHERE server = server_identity());
BEGIN
    IF began IS NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'no epoch has begun';
    END IF;
    RETURN began;
END $$;
CREATE FUNCTION public.end_records(ids uuid[], in_ending text, in_merged_at timestamp with time zone) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    records json;
BEGIN
    WITH ended AS (
        UPDATE overlap_records SET ending = in_ending, merged_at = in_merged_at
        WHERE id = ANY(ids) AND ending = 'open'
        RETURNING id, org, raised_at, risk, repos, teams
    )
    SELECT COALESCE(json_agg(ended), '[]') INTO records FROM ended;
    RETURN records;
END $$;
CREATE TABLE public.ledger_entries (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    org text NOT NULL,
    repo text NOT NULL,
    owner text NOT NULL,
    declared_by text NOT NULL,
    idempotency_key text NOT NULL,
    fingerprint bytea NOT NULL,
    imported_from text,
    context_id text NOT NULL,
    keys text[] NOT NULL,
    item_id uuid,
    standing boolean NOT NULL,
    closed uuid[] NOT NULL,
    entry json NOT NULL,
    created_at timestamp with time zone NOT NULL,
    bytes integer GENERATED ALWAYS AS (octet_length((entry)::text)) STORED
);
CREATE FUNCTION public.entry_json(e public.ledger_entries) RETURNS json
    LANGUAGE sql STABLE
    AS $$
    SELECT json_build_array(
        e.id, e.repo, e.owner, e.declared_by, encode(e.fingerprint, 'base64'), e.imported_from, e.closed,
        e.entry)
$$;
CREATE FUNCTION public.is_visible(item_owner text, item_declared_by text, item_repo text, viewer jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT item_owner = viewer ->> 'owner' OR item_declared_by = viewer ->> 'principal' OR (
        COALESCE((viewer -> 'reads_repo' -> item_repo)::boolean, (viewer -> 'reads_other_repos')::boolean)
        AND COALESCE(
            (viewer -> 'sees_owner' -> item_owner)::boolean, (viewer -> 'sees_other_owners')::boolean))
$$;
CREATE TABLE public.items (
    id uuid NOT NULL,
    org text NOT NULL,
    repo text NOT NULL,
    kind text NOT NULL,
    owner text NOT NULL,
    declared_by text NOT NULL,
    idempotency_key text NOT NULL,
    fingerprint bytea NOT NULL,
    agent_id text,
    agent_app text,
    branch text,
    base_commit text,
    intent text,
    work_item_url text,
    parent_id uuid,
    parent_repo text,
    root_id uuid NOT NULL,
    status text DEFAULT 'active'::text NOT NULL,
    seq bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 1 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    sweep_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    declared_order smallint[] NOT NULL,
    observed_order smallint[] NOT NULL,
    declared_sensitive integer NOT NULL,
    observed_sensitive integer NOT NULL,
    crowded_areas integer DEFAULT 0 NOT NULL,
    author text,
    target text,
    built_on text[] DEFAULT '{}'::text[] NOT NULL,
    unlisted_order smallint[] DEFAULT '{}'::smallint[] NOT NULL,
    has_services boolean DEFAULT false NOT NULL,
    crowded_places text[] DEFAULT '{}'::text[] NOT NULL,
    outcome text,
    held_bytes integer DEFAULT 0 NOT NULL,
    CONSTRAINT items_check CHECK (((ended_at IS NULL) = (status = ANY (ARRAY['active'::text, 'paused'::text])))),
    CONSTRAINT items_kind_check CHECK ((kind = ANY (ARRAY['work'::text, 'claim'::text, 'branch'::text]))),
    CONSTRAINT items_status_check CHECK ((status = ANY (ARRAY['active'::text, 'paused'::text, 'finished'::text, 'abandoned'::text])))
)
WITH (fillfactor='70');
CREATE FUNCTION public.item_json(i public.items) RETURNS json
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.item_named(in_org text, principal text, given_id uuid, given_key text) RETURNS uuid
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
CREATE FUNCTION public.lease_batch(in_org text, in_repo text, most integer, most_ended integer, carry_over interval) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    repo_version bigint;
    chosen uuid[];
    ended uuid[];
    requests json;
    handed_over json := '[]';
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
    SELECT (array_agg(item_id ORDER BY background, turn, first) FILTER (WHERE has_ended IS NOT TRUE))[:most],
           (array_agg(item_id ORDER BY background, turn, first) FILTER (WHERE has_ended))[:most_ended]
    INTO chosen, ended
    FROM (
        SELECT item_id, bool_and(background) AS background, min(id) AS first,
               row_number() OVER (PARTITION BY declared_by, bool_and(background) ORDER BY min(id)) AS turn,
               (SELECT ended_at IS NOT NULL FROM items WHERE id = item_id) AS has_ended
        FROM recomputes WHERE org = in_org AND repo = in_repo AND due_at <= clock_timestamp()
        GROUP BY item_id, declared_by) due;
    IF ended <> '{}' THEN
        UPDATE overlap_versions SET version = version + 1 WHERE org = in_org AND scope = in_repo
        RETURNING version INTO repo_version;
        INSERT INTO overlap_versions AS v (org, scope, version)
        SELECT in_org, '', 1 FROM items WHERE id = ANY(ended) AND has_services LIMIT 1
        ON CONFLICT (org, scope) DO UPDATE SET version = v.version + 1;
        WITH taken AS (
            UPDATE recomputes SET due_at = clock_timestamp() + interval '3 seconds' WHERE item_id = ANY(ended)
            RETURNING item_id, id,
                json_build_array(id, item_id, background, added_slots, trace, at, only_crowds) AS request
        )
        SELECT COALESCE(json_agg(json_build_array((SELECT item_json(i) FROM items i WHERE id = item_id), own)), '[]')
        INTO handed_over FROM (SELECT item_id, json_agg(request ORDER BY id) AS own FROM taken GROUP BY item_id) each;
    END IF;
    -- An item may have ended just now, and the request that says so must be left for a later hand-over.
    SELECT json_agg(
        json_build_array(id, item_id, background, added_slots, trace, at, only_crowds)
        ORDER BY array_position(chosen, item_id), id)
    INTO requests FROM recomputes
    WHERE item_id = ANY(chosen) AND repo || '' = in_repo AND (SELECT ended_at FROM items WHERE id = item_id) IS NULL;
    IF requests IS NULL THEN
        UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = in_org AND scope = in_repo;
    END IF;
    RETURN json_build_array(
        repo_version,
        COALESCE((SELECT version FROM overlap_versions WHERE org = in_org AND scope = ''), 0),
        (SELECT revision FROM orgs WHERE id = in_org),
        COALESCE(requests, '[]'),
        (SELECT COALESCE(json_object_agg(item_id, others), '{}') FROM (
            SELECT item_id, json_object_agg(other_id, ARRAY[id::text, level, risk]) AS others
            FROM overlap_sides WHERE item_id = ANY(chosen) AND end_reason IS NULL GROUP BY item_id) partners),
        ARRAY(
            SELECT json_build_array(
                json_build_array(a.owner, a.repo, a.branch, a.outsider),
                json_build_array(other_owner, other_repo, other_branch, other_outsider), risk, places)
            FROM items i, split_part(i.branch, ':', -1) AS name, LATERAL (
                SELECT * FROM acknowledgements WHERE org = i.org AND owner = i.owner AND branch = name
                UNION ALL
                SELECT * FROM acknowledgements
                WHERE org = i.org AND other_owner = i.owner AND other_branch = name
                OFFSET 0) a
            WHERE i.id = ANY(chosen) AND acknowledged_at > now() - carry_over),
        handed_over);
END $$;
CREATE FUNCTION public.log_item_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO item_changes (org, scope, item_id)
    SELECT DISTINCT NEW.org, scope, NEW.id
    FROM unnest(ARRAY[NEW.repo, OLD.repo, CASE WHEN NEW.has_services THEN '' END]) AS scope
    WHERE scope IS NOT NULL;
    RETURN NULL;
END $$;
CREATE TABLE public.overlap_events (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    "position" bigint,
    org text NOT NULL,
    type text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    risk text NOT NULL,
    trace text,
    sides json NOT NULL,
    items json NOT NULL,
    for_notifier boolean NOT NULL
);
CREATE FUNCTION public.logged_event_json(e public.overlap_events) RETURNS json
    LANGUAGE sql STABLE
    AS $$
    SELECT json_build_array(e.id, e.org, e.type, e.at, COALESCE(e.position, 0), e.risk, e.trace, e.sides, e.items)
$$;
CREATE FUNCTION public.note_moved_item() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    INSERT INTO uncounted_changes (org, overlap_id)
    SELECT NEW.org, id FROM overlap_sides WHERE item_id = NEW.id AND end_reason IS NULL
    UNION ALL
    SELECT NEW.org, id FROM overlap_sides WHERE item_id = NEW.id AND end_reason IS NOT NULL;
    RETURN NULL;
END $$;
CREATE FUNCTION public.note_side_change() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    INSERT INTO uncounted_changes (
        org, overlap_id, item_id, risk, level, reason, is_capped, is_acknowledged, has_ended, before)
    SELECT org, NEW.id, NEW.item_id, NEW.risk, NEW.level, NEW.reason, NEW.capped_by IS NOT NULL,
           NEW.acked_risk IN ('high', NEW.risk) AND (NEW.acked_places IS NULL OR NEW.acked_places @> NEW.places),
           NEW.end_reason IS NOT NULL, CASE WHEN NEW.risk = 'low' THEN side_json(OLD) END
    FROM items WHERE id = NEW.item_id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.overlaps_json(ids uuid[]) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    RETURN array_to_json(ARRAY(SELECT json_agg(side_json(s)) FROM overlap_sides s WHERE id = ANY(ids) GROUP BY id));
END $$;
CREATE FUNCTION public.overlaps_to_count(ids uuid[]) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    RETURN json_build_array(
        ARRAY(SELECT to_json(r) FROM overlap_records r WHERE id = ANY(ids)),
        ARRAY(SELECT side_json(s) FROM overlap_sides s WHERE id = ANY(ids) AND item_id < other_id),
        ARRAY(SELECT item_json(i) FROM items i WHERE id = ANY(ARRAY(
            SELECT item_id FROM overlap_sides WHERE id = ANY(ids)))));
END $$;
CREATE FUNCTION public.overlaps_with_items(in_org text, ids uuid[]) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    RETURN json_build_array(
        overlaps_json(ids),
        ARRAY(SELECT item_json(i) FROM items i WHERE id = ANY(ARRAY(
            SELECT item_id FROM overlap_sides WHERE id = ANY(ids)))),
        (SELECT revision FROM orgs WHERE id = in_org));
END $$;
CREATE FUNCTION public.record_item_change(i public.items, event text, actor text, trace text, announced boolean DEFAULT true, added_slots json DEFAULT NULL::json) RETURNS json
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.refuse_audit_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'the audit is append-only';
END $$;
CREATE FUNCTION public.refuse_unarchived_deletion() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF EXISTS (SELECT FROM deleted LEFT JOIN audit_logs USING (org) WHERE (position <= archived) IS NOT TRUE) THEN
        RAISE EXCEPTION 'the audit is append-only';
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION public.remember_addresses() RETURNS trigger
    LANGUAGE plpgsql
    AS $_$
BEGIN
    INSERT INTO listed_addresses (org, address, principal)
    SELECT NEW.id, lower(address #>> '{}'), entry ->> 'key'
    FROM jsonb_path_query(NEW.definition, '$.people ? (@.type() == "object").keyvalue()') entry,
         jsonb_path_query(entry, '$.value.aliases[*]') address
    WHERE address #>> '{}' LIKE '%@%'
    UNION
    SELECT NEW.id, lower(entry #>> '{value,address}'), entry ->> 'key'
    FROM jsonb_path_query(NEW.definition, '$.people ? (@.type() == "object").keyvalue()') entry
    WHERE entry #>> '{value,address}' LIKE '%@%'
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $_$;
CREATE FUNCTION public.renew_items(heartbeats json, ttl interval, paused_ttl interval) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
CREATE FUNCTION public.replace_areas(i public.items, removed json, added json) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
CREATE FUNCTION public.save_batch(in_org text, in_repo text, versions json, done bigint[], sides json, ends json, events text, entries jsonb, logged json, batch uuid, crowds json, thinned uuid[], revisit uuid[], left_by_a_partner uuid[], revisit_slots json) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    one record;
BEGIN
    FOR one IN SELECT key, value::bigint FROM json_each_text(versions) ORDER BY key DESC LOOP
        IF one.value = 0 THEN
            INSERT INTO overlap_versions (org, scope) VALUES (in_org, one.key) ON CONFLICT DO NOTHING;
        END IF;
        UPDATE overlap_versions SET version = version + 1, leased_until = '-infinity'
        WHERE org = in_org AND scope = one.key AND version = one.value;
        IF NOT FOUND THEN
            UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = in_org AND scope = in_repo;
            RETURN NULL;
        END IF;
    END LOOP;
    PERFORM write_changes(in_org, sides, ends, events, entries, logged, batch);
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
    IF thinned <> '{}' THEN
        INSERT INTO recomputes (org, repo, declared_by, item_id, background, only_crowds)
        SELECT org, repo, declared_by, id, true, true FROM items WHERE id = ANY(thinned) AND ended_at IS NULL;
    END IF;
    IF left_by_a_partner <> '{}' THEN
        revisit := revisit || ARRAY(
            SELECT each FROM unnest(left_by_a_partner) AS each
            WHERE (
                SELECT 1 FROM overlap_sides s WHERE item_id = each AND end_reason IS NULL
                    AND (SELECT ended_at FROM items WHERE id = s.other_id) IS NULL
                LIMIT 1) IS NULL);
    END IF;
    IF revisit <> '{}' THEN
        INSERT INTO recomputes (org, repo, declared_by, item_id, background)
        SELECT org, repo, declared_by, id, true FROM items i
        WHERE id = ANY(revisit) AND ended_at IS NULL
          AND (SELECT 1 FROM recomputes WHERE item_id = i.id AND added_slots IS NULL AND NOT only_crowds
               LIMIT 1) IS NULL;
    END IF;
    IF revisit_slots::text <> '{}' THEN
        INSERT INTO recomputes (org, repo, declared_by, item_id, background, added_slots)
        SELECT org, repo, declared_by, id, true, slots
        FROM json_each(revisit_slots) AS asked(item, slots),
             LATERAL (SELECT * FROM items WHERE id = item::uuid OFFSET 0) i
        WHERE ended_at IS NULL
          AND (SELECT 1 FROM recomputes WHERE item_id = i.id AND added_slots::text = slots::text LIMIT 1) IS NULL;
    END IF;
    RETURN json_build_array(
        EXISTS (SELECT FROM recomputes WHERE org = in_org AND repo = in_repo AND due_at <= clock_timestamp()),
        statement_timestamp(),
        (SELECT revision FROM orgs WHERE id = in_org));
END $$;
CREATE FUNCTION public.server_identity() RETURNS text
    LANGUAGE sql STABLE
    AS $$
    SELECT concat(extract(epoch FROM pg_postmaster_start_time()), ' ', pg_relation_filepath('items'))
$$;
CREATE TABLE public.overlap_sides (
    id uuid NOT NULL,
    item_id uuid NOT NULL,
    other_id uuid NOT NULL,
    level text NOT NULL,
    risk text NOT NULL,
    shared_count integer NOT NULL,
    shared_areas json NOT NULL,
    acked_risk text,
    end_reason text,
    version bigint NOT NULL,
    digest bytea NOT NULL,
    reason text,
    capped_by text,
    places bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    acked_places bigint[],
    CONSTRAINT overlap_sides_end_reason_check CHECK ((end_reason = ANY (ARRAY['areas_gone'::text, 'finished'::text, 'abandoned'::text])))
);
CREATE FUNCTION public.side_json(s public.overlap_sides) RETURNS json
    LANGUAGE sql STABLE
    AS $$
    SELECT json_build_object(
        'id', s.id, 'item_id', s.item_id, 'other_id', s.other_id, 'level', s.level, 'risk', s.risk,
        'shared_count', s.shared_count, 'shared_areas', s.shared_areas, 'places', s.places,
        'acked_risk', s.acked_risk, 'acked_places', s.acked_places, 'end_reason', s.end_reason,
        'version', s.version, 'digest', encode(s.digest, 'base64'), 'reason', s.reason, 'capped_by', s.capped_by)
$$;
CREATE FUNCTION public.whole_item_json(i public.items, known bigint, this_epoch timestamp with time zone) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    listed json;
BEGIN
    IF known IS NOT NULL THEN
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
        item_json(i), this_epoch, i.declared_order, i.observed_order, i.unlisted_order, COALESCE(listed, '[]'));
END $$;
CREATE FUNCTION public.whole_items(ids uuid[], known jsonb) RETURNS SETOF json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    this_epoch timestamptz := current_epoch();
BEGIN
    RETURN QUERY
    SELECT whole_item_json(
        i, CASE WHEN (known -> id::text ->> 1)::timestamptz = this_epoch THEN (known -> id::text ->> 0)::bigint END,
        this_epoch)
    FROM items i WHERE id = ANY(ids);
END $$;
CREATE FUNCTION public.write_changes(in_org text, sides json, ends json, events text, entries jsonb, logged json, batch uuid) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    alike record;
    versions_found numeric;
BEGIN
    FOR alike IN
        SELECT * FROM json_to_recordset(ends)
            AS e(reason text, ending text, merged_at timestamptz, ids uuid[], versions numeric)
    LOOP
        WITH ended AS (
            UPDATE overlap_sides SET end_reason = alike.reason, version = version + 1, digest = ''
            WHERE id = ANY(alike.ids)
            RETURNING id, item_id, other_id, risk, level, reason, version
        ), noted AS (
            INSERT INTO uncounted_changes (
                org, overlap_id, item_id, risk, level, reason, has_ended, ending, merged_at)
            SELECT in_org, id, item_id, risk, level, reason, true, alike.ending, alike.merged_at
            FROM ended WHERE risk <> 'low' AND item_id < other_id
        )
        SELECT sum(version - 1) INTO versions_found FROM ended;
        IF versions_found IS DISTINCT FROM alike.versions THEN
            RAISE serialization_failure USING MESSAGE = 'another writer changed an overlap that was being ended';
        END IF;
    END LOOP;
    IF sides::text <> '[]' THEN
        INSERT INTO overlap_sides (
            id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
            version, digest, reason, capped_by)
        SELECT id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
               version, decode(digest, 'base64'), reason, capped_by
        FROM json_to_recordset(sides) AS s(
            id uuid, item_id uuid, other_id uuid, level text, risk text, shared_count int, shared_areas json,
            places bigint[], acked_risk text, acked_places bigint[], version bigint, digest text, reason text,
            capped_by text)
        ON CONFLICT (id, item_id) DO UPDATE SET
            level = excluded.level, risk = excluded.risk, shared_count = excluded.shared_count,
            shared_areas = excluded.shared_areas, places = excluded.places, acked_risk = excluded.acked_risk,
            acked_places = excluded.acked_places, version = excluded.version, digest = excluded.digest,
            reason = excluded.reason, capped_by = excluded.capped_by;
    END IF;
    IF batch IS NOT NULL THEN
        INSERT INTO unconfirmed_batches (id, org, notices) VALUES (batch, in_org, events);
    ELSIF events <> '[]' THEN
        INSERT INTO outbox (org, id, type, item_id, overlap_id, trace, caused_at)
        SELECT in_org, e.* FROM json_to_recordset(events::json)
            AS e(id uuid, type text, item_id uuid, overlap_id uuid, trace text, caused_at timestamptz);
    END IF;
    IF entries <> '[]' THEN
        INSERT INTO audit (org, action, actor, repo, item_id, overlap_id, detail)
        SELECT in_org, e.* FROM jsonb_to_recordset(entries)
            AS e(action text, actor text, repo text, item_id uuid, overlap_id uuid, detail jsonb);
    END IF;
    IF logged::text <> '[]' THEN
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
CREATE TABLE public.acknowledgements (
    id bigint NOT NULL,
    org text NOT NULL,
    owner text NOT NULL,
    repo text NOT NULL,
    branch text NOT NULL,
    other_owner text NOT NULL,
    other_repo text NOT NULL,
    other_branch text NOT NULL,
    risk text NOT NULL,
    acknowledged_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    places bigint[],
    outsider text,
    other_outsider text
);
ALTER TABLE public.acknowledgements ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.acknowledgements_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.audit (
    id bigint NOT NULL,
    "position" bigint,
    org text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    action text NOT NULL,
    actor text,
    repo text,
    item_id uuid,
    overlap_id uuid,
    detail jsonb NOT NULL
);
ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.audit_logs (
    org text NOT NULL,
    archived bigint DEFAULT 0 NOT NULL,
    skipped bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.branch_settings (
    org text NOT NULL,
    repo text NOT NULL,
    exclude text[] NOT NULL,
    long_lived text[] NOT NULL
);
CREATE TABLE public.bridged_threads (
    org text NOT NULL,
    repo text NOT NULL,
    title text NOT NULL,
    thread_id text,
    cursor text,
    reread_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.code_indexes (
    id bigint NOT NULL,
    org text NOT NULL,
    upload_key bytea NOT NULL,
    repo text NOT NULL,
    chunks integer[] NOT NULL,
    committed boolean DEFAULT false NOT NULL,
    began_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE public.code_indexes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.code_indexes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.code_uses (
    index_id bigint NOT NULL,
    user_hash bytea NOT NULL,
    used_hash bytea NOT NULL,
    user_key bytea NOT NULL,
    used_key bytea NOT NULL
);
CREATE TABLE public.counted_owners (
    org text NOT NULL,
    owner text NOT NULL,
    team text NOT NULL
);
CREATE TABLE public.counted_revisions (
    org text NOT NULL,
    revision bigint NOT NULL
);
CREATE TABLE public.credentials (
    public_key text NOT NULL,
    org text NOT NULL,
    principal text NOT NULL,
    issued_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    revoked_at timestamp with time zone,
    device text,
    expires_at timestamp with time zone,
    restorable_until timestamp with time zone
);
CREATE TABLE public.database_identity (
    identity text NOT NULL,
    timeline text,
    parts bigint
);
CREATE TABLE public.deliveries (
    destination bigint NOT NULL,
    subject uuid NOT NULL,
    number bigint NOT NULL,
    due_at timestamp with time zone,
    told_rank integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    parked boolean DEFAULT false NOT NULL
);
ALTER TABLE public.deliveries ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.deliveries_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.destinations (
    id bigint NOT NULL,
    org text NOT NULL,
    entry text NOT NULL,
    person text NOT NULL,
    free_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    failures integer DEFAULT 0 NOT NULL
);
ALTER TABLE public.destinations ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.destinations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.devices (
    id text DEFAULT "left"(md5((gen_random_uuid())::text), 16) NOT NULL,
    org text NOT NULL,
    owner text NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    issued_by text,
    issued_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    revoked_at timestamp with time zone,
    restorable_until timestamp with time zone
);
CREATE UNLOGGED TABLE public.epochs (
    began_at timestamp with time zone NOT NULL,
    server text NOT NULL,
    had_copies boolean NOT NULL
);
CREATE TABLE public.held_notices (
    id uuid NOT NULL,
    org text NOT NULL,
    type text NOT NULL,
    item_id uuid NOT NULL,
    overlap_id uuid,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.item_changes (
    org text NOT NULL,
    scope text NOT NULL,
    xid xid8 DEFAULT pg_current_xact_id() NOT NULL,
    item_id uuid NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE public.ledger_entries ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.ledger_entries_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.listed_addresses (
    org text NOT NULL,
    address text NOT NULL,
    principal text NOT NULL
);
CREATE TABLE public.members (
    org text NOT NULL,
    id text NOT NULL,
    facts jsonb NOT NULL
);
CREATE TABLE public.migrations (
    name text NOT NULL,
    checksum text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL,
    compatible boolean DEFAULT false NOT NULL
);
CREATE TABLE public.orgs (
    id text NOT NULL,
    definition jsonb NOT NULL,
    wrapped_key bytea NOT NULL,
    revision bigint DEFAULT 1 NOT NULL,
    applied_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    unreconciled boolean DEFAULT false NOT NULL,
    patterns_purged jsonb DEFAULT '[]'::jsonb NOT NULL
);
CREATE TABLE public.outbox (
    "position" bigint NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org text NOT NULL,
    type text NOT NULL,
    item_id uuid NOT NULL,
    overlap_id uuid,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    trace text,
    caused_at timestamp with time zone,
    batch uuid
);
ALTER TABLE public.outbox ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.outbox_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.overlap_event_logs (
    org text NOT NULL,
    forgotten bigint DEFAULT 0 NOT NULL,
    placed bigint DEFAULT 0 NOT NULL
);
ALTER TABLE public.overlap_events ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.overlap_events_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.overlap_records (
    id uuid NOT NULL,
    org text NOT NULL,
    raised_at timestamp with time zone NOT NULL,
    risk text NOT NULL,
    reason text NOT NULL,
    ending text NOT NULL,
    merged_at timestamp with time zone,
    acknowledged_at timestamp with time zone,
    acknowledged_by uuid[] NOT NULL,
    conflicts boolean,
    files text[] NOT NULL,
    has_only_files boolean NOT NULL,
    bots text[] NOT NULL,
    repos text[] NOT NULL,
    owners text[] NOT NULL,
    declared_by text[] NOT NULL,
    teams text[] NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.overlap_summaries (
    org text NOT NULL COLLATE pg_catalog."C",
    team text NOT NULL COLLATE pg_catalog."C",
    other_team text NOT NULL COLLATE pg_catalog."C",
    days smallint NOT NULL,
    first_day date NOT NULL,
    repo text NOT NULL COLLATE pg_catalog."C",
    other_repo text NOT NULL COLLATE pg_catalog."C",
    tail_bytes integer NOT NULL,
    head json NOT NULL,
    tail json
)
WITH (fillfactor='80');
ALTER TABLE ONLY public.overlap_summaries ALTER COLUMN tail SET STORAGE EXTERNAL;
CREATE TABLE public.overlap_versions (
    org text NOT NULL,
    scope text NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.parked (
    id uuid NOT NULL,
    org text NOT NULL,
    type text NOT NULL,
    item_id uuid NOT NULL,
    overlap_id uuid,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.principals (
    org text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    revoked boolean DEFAULT false NOT NULL,
    restorable_until timestamp with time zone,
    access_changed_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    access_copied_at timestamp with time zone
);
CREATE TABLE public.recomputes (
    id bigint NOT NULL,
    org text NOT NULL,
    item_id uuid NOT NULL,
    background boolean DEFAULT false NOT NULL,
    trace text,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    repo text NOT NULL,
    declared_by text NOT NULL,
    added_slots json,
    only_crowds boolean DEFAULT false NOT NULL
);
ALTER TABLE public.recomputes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.recomputes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.renewal_secrets (
    hash bytea NOT NULL,
    device text NOT NULL,
    principal text NOT NULL,
    is_cookie boolean NOT NULL
);
CREATE TABLE public.sign_ins (
    device text NOT NULL,
    sealed text NOT NULL,
    confirmed_at timestamp with time zone DEFAULT now() NOT NULL,
    asking_until timestamp with time zone
);
CREATE TABLE public.spent_proofs (
    hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    kind text NOT NULL,
    org text NOT NULL,
    principal text NOT NULL,
    expires_at timestamp with time zone,
    ends_at timestamp with time zone,
    device text,
    restorable_until timestamp with time zone,
    CONSTRAINT tokens_kind_check CHECK ((kind = ANY (ARRAY['bearer'::text, 'link'::text, 'cookie'::text])))
);
CREATE TABLE public.unconfirmed_batches (
    id uuid NOT NULL,
    org text NOT NULL,
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    notices text NOT NULL
);
ALTER TABLE ONLY public.unconfirmed_batches ALTER COLUMN notices SET STORAGE EXTERNAL;
CREATE TABLE public.uncounted_changes (
    org text NOT NULL,
    number bigint NOT NULL,
    overlap_id uuid NOT NULL,
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    item_id uuid,
    risk text,
    level text,
    reason text,
    is_capped boolean,
    is_acknowledged boolean,
    has_ended boolean,
    before json,
    conflicts boolean,
    ending text,
    merged_at timestamp with time zone
);
ALTER TABLE public.uncounted_changes ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.uncounted_changes_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.watches (
    org text NOT NULL,
    repo text NOT NULL,
    principal text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
INSERT INTO public.acknowledgements OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-31 22:40:38.395265+00', '{76245577237184049,195719213303498605,195719213303498606}', NULL, NULL),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-31 22:40:38.404239+00', '{47278015747106825,158606133589503545,158606133589503546}', NULL, NULL);
INSERT INTO public.areas VALUES
	('6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xc92cf903294cbf5940aec4fbdf36478aefc76dded62962d554a50229e65c357b', '\x006db368de16c62ef7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\xb17acc482b485a87d9ec1325cada4176313e3093246d64406155ce6e8a3127f0', '\xb17acc482b485a87d9ec1325cada4176313e3093246d64406155ce6e8a3127f0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xc14584e0e451ed53a68e5f2c6ddc81f3f5b44da80da11e088b862c20b7797bdf', '\xeb8e00feeeec09ed0018ee6d592e918e57', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x613c157935773a3dee00a3a9d8b095f509a67e28d0c62443ef645ab21c60c76d', '\xff613c157935773a3dee00a3a9d8b095f509a67e28d0c62443ef645ab21c60c76d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('efca1698-2ce8-4c14-b6d6-80918fb427a0', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\xe587eaa8245f93f6c967fb75ef8794bfc8b9156661cb015ec54382949f13de5f', '\x006987113c4cf2a453', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('9bd8d27a-97be-4c35-82d9-fa476cf64d82', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\xb17acc482b485a87d9ec1325cada4176313e3093246d64406155ce6e8a3127f0', '\xb17acc482b485a87d9ec1325cada4176313e3093246d64406155ce6e8a3127f0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('601e75a3-8c66-456f-b161-c9031f53ab60', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x61f98e08525ae360a685c36ecac311268d1b43545c2088e38f054c84e2b21f50', '\xeb8e00feeeec09ed0018ee6d592e918e57', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('9425ef97-4b02-4264-b74d-30241446261c', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x672e04c15309ebd337a792f32b55b5ad5995bed1f81ed6aa75e421ecf3ac1b62', '\x6db368de16c62ef700e3a5231abf61918c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('b82da0f3-622e-45f8-bce9-c48de36aacd2', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x9b9929a8943bcb521909a9787b420d9ece574d9d7020e8892d28ccd84e70585f', '\x6db368de16c62ef700305a30d4a22e4394', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\xe3cef2f84a95116631fb89dbf616fc54d8591d35a65de4d444388da4953f5706', '\x6db368de16c62ef7008fe9b6b27c591b23', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('7f5e717d-6271-4b5b-be8d-f9c485964a3d', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x11cafb2454b0bbda2f18c4be01e1274238cf1fabd504c4ac8eba1ff0729037d0', '\x007b6285470548cc0e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('7f5e717d-6271-4b5b-be8d-f9c485964a3d', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\xb2b2ce87d246ef59124d9a4e550136fecbe9686cd8b0f07124fc5ceeefb2b1cc', '\xffb2b2ce87d246ef59124d9a4e550136fecbe9686cd8b0f07124fc5ceeefb2b1cc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2126-12-31 22:40:38.24646+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(23, 23, 'dumped', '2126-12-31 22:40:38.355968+00', 'overlap.ended', NULL, 'github.com/acme/api', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', '6cc243d3-fa2e-4525-97fc-dd48ce203be8', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["b82da0f3-622e-45f8-bce9-c48de36aacd2", "68d0df4f-907e-4c32-bfd5-3bc00a9696a6"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, 28, 'dumped', '2126-12-31 22:40:38.394889+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '1fe14405-3ed5-4e1f-9207-cdc2a60b257b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["6c373c3f-54a9-42fc-ba43-7d26aa38747b", "601e75a3-8c66-456f-b161-c9031f53ab60"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2126-12-31 22:40:38.40381+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '4cb8d8a3-2337-485d-b67c-616fe13469d7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["6c373c3f-54a9-42fc-ba43-7d26aa38747b", "9425ef97-4b02-4264-b74d-30241446261c"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, 33, 'dumped', '2126-12-31 22:40:38.435183+00', 'item.updated', 'bob', 'github.com/acme/api', '7f5e717d-6271-4b5b-be8d-f9c485964a3d', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, 34, 'dumped', '2126-12-31 22:40:38.43673+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '7f5e717d-6271-4b5b-be8d-f9c485964a3d', NULL, '{"owner": "bob", "entryId": "23cc3576-9a6a-4aed-aa46-afa72c1c1b59", "imported": false, "superseded": [], "closedEntryIds": ["7f5e717d-6271-4b5b-be8d-f9c485964a3d"]}'),
	(24, 24, 'dumped', '2126-12-31 22:40:38.365749+00', 'item.abandoned', NULL, 'github.com/acme/api', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(30, 30, 'dumped', '2126-12-31 22:40:38.40866+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '4c18bc8b-d637-4778-8f27-62ec45e9708c', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["6c373c3f-54a9-42fc-ba43-7d26aa38747b", "9bd8d27a-97be-4c35-82d9-fa476cf64d82"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(31, 31, 'dumped', '2126-12-31 22:40:38.419198+00', 'item.declared', 'bob', 'github.com/acme/api', '7f5e717d-6271-4b5b-be8d-f9c485964a3d', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(32, 32, 'dumped', '2126-12-31 22:40:38.421916+00', 'ledger.claim', 'bob', 'github.com/acme/api', '7f5e717d-6271-4b5b-be8d-f9c485964a3d', NULL, '{"owner": "bob", "entryId": "7f5e717d-6271-4b5b-be8d-f9c485964a3d", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(25, 25, 'dumped', '2126-12-31 22:40:38.371098+00', 'overlap.updated', NULL, 'github.com/acme/api', '9425ef97-4b02-4264-b74d-30241446261c', '4cb8d8a3-2337-485d-b67c-616fe13469d7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["9425ef97-4b02-4264-b74d-30241446261c", "6c373c3f-54a9-42fc-ba43-7d26aa38747b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2126-12-31 22:40:38.371176+00', 'overlap.ended', NULL, 'github.com/acme/api', '9425ef97-4b02-4264-b74d-30241446261c', '163a99de-50b4-440a-b5cf-123ef99feadc', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["9425ef97-4b02-4264-b74d-30241446261c", "68d0df4f-907e-4c32-bfd5-3bc00a9696a6"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, 27, 'dumped', '2126-12-31 22:40:38.375042+00', 'overlap.ended', NULL, 'github.com/acme/api', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', '1030622d-6e2f-4a29-a0ee-0ab3ab801ea7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["68d0df4f-907e-4c32-bfd5-3bc00a9696a6", "6c373c3f-54a9-42fc-ba43-7d26aa38747b"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(1, 1, 'dumped', '2126-12-31 22:40:38.120114+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 16}'),
	(2, 2, 'dumped', '2126-12-31 22:40:38.179014+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2126-12-31 22:40:38.256234+00', 'item.declared', 'alice', 'github.com/acme/api', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2126-12-31 22:40:38.267861+00', 'item.declared', 'alice-agent', 'github.com/acme/api', 'efca1698-2ce8-4c14-b6d6-80918fb427a0', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "6c373c3f-54a9-42fc-ba43-7d26aa38747b", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2126-12-31 22:40:38.278061+00', 'item.declared', 'bob', 'github.com/acme/secret', '9bd8d27a-97be-4c35-82d9-fa476cf64d82', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2126-12-31 22:40:38.297018+00', 'item.declared', 'ci', 'github.com/acme/api', '601e75a3-8c66-456f-b161-c9031f53ab60', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2126-12-31 22:40:38.303212+00', 'item.declared', 'dave', 'github.com/acme/api', '9425ef97-4b02-4264-b74d-30241446261c', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, 9, 'dumped', '2126-12-31 22:40:38.309206+00', 'overlap.opened', NULL, 'github.com/acme/api', '601e75a3-8c66-456f-b161-c9031f53ab60', '1fe14405-3ed5-4e1f-9207-cdc2a60b257b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["601e75a3-8c66-456f-b161-c9031f53ab60", "6c373c3f-54a9-42fc-ba43-7d26aa38747b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(10, 10, 'dumped', '2126-12-31 22:40:38.30978+00', 'overlap.opened', NULL, 'github.com/acme/secret', '9bd8d27a-97be-4c35-82d9-fa476cf64d82', '4c18bc8b-d637-4778-8f27-62ec45e9708c', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["9bd8d27a-97be-4c35-82d9-fa476cf64d82", "6c373c3f-54a9-42fc-ba43-7d26aa38747b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(11, 11, 'dumped', '2126-12-31 22:40:38.310578+00', 'item.declared', 'dave', 'github.com/acme/api', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(12, 12, 'dumped', '2126-12-31 22:40:38.316015+00', 'item.declared', 'dave', 'github.com/acme/api', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(13, 13, 'dumped', '2126-12-31 22:40:38.323054+00', 'overlap.opened', NULL, 'github.com/acme/api', '9425ef97-4b02-4264-b74d-30241446261c', 'c362aa1f-b45a-4ec0-aa9a-f365ffd8c621', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["9425ef97-4b02-4264-b74d-30241446261c", "b82da0f3-622e-45f8-bce9-c48de36aacd2"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, 14, 'dumped', '2126-12-31 22:40:38.323072+00', 'overlap.opened', NULL, 'github.com/acme/api', '9425ef97-4b02-4264-b74d-30241446261c', '4cb8d8a3-2337-485d-b67c-616fe13469d7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["9425ef97-4b02-4264-b74d-30241446261c", "6c373c3f-54a9-42fc-ba43-7d26aa38747b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, 15, 'dumped', '2126-12-31 22:40:38.323075+00', 'overlap.opened', NULL, 'github.com/acme/api', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', '7a14a7a3-bfec-4556-ba22-f45bfc28ab05', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["b82da0f3-622e-45f8-bce9-c48de36aacd2", "6c373c3f-54a9-42fc-ba43-7d26aa38747b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, 16, 'dumped', '2126-12-31 22:40:38.333142+00', 'overlap.opened', NULL, 'github.com/acme/api', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', '6cc243d3-fa2e-4525-97fc-dd48ce203be8', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["68d0df4f-907e-4c32-bfd5-3bc00a9696a6", "b82da0f3-622e-45f8-bce9-c48de36aacd2"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, 17, 'dumped', '2126-12-31 22:40:38.333168+00', 'overlap.opened', NULL, 'github.com/acme/api', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', '163a99de-50b4-440a-b5cf-123ef99feadc', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["68d0df4f-907e-4c32-bfd5-3bc00a9696a6", "9425ef97-4b02-4264-b74d-30241446261c"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, 18, 'dumped', '2126-12-31 22:40:38.333173+00', 'overlap.opened', NULL, 'github.com/acme/api', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', '1030622d-6e2f-4a29-a0ee-0ab3ab801ea7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["68d0df4f-907e-4c32-bfd5-3bc00a9696a6", "6c373c3f-54a9-42fc-ba43-7d26aa38747b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, 19, 'dumped', '2126-12-31 22:40:38.344064+00', 'item.updated', 'dave', 'github.com/acme/api', '9425ef97-4b02-4264-b74d-30241446261c', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2126-12-31 22:40:38.348391+00', 'item.finished', 'dave', 'github.com/acme/api', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, 21, 'dumped', '2126-12-31 22:40:38.355946+00', 'overlap.ended', NULL, 'github.com/acme/api', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', 'c362aa1f-b45a-4ec0-aa9a-f365ffd8c621', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["b82da0f3-622e-45f8-bce9-c48de36aacd2", "9425ef97-4b02-4264-b74d-30241446261c"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, 22, 'dumped', '2126-12-31 22:40:38.355965+00', 'overlap.ended', NULL, 'github.com/acme/api', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', '7a14a7a3-bfec-4556-ba22-f45bfc28ab05', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["b82da0f3-622e-45f8-bce9-c48de36aacd2", "6c373c3f-54a9-42fc-ba43-7d26aa38747b"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(35, 35, 'dumped', '2126-12-31 22:40:38.449812+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "ea2bdd0f-092c-439e-8dc4-ea8390a5d243", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(36, 36, 'dumped', '2126-12-31 22:40:38.454801+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "5dc707b4-0ac6-4acf-b25a-d8184d9dda86", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\xcc7f18e9d2d381d1834ad97a65e899c1cb07eaff7fe4ad8c2762d8273c84380b', 'github.com/acme/api', '{0}', true, '2126-12-31 22:40:38.241237+00');
INSERT INTO public.code_uses VALUES
	(1, '\xc4bd3b105696757a9d4420f73bea61a5f0344758724a3fb96de6c554167f4b9c', '\xc14584e0e451ed53a68e5f2c6ddc81f3f5b44da80da11e088b862c20b7797bdf', '\x6987113c4cf2a453000732d3eb881f141e', '\xeb8e00feeeec09ed0018ee6d592e918e57');
INSERT INTO public.credentials VALUES
	('UAJVPVMHVCUFLVZ2QZ52GGUDWWP3WDL6FHSRN43UBSTS5VRHEDOTLZM5', 'dumped', 'bob', '2126-12-31 22:40:38.17317+00', NULL, 'fa27e354ab4b6b0b', NULL, NULL),
	('UCTWL5ARJJ6MHKGENMVYFBGKOVA3AUPFJIDZMRMB2HTQOCCNWZUL6BF5', 'dumped', 'bob-agent', '2126-12-31 22:40:38.173321+00', NULL, 'fa27e354ab4b6b0b', NULL, NULL),
	('UB4XQWLRQ6THSYHEC7BMKADZYJ43T54VST6WG4XEIGC56U74RIJHT5U4', 'dumped', 'dave', '2126-12-31 22:40:38.175211+00', NULL, 'f0ac685f7ce1f9c9', NULL, NULL),
	('UAKGGPJECCRIN2RUJIUHRP3O5DC2LGBBQFFT6YG65FVIE3VJX6XZ7CL5', 'dumped', 'alice', '2126-12-31 22:40:38.176194+00', NULL, '0f3d8b0126e1b854', NULL, NULL),
	('UCUOHSQHTSNAFD6QR2E2LBDUWALRFKCP2KBUJUPVI46RDKBP4CGBWVDC', 'dumped', 'alice-agent', '2126-12-31 22:40:38.176217+00', NULL, '0f3d8b0126e1b854', NULL, NULL),
	('UASSY2WYJIYBR2FMNBIKSBMKKCOIA527DJ2Z7JSZSGON4MQCTG2EL3OF', 'dumped', 'carol', '2126-12-31 22:40:38.177166+00', NULL, '3ce2d5a332ca555d', NULL, NULL),
	('UBXNXLA75CEMGKQ4K5THMOBB3HPV6PEHM2N5ZL55HDL56M5BUKOTZTN7', 'dumped', 'ci', '2126-12-31 22:40:38.178188+00', NULL, '3f9d4cf50a73333a', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16907 16590', '7725601784383858635 1', 139);
INSERT INTO public.devices VALUES
	('fa27e354ab4b6b0b', 'dumped', 'bob', '', 'root@vm', '2126-12-31 22:40:38.171897+00', NULL, NULL),
	('f0ac685f7ce1f9c9', 'dumped', 'dave', '', 'root@vm', '2126-12-31 22:40:38.174784+00', NULL, NULL),
	('0f3d8b0126e1b854', 'dumped', 'alice', '', 'root@vm', '2126-12-31 22:40:38.175875+00', NULL, NULL),
	('3ce2d5a332ca555d', 'dumped', 'carol', '', 'root@vm', '2126-12-31 22:40:38.176795+00', NULL, NULL),
	('3f9d4cf50a73333a', 'dumped', 'ci', '', 'root@vm', '2126-12-31 22:40:38.177842+00', NULL, NULL);
INSERT INTO public.epochs VALUES
	('2126-12-31 22:40:37.040193+00', '1798756836.553191 base/16907/16446', true);
INSERT INTO public.item_changes VALUES
	('dumped', '', '735', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '2126-12-31 22:40:38.257872+00'),
	('dumped', 'github.com/acme/api', '735', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '2126-12-31 22:40:38.25805+00'),
	('dumped', 'github.com/acme/api', '737', 'efca1698-2ce8-4c14-b6d6-80918fb427a0', '2126-12-31 22:40:38.268977+00'),
	('dumped', '', '741', '9bd8d27a-97be-4c35-82d9-fa476cf64d82', '2126-12-31 22:40:38.279348+00'),
	('dumped', 'github.com/acme/secret', '741', '9bd8d27a-97be-4c35-82d9-fa476cf64d82', '2126-12-31 22:40:38.279371+00'),
	('dumped', 'github.com/acme/api', '744', '601e75a3-8c66-456f-b161-c9031f53ab60', '2126-12-31 22:40:38.297344+00'),
	('dumped', 'github.com/acme/api', '748', '9425ef97-4b02-4264-b74d-30241446261c', '2126-12-31 22:40:38.303561+00'),
	('dumped', 'github.com/acme/api', '751', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', '2126-12-31 22:40:38.310918+00'),
	('dumped', 'github.com/acme/api', '754', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', '2126-12-31 22:40:38.316324+00'),
	('dumped', 'github.com/acme/api', '762', '9425ef97-4b02-4264-b74d-30241446261c', '2126-12-31 22:40:38.34446+00'),
	('dumped', 'github.com/acme/api', '764', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', '2126-12-31 22:40:38.34871+00'),
	('dumped', 'github.com/acme/api', '772', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', '2126-12-31 22:40:38.366331+00'),
	('dumped', 'github.com/acme/api', '784', '7f5e717d-6271-4b5b-be8d-f9c485964a3d', '2126-12-31 22:40:38.420682+00'),
	('dumped', 'github.com/acme/api', '789', '7f5e717d-6271-4b5b-be8d-f9c485964a3d', '2126-12-31 22:40:38.435576+00');
INSERT INTO public.items VALUES
	('6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x85239ec0fd13ae3d55468eac803a1bce22c8604bca4d7dd9e0ff7aaa963ebf4b', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'active', 0, 1, 0, '2126-12-31 22:40:38.255513+00', '2126-12-31 22:40:38.255513+00', '2126-12-31 22:55:38.255513+00', '2126-12-31 22:55:38.255513+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL, 4862),
	('efca1698-2ce8-4c14-b6d6-80918fb427a0', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', 'e696759e828f4a9aad1d0273349d47d5', '\x4d166af447ae1ea78c4b1ed08ed92816455675e39cb041737d7b2f0f172c2734', NULL, NULL, NULL, NULL, NULL, NULL, '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'github.com/acme/api', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'active', 0, 1, 0, '2126-12-31 22:40:38.267287+00', '2126-12-31 22:40:38.267287+00', '2126-12-31 22:55:38.267287+00', '2126-12-31 22:55:38.267287+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2550),
	('9bd8d27a-97be-4c35-82d9-fa476cf64d82', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '5f2f8bdfb32d406f96fd26dc3453c81e', '\xe00ee63a57e391cae59edaba012ecee55b32ee4617d9ecb3bd94a2eb64d19b80', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '9bd8d27a-97be-4c35-82d9-fa476cf64d82', 'active', 0, 1, 0, '2126-12-31 22:40:38.277573+00', '2126-12-31 22:40:38.277573+00', '2126-12-31 22:55:38.277573+00', '2126-12-31 22:55:38.277573+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL, 2620),
	('601e75a3-8c66-456f-b161-c9031f53ab60', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', 'a1ea21816daa4427a603d4cd5e541b68', '\xd37ddd8fc5f522646ba82a262788595ace119d3ef0bd4b6cede986a6e699a9e3', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '601e75a3-8c66-456f-b161-c9031f53ab60', 'active', 0, 1, 0, '2126-12-31 22:40:38.296884+00', '2126-12-31 22:40:38.296884+00', '2127-01-01 22:40:38.296884+00', '2127-01-01 22:40:38.296884+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2589),
	('9425ef97-4b02-4264-b74d-30241446261c', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'ecef2ada40944da9b52f5e9bbf2ec83f', '\xc151bd1359af415e13ad80627548e39979aacff11a57d71d1d3f2f1b7bf09b86', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '9425ef97-4b02-4264-b74d-30241446261c', 'paused', 4, 2, 1, '2126-12-31 22:40:38.303093+00', '2126-12-31 22:40:38.343915+00', '2127-01-01 22:40:38.343907+00', '2126-12-31 22:55:38.303093+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('b82da0f3-622e-45f8-bce9-c48de36aacd2', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'f9a0a090c1f8484cac4782c616599c76', '\x789d6cbee987b1ead8c3702b6015310b974d8ec2e6317ee54ed98d69cc423678', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, 'b82da0f3-622e-45f8-bce9-c48de36aacd2', 'finished', 0, 2, 0, '2126-12-31 22:40:38.310463+00', '2126-12-31 22:40:38.348117+00', '2126-12-31 22:55:38.310463+00', '2126-12-31 22:55:38.310463+00', '2126-12-31 22:40:38.348117+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'caba83b43f554dc48dc79bb15857ffd3', '\xdd87552f4e351ffbcd5a700f495edcd01000ea229d1328a3fdeb6b2414f00445', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'abandoned', 0, 2, 0, '2126-12-31 22:40:38.31588+00', '2126-12-31 22:40:38.356338+00', '2126-12-31 22:40:38.356338+00', '2126-12-31 22:40:38.356338+00', '2126-12-31 22:40:38.356338+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('7f5e717d-6271-4b5b-be8d-f9c485964a3d', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:7f5e717d-6271-4b5b-be8d-f9c485964a3d', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '7f5e717d-6271-4b5b-be8d-f9c485964a3d', 'active', 1, 2, 1, '2126-12-31 22:40:38.419049+00', '2126-12-31 22:40:38.435078+00', '2127-01-01 02:40:38.432403+00', '2127-01-01 02:40:38.415027+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 3293);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('23cc3576-9a6a-4aed-aa46-afa72c1c1b59', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x1c3009bd1d6cf758a0515b83ac5d3e23b694a2f34d4d7660ba2bd7e894fba011', NULL, 'story', '{23cc3576-9a6a-4aed-aa46-afa72c1c1b59,7f5e717d-6271-4b5b-be8d-f9c485964a3d,7f5e717d-6271-4b5b-be8d-f9c485964a3d}', '7f5e717d-6271-4b5b-be8d-f9c485964a3d', true, '{7f5e717d-6271-4b5b-be8d-f9c485964a3d}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2127-01-01T02:40:38.432403Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/7f5e717d-6271-4b5b-be8d-f9c485964a3d","url":"workreg://dumped/ledger/23cc3576-9a6a-4aed-aa46-afa72c1c1b59","createdAt":"2126-12-31T22:40:38.432403Z","author":"bob","earlierUrls":["workreg://dumped/ledger/7f5e717d-6271-4b5b-be8d-f9c485964a3d"],"itemId":"7f5e717d-6271-4b5b-be8d-f9c485964a3d"}', '2126-12-31 22:40:38.432403+00', DEFAULT),
	('7f5e717d-6271-4b5b-be8d-f9c485964a3d', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x987947346b7d1166e156b94ab2010bc3dbe59ebbcbc3c73730ea29d98db56eaa', NULL, 'story', '{7f5e717d-6271-4b5b-be8d-f9c485964a3d,7f5e717d-6271-4b5b-be8d-f9c485964a3d}', '7f5e717d-6271-4b5b-be8d-f9c485964a3d', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2127-01-01T02:40:38.415027Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/7f5e717d-6271-4b5b-be8d-f9c485964a3d","createdAt":"2126-12-31T22:40:38.415027Z","author":"bob","itemId":"7f5e717d-6271-4b5b-be8d-f9c485964a3d"}', '2126-12-31 22:40:38.415027+00', DEFAULT),
	('ea2bdd0f-092c-439e-8dc4-ea8390a5d243', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x9a1cdcd6014c0fd6144f23fc4b9de2c790243e8607269175c92f3eb125eab2a9', NULL, 'story', '{ea2bdd0f-092c-439e-8dc4-ea8390a5d243}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/ea2bdd0f-092c-439e-8dc4-ea8390a5d243","createdAt":"2126-12-31T22:40:38.447792Z","author":"bob"}', '2126-12-31 22:40:38.447792+00', DEFAULT),
	('5dc707b4-0ac6-4acf-b25a-d8184d9dda86', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xa41dc50fac865df7132c60e5e29242d1e084e1c35e71976856bd5d4bdba27169', NULL, 'story', '{5dc707b4-0ac6-4acf-b25a-d8184d9dda86}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/5dc707b4-0ac6-4acf-b25a-d8184d9dda86","createdAt":"2126-12-31T22:40:38.453113Z","author":"bob"}', '2126-12-31 22:40:38.453113+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-31 22:40:36.696599+00', false),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2126-12-31 22:40:36.696599+00', false),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2126-12-31 22:40:36.696599+00', false),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2126-12-31 22:40:36.696599+00', false),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2126-12-31 22:40:36.696599+00', true),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2126-12-31 22:40:36.696599+00', false),
	('0007_sending.sql', '2aee81bff280ad53d740a1be652a9d53f0f21a6ea3aa7a7b421cc5254c78a467', '2126-12-31 22:40:36.696599+00', true),
	('0008_batches.sql', 'd11680942ffba4e0e794178fbe85bba892f71d087769c5567bc06563ba38043a', '2126-12-31 22:40:36.696599+00', true),
	('0009_epochs.sql', '65e9db493801ff6de0d6b40892a98b42cb36c93246cc001a5c3891e79be3de4c', '2126-12-31 22:40:36.696599+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "repos": ["*"], "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x7d72fde0cd1895ffea535ac8e68389a6414855d52708f22ccb16cf99b7ce25fbe5af91deab7af7c619353ab50d6c11e8535ba3885531b4d48c377235', 1, '2126-12-31 22:40:38.058352+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('c362aa1f-b45a-4ec0-aa9a-f365ffd8c621', '9425ef97-4b02-4264-b74d-30241446261c', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('c362aa1f-b45a-4ec0-aa9a-f365ffd8c621', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', '9425ef97-4b02-4264-b74d-30241446261c', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('7a14a7a3-bfec-4556-ba22-f45bfc28ab05', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{211133647693170790,254132036445095477}', NULL),
	('7a14a7a3-bfec-4556-ba22-f45bfc28ab05', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{211133647693170790,254132036445095477}', NULL),
	('6cc243d3-fa2e-4525-97fc-dd48ce203be8', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('1030622d-6e2f-4a29-a0ee-0ab3ab801ea7', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{109962056357528602,153248975763417237}', NULL),
	('1030622d-6e2f-4a29-a0ee-0ab3ab801ea7', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{109962056357528602,153248975763417237}', NULL),
	('163a99de-50b4-440a-b5cf-123ef99feadc', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', '9425ef97-4b02-4264-b74d-30241446261c', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('163a99de-50b4-440a-b5cf-123ef99feadc', '9425ef97-4b02-4264-b74d-30241446261c', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('4c18bc8b-d637-4778-8f27-62ec45e9708c', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '9bd8d27a-97be-4c35-82d9-fa476cf64d82', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\x791a7b38df6ff4c9e2b072d81e9859a2', 'the same service', NULL, '{172406158996658282,230734468507322281}', '{172406158996658281,172406158996658282,230734468507322281}'),
	('4c18bc8b-d637-4778-8f27-62ec45e9708c', '9bd8d27a-97be-4c35-82d9-fa476cf64d82', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\xf54d8179f009b3a45e65e7c6e7a3da62', 'the same service', NULL, '{172406158996658282,230734468507322281}', NULL),
	('1fe14405-3ed5-4e1f-9207-cdc2a60b257b', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '601e75a3-8c66-456f-b161-c9031f53ab60', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\x0361fb15480c08189ae4c7fafd791461', 'the same file', NULL, '{76245577237184049,195719213303498606}', '{76245577237184049,195719213303498605,195719213303498606}'),
	('1fe14405-3ed5-4e1f-9207-cdc2a60b257b', '601e75a3-8c66-456f-b161-c9031f53ab60', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\x23297e26acf8c3b9de96102dedabb53a', 'the same file', NULL, '{76245577237184049,195719213303498606}', NULL),
	('4cb8d8a3-2337-485d-b67c-616fe13469d7', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', '9425ef97-4b02-4264-b74d-30241446261c', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\xf549a89727230937284e3cc32a96bfe7', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,158606133589503546}', '{47278015747106825,158606133589503545,158606133589503546}'),
	('4cb8d8a3-2337-485d-b67c-616fe13469d7', '9425ef97-4b02-4264-b74d-30241446261c', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\x7a87b144b67a632c6ca08e87b0342f30', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,158606133589503546}', NULL),
	('6cc243d3-fa2e-4525-97fc-dd48ce203be8', 'b82da0f3-622e-45f8-bce9-c48de36aacd2', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 13, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2126-12-31 22:40:38.171039+00', '2126-12-31 22:40:38.171039+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2126-12-31 22:40:38.171132+00', '2126-12-31 22:40:38.171132+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2126-12-31 22:40:38.171135+00', '2126-12-31 22:40:38.171135+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2126-12-31 22:40:38.171137+00', '2126-12-31 22:40:38.171137+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2126-12-31 22:40:38.171138+00', '2126-12-31 22:40:38.171138+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2126-12-31 22:40:38.171139+00', '2126-12-31 22:40:38.171139+00'),
	('dumped', 'ci', 'ci', false, NULL, '2126-12-31 22:40:38.171141+00', '2126-12-31 22:40:38.171141+00');
INSERT INTO public.tokens VALUES
	('\x9b778551b0a4a6204efe2796bcdfc548473dc236f2568cf5f803ef66d83db654', 'bearer', 'dumped', 'bob', NULL, NULL, 'fa27e354ab4b6b0b', NULL),
	('\x02a3ccc7e4999d3a8fd61840b9f35ccfafc3b5c50cc2b57d108d1dadae8b80fd', 'bearer', 'dumped', 'bob-agent', NULL, NULL, 'fa27e354ab4b6b0b', NULL),
	('\x99d3c6ce27aa8e56bf5003889357cca7f28ac32d180593a5c3df24f7fceacc8a', 'bearer', 'dumped', 'dave', NULL, NULL, 'f0ac685f7ce1f9c9', NULL),
	('\x3781a4a05d4e38468b952bcc50063c311cc2c2c2bb25b5824576fda01ab7fafd', 'bearer', 'dumped', 'alice', NULL, NULL, '0f3d8b0126e1b854', NULL),
	('\x1be71c2facd238ab1b96296b3689be7714740075865bf93400f3468fef111f39', 'bearer', 'dumped', 'alice-agent', NULL, NULL, '0f3d8b0126e1b854', NULL),
	('\x86588a207772f3e40a42e7a2ca38045161d754361067faae0f6e54db4eabc54c', 'bearer', 'dumped', 'carol', NULL, NULL, '3ce2d5a332ca555d', NULL),
	('\x179c80ee6d4ac5a7ccbab0c5c87938438f727379d19a482991e0ae3d8e01dbc4', 'bearer', 'dumped', 'ci', NULL, NULL, '3f9d4cf50a73333a', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '1fe14405-3ed5-4e1f-9207-cdc2a60b257b', '2126-12-31 22:40:38.30559+00', '601e75a3-8c66-456f-b161-c9031f53ab60', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 2, '4c18bc8b-d637-4778-8f27-62ec45e9708c', '2126-12-31 22:40:38.308507+00', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 3, '4cb8d8a3-2337-485d-b67c-616fe13469d7', '2126-12-31 22:40:38.320453+00', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 4, '7a14a7a3-bfec-4556-ba22-f45bfc28ab05', '2126-12-31 22:40:38.320453+00', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 5, '1030622d-6e2f-4a29-a0ee-0ab3ab801ea7', '2126-12-31 22:40:38.331395+00', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 6, '7a14a7a3-bfec-4556-ba22-f45bfc28ab05', '2126-12-31 22:40:38.354749+00', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'finished', NULL),
	('dumped', 7, '4cb8d8a3-2337-485d-b67c-616fe13469d7', '2126-12-31 22:40:38.369996+00', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 8, '1030622d-6e2f-4a29-a0ee-0ab3ab801ea7', '2126-12-31 22:40:38.37483+00', '68d0df4f-907e-4c32-bfd5-3bc00a9696a6', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'abandoned', NULL),
	('dumped', 9, '1fe14405-3ed5-4e1f-9207-cdc2a60b257b', '2126-12-31 22:40:38.394259+00', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'medium', 'path', 'the same file', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 10, '1fe14405-3ed5-4e1f-9207-cdc2a60b257b', '2126-12-31 22:40:38.394259+00', '601e75a3-8c66-456f-b161-c9031f53ab60', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 11, '4cb8d8a3-2337-485d-b67c-616fe13469d7', '2126-12-31 22:40:38.403515+00', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 12, '4c18bc8b-d637-4778-8f27-62ec45e9708c', '2126-12-31 22:40:38.408001+00', '6c373c3f-54a9-42fc-ba43-7d26aa38747b', 'medium', 'service', 'the same service', false, true, false, NULL, NULL, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-31 22:45:38.457484+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 36, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 25, true);
SELECT pg_catalog.setval('public.overlap_events_number_seq', 1, false);
SELECT pg_catalog.setval('public.recomputes_id_seq', 12, true);
SELECT pg_catalog.setval('public.uncounted_changes_number_seq', 12, true);
ALTER TABLE ONLY public.acknowledgements
    ADD CONSTRAINT acknowledgements_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.areas
    ADD CONSTRAINT areas_pkey PRIMARY KEY (item_id, source, slot);
ALTER TABLE ONLY public.audit_logs
    ADD CONSTRAINT audit_logs_pkey PRIMARY KEY (org);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.branch_settings
    ADD CONSTRAINT branch_settings_pkey PRIMARY KEY (org, repo);
ALTER TABLE ONLY public.bridged_threads
    ADD CONSTRAINT bridged_threads_pkey PRIMARY KEY (org, repo);
ALTER TABLE ONLY public.code_indexes
    ADD CONSTRAINT code_indexes_org_upload_key_key UNIQUE (org, upload_key);
ALTER TABLE ONLY public.code_indexes
    ADD CONSTRAINT code_indexes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.code_uses
    ADD CONSTRAINT code_uses_pkey PRIMARY KEY (index_id, user_hash, used_hash);
ALTER TABLE ONLY public.counted_owners
    ADD CONSTRAINT counted_owners_pkey PRIMARY KEY (org, owner, team);
ALTER TABLE ONLY public.counted_revisions
    ADD CONSTRAINT counted_revisions_pkey PRIMARY KEY (org);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (public_key);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (destination, subject);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT destinations_org_entry_person_key UNIQUE (org, entry, person);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT destinations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.held_notices
    ADD CONSTRAINT held_notices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_org_declared_by_idempotency_key_key UNIQUE (org, declared_by, idempotency_key);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_entries
    ADD CONSTRAINT ledger_entries_org_declared_by_idempotency_key_key UNIQUE (org, declared_by, idempotency_key);
ALTER TABLE ONLY public.ledger_entries
    ADD CONSTRAINT ledger_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.listed_addresses
    ADD CONSTRAINT listed_addresses_pkey PRIMARY KEY (org, address, principal);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (org, id);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.orgs
    ADD CONSTRAINT orgs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.overlap_event_logs
    ADD CONSTRAINT overlap_event_logs_pkey PRIMARY KEY (org);
ALTER TABLE ONLY public.overlap_events
    ADD CONSTRAINT overlap_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.overlap_records
    ADD CONSTRAINT overlap_records_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.overlap_sides
    ADD CONSTRAINT overlap_sides_pkey PRIMARY KEY (id, item_id);
ALTER TABLE ONLY public.overlap_summaries
    ADD CONSTRAINT overlap_summaries_pkey PRIMARY KEY (org, team, other_team, days, first_day, repo, other_repo);
ALTER TABLE ONLY public.overlap_versions
    ADD CONSTRAINT overlap_versions_pkey PRIMARY KEY (org, scope);
ALTER TABLE ONLY public.parked
    ADD CONSTRAINT parked_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_pkey PRIMARY KEY (org, id);
ALTER TABLE ONLY public.recomputes
    ADD CONSTRAINT recomputes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.renewal_secrets
    ADD CONSTRAINT renewal_secrets_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (device);
ALTER TABLE ONLY public.spent_proofs
    ADD CONSTRAINT spent_proofs_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.unconfirmed_batches
    ADD CONSTRAINT unconfirmed_batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.uncounted_changes
    ADD CONSTRAINT uncounted_changes_pkey PRIMARY KEY (org, number);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (org, repo, principal);
CREATE INDEX acknowledgements_by_age ON public.acknowledgements USING btree (acknowledged_at);
CREATE INDEX acknowledgements_given ON public.acknowledgements USING btree (org, owner, branch);
CREATE INDEX acknowledgements_received ON public.acknowledgements USING btree (org, other_owner, other_branch);
CREATE INDEX areas_by_revision ON public.areas USING btree (item_id, revision) WHERE (revision > 0);
CREATE INDEX areas_secret ON public.areas USING btree (org) WHERE (shape = 'secret'::text);
CREATE INDEX areas_with_lines ON public.areas USING btree (org) WHERE ((base IS NOT NULL) OR (result IS NOT NULL));
CREATE UNIQUE INDEX audit_in_order ON public.audit USING btree (org, "position") WHERE ("position" IS NOT NULL);
CREATE INDEX audit_unplaced ON public.audit USING btree (org, id) WHERE ("position" IS NULL);
CREATE INDEX code_indexes_committed ON public.code_indexes USING btree (org, repo, id) WHERE committed;
CREATE INDEX code_uses_of_symbol ON public.code_uses USING btree (index_id, used_hash);
CREATE INDEX credentials_of_device ON public.credentials USING btree (device);
CREATE INDEX credentials_of_principal ON public.credentials USING btree (org, principal);
CREATE INDEX deliveries_parked ON public.deliveries USING btree (destination) WHERE parked;
CREATE INDEX deliveries_waiting ON public.deliveries USING btree (destination, number) WHERE ((due_at IS NOT NULL) AND (NOT parked));
CREATE INDEX devices_of_owner ON public.devices USING btree (org, owner);
CREATE INDEX item_changes_by_age ON public.item_changes USING btree (at);
CREATE INDEX item_changes_in_scope ON public.item_changes USING btree (org, scope, xid);
CREATE INDEX items_ended_in_org ON public.items USING btree (org, created_at, id) WHERE (ended_at IS NOT NULL);
CREATE INDEX items_ended_in_repo ON public.items USING btree (org, repo, created_at, id) WHERE (ended_at IS NOT NULL);
CREATE INDEX items_live_in_org ON public.items USING btree (org, created_at, id) WHERE (ended_at IS NULL);
CREATE INDEX items_live_in_repo ON public.items USING btree (org, repo, created_at, id) WHERE (ended_at IS NULL);
CREATE INDEX items_live_of_declarer ON public.items USING btree (org, declared_by) WHERE (ended_at IS NULL);
CREATE INDEX items_live_of_owner ON public.items USING btree (org, owner) WHERE (ended_at IS NULL);
CREATE INDEX items_to_delete ON public.items USING btree (org, ended_at) WHERE (ended_at IS NOT NULL);
CREATE INDEX items_to_sweep ON public.items USING btree (sweep_at) WHERE (ended_at IS NULL);
CREATE INDEX ledger_entries_by_age ON public.ledger_entries USING btree (org, created_at);
CREATE UNIQUE INDEX ledger_entries_imported ON public.ledger_entries USING btree (org, imported_from) WHERE (imported_from IS NOT NULL);
CREATE INDEX ledger_entries_standing ON public.ledger_entries USING btree (org, repo, context_id) WHERE standing;
CREATE INDEX outbox_of_batch ON public.outbox USING btree (batch) WHERE (batch IS NOT NULL);
CREATE INDEX overlap_events_for_notifier ON public.overlap_events USING btree (org, number) WHERE for_notifier;
CREATE UNIQUE INDEX overlap_events_in_order ON public.overlap_events USING btree (org, "position") WHERE ("position" IS NOT NULL);
CREATE INDEX overlap_events_unplaced ON public.overlap_events USING btree (org, number) WHERE ("position" IS NULL);
CREATE INDEX overlap_records_of_principal ON public.overlap_records USING gin (((owners || declared_by)));
CREATE INDEX overlap_sides_ended ON public.overlap_sides USING btree (item_id) WHERE (end_reason IS NOT NULL);
CREATE UNIQUE INDEX overlap_sides_open ON public.overlap_sides USING btree (item_id, other_id) WHERE (end_reason IS NULL);
CREATE INDEX recomputes_in_repo ON public.recomputes USING btree (org, repo);
CREATE INDEX recomputes_of_item ON public.recomputes USING btree (item_id);
CREATE INDEX renewal_secrets_of_device ON public.renewal_secrets USING btree (device);
CREATE INDEX tokens_by_expiry ON public.tokens USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX tokens_of_device ON public.tokens USING btree (device);
CREATE INDEX tokens_of_principal ON public.tokens USING btree (org, principal);
CREATE INDEX tokens_restorable ON public.tokens USING btree (restorable_until) WHERE (restorable_until IS NOT NULL);
CREATE INDEX watches_of_principal ON public.watches USING btree (org, principal);
CREATE TRIGGER addresses_are_remembered AFTER INSERT OR UPDATE OF definition ON public.orgs FOR EACH ROW EXECUTE FUNCTION public.remember_addresses();
CREATE TRIGGER audit_is_archived_first AFTER DELETE ON public.audit REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unarchived_deletion();
CREATE TRIGGER audit_is_kept BEFORE TRUNCATE ON public.audit FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_audit_change();
CREATE TRIGGER audit_is_not_edited BEFORE UPDATE OF id, org, at, action, actor, repo, item_id, overlap_id, detail ON public.audit FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_audit_change();
CREATE TRIGGER audit_is_placed_once BEFORE UPDATE OF "position" ON public.audit FOR EACH ROW WHEN ((old."position" IS NOT NULL)) EXECUTE FUNCTION public.refuse_audit_change();
CREATE TRIGGER item_is_changed AFTER UPDATE OF revision, status, crowded_areas, crowded_places ON public.items FOR EACH ROW WHEN (((old.revision <> new.revision) OR (old.status <> new.status) OR (old.crowded_areas <> new.crowded_areas) OR (old.crowded_places <> new.crowded_places))) EXECUTE FUNCTION public.log_item_change();
CREATE TRIGGER item_is_declared AFTER INSERT ON public.items FOR EACH ROW WHEN ((new.ended_at IS NULL)) EXECUTE FUNCTION public.log_item_change();
CREATE TRIGGER item_is_moved AFTER UPDATE OF repo ON public.items FOR EACH ROW WHEN ((old.repo <> new.repo)) EXECUTE FUNCTION public.note_moved_item();
CREATE TRIGGER side_is_changed AFTER UPDATE ON public.overlap_sides FOR EACH ROW WHEN ((((new.end_reason IS NULL) OR (new.digest <> '\x'::bytea)) AND ((new.risk <> 'low'::text) OR (old.risk <> 'low'::text)) AND ((new.item_id < new.other_id) OR (new.acked_risk IS NOT NULL)))) EXECUTE FUNCTION public.note_side_change();
CREATE TRIGGER side_is_opened AFTER INSERT ON public.overlap_sides FOR EACH ROW WHEN (((new.risk <> 'low'::text) AND ((new.item_id < new.other_id) OR (new.acked_risk IS NOT NULL)))) EXECUTE FUNCTION public.note_side_change();
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_device_fkey FOREIGN KEY (device) REFERENCES public.devices(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_org_principal_fkey FOREIGN KEY (org, principal) REFERENCES public.principals(org, id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_destination_fkey FOREIGN KEY (destination) REFERENCES public.destinations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_org_fkey FOREIGN KEY (org) REFERENCES public.orgs(id);
ALTER TABLE ONLY public.listed_addresses
    ADD CONSTRAINT listed_addresses_org_fkey FOREIGN KEY (org) REFERENCES public.orgs(id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_org_id_fkey FOREIGN KEY (org, id) REFERENCES public.principals(org, id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_org_fkey FOREIGN KEY (org) REFERENCES public.orgs(id);
ALTER TABLE ONLY public.renewal_secrets
    ADD CONSTRAINT renewal_secrets_device_fkey FOREIGN KEY (device) REFERENCES public.sign_ins(device) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_device_fkey FOREIGN KEY (device) REFERENCES public.devices(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_device_fkey FOREIGN KEY (device) REFERENCES public.devices(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_org_principal_fkey FOREIGN KEY (org, principal) REFERENCES public.principals(org, id);
