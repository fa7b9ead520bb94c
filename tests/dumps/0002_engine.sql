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
            FROM items i, LATERAL (SELECT cardinality(declared_order) + cardinality(observed_order) AS size) s,
                 LATERAL (SELECT cardinality(ids) <= 8 AND size + declared_sensitive + observed_sensitive < 100
                          AS is_small) whole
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
        SELECT b.*, item_named(b.org, b.principal, b.id, b.ref) AS item_id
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
        is_saved := is_saved AND FOUND;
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-26 09:50:37.710219+00', '{76245577237184049,175640487206751093,175640487206751094}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-26 09:50:37.721465+00', '{47278015747106825,129384741778518685,129384741778518686}');
INSERT INTO public.areas VALUES
	('8ae875be-f07b-4205-b187-db787d9bfb9b', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xbfbbe45f6130201b39ddf39774f72eb22f898a19b29100355fc37be971e6480b', '\x00b2cb50b203890032', NULL, NULL, 0, false),
	('8ae875be-f07b-4205-b187-db787d9bfb9b', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x53130cc8fb8d7b9f64d2c8f57cfc63ea03d423cb40a3c2bbbf1970b53e4296fd', '\x53130cc8fb8d7b9f64d2c8f57cfc63ea03d423cb40a3c2bbbf1970b53e4296fd', NULL, NULL, 0, false),
	('8ae875be-f07b-4205-b187-db787d9bfb9b', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xf50cd73294509cfbf2a933c83bdf4fb0e8ab5a2b30b87d162fc533797da3277f', '\x066fd896a17a0573000bdfb83958b20d51', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', 0, false),
	('8ae875be-f07b-4205-b187-db787d9bfb9b', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x5e02f7457533346a85f337f364aa3e32d1ec0ca863f1a0280eab1f2c81a638d8', '\xff5e02f7457533346a85f337f364aa3e32d1ec0ca863f1a0280eab1f2c81a638d8', NULL, NULL, 0, false),
	('33a48096-7e9c-4ef7-b02b-392cda49fcf3', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x39b7eb21761d179d5144fe380962fd7626a7138ff04df917235e9c2e8547f310', '\x0043922dfa70a817c1', NULL, NULL, 0, false),
	('6ceff5b5-f58d-4ec5-9730-9fd4b84e695b', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x53130cc8fb8d7b9f64d2c8f57cfc63ea03d423cb40a3c2bbbf1970b53e4296fd', '\x53130cc8fb8d7b9f64d2c8f57cfc63ea03d423cb40a3c2bbbf1970b53e4296fd', NULL, NULL, 0, false),
	('641d8560-128a-42e1-93d2-2dd4810a5904', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x6a21edf5dd576bad3091483b69e97229ce98ef32aa5e9a59fc54dccf4163f037', '\x066fd896a17a0573000bdfb83958b20d51', NULL, NULL, 0, false),
	('55b9071f-81c6-4f0c-b452-74f86b02be19', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\xe5e87c93d54e0d1138c4e983e40d5cefaa8b1bda571ce5c816a37d5e0722c7cc', '\xb2cb50b20389003200ec5b176998d6b6a5', NULL, NULL, 0, false),
	('31624435-1928-4856-9e70-2326e93b2427', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x8215551a8678bdc9878553f117ab0f6bd295fcdef4e3e184c6f5ef93be248974', '\xb2cb50b20389003200457f70530db33a34', NULL, NULL, 0, false),
	('480996ee-b53a-4e37-8048-956d1dab6733', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\xa66d0f04f2a79fb2829c5f186b6ff0c6d8464e4520cc9e1c5fb3dd7615425ed4', '\xb2cb50b20389003200346169b581b5a4ff', NULL, NULL, 0, false),
	('f972fbdc-b0bd-4c63-adc7-16359a5efc4d', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x44b29aed7a494840fa0892ea0227531102343f6c5ee1f3f6d3fd99e2ed2ddede', '\x00164a3a181c67c54f', NULL, NULL, 0, false),
	('f972fbdc-b0bd-4c63-adc7-16359a5efc4d', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\xc2c4726cb73e96136a5d67aeb9eebbf94ef975cdb63a44b5942ac7b103eb3998', '\xffc2c4726cb73e96136a5d67aeb9eebbf94ef975cdb63a44b5942ac7b103eb3998', NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 'dumped', '2126-12-26 09:50:36.715354+00', 'org.applied', NULL, NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "changeCount": 15}'),
	(2, NULL, 'dumped', '2126-12-26 09:50:36.789559+00', 'credentials.issued', NULL, NULL, NULL, NULL, '{"principals": ["bob", "dave", "alice", "carol", "ci", "bob-agent", "alice-agent"], "principalCount": 7}'),
	(3, NULL, 'dumped', '2126-12-26 09:50:36.872647+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(4, NULL, 'dumped', '2126-12-26 09:50:36.887191+00', 'item.declared', 'alice', 'github.com/acme/api', '8ae875be-f07b-4205-b187-db787d9bfb9b', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, NULL, 'dumped', '2126-12-26 09:50:36.901546+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '33a48096-7e9c-4ef7-b02b-392cda49fcf3', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "8ae875be-f07b-4205-b187-db787d9bfb9b", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, NULL, 'dumped', '2126-12-26 09:50:36.911865+00', 'item.declared', 'bob', 'github.com/acme/secret', '6ceff5b5-f58d-4ec5-9730-9fd4b84e695b', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, NULL, 'dumped', '2126-12-26 09:50:36.92054+00', 'item.declared', 'ci', 'github.com/acme/api', '641d8560-128a-42e1-93d2-2dd4810a5904', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, NULL, 'dumped', '2126-12-26 09:50:36.931946+00', 'overlap.opened', NULL, 'github.com/acme/api', '8ae875be-f07b-4205-b187-db787d9bfb9b', 'd8b73510-5a59-4db2-919e-8a96ece97210', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "itemIds": ["8ae875be-f07b-4205-b187-db787d9bfb9b", "6ceff5b5-f58d-4ec5-9730-9fd4b84e695b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(9, NULL, 'dumped', '2126-12-26 09:50:36.934303+00', 'item.declared', 'dave', 'github.com/acme/api', '55b9071f-81c6-4f0c-b452-74f86b02be19', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, NULL, 'dumped', '2126-12-26 09:50:36.948219+00', 'item.declared', 'dave', 'github.com/acme/api', '31624435-1928-4856-9e70-2326e93b2427', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, NULL, 'dumped', '2126-12-26 09:50:36.955776+00', 'item.declared', 'dave', 'github.com/acme/api', '480996ee-b53a-4e37-8048-956d1dab6733', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(12, NULL, 'dumped', '2126-12-26 09:50:36.993497+00', 'overlap.opened', NULL, 'github.com/acme/api', '641d8560-128a-42e1-93d2-2dd4810a5904', '35fed637-2137-41ac-a3ba-0fa4b54faea7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["641d8560-128a-42e1-93d2-2dd4810a5904", "8ae875be-f07b-4205-b187-db787d9bfb9b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, NULL, 'dumped', '2126-12-26 09:50:36.993511+00', 'overlap.opened', NULL, 'github.com/acme/api', '55b9071f-81c6-4f0c-b452-74f86b02be19', '62b4ebe6-51d1-42fc-8768-be3dff386256', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["55b9071f-81c6-4f0c-b452-74f86b02be19", "8ae875be-f07b-4205-b187-db787d9bfb9b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, NULL, 'dumped', '2126-12-26 09:50:36.993514+00', 'overlap.opened', NULL, 'github.com/acme/api', '55b9071f-81c6-4f0c-b452-74f86b02be19', 'accbe3e1-07fb-4a5a-b22c-52ebcacf41e5', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["55b9071f-81c6-4f0c-b452-74f86b02be19", "31624435-1928-4856-9e70-2326e93b2427"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, NULL, 'dumped', '2126-12-26 09:50:37.019772+00', 'overlap.opened', NULL, 'github.com/acme/api', '31624435-1928-4856-9e70-2326e93b2427', '30430948-437c-46f9-b0f7-f5c92c060e54', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["31624435-1928-4856-9e70-2326e93b2427", "480996ee-b53a-4e37-8048-956d1dab6733"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, NULL, 'dumped', '2126-12-26 09:50:37.019797+00', 'overlap.opened', NULL, 'github.com/acme/api', '31624435-1928-4856-9e70-2326e93b2427', 'f73ccb71-a61c-4e51-b351-a706a6aa7283', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["31624435-1928-4856-9e70-2326e93b2427", "8ae875be-f07b-4205-b187-db787d9bfb9b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, NULL, 'dumped', '2126-12-26 09:50:37.0198+00', 'overlap.opened', NULL, 'github.com/acme/api', '480996ee-b53a-4e37-8048-956d1dab6733', '9943b859-2981-4dde-a1d9-dbcde313ee58', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["480996ee-b53a-4e37-8048-956d1dab6733", "8ae875be-f07b-4205-b187-db787d9bfb9b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, NULL, 'dumped', '2126-12-26 09:50:37.019802+00', 'overlap.opened', NULL, 'github.com/acme/api', '480996ee-b53a-4e37-8048-956d1dab6733', 'c2317e81-0ccf-460c-adac-51d59ad8ce67', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["480996ee-b53a-4e37-8048-956d1dab6733", "55b9071f-81c6-4f0c-b452-74f86b02be19"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, NULL, 'dumped', '2126-12-26 09:50:37.044915+00', 'item.updated', 'dave', 'github.com/acme/api', '55b9071f-81c6-4f0c-b452-74f86b02be19', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, NULL, 'dumped', '2126-12-26 09:50:37.058809+00', 'item.finished', 'dave', 'github.com/acme/api', '31624435-1928-4856-9e70-2326e93b2427', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, NULL, 'dumped', '2126-12-26 09:50:37.061429+00', 'overlap.updated', NULL, 'github.com/acme/api', '55b9071f-81c6-4f0c-b452-74f86b02be19', 'accbe3e1-07fb-4a5a-b22c-52ebcacf41e5', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["55b9071f-81c6-4f0c-b452-74f86b02be19", "31624435-1928-4856-9e70-2326e93b2427"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, NULL, 'dumped', '2126-12-26 09:50:37.061453+00', 'overlap.updated', NULL, 'github.com/acme/api', '55b9071f-81c6-4f0c-b452-74f86b02be19', 'c2317e81-0ccf-460c-adac-51d59ad8ce67', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["55b9071f-81c6-4f0c-b452-74f86b02be19", "480996ee-b53a-4e37-8048-956d1dab6733"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, NULL, 'dumped', '2126-12-26 09:50:37.061458+00', 'overlap.updated', NULL, 'github.com/acme/api', '55b9071f-81c6-4f0c-b452-74f86b02be19', '62b4ebe6-51d1-42fc-8768-be3dff386256', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["55b9071f-81c6-4f0c-b452-74f86b02be19", "8ae875be-f07b-4205-b187-db787d9bfb9b"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, NULL, 'dumped', '2126-12-26 09:50:37.721072+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '8ae875be-f07b-4205-b187-db787d9bfb9b', '62b4ebe6-51d1-42fc-8768-be3dff386256', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["8ae875be-f07b-4205-b187-db787d9bfb9b", "55b9071f-81c6-4f0c-b452-74f86b02be19"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, NULL, 'dumped', '2126-12-26 09:50:37.767173+00', 'overlap.ended', NULL, 'github.com/acme/api', '480996ee-b53a-4e37-8048-956d1dab6733', 'c2317e81-0ccf-460c-adac-51d59ad8ce67', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["480996ee-b53a-4e37-8048-956d1dab6733", "55b9071f-81c6-4f0c-b452-74f86b02be19"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(34, NULL, 'dumped', '2126-12-26 09:50:37.767199+00', 'overlap.ended', NULL, 'github.com/acme/api', '480996ee-b53a-4e37-8048-956d1dab6733', '9943b859-2981-4dde-a1d9-dbcde313ee58', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["480996ee-b53a-4e37-8048-956d1dab6733", "8ae875be-f07b-4205-b187-db787d9bfb9b"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(38, NULL, 'dumped', '2126-12-26 09:50:37.81753+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "c9f1b9c5-ee6a-4f7b-bb9e-20ca2ee13ebc", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(24, NULL, 'dumped', '2126-12-26 09:50:37.077073+00', 'overlap.ended', NULL, 'github.com/acme/api', '31624435-1928-4856-9e70-2326e93b2427', '30430948-437c-46f9-b0f7-f5c92c060e54', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["31624435-1928-4856-9e70-2326e93b2427", "480996ee-b53a-4e37-8048-956d1dab6733"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, NULL, 'dumped', '2126-12-26 09:50:37.077181+00', 'overlap.ended', NULL, 'github.com/acme/api', '31624435-1928-4856-9e70-2326e93b2427', 'accbe3e1-07fb-4a5a-b22c-52ebcacf41e5', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["31624435-1928-4856-9e70-2326e93b2427", "55b9071f-81c6-4f0c-b452-74f86b02be19"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, NULL, 'dumped', '2126-12-26 09:50:37.077185+00', 'overlap.ended', NULL, 'github.com/acme/api', '31624435-1928-4856-9e70-2326e93b2427', 'f73ccb71-a61c-4e51-b351-a706a6aa7283', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["31624435-1928-4856-9e70-2326e93b2427", "8ae875be-f07b-4205-b187-db787d9bfb9b"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, NULL, 'dumped', '2126-12-26 09:50:37.093188+00', 'item.abandoned', NULL, 'github.com/acme/api', '480996ee-b53a-4e37-8048-956d1dab6733', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(28, NULL, 'dumped', '2126-12-26 09:50:37.709644+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '8ae875be-f07b-4205-b187-db787d9bfb9b', '35fed637-2137-41ac-a3ba-0fa4b54faea7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["8ae875be-f07b-4205-b187-db787d9bfb9b", "641d8560-128a-42e1-93d2-2dd4810a5904"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(30, NULL, 'dumped', '2126-12-26 09:50:37.732039+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '8ae875be-f07b-4205-b187-db787d9bfb9b', 'd8b73510-5a59-4db2-919e-8a96ece97210', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["8ae875be-f07b-4205-b187-db787d9bfb9b", "6ceff5b5-f58d-4ec5-9730-9fd4b84e695b"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(31, NULL, 'dumped', '2126-12-26 09:50:37.749173+00', 'item.declared', 'bob', 'github.com/acme/api', 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(32, NULL, 'dumped', '2126-12-26 09:50:37.757104+00', 'ledger.claim', 'bob', 'github.com/acme/api', 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', NULL, '{"owner": "bob", "entryId": "f972fbdc-b0bd-4c63-adc7-16359a5efc4d", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(35, NULL, 'dumped', '2126-12-26 09:50:37.78402+00', 'item.updated', 'bob', 'github.com/acme/api', 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, NULL, 'dumped', '2126-12-26 09:50:37.786683+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', NULL, '{"owner": "bob", "entryId": "9f2e4ce8-fd17-4dab-a98e-1721f20ba1ff", "imported": false, "superseded": [], "closedEntryIds": ["f972fbdc-b0bd-4c63-adc7-16359a5efc4d"]}'),
	(37, NULL, 'dumped', '2126-12-26 09:50:37.805425+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "d60d4b64-cd23-441d-9b69-a43def72f72c", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x272c7bd34f59947f347c90f004738bc7f612fdd15924c400f4e64f9a852c679b', 'github.com/acme/api', '{0}', true, '2126-12-26 09:50:36.864031+00');
INSERT INTO public.code_uses VALUES
	(1, '\xdb417500b1ed237a69d428a2f31ad1e6663e009026afcd0d8240fcd2f9fda5f8', '\xf50cd73294509cfbf2a933c83bdf4fb0e8ab5a2b30b87d162fc533797da3277f', '\x43922dfa70a817c10015a1a00ad64b6e5d', '\x066fd896a17a0573000bdfb83958b20d51');
INSERT INTO public.credentials VALUES
	('UBOGRIWITVVKHY462KODCMFUURR66J363GBXUKUZ2LDXF5SBQBFVT7ZM', 'dumped', 'bob', '2126-12-26 09:50:36.786752+00', NULL),
	('UCVWDSAMG4XHDDWRCH7O5K5DINXHSFO3YRDYXYZQGAF3Y23KU3OIRF3C', 'dumped', 'dave', '2126-12-26 09:50:36.787163+00', NULL),
	('UC2SRQYD4P6L4BCHBHIED63PYDYOA6TUJ3JGSGVPMPFK6LYXM347HIQS', 'dumped', 'alice', '2126-12-26 09:50:36.78717+00', NULL),
	('UANBBLXS3WJ37LQ3LQBQWEAPIRFGG3Q62UNFHI2MTGZ4BQMUFLXPAFEF', 'dumped', 'carol', '2126-12-26 09:50:36.787174+00', NULL),
	('UCQKXVIY7B5FSYDYGXMAMIZW26CZX7ZVY2A2WELXACU72PIEVJ3LT66F', 'dumped', 'ci', '2126-12-26 09:50:36.787177+00', NULL),
	('UDGEXJJMLLQXYSTMQD4B2RTMF4NODYHTQZKHXC42BRY5LPM62YZV2Y5H', 'dumped', 'bob-agent', '2126-12-26 09:50:36.78718+00', NULL),
	('UBT5NTZMWGB3FLPBLL5Z2Z4XMSD6WUPAVAJBHXJZEZABBXH34ALPZTY4', 'dumped', 'alice-agent', '2126-12-26 09:50:36.787183+00', NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '733', '8ae875be-f07b-4205-b187-db787d9bfb9b', '2126-12-26 09:50:36.890535+00'),
	('dumped', 'github.com/acme/api', '733', '8ae875be-f07b-4205-b187-db787d9bfb9b', '2126-12-26 09:50:36.890835+00'),
	('dumped', 'github.com/acme/api', '735', '33a48096-7e9c-4ef7-b02b-392cda49fcf3', '2126-12-26 09:50:36.903288+00'),
	('dumped', '', '736', '6ceff5b5-f58d-4ec5-9730-9fd4b84e695b', '2126-12-26 09:50:36.912294+00'),
	('dumped', 'github.com/acme/secret', '736', '6ceff5b5-f58d-4ec5-9730-9fd4b84e695b', '2126-12-26 09:50:36.91231+00'),
	('dumped', 'github.com/acme/api', '738', '641d8560-128a-42e1-93d2-2dd4810a5904', '2126-12-26 09:50:36.921771+00'),
	('dumped', 'github.com/acme/api', '740', '55b9071f-81c6-4f0c-b452-74f86b02be19', '2126-12-26 09:50:36.934821+00'),
	('dumped', 'github.com/acme/api', '745', '31624435-1928-4856-9e70-2326e93b2427', '2126-12-26 09:50:36.948767+00'),
	('dumped', 'github.com/acme/api', '746', '480996ee-b53a-4e37-8048-956d1dab6733', '2126-12-26 09:50:36.956208+00'),
	('dumped', 'github.com/acme/api', '754', '55b9071f-81c6-4f0c-b452-74f86b02be19', '2126-12-26 09:50:37.045482+00'),
	('dumped', 'github.com/acme/api', '756', '31624435-1928-4856-9e70-2326e93b2427', '2126-12-26 09:50:37.059285+00'),
	('dumped', 'github.com/acme/api', '764', '480996ee-b53a-4e37-8048-956d1dab6733', '2126-12-26 09:50:37.093616+00'),
	('dumped', 'github.com/acme/api', '772', 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', '2126-12-26 09:50:37.750759+00'),
	('dumped', 'github.com/acme/api', '778', 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', '2126-12-26 09:50:37.784728+00');
INSERT INTO public.items VALUES
	('8ae875be-f07b-4205-b187-db787d9bfb9b', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x1d159d4410da78997a4dbffb5408706b2fbbf2400963ce9809c3777ad166e9a2', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '8ae875be-f07b-4205-b187-db787d9bfb9b', 'active', 0, 1, 0, '2126-12-26 09:50:36.885627+00', '2126-12-26 09:50:36.885627+00', '2126-12-26 10:05:36.885627+00', '2126-12-26 10:05:36.885627+00', NULL, '{0,1}', '{0}', 0, 1, 0, true, '{}', NULL),
	('33a48096-7e9c-4ef7-b02b-392cda49fcf3', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '5f835eb1feb346a19a048dede80a45cd', '\x689ddebd3b8eda9ed2089575118d0619479258f90df7af525cccee238caff3bd', NULL, NULL, NULL, NULL, NULL, NULL, '8ae875be-f07b-4205-b187-db787d9bfb9b', 'github.com/acme/api', '8ae875be-f07b-4205-b187-db787d9bfb9b', 'active', 0, 1, 0, '2126-12-26 09:50:36.900732+00', '2126-12-26 09:50:36.900732+00', '2126-12-26 10:05:36.900732+00', '2126-12-26 10:05:36.900732+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('6ceff5b5-f58d-4ec5-9730-9fd4b84e695b', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', 'f180910efe4949af92e14a46a9bd5e97', '\x9adcb96bc13e249fb1554685d1b2a20294c265d97f2f5c718c2d6b65326b4db8', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '6ceff5b5-f58d-4ec5-9730-9fd4b84e695b', 'active', 0, 1, 0, '2126-12-26 09:50:36.911666+00', '2126-12-26 09:50:36.911666+00', '2126-12-26 10:05:36.911666+00', '2126-12-26 10:05:36.911666+00', NULL, '{0}', '{}', 0, 0, 0, true, '{}', NULL),
	('641d8560-128a-42e1-93d2-2dd4810a5904', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', 'f7004d139cf748bbad5392d5058ce737', '\x01c7dc24bc9d7290a85b34efff10767ac6701762d8466fb806838a6a8fdc2963', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '641d8560-128a-42e1-93d2-2dd4810a5904', 'active', 0, 1, 0, '2126-12-26 09:50:36.920077+00', '2126-12-26 09:50:36.920077+00', '2126-12-27 09:50:36.920077+00', '2126-12-27 09:50:36.920077+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('55b9071f-81c6-4f0c-b452-74f86b02be19', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '568bbd9838074c66bde61bb6cd921730', '\x9ca88fb4018629cc38e70f84e3469c575f5b787822a7846e86f653e433afcca2', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '55b9071f-81c6-4f0c-b452-74f86b02be19', 'paused', 4, 2, 1, '2126-12-26 09:50:36.933942+00', '2126-12-26 09:50:37.044716+00', '2126-12-27 09:50:37.044707+00', '2126-12-26 10:05:36.933942+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('31624435-1928-4856-9e70-2326e93b2427', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '518ec7a07c4644c5abee1831ff02c37d', '\x56a7fba11f8e3210437c7c2ffe808692b0abb9918e1c4618d584a99b1e05b59f', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '31624435-1928-4856-9e70-2326e93b2427', 'finished', 0, 2, 0, '2126-12-26 09:50:36.947964+00', '2126-12-26 09:50:37.058359+00', '2126-12-26 10:05:36.947964+00', '2126-12-26 10:05:36.947964+00', '2126-12-26 09:50:37.058359+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('480996ee-b53a-4e37-8048-956d1dab6733', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '79171f8de5d547d9af4079cc6e5484ee', '\x1d393c45cf777f5bbff428228c46ea08fb2cf09bf0c2c5bb4ab640fd197facdd', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '480996ee-b53a-4e37-8048-956d1dab6733', 'abandoned', 0, 2, 0, '2126-12-26 09:50:36.955576+00', '2126-12-26 09:50:37.079714+00', '2126-12-26 09:50:37.079714+00', '2126-12-26 09:50:37.079715+00', '2126-12-26 09:50:37.079714+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('f972fbdc-b0bd-4c63-adc7-16359a5efc4d', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:f972fbdc-b0bd-4c63-adc7-16359a5efc4d', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', 'active', 1, 2, 1, '2126-12-26 09:50:37.748313+00', '2126-12-26 09:50:37.783783+00', '2126-12-26 13:50:37.779035+00', '2126-12-26 13:50:37.743782+00', NULL, '{0,1}', '{}', 0, 0, 0, false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('9f2e4ce8-fd17-4dab-a98e-1721f20ba1ff', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x993e085258438921b162acab492fa69f73529a491bc1bed8d7ecd0b30aec52c2', NULL, 'story', '{9f2e4ce8-fd17-4dab-a98e-1721f20ba1ff,f972fbdc-b0bd-4c63-adc7-16359a5efc4d,f972fbdc-b0bd-4c63-adc7-16359a5efc4d}', 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', true, '{f972fbdc-b0bd-4c63-adc7-16359a5efc4d}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-26T13:50:37.779035Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/f972fbdc-b0bd-4c63-adc7-16359a5efc4d","url":"workreg://dumped/ledger/9f2e4ce8-fd17-4dab-a98e-1721f20ba1ff","createdAt":"2126-12-26T09:50:37.779035Z","author":"bob","earlierUrls":["workreg://dumped/ledger/f972fbdc-b0bd-4c63-adc7-16359a5efc4d"],"itemId":"f972fbdc-b0bd-4c63-adc7-16359a5efc4d"}', '2126-12-26 09:50:37.779035+00', DEFAULT),
	('f972fbdc-b0bd-4c63-adc7-16359a5efc4d', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x45275e27efe952b065398c4d31757274c67a8290c6fbb9176f1068d76642f088', NULL, 'story', '{f972fbdc-b0bd-4c63-adc7-16359a5efc4d,f972fbdc-b0bd-4c63-adc7-16359a5efc4d}', 'f972fbdc-b0bd-4c63-adc7-16359a5efc4d', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-26T13:50:37.743782Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/f972fbdc-b0bd-4c63-adc7-16359a5efc4d","createdAt":"2126-12-26T09:50:37.743782Z","author":"bob","itemId":"f972fbdc-b0bd-4c63-adc7-16359a5efc4d"}', '2126-12-26 09:50:37.743782+00', DEFAULT),
	('d60d4b64-cd23-441d-9b69-a43def72f72c', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\xfde2175e937bcf7a7f27459158612280c7b0a898ecca918ebbfc5a4729878304', NULL, 'story', '{d60d4b64-cd23-441d-9b69-a43def72f72c}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/d60d4b64-cd23-441d-9b69-a43def72f72c","createdAt":"2126-12-26T09:50:37.802030Z","author":"bob"}', '2126-12-26 09:50:37.80203+00', DEFAULT),
	('c9f1b9c5-ee6a-4f7b-bb9e-20ca2ee13ebc', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xa134503349b2699d38ca191d423e3a0bc4f0e3974dd7a1394405e0bb23d193a7', NULL, 'story', '{c9f1b9c5-ee6a-4f7b-bb9e-20ca2ee13ebc}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/c9f1b9c5-ee6a-4f7b-bb9e-20ca2ee13ebc","createdAt":"2126-12-26T09:50:37.812009Z","author":"bob"}', '2126-12-26 09:50:37.812009+00', DEFAULT);
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-26 09:50:35.06116+00', false),
	('0002_engine.sql', '4f200ae3a447356c2d0b049e39fdaab7bb5c9b1e79f2998a94014286860cfb0d', '2126-12-26 09:50:35.06116+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\xbdfe3b4c111d1fd8887bc177a894da144bfc69c8537ec4398c28789ca1f41e164d54d10b708ceb2207015d7a419127262141e758faebd463006c8acb', 1, '2126-12-26 09:50:36.713293+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('62b4ebe6-51d1-42fc-8768-be3dff386256', '55b9071f-81c6-4f0c-b452-74f86b02be19', '8ae875be-f07b-4205-b187-db787d9bfb9b', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x7d0ee657bd65f96fb03de3ad3e64f01c', '{47278015747106825,129384741778518686}', NULL),
	('d8b73510-5a59-4db2-919e-8a96ece97210', '8ae875be-f07b-4205-b187-db787d9bfb9b', '6ceff5b5-f58d-4ec5-9730-9fd4b84e695b', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', 'medium', NULL, 2, '\x682a24d96915a6cf9d450eb0d19396b9', '{230734468507322281,240512749029497950}', '{230734468507322281,240512749029497949,240512749029497950}'),
	('30430948-437c-46f9-b0f7-f5c92c060e54', '31624435-1928-4856-9e70-2326e93b2427', '480996ee-b53a-4e37-8048-956d1dab6733', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\xf5b49d604f4665217171b893f69764fe', '{190029527216719989}', NULL),
	('30430948-437c-46f9-b0f7-f5c92c060e54', '480996ee-b53a-4e37-8048-956d1dab6733', '31624435-1928-4856-9e70-2326e93b2427', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x10cfe040f8ad1a09e8bf6e85eae6f3ca', '{190029527216719989}', NULL),
	('accbe3e1-07fb-4a5a-b22c-52ebcacf41e5', '31624435-1928-4856-9e70-2326e93b2427', '55b9071f-81c6-4f0c-b452-74f86b02be19', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 3, '\xffbda2e37cc6bb6e5a6bdc0401ce887d', '{55568205331657077}', NULL),
	('accbe3e1-07fb-4a5a-b22c-52ebcacf41e5', '55b9071f-81c6-4f0c-b452-74f86b02be19', '31624435-1928-4856-9e70-2326e93b2427', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\xd6e4c045b700e1a2aeb6ee217b7fca6d', '{55568205331657077}', NULL),
	('f73ccb71-a61c-4e51-b351-a706a6aa7283', '31624435-1928-4856-9e70-2326e93b2427', '8ae875be-f07b-4205-b187-db787d9bfb9b', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x5e65c7fc5bfb2196756930ce9445ff58', '{178766235429220070,254132036445095477}', NULL),
	('f73ccb71-a61c-4e51-b351-a706a6aa7283', '8ae875be-f07b-4205-b187-db787d9bfb9b', '31624435-1928-4856-9e70-2326e93b2427', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x2469f51dce1be4a8f845b5fd74cdb6ef', '{178766235429220070,254132036445095477}', NULL),
	('35fed637-2137-41ac-a3ba-0fa4b54faea7', '8ae875be-f07b-4205-b187-db787d9bfb9b', '641d8560-128a-42e1-93d2-2dd4810a5904', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium"}]', 'medium', NULL, 2, '\x301b06991c26786be108b243327aea8e', '{76245577237184049,175640487206751094}', '{76245577237184049,175640487206751093,175640487206751094}'),
	('35fed637-2137-41ac-a3ba-0fa4b54faea7', '641d8560-128a-42e1-93d2-2dd4810a5904', '8ae875be-f07b-4205-b187-db787d9bfb9b', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\xd79eb4b69eae73f4a9cf269f2ded2d54', '{76245577237184049,175640487206751094}', NULL),
	('62b4ebe6-51d1-42fc-8768-be3dff386256', '8ae875be-f07b-4205-b187-db787d9bfb9b', '55b9071f-81c6-4f0c-b452-74f86b02be19', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium"}]', 'medium', NULL, 3, '\x3add2c5da5039056c5864342548523f5', '{47278015747106825,129384741778518686}', '{47278015747106825,129384741778518685,129384741778518686}'),
	('d8b73510-5a59-4db2-919e-8a96ece97210', '6ceff5b5-f58d-4ec5-9730-9fd4b84e695b', '8ae875be-f07b-4205-b187-db787d9bfb9b', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', NULL, NULL, 2, '\x2b4e9c4c7400256b25a143d0b95d194a', '{230734468507322281,240512749029497950}', NULL),
	('c2317e81-0ccf-460c-adac-51d59ad8ce67', '480996ee-b53a-4e37-8048-956d1dab6733', '55b9071f-81c6-4f0c-b452-74f86b02be19', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 3, '\x97591696b807fe09c3cc91855f0b9d72', '{147951200337369557}', NULL),
	('c2317e81-0ccf-460c-adac-51d59ad8ce67', '55b9071f-81c6-4f0c-b452-74f86b02be19', '480996ee-b53a-4e37-8048-956d1dab6733', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 2, '\x8a6d3702694faf182081137e967ee56f', '{147951200337369557}', NULL),
	('9943b859-2981-4dde-a1d9-dbcde313ee58', '480996ee-b53a-4e37-8048-956d1dab6733', '8ae875be-f07b-4205-b187-db787d9bfb9b', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x0f86cfda3b184c492a6d5f0003849cfb', '{153248975763417237,262851412994866026}', NULL),
	('9943b859-2981-4dde-a1d9-dbcde313ee58', '8ae875be-f07b-4205-b187-db787d9bfb9b', '480996ee-b53a-4e37-8048-956d1dab6733', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x4b3bb2647cf41f282ff8832651842822', '{153248975763417237,262851412994866026}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 3, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 10, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false),
	('dumped', 'bob', 'Bob', false),
	('dumped', 'carol', 'Carol', false),
	('dumped', 'dave', 'Dave', false),
	('dumped', 'alice-agent', 'alice-agent', false),
	('dumped', 'bob-agent', 'bob-agent', false),
	('dumped', 'ci', 'ci', false);
INSERT INTO public.tokens VALUES
	('\x4f11ec46184c5fabca60a1962438e3d7b3877134428eda9c571631ae70722b5e', 'bearer', 'dumped', 'bob', NULL, NULL),
	('\x504a0cc6f77ce2586c6312a094044063c10800a93c752e603fcd35268a2144da', 'bearer', 'dumped', 'dave', NULL, NULL),
	('\x1856f7d884181f6e24046e1de4a9058acb93544a58ea819d1e8feacb9d9e7c24', 'bearer', 'dumped', 'alice', NULL, NULL),
	('\x92929fcf3ae28dd4a5d9556de030d27b14aa0dc86036b30c99d8dd3fbad9b41e', 'bearer', 'dumped', 'carol', NULL, NULL),
	('\x9e2753399c09caaf6b3d04ecc2bfe1b08a0889a39361b814978007bef3b97ed6', 'bearer', 'dumped', 'ci', NULL, NULL),
	('\xceebed21b1b0ded3544961978d05daa7c3664f24eb9514ad74a14ad190c090ff', 'bearer', 'dumped', 'bob-agent', NULL, NULL),
	('\x9eb404acc4649b65d1569903ce62d71f1398d9be0c34380145355e119bd41869', 'bearer', 'dumped', 'alice-agent', NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-26 09:55:37.822132+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 38, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 51, true);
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
