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
);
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
    conflicts boolean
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-29 17:36:24.13714+00', '{76245577237184049,172680493036906537,172680493036906538}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-29 17:36:24.141607+00', '{39834366955297385,39834366955297386,47278015747106825}');
INSERT INTO public.areas VALUES
	('565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xadb0ba3cd00b6e1cbb0b1a5b75e7e2aecf2ff6edc1de7f3e611bc238f3ebe98b', '\x00dd9aa1ca82a61a51', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\xadf9a0a43742b4d447a053c7e94266d320d822d43b4dd241f5c6cb690b181927', '\xadf9a0a43742b4d447a053c7e94266d320d822d43b4dd241f5c6cb690b181927', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\x505c8203fc65a045713eaf01d04cc066f7e673d1d34f98b8ba5ed52e9eb1d8c9', '\xababde92ae15ae550025dae6c3217c0586', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x6f449cb16e0236a43ab8e9de1984baf0a41897516cc62efaeedecd473f52e86e', '\xff6f449cb16e0236a43ab8e9de1984baf0a41897516cc62efaeedecd473f52e86e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('2d0c7e15-4a4f-4240-a260-ea4a7a5cf4b8', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x37d3c2fdb53481c94d1c11f3b0ca5b04e962f92e4fa19b386f4d3f4ea9cbd301', '\x0092bd08692f4ff0ec', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\xadf9a0a43742b4d447a053c7e94266d320d822d43b4dd241f5c6cb690b181927', '\xadf9a0a43742b4d447a053c7e94266d320d822d43b4dd241f5c6cb690b181927', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('80db00b6-a2cc-4474-966a-bd2641ffca1e', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\xe5a5f8e9344b7d110b3a5c4d41c105c20133c3b1af432e423072e2a859cd91e5', '\xababde92ae15ae550025dae6c3217c0586', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('910f3eaa-a1cf-4c7a-b2e9-068896efe390', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x52db8de7cbf8bf439ae4b2c1e8cc5cee5a713a3229825393ff0017e8c15684e5', '\xdd9aa1ca82a61a5100800a9c8fe69cec98', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('29d723b4-b867-4d2c-8219-08b31b7785d4', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\xcfcf857e14907642f4c8e315808439abe06b39270b8a3a1a1d74cd688345ce36', '\xdd9aa1ca82a61a510053103b73e3348707', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\xbcaddc1116c26accbbea8c518b72160a6a6133a16775edcc9f1e38c1f81abb43', '\xdd9aa1ca82a61a51001bbc687ad5a91362', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('e9215d6d-df09-4170-8aca-4887740e08c6', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\xbf509dabd33438b9fb1c50093bb8ff8e6b9851dc2ece81f0212fffbe86364583', '\x00693ff27090e44a23', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('e9215d6d-df09-4170-8aca-4887740e08c6', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\xcfd5e6d8dfacf72f88c881b52fd5801fbbc925a51875538d6efc30b57c62e845', '\xffcfd5e6d8dfacf72f88c881b52fd5801fbbc925a51875538d6efc30b57c62e845', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2126-12-29 17:36:23.962547+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(23, 23, 'dumped', '2126-12-29 17:36:24.103682+00', 'overlap.updated', NULL, 'github.com/acme/api', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', '6c335e76-2b92-410f-9e87-49df49f6efde', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["910f3eaa-a1cf-4c7a-b2e9-068896efe390", "29d723b4-b867-4d2c-8219-08b31b7785d4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(24, 24, 'dumped', '2126-12-29 17:36:24.115398+00', 'item.abandoned', NULL, 'github.com/acme/api', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(35, 35, 'dumped', '2126-12-29 17:36:24.171161+00', 'item.updated', 'bob', 'github.com/acme/api', 'e9215d6d-df09-4170-8aca-4887740e08c6', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, 36, 'dumped', '2126-12-29 17:36:24.173054+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', 'e9215d6d-df09-4170-8aca-4887740e08c6', NULL, '{"owner": "bob", "entryId": "c50c5547-9e13-4ce6-aea6-86ac632e1880", "imported": false, "superseded": [], "closedEntryIds": ["e9215d6d-df09-4170-8aca-4887740e08c6"]}'),
	(25, 25, 'dumped', '2126-12-29 17:36:24.120063+00', 'overlap.ended', NULL, 'github.com/acme/api', '29d723b4-b867-4d2c-8219-08b31b7785d4', 'ff556aae-637c-448b-890a-87b65dd4b0e9', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["29d723b4-b867-4d2c-8219-08b31b7785d4", "2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2126-12-29 17:36:24.120142+00', 'overlap.ended', NULL, 'github.com/acme/api', '29d723b4-b867-4d2c-8219-08b31b7785d4', '0694fcb0-88eb-457a-a9dc-8c8bc4b2d734', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["29d723b4-b867-4d2c-8219-08b31b7785d4", "565f03bd-2c2c-43d9-a146-d5b3b32b6423"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, 27, 'dumped', '2126-12-29 17:36:24.120146+00', 'overlap.ended', NULL, 'github.com/acme/api', '29d723b4-b867-4d2c-8219-08b31b7785d4', '6c335e76-2b92-410f-9e87-49df49f6efde', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["29d723b4-b867-4d2c-8219-08b31b7785d4", "910f3eaa-a1cf-4c7a-b2e9-068896efe390"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(1, 1, 'dumped', '2126-12-29 17:36:23.813825+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 15}'),
	(2, 2, 'dumped', '2126-12-29 17:36:23.877169+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2126-12-29 17:36:23.971018+00', 'item.declared', 'alice', 'github.com/acme/api', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2126-12-29 17:36:23.982482+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '2d0c7e15-4a4f-4240-a260-ea4a7a5cf4b8', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "565f03bd-2c2c-43d9-a146-d5b3b32b6423", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2126-12-29 17:36:23.992063+00', 'item.declared', 'bob', 'github.com/acme/secret', '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2126-12-29 17:36:24.019588+00', 'item.declared', 'ci', 'github.com/acme/api', '80db00b6-a2cc-4474-966a-bd2641ffca1e', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2126-12-29 17:36:24.034826+00', 'item.declared', 'dave', 'github.com/acme/api', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, 9, 'dumped', '2126-12-29 17:36:24.03934+00', 'overlap.opened', NULL, 'github.com/acme/secret', '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', '85df9370-9d17-4a3f-8e0b-ec9d7a8e29cc', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["1190b0a4-ae1b-444f-8e4f-d6aabdd80d65", "565f03bd-2c2c-43d9-a146-d5b3b32b6423"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(10, 10, 'dumped', '2126-12-29 17:36:24.040845+00', 'overlap.opened', NULL, 'github.com/acme/api', '80db00b6-a2cc-4474-966a-bd2641ffca1e', '8f1829f5-e1b2-46eb-b79e-0619e0487e9b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["80db00b6-a2cc-4474-966a-bd2641ffca1e", "565f03bd-2c2c-43d9-a146-d5b3b32b6423"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(11, 11, 'dumped', '2126-12-29 17:36:24.051552+00', 'item.declared', 'dave', 'github.com/acme/api', '29d723b4-b867-4d2c-8219-08b31b7785d4', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(12, 12, 'dumped', '2126-12-29 17:36:24.056924+00', 'item.declared', 'dave', 'github.com/acme/api', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(13, 13, 'dumped', '2126-12-29 17:36:24.05835+00', 'overlap.opened', NULL, 'github.com/acme/api', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', '9f6a8813-1e5e-4eb3-a066-1b263e17e51d', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["910f3eaa-a1cf-4c7a-b2e9-068896efe390", "565f03bd-2c2c-43d9-a146-d5b3b32b6423"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, 14, 'dumped', '2126-12-29 17:36:24.07103+00', 'overlap.opened', NULL, 'github.com/acme/api', '29d723b4-b867-4d2c-8219-08b31b7785d4', '6c335e76-2b92-410f-9e87-49df49f6efde', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["29d723b4-b867-4d2c-8219-08b31b7785d4", "910f3eaa-a1cf-4c7a-b2e9-068896efe390"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, 15, 'dumped', '2126-12-29 17:36:24.071046+00', 'overlap.opened', NULL, 'github.com/acme/api', '29d723b4-b867-4d2c-8219-08b31b7785d4', '0694fcb0-88eb-457a-a9dc-8c8bc4b2d734', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["29d723b4-b867-4d2c-8219-08b31b7785d4", "565f03bd-2c2c-43d9-a146-d5b3b32b6423"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, 16, 'dumped', '2126-12-29 17:36:24.071054+00', 'overlap.opened', NULL, 'github.com/acme/api', '29d723b4-b867-4d2c-8219-08b31b7785d4', 'ff556aae-637c-448b-890a-87b65dd4b0e9', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["29d723b4-b867-4d2c-8219-08b31b7785d4", "2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, 17, 'dumped', '2126-12-29 17:36:24.071057+00', 'overlap.opened', NULL, 'github.com/acme/api', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', '75ce0024-345c-4d12-9600-003ff3670224', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c", "565f03bd-2c2c-43d9-a146-d5b3b32b6423"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, 18, 'dumped', '2126-12-29 17:36:24.071059+00', 'overlap.opened', NULL, 'github.com/acme/api', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'c59e274c-12f5-47b3-90ec-6f7871b64b37', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c", "910f3eaa-a1cf-4c7a-b2e9-068896efe390"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(37, 37, 'dumped', '2126-12-29 17:36:24.182288+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "40fcc2d9-1602-4111-84b0-beb3429dff84", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(30, 30, 'dumped', '2126-12-29 17:36:24.136641+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '8f1829f5-e1b2-46eb-b79e-0619e0487e9b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["565f03bd-2c2c-43d9-a146-d5b3b32b6423", "80db00b6-a2cc-4474-966a-bd2641ffca1e"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(31, 31, 'dumped', '2126-12-29 17:36:24.141358+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '9f6a8813-1e5e-4eb3-a066-1b263e17e51d', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["565f03bd-2c2c-43d9-a146-d5b3b32b6423", "910f3eaa-a1cf-4c7a-b2e9-068896efe390"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(32, 32, 'dumped', '2126-12-29 17:36:24.144998+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '85df9370-9d17-4a3f-8e0b-ec9d7a8e29cc', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["565f03bd-2c2c-43d9-a146-d5b3b32b6423", "1190b0a4-ae1b-444f-8e4f-d6aabdd80d65"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, 33, 'dumped', '2126-12-29 17:36:24.15625+00', 'item.declared', 'bob', 'github.com/acme/api', 'e9215d6d-df09-4170-8aca-4887740e08c6', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, 34, 'dumped', '2126-12-29 17:36:24.158208+00', 'ledger.claim', 'bob', 'github.com/acme/api', 'e9215d6d-df09-4170-8aca-4887740e08c6', NULL, '{"owner": "bob", "entryId": "e9215d6d-df09-4170-8aca-4887740e08c6", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(19, 19, 'dumped', '2126-12-29 17:36:24.086597+00', 'item.updated', 'dave', 'github.com/acme/api', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2126-12-29 17:36:24.093432+00', 'item.finished', 'dave', 'github.com/acme/api', '29d723b4-b867-4d2c-8219-08b31b7785d4', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, 21, 'dumped', '2126-12-29 17:36:24.103662+00', 'overlap.updated', NULL, 'github.com/acme/api', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', 'c59e274c-12f5-47b3-90ec-6f7871b64b37', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["910f3eaa-a1cf-4c7a-b2e9-068896efe390", "2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, 22, 'dumped', '2126-12-29 17:36:24.103678+00', 'overlap.updated', NULL, 'github.com/acme/api', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', '9f6a8813-1e5e-4eb3-a066-1b263e17e51d', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["910f3eaa-a1cf-4c7a-b2e9-068896efe390", "565f03bd-2c2c-43d9-a146-d5b3b32b6423"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, 28, 'dumped', '2126-12-29 17:36:24.128403+00', 'overlap.ended', NULL, 'github.com/acme/api', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', '75ce0024-345c-4d12-9600-003ff3670224', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c", "565f03bd-2c2c-43d9-a146-d5b3b32b6423"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2126-12-29 17:36:24.128493+00', 'overlap.ended', NULL, 'github.com/acme/api', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'c59e274c-12f5-47b3-90ec-6f7871b64b37', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c", "910f3eaa-a1cf-4c7a-b2e9-068896efe390"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(38, 38, 'dumped', '2126-12-29 17:36:24.186157+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "68cc1ae9-2492-441a-a6d4-120c3546c94b", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x78d20eb60e4b84e974a36040b0863f42a58cba5ed6c542fb2c4c1f94a2d68e4a', 'github.com/acme/api', '{0}', true, '2126-12-29 17:36:23.95781+00');
INSERT INTO public.code_uses VALUES
	(1, '\xe7119cf1abcdf0c2da8c67a41b6e604386e50b95dbd1abc089d682fb16be06b3', '\x505c8203fc65a045713eaf01d04cc066f7e673d1d34f98b8ba5ed52e9eb1d8c9', '\x92bd08692f4ff0ec00e2951c9b833ad4d6', '\xababde92ae15ae550025dae6c3217c0586');
INSERT INTO public.credentials VALUES
	('UBCG4VOXQLXKEJLDHDJRFFTVITNANHQ6B2UTVGS5U6SLYMEMRGJG3E2J', 'dumped', 'bob', '2126-12-29 17:36:23.870756+00', NULL, 'a3993f38f39ce1f3', NULL, NULL),
	('UAEJHTPIZQDDAFCVNI6U6TUPJY5INSFAKMHGODGZ4BEZTDKV2AJDDN2H', 'dumped', 'bob-agent', '2126-12-29 17:36:23.870933+00', NULL, 'a3993f38f39ce1f3', NULL, NULL),
	('UAD3KMYZ33XUQZRGZYDOSSTHHQIIBP5VERISC6ZDLG7QO2YK7PKTPQAW', 'dumped', 'dave', '2126-12-29 17:36:23.872931+00', NULL, 'e4387e0e3c8919d6', NULL, NULL),
	('UDA4DFVAS6EYLC5RD4SRAQ2KGRMGLEINSEU7ANETNXYW2BLBGFLCD6MH', 'dumped', 'alice', '2126-12-29 17:36:23.874104+00', NULL, 'ab1c205bb5a245ff', NULL, NULL),
	('UAWI22ENMPQRL4KUBKO4P7ZJ3UUNSX6F7FO2LMN35H2MJRK47PDEDC33', 'dumped', 'alice-agent', '2126-12-29 17:36:23.874118+00', NULL, 'ab1c205bb5a245ff', NULL, NULL),
	('UCRAJBERKLQ5BGA75Y657AJ5UT7H2T43PLLMPPVGYKUISNZXLVFR33NO', 'dumped', 'carol', '2126-12-29 17:36:23.875295+00', NULL, 'a6faa5357588fc1a', NULL, NULL),
	('UBD2RHVDYBVDYWZ6VNHULX6BZ3SBUSKXBQNTNG3XZDAUYXHN6WULWL32', 'dumped', 'ci', '2126-12-29 17:36:23.876362+00', NULL, '27550081d37b1c3a', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16881 16590');
INSERT INTO public.devices VALUES
	('a3993f38f39ce1f3', 'dumped', 'bob', '', 'root@vm', '2126-12-29 17:36:23.869175+00', NULL, NULL),
	('e4387e0e3c8919d6', 'dumped', 'dave', '', 'root@vm', '2126-12-29 17:36:23.872501+00', NULL, NULL),
	('ab1c205bb5a245ff', 'dumped', 'alice', '', 'root@vm', '2126-12-29 17:36:23.873651+00', NULL, NULL),
	('a6faa5357588fc1a', 'dumped', 'carol', '', 'root@vm', '2126-12-29 17:36:23.874918+00', NULL, NULL),
	('27550081d37b1c3a', 'dumped', 'ci', '', 'root@vm', '2126-12-29 17:36:23.875981+00', NULL, NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '735', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '2126-12-29 17:36:23.973085+00'),
	('dumped', 'github.com/acme/api', '735', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '2126-12-29 17:36:23.973341+00'),
	('dumped', 'github.com/acme/api', '737', '2d0c7e15-4a4f-4240-a260-ea4a7a5cf4b8', '2126-12-29 17:36:23.984683+00'),
	('dumped', '', '740', '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', '2126-12-29 17:36:23.993587+00'),
	('dumped', 'github.com/acme/secret', '740', '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', '2126-12-29 17:36:23.993613+00'),
	('dumped', 'github.com/acme/api', '744', '80db00b6-a2cc-4474-966a-bd2641ffca1e', '2126-12-29 17:36:24.019969+00'),
	('dumped', 'github.com/acme/api', '747', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', '2126-12-29 17:36:24.043028+00'),
	('dumped', 'github.com/acme/api', '752', '29d723b4-b867-4d2c-8219-08b31b7785d4', '2126-12-29 17:36:24.051921+00'),
	('dumped', 'github.com/acme/api', '755', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', '2126-12-29 17:36:24.057284+00'),
	('dumped', 'github.com/acme/api', '761', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', '2126-12-29 17:36:24.087002+00'),
	('dumped', 'github.com/acme/api', '763', '29d723b4-b867-4d2c-8219-08b31b7785d4', '2126-12-29 17:36:24.094432+00'),
	('dumped', 'github.com/acme/api', '769', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', '2126-12-29 17:36:24.115897+00'),
	('dumped', 'github.com/acme/api', '780', 'e9215d6d-df09-4170-8aca-4887740e08c6', '2126-12-29 17:36:24.156777+00'),
	('dumped', 'github.com/acme/api', '785', 'e9215d6d-df09-4170-8aca-4887740e08c6', '2126-12-29 17:36:24.172055+00');
INSERT INTO public.items VALUES
	('565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x43f26b515cae489c6d8e750c1715af2b402ba1b5dd1e71b159b93124d61af277', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'active', 0, 1, 0, '2126-12-29 17:36:23.970246+00', '2126-12-29 17:36:23.970246+00', '2126-12-29 17:51:23.970246+00', '2126-12-29 17:51:23.970246+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('2d0c7e15-4a4f-4240-a260-ea4a7a5cf4b8', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', 'd2b87b89178041f6970c02d4b9e926d0', '\xb62b61f525ac2f76c186bbe9700667be6ff6b754d626807c27a44a41e149c2af', NULL, NULL, NULL, NULL, NULL, NULL, '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'github.com/acme/api', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'active', 0, 1, 0, '2126-12-29 17:36:23.981889+00', '2126-12-29 17:36:23.981889+00', '2126-12-29 17:51:23.981889+00', '2126-12-29 17:51:23.981889+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '0a7ec3a0f89b4084b56eff9593750e75', '\x9fcab966dd1e54f3625b437a396f8492f7dca01f6692bb62f2d8b9aefe85b7a0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', 'active', 0, 1, 0, '2126-12-29 17:36:23.991579+00', '2126-12-29 17:36:23.991579+00', '2126-12-29 17:51:23.991579+00', '2126-12-29 17:51:23.991579+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('80db00b6-a2cc-4474-966a-bd2641ffca1e', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '032b72f59a0c4b1693595729de1c0a83', '\xf579ed83b3578163b59b3963e5d8727ba2b972933c5737c18736e67d8dbae8e2', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '80db00b6-a2cc-4474-966a-bd2641ffca1e', 'active', 0, 1, 0, '2126-12-29 17:36:24.019451+00', '2126-12-29 17:36:24.019451+00', '2126-12-30 17:36:24.019451+00', '2126-12-30 17:36:24.019451+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('910f3eaa-a1cf-4c7a-b2e9-068896efe390', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'be7b86f4e4b748539642606e4b0a608a', '\x62d831edb24bb8a523a9947ccb31b81d2b625c36d1c8b25c1f0b49b1e0f683d4', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '910f3eaa-a1cf-4c7a-b2e9-068896efe390', 'paused', 4, 2, 1, '2126-12-29 17:36:24.033154+00', '2126-12-29 17:36:24.08645+00', '2126-12-30 17:36:24.086445+00', '2126-12-29 17:51:24.033154+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('29d723b4-b867-4d2c-8219-08b31b7785d4', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'd4bb035544e6457fbdd7d1841cd3a4de', '\xcead1a693304ce1281e6df8eee43c89c1c6bde14529cedf48acba2c9e547cd0c', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '29d723b4-b867-4d2c-8219-08b31b7785d4', 'finished', 0, 2, 0, '2126-12-29 17:36:24.051422+00', '2126-12-29 17:36:24.092738+00', '2126-12-29 17:51:24.051422+00', '2126-12-29 17:51:24.051422+00', '2126-12-29 17:36:24.092738+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '49389fbc869a467481615f5dcfd733ad', '\x43498d6e55245e21f44503bb41efd33ddf17007e499fdf3bbcc85d9b811c02a0', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'abandoned', 0, 2, 0, '2126-12-29 17:36:24.056792+00', '2126-12-29 17:36:24.105618+00', '2126-12-29 17:36:24.105618+00', '2126-12-29 17:36:24.105619+00', '2126-12-29 17:36:24.105618+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('e9215d6d-df09-4170-8aca-4887740e08c6', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:e9215d6d-df09-4170-8aca-4887740e08c6', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, 'e9215d6d-df09-4170-8aca-4887740e08c6', 'active', 1, 2, 1, '2126-12-29 17:36:24.1561+00', '2126-12-29 17:36:24.171063+00', '2126-12-29 21:36:24.167317+00', '2126-12-29 21:36:24.153195+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('c50c5547-9e13-4ce6-aea6-86ac632e1880', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x56dd3f88ab119c715adb69da8003ac3f0dab33ccf9009dde6ab4084218757dd5', NULL, 'story', '{c50c5547-9e13-4ce6-aea6-86ac632e1880,e9215d6d-df09-4170-8aca-4887740e08c6,e9215d6d-df09-4170-8aca-4887740e08c6}', 'e9215d6d-df09-4170-8aca-4887740e08c6', true, '{e9215d6d-df09-4170-8aca-4887740e08c6}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-29T21:36:24.167317Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/e9215d6d-df09-4170-8aca-4887740e08c6","url":"workreg://dumped/ledger/c50c5547-9e13-4ce6-aea6-86ac632e1880","createdAt":"2126-12-29T17:36:24.167317Z","author":"bob","earlierUrls":["workreg://dumped/ledger/e9215d6d-df09-4170-8aca-4887740e08c6"],"itemId":"e9215d6d-df09-4170-8aca-4887740e08c6"}', '2126-12-29 17:36:24.167317+00', DEFAULT),
	('e9215d6d-df09-4170-8aca-4887740e08c6', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x2f71d1ebfc88b32ce0f8620a2a1604187fd4adf367124fb8057634264056e31a', NULL, 'story', '{e9215d6d-df09-4170-8aca-4887740e08c6,e9215d6d-df09-4170-8aca-4887740e08c6}', 'e9215d6d-df09-4170-8aca-4887740e08c6', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-29T21:36:24.153195Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/e9215d6d-df09-4170-8aca-4887740e08c6","createdAt":"2126-12-29T17:36:24.153195Z","author":"bob","itemId":"e9215d6d-df09-4170-8aca-4887740e08c6"}', '2126-12-29 17:36:24.153195+00', DEFAULT),
	('40fcc2d9-1602-4111-84b0-beb3429dff84', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\xd575f255cc7d781a633189248c7d7a73a5d0ea09cda756071c7667113a8fe91e', NULL, 'story', '{40fcc2d9-1602-4111-84b0-beb3429dff84}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/40fcc2d9-1602-4111-84b0-beb3429dff84","createdAt":"2126-12-29T17:36:24.180305Z","author":"bob"}', '2126-12-29 17:36:24.180305+00', DEFAULT),
	('68cc1ae9-2492-441a-a6d4-120c3546c94b', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\x5dc400fe1902884b286a923ac06c29aca52fc946ca3d6ac764083e8ce5f9e421', NULL, 'story', '{68cc1ae9-2492-441a-a6d4-120c3546c94b}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/68cc1ae9-2492-441a-a6d4-120c3546c94b","createdAt":"2126-12-29T17:36:24.184647Z","author":"bob"}', '2126-12-29 17:36:24.184647+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-29 17:36:21.964325+00', false),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2126-12-29 17:36:21.964325+00', false),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2126-12-29 17:36:21.964325+00', false),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2126-12-29 17:36:21.964325+00', false),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2126-12-29 17:36:21.964325+00', true),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2126-12-29 17:36:21.964325+00', false),
	('0007_sending.sql', '2aee81bff280ad53d740a1be652a9d53f0f21a6ea3aa7a7b421cc5254c78a467', '2126-12-29 17:36:21.964325+00', true);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\xbfaa8d55107c9612ba6305acba24f9133dec52a28fc884145d7f1e0cf7121961005158ba833b7a0009222548a30a4582336ac7bdee19b04678ab7ed8', 1, '2126-12-29 17:36:23.759752+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('9f6a8813-1e5e-4eb3-a066-1b263e17e51d', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\xd712c46f703c7c0a85b95b4a7ab36e3e', 'a file within the other side''s directory or glob', NULL, '{39834366955297386,47278015747106825}', '{39834366955297385,39834366955297386,47278015747106825}'),
	('9f6a8813-1e5e-4eb3-a066-1b263e17e51d', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\x58cc62454f210d9cef391c15cffb3487', 'a file within the other side''s directory or glob', NULL, '{39834366955297386,47278015747106825}', NULL),
	('75ce0024-345c-4d12-9600-003ff3670224', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{59060039389177118,153248975763417237}', NULL),
	('ff556aae-637c-448b-890a-87b65dd4b0e9', '29d723b4-b867-4d2c-8219-08b31b7785d4', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('ff556aae-637c-448b-890a-87b65dd4b0e9', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', '29d723b4-b867-4d2c-8219-08b31b7785d4', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('0694fcb0-88eb-457a-a9dc-8c8bc4b2d734', '29d723b4-b867-4d2c-8219-08b31b7785d4', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{254132036445095477,271964691067656746}', NULL),
	('0694fcb0-88eb-457a-a9dc-8c8bc4b2d734', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '29d723b4-b867-4d2c-8219-08b31b7785d4', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{254132036445095477,271964691067656746}', NULL),
	('6c335e76-2b92-410f-9e87-49df49f6efde', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', '29d723b4-b867-4d2c-8219-08b31b7785d4', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('75ce0024-345c-4d12-9600-003ff3670224', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{59060039389177118,153248975763417237}', NULL),
	('c59e274c-12f5-47b3-90ec-6f7871b64b37', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x656e646564', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('c59e274c-12f5-47b3-90ec-6f7871b64b37', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x656e646564', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('8f1829f5-e1b2-46eb-b79e-0619e0487e9b', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '80db00b6-a2cc-4474-966a-bd2641ffca1e', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\x5c4d7c5ac473eee23251db18b6f992f3', 'the same file', NULL, '{76245577237184049,172680493036906538}', '{76245577237184049,172680493036906537,172680493036906538}'),
	('8f1829f5-e1b2-46eb-b79e-0619e0487e9b', '80db00b6-a2cc-4474-966a-bd2641ffca1e', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\x270e0cf990b634010ccc34e90c92e4aa', 'the same file', NULL, '{76245577237184049,172680493036906538}', NULL),
	('85df9370-9d17-4a3f-8e0b-ec9d7a8e29cc', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\xc4cb8a169312fb5bdc8f6f4729104861', 'the same service', NULL, '{11424350958854966,230734468507322281}', '{11424350958854965,11424350958854966,230734468507322281}'),
	('85df9370-9d17-4a3f-8e0b-ec9d7a8e29cc', '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\x0de74c521b8be0160d015ad3c64ad20e', 'the same service', NULL, '{11424350958854966,230734468507322281}', NULL),
	('6c335e76-2b92-410f-9e87-49df49f6efde', '29d723b4-b867-4d2c-8219-08b31b7785d4', '910f3eaa-a1cf-4c7a-b2e9-068896efe390', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x656e646564', 'different files in the same directory', NULL, '{55568205331657077}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 13, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2126-12-29 17:36:23.868423+00', '2126-12-29 17:36:23.868423+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2126-12-29 17:36:23.868522+00', '2126-12-29 17:36:23.868522+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2126-12-29 17:36:23.868527+00', '2126-12-29 17:36:23.868527+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2126-12-29 17:36:23.86853+00', '2126-12-29 17:36:23.86853+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2126-12-29 17:36:23.868533+00', '2126-12-29 17:36:23.868533+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2126-12-29 17:36:23.868536+00', '2126-12-29 17:36:23.868536+00'),
	('dumped', 'ci', 'ci', false, NULL, '2126-12-29 17:36:23.868539+00', '2126-12-29 17:36:23.868539+00');
INSERT INTO public.tokens VALUES
	('\x655036fa7cbe5bd3a1fb0934c70088fc057dc89040242fa44fa107562f49342b', 'bearer', 'dumped', 'bob', NULL, NULL, 'a3993f38f39ce1f3', NULL),
	('\x938cd73767a5dca0d4ac89e1b031844321b70b4fc8b6dfd157ef0f6d880bd6a8', 'bearer', 'dumped', 'bob-agent', NULL, NULL, 'a3993f38f39ce1f3', NULL),
	('\xba33734320245bfe69f25ac4d113b9c4b5b88e8646100b4504f183c215bc278d', 'bearer', 'dumped', 'dave', NULL, NULL, 'e4387e0e3c8919d6', NULL),
	('\x8e1cee910ef1f504f2a7868311b67b1a3250e65597b69f50d05e94ee7f7d22c4', 'bearer', 'dumped', 'alice', NULL, NULL, 'ab1c205bb5a245ff', NULL),
	('\x51d2032e72af807298cc045ca31d2d3040fcbb159a87652c7658d06b5198ff2c', 'bearer', 'dumped', 'alice-agent', NULL, NULL, 'ab1c205bb5a245ff', NULL),
	('\x20974ad8333e01db2cf625542be662e9c810d4ae04d0f85e8a2fe5d0c4a20b4d', 'bearer', 'dumped', 'carol', NULL, NULL, 'a6faa5357588fc1a', NULL),
	('\x3e8655adefc1140e12b46579f0f43935a093ef5d117e7f9389640cb6e65bbb37', 'bearer', 'dumped', 'ci', NULL, NULL, '27550081d37b1c3a', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '8f1829f5-e1b2-46eb-b79e-0619e0487e9b', '2126-12-29 17:36:24.036444+00', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL),
	('dumped', 2, '85df9370-9d17-4a3f-8e0b-ec9d7a8e29cc', '2126-12-29 17:36:24.03682+00', '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL),
	('dumped', 3, '9f6a8813-1e5e-4eb3-a066-1b263e17e51d', '2126-12-29 17:36:24.05434+00', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 4, '0694fcb0-88eb-457a-a9dc-8c8bc4b2d734', '2126-12-29 17:36:24.067318+00', '29d723b4-b867-4d2c-8219-08b31b7785d4', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 5, '75ce0024-345c-4d12-9600-003ff3670224', '2126-12-29 17:36:24.067318+00', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 6, '9f6a8813-1e5e-4eb3-a066-1b263e17e51d', '2126-12-29 17:36:24.098419+00', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 7, '0694fcb0-88eb-457a-a9dc-8c8bc4b2d734', '2126-12-29 17:36:24.118947+00', '29d723b4-b867-4d2c-8219-08b31b7785d4', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, true, NULL, NULL),
	('dumped', 8, '75ce0024-345c-4d12-9600-003ff3670224', '2126-12-29 17:36:24.127453+00', '2aa4fab6-8a12-47fd-8a4a-dbc8cf05328c', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, true, NULL, NULL),
	('dumped', 9, '8f1829f5-e1b2-46eb-b79e-0619e0487e9b', '2126-12-29 17:36:24.13606+00', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'medium', 'path', 'the same file', false, true, false, NULL, NULL),
	('dumped', 10, '9f6a8813-1e5e-4eb3-a066-1b263e17e51d', '2126-12-29 17:36:24.141117+00', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL),
	('dumped', 11, '85df9370-9d17-4a3f-8e0b-ec9d7a8e29cc', '2126-12-29 17:36:24.144739+00', '565f03bd-2c2c-43d9-a146-d5b3b32b6423', 'medium', 'service', 'the same service', false, true, false, NULL, NULL),
	('dumped', 12, '85df9370-9d17-4a3f-8e0b-ec9d7a8e29cc', '2126-12-29 17:36:24.144739+00', '1190b0a4-ae1b-444f-8e4f-d6aabdd80d65', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-29 17:41:24.188004+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 38, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 51, true);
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
CREATE TRIGGER side_is_changed AFTER UPDATE ON public.overlap_sides FOR EACH ROW WHEN ((((new.risk <> 'low'::text) OR (old.risk <> 'low'::text)) AND ((new.item_id < new.other_id) OR (new.acked_risk IS NOT NULL)))) EXECUTE FUNCTION public.note_side_change();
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
