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
CREATE FUNCTION public.save_batch(in_org text, in_repo text, versions json, done bigint[], sides json, ends json, events text, entries json, logged json, batch uuid, crowds json, revisit uuid[], left_by_a_partner uuid[]) RETURNS json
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
        IF left_by_a_partner <> '{}' THEN
            revisit := revisit || ARRAY(
                SELECT each FROM unnest(left_by_a_partner) AS each
                WHERE (SELECT 1 FROM overlap_sides WHERE item_id = each AND end_reason IS NULL LIMIT 1) IS NULL);
        END IF;
        IF revisit <> '{}' THEN
            INSERT INTO recomputes (org, repo, declared_by, item_id, background)
            SELECT org, repo, declared_by, id, true FROM items i
            WHERE id = ANY(revisit) AND ended_at IS NULL
              AND (SELECT 1 FROM recomputes WHERE item_id = i.id AND added_slots IS NULL LIMIT 1) IS NULL;
        END IF;
    ELSE
        UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = in_org AND scope = in_repo;
    END IF;
    RETURN json_build_array(
        is_saved,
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
CREATE FUNCTION public.write_changes(in_org text, sides json, ends json, events text, entries json, logged json, batch uuid) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    alike record;
BEGIN
    FOR alike IN
        SELECT * FROM json_to_recordset(ends) AS e(reason text, ending text, merged_at timestamptz, ids uuid[])
    LOOP
        WITH ended AS (
            UPDATE overlap_sides SET end_reason = alike.reason, version = version + 1, digest = ''
            WHERE id = ANY(alike.ids)
            RETURNING id, item_id, other_id, risk, level, reason
        )
        INSERT INTO uncounted_changes (
            org, overlap_id, item_id, risk, level, reason, has_ended, ending, merged_at)
        SELECT in_org, id, item_id, risk, level, reason, true, alike.ending, alike.merged_at
        FROM ended WHERE risk <> 'low' AND item_id < other_id;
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
    IF entries::text <> '[]' THEN
        INSERT INTO audit (org, action, actor, repo, item_id, overlap_id, detail)
        SELECT in_org, e.* FROM json_to_recordset(entries)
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
    added_slots json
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-30 00:12:38.456144+00', '{7568081024395705,7568081024395706,76245577237184049}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-30 00:12:38.470085+00', '{47278015747106825,232207122374190193,232207122374190194}');
INSERT INTO public.areas VALUES
	('130aa097-85c3-4644-831e-f5bf3824a228', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xf6592a7bf8150cc3da6db96529e592cd367ad483aea508ca96f8ed392c95718d', '\x00d19e9d5d6bc0bfff', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('130aa097-85c3-4644-831e-f5bf3824a228', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x693809578c0b72eda23e569c98d196e8b0c18f4f935e68c54ec211c923ab5aab', '\x693809578c0b72eda23e569c98d196e8b0c18f4f935e68c54ec211c923ab5aab', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('130aa097-85c3-4644-831e-f5bf3824a228', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\x60c5de6db3dd68b38e2ca1cec4f7b01bd9e5bdcc1894aad100adec41b78c6087', '\x26d7860a2c2836a8000b4500f4ffff65e2', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('130aa097-85c3-4644-831e-f5bf3824a228', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x9c235c9f108e02c2295d99d119da0a2fff51a347c86ec4735091e513153ab809', '\xff9c235c9f108e02c2295d99d119da0a2fff51a347c86ec4735091e513153ab809', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('21cc10d2-6b33-4863-a23d-ba80bfd309ec', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x1ced863befdfb49044081bda721a8c8eb2f136006e01db6eb59ad79a19ea266c', '\x000970fb774d09d3d0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x693809578c0b72eda23e569c98d196e8b0c18f4f935e68c54ec211c923ab5aab', '\x693809578c0b72eda23e569c98d196e8b0c18f4f935e68c54ec211c923ab5aab', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('20e57518-3a28-46b9-8352-41c0d3ab96df', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\xc962de6c74b2d50bc49183ec13b6a5987dcb073bc81f8b12e6e31150293a5018', '\x26d7860a2c2836a8000b4500f4ffff65e2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('f67437f7-4ed1-48a4-8838-6b39221ba163', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x455133433a5213947c5ecfcf425e1c161a02b8435312968216140f1addfc75bc', '\xd19e9d5d6bc0bfff00ace7c00fc549d31e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('af12d189-4c17-4408-8fc0-26550a2a0ac6', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x458803784b1b3f41033481bb02f2edf1b3ad4a6868584d9507f88127dc49f395', '\xd19e9d5d6bc0bfff00263e0c80f4bc5e00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('f28948ea-f32a-4a59-8219-76168ee1d81f', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x312cfc63cc04f6e0567395f79a48f328b43ab1cd5412984eb8231cd7a850c6e0', '\xd19e9d5d6bc0bfff000b86ed568ee76487', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('357e0b99-7792-4212-ba39-b53111828f64', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x65bf2a00252c076023cd8a72a3eb89864aa7a7f53cf874287765d7770b6970d7', '\x00967777e16acb09d1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('357e0b99-7792-4212-ba39-b53111828f64', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\x770908629d64834f9da9c848884173234b9595ad6149124db21bbb3f5998a07d', '\xff770908629d64834f9da9c848884173234b9595ad6149124db21bbb3f5998a07d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2126-12-30 00:12:37.841244+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(23, 23, 'dumped', '2126-12-30 00:12:38.064612+00', 'overlap.updated', NULL, 'github.com/acme/api', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'f255582c-d8ee-45b3-b0cd-67717b3e61b0', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["f67437f7-4ed1-48a4-8838-6b39221ba163", "af12d189-4c17-4408-8fc0-26550a2a0ac6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(32, 32, 'dumped', '2126-12-30 00:12:38.480338+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '130aa097-85c3-4644-831e-f5bf3824a228', 'a8522135-00c3-415b-81d3-ed87299e0fab', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["130aa097-85c3-4644-831e-f5bf3824a228", "5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(24, 24, 'dumped', '2126-12-30 00:12:38.081915+00', 'overlap.ended', NULL, 'github.com/acme/api', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'e8245cd0-e595-456b-942a-ff7c4cab6416', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["af12d189-4c17-4408-8fc0-26550a2a0ac6", "130aa097-85c3-4644-831e-f5bf3824a228"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, 25, 'dumped', '2126-12-30 00:12:38.081977+00', 'overlap.ended', NULL, 'github.com/acme/api', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', '1929ca49-9fde-46b0-afc9-d44746bc49ca', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["af12d189-4c17-4408-8fc0-26550a2a0ac6", "f28948ea-f32a-4a59-8219-76168ee1d81f"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2126-12-30 00:12:38.081986+00', 'overlap.ended', NULL, 'github.com/acme/api', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'f255582c-d8ee-45b3-b0cd-67717b3e61b0', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["af12d189-4c17-4408-8fc0-26550a2a0ac6", "f67437f7-4ed1-48a4-8838-6b39221ba163"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(31, 31, 'dumped', '2126-12-30 00:12:38.469304+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '130aa097-85c3-4644-831e-f5bf3824a228', 'e9c56b7a-666e-454a-991e-84b862164a1a', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["130aa097-85c3-4644-831e-f5bf3824a228", "f67437f7-4ed1-48a4-8838-6b39221ba163"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(38, 38, 'dumped', '2126-12-30 00:12:38.54983+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "bb2577a6-6c02-4947-bc01-45eaf36440f2", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(1, 1, 'dumped', '2126-12-30 00:12:37.612657+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 15}'),
	(2, 2, 'dumped', '2126-12-30 00:12:37.728068+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2126-12-30 00:12:37.854716+00', 'item.declared', 'alice', 'github.com/acme/api', '130aa097-85c3-4644-831e-f5bf3824a228', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2126-12-30 00:12:37.872334+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '21cc10d2-6b33-4863-a23d-ba80bfd309ec', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "130aa097-85c3-4644-831e-f5bf3824a228", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2126-12-30 00:12:37.887347+00', 'item.declared', 'bob', 'github.com/acme/secret', '5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2126-12-30 00:12:37.931232+00', 'item.declared', 'ci', 'github.com/acme/api', '20e57518-3a28-46b9-8352-41c0d3ab96df', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2126-12-30 00:12:37.95742+00', 'item.declared', 'dave', 'github.com/acme/api', 'f67437f7-4ed1-48a4-8838-6b39221ba163', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, 9, 'dumped', '2126-12-30 00:12:37.961926+00', 'overlap.opened', NULL, 'github.com/acme/api', '20e57518-3a28-46b9-8352-41c0d3ab96df', '3fce5574-0e39-4fb0-a845-e869541e19f0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["20e57518-3a28-46b9-8352-41c0d3ab96df", "130aa097-85c3-4644-831e-f5bf3824a228"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(10, 10, 'dumped', '2126-12-30 00:12:37.972334+00', 'item.declared', 'dave', 'github.com/acme/api', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, 11, 'dumped', '2126-12-30 00:12:37.973969+00', 'overlap.opened', NULL, 'github.com/acme/secret', '5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', 'a8522135-00c3-415b-81d3-ed87299e0fab', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737", "130aa097-85c3-4644-831e-f5bf3824a228"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, 12, 'dumped', '2126-12-30 00:12:37.986096+00', 'overlap.opened', NULL, 'github.com/acme/api', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'e9c56b7a-666e-454a-991e-84b862164a1a', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["f67437f7-4ed1-48a4-8838-6b39221ba163", "130aa097-85c3-4644-831e-f5bf3824a228"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, 13, 'dumped', '2126-12-30 00:12:37.98814+00', 'item.declared', 'dave', 'github.com/acme/api', 'f28948ea-f32a-4a59-8219-76168ee1d81f', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(14, 14, 'dumped', '2126-12-30 00:12:38.014695+00', 'overlap.opened', NULL, 'github.com/acme/api', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'f255582c-d8ee-45b3-b0cd-67717b3e61b0', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["af12d189-4c17-4408-8fc0-26550a2a0ac6", "f67437f7-4ed1-48a4-8838-6b39221ba163"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(34, 34, 'dumped', '2126-12-30 00:12:38.499087+00', 'ledger.claim', 'bob', 'github.com/acme/api', '357e0b99-7792-4212-ba39-b53111828f64', NULL, '{"owner": "bob", "entryId": "357e0b99-7792-4212-ba39-b53111828f64", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(15, 15, 'dumped', '2126-12-30 00:12:38.014724+00', 'overlap.opened', NULL, 'github.com/acme/api', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'e8245cd0-e595-456b-942a-ff7c4cab6416', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["af12d189-4c17-4408-8fc0-26550a2a0ac6", "130aa097-85c3-4644-831e-f5bf3824a228"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, 16, 'dumped', '2126-12-30 00:12:38.014728+00', 'overlap.opened', NULL, 'github.com/acme/api', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', '1929ca49-9fde-46b0-afc9-d44746bc49ca', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["af12d189-4c17-4408-8fc0-26550a2a0ac6", "f28948ea-f32a-4a59-8219-76168ee1d81f"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, 17, 'dumped', '2126-12-30 00:12:38.027355+00', 'overlap.opened', NULL, 'github.com/acme/api', 'f28948ea-f32a-4a59-8219-76168ee1d81f', 'c6d38db7-ec73-42f6-8c92-148202a401cf', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["f28948ea-f32a-4a59-8219-76168ee1d81f", "f67437f7-4ed1-48a4-8838-6b39221ba163"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, 18, 'dumped', '2126-12-30 00:12:38.027376+00', 'overlap.opened', NULL, 'github.com/acme/api', 'f28948ea-f32a-4a59-8219-76168ee1d81f', '178688d6-adf1-4e37-9e15-7c86ed56001a', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["f28948ea-f32a-4a59-8219-76168ee1d81f", "130aa097-85c3-4644-831e-f5bf3824a228"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, 19, 'dumped', '2126-12-30 00:12:38.052656+00', 'item.updated', 'dave', 'github.com/acme/api', 'f67437f7-4ed1-48a4-8838-6b39221ba163', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2126-12-30 00:12:38.059659+00', 'item.finished', 'dave', 'github.com/acme/api', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, 21, 'dumped', '2126-12-30 00:12:38.064589+00', 'overlap.updated', NULL, 'github.com/acme/api', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'e9c56b7a-666e-454a-991e-84b862164a1a', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["f67437f7-4ed1-48a4-8838-6b39221ba163", "130aa097-85c3-4644-831e-f5bf3824a228"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, 22, 'dumped', '2126-12-30 00:12:38.064608+00', 'overlap.updated', NULL, 'github.com/acme/api', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'c6d38db7-ec73-42f6-8c92-148202a401cf', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["f67437f7-4ed1-48a4-8838-6b39221ba163", "f28948ea-f32a-4a59-8219-76168ee1d81f"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, 27, 'dumped', '2126-12-30 00:12:38.402939+00', 'item.abandoned', NULL, 'github.com/acme/api', 'f28948ea-f32a-4a59-8219-76168ee1d81f', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(28, 28, 'dumped', '2126-12-30 00:12:38.415958+00', 'overlap.ended', NULL, 'github.com/acme/api', 'f28948ea-f32a-4a59-8219-76168ee1d81f', '178688d6-adf1-4e37-9e15-7c86ed56001a', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["f28948ea-f32a-4a59-8219-76168ee1d81f", "130aa097-85c3-4644-831e-f5bf3824a228"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2126-12-30 00:12:38.415988+00', 'overlap.ended', NULL, 'github.com/acme/api', 'f28948ea-f32a-4a59-8219-76168ee1d81f', 'c6d38db7-ec73-42f6-8c92-148202a401cf', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["f28948ea-f32a-4a59-8219-76168ee1d81f", "f67437f7-4ed1-48a4-8838-6b39221ba163"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, 30, 'dumped', '2126-12-30 00:12:38.455212+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '130aa097-85c3-4644-831e-f5bf3824a228', '3fce5574-0e39-4fb0-a845-e869541e19f0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["130aa097-85c3-4644-831e-f5bf3824a228", "20e57518-3a28-46b9-8352-41c0d3ab96df"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, 33, 'dumped', '2126-12-30 00:12:38.496467+00', 'item.declared', 'bob', 'github.com/acme/api', '357e0b99-7792-4212-ba39-b53111828f64', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(35, 35, 'dumped', '2126-12-30 00:12:38.519511+00', 'item.updated', 'bob', 'github.com/acme/api', '357e0b99-7792-4212-ba39-b53111828f64', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, 36, 'dumped', '2126-12-30 00:12:38.522958+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '357e0b99-7792-4212-ba39-b53111828f64', NULL, '{"owner": "bob", "entryId": "f1d686db-b173-43de-ae8f-1d06c5e4fa35", "imported": false, "superseded": [], "closedEntryIds": ["357e0b99-7792-4212-ba39-b53111828f64"]}'),
	(37, 37, 'dumped', '2126-12-30 00:12:38.539297+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "dfa57671-889e-4b77-b8a3-5a5a680560c9", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\xfd571f4053cbc48c613259010ce0457e7d105d7b04bab67a8d6215b10631f300', 'github.com/acme/api', '{0}', true, '2126-12-30 00:12:37.834304+00');
INSERT INTO public.code_uses VALUES
	(1, '\xe10739da914e6b5de99ccafa9bd3c2f1cd55f5172c2ce2b038d0d6af38d4229d', '\x60c5de6db3dd68b38e2ca1cec4f7b01bd9e5bdcc1894aad100adec41b78c6087', '\x0970fb774d09d3d000e0a3701290b8a22e', '\x26d7860a2c2836a8000b4500f4ffff65e2');
INSERT INTO public.credentials VALUES
	('UBZFIW67NQ22PLU76XCVRVHKNHJDIXXUAHOMGB353OFVAR2GIUAT7QH7', 'dumped', 'bob', '2126-12-30 00:12:37.714156+00', NULL, '97f8cf18e86902b0', NULL, NULL),
	('UAUQETZEVGIWWX527IKK4WKZNETE6SWMQZTIGWY5GZFM4K6RC6ZLLGPE', 'dumped', 'bob-agent', '2126-12-30 00:12:37.714392+00', NULL, '97f8cf18e86902b0', NULL, NULL),
	('UCGNXUQQC5DBVSC2NVXEU6Y7ZDPVGQF7Y774NOV24AER4AAN3XHG2OTK', 'dumped', 'dave', '2126-12-30 00:12:37.720102+00', NULL, '50eb3be2b646aae4', NULL, NULL),
	('UAIWH6QZEA4RM7VSZ3IUV577C4UCYHA6RCGXW5LYDB2BGJ7CSU3ENSV4', 'dumped', 'alice', '2126-12-30 00:12:37.722345+00', NULL, 'e2fb59e0a14d97f1', NULL, NULL),
	('UDRGSJ3SL6GKKL7VVJHKYZDIKYHTNCBU5BWZZ7L25VWMU65V56635RYO', 'dumped', 'alice-agent', '2126-12-30 00:12:37.722367+00', NULL, 'e2fb59e0a14d97f1', NULL, NULL),
	('UB6VEPYI7JOGEA6ORJWQKA5SNPHB5AAQ2BJGHR7YSSZTA5KJUPT4DINA', 'dumped', 'carol', '2126-12-30 00:12:37.724465+00', NULL, '96808545c729a089', NULL, NULL),
	('UAMWQASDMFDIZ4BD7KHIOPCYDFXOAU4I6ZDZCNJETVY3XR45MDYFNZK3', 'dumped', 'ci', '2126-12-30 00:12:37.726423+00', NULL, '9f4f29d299b01688', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16893 16590');
INSERT INTO public.devices VALUES
	('97f8cf18e86902b0', 'dumped', 'bob', '', 'root@vm', '2126-12-30 00:12:37.711913+00', NULL, NULL),
	('50eb3be2b646aae4', 'dumped', 'dave', '', 'root@vm', '2126-12-30 00:12:37.719161+00', NULL, NULL),
	('e2fb59e0a14d97f1', 'dumped', 'alice', '', 'root@vm', '2126-12-30 00:12:37.721651+00', NULL, NULL),
	('96808545c729a089', 'dumped', 'carol', '', 'root@vm', '2126-12-30 00:12:37.7238+00', NULL, NULL),
	('9f4f29d299b01688', 'dumped', 'ci', '', 'root@vm', '2126-12-30 00:12:37.725715+00', NULL, NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '735', '130aa097-85c3-4644-831e-f5bf3824a228', '2126-12-30 00:12:37.857078+00'),
	('dumped', 'github.com/acme/api', '735', '130aa097-85c3-4644-831e-f5bf3824a228', '2126-12-30 00:12:37.857377+00'),
	('dumped', 'github.com/acme/api', '737', '21cc10d2-6b33-4863-a23d-ba80bfd309ec', '2126-12-30 00:12:37.874296+00'),
	('dumped', '', '740', '5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', '2126-12-30 00:12:37.892077+00'),
	('dumped', 'github.com/acme/secret', '740', '5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', '2126-12-30 00:12:37.894659+00'),
	('dumped', 'github.com/acme/api', '744', '20e57518-3a28-46b9-8352-41c0d3ab96df', '2126-12-30 00:12:37.933037+00'),
	('dumped', 'github.com/acme/api', '747', 'f67437f7-4ed1-48a4-8838-6b39221ba163', '2126-12-30 00:12:37.961+00'),
	('dumped', 'github.com/acme/api', '751', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', '2126-12-30 00:12:37.972793+00'),
	('dumped', 'github.com/acme/api', '755', 'f28948ea-f32a-4a59-8219-76168ee1d81f', '2126-12-30 00:12:37.988773+00'),
	('dumped', 'github.com/acme/api', '765', 'f67437f7-4ed1-48a4-8838-6b39221ba163', '2126-12-30 00:12:38.053318+00'),
	('dumped', 'github.com/acme/api', '767', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', '2126-12-30 00:12:38.059996+00'),
	('dumped', 'github.com/acme/api', '775', 'f28948ea-f32a-4a59-8219-76168ee1d81f', '2126-12-30 00:12:38.403822+00'),
	('dumped', 'github.com/acme/api', '786', '357e0b99-7792-4212-ba39-b53111828f64', '2126-12-30 00:12:38.49691+00'),
	('dumped', 'github.com/acme/api', '791', '357e0b99-7792-4212-ba39-b53111828f64', '2126-12-30 00:12:38.521173+00');
INSERT INTO public.items VALUES
	('130aa097-85c3-4644-831e-f5bf3824a228', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\xc0f93335277c64d3f20e87aaa3f33c5eb16f6f5deafbc1876df12ec89a46147c', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '130aa097-85c3-4644-831e-f5bf3824a228', 'active', 0, 1, 0, '2126-12-30 00:12:37.853769+00', '2126-12-30 00:12:37.853769+00', '2126-12-30 00:27:37.853769+00', '2126-12-30 00:27:37.853769+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('21cc10d2-6b33-4863-a23d-ba80bfd309ec', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '6ff9d8294cea4a519615d9082b079900', '\xae38608d1f6fda97d0ab21eefc8547b6d12ccf9a5465819e9ce34e1424fabba9', NULL, NULL, NULL, NULL, NULL, NULL, '130aa097-85c3-4644-831e-f5bf3824a228', 'github.com/acme/api', '130aa097-85c3-4644-831e-f5bf3824a228', 'active', 0, 1, 0, '2126-12-30 00:12:37.869061+00', '2126-12-30 00:12:37.869061+00', '2126-12-30 00:27:37.869061+00', '2126-12-30 00:27:37.869061+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', 'ed4a8351f9fb448dad59df1299931c73', '\x2cb1e5cea267bf14d74c19034b9fcd92ba5aeb179a2f9c84398e7e9903a0c2ab', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', 'active', 0, 1, 0, '2126-12-30 00:12:37.886717+00', '2126-12-30 00:12:37.886717+00', '2126-12-30 00:27:37.886717+00', '2126-12-30 00:27:37.886717+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('20e57518-3a28-46b9-8352-41c0d3ab96df', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', 'ad2d085a505d46639a06b94017dbd37e', '\xc9e0dbbf45f2417eb2107345723922ea7f01c96300da2732d34fef9cd21de998', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '20e57518-3a28-46b9-8352-41c0d3ab96df', 'active', 0, 1, 0, '2126-12-30 00:12:37.930948+00', '2126-12-30 00:12:37.930948+00', '2126-12-31 00:12:37.930948+00', '2126-12-31 00:12:37.930948+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('f67437f7-4ed1-48a4-8838-6b39221ba163', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '2bc691af4f804ac598df64d55cfb9110', '\xaddfc0169ec01c1da4100201e1f421f1ffeb6fd509b662e0e7e39044f416482c', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'paused', 4, 2, 1, '2126-12-30 00:12:37.955123+00', '2126-12-30 00:12:38.052431+00', '2126-12-31 00:12:38.052424+00', '2126-12-30 00:27:37.955123+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('af12d189-4c17-4408-8fc0-26550a2a0ac6', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '3ab19c36e2c840259e6ed2839d356373', '\x8d561eaa19cc30333fddbc6fb9e55a4e04de8865d9f2f7e6aa4f5ed4a62c1a1c', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'finished', 0, 2, 0, '2126-12-30 00:12:37.972092+00', '2126-12-30 00:12:38.059336+00', '2126-12-30 00:27:37.972092+00', '2126-12-30 00:27:37.972092+00', '2126-12-30 00:12:38.059336+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('f28948ea-f32a-4a59-8219-76168ee1d81f', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'a2671a17b9f243c097f891b357f6c6d5', '\x4e2e9178700281921b5842ca4816e6040208f4af2e302f23150ad2496718e927', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, 'f28948ea-f32a-4a59-8219-76168ee1d81f', 'abandoned', 0, 2, 0, '2126-12-30 00:12:37.987904+00', '2126-12-30 00:12:38.082908+00', '2126-12-30 00:12:38.082908+00', '2126-12-30 00:12:38.082909+00', '2126-12-30 00:12:38.082908+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('357e0b99-7792-4212-ba39-b53111828f64', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:357e0b99-7792-4212-ba39-b53111828f64', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '357e0b99-7792-4212-ba39-b53111828f64', 'active', 1, 2, 1, '2126-12-30 00:12:38.496285+00', '2126-12-30 00:12:38.518844+00', '2126-12-30 04:12:38.51475+00', '2126-12-30 04:12:38.492791+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('f1d686db-b173-43de-ae8f-1d06c5e4fa35', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x1b97b52859835c525ac4263e824106bbf44db9e6b50916a11f84261d49e2ca73', NULL, 'story', '{f1d686db-b173-43de-ae8f-1d06c5e4fa35,357e0b99-7792-4212-ba39-b53111828f64,357e0b99-7792-4212-ba39-b53111828f64}', '357e0b99-7792-4212-ba39-b53111828f64', true, '{357e0b99-7792-4212-ba39-b53111828f64}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-30T04:12:38.514750Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/357e0b99-7792-4212-ba39-b53111828f64","url":"workreg://dumped/ledger/f1d686db-b173-43de-ae8f-1d06c5e4fa35","createdAt":"2126-12-30T00:12:38.514750Z","author":"bob","earlierUrls":["workreg://dumped/ledger/357e0b99-7792-4212-ba39-b53111828f64"],"itemId":"357e0b99-7792-4212-ba39-b53111828f64"}', '2126-12-30 00:12:38.51475+00', DEFAULT),
	('357e0b99-7792-4212-ba39-b53111828f64', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\xbffb502589c3cde6af7ac1e56a66bc0a52706886c636995f4c66af76ec23c898', NULL, 'story', '{357e0b99-7792-4212-ba39-b53111828f64,357e0b99-7792-4212-ba39-b53111828f64}', '357e0b99-7792-4212-ba39-b53111828f64', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-30T04:12:38.492791Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/357e0b99-7792-4212-ba39-b53111828f64","createdAt":"2126-12-30T00:12:38.492791Z","author":"bob","itemId":"357e0b99-7792-4212-ba39-b53111828f64"}', '2126-12-30 00:12:38.492791+00', DEFAULT),
	('dfa57671-889e-4b77-b8a3-5a5a680560c9', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x532d9dc81bbbea92bf5b28f4321bb73c0a4078d8a3927efd293ba913ed687796', NULL, 'story', '{dfa57671-889e-4b77-b8a3-5a5a680560c9}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/dfa57671-889e-4b77-b8a3-5a5a680560c9","createdAt":"2126-12-30T00:12:38.536563Z","author":"bob"}', '2126-12-30 00:12:38.536563+00', DEFAULT),
	('bb2577a6-6c02-4947-bc01-45eaf36440f2', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xb9b9dc2661d3fa2e9397ff8996c85e3cdec54d760f71a011b7181c2648479c4a', NULL, 'story', '{bb2577a6-6c02-4947-bc01-45eaf36440f2}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/bb2577a6-6c02-4947-bc01-45eaf36440f2","createdAt":"2126-12-30T00:12:38.544647Z","author":"bob"}', '2126-12-30 00:12:38.544647+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-30 00:12:35.146661+00', false),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2126-12-30 00:12:35.146661+00', false),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2126-12-30 00:12:35.146661+00', false),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2126-12-30 00:12:35.146661+00', false),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2126-12-30 00:12:35.146661+00', true),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2126-12-30 00:12:35.146661+00', false),
	('0007_sending.sql', '2aee81bff280ad53d740a1be652a9d53f0f21a6ea3aa7a7b421cc5254c78a467', '2126-12-30 00:12:35.146661+00', true),
	('0008_batches.sql', 'fd0e9b5be81bcafaf671f49213ebe5753c884fca0c82e54a1f9c3305e30ae4b9', '2126-12-30 00:12:35.146661+00', true);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x87cefe176fc02fb32a53eef3e52ef2def19df090fe0123d8849fed172401933bc3cd5f7ad3355c804e917653bdb22ae702ed43efc82372aaa6c50bfc', 1, '2126-12-30 00:12:37.46645+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('e9c56b7a-666e-454a-991e-84b862164a1a', '130aa097-85c3-4644-831e-f5bf3824a228', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\xf3f539a691e902a4751f15a35c99f00b', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,232207122374190194}', '{47278015747106825,232207122374190193,232207122374190194}'),
	('e9c56b7a-666e-454a-991e-84b862164a1a', 'f67437f7-4ed1-48a4-8838-6b39221ba163', '130aa097-85c3-4644-831e-f5bf3824a228', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\x4dee7175e991956181ad31211d72c6e0', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,232207122374190194}', NULL),
	('c6d38db7-ec73-42f6-8c92-148202a401cf', 'f28948ea-f32a-4a59-8219-76168ee1d81f', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('f255582c-d8ee-45b3-b0cd-67717b3e61b0', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('e8245cd0-e595-456b-942a-ff7c4cab6416', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', '130aa097-85c3-4644-831e-f5bf3824a228', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{251895632718609974,254132036445095477}', NULL),
	('e8245cd0-e595-456b-942a-ff7c4cab6416', '130aa097-85c3-4644-831e-f5bf3824a228', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{251895632718609974,254132036445095477}', NULL),
	('1929ca49-9fde-46b0-afc9-d44746bc49ca', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'f28948ea-f32a-4a59-8219-76168ee1d81f', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('1929ca49-9fde-46b0-afc9-d44746bc49ca', 'f28948ea-f32a-4a59-8219-76168ee1d81f', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('c6d38db7-ec73-42f6-8c92-148202a401cf', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'f28948ea-f32a-4a59-8219-76168ee1d81f', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('178688d6-adf1-4e37-9e15-7c86ed56001a', 'f28948ea-f32a-4a59-8219-76168ee1d81f', '130aa097-85c3-4644-831e-f5bf3824a228', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{16825257642932874,153248975763417237}', NULL),
	('178688d6-adf1-4e37-9e15-7c86ed56001a', '130aa097-85c3-4644-831e-f5bf3824a228', 'f28948ea-f32a-4a59-8219-76168ee1d81f', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{16825257642932874,153248975763417237}', NULL),
	('3fce5574-0e39-4fb0-a845-e869541e19f0', '130aa097-85c3-4644-831e-f5bf3824a228', '20e57518-3a28-46b9-8352-41c0d3ab96df', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\x0640ab04438b04730d9633c33601cc9e', 'the same file', NULL, '{7568081024395706,76245577237184049}', '{7568081024395705,7568081024395706,76245577237184049}'),
	('3fce5574-0e39-4fb0-a845-e869541e19f0', '20e57518-3a28-46b9-8352-41c0d3ab96df', '130aa097-85c3-4644-831e-f5bf3824a228', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\xcd544002932f63e2087d6c38d5897956', 'the same file', NULL, '{7568081024395706,76245577237184049}', NULL),
	('a8522135-00c3-415b-81d3-ed87299e0fab', '130aa097-85c3-4644-831e-f5bf3824a228', '5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\xe2eba0d746a5f5c546e60de8c43b5978', 'the same service', NULL, '{16885072803933446,230734468507322281}', '{16885072803933445,16885072803933446,230734468507322281}'),
	('a8522135-00c3-415b-81d3-ed87299e0fab', '5a34eb7b-e3c9-4c4f-9de6-fbcfb342c737', '130aa097-85c3-4644-831e-f5bf3824a228', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\xba6c11bc94905fb87a16c021799964f2', 'the same service', NULL, '{16885072803933446,230734468507322281}', NULL),
	('f255582c-d8ee-45b3-b0cd-67717b3e61b0', 'af12d189-4c17-4408-8fc0-26550a2a0ac6', 'f67437f7-4ed1-48a4-8838-6b39221ba163', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 14, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2126-12-30 00:12:37.710315+00', '2126-12-30 00:12:37.710315+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2126-12-30 00:12:37.710449+00', '2126-12-30 00:12:37.710449+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2126-12-30 00:12:37.710453+00', '2126-12-30 00:12:37.710453+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2126-12-30 00:12:37.710456+00', '2126-12-30 00:12:37.710456+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2126-12-30 00:12:37.710457+00', '2126-12-30 00:12:37.710457+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2126-12-30 00:12:37.710459+00', '2126-12-30 00:12:37.710459+00'),
	('dumped', 'ci', 'ci', false, NULL, '2126-12-30 00:12:37.71046+00', '2126-12-30 00:12:37.71046+00');
INSERT INTO public.tokens VALUES
	('\xe4247a33870aedaefafea03bf73bc06898b9cf1bfeff4031289985d128955db0', 'bearer', 'dumped', 'bob', NULL, NULL, '97f8cf18e86902b0', NULL),
	('\xda6b5720117dab86767618223abdb1bb8db174c4ad22ffb8f34a6c51c0bbdc09', 'bearer', 'dumped', 'bob-agent', NULL, NULL, '97f8cf18e86902b0', NULL),
	('\x47d22503e123ae10c1eb9fbc723ba64207daccfe12f8e156486944817380d30b', 'bearer', 'dumped', 'dave', NULL, NULL, '50eb3be2b646aae4', NULL),
	('\x2e51da23ecd0380dfdef0c91057faa5be0c1e5d24a85dbcfbc1f06cfb12191d9', 'bearer', 'dumped', 'alice', NULL, NULL, 'e2fb59e0a14d97f1', NULL),
	('\x92ae62982cbc7ae821394d394a9d23d1d0b8100305c1f598c64e864ba619873e', 'bearer', 'dumped', 'alice-agent', NULL, NULL, 'e2fb59e0a14d97f1', NULL),
	('\x60efe1e9d8eafaed56cdfea086763b85de65b349daaa2a4d4241506c6253799a', 'bearer', 'dumped', 'carol', NULL, NULL, '96808545c729a089', NULL),
	('\x8c915d97a9974855826ffb54da0139d39982c2e2b3b1efdbd11e9bc185f2bb8e', 'bearer', 'dumped', 'ci', NULL, NULL, '9f4f29d299b01688', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '3fce5574-0e39-4fb0-a845-e869541e19f0', '2126-12-30 00:12:37.959148+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 2, 'a8522135-00c3-415b-81d3-ed87299e0fab', '2126-12-30 00:12:37.969517+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 3, 'e9c56b7a-666e-454a-991e-84b862164a1a', '2126-12-30 00:12:37.985359+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 4, 'e8245cd0-e595-456b-942a-ff7c4cab6416', '2126-12-30 00:12:38.009464+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 5, '178688d6-adf1-4e37-9e15-7c86ed56001a', '2126-12-30 00:12:38.026884+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 6, 'e9c56b7a-666e-454a-991e-84b862164a1a', '2126-12-30 00:12:38.063453+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL, NULL, NULL),
	('dumped', 7, 'e8245cd0-e595-456b-942a-ff7c4cab6416', '2126-12-30 00:12:38.080685+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'finished', NULL),
	('dumped', 8, '178688d6-adf1-4e37-9e15-7c86ed56001a', '2126-12-30 00:12:38.414407+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'abandoned', NULL),
	('dumped', 9, '3fce5574-0e39-4fb0-a845-e869541e19f0', '2126-12-30 00:12:38.453282+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'the same file', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 10, 'e9c56b7a-666e-454a-991e-84b862164a1a', '2126-12-30 00:12:38.468264+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 11, 'a8522135-00c3-415b-81d3-ed87299e0fab', '2126-12-30 00:12:38.479673+00', '130aa097-85c3-4644-831e-f5bf3824a228', 'medium', 'service', 'the same service', false, true, false, NULL, NULL, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-30 00:17:38.554097+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 38, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 22, true);
SELECT pg_catalog.setval('public.overlap_events_number_seq', 1, false);
SELECT pg_catalog.setval('public.recomputes_id_seq', 12, true);
SELECT pg_catalog.setval('public.uncounted_changes_number_seq', 11, true);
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
