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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-26 10:04:31.567989+00', '{76245577237184049,174986615221942761,174986615221942762}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-26 10:04:31.579115+00', '{47278015747106825,230608750902008545,230608750902008546}');
INSERT INTO public.areas VALUES
	('b667ef01-4e88-4e60-a564-7779b26a4914', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\x2e43270988721382df6cd717f87ffd50071b384e8ab7a971367f3d3d43f35f9a', '\x0046ad7e9c0d73ded2', NULL, NULL, 0, false),
	('b667ef01-4e88-4e60-a564-7779b26a4914', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x307382e0f9b5fa9423a7c83ee8c038099cd1f5aebd5c71f8ec441eba8d11fa64', '\x307382e0f9b5fa9423a7c83ee8c038099cd1f5aebd5c71f8ec441eba8d11fa64', NULL, NULL, 0, false),
	('b667ef01-4e88-4e60-a564-7779b26a4914', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xc0e8f53fadc41a32a2dc8a7f00a072f5d16877c3bbd3b3bf6276d0d4e20b3310', '\x30fa2cceba770a3400f5d8d365248ab1f6', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', 0, false),
	('b667ef01-4e88-4e60-a564-7779b26a4914', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x5f3b6e716ac2cfb62adaef54fcc7dcee097d4f6de556bf8618d46a72e7082096', '\xff5f3b6e716ac2cfb62adaef54fcc7dcee097d4f6de556bf8618d46a72e7082096', NULL, NULL, 0, false),
	('711780cd-b749-4223-ae31-1709e0afc4bd', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x1284043fd4bd845812c30e8c8ebaf2b7fafbd69c4aea97cba2c4ca70c552813c', '\x008e2640c16efc7a27', NULL, NULL, 0, false),
	('296063a7-ddc2-49d8-becc-2543dc3bc254', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x307382e0f9b5fa9423a7c83ee8c038099cd1f5aebd5c71f8ec441eba8d11fa64', '\x307382e0f9b5fa9423a7c83ee8c038099cd1f5aebd5c71f8ec441eba8d11fa64', NULL, NULL, 0, false),
	('e83358a2-dff1-450a-80b9-4001d1c44783', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\xf2c31bdbfce82bcbdc1d3850191905a4871c03b7c4ab8e647821c509da66fade', '\x30fa2cceba770a3400f5d8d365248ab1f6', NULL, NULL, 0, false),
	('b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\xafc4e56f5f852aa70acdaa9d74f89ee5fde607137ab589198bf1e672678c658f', '\x46ad7e9c0d73ded20049e52f9d4c75bcba', NULL, NULL, 0, false),
	('0510c255-f07b-4f96-93e1-010ea6976893', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x2d2151a5de6bcd26663b36858010c8a96d6aae1fe0cc33c868697102bef6df08', '\x46ad7e9c0d73ded200e66a1ffd2716d3a4', NULL, NULL, 0, false),
	('a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x1bfb9f38149eadae2eef25e9dafee7d9b40c8d000e5ba90cfb3f3cbf728bafa1', '\x46ad7e9c0d73ded200ba6a49f52d47db82', NULL, NULL, 0, false),
	('e0794739-e363-4e8f-be38-e1c8fa302214', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x5f747409d3d646ecf6d978ddf4be454a14e16ff3b55a4f3d82efb0dd74efe436', '\x00a0bd4200cf4a7f56', NULL, NULL, 0, false),
	('e0794739-e363-4e8f-be38-e1c8fa302214', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\xbbfb6546fa7460f7bbfd254ee4a59122ad5bb973fe252f402fd3202090014c2f', '\xffbbfb6546fa7460f7bbfd254ee4a59122ad5bb973fe252f402fd3202090014c2f', NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 'dumped', '2126-12-26 10:04:30.572409+00', 'org.applied', NULL, NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "changeCount": 15}'),
	(2, NULL, 'dumped', '2126-12-26 10:04:30.649588+00', 'credentials.issued', NULL, NULL, NULL, NULL, '{"principals": ["bob", "dave", "alice", "carol", "ci", "bob-agent", "alice-agent"], "principalCount": 7}'),
	(3, NULL, 'dumped', '2126-12-26 10:04:30.735244+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(4, NULL, 'dumped', '2126-12-26 10:04:30.750312+00', 'item.declared', 'alice', 'github.com/acme/api', 'b667ef01-4e88-4e60-a564-7779b26a4914', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, NULL, 'dumped', '2126-12-26 10:04:30.765667+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '711780cd-b749-4223-ae31-1709e0afc4bd', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "b667ef01-4e88-4e60-a564-7779b26a4914", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, NULL, 'dumped', '2126-12-26 10:04:30.779602+00', 'item.declared', 'bob', 'github.com/acme/secret', '296063a7-ddc2-49d8-becc-2543dc3bc254', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, NULL, 'dumped', '2126-12-26 10:04:30.785688+00', 'item.declared', 'ci', 'github.com/acme/api', 'e83358a2-dff1-450a-80b9-4001d1c44783', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, NULL, 'dumped', '2126-12-26 10:04:30.804315+00', 'item.declared', 'dave', 'github.com/acme/api', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, NULL, 'dumped', '2126-12-26 10:04:30.820624+00', 'item.declared', 'dave', 'github.com/acme/api', '0510c255-f07b-4f96-93e1-010ea6976893', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, NULL, 'dumped', '2126-12-26 10:04:30.842652+00', 'overlap.opened', NULL, 'github.com/acme/secret', '296063a7-ddc2-49d8-becc-2543dc3bc254', '1b5a5b82-8dd1-4647-9942-2654c100a892', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["296063a7-ddc2-49d8-becc-2543dc3bc254", "b667ef01-4e88-4e60-a564-7779b26a4914"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(11, NULL, 'dumped', '2126-12-26 10:04:30.847932+00', 'item.declared', 'dave', 'github.com/acme/api', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(12, NULL, 'dumped', '2126-12-26 10:04:30.877829+00', 'overlap.opened', NULL, 'github.com/acme/api', 'e83358a2-dff1-450a-80b9-4001d1c44783', '94a57591-98f5-45c7-bf21-58aacabe851e', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["e83358a2-dff1-450a-80b9-4001d1c44783", "b667ef01-4e88-4e60-a564-7779b26a4914"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, NULL, 'dumped', '2126-12-26 10:04:30.878013+00', 'overlap.opened', NULL, 'github.com/acme/api', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'f2605d8d-15ff-430c-8c4b-ef473a0eba8e', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["b6b2849a-d6c4-4c13-a107-5b3b1c945995", "b667ef01-4e88-4e60-a564-7779b26a4914"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, NULL, 'dumped', '2126-12-26 10:04:30.878019+00', 'overlap.opened', NULL, 'github.com/acme/api', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', '3f9aee4a-9078-401d-96cc-e0a9c9523205', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["b6b2849a-d6c4-4c13-a107-5b3b1c945995", "0510c255-f07b-4f96-93e1-010ea6976893"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, NULL, 'dumped', '2126-12-26 10:04:30.878023+00', 'overlap.opened', NULL, 'github.com/acme/api', '0510c255-f07b-4f96-93e1-010ea6976893', 'ee892d23-e644-40dd-8ddb-71002ca7ca75', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["0510c255-f07b-4f96-93e1-010ea6976893", "b667ef01-4e88-4e60-a564-7779b26a4914"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, NULL, 'dumped', '2126-12-26 10:04:30.912598+00', 'overlap.opened', NULL, 'github.com/acme/api', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', '5a8ae8ad-6b1d-4a61-bf7a-d6b99a3d0aa2', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77", "b667ef01-4e88-4e60-a564-7779b26a4914"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, NULL, 'dumped', '2126-12-26 10:04:30.912619+00', 'overlap.opened', NULL, 'github.com/acme/api', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', '3647d653-9dcc-4f0c-8fb5-349c92b3b510', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77", "b6b2849a-d6c4-4c13-a107-5b3b1c945995"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, NULL, 'dumped', '2126-12-26 10:04:30.912622+00', 'overlap.opened', NULL, 'github.com/acme/api', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', '7f362d71-5089-4566-8b25-792360f3517c', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77", "0510c255-f07b-4f96-93e1-010ea6976893"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, NULL, 'dumped', '2126-12-26 10:04:30.943519+00', 'item.updated', 'dave', 'github.com/acme/api', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, NULL, 'dumped', '2126-12-26 10:04:30.97066+00', 'overlap.updated', NULL, 'github.com/acme/api', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', '3f9aee4a-9078-401d-96cc-e0a9c9523205', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["b6b2849a-d6c4-4c13-a107-5b3b1c945995", "0510c255-f07b-4f96-93e1-010ea6976893"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(21, NULL, 'dumped', '2126-12-26 10:04:30.970682+00', 'overlap.updated', NULL, 'github.com/acme/api', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', '3647d653-9dcc-4f0c-8fb5-349c92b3b510', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["b6b2849a-d6c4-4c13-a107-5b3b1c945995", "a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, NULL, 'dumped', '2126-12-26 10:04:30.970686+00', 'overlap.updated', NULL, 'github.com/acme/api', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'f2605d8d-15ff-430c-8c4b-ef473a0eba8e', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["b6b2849a-d6c4-4c13-a107-5b3b1c945995", "b667ef01-4e88-4e60-a564-7779b26a4914"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, NULL, 'dumped', '2126-12-26 10:04:30.971514+00', 'item.finished', 'dave', 'github.com/acme/api', '0510c255-f07b-4f96-93e1-010ea6976893', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(24, NULL, 'dumped', '2126-12-26 10:04:31.005647+00', 'overlap.ended', NULL, 'github.com/acme/api', '0510c255-f07b-4f96-93e1-010ea6976893', '7f362d71-5089-4566-8b25-792360f3517c', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["0510c255-f07b-4f96-93e1-010ea6976893", "a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, NULL, 'dumped', '2126-12-26 10:04:31.005667+00', 'overlap.ended', NULL, 'github.com/acme/api', '0510c255-f07b-4f96-93e1-010ea6976893', 'ee892d23-e644-40dd-8ddb-71002ca7ca75', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["0510c255-f07b-4f96-93e1-010ea6976893", "b667ef01-4e88-4e60-a564-7779b26a4914"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, NULL, 'dumped', '2126-12-26 10:04:31.005671+00', 'overlap.ended', NULL, 'github.com/acme/api', '0510c255-f07b-4f96-93e1-010ea6976893', '3f9aee4a-9078-401d-96cc-e0a9c9523205', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["0510c255-f07b-4f96-93e1-010ea6976893", "b6b2849a-d6c4-4c13-a107-5b3b1c945995"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(37, NULL, 'dumped', '2126-12-26 10:04:31.638654+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "cebaadec-9856-46c1-b6f7-5d446e833a9c", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(27, NULL, 'dumped', '2126-12-26 10:04:31.020573+00', 'item.abandoned', NULL, 'github.com/acme/api', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(33, NULL, 'dumped', '2126-12-26 10:04:31.608884+00', 'overlap.ended', NULL, 'github.com/acme/api', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', '5a8ae8ad-6b1d-4a61-bf7a-d6b99a3d0aa2', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77", "b667ef01-4e88-4e60-a564-7779b26a4914"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(34, NULL, 'dumped', '2126-12-26 10:04:31.608904+00', 'overlap.ended', NULL, 'github.com/acme/api', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', '3647d653-9dcc-4f0c-8fb5-349c92b3b510', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77", "b6b2849a-d6c4-4c13-a107-5b3b1c945995"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(35, NULL, 'dumped', '2126-12-26 10:04:31.618917+00', 'item.updated', 'bob', 'github.com/acme/api', 'e0794739-e363-4e8f-be38-e1c8fa302214', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, NULL, 'dumped', '2126-12-26 10:04:31.620918+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', 'e0794739-e363-4e8f-be38-e1c8fa302214', NULL, '{"owner": "bob", "entryId": "673122a7-1a83-450f-95f1-6a01285b4eaa", "imported": false, "superseded": [], "closedEntryIds": ["e0794739-e363-4e8f-be38-e1c8fa302214"]}'),
	(28, NULL, 'dumped', '2126-12-26 10:04:31.567339+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'b667ef01-4e88-4e60-a564-7779b26a4914', '94a57591-98f5-45c7-bf21-58aacabe851e', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["b667ef01-4e88-4e60-a564-7779b26a4914", "e83358a2-dff1-450a-80b9-4001d1c44783"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(30, NULL, 'dumped', '2126-12-26 10:04:31.586345+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'b667ef01-4e88-4e60-a564-7779b26a4914', '1b5a5b82-8dd1-4647-9942-2654c100a892', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["b667ef01-4e88-4e60-a564-7779b26a4914", "296063a7-ddc2-49d8-becc-2543dc3bc254"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(29, NULL, 'dumped', '2126-12-26 10:04:31.578551+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'f2605d8d-15ff-430c-8c4b-ef473a0eba8e', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["b667ef01-4e88-4e60-a564-7779b26a4914", "b6b2849a-d6c4-4c13-a107-5b3b1c945995"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(31, NULL, 'dumped', '2126-12-26 10:04:31.599839+00', 'item.declared', 'bob', 'github.com/acme/api', 'e0794739-e363-4e8f-be38-e1c8fa302214', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(32, NULL, 'dumped', '2126-12-26 10:04:31.601811+00', 'ledger.claim', 'bob', 'github.com/acme/api', 'e0794739-e363-4e8f-be38-e1c8fa302214', NULL, '{"owner": "bob", "entryId": "e0794739-e363-4e8f-be38-e1c8fa302214", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(38, NULL, 'dumped', '2126-12-26 10:04:31.644953+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "a232e1c1-fc00-41ab-a473-323fd09be658", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x2eaf4bbe2aa6c909458139c6112be20dcdf6d1748cd936ec87f042be60950048', 'github.com/acme/api', '{0}', true, '2126-12-26 10:04:30.729012+00');
INSERT INTO public.code_uses VALUES
	(1, '\xae51a32773055a3d71e16803a94ea8e55cc16767bdf45ec05815117ffa44a822', '\xc0e8f53fadc41a32a2dc8a7f00a072f5d16877c3bbd3b3bf6276d0d4e20b3310', '\x8e2640c16efc7a2700a44253aabdb01c82', '\x30fa2cceba770a3400f5d8d365248ab1f6');
INSERT INTO public.credentials VALUES
	('UBILPYH7OAVX6WKBRVCRIFJSG6JRWXNAVXISWQOZW5WZKZL33AY563AN', 'dumped', 'bob', '2126-12-26 10:04:30.64622+00', NULL),
	('UANLMWHX3QNFL6LBJ4INHPEPNVMXWXKEZ4STORMMY6A26GBZGRM2H7UR', 'dumped', 'dave', '2126-12-26 10:04:30.646617+00', NULL),
	('UDNUS6YPB4F4YK5E4ZKLUEWKHK6Q53ZOQJT4AB6ZILMSWK2H52T6J7YI', 'dumped', 'alice', '2126-12-26 10:04:30.646625+00', NULL),
	('UDZRX22BREFMUD5W2M5OIJWVB2GN74NDBVUSYOKVPHTKBAC45VAYYGD4', 'dumped', 'carol', '2126-12-26 10:04:30.646627+00', NULL),
	('UDMORGLSCZA7MZZWHTIKZF4H6JLN4KM5OGQBL4VOQFFPHP6DSKN7Z5WA', 'dumped', 'ci', '2126-12-26 10:04:30.64663+00', NULL),
	('UCCABIKP36B4NDJ7KKUMTUEDKBSDGYR6OZBKPG3C72DA3BT75JPJPQGT', 'dumped', 'bob-agent', '2126-12-26 10:04:30.646632+00', NULL),
	('UDAWTBB6ICVHV3Q3R2TPM2CBUAZSNWRN2OWWMZ5I4B2KDVQ5NSSYSSWM', 'dumped', 'alice-agent', '2126-12-26 10:04:30.646634+00', NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '733', 'b667ef01-4e88-4e60-a564-7779b26a4914', '2126-12-26 10:04:30.753072+00'),
	('dumped', 'github.com/acme/api', '733', 'b667ef01-4e88-4e60-a564-7779b26a4914', '2126-12-26 10:04:30.75323+00'),
	('dumped', 'github.com/acme/api', '735', '711780cd-b749-4223-ae31-1709e0afc4bd', '2126-12-26 10:04:30.769076+00'),
	('dumped', '', '736', '296063a7-ddc2-49d8-becc-2543dc3bc254', '2126-12-26 10:04:30.779951+00'),
	('dumped', 'github.com/acme/secret', '736', '296063a7-ddc2-49d8-becc-2543dc3bc254', '2126-12-26 10:04:30.779964+00'),
	('dumped', 'github.com/acme/api', '738', 'e83358a2-dff1-450a-80b9-4001d1c44783', '2126-12-26 10:04:30.791212+00'),
	('dumped', 'github.com/acme/api', '741', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', '2126-12-26 10:04:30.804815+00'),
	('dumped', 'github.com/acme/api', '744', '0510c255-f07b-4f96-93e1-010ea6976893', '2126-12-26 10:04:30.821869+00'),
	('dumped', 'github.com/acme/api', '747', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', '2126-12-26 10:04:30.848304+00'),
	('dumped', 'github.com/acme/api', '754', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', '2126-12-26 10:04:30.944353+00'),
	('dumped', 'github.com/acme/api', '757', '0510c255-f07b-4f96-93e1-010ea6976893', '2126-12-26 10:04:30.972627+00'),
	('dumped', 'github.com/acme/api', '763', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', '2126-12-26 10:04:31.021394+00'),
	('dumped', 'github.com/acme/api', '771', 'e0794739-e363-4e8f-be38-e1c8fa302214', '2126-12-26 10:04:31.600283+00'),
	('dumped', 'github.com/acme/api', '777', 'e0794739-e363-4e8f-be38-e1c8fa302214', '2126-12-26 10:04:31.619557+00');
INSERT INTO public.items VALUES
	('b667ef01-4e88-4e60-a564-7779b26a4914', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\xc9c3badd354a4d779a8aa91f066bc02870e699139ac85f9ba076cbabbce177f3', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, 'b667ef01-4e88-4e60-a564-7779b26a4914', 'active', 0, 1, 0, '2126-12-26 10:04:30.748969+00', '2126-12-26 10:04:30.748969+00', '2126-12-26 10:19:30.748969+00', '2126-12-26 10:19:30.748969+00', NULL, '{0,1}', '{0}', 0, 1, 0, true, '{}', NULL),
	('711780cd-b749-4223-ae31-1709e0afc4bd', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '204b590c32c34998a340a15c3cbf3471', '\xfc7296d1f98100a8e2a229a52881feede7cc40b3cd4f9aa32bc2b1ee8d5464f5', NULL, NULL, NULL, NULL, NULL, NULL, 'b667ef01-4e88-4e60-a564-7779b26a4914', 'github.com/acme/api', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'active', 0, 1, 0, '2126-12-26 10:04:30.761614+00', '2126-12-26 10:04:30.761614+00', '2126-12-26 10:19:30.761614+00', '2126-12-26 10:19:30.761614+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('296063a7-ddc2-49d8-becc-2543dc3bc254', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '2790f3d982934516ab0c22e0a7b2785a', '\x74e0e69f73d74da0aaae6fd7899b5a9b4ca8992e1e2e5b24cda6f84c2bced8fb', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '296063a7-ddc2-49d8-becc-2543dc3bc254', 'active', 0, 1, 0, '2126-12-26 10:04:30.779436+00', '2126-12-26 10:04:30.779436+00', '2126-12-26 10:19:30.779436+00', '2126-12-26 10:19:30.779436+00', NULL, '{0}', '{}', 0, 0, 0, true, '{}', NULL),
	('e83358a2-dff1-450a-80b9-4001d1c44783', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', 'a3e19b8cff444a55bbc3c5f843eb68af', '\x438918bd0a20c096b91618f6b473a676e3cb4eeb04ef3e1e52d563f3f00ce93c', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, 'e83358a2-dff1-450a-80b9-4001d1c44783', 'active', 0, 1, 0, '2126-12-26 10:04:30.785482+00', '2126-12-26 10:04:30.785482+00', '2126-12-27 10:04:30.785482+00', '2126-12-27 10:04:30.785482+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '561cb73dcb7d4f0698891ce9362cbd8b', '\xd81d1d71fb1d28deb242ebf833f911e6af563ff4c243cf6f2c1a4740a06203a6', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'paused', 4, 2, 1, '2126-12-26 10:04:30.804041+00', '2126-12-26 10:04:30.943216+00', '2126-12-27 10:04:30.9432+00', '2126-12-26 10:19:30.804041+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('0510c255-f07b-4f96-93e1-010ea6976893', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '7290478f994748c392618ff7ed31e60b', '\x763ed11ea6b943aaad82298cd1f98ad52fd98f33a4c395e9bcb19f79909eebdb', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '0510c255-f07b-4f96-93e1-010ea6976893', 'finished', 0, 2, 0, '2126-12-26 10:04:30.820009+00', '2126-12-26 10:04:30.970662+00', '2126-12-26 10:19:30.820009+00', '2126-12-26 10:19:30.820009+00', '2126-12-26 10:04:30.970662+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '3bd557245adc4882abe3d38b948a4bcd', '\xa3793f41bb59fbf7c7b51be56e071f251fa551c24bb871bf479671d0858e39b9', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', 'abandoned', 0, 2, 0, '2126-12-26 10:04:30.847773+00', '2126-12-26 10:04:31.001211+00', '2126-12-26 10:04:31.001211+00', '2126-12-26 10:04:31.001212+00', '2126-12-26 10:04:31.001211+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('e0794739-e363-4e8f-be38-e1c8fa302214', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:e0794739-e363-4e8f-be38-e1c8fa302214', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, 'e0794739-e363-4e8f-be38-e1c8fa302214', 'active', 1, 2, 1, '2126-12-26 10:04:31.599639+00', '2126-12-26 10:04:31.618783+00', '2126-12-26 14:04:31.615586+00', '2126-12-26 14:04:31.595605+00', NULL, '{0,1}', '{}', 0, 0, 0, false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('673122a7-1a83-450f-95f1-6a01285b4eaa', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x16aa6a8ac58e04a145f9845c78c217b02dc2a29da12409a829e9c9fb1216a5d7', NULL, 'story', '{673122a7-1a83-450f-95f1-6a01285b4eaa,e0794739-e363-4e8f-be38-e1c8fa302214,e0794739-e363-4e8f-be38-e1c8fa302214}', 'e0794739-e363-4e8f-be38-e1c8fa302214', true, '{e0794739-e363-4e8f-be38-e1c8fa302214}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-26T14:04:31.615586Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/e0794739-e363-4e8f-be38-e1c8fa302214","url":"workreg://dumped/ledger/673122a7-1a83-450f-95f1-6a01285b4eaa","createdAt":"2126-12-26T10:04:31.615586Z","author":"bob","earlierUrls":["workreg://dumped/ledger/e0794739-e363-4e8f-be38-e1c8fa302214"],"itemId":"e0794739-e363-4e8f-be38-e1c8fa302214"}', '2126-12-26 10:04:31.615586+00', DEFAULT),
	('e0794739-e363-4e8f-be38-e1c8fa302214', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\xcaf8859eb187087a74de2ebf76edbe250d4c0afe5e134c6666e6404bff5a613f', NULL, 'story', '{e0794739-e363-4e8f-be38-e1c8fa302214,e0794739-e363-4e8f-be38-e1c8fa302214}', 'e0794739-e363-4e8f-be38-e1c8fa302214', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-26T14:04:31.595605Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/e0794739-e363-4e8f-be38-e1c8fa302214","createdAt":"2126-12-26T10:04:31.595605Z","author":"bob","itemId":"e0794739-e363-4e8f-be38-e1c8fa302214"}', '2126-12-26 10:04:31.595605+00', DEFAULT),
	('cebaadec-9856-46c1-b6f7-5d446e833a9c', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x79887d6af2420b9d6532a608f851764473794a4b2bbad824905f393c82eb5a56', NULL, 'story', '{cebaadec-9856-46c1-b6f7-5d446e833a9c}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/cebaadec-9856-46c1-b6f7-5d446e833a9c","createdAt":"2126-12-26T10:04:31.635598Z","author":"bob"}', '2126-12-26 10:04:31.635598+00', DEFAULT),
	('a232e1c1-fc00-41ab-a473-323fd09be658', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\x2217898046e529b5d98dad5cd356a1661213b495ea675b4ba96beac65de761fc', NULL, 'story', '{a232e1c1-fc00-41ab-a473-323fd09be658}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/a232e1c1-fc00-41ab-a473-323fd09be658","createdAt":"2126-12-26T10:04:31.642802Z","author":"bob"}', '2126-12-26 10:04:31.642802+00', DEFAULT);
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-26 10:04:29.160169+00', false),
	('0002_engine.sql', '14acd9e3cf1047a7d883761c228a5268027e10275275bcf750760168447693f8', '2126-12-26 10:04:29.160169+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\xdd52e91bc794ca6299257b6dd9fed6769fab1812b1a2b5b22e256db4371aae90b168f27abb2c5218615f1b1b80b77688801aae4c35de967c9e690f8c', 1, '2126-12-26 10:04:30.570585+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('f2605d8d-15ff-430c-8c4b-ef473a0eba8e', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x9aba88fe346a2b01887fbd3a154c57d3', '{47278015747106825,230608750902008546}', NULL),
	('1b5a5b82-8dd1-4647-9942-2654c100a892', 'b667ef01-4e88-4e60-a564-7779b26a4914', '296063a7-ddc2-49d8-becc-2543dc3bc254', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', 'medium', NULL, 2, '\x3ca42364df4e8d4739cc626f48a0f87e', '{154179210818530874,230734468507322281}', '{154179210818530873,154179210818530874,230734468507322281}'),
	('7f362d71-5089-4566-8b25-792360f3517c', '0510c255-f07b-4f96-93e1-010ea6976893', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x656e646564', '{190029527216719989}', NULL),
	('7f362d71-5089-4566-8b25-792360f3517c', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', '0510c255-f07b-4f96-93e1-010ea6976893', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x656e646564', '{190029527216719989}', NULL),
	('ee892d23-e644-40dd-8ddb-71002ca7ca75', '0510c255-f07b-4f96-93e1-010ea6976893', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x656e646564', '{157243670477670566,254132036445095477}', NULL),
	('ee892d23-e644-40dd-8ddb-71002ca7ca75', 'b667ef01-4e88-4e60-a564-7779b26a4914', '0510c255-f07b-4f96-93e1-010ea6976893', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x656e646564', '{157243670477670566,254132036445095477}', NULL),
	('3f9aee4a-9078-401d-96cc-e0a9c9523205', '0510c255-f07b-4f96-93e1-010ea6976893', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 3, '\x656e646564', '{55568205331657077}', NULL),
	('3f9aee4a-9078-401d-96cc-e0a9c9523205', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', '0510c255-f07b-4f96-93e1-010ea6976893', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x656e646564', '{55568205331657077}', NULL),
	('94a57591-98f5-45c7-bf21-58aacabe851e', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'e83358a2-dff1-450a-80b9-4001d1c44783', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium"}]', 'medium', NULL, 2, '\xcebcf4e84a541389f0df1d04727e80be', '{76245577237184049,174986615221942762}', '{76245577237184049,174986615221942761,174986615221942762}'),
	('94a57591-98f5-45c7-bf21-58aacabe851e', 'e83358a2-dff1-450a-80b9-4001d1c44783', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x74ec0467d2401b48b5d0e53099445730', '{76245577237184049,174986615221942762}', NULL),
	('f2605d8d-15ff-430c-8c4b-ef473a0eba8e', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium"}]', 'medium', NULL, 3, '\xe3bde3035593972c54ac85717555904d', '{47278015747106825,230608750902008546}', '{47278015747106825,230608750902008545,230608750902008546}'),
	('1b5a5b82-8dd1-4647-9942-2654c100a892', '296063a7-ddc2-49d8-becc-2543dc3bc254', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', NULL, NULL, 2, '\x099917e3be187fbb00033e9ca3e2966d', '{154179210818530874,230734468507322281}', NULL),
	('5a8ae8ad-6b1d-4a61-bf7a-d6b99a3d0aa2', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x656e646564', '{153248975763417237,254828265696216734}', NULL),
	('5a8ae8ad-6b1d-4a61-bf7a-d6b99a3d0aa2', 'b667ef01-4e88-4e60-a564-7779b26a4914', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x656e646564', '{153248975763417237,254828265696216734}', NULL),
	('3647d653-9dcc-4f0c-8fb5-349c92b3b510', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 3, '\x656e646564', '{147951200337369557}', NULL),
	('3647d653-9dcc-4f0c-8fb5-349c92b3b510', 'b6b2849a-d6c4-4c13-a107-5b3b1c945995', 'a0a4a8c0-6196-4c2f-a9f8-3c5eea5b1c77', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 2, '\x656e646564', '{147951200337369557}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 11, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false),
	('dumped', 'bob', 'Bob', false),
	('dumped', 'carol', 'Carol', false),
	('dumped', 'dave', 'Dave', false),
	('dumped', 'alice-agent', 'alice-agent', false),
	('dumped', 'bob-agent', 'bob-agent', false),
	('dumped', 'ci', 'ci', false);
INSERT INTO public.tokens VALUES
	('\x2283c1557a4523a6c1d04f8803d95698d271731299207c8a38fc17fdf4afb1cd', 'bearer', 'dumped', 'bob', NULL, NULL),
	('\x490a071a0632a357ef4aa6e02492a5d56c40c81b54e6acaa2715d78c16a556e9', 'bearer', 'dumped', 'dave', NULL, NULL),
	('\x98ec0ad181e72109f0dd2da57b3ff1cc18a232ddaafc05b0adaa012504460550', 'bearer', 'dumped', 'alice', NULL, NULL),
	('\x50bd75b66f0242c3591d2860e3cece060b5e1519dc9cad8a20af2e319121c0ed', 'bearer', 'dumped', 'carol', NULL, NULL),
	('\xaec0b5ba6c84a7ffb091fb5414e3c6661309eb8d76c58da18da205416013755c', 'bearer', 'dumped', 'ci', NULL, NULL),
	('\x7bbb0d30e914142ea8d9507ba9cb782cd7ec648a6bc0fc0b98da8102deaa3461', 'bearer', 'dumped', 'bob-agent', NULL, NULL),
	('\x0494b1e4b355b5f9454acaea3066871fd6a84523030177ce50cb6316972bfeac', 'bearer', 'dumped', 'alice-agent', NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-26 10:09:31.648202+00');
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
