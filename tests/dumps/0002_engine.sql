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
    revision bigint DEFAULT 0 NOT NULL,
    rolled_up boolean DEFAULT false NOT NULL,
    CONSTRAINT areas_check CHECK (((shape = 'secret'::text) = (value IS NULL))),
    CONSTRAINT areas_shape_check CHECK ((shape = ANY (ARRAY['path'::text, 'directory'::text, 'glob'::text, 'symbol'::text, 'service'::text, 'crate'::text, 'secret'::text]))),
    CONSTRAINT areas_source_check CHECK ((source = ANY (ARRAY['declared'::text, 'observed'::text])))
);
CREATE FUNCTION public.area_json(a public.areas) RETURNS json
    LANGUAGE sql STABLE
    AS $$
    SELECT json_build_array(a.source, a.slot, json_build_array(
        a.shape, a.kind, a.value, encode(a.hash, 'base64'), replace(encode(a.index_key, 'base64'), E'\n', ''),
        a.base, a.lines, a.rolled_up))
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
                 LATERAL (SELECT cardinality(declared_order) + cardinality(observed_order)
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
        i.has_services, i.crowded_areas, i.crowded_places);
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
        item_id, org, revision, source, slot, shape, kind, value, hash, index_key, base, lines, rolled_up)
    SELECT i.id, i.org, i.revision, a.source, a.slot, a.shape, a.kind, a.value,
           decode(a.hash, 'base64'), decode(a.index_key, 'base64'), a.base, a.lines, a.rolled_up
    FROM json_to_recordset(added) AS a(
        source text, slot smallint, shape text, kind text, value text, hash text, index_key text,
        base text, lines text, rolled_up boolean);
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
        'version', s.version, 'digest', encode(s.digest, 'base64'))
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
        item_json(i), pg_postmaster_start_time(), i.declared_order, i.observed_order, COALESCE(listed, '[]'));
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
    AS $$
BEGIN
    INSERT INTO overlap_sides (
        id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
        end_reason, version, digest)
    SELECT id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
           end_reason, version, decode(digest, 'base64')
    FROM json_to_recordset(sides) AS s(
        id uuid, item_id uuid, other_id uuid, level text, risk text, shared_count int, shared_areas json,
        places bigint[], acked_risk text, acked_places bigint[], end_reason text, version bigint, digest text)
    ON CONFLICT (id, item_id) DO UPDATE SET
        level = excluded.level, risk = excluded.risk, shared_count = excluded.shared_count,
        shared_areas = excluded.shared_areas, places = excluded.places, acked_risk = excluded.acked_risk,
        acked_places = excluded.acked_places, end_reason = excluded.end_reason, version = excluded.version,
        digest = excluded.digest;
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
CREATE TABLE public.credentials (
    public_key text NOT NULL,
    org text NOT NULL,
    principal text NOT NULL,
    issued_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    revoked_at timestamp with time zone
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
    caused_at timestamp with time zone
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
    revoked boolean DEFAULT false NOT NULL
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
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    kind text NOT NULL,
    org text NOT NULL,
    principal text NOT NULL,
    expires_at timestamp with time zone,
    ends_at timestamp with time zone,
    CONSTRAINT tokens_kind_check CHECK ((kind = ANY (ARRAY['bearer'::text, 'link'::text, 'cookie'::text])))
);
CREATE TABLE public.watches (
    org text NOT NULL,
    repo text NOT NULL,
    principal text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
INSERT INTO public.acknowledgements OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-26 10:24:44.919346+00', '{40228681392338309,40228681392338310,76245577237184049}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-26 10:24:44.948253+00', '{47278015747106825,109899196219204145,109899196219204146}');
INSERT INTO public.areas VALUES
	('31180f27-5780-4034-8954-ad954a7907fd', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xc788ede7d79ac1c8378fab6628503918e212fc4943cf0be038a8be56e4d2eec4', '\x00368d7cf1361ac66e', NULL, NULL, 0, false),
	('31180f27-5780-4034-8954-ad954a7907fd', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\xc21bcb83cd8a0bc112537a3bcdd88ef7612ff03b72b7ef9766cd9aba38dea088', '\xc21bcb83cd8a0bc112537a3bcdd88ef7612ff03b72b7ef9766cd9aba38dea088', NULL, NULL, 0, false),
	('31180f27-5780-4034-8954-ad954a7907fd', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\x88663b181532cc0c98622c7b430ffa53a46faeea5e3241a84e51c24791aa72bf', '\x8f2ea7a7fd4ef9ae00ad6002cdc6b1a2ed', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', 0, false),
	('31180f27-5780-4034-8954-ad954a7907fd', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\xdf45d39818352cfc57153dd119fc00f742eed137ae161073c4c0951d487263d2', '\xffdf45d39818352cfc57153dd119fc00f742eed137ae161073c4c0951d487263d2', NULL, NULL, 0, false),
	('307d2b19-cb53-4f8f-9e32-29c7b8364fb3', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x78b57ed8dd03221533592f3cb0002e125a326c48ab258c8a330a041a7479adc7', '\x00ca9d4eb87ac1fc53', NULL, NULL, 0, false),
	('84dcf207-b075-453e-a132-893b30443130', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\xc21bcb83cd8a0bc112537a3bcdd88ef7612ff03b72b7ef9766cd9aba38dea088', '\xc21bcb83cd8a0bc112537a3bcdd88ef7612ff03b72b7ef9766cd9aba38dea088', NULL, NULL, 0, false),
	('27b3794a-406d-4818-b6bc-5e9707475879', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x021fcbc5f5b3e97eaae23d26f57f1b6a5662060dfeb68492b758be76b9471152', '\x8f2ea7a7fd4ef9ae00ad6002cdc6b1a2ed', NULL, NULL, 0, false),
	('598c8f90-4f15-475b-80b3-3845a85199c3', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x33cd0fe6a13ffb8c0faeea3efc574c2168c78761b3c6bdacc884a4df83fe20df', '\x368d7cf1361ac66e00ab4861e9907d628e', NULL, NULL, 0, false),
	('9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\xd64b6b3c6b04567d914d8135b0d44c83961934c893f8ac0535a4cd4419740ec9', '\x368d7cf1361ac66e00cbba1a249ceebc1d', NULL, NULL, 0, false),
	('d8244668-b155-45ed-a111-7f6f2a923ba2', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x61f71c0859ed4547f89e08d3e0892827d8fb2b961384c7e98e2ee967b1b68639', '\x368d7cf1361ac66e0075224a7a12eaeec3', NULL, NULL, 0, false),
	('025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x6aa09ed8437f7705170f82542c768af9b44df1230a937d00f74413b845d4c4c3', '\x0012dd53b27280f414', NULL, NULL, 0, false),
	('025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\x894d54dfd0ece4b5da974c2e4b2d4edeea77b7fb2b0dab1ea1a5df07868512b3', '\xff894d54dfd0ece4b5da974c2e4b2d4edeea77b7fb2b0dab1ea1a5df07868512b3', NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 'dumped', '2126-12-26 10:24:44.385265+00', 'org.applied', NULL, NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "changeCount": 15}'),
	(2, NULL, 'dumped', '2126-12-26 10:24:44.466069+00', 'credentials.issued', NULL, NULL, NULL, NULL, '{"principals": ["bob", "dave", "alice", "carol", "ci", "bob-agent", "alice-agent"], "principalCount": 7}'),
	(3, NULL, 'dumped', '2126-12-26 10:24:44.593628+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(4, NULL, 'dumped', '2126-12-26 10:24:44.6203+00', 'item.declared', 'alice', 'github.com/acme/api', '31180f27-5780-4034-8954-ad954a7907fd', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, NULL, 'dumped', '2126-12-26 10:24:44.640974+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '307d2b19-cb53-4f8f-9e32-29c7b8364fb3', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "31180f27-5780-4034-8954-ad954a7907fd", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, NULL, 'dumped', '2126-12-26 10:24:44.660369+00', 'item.declared', 'bob', 'github.com/acme/secret', '84dcf207-b075-453e-a132-893b30443130', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, NULL, 'dumped', '2126-12-26 10:24:44.673353+00', 'item.declared', 'ci', 'github.com/acme/api', '27b3794a-406d-4818-b6bc-5e9707475879', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, NULL, 'dumped', '2126-12-26 10:24:44.713316+00', 'item.declared', 'dave', 'github.com/acme/api', '598c8f90-4f15-475b-80b3-3845a85199c3', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, NULL, 'dumped', '2126-12-26 10:24:44.730878+00', 'item.declared', 'dave', 'github.com/acme/api', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, NULL, 'dumped', '2126-12-26 10:24:44.743547+00', 'overlap.opened', NULL, 'github.com/acme/secret', '84dcf207-b075-453e-a132-893b30443130', 'b8f57c7a-88e6-43f2-9704-935ac27705f3', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["84dcf207-b075-453e-a132-893b30443130", "31180f27-5780-4034-8954-ad954a7907fd"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(11, NULL, 'dumped', '2126-12-26 10:24:44.74465+00', 'item.declared', 'dave', 'github.com/acme/api', 'd8244668-b155-45ed-a111-7f6f2a923ba2', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(12, NULL, 'dumped', '2126-12-26 10:24:44.756142+00', 'overlap.opened', NULL, 'github.com/acme/api', '27b3794a-406d-4818-b6bc-5e9707475879', '0e746b9f-e3e5-4693-9532-75112e54e653', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["27b3794a-406d-4818-b6bc-5e9707475879", "31180f27-5780-4034-8954-ad954a7907fd"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, NULL, 'dumped', '2126-12-26 10:24:44.774343+00', 'overlap.opened', NULL, 'github.com/acme/api', '598c8f90-4f15-475b-80b3-3845a85199c3', 'd891b8bf-4c94-4107-bd2c-57461ed4594f', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["598c8f90-4f15-475b-80b3-3845a85199c3", "31180f27-5780-4034-8954-ad954a7907fd"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, NULL, 'dumped', '2126-12-26 10:24:44.77437+00', 'overlap.opened', NULL, 'github.com/acme/api', '598c8f90-4f15-475b-80b3-3845a85199c3', 'ad61c1ee-52fd-4007-9576-d8c5d14a93d8', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["598c8f90-4f15-475b-80b3-3845a85199c3", "d8244668-b155-45ed-a111-7f6f2a923ba2"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, NULL, 'dumped', '2126-12-26 10:24:44.774374+00', 'overlap.opened', NULL, 'github.com/acme/api', '598c8f90-4f15-475b-80b3-3845a85199c3', '999c67af-cec6-4a20-ab29-1d6cda14a321', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["598c8f90-4f15-475b-80b3-3845a85199c3", "9513c4b9-65b9-4cb1-bce7-c117d73f1f15"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, NULL, 'dumped', '2126-12-26 10:24:44.774377+00', 'overlap.opened', NULL, 'github.com/acme/api', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', '54689cd6-ad29-47e0-aa60-0fe34f740fc6', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["9513c4b9-65b9-4cb1-bce7-c117d73f1f15", "31180f27-5780-4034-8954-ad954a7907fd"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, NULL, 'dumped', '2126-12-26 10:24:44.77438+00', 'overlap.opened', NULL, 'github.com/acme/api', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'fb4d3b17-2e5d-45e0-8a66-4947a9487e8b', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["9513c4b9-65b9-4cb1-bce7-c117d73f1f15", "d8244668-b155-45ed-a111-7f6f2a923ba2"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, NULL, 'dumped', '2126-12-26 10:24:44.774383+00', 'overlap.opened', NULL, 'github.com/acme/api', 'd8244668-b155-45ed-a111-7f6f2a923ba2', 'dd6a0f5f-7676-4739-8be8-1ea2cb650a2c', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["d8244668-b155-45ed-a111-7f6f2a923ba2", "31180f27-5780-4034-8954-ad954a7907fd"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, NULL, 'dumped', '2126-12-26 10:24:44.800856+00', 'item.updated', 'dave', 'github.com/acme/api', '598c8f90-4f15-475b-80b3-3845a85199c3', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, NULL, 'dumped', '2126-12-26 10:24:44.810484+00', 'item.finished', 'dave', 'github.com/acme/api', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, NULL, 'dumped', '2126-12-26 10:24:44.823314+00', 'overlap.ended', NULL, 'github.com/acme/api', '598c8f90-4f15-475b-80b3-3845a85199c3', '999c67af-cec6-4a20-ab29-1d6cda14a321', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["598c8f90-4f15-475b-80b3-3845a85199c3", "9513c4b9-65b9-4cb1-bce7-c117d73f1f15"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, NULL, 'dumped', '2126-12-26 10:24:44.823335+00', 'overlap.updated', NULL, 'github.com/acme/api', '598c8f90-4f15-475b-80b3-3845a85199c3', 'd891b8bf-4c94-4107-bd2c-57461ed4594f', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["598c8f90-4f15-475b-80b3-3845a85199c3", "31180f27-5780-4034-8954-ad954a7907fd"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, NULL, 'dumped', '2126-12-26 10:24:44.823345+00', 'overlap.updated', NULL, 'github.com/acme/api', '598c8f90-4f15-475b-80b3-3845a85199c3', 'ad61c1ee-52fd-4007-9576-d8c5d14a93d8', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["598c8f90-4f15-475b-80b3-3845a85199c3", "d8244668-b155-45ed-a111-7f6f2a923ba2"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(24, NULL, 'dumped', '2126-12-26 10:24:44.860297+00', 'item.abandoned', NULL, 'github.com/acme/api', 'd8244668-b155-45ed-a111-7f6f2a923ba2', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(25, NULL, 'dumped', '2126-12-26 10:24:44.872203+00', 'overlap.ended', NULL, 'github.com/acme/api', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', '54689cd6-ad29-47e0-aa60-0fe34f740fc6', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["9513c4b9-65b9-4cb1-bce7-c117d73f1f15", "31180f27-5780-4034-8954-ad954a7907fd"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, NULL, 'dumped', '2126-12-26 10:24:44.872224+00', 'overlap.ended', NULL, 'github.com/acme/api', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'fb4d3b17-2e5d-45e0-8a66-4947a9487e8b', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["9513c4b9-65b9-4cb1-bce7-c117d73f1f15", "d8244668-b155-45ed-a111-7f6f2a923ba2"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, NULL, 'dumped', '2126-12-26 10:24:44.887349+00', 'overlap.ended', NULL, 'github.com/acme/api', 'd8244668-b155-45ed-a111-7f6f2a923ba2', 'dd6a0f5f-7676-4739-8be8-1ea2cb650a2c', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["d8244668-b155-45ed-a111-7f6f2a923ba2", "31180f27-5780-4034-8954-ad954a7907fd"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, NULL, 'dumped', '2126-12-26 10:24:44.887372+00', 'overlap.ended', NULL, 'github.com/acme/api', 'd8244668-b155-45ed-a111-7f6f2a923ba2', 'ad61c1ee-52fd-4007-9576-d8c5d14a93d8', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["d8244668-b155-45ed-a111-7f6f2a923ba2", "598c8f90-4f15-475b-80b3-3845a85199c3"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, NULL, 'dumped', '2126-12-26 10:24:44.947797+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '31180f27-5780-4034-8954-ad954a7907fd', 'd891b8bf-4c94-4107-bd2c-57461ed4594f', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["31180f27-5780-4034-8954-ad954a7907fd", "598c8f90-4f15-475b-80b3-3845a85199c3"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(34, NULL, 'dumped', '2126-12-26 10:24:45.018089+00', 'item.updated', 'bob', 'github.com/acme/api', '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(35, NULL, 'dumped', '2126-12-26 10:24:45.02103+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', NULL, '{"owner": "bob", "entryId": "74166ab0-af13-4b0c-a028-3b002141d65c", "imported": false, "superseded": [], "closedEntryIds": ["025d2d2f-dfc4-4f37-83d9-f4e001c63bc8"]}'),
	(36, NULL, 'dumped', '2126-12-26 10:24:45.054342+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "fe84f821-f22f-441d-886c-eb1a6c0ce695", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(37, NULL, 'dumped', '2126-12-26 10:24:45.069281+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "fd22a728-4b1c-498d-b3eb-b3475f177b3b", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(29, NULL, 'dumped', '2126-12-26 10:24:44.91638+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '31180f27-5780-4034-8954-ad954a7907fd', '0e746b9f-e3e5-4693-9532-75112e54e653', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["31180f27-5780-4034-8954-ad954a7907fd", "27b3794a-406d-4818-b6bc-5e9707475879"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(31, NULL, 'dumped', '2126-12-26 10:24:44.963892+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '31180f27-5780-4034-8954-ad954a7907fd', 'b8f57c7a-88e6-43f2-9704-935ac27705f3', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["31180f27-5780-4034-8954-ad954a7907fd", "84dcf207-b075-453e-a132-893b30443130"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(32, NULL, 'dumped', '2126-12-26 10:24:44.984757+00', 'item.declared', 'bob', 'github.com/acme/api', '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(33, NULL, 'dumped', '2126-12-26 10:24:44.987855+00', 'ledger.claim', 'bob', 'github.com/acme/api', '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', NULL, '{"owner": "bob", "entryId": "025d2d2f-dfc4-4f37-83d9-f4e001c63bc8", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x41206a7e2b158508c30ce88ee452c266590b513d4e3a5dbc6dd44f2fea1d1fc3', 'github.com/acme/api', '{0}', true, '2126-12-26 10:24:44.578436+00');
INSERT INTO public.code_uses VALUES
	(1, '\x2e261153a0b45c3fb7512af82d9e4d41c296aea7ca261076a448edc37746ab46', '\x88663b181532cc0c98622c7b430ffa53a46faeea5e3241a84e51c24791aa72bf', '\xca9d4eb87ac1fc5300334c26e6cba95e5f', '\x8f2ea7a7fd4ef9ae00ad6002cdc6b1a2ed');
INSERT INTO public.credentials VALUES
	('UC2F6MJWQCZVVVXSAF6GBCKIPIBE4KRKTOBA3BP5TFCN7C5LRQD33LDU', 'dumped', 'bob', '2126-12-26 10:24:44.462428+00', NULL),
	('UDYO7OPDAVFSQUGABBNKEOWD3PNQUIQXCN3J3NLBBQUEVBVIRQP2KJV6', 'dumped', 'dave', '2126-12-26 10:24:44.462837+00', NULL),
	('UDTANBPCK3G5QLZA5WSK2KW4EZX7UMR3QQNGHCB3N7C53XUAGRAXDLRA', 'dumped', 'alice', '2126-12-26 10:24:44.462846+00', NULL),
	('UCVCASLPOCKU73H3CYMT3MBACRPYEEB6UBOV3T4P6SZZAILWE2D5W7HA', 'dumped', 'carol', '2126-12-26 10:24:44.462851+00', NULL),
	('UC4PVO63PQBSGYFINNK4P6J7NEIJWKUABXQAN32XVYAIZ4ULP33RYOOX', 'dumped', 'ci', '2126-12-26 10:24:44.462854+00', NULL),
	('UDCC3RACENABP5OSSZMPXZWBJVN6NECQERGJHYT5RX63YFK4K7KSKRO2', 'dumped', 'bob-agent', '2126-12-26 10:24:44.462858+00', NULL),
	('UBPYKVTOF53EJ4365M2MYX6E6RCN6PA4P23Q7DREIVS5YN7WSZO26AOX', 'dumped', 'alice-agent', '2126-12-26 10:24:44.462861+00', NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '733', '31180f27-5780-4034-8954-ad954a7907fd', '2126-12-26 10:24:44.623747+00'),
	('dumped', 'github.com/acme/api', '733', '31180f27-5780-4034-8954-ad954a7907fd', '2126-12-26 10:24:44.62421+00'),
	('dumped', 'github.com/acme/api', '735', '307d2b19-cb53-4f8f-9e32-29c7b8364fb3', '2126-12-26 10:24:44.644956+00'),
	('dumped', '', '738', '84dcf207-b075-453e-a132-893b30443130', '2126-12-26 10:24:44.662315+00'),
	('dumped', 'github.com/acme/secret', '738', '84dcf207-b075-453e-a132-893b30443130', '2126-12-26 10:24:44.662546+00'),
	('dumped', 'github.com/acme/api', '742', '27b3794a-406d-4818-b6bc-5e9707475879', '2126-12-26 10:24:44.674841+00'),
	('dumped', 'github.com/acme/api', '744', '598c8f90-4f15-475b-80b3-3845a85199c3', '2126-12-26 10:24:44.713771+00'),
	('dumped', 'github.com/acme/api', '746', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', '2126-12-26 10:24:44.731374+00'),
	('dumped', 'github.com/acme/api', '748', 'd8244668-b155-45ed-a111-7f6f2a923ba2', '2126-12-26 10:24:44.745075+00'),
	('dumped', 'github.com/acme/api', '755', '598c8f90-4f15-475b-80b3-3845a85199c3', '2126-12-26 10:24:44.802018+00'),
	('dumped', 'github.com/acme/api', '757', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', '2126-12-26 10:24:44.81088+00'),
	('dumped', 'github.com/acme/api', '762', 'd8244668-b155-45ed-a111-7f6f2a923ba2', '2126-12-26 10:24:44.860935+00'),
	('dumped', 'github.com/acme/api', '774', '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', '2126-12-26 10:24:44.985316+00'),
	('dumped', 'github.com/acme/api', '779', '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', '2126-12-26 10:24:45.018617+00');
INSERT INTO public.items VALUES
	('31180f27-5780-4034-8954-ad954a7907fd', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x48232df679f7de003d8ce97bd1214e21804b2daa6bb14fda6b09beaee14bcfd6', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '31180f27-5780-4034-8954-ad954a7907fd', 'active', 0, 1, 0, '2126-12-26 10:24:44.618816+00', '2126-12-26 10:24:44.618816+00', '2126-12-26 10:39:44.618816+00', '2126-12-26 10:39:44.618816+00', NULL, '{0,1}', '{0}', 0, 1, 0, true, '{}', NULL),
	('307d2b19-cb53-4f8f-9e32-29c7b8364fb3', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '0aa473c2fd08443eb71fc82bdb0664c5', '\xd1003b48d0048798c260863cda995d4e92c874e2a252529a97aa6d647e51de59', NULL, NULL, NULL, NULL, NULL, NULL, '31180f27-5780-4034-8954-ad954a7907fd', 'github.com/acme/api', '31180f27-5780-4034-8954-ad954a7907fd', 'active', 0, 1, 0, '2126-12-26 10:24:44.640105+00', '2126-12-26 10:24:44.640105+00', '2126-12-26 10:39:44.640105+00', '2126-12-26 10:39:44.640105+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('84dcf207-b075-453e-a132-893b30443130', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '482a3ecc36fa42a3aa953f0c1433b95b', '\xe166f6d2ff8bfa225c7751a328bf9c4d905aa032ab9a4c9c96777c24e27f1bb4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '84dcf207-b075-453e-a132-893b30443130', 'active', 0, 1, 0, '2126-12-26 10:24:44.659885+00', '2126-12-26 10:24:44.659885+00', '2126-12-26 10:39:44.659885+00', '2126-12-26 10:39:44.659885+00', NULL, '{0}', '{}', 0, 0, 0, true, '{}', NULL),
	('27b3794a-406d-4818-b6bc-5e9707475879', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', 'a9e4591c3b5a47f6a4d2827c3fbfad7c', '\x765f5ff4ccfadd1389347b8c07736a517b85029d2e40c3e11a8f2e49c0919208', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '27b3794a-406d-4818-b6bc-5e9707475879', 'active', 0, 1, 0, '2126-12-26 10:24:44.673152+00', '2126-12-26 10:24:44.673152+00', '2126-12-27 10:24:44.673152+00', '2126-12-27 10:24:44.673152+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('598c8f90-4f15-475b-80b3-3845a85199c3', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'fc147007d2b74bfd932f7d7d2c1a5b72', '\xf9eb64450c5385ded3dca79ce0275688fc8c0bac94096abb663675bfa08e1932', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '598c8f90-4f15-475b-80b3-3845a85199c3', 'paused', 4, 2, 1, '2126-12-26 10:24:44.713111+00', '2126-12-26 10:24:44.800342+00', '2126-12-27 10:24:44.800335+00', '2126-12-26 10:39:44.713111+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'ea099c6d310d4a33a67b179ee0699cd5', '\x1b270a2cc11e1849e9f613956deada5f5da2274e83455605a15a914c3cec4230', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'finished', 0, 2, 0, '2126-12-26 10:24:44.730682+00', '2126-12-26 10:24:44.81009+00', '2126-12-26 10:39:44.730682+00', '2126-12-26 10:39:44.730682+00', '2126-12-26 10:24:44.81009+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('d8244668-b155-45ed-a111-7f6f2a923ba2', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'a3933c5e575c4698b2a3516a49ae57a9', '\xc7405db318deb33d0a1e055f23128377299d6f6d2c5cd22329a0eb8b25722696', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, 'd8244668-b155-45ed-a111-7f6f2a923ba2', 'abandoned', 0, 2, 0, '2126-12-26 10:24:44.744466+00', '2126-12-26 10:24:44.840361+00', '2126-12-26 10:24:44.840361+00', '2126-12-26 10:24:44.840362+00', '2126-12-26 10:24:44.840361+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', 'active', 1, 2, 1, '2126-12-26 10:24:44.984548+00', '2126-12-26 10:24:45.017896+00', '2126-12-26 14:24:45.011259+00', '2126-12-26 14:24:44.978503+00', NULL, '{0,1}', '{}', 0, 0, 0, false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('74166ab0-af13-4b0c-a028-3b002141d65c', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x8b462624270c7caec17b37adf0754ab6864d763259e4ef390797a420c3f3aabd', NULL, 'story', '{74166ab0-af13-4b0c-a028-3b002141d65c,025d2d2f-dfc4-4f37-83d9-f4e001c63bc8,025d2d2f-dfc4-4f37-83d9-f4e001c63bc8}', '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', true, '{025d2d2f-dfc4-4f37-83d9-f4e001c63bc8}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-26T14:24:45.011259Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/025d2d2f-dfc4-4f37-83d9-f4e001c63bc8","url":"workreg://dumped/ledger/74166ab0-af13-4b0c-a028-3b002141d65c","createdAt":"2126-12-26T10:24:45.011259Z","author":"bob","earlierUrls":["workreg://dumped/ledger/025d2d2f-dfc4-4f37-83d9-f4e001c63bc8"],"itemId":"025d2d2f-dfc4-4f37-83d9-f4e001c63bc8"}', '2126-12-26 10:24:45.011259+00', DEFAULT),
	('025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x3b7c80299aefa8999c438777796f5968662e309e2ad4813317bc5e31b52b6ec7', NULL, 'story', '{025d2d2f-dfc4-4f37-83d9-f4e001c63bc8,025d2d2f-dfc4-4f37-83d9-f4e001c63bc8}', '025d2d2f-dfc4-4f37-83d9-f4e001c63bc8', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-26T14:24:44.978503Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/025d2d2f-dfc4-4f37-83d9-f4e001c63bc8","createdAt":"2126-12-26T10:24:44.978503Z","author":"bob","itemId":"025d2d2f-dfc4-4f37-83d9-f4e001c63bc8"}', '2126-12-26 10:24:44.978503+00', DEFAULT),
	('fe84f821-f22f-441d-886c-eb1a6c0ce695', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x7ce24d4455e7cfe2eac9330791bb6d23d25e193738e8543f3f560eb57a64ead7', NULL, 'story', '{fe84f821-f22f-441d-886c-eb1a6c0ce695}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/fe84f821-f22f-441d-886c-eb1a6c0ce695","createdAt":"2126-12-26T10:24:45.050905Z","author":"bob"}', '2126-12-26 10:24:45.050905+00', DEFAULT),
	('fd22a728-4b1c-498d-b3eb-b3475f177b3b', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\x863253101b1fee4b42f42c72a12b12a120f3b9d9d871f73d16eed01a4bdd7e8c', NULL, 'story', '{fd22a728-4b1c-498d-b3eb-b3475f177b3b}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/fd22a728-4b1c-498d-b3eb-b3475f177b3b","createdAt":"2126-12-26T10:24:45.063366Z","author":"bob"}', '2126-12-26 10:24:45.063366+00', DEFAULT);
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-26 10:24:42.388403+00', false),
	('0002_engine.sql', 'a637a9ac47a6d17e5af3c417a6b2115c48a5fd7f0c864ab25d7aec58f37be7ab', '2126-12-26 10:24:42.388403+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\xb7e8784cc03fd37a72295518400e861f60a5f7ffa50696c03d86da68758c32371af8b23fef63f8be16a2203bea496020da3baab28697febc532a7f13', 1, '2126-12-26 10:24:44.382461+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('999c67af-cec6-4a20-ab29-1d6cda14a321', '598c8f90-4f15-475b-80b3-3845a85199c3', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x656e646564', '{55568205331657077}', NULL),
	('999c67af-cec6-4a20-ab29-1d6cda14a321', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', '598c8f90-4f15-475b-80b3-3845a85199c3', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x656e646564', '{55568205331657077}', NULL),
	('b8f57c7a-88e6-43f2-9704-935ac27705f3', '84dcf207-b075-453e-a132-893b30443130', '31180f27-5780-4034-8954-ad954a7907fd', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', NULL, NULL, 2, '\x5861c1b8f3859028a2484b3b3f515471', '{1637371249149322,230734468507322281}', NULL),
	('54689cd6-ad29-47e0-aa60-0fe34f740fc6', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', '31180f27-5780-4034-8954-ad954a7907fd', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x656e646564', '{103216859911927362,254132036445095477}', NULL),
	('54689cd6-ad29-47e0-aa60-0fe34f740fc6', '31180f27-5780-4034-8954-ad954a7907fd', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x656e646564', '{103216859911927362,254132036445095477}', NULL),
	('fb4d3b17-2e5d-45e0-8a66-4947a9487e8b', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'd8244668-b155-45ed-a111-7f6f2a923ba2', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x656e646564', '{190029527216719989}', NULL),
	('fb4d3b17-2e5d-45e0-8a66-4947a9487e8b', 'd8244668-b155-45ed-a111-7f6f2a923ba2', '9513c4b9-65b9-4cb1-bce7-c117d73f1f15', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x656e646564', '{190029527216719989}', NULL),
	('dd6a0f5f-7676-4739-8be8-1ea2cb650a2c', 'd8244668-b155-45ed-a111-7f6f2a923ba2', '31180f27-5780-4034-8954-ad954a7907fd', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x656e646564', '{153248975763417237,191784282253530010}', NULL),
	('dd6a0f5f-7676-4739-8be8-1ea2cb650a2c', '31180f27-5780-4034-8954-ad954a7907fd', 'd8244668-b155-45ed-a111-7f6f2a923ba2', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x656e646564', '{153248975763417237,191784282253530010}', NULL),
	('ad61c1ee-52fd-4007-9576-d8c5d14a93d8', 'd8244668-b155-45ed-a111-7f6f2a923ba2', '598c8f90-4f15-475b-80b3-3845a85199c3', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 3, '\x656e646564', '{147951200337369557}', NULL),
	('ad61c1ee-52fd-4007-9576-d8c5d14a93d8', '598c8f90-4f15-475b-80b3-3845a85199c3', 'd8244668-b155-45ed-a111-7f6f2a923ba2', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 2, '\x656e646564', '{147951200337369557}', NULL),
	('0e746b9f-e3e5-4693-9532-75112e54e653', '31180f27-5780-4034-8954-ad954a7907fd', '27b3794a-406d-4818-b6bc-5e9707475879', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium"}]', 'medium', NULL, 2, '\x5a48fd6d231a8db5d9d6ed073a66e73e', '{40228681392338310,76245577237184049}', '{40228681392338309,40228681392338310,76245577237184049}'),
	('0e746b9f-e3e5-4693-9532-75112e54e653', '27b3794a-406d-4818-b6bc-5e9707475879', '31180f27-5780-4034-8954-ad954a7907fd', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\xe83a439845a59941fc6adb83a701457e', '{40228681392338310,76245577237184049}', NULL),
	('d891b8bf-4c94-4107-bd2c-57461ed4594f', '31180f27-5780-4034-8954-ad954a7907fd', '598c8f90-4f15-475b-80b3-3845a85199c3', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium"}]', 'medium', NULL, 3, '\x60f956301c2bf2152229950b75747125', '{47278015747106825,109899196219204146}', '{47278015747106825,109899196219204145,109899196219204146}'),
	('d891b8bf-4c94-4107-bd2c-57461ed4594f', '598c8f90-4f15-475b-80b3-3845a85199c3', '31180f27-5780-4034-8954-ad954a7907fd', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x15e49deb7f71102f2521149662a834b0', '{47278015747106825,109899196219204146}', NULL),
	('b8f57c7a-88e6-43f2-9704-935ac27705f3', '31180f27-5780-4034-8954-ad954a7907fd', '84dcf207-b075-453e-a132-893b30443130', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', 'medium', NULL, 2, '\xda91adacdd9fb9d22fdae99802f46f87', '{1637371249149322,230734468507322281}', '{1637371249149321,1637371249149322,230734468507322281}');
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 12, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false),
	('dumped', 'bob', 'Bob', false),
	('dumped', 'carol', 'Carol', false),
	('dumped', 'dave', 'Dave', false),
	('dumped', 'alice-agent', 'alice-agent', false),
	('dumped', 'bob-agent', 'bob-agent', false),
	('dumped', 'ci', 'ci', false);
INSERT INTO public.tokens VALUES
	('\xa3fc70a5f8b1256e165acb47ef59dbc7b594b351eca152215a2627054435ace4', 'bearer', 'dumped', 'bob', NULL, NULL),
	('\x89009997886d645e5d50141b5bf472dcf048fc06dfa17263b49612aa358a0377', 'bearer', 'dumped', 'dave', NULL, NULL),
	('\xc393b2abba6c6d16f75782fd79b5b5a43d56432014a7348f411d29a70340290c', 'bearer', 'dumped', 'alice', NULL, NULL),
	('\x4d5c748bb0f12e1598c528e3b5dac6e56200d84ca0769c9cb3a81cc48de221d6', 'bearer', 'dumped', 'carol', NULL, NULL),
	('\x55be4db2ce338e8f12eb1f29b7d9b03d3f91d4b80b2635a0d60ae6def9616eed', 'bearer', 'dumped', 'ci', NULL, NULL),
	('\xbac51fcdab12e4c405e584bb3f079ebc3d59c4be73a7351c4ea9c38f1f6c391f', 'bearer', 'dumped', 'bob-agent', NULL, NULL),
	('\xe00bd95ba5125173d3f97872883bb5be6649df90ba60000b1c7db1c9097c9b85', 'bearer', 'dumped', 'alice-agent', NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-26 10:29:45.07677+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 37, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 50, true);
SELECT pg_catalog.setval('public.overlap_events_number_seq', 1, false);
SELECT pg_catalog.setval('public.recomputes_id_seq', 12, true);
ALTER TABLE ONLY public.acknowledgements
    ADD CONSTRAINT acknowledgements_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.areas
    ADD CONSTRAINT areas_pkey PRIMARY KEY (item_id, source, slot);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bridged_threads
    ADD CONSTRAINT bridged_threads_pkey PRIMARY KEY (org, repo);
ALTER TABLE ONLY public.code_indexes
    ADD CONSTRAINT code_indexes_org_upload_key_key UNIQUE (org, upload_key);
ALTER TABLE ONLY public.code_indexes
    ADD CONSTRAINT code_indexes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.code_uses
    ADD CONSTRAINT code_uses_pkey PRIMARY KEY (index_id, user_hash, used_hash);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (public_key);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (destination, subject);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT destinations_org_entry_person_key UNIQUE (org, entry, person);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT destinations_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.overlap_sides
    ADD CONSTRAINT overlap_sides_pkey PRIMARY KEY (id, item_id);
ALTER TABLE ONLY public.overlap_versions
    ADD CONSTRAINT overlap_versions_pkey PRIMARY KEY (org, scope);
ALTER TABLE ONLY public.parked
    ADD CONSTRAINT parked_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_pkey PRIMARY KEY (org, id);
ALTER TABLE ONLY public.recomputes
    ADD CONSTRAINT recomputes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (org, repo, principal);
CREATE INDEX acknowledgements_by_age ON public.acknowledgements USING btree (acknowledged_at);
CREATE INDEX acknowledgements_given ON public.acknowledgements USING btree (org, owner, branch);
CREATE INDEX acknowledgements_received ON public.acknowledgements USING btree (org, other_owner, other_branch);
CREATE INDEX areas_by_revision ON public.areas USING btree (item_id, revision) WHERE (revision > 0);
CREATE INDEX areas_secret ON public.areas USING btree (org) WHERE (shape = 'secret'::text);
CREATE INDEX areas_with_lines ON public.areas USING btree (org) WHERE (base IS NOT NULL);
CREATE UNIQUE INDEX audit_in_order ON public.audit USING btree (org, "position") WHERE ("position" IS NOT NULL);
CREATE INDEX audit_unplaced ON public.audit USING btree (org, id) WHERE ("position" IS NULL);
CREATE INDEX code_indexes_committed ON public.code_indexes USING btree (org, repo, id) WHERE committed;
CREATE INDEX code_uses_of_symbol ON public.code_uses USING btree (index_id, used_hash);
CREATE INDEX credentials_of_principal ON public.credentials USING btree (org, principal);
CREATE INDEX deliveries_parked ON public.deliveries USING btree (destination) WHERE parked;
CREATE INDEX deliveries_waiting ON public.deliveries USING btree (destination, number) WHERE ((due_at IS NOT NULL) AND (NOT parked));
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
CREATE INDEX overlap_events_for_notifier ON public.overlap_events USING btree (org, number) WHERE for_notifier;
CREATE UNIQUE INDEX overlap_events_in_order ON public.overlap_events USING btree (org, "position") WHERE ("position" IS NOT NULL);
CREATE INDEX overlap_events_unplaced ON public.overlap_events USING btree (org, number) WHERE ("position" IS NULL);
CREATE INDEX overlap_sides_ended ON public.overlap_sides USING btree (item_id) WHERE (end_reason IS NOT NULL);
CREATE UNIQUE INDEX overlap_sides_open ON public.overlap_sides USING btree (item_id, other_id) WHERE (end_reason IS NULL);
CREATE INDEX recomputes_in_repo ON public.recomputes USING btree (org, repo);
CREATE INDEX recomputes_of_item ON public.recomputes USING btree (item_id);
CREATE INDEX tokens_by_expiry ON public.tokens USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX tokens_of_principal ON public.tokens USING btree (org, principal);
CREATE INDEX watches_of_principal ON public.watches USING btree (org, principal);
CREATE TRIGGER audit_is_kept BEFORE DELETE OR TRUNCATE ON public.audit FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_audit_change();
CREATE TRIGGER audit_is_not_edited BEFORE UPDATE OF id, org, at, action, actor, repo, item_id, overlap_id, detail ON public.audit FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_audit_change();
CREATE TRIGGER audit_is_placed_once BEFORE UPDATE OF "position" ON public.audit FOR EACH ROW WHEN ((old."position" IS NOT NULL)) EXECUTE FUNCTION public.refuse_audit_change();
CREATE TRIGGER item_is_changed AFTER UPDATE OF revision, status, crowded_areas, crowded_places ON public.items FOR EACH ROW WHEN (((old.revision <> new.revision) OR (old.status <> new.status) OR (old.crowded_areas <> new.crowded_areas) OR (old.crowded_places <> new.crowded_places))) EXECUTE FUNCTION public.log_item_change();
CREATE TRIGGER item_is_declared AFTER INSERT ON public.items FOR EACH ROW WHEN ((new.ended_at IS NULL)) EXECUTE FUNCTION public.log_item_change();
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_org_principal_fkey FOREIGN KEY (org, principal) REFERENCES public.principals(org, id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_destination_fkey FOREIGN KEY (destination) REFERENCES public.destinations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_org_fkey FOREIGN KEY (org) REFERENCES public.orgs(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_org_principal_fkey FOREIGN KEY (org, principal) REFERENCES public.principals(org, id);
