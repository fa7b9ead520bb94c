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
                 AS w(org text, scope text, snapshot pg_snapshot, server timestamptz, read_at timestamptz),
             LATERAL (SELECT server = pg_postmaster_start_time() AND read_at > oldest AS is_recent) judged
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
                   COALESCE(json_agg(whole_item_json(i, NULL, NULL)) FILTER (WHERE is_small), '[]')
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
        json_build_object('snapshot', taken, 'server', pg_postmaster_start_time(), 'read_at', now()),
        answers,
        ARRAY(
            SELECT json_build_array(org, repo, has_services, id) FROM items
            WHERE ended_at IS NULL AND sweep_at <= now() AND expires_at <= now()
              AND org || '' = ANY(asking)));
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
                json_build_array(a.owner, a.repo, a.branch),
                json_build_array(other_owner, other_repo, other_branch), risk, places)
            FROM items i, LATERAL (
                SELECT * FROM acknowledgements WHERE org = i.org AND owner = i.owner AND branch = i.branch
                UNION ALL
                SELECT * FROM acknowledgements
                WHERE org = i.org AND other_owner = i.owner AND other_branch = i.branch
                OFFSET 0) a
            WHERE i.id = ANY(chosen) AND acknowledged_at > now() - carry_over),
        handed_over);
END $$;
CREATE FUNCTION public.lease_recomputes(in_org text, in_repo text, most integer, carry_over interval) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
CREATE FUNCTION public.lease_repository(in_org text, in_repo text, most integer, carry_over interval) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
            SELECT item_id, json_object_agg(other_id, ARRAY[id::text, level, risk]) AS others
            FROM overlap_sides WHERE item_id = ANY(chosen) AND end_reason IS NULL GROUP BY item_id) partners),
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
CREATE FUNCTION public.save_batch(in_org text, in_repo text, versions json, done bigint[], sides json, ends json, events text, entries jsonb, logged json, batch uuid, crowds json, thinned uuid[], revisit uuid[], left_by_a_partner uuid[]) RETURNS json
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
    RETURN json_build_array(
        EXISTS (SELECT FROM recomputes WHERE org = in_org AND repo = in_repo AND due_at <= clock_timestamp()),
        statement_timestamp(),
        (SELECT revision FROM orgs WHERE id = in_org));
END $$;
CREATE FUNCTION public.save_recomputation(in_org text, in_repo text, versions json, done bigint[], sides json, events json, entries json, logged json, crowds json, revisit uuid[], left_by_a_partner uuid[], OUT is_saved boolean, OUT has_more boolean) RETURNS record
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
CREATE FUNCTION public.whole_item_json(i public.items, known bigint, known_server timestamp with time zone) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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
CREATE FUNCTION public.whole_items(ids uuid[], known jsonb) RETURNS SETOF json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    RETURN QUERY
    SELECT whole_item_json(i, (known -> id::text ->> 0)::bigint, (known -> id::text ->> 1)::timestamptz)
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
CREATE FUNCTION public.write_overlaps(in_org text, sides json, events json, entries json, logged json) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_hashjoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    IF sides::text = '[]' THEN
        RETURN;
    END IF;
    WITH given AS MATERIALIZED (
        SELECT * FROM json_to_recordset(sides) AS s(
            id uuid, item_id uuid, other_id uuid, level text, risk text, shared_count int, shared_areas json,
            places bigint[], acked_risk text, acked_places bigint[], end_reason text, version bigint,
            digest text, reason text, capped_by text)
    ), ended AS (
        UPDATE overlap_sides s
        SET end_reason = g.end_reason, version = g.version, digest = decode(g.digest, 'base64')
        FROM given g WHERE g.shared_areas IS NULL AND (s.id, s.item_id) = (g.id, g.item_id)
    )
    INSERT INTO overlap_sides (
        id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
        end_reason, version, digest, reason, capped_by)
    SELECT id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
           end_reason, version, decode(digest, 'base64'), reason, capped_by
    FROM given WHERE shared_areas IS NOT NULL
    ON CONFLICT (id, item_id) DO UPDATE SET
        level = excluded.level, risk = excluded.risk, shared_count = excluded.shared_count,
        shared_areas = excluded.shared_areas, places = excluded.places, acked_risk = excluded.acked_risk,
        acked_places = excluded.acked_places, end_reason = excluded.end_reason, version = excluded.version,
        digest = excluded.digest, reason = excluded.reason, capped_by = excluded.capped_by;
    INSERT INTO outbox (id, org, at, type, item_id, overlap_id, trace, caused_at, batch)
    SELECT COALESCE(id, gen_random_uuid()), in_org, statement_timestamp(),
           type, item_id, overlap_id, trace, caused_at, batch
    FROM json_to_recordset(events)
        AS e(id uuid, type text, item_id uuid, overlap_id uuid, trace text, caused_at timestamptz, batch uuid);
    INSERT INTO audit (org, action, actor, repo, item_id, overlap_id, detail)
    SELECT in_org, e.* FROM json_to_recordset(entries)
        AS e(action text, actor text, repo text, item_id uuid, overlap_id uuid, detail jsonb);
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
    places bigint[]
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
    identity text NOT NULL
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
    purged_patterns jsonb DEFAULT '[]'::jsonb NOT NULL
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
    access_changed_at timestamp with time zone,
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-31 07:25:10.659293+00', '{47278015747106825,158726971552042893,158726971552042894}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-31 07:25:10.667238+00', '{3366579433093849,3366579433093850,76245577237184049}');
INSERT INTO public.areas VALUES
	('fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xe1dd69b9eec84d22da0269f65a75628cee764cfd994f09cb93f3f0dc898894c6', '\x0001836f606ea0cc69', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x75944af07ff0c397bdb05800f073e43c19a5769cfe605a2bc9af1e4c9ba03923', '\x75944af07ff0c397bdb05800f073e43c19a5769cfe605a2bc9af1e4c9ba03923', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xc0cbf8993a7057f71b651c988ad9aa7b0411c3331689f2b466acb6e2edf1f6b6', '\x883b94e1b596641600444145440277413a', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x697be318356f33689b2367a6e875cbfb9fc092c757864158862ba63b98e3468e', '\xff697be318356f33689b2367a6e875cbfb9fc092c757864158862ba63b98e3468e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('e6b88dc2-dcc1-4cdd-a9cf-0ff5fba0ee89', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x1888ba157dbef6daaefcf50798829d74b07ccdf68783a21d5111efcaf27c3dd2', '\x001e885833c30d625c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('2064e6b8-5223-4092-9e24-8a554613689d', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x75944af07ff0c397bdb05800f073e43c19a5769cfe605a2bc9af1e4c9ba03923', '\x75944af07ff0c397bdb05800f073e43c19a5769cfe605a2bc9af1e4c9ba03923', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('5de19691-92d0-47ca-94f9-16966d19718d', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x0a310e1b48a5c0fe20bba8e9004d3311f719c0fbfdf6e89f5302c3b14b5e2565', '\x883b94e1b596641600444145440277413a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('dd00db2a-47b5-49d6-b039-3815aaf22141', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x3c329dfff6ab444bf8d7c3d3f9937c24aba31188e8cefc40b806dcfce35522a5', '\x01836f606ea0cc690075a50793097a29e1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('853c1add-c7db-4623-b76f-ac814b0fb72f', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\xfe52b3f530c4f976eb4a20bfa59cd9e8444d8a7f3bcd82ca6f97a0dc99388ce4', '\x01836f606ea0cc6900cc929a7636a44e1c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x2703b2731577a9723f5ab2d1c655129e3e05f0dc46ace5d0605e9801fa16e93a', '\x01836f606ea0cc69003f5e9f4665471c97', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('842b43fc-10c8-452b-be06-05d2bd2771c9', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x539e3b4b95cf8c60c09eb2bcbb219a0b3b7c0d5c8f0bc53c81b1fd5119018f69', '\x00ed9d173d92a4d808', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('842b43fc-10c8-452b-be06-05d2bd2771c9', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\xcdf4e69da6d7b4e21b3f502a6f45bc381d6b8707d3a9fc5c75f8e3071a8af3cd', '\xffcdf4e69da6d7b4e21b3f502a6f45bc381d6b8707d3a9fc5c75f8e3071a8af3cd', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2126-12-31 07:25:10.388467+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(23, 23, 'dumped', '2126-12-31 07:25:10.515217+00', 'overlap.updated', NULL, 'github.com/acme/api', 'dd00db2a-47b5-49d6-b039-3815aaf22141', '2a2488f1-9a8f-4d42-8236-14d16d72bca2', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["dd00db2a-47b5-49d6-b039-3815aaf22141", "853c1add-c7db-4623-b76f-ac814b0fb72f"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(31, 31, 'dumped', '2126-12-31 07:25:10.666894+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '63ddab6a-cf76-4eea-8a62-223d8dc9bb7a', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9", "5de19691-92d0-47ca-94f9-16966d19718d"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, 33, 'dumped', '2126-12-31 07:25:10.684257+00', 'item.declared', 'bob', 'github.com/acme/api', '842b43fc-10c8-452b-be06-05d2bd2771c9', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, 34, 'dumped', '2126-12-31 07:25:10.685886+00', 'ledger.claim', 'bob', 'github.com/acme/api', '842b43fc-10c8-452b-be06-05d2bd2771c9', NULL, '{"owner": "bob", "entryId": "842b43fc-10c8-452b-be06-05d2bd2771c9", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(1, 1, 'dumped', '2126-12-31 07:25:10.227823+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 15}'),
	(2, 2, 'dumped', '2126-12-31 07:25:10.297668+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2126-12-31 07:25:10.399265+00', 'item.declared', 'alice', 'github.com/acme/api', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2126-12-31 07:25:10.409669+00', 'item.declared', 'alice-agent', 'github.com/acme/api', 'e6b88dc2-dcc1-4cdd-a9cf-0ff5fba0ee89', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2126-12-31 07:25:10.419702+00', 'item.declared', 'bob', 'github.com/acme/secret', '2064e6b8-5223-4092-9e24-8a554613689d', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2126-12-31 07:25:10.428483+00', 'item.declared', 'ci', 'github.com/acme/api', '5de19691-92d0-47ca-94f9-16966d19718d', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2126-12-31 07:25:10.455589+00', 'item.declared', 'dave', 'github.com/acme/api', 'dd00db2a-47b5-49d6-b039-3815aaf22141', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, 9, 'dumped', '2126-12-31 07:25:10.458611+00', 'overlap.opened', NULL, 'github.com/acme/secret', '2064e6b8-5223-4092-9e24-8a554613689d', '8f48a317-2220-4444-8d86-1a97ac59d36d', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["2064e6b8-5223-4092-9e24-8a554613689d", "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(10, 10, 'dumped', '2126-12-31 07:25:10.466764+00', 'item.declared', 'dave', 'github.com/acme/api', '853c1add-c7db-4623-b76f-ac814b0fb72f', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, 11, 'dumped', '2126-12-31 07:25:10.47011+00', 'overlap.opened', NULL, 'github.com/acme/api', '5de19691-92d0-47ca-94f9-16966d19718d', '63ddab6a-cf76-4eea-8a62-223d8dc9bb7a', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["5de19691-92d0-47ca-94f9-16966d19718d", "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, 12, 'dumped', '2126-12-31 07:25:10.475577+00', 'item.declared', 'dave', 'github.com/acme/api', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(13, 13, 'dumped', '2126-12-31 07:25:10.479089+00', 'overlap.opened', NULL, 'github.com/acme/api', 'dd00db2a-47b5-49d6-b039-3815aaf22141', '2a2488f1-9a8f-4d42-8236-14d16d72bca2', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["dd00db2a-47b5-49d6-b039-3815aaf22141", "853c1add-c7db-4623-b76f-ac814b0fb72f"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, 14, 'dumped', '2126-12-31 07:25:10.479102+00', 'overlap.opened', NULL, 'github.com/acme/api', 'dd00db2a-47b5-49d6-b039-3815aaf22141', '25db6fe6-8246-450a-affe-0936e74e734b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["dd00db2a-47b5-49d6-b039-3815aaf22141", "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, 15, 'dumped', '2126-12-31 07:25:10.479106+00', 'overlap.opened', NULL, 'github.com/acme/api', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'aa48a89e-078c-49c9-a61e-4a1e75cdad2f', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["853c1add-c7db-4623-b76f-ac814b0fb72f", "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, 16, 'dumped', '2126-12-31 07:25:10.494802+00', 'overlap.opened', NULL, 'github.com/acme/api', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'de5bc795-0ec1-405a-825d-a42a7733047d', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc", "dd00db2a-47b5-49d6-b039-3815aaf22141"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, 27, 'dumped', '2126-12-31 07:25:10.627755+00', 'item.abandoned', NULL, 'github.com/acme/api', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(28, 28, 'dumped', '2126-12-31 07:25:10.633777+00', 'overlap.ended', NULL, 'github.com/acme/api', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', '5c5cd341-b9b8-408e-a1d2-044ef686a58b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc", "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2126-12-31 07:25:10.633792+00', 'overlap.ended', NULL, 'github.com/acme/api', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'de5bc795-0ec1-405a-825d-a42a7733047d', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc", "dd00db2a-47b5-49d6-b039-3815aaf22141"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, 30, 'dumped', '2126-12-31 07:25:10.658874+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '25db6fe6-8246-450a-affe-0936e74e734b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9", "dd00db2a-47b5-49d6-b039-3815aaf22141"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(35, 35, 'dumped', '2126-12-31 07:25:10.69977+00', 'item.updated', 'bob', 'github.com/acme/api', '842b43fc-10c8-452b-be06-05d2bd2771c9', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, 36, 'dumped', '2126-12-31 07:25:10.701525+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '842b43fc-10c8-452b-be06-05d2bd2771c9', NULL, '{"owner": "bob", "entryId": "cf6e246d-a1a0-4a9b-bf1c-80630dd669b1", "imported": false, "superseded": [], "closedEntryIds": ["842b43fc-10c8-452b-be06-05d2bd2771c9"]}'),
	(17, 17, 'dumped', '2126-12-31 07:25:10.494818+00', 'overlap.opened', NULL, 'github.com/acme/api', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', '5c5cd341-b9b8-408e-a1d2-044ef686a58b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc", "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, 18, 'dumped', '2126-12-31 07:25:10.494822+00', 'overlap.opened', NULL, 'github.com/acme/api', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', '98177876-9942-4eac-a38c-e351573a40e0', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc", "853c1add-c7db-4623-b76f-ac814b0fb72f"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, 19, 'dumped', '2126-12-31 07:25:10.509371+00', 'item.updated', 'dave', 'github.com/acme/api', 'dd00db2a-47b5-49d6-b039-3815aaf22141', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2126-12-31 07:25:10.51383+00', 'item.finished', 'dave', 'github.com/acme/api', '853c1add-c7db-4623-b76f-ac814b0fb72f', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, 21, 'dumped', '2126-12-31 07:25:10.5152+00', 'overlap.updated', NULL, 'github.com/acme/api', 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'de5bc795-0ec1-405a-825d-a42a7733047d', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["dd00db2a-47b5-49d6-b039-3815aaf22141", "0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, 22, 'dumped', '2126-12-31 07:25:10.515213+00', 'overlap.updated', NULL, 'github.com/acme/api', 'dd00db2a-47b5-49d6-b039-3815aaf22141', '25db6fe6-8246-450a-affe-0936e74e734b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["dd00db2a-47b5-49d6-b039-3815aaf22141", "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(24, 24, 'dumped', '2126-12-31 07:25:10.526106+00', 'overlap.ended', NULL, 'github.com/acme/api', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'aa48a89e-078c-49c9-a61e-4a1e75cdad2f', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["853c1add-c7db-4623-b76f-ac814b0fb72f", "fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, 25, 'dumped', '2126-12-31 07:25:10.526167+00', 'overlap.ended', NULL, 'github.com/acme/api', '853c1add-c7db-4623-b76f-ac814b0fb72f', '98177876-9942-4eac-a38c-e351573a40e0', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["853c1add-c7db-4623-b76f-ac814b0fb72f", "0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2126-12-31 07:25:10.526172+00', 'overlap.ended', NULL, 'github.com/acme/api', '853c1add-c7db-4623-b76f-ac814b0fb72f', '2a2488f1-9a8f-4d42-8236-14d16d72bca2', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["853c1add-c7db-4623-b76f-ac814b0fb72f", "dd00db2a-47b5-49d6-b039-3815aaf22141"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(32, 32, 'dumped', '2126-12-31 07:25:10.674612+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '8f48a317-2220-4444-8d86-1a97ac59d36d', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9", "2064e6b8-5223-4092-9e24-8a554613689d"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(37, 37, 'dumped', '2126-12-31 07:25:10.71213+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "714bade4-cdae-4bf1-b960-36e0e66b0d76", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(38, 38, 'dumped', '2126-12-31 07:25:10.717195+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "1640ee50-4e2b-4476-9d19-d46b11b3539f", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x8179afb06a82908cc0fcf7e4fe52868231858f2e09a8f7ebb2d08944f8536105', 'github.com/acme/api', '{0}', true, '2126-12-31 07:25:10.383222+00');
INSERT INTO public.code_uses VALUES
	(1, '\xbcef4f567d9151a42d52d408b0be094998ab20e2c61a96f9f72a7c92cf832394', '\xc0cbf8993a7057f71b651c988ad9aa7b0411c3331689f2b466acb6e2edf1f6b6', '\x1e885833c30d625c004d719f03a51f92b7', '\x883b94e1b596641600444145440277413a');
INSERT INTO public.credentials VALUES
	('UDZYNX76JQX74HQYGU6KCHDYHNBNFHQ6CXRQWW24UEPA7QEQZ44IVRIW', 'dumped', 'bob', '2126-12-31 07:25:10.290229+00', NULL, 'fe95377480e811c8', NULL, NULL),
	('UC2SRFAGVSNKM2BLDIMDBCI4MOAWIF37V3J67G56NHINMIJADFL64A5O', 'dumped', 'bob-agent', '2126-12-31 07:25:10.290419+00', NULL, 'fe95377480e811c8', NULL, NULL),
	('UA4V22ESLMCXL2XD2GYVIJBG6KRE3ZEY4CFJPFAIXDMTH6XLIYW7OQ23', 'dumped', 'dave', '2126-12-31 07:25:10.29261+00', NULL, '15ffb1ede7dc64e4', NULL, NULL),
	('UCPVBIBUASLZLPCXLAMFTXHUFAQCQRFOHKGXL7CQUJI6JRAVZPRTHKHO', 'dumped', 'alice', '2126-12-31 07:25:10.293887+00', NULL, '92b76208895880de', NULL, NULL),
	('UD772IJOOE22W34ESX5KDYWFC6DNH5VBUUG7JYPKOONIZDCBUCYIME5V', 'dumped', 'alice-agent', '2126-12-31 07:25:10.293901+00', NULL, '92b76208895880de', NULL, NULL),
	('UC52NWNIFRIAELOBOJ7MUE2O74QUAJEK52OCTNXS6TUVCYEF35CZGYPN', 'dumped', 'carol', '2126-12-31 07:25:10.295334+00', NULL, '2e53ec1b5e91c1db', NULL, NULL),
	('UDM4IN4MP76Q5CQYTWHLD7OAUHQNDU6TENSZPCSFEDGU6IHYOHU6OSTO', 'dumped', 'ci', '2126-12-31 07:25:10.296647+00', NULL, '90be9035a6580ebe', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16895 16590');
INSERT INTO public.devices VALUES
	('fe95377480e811c8', 'dumped', 'bob', '', 'root@vm', '2126-12-31 07:25:10.288878+00', NULL, NULL),
	('15ffb1ede7dc64e4', 'dumped', 'dave', '', 'root@vm', '2126-12-31 07:25:10.292114+00', NULL, NULL),
	('92b76208895880de', 'dumped', 'alice', '', 'root@vm', '2126-12-31 07:25:10.293455+00', NULL, NULL),
	('2e53ec1b5e91c1db', 'dumped', 'carol', '', 'root@vm', '2126-12-31 07:25:10.294865+00', NULL, NULL),
	('90be9035a6580ebe', 'dumped', 'ci', '', 'root@vm', '2126-12-31 07:25:10.29616+00', NULL, NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '735', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '2126-12-31 07:25:10.401621+00'),
	('dumped', 'github.com/acme/api', '735', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '2126-12-31 07:25:10.401803+00'),
	('dumped', 'github.com/acme/api', '737', 'e6b88dc2-dcc1-4cdd-a9cf-0ff5fba0ee89', '2126-12-31 07:25:10.411111+00'),
	('dumped', '', '739', '2064e6b8-5223-4092-9e24-8a554613689d', '2126-12-31 07:25:10.422152+00'),
	('dumped', 'github.com/acme/secret', '739', '2064e6b8-5223-4092-9e24-8a554613689d', '2126-12-31 07:25:10.422244+00'),
	('dumped', 'github.com/acme/api', '744', '5de19691-92d0-47ca-94f9-16966d19718d', '2126-12-31 07:25:10.428875+00'),
	('dumped', 'github.com/acme/api', '747', 'dd00db2a-47b5-49d6-b039-3815aaf22141', '2126-12-31 07:25:10.455943+00'),
	('dumped', 'github.com/acme/api', '751', '853c1add-c7db-4623-b76f-ac814b0fb72f', '2126-12-31 07:25:10.467487+00'),
	('dumped', 'github.com/acme/api', '754', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', '2126-12-31 07:25:10.475904+00'),
	('dumped', 'github.com/acme/api', '763', 'dd00db2a-47b5-49d6-b039-3815aaf22141', '2126-12-31 07:25:10.509837+00'),
	('dumped', 'github.com/acme/api', '765', '853c1add-c7db-4623-b76f-ac814b0fb72f', '2126-12-31 07:25:10.514435+00'),
	('dumped', 'github.com/acme/api', '773', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', '2126-12-31 07:25:10.628297+00'),
	('dumped', 'github.com/acme/api', '784', '842b43fc-10c8-452b-be06-05d2bd2771c9', '2126-12-31 07:25:10.684659+00'),
	('dumped', 'github.com/acme/api', '789', '842b43fc-10c8-452b-be06-05d2bd2771c9', '2126-12-31 07:25:10.700518+00');
INSERT INTO public.items VALUES
	('fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\xc1ab9fe88c88313aa6da00f3f7ddf6b5d5b58293b83d134e16ddcfc1d6c95553', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'active', 0, 1, 0, '2126-12-31 07:25:10.398166+00', '2126-12-31 07:25:10.398166+00', '2126-12-31 07:40:10.398166+00', '2126-12-31 07:40:10.398166+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('e6b88dc2-dcc1-4cdd-a9cf-0ff5fba0ee89', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '55488eb0900b4110b6ab7d89dfce7879', '\x906499bbd0b9c5ce1adee04b2cbdd13739ec09e6cc1d8044925c7977e89bf3e0', NULL, NULL, NULL, NULL, NULL, NULL, 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'github.com/acme/api', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'active', 0, 1, 0, '2126-12-31 07:25:10.409169+00', '2126-12-31 07:25:10.409169+00', '2126-12-31 07:40:10.409169+00', '2126-12-31 07:40:10.409169+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('2064e6b8-5223-4092-9e24-8a554613689d', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '31c1ae810dee420496da051d4bb6deca', '\x18cad58ce48f4327145748daf667668a79804e98fe82b24891d9ce6e2f6ab1a5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2064e6b8-5223-4092-9e24-8a554613689d', 'active', 0, 1, 0, '2126-12-31 07:25:10.418663+00', '2126-12-31 07:25:10.418663+00', '2126-12-31 07:40:10.418663+00', '2126-12-31 07:40:10.418663+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('5de19691-92d0-47ca-94f9-16966d19718d', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '24cecfdce3d5428b9722c30a51b99173', '\x7c6a539fd16ed5205078e0c50dd7376fa586eca0a25434c61c86e99261d76ad2', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '5de19691-92d0-47ca-94f9-16966d19718d', 'active', 0, 1, 0, '2126-12-31 07:25:10.428339+00', '2126-12-31 07:25:10.428339+00', '2127-01-01 07:25:10.428339+00', '2127-01-01 07:25:10.428339+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('dd00db2a-47b5-49d6-b039-3815aaf22141', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '42026a6995c94c988c6c812fab0c048d', '\x9faa9d0cdbeccc2ebeedf72bd55985bca1c86f64426d5eb2223c9d2ee40ddb92', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'paused', 4, 2, 1, '2126-12-31 07:25:10.455404+00', '2126-12-31 07:25:10.509206+00', '2127-01-01 07:25:10.509202+00', '2126-12-31 07:40:10.455404+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('853c1add-c7db-4623-b76f-ac814b0fb72f', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '08a51ec2fd5f4441beb7b315a6a98dba', '\xa53b4a9881bf61e4a673bb5f4170beee1dc2d70cf6f25826333910a0dc63f014', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '853c1add-c7db-4623-b76f-ac814b0fb72f', 'finished', 0, 2, 0, '2126-12-31 07:25:10.466615+00', '2126-12-31 07:25:10.513306+00', '2126-12-31 07:40:10.466615+00', '2126-12-31 07:40:10.466615+00', '2126-12-31 07:25:10.513306+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'c946cbe0b2aa428fa7a33ea242b2545a', '\x6fd2b429478725b2bbc42b4b07a4e3de098ceaa0239de06b0b3e90a2441fe330', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'abandoned', 0, 2, 0, '2126-12-31 07:25:10.475427+00', '2126-12-31 07:25:10.523972+00', '2126-12-31 07:25:10.523972+00', '2126-12-31 07:25:10.523973+00', '2126-12-31 07:25:10.523972+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('842b43fc-10c8-452b-be06-05d2bd2771c9', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:842b43fc-10c8-452b-be06-05d2bd2771c9', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '842b43fc-10c8-452b-be06-05d2bd2771c9', 'active', 1, 2, 1, '2126-12-31 07:25:10.684122+00', '2126-12-31 07:25:10.699659+00', '2126-12-31 11:25:10.69643+00', '2126-12-31 11:25:10.681733+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('cf6e246d-a1a0-4a9b-bf1c-80630dd669b1', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\xc977c253faa410a334f60c1aed104be3b0c09d6fd967c9c8173892e9a89e5b49', NULL, 'story', '{cf6e246d-a1a0-4a9b-bf1c-80630dd669b1,842b43fc-10c8-452b-be06-05d2bd2771c9,842b43fc-10c8-452b-be06-05d2bd2771c9}', '842b43fc-10c8-452b-be06-05d2bd2771c9', true, '{842b43fc-10c8-452b-be06-05d2bd2771c9}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-31T11:25:10.696430Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/842b43fc-10c8-452b-be06-05d2bd2771c9","url":"workreg://dumped/ledger/cf6e246d-a1a0-4a9b-bf1c-80630dd669b1","createdAt":"2126-12-31T07:25:10.696430Z","author":"bob","earlierUrls":["workreg://dumped/ledger/842b43fc-10c8-452b-be06-05d2bd2771c9"],"itemId":"842b43fc-10c8-452b-be06-05d2bd2771c9"}', '2126-12-31 07:25:10.69643+00', DEFAULT),
	('842b43fc-10c8-452b-be06-05d2bd2771c9', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x7f7a4fe4583d1467cc290b9576335d825b777abe1b65340075d7e008286d5af2', NULL, 'story', '{842b43fc-10c8-452b-be06-05d2bd2771c9,842b43fc-10c8-452b-be06-05d2bd2771c9}', '842b43fc-10c8-452b-be06-05d2bd2771c9', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-31T11:25:10.681733Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/842b43fc-10c8-452b-be06-05d2bd2771c9","createdAt":"2126-12-31T07:25:10.681733Z","author":"bob","itemId":"842b43fc-10c8-452b-be06-05d2bd2771c9"}', '2126-12-31 07:25:10.681733+00', DEFAULT),
	('714bade4-cdae-4bf1-b960-36e0e66b0d76', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x3a89675aa90d6797e84e225fe9ec3bdbbc8b2a443c38b13ffb752e4ea15df5f0', NULL, 'story', '{714bade4-cdae-4bf1-b960-36e0e66b0d76}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/714bade4-cdae-4bf1-b960-36e0e66b0d76","createdAt":"2126-12-31T07:25:10.710024Z","author":"bob"}', '2126-12-31 07:25:10.710024+00', DEFAULT),
	('1640ee50-4e2b-4476-9d19-d46b11b3539f', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xf2b3b430fe8c0a8e3416e9224708b1b3c4b4853d8a9858d94c0053b87d5abce1', NULL, 'story', '{1640ee50-4e2b-4476-9d19-d46b11b3539f}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/1640ee50-4e2b-4476-9d19-d46b11b3539f","createdAt":"2126-12-31T07:25:10.715418Z","author":"bob"}', '2126-12-31 07:25:10.715418+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-31 07:25:07.894385+00', false),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2126-12-31 07:25:07.894385+00', false),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2126-12-31 07:25:07.894385+00', false),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2126-12-31 07:25:07.894385+00', false),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2126-12-31 07:25:07.894385+00', true),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2126-12-31 07:25:07.894385+00', false),
	('0007_sending.sql', '2aee81bff280ad53d740a1be652a9d53f0f21a6ea3aa7a7b421cc5254c78a467', '2126-12-31 07:25:07.894385+00', true),
	('0008_batches.sql', 'd11680942ffba4e0e794178fbe85bba892f71d087769c5567bc06563ba38043a', '2126-12-31 07:25:07.894385+00', true);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x81fc9a860e1ff7b9695a6fd941e0113ba2aa2f676444126799d8eb61ff673cb7f7df36c2743304c9ec5676355dbb982c4319f42276280736dd7d2de9', 1, '2126-12-31 07:25:10.188966+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('63ddab6a-cf76-4eea-8a62-223d8dc9bb7a', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '5de19691-92d0-47ca-94f9-16966d19718d', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\xc6187dcd24b2fb6930ce9a3b2fe73ef0', 'the same file', NULL, '{3366579433093850,76245577237184049}', '{3366579433093849,3366579433093850,76245577237184049}'),
	('63ddab6a-cf76-4eea-8a62-223d8dc9bb7a', '5de19691-92d0-47ca-94f9-16966d19718d', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\xf2b9c7e895fd963390a180d9e69aaf99', 'the same file', NULL, '{3366579433093850,76245577237184049}', NULL),
	('8f48a317-2220-4444-8d86-1a97ac59d36d', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '2064e6b8-5223-4092-9e24-8a554613689d', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\xe33130a3aa282f4898b84ef63568d128', 'the same service', NULL, '{112522872128381734,230734468507322281}', '{112522872128381733,112522872128381734,230734468507322281}'),
	('8f48a317-2220-4444-8d86-1a97ac59d36d', '2064e6b8-5223-4092-9e24-8a554613689d', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\x99bf802b63f4b81868da5479372d9344', 'the same service', NULL, '{112522872128381734,230734468507322281}', NULL),
	('de5bc795-0ec1-405a-825d-a42a7733047d', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('2a2488f1-9a8f-4d42-8236-14d16d72bca2', 'dd00db2a-47b5-49d6-b039-3815aaf22141', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('aa48a89e-078c-49c9-a61e-4a1e75cdad2f', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{129674637302464070,254132036445095477}', NULL),
	('aa48a89e-078c-49c9-a61e-4a1e75cdad2f', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{129674637302464070,254132036445095477}', NULL),
	('98177876-9942-4eac-a38c-e351573a40e0', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('98177876-9942-4eac-a38c-e351573a40e0', '853c1add-c7db-4623-b76f-ac814b0fb72f', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('de5bc795-0ec1-405a-825d-a42a7733047d', 'dd00db2a-47b5-49d6-b039-3815aaf22141', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('5c5cd341-b9b8-408e-a1d2-044ef686a58b', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{153248975763417237,241521164764994250}', NULL),
	('5c5cd341-b9b8-408e-a1d2-044ef686a58b', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{153248975763417237,241521164764994250}', NULL),
	('25db6fe6-8246-450a-affe-0936e74e734b', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\x173c0387c80d895e490fe2c9709da672', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,158726971552042894}', '{47278015747106825,158726971552042893,158726971552042894}'),
	('25db6fe6-8246-450a-affe-0936e74e734b', 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\x57bd47ad19c4dfa4e8e442b151ee17fa', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,158726971552042894}', NULL),
	('2a2488f1-9a8f-4d42-8236-14d16d72bca2', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 13, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2126-12-31 07:25:10.288057+00', '2126-12-31 07:25:10.288057+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2126-12-31 07:25:10.288155+00', '2126-12-31 07:25:10.288155+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2126-12-31 07:25:10.288159+00', '2126-12-31 07:25:10.288159+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2126-12-31 07:25:10.288161+00', '2126-12-31 07:25:10.288161+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2126-12-31 07:25:10.288163+00', '2126-12-31 07:25:10.288163+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2126-12-31 07:25:10.288165+00', '2126-12-31 07:25:10.288165+00'),
	('dumped', 'ci', 'ci', false, NULL, '2126-12-31 07:25:10.288167+00', '2126-12-31 07:25:10.288167+00');
INSERT INTO public.tokens VALUES
	('\x76f7761f65f5ab435cdca15a774e2fa31480d4a7d20206cc0526403dd13706e5', 'bearer', 'dumped', 'bob', NULL, NULL, 'fe95377480e811c8', NULL),
	('\x942d4dd55eb4d39d69b164e606d6a48088ecbd284d9f5247b7829f0dcc1edbde', 'bearer', 'dumped', 'bob-agent', NULL, NULL, 'fe95377480e811c8', NULL),
	('\x3446ee4d53cb636caa14abbd165dabeee76b8c2b83b7aa2c877658eaa73ba5b9', 'bearer', 'dumped', 'dave', NULL, NULL, '15ffb1ede7dc64e4', NULL),
	('\x067ff491f3d39d9b2e503e00a7f523aaf73fa0180e2a55ad9c6108f182a75b12', 'bearer', 'dumped', 'alice', NULL, NULL, '92b76208895880de', NULL),
	('\xc9b91b6951fd99a1458c41b551a28810736db0e776e9b08915d1acbd223aa9a6', 'bearer', 'dumped', 'alice-agent', NULL, NULL, '92b76208895880de', NULL),
	('\xfad94a0ab9fdcd155abfaef4bd6c3ac1aefee2b0105dca517bfbf0a86ec20cad', 'bearer', 'dumped', 'carol', NULL, NULL, '2e53ec1b5e91c1db', NULL),
	('\x4f1d58b74d79a67d3f40fb9dddaa192af20ef8d14fa601a474b530d8d73d893b', 'bearer', 'dumped', 'ci', NULL, NULL, '90be9035a6580ebe', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '8f48a317-2220-4444-8d86-1a97ac59d36d', '2126-12-31 07:25:10.456317+00', '2064e6b8-5223-4092-9e24-8a554613689d', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 2, '63ddab6a-cf76-4eea-8a62-223d8dc9bb7a', '2126-12-31 07:25:10.467119+00', '5de19691-92d0-47ca-94f9-16966d19718d', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 3, '25db6fe6-8246-450a-affe-0936e74e734b', '2126-12-31 07:25:10.478566+00', 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 4, 'aa48a89e-078c-49c9-a61e-4a1e75cdad2f', '2126-12-31 07:25:10.478566+00', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 5, '5c5cd341-b9b8-408e-a1d2-044ef686a58b', '2126-12-31 07:25:10.49329+00', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 6, '25db6fe6-8246-450a-affe-0936e74e734b', '2126-12-31 07:25:10.513767+00', 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 7, 'aa48a89e-078c-49c9-a61e-4a1e75cdad2f', '2126-12-31 07:25:10.52457+00', '853c1add-c7db-4623-b76f-ac814b0fb72f', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'finished', NULL),
	('dumped', 8, '5c5cd341-b9b8-408e-a1d2-044ef686a58b', '2126-12-31 07:25:10.633091+00', '0ab6b4de-925a-46ab-8e01-c4a9bc5e98bc', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'abandoned', NULL),
	('dumped', 9, '25db6fe6-8246-450a-affe-0936e74e734b', '2126-12-31 07:25:10.658036+00', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 10, '25db6fe6-8246-450a-affe-0936e74e734b', '2126-12-31 07:25:10.658036+00', 'dd00db2a-47b5-49d6-b039-3815aaf22141', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 11, '63ddab6a-cf76-4eea-8a62-223d8dc9bb7a', '2126-12-31 07:25:10.66642+00', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'medium', 'path', 'the same file', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 12, '63ddab6a-cf76-4eea-8a62-223d8dc9bb7a', '2126-12-31 07:25:10.66642+00', '5de19691-92d0-47ca-94f9-16966d19718d', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 13, '8f48a317-2220-4444-8d86-1a97ac59d36d', '2126-12-31 07:25:10.673328+00', 'fb5cf935-2afa-4fd9-a603-8a1aeceb0fd9', 'medium', 'service', 'the same service', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 14, '8f48a317-2220-4444-8d86-1a97ac59d36d', '2126-12-31 07:25:10.673328+00', '2064e6b8-5223-4092-9e24-8a554613689d', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-31 07:30:10.71987+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 38, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 22, true);
SELECT pg_catalog.setval('public.overlap_events_number_seq', 1, false);
SELECT pg_catalog.setval('public.recomputes_id_seq', 12, true);
SELECT pg_catalog.setval('public.uncounted_changes_number_seq', 14, true);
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
