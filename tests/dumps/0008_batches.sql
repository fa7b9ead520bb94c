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
    is_saved boolean := true;
    one record;
BEGIN
    FOR one IN SELECT key, value::bigint FROM json_each_text(versions) ORDER BY key DESC LOOP
        IF one.value = 0 THEN
            INSERT INTO overlap_versions (org, scope) VALUES (in_org, one.key) ON CONFLICT DO NOTHING;
        END IF;
        UPDATE overlap_versions SET version = version + 1, leased_until = '-infinity'
        WHERE org = in_org AND scope = one.key AND version = one.value;
        is_saved := FOUND;
        EXIT WHEN NOT is_saved;
    END LOOP;
    IF is_saved THEN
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
    ELSE
        UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = in_org AND scope = in_repo;
        RETURN NULL;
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-30 05:00:59.700231+00', '{76245577237184049,262447239966661317,262447239966661318}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-30 05:00:59.710014+00', '{47278015747106825,175966602877274701,175966602877274702}');
INSERT INTO public.areas VALUES
	('cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xcd67332bbdad98dd1494e1f59504fc3eb9ca3cc1fa6cab487e1c74e083ba63bf', '\x00b2b08aeebf998ab4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x226fe0e2bfe108599471da3fa7c1257727cafca0e2b98a6ff48e47cc5978fb74', '\x226fe0e2bfe108599471da3fa7c1257727cafca0e2b98a6ff48e47cc5978fb74', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xa81d69f268663bf888aab3e9451adf7494b3503f7e5b94179dd7c47bb6d94c30', '\x0105497e434c763800dbaaa1ab4725093d', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x618ed241f42124b45a93ee2f385c9df1f4df7741de4ef497966ab27961ed40bc', '\xff618ed241f42124b45a93ee2f385c9df1f4df7741de4ef497966ab27961ed40bc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('46f0af02-54f0-43d8-83f4-0bd2a67a2912', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x169d7766807e08942a576678969978da65809b098424c179f20c8e4b315a9916', '\x000510a83cc1fffd89', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('e2c11481-fe5d-41e3-b8cf-a046d382d222', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x226fe0e2bfe108599471da3fa7c1257727cafca0e2b98a6ff48e47cc5978fb74', '\x226fe0e2bfe108599471da3fa7c1257727cafca0e2b98a6ff48e47cc5978fb74', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('77335122-472f-4250-aae2-4c1f4b5df2d0', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x8f70befa8d5f23bb91d105022726446e99fa79192464702a25e075556cca07c6', '\x0105497e434c763800dbaaa1ab4725093d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('e19aaeae-f5ff-4727-953e-768fe7840dc4', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x0a400ecfafd302a45f3a174bfa7c2ab99ccf59b627782b113bf31e5b6fd407b7', '\xb2b08aeebf998ab400afb5b7eaefa7e891', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('cfcaa358-c2d5-4568-8f21-957f63ee8283', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\xacd7ae39c497d502321c09cb20b7f1843e8bf4c5ecca8c2da4aff424e5a43689', '\xb2b08aeebf998ab400b59008a12c0c7042', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('06703716-d3b0-4215-9f56-699bb57862b5', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\xe0be5c66f6fc2b5111ddf42382ed3794b454584024db37fcec530f064f67997b', '\xb2b08aeebf998ab4009cba0da9d0b2aa90', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('4b454db3-fa9c-4900-89dc-efc2a33f659d', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x5d2edf14f844b980c697d6125d53eba5198cc399cbdaf01639528e691b19bd90', '\x00c0748487318e6fc5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('4b454db3-fa9c-4900-89dc-efc2a33f659d', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\x35bbae2e05053b1554b79e1598e53197fda923e19199a08a41d21252371e469e', '\xff35bbae2e05053b1554b79e1598e53197fda923e19199a08a41d21252371e469e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2126-12-30 05:00:59.391361+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(23, 23, 'dumped', '2126-12-30 05:00:59.551452+00', 'overlap.updated', NULL, 'github.com/acme/api', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', '9f3f947c-9d71-47e1-a591-645169593c03', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["e19aaeae-f5ff-4727-953e-768fe7840dc4", "06703716-d3b0-4215-9f56-699bb57862b5"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, 27, 'dumped', '2126-12-30 05:00:59.656613+00', 'item.abandoned', NULL, 'github.com/acme/api', '06703716-d3b0-4215-9f56-699bb57862b5', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(28, 28, 'dumped', '2126-12-30 05:00:59.666411+00', 'overlap.ended', NULL, 'github.com/acme/api', '06703716-d3b0-4215-9f56-699bb57862b5', '66f184a4-0e41-4d9c-b2e2-395a217a8d98', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["06703716-d3b0-4215-9f56-699bb57862b5", "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2126-12-30 05:00:59.666426+00', 'overlap.ended', NULL, 'github.com/acme/api', '06703716-d3b0-4215-9f56-699bb57862b5', '9f3f947c-9d71-47e1-a591-645169593c03', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["06703716-d3b0-4215-9f56-699bb57862b5", "e19aaeae-f5ff-4727-953e-768fe7840dc4"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, 30, 'dumped', '2126-12-30 05:00:59.699684+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', '186a4f7f-1811-4b43-9c19-021a81d8df81', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23", "77335122-472f-4250-aae2-4c1f4b5df2d0"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, 33, 'dumped', '2126-12-30 05:00:59.73941+00', 'item.declared', 'bob', 'github.com/acme/api', '4b454db3-fa9c-4900-89dc-efc2a33f659d', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, 34, 'dumped', '2126-12-30 05:00:59.741418+00', 'ledger.claim', 'bob', 'github.com/acme/api', '4b454db3-fa9c-4900-89dc-efc2a33f659d', NULL, '{"owner": "bob", "entryId": "4b454db3-fa9c-4900-89dc-efc2a33f659d", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(37, 37, 'dumped', '2126-12-30 05:00:59.770201+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "7af0d233-ad82-4d7d-bd35-a6206e1abe44", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(24, 24, 'dumped', '2126-12-30 05:00:59.558373+00', 'overlap.ended', NULL, 'github.com/acme/api', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', '48b813f3-8432-4fb3-81e8-1a6bbb5c7ab8', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["cfcaa358-c2d5-4568-8f21-957f63ee8283", "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, 25, 'dumped', '2126-12-30 05:00:59.558427+00', 'overlap.ended', NULL, 'github.com/acme/api', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', '673b7608-2f3d-410f-abc5-ac126c42f93d', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["cfcaa358-c2d5-4568-8f21-957f63ee8283", "06703716-d3b0-4215-9f56-699bb57862b5"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2126-12-30 05:00:59.558431+00', 'overlap.ended', NULL, 'github.com/acme/api', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', '45450ebb-3881-4d19-aa07-33212e84fe2a', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["cfcaa358-c2d5-4568-8f21-957f63ee8283", "e19aaeae-f5ff-4727-953e-768fe7840dc4"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(31, 31, 'dumped', '2126-12-30 05:00:59.709517+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', '9b892088-e333-47f0-92af-13cd4cb16c47', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23", "e19aaeae-f5ff-4727-953e-768fe7840dc4"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(35, 35, 'dumped', '2126-12-30 05:00:59.758029+00', 'item.updated', 'bob', 'github.com/acme/api', '4b454db3-fa9c-4900-89dc-efc2a33f659d', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, 36, 'dumped', '2126-12-30 05:00:59.759424+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '4b454db3-fa9c-4900-89dc-efc2a33f659d', NULL, '{"owner": "bob", "entryId": "d005be16-c810-4849-afab-9b6d4e8a9910", "imported": false, "superseded": [], "closedEntryIds": ["4b454db3-fa9c-4900-89dc-efc2a33f659d"]}'),
	(38, 38, 'dumped', '2126-12-30 05:00:59.777432+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "e3fc61e9-5687-4b0b-8326-adb3cefced0c", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(32, 32, 'dumped', '2126-12-30 05:00:59.722164+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'd356dfb9-c4ca-4f71-972d-bb3649376ec9', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23", "e2c11481-fe5d-41e3-b8cf-a046d382d222"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(1, 1, 'dumped', '2126-12-30 05:00:59.23514+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 15}'),
	(2, 2, 'dumped', '2126-12-30 05:00:59.309783+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2126-12-30 05:00:59.40075+00', 'item.declared', 'alice', 'github.com/acme/api', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2126-12-30 05:00:59.412985+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '46f0af02-54f0-43d8-83f4-0bd2a67a2912', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2126-12-30 05:00:59.418594+00', 'item.declared', 'bob', 'github.com/acme/secret', 'e2c11481-fe5d-41e3-b8cf-a046d382d222', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2126-12-30 05:00:59.424627+00', 'item.declared', 'ci', 'github.com/acme/api', '77335122-472f-4250-aae2-4c1f4b5df2d0', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2126-12-30 05:00:59.435271+00', 'item.declared', 'dave', 'github.com/acme/api', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, 9, 'dumped', '2126-12-30 05:00:59.496949+00', 'item.declared', 'dave', 'github.com/acme/api', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, 10, 'dumped', '2126-12-30 05:00:59.50184+00', 'overlap.opened', NULL, 'github.com/acme/secret', 'e2c11481-fe5d-41e3-b8cf-a046d382d222', 'd356dfb9-c4ca-4f71-972d-bb3649376ec9', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["e2c11481-fe5d-41e3-b8cf-a046d382d222", "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(11, 11, 'dumped', '2126-12-30 05:00:59.502524+00', 'overlap.opened', NULL, 'github.com/acme/api', '77335122-472f-4250-aae2-4c1f4b5df2d0', '186a4f7f-1811-4b43-9c19-021a81d8df81', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["77335122-472f-4250-aae2-4c1f4b5df2d0", "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, 12, 'dumped', '2126-12-30 05:00:59.502543+00', 'overlap.opened', NULL, 'github.com/acme/api', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', '9b892088-e333-47f0-92af-13cd4cb16c47', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["e19aaeae-f5ff-4727-953e-768fe7840dc4", "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, 13, 'dumped', '2126-12-30 05:00:59.511014+00', 'item.declared', 'dave', 'github.com/acme/api', '06703716-d3b0-4215-9f56-699bb57862b5', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(14, 14, 'dumped', '2126-12-30 05:00:59.523138+00', 'overlap.opened', NULL, 'github.com/acme/api', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', '48b813f3-8432-4fb3-81e8-1a6bbb5c7ab8', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["cfcaa358-c2d5-4568-8f21-957f63ee8283", "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, 15, 'dumped', '2126-12-30 05:00:59.523286+00', 'overlap.opened', NULL, 'github.com/acme/api', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', '45450ebb-3881-4d19-aa07-33212e84fe2a', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["cfcaa358-c2d5-4568-8f21-957f63ee8283", "e19aaeae-f5ff-4727-953e-768fe7840dc4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, 16, 'dumped', '2126-12-30 05:00:59.532041+00', 'overlap.opened', NULL, 'github.com/acme/api', '06703716-d3b0-4215-9f56-699bb57862b5', '66f184a4-0e41-4d9c-b2e2-395a217a8d98', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["06703716-d3b0-4215-9f56-699bb57862b5", "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, 17, 'dumped', '2126-12-30 05:00:59.532053+00', 'overlap.opened', NULL, 'github.com/acme/api', '06703716-d3b0-4215-9f56-699bb57862b5', '673b7608-2f3d-410f-abc5-ac126c42f93d', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["06703716-d3b0-4215-9f56-699bb57862b5", "cfcaa358-c2d5-4568-8f21-957f63ee8283"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, 18, 'dumped', '2126-12-30 05:00:59.532056+00', 'overlap.opened', NULL, 'github.com/acme/api', '06703716-d3b0-4215-9f56-699bb57862b5', '9f3f947c-9d71-47e1-a591-645169593c03', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["06703716-d3b0-4215-9f56-699bb57862b5", "e19aaeae-f5ff-4727-953e-768fe7840dc4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, 19, 'dumped', '2126-12-30 05:00:59.545259+00', 'item.updated', 'dave', 'github.com/acme/api', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2126-12-30 05:00:59.549323+00', 'item.finished', 'dave', 'github.com/acme/api', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, 21, 'dumped', '2126-12-30 05:00:59.551432+00', 'overlap.updated', NULL, 'github.com/acme/api', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', '45450ebb-3881-4d19-aa07-33212e84fe2a', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["e19aaeae-f5ff-4727-953e-768fe7840dc4", "cfcaa358-c2d5-4568-8f21-957f63ee8283"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, 22, 'dumped', '2126-12-30 05:00:59.551446+00', 'overlap.updated', NULL, 'github.com/acme/api', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', '9b892088-e333-47f0-92af-13cd4cb16c47', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["e19aaeae-f5ff-4727-953e-768fe7840dc4", "cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23"], "acknowledged": [false, false], "sharedAreaCount": 1}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x2e3c246b7d0c4bfdc6ae10023cfc8e709512d240e59738b8fe65f14809e07de8', 'github.com/acme/api', '{0}', true, '2126-12-30 05:00:59.386731+00');
INSERT INTO public.code_uses VALUES
	(1, '\x886baf0533245e96fbff02331589b93f7146d92d65963eb9b0645e8b09eeae94', '\xa81d69f268663bf888aab3e9451adf7494b3503f7e5b94179dd7c47bb6d94c30', '\x0510a83cc1fffd8900e62182afb5b7cde7', '\x0105497e434c763800dbaaa1ab4725093d');
INSERT INTO public.credentials VALUES
	('UA5HYVJSCOLTRY56DN3PNIX7OMDSX2NVKRB3IP2KA25545PZSIAPO2S4', 'dumped', 'bob', '2126-12-30 05:00:59.30255+00', NULL, '5a1fcad6a822c9c9', NULL, NULL),
	('UCXKARQ2VIBQNWXP5H3VQCU54TZNVL4HC3CMYHAEWZHX4QQPH2QUCBHE', 'dumped', 'bob-agent', '2126-12-30 05:00:59.30276+00', NULL, '5a1fcad6a822c9c9', NULL, NULL),
	('UCFDBL5QOUCMTGN4OYBL3JG22V6PIR7MNBAIGA3AAT7NRVU63H7TM47C', 'dumped', 'dave', '2126-12-30 05:00:59.304991+00', NULL, '8028aaf545001b37', NULL, NULL),
	('UAJIRS6GV7HXQ5VSNQQZICQVMNHVPE3W6O23P63Y7SNI2MB3U34VP3PS', 'dumped', 'alice', '2126-12-30 05:00:59.30628+00', NULL, '1578591d54940a7d', NULL, NULL),
	('UDDOCVU5FQFLH6MS7CEFZN44NQFP6DZAUZTL3GDG3B6PEX2UVE7PMOGU', 'dumped', 'alice-agent', '2126-12-30 05:00:59.306295+00', NULL, '1578591d54940a7d', NULL, NULL),
	('UAO7XTLDUWDBSCQMADT3DKNLQHN4YTCCPAUU7XOJA6DA345FJBZEXABL', 'dumped', 'carol', '2126-12-30 05:00:59.307661+00', NULL, '3f670751232e16f9', NULL, NULL),
	('UDTEAMYPNHEID4MBPU5BXLUW4JCIF2MKWI5HAGJ7XPTNC5I6NXANXU2P', 'dumped', 'ci', '2126-12-30 05:00:59.308909+00', NULL, '739a599f45cae6af', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16895 16590');
INSERT INTO public.devices VALUES
	('5a1fcad6a822c9c9', 'dumped', 'bob', '', 'root@vm', '2126-12-30 05:00:59.301015+00', NULL, NULL),
	('8028aaf545001b37', 'dumped', 'dave', '', 'root@vm', '2126-12-30 05:00:59.304463+00', NULL, NULL),
	('1578591d54940a7d', 'dumped', 'alice', '', 'root@vm', '2126-12-30 05:00:59.305836+00', NULL, NULL),
	('3f670751232e16f9', 'dumped', 'carol', '', 'root@vm', '2126-12-30 05:00:59.307247+00', NULL, NULL),
	('739a599f45cae6af', 'dumped', 'ci', '', 'root@vm', '2126-12-30 05:00:59.308436+00', NULL, NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '735', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', '2126-12-30 05:00:59.403006+00'),
	('dumped', 'github.com/acme/api', '735', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', '2126-12-30 05:00:59.403229+00'),
	('dumped', 'github.com/acme/api', '737', '46f0af02-54f0-43d8-83f4-0bd2a67a2912', '2126-12-30 05:00:59.414467+00'),
	('dumped', '', '738', 'e2c11481-fe5d-41e3-b8cf-a046d382d222', '2126-12-30 05:00:59.418886+00'),
	('dumped', 'github.com/acme/secret', '738', 'e2c11481-fe5d-41e3-b8cf-a046d382d222', '2126-12-30 05:00:59.418898+00'),
	('dumped', 'github.com/acme/api', '741', '77335122-472f-4250-aae2-4c1f4b5df2d0', '2126-12-30 05:00:59.425659+00'),
	('dumped', 'github.com/acme/api', '744', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', '2126-12-30 05:00:59.435566+00'),
	('dumped', 'github.com/acme/api', '747', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', '2126-12-30 05:00:59.498429+00'),
	('dumped', 'github.com/acme/api', '752', '06703716-d3b0-4215-9f56-699bb57862b5', '2126-12-30 05:00:59.512403+00'),
	('dumped', 'github.com/acme/api', '760', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', '2126-12-30 05:00:59.545618+00'),
	('dumped', 'github.com/acme/api', '762', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', '2126-12-30 05:00:59.549507+00'),
	('dumped', 'github.com/acme/api', '770', '06703716-d3b0-4215-9f56-699bb57862b5', '2126-12-30 05:00:59.657683+00'),
	('dumped', 'github.com/acme/api', '781', '4b454db3-fa9c-4900-89dc-efc2a33f659d', '2126-12-30 05:00:59.740164+00'),
	('dumped', 'github.com/acme/api', '786', '4b454db3-fa9c-4900-89dc-efc2a33f659d', '2126-12-30 05:00:59.758305+00');
INSERT INTO public.items VALUES
	('cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x1c69794da4052d7ce76a26ed2e95e400972d3c9626d045373ab11311becf3d3b', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'active', 0, 1, 0, '2126-12-30 05:00:59.399968+00', '2126-12-30 05:00:59.399968+00', '2126-12-30 05:15:59.399968+00', '2126-12-30 05:15:59.399968+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('46f0af02-54f0-43d8-83f4-0bd2a67a2912', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '8bce7e1894e14c58bd214bac51e42a33', '\x9f092ca1f529a95bff03fbead3ee68e2b0d511134221f2b5bf3e8c11dffc97e5', NULL, NULL, NULL, NULL, NULL, NULL, 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'github.com/acme/api', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'active', 0, 1, 0, '2126-12-30 05:00:59.412338+00', '2126-12-30 05:00:59.412338+00', '2126-12-30 05:15:59.412338+00', '2126-12-30 05:15:59.412338+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('e2c11481-fe5d-41e3-b8cf-a046d382d222', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '2b8f8c79957b423ca17e16bc5824d83d', '\xf7f0136ffe0a683ee4882be8e4047a9c0913401efac6114b6990527585dd3ed1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'e2c11481-fe5d-41e3-b8cf-a046d382d222', 'active', 0, 1, 0, '2126-12-30 05:00:59.418493+00', '2126-12-30 05:00:59.418493+00', '2126-12-30 05:15:59.418493+00', '2126-12-30 05:15:59.418493+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('77335122-472f-4250-aae2-4c1f4b5df2d0', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '0fb8d077041241a09af2ac8d95ea1b02', '\x9bb237f93c368b991ea62acbe3efb4b62f2b5ad16689fcf4925d274324c4a036', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '77335122-472f-4250-aae2-4c1f4b5df2d0', 'active', 0, 1, 0, '2126-12-30 05:00:59.424479+00', '2126-12-30 05:00:59.424479+00', '2126-12-31 05:00:59.424479+00', '2126-12-31 05:00:59.424479+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('e19aaeae-f5ff-4727-953e-768fe7840dc4', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '2d22bcf48abc4fed9582fe7b0941894d', '\x779e1c48c3a9b3d37f9ffbd08a352fe6fc6dfddf9c44f3d7135b38f4596a411a', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, 'e19aaeae-f5ff-4727-953e-768fe7840dc4', 'paused', 4, 2, 1, '2126-12-30 05:00:59.43514+00', '2126-12-30 05:00:59.545112+00', '2126-12-31 05:00:59.545105+00', '2126-12-30 05:15:59.43514+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('cfcaa358-c2d5-4568-8f21-957f63ee8283', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '35031b56586c4a1db2550ae4074add4b', '\x38a1702830ab60f64b2adc188011752d05426fddb64c69b7d2eb32bbd2a38f82', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, 'cfcaa358-c2d5-4568-8f21-957f63ee8283', 'finished', 0, 2, 0, '2126-12-30 05:00:59.496506+00', '2126-12-30 05:00:59.54909+00', '2126-12-30 05:15:59.496506+00', '2126-12-30 05:15:59.496506+00', '2126-12-30 05:00:59.54909+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('06703716-d3b0-4215-9f56-699bb57862b5', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '0d69d8e125d1418fbc0dc48b0e1763db', '\xfbc1d1c721917814128886b13cd5dedf64897a8a7034c9c10f1d09834e9ba73d', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '06703716-d3b0-4215-9f56-699bb57862b5', 'abandoned', 0, 2, 0, '2126-12-30 05:00:59.510635+00', '2126-12-30 05:00:59.561385+00', '2126-12-30 05:00:59.561385+00', '2126-12-30 05:00:59.561385+00', '2126-12-30 05:00:59.561385+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('4b454db3-fa9c-4900-89dc-efc2a33f659d', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:4b454db3-fa9c-4900-89dc-efc2a33f659d', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '4b454db3-fa9c-4900-89dc-efc2a33f659d', 'active', 1, 2, 1, '2126-12-30 05:00:59.739251+00', '2126-12-30 05:00:59.75792+00', '2126-12-30 09:00:59.755559+00', '2126-12-30 09:00:59.736332+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('d005be16-c810-4849-afab-9b6d4e8a9910', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x784f5ba9d3be349b35a7b3c6ef3effe371fda9591f1c5fea4890c7086fd32fd1', NULL, 'story', '{d005be16-c810-4849-afab-9b6d4e8a9910,4b454db3-fa9c-4900-89dc-efc2a33f659d,4b454db3-fa9c-4900-89dc-efc2a33f659d}', '4b454db3-fa9c-4900-89dc-efc2a33f659d', true, '{4b454db3-fa9c-4900-89dc-efc2a33f659d}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-30T09:00:59.755559Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/4b454db3-fa9c-4900-89dc-efc2a33f659d","url":"workreg://dumped/ledger/d005be16-c810-4849-afab-9b6d4e8a9910","createdAt":"2126-12-30T05:00:59.755559Z","author":"bob","earlierUrls":["workreg://dumped/ledger/4b454db3-fa9c-4900-89dc-efc2a33f659d"],"itemId":"4b454db3-fa9c-4900-89dc-efc2a33f659d"}', '2126-12-30 05:00:59.755559+00', DEFAULT),
	('4b454db3-fa9c-4900-89dc-efc2a33f659d', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\xcd9a66288dacbe95121beb9f96c0235d07308491b0d18e74c9eb81bb83e7a6a0', NULL, 'story', '{4b454db3-fa9c-4900-89dc-efc2a33f659d,4b454db3-fa9c-4900-89dc-efc2a33f659d}', '4b454db3-fa9c-4900-89dc-efc2a33f659d', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-30T09:00:59.736332Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/4b454db3-fa9c-4900-89dc-efc2a33f659d","createdAt":"2126-12-30T05:00:59.736332Z","author":"bob","itemId":"4b454db3-fa9c-4900-89dc-efc2a33f659d"}', '2126-12-30 05:00:59.736332+00', DEFAULT),
	('7af0d233-ad82-4d7d-bd35-a6206e1abe44', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x4c1b3c1d638ae524d94d2c375b0a99a11ce08a03e5e44419061c741725ddbce0', NULL, 'story', '{7af0d233-ad82-4d7d-bd35-a6206e1abe44}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/7af0d233-ad82-4d7d-bd35-a6206e1abe44","createdAt":"2126-12-30T05:00:59.767997Z","author":"bob"}', '2126-12-30 05:00:59.767997+00', DEFAULT),
	('e3fc61e9-5687-4b0b-8326-adb3cefced0c', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xd7d0ef97381e77553a2e7c8afa1677e621afa1cc868fe141bfaab66de37763ca', NULL, 'story', '{e3fc61e9-5687-4b0b-8326-adb3cefced0c}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/e3fc61e9-5687-4b0b-8326-adb3cefced0c","createdAt":"2126-12-30T05:00:59.775480Z","author":"bob"}', '2126-12-30 05:00:59.77548+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-30 05:00:55.721077+00', false),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2126-12-30 05:00:55.721077+00', false),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2126-12-30 05:00:55.721077+00', false),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2126-12-30 05:00:55.721077+00', false),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2126-12-30 05:00:55.721077+00', true),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2126-12-30 05:00:55.721077+00', false),
	('0007_sending.sql', '2aee81bff280ad53d740a1be652a9d53f0f21a6ea3aa7a7b421cc5254c78a467', '2126-12-30 05:00:55.721077+00', true),
	('0008_batches.sql', '15da7fcbff768ada48b7e2a0c4cb85fef5a5461362c1075ceced801271afa9f5', '2126-12-30 05:00:55.721077+00', true);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\xac2c367e7c6e563fb4161fe45cfb1ad079b58263d22b6d2af5ab8631002e0eaf11703241ef8cb845721797332632d9d2c3fff861002b4d774fa76d17', 1, '2126-12-30 05:00:59.196611+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('66f184a4-0e41-4d9c-b2e2-395a217a8d98', '06703716-d3b0-4215-9f56-699bb57862b5', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{56371441068180182,153248975763417237}', NULL),
	('66f184a4-0e41-4d9c-b2e2-395a217a8d98', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', '06703716-d3b0-4215-9f56-699bb57862b5', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{56371441068180182,153248975763417237}', NULL),
	('9b892088-e333-47f0-92af-13cd4cb16c47', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\x5f08c508ee7ff284897ed00132e2cdc5', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,175966602877274702}', '{47278015747106825,175966602877274701,175966602877274702}'),
	('48b813f3-8432-4fb3-81e8-1a6bbb5c7ab8', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{128063663413823294,254132036445095477}', NULL),
	('48b813f3-8432-4fb3-81e8-1a6bbb5c7ab8', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{128063663413823294,254132036445095477}', NULL),
	('45450ebb-3881-4d19-aa07-33212e84fe2a', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('45450ebb-3881-4d19-aa07-33212e84fe2a', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('673b7608-2f3d-410f-abc5-ac126c42f93d', '06703716-d3b0-4215-9f56-699bb57862b5', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('673b7608-2f3d-410f-abc5-ac126c42f93d', 'cfcaa358-c2d5-4568-8f21-957f63ee8283', '06703716-d3b0-4215-9f56-699bb57862b5', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('9f3f947c-9d71-47e1-a591-645169593c03', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', '06703716-d3b0-4215-9f56-699bb57862b5', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('186a4f7f-1811-4b43-9c19-021a81d8df81', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', '77335122-472f-4250-aae2-4c1f4b5df2d0', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\xbaccd1cf8c0a41991c3930bbdea8468d', 'the same file', NULL, '{76245577237184049,262447239966661318}', '{76245577237184049,262447239966661317,262447239966661318}'),
	('186a4f7f-1811-4b43-9c19-021a81d8df81', '77335122-472f-4250-aae2-4c1f4b5df2d0', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\xb95484e460f013375df62519a82b789d', 'the same file', NULL, '{76245577237184049,262447239966661318}', NULL),
	('9b892088-e333-47f0-92af-13cd4cb16c47', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\x83b306f0c9d088d9be8502d876db294a', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,175966602877274702}', NULL),
	('d356dfb9-c4ca-4f71-972d-bb3649376ec9', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'e2c11481-fe5d-41e3-b8cf-a046d382d222', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\x4b7d973cb4406e576983e626ea3ef35b', 'the same service', NULL, '{75053727608908410,230734468507322281}', '{75053727608908409,75053727608908410,230734468507322281}'),
	('d356dfb9-c4ca-4f71-972d-bb3649376ec9', 'e2c11481-fe5d-41e3-b8cf-a046d382d222', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\x361a214bf7f9e5173344247b6cd2d2f8', 'the same service', NULL, '{75053727608908410,230734468507322281}', NULL),
	('9f3f947c-9d71-47e1-a591-645169593c03', '06703716-d3b0-4215-9f56-699bb57862b5', 'e19aaeae-f5ff-4727-953e-768fe7840dc4', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 13, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2126-12-30 05:00:59.300053+00', '2126-12-30 05:00:59.300053+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2126-12-30 05:00:59.300155+00', '2126-12-30 05:00:59.300155+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2126-12-30 05:00:59.30016+00', '2126-12-30 05:00:59.30016+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2126-12-30 05:00:59.300163+00', '2126-12-30 05:00:59.300163+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2126-12-30 05:00:59.300165+00', '2126-12-30 05:00:59.300165+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2126-12-30 05:00:59.300167+00', '2126-12-30 05:00:59.300167+00'),
	('dumped', 'ci', 'ci', false, NULL, '2126-12-30 05:00:59.300169+00', '2126-12-30 05:00:59.300169+00');
INSERT INTO public.tokens VALUES
	('\x6e05b6aabd54e33e4e335f851930c1ba139624d31f34440bede8f7ed9777333f', 'bearer', 'dumped', 'bob', NULL, NULL, '5a1fcad6a822c9c9', NULL),
	('\x5d166324e423b79f60a82a829f001fb8222e3b52e82a3ca8eb347f87662fe6ff', 'bearer', 'dumped', 'bob-agent', NULL, NULL, '5a1fcad6a822c9c9', NULL),
	('\xa1ae72313c33729779ca75ae083448e46804952a51b639972af63c911d53fdae', 'bearer', 'dumped', 'dave', NULL, NULL, '8028aaf545001b37', NULL),
	('\xbd569ac9a7e5f630ef154e9f0e29c514699f85904e2ce972f03d2ef551ff61e4', 'bearer', 'dumped', 'alice', NULL, NULL, '1578591d54940a7d', NULL),
	('\x8c3b9fdcbc2b61db94ffb3dacfb8e4a711e90dd7be8166e3daa4736103aabc05', 'bearer', 'dumped', 'alice-agent', NULL, NULL, '1578591d54940a7d', NULL),
	('\xc1cacc180a4fe5bfaa3872a20b76f5ce9ffaee95aa5ac13cc3270e52d61998a7', 'bearer', 'dumped', 'carol', NULL, NULL, '3f670751232e16f9', NULL),
	('\x9ae11a430dd4b4ceb5ae187983e74b9f8cbef577189c67512078c7b836a2f49b', 'bearer', 'dumped', 'ci', NULL, NULL, '739a599f45cae6af', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, 'd356dfb9-c4ca-4f71-972d-bb3649376ec9', '2126-12-30 05:00:59.489755+00', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 2, '186a4f7f-1811-4b43-9c19-021a81d8df81', '2126-12-30 05:00:59.500603+00', '77335122-472f-4250-aae2-4c1f4b5df2d0', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 3, '9b892088-e333-47f0-92af-13cd4cb16c47', '2126-12-30 05:00:59.500603+00', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 4, '48b813f3-8432-4fb3-81e8-1a6bbb5c7ab8', '2126-12-30 05:00:59.516834+00', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 5, '66f184a4-0e41-4d9c-b2e2-395a217a8d98', '2126-12-30 05:00:59.531674+00', '06703716-d3b0-4215-9f56-699bb57862b5', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 6, '9b892088-e333-47f0-92af-13cd4cb16c47', '2126-12-30 05:00:59.550258+00', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 7, '48b813f3-8432-4fb3-81e8-1a6bbb5c7ab8', '2126-12-30 05:00:59.55763+00', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'finished', NULL),
	('dumped', 8, '66f184a4-0e41-4d9c-b2e2-395a217a8d98', '2126-12-30 05:00:59.665678+00', '06703716-d3b0-4215-9f56-699bb57862b5', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'abandoned', NULL),
	('dumped', 9, '186a4f7f-1811-4b43-9c19-021a81d8df81', '2126-12-30 05:00:59.698657+00', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'medium', 'path', 'the same file', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 10, '186a4f7f-1811-4b43-9c19-021a81d8df81', '2126-12-30 05:00:59.698657+00', '77335122-472f-4250-aae2-4c1f4b5df2d0', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 11, '9b892088-e333-47f0-92af-13cd4cb16c47', '2126-12-30 05:00:59.708549+00', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 12, 'd356dfb9-c4ca-4f71-972d-bb3649376ec9', '2126-12-30 05:00:59.721284+00', 'cc282fb6-5c0a-4005-aa3b-8c3d14ef3a23', 'medium', 'service', 'the same service', false, true, false, NULL, NULL, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-30 05:05:59.780131+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 38, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 22, true);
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
