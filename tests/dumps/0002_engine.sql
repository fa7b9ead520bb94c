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
CREATE FUNCTION public.save_recomputation(in_org text, in_repo text, versions json, done bigint[], sides json, events json, entries json, crowds json, revisit uuid[], left_by_a_partner uuid[], OUT is_saved boolean, OUT has_more boolean) RETURNS record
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
        PERFORM write_overlaps(in_org, sides, events, entries);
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
CREATE FUNCTION public.write_overlaps(in_org text, sides json, events json, entries json) RETURNS void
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-26 09:35:06.083421+00', '{76245577237184049,147635912939228521,147635912939228522}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-26 09:35:06.102262+00', '{47278015747106825,231015903046388065,231015903046388066}');
INSERT INTO public.areas VALUES
	('b245f713-9dfa-4c2a-85fc-805a237c84c6', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\x19d7f427e7458f585a1c08245640b3b96877206baf9f8c696225301bf7e1fbee', '\x00979ba2708ee8ec6e', NULL, NULL, 0, false),
	('b245f713-9dfa-4c2a-85fc-805a237c84c6', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x08ea95dd4c5c83ef45cddad01e6dcd240e60cf101afd3fca2fdc6efebca6a6b9', '\x08ea95dd4c5c83ef45cddad01e6dcd240e60cf101afd3fca2fdc6efebca6a6b9', NULL, NULL, 0, false),
	('b245f713-9dfa-4c2a-85fc-805a237c84c6', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\x2a0588895bf1d42cc318727b6e9753dc4758dbf4c98862ebab2ef549097339a8', '\xf2770698404b1711004dc098b99c0ffcd6', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', 0, false),
	('b245f713-9dfa-4c2a-85fc-805a237c84c6', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x537c6733483b45f92f1a35ce7f9443591e87e2d1696af97558214425af9f14dc', '\xff537c6733483b45f92f1a35ce7f9443591e87e2d1696af97558214425af9f14dc', NULL, NULL, 0, false),
	('33dbb037-e188-4681-92ba-fd297fd9bd48', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\xb7a37c9c071346c4290b14c5da87bd3b6f21d252ac4adae3d33cd60f4638f1a3', '\x00eb651b3c6b9386f8', NULL, NULL, 0, false),
	('515ba8a6-d840-49fb-8ea6-b6f5a642615c', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x08ea95dd4c5c83ef45cddad01e6dcd240e60cf101afd3fca2fdc6efebca6a6b9', '\x08ea95dd4c5c83ef45cddad01e6dcd240e60cf101afd3fca2fdc6efebca6a6b9', NULL, NULL, 0, false),
	('047da200-f935-40fb-94ee-c36409adb412', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x2dbb9b76ecdd444e594544c221b0af525c2bad004bcc3a865572f97d019f1b1c', '\xf2770698404b1711004dc098b99c0ffcd6', NULL, NULL, 0, false),
	('8be7ed1a-7e14-4204-8583-969b07692ad4', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x3242938a18db469d21f678ca25888747f955771f57c9a3cf9eb7e48e3951d624', '\x979ba2708ee8ec6e004be4d329ec30585a', NULL, NULL, 0, false),
	('5c36602f-b174-44fa-b265-b9574fc56947', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x2fe5ceb79012fe2c4d3ab31d9d23df751dc7904c89528cefed19d9eb5950ec58', '\x979ba2708ee8ec6e0047bc2127355f19d3', NULL, NULL, 0, false),
	('10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\xd151a1e3c3223e63c0ce9441830ecf28d49e4c8219ebe05e1f8aa469e278688a', '\x979ba2708ee8ec6e00cc4a8f051f878aef', NULL, NULL, 0, false),
	('9924aa97-2d6d-4256-9eb5-242624e71e8e', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x81875a60871721ade35e51417a460209fc09a16b630dca3695ffb4451bf15deb', '\x0052e3c666179a92b1', NULL, NULL, 0, false),
	('9924aa97-2d6d-4256-9eb5-242624e71e8e', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\x990a069a6d7c716ab131a2338cd77a99f58ac0c6795ca04cba38932835e86507', '\xff990a069a6d7c716ab131a2338cd77a99f58ac0c6795ca04cba38932835e86507', NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 'dumped', '2126-12-26 09:35:05.616586+00', 'org.applied', NULL, NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "changeCount": 15}'),
	(2, NULL, 'dumped', '2126-12-26 09:35:05.686014+00', 'credentials.issued', NULL, NULL, NULL, NULL, '{"principals": ["bob", "dave", "alice", "carol", "ci", "bob-agent", "alice-agent"], "principalCount": 7}'),
	(3, NULL, 'dumped', '2126-12-26 09:35:05.787819+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(4, NULL, 'dumped', '2126-12-26 09:35:05.809678+00', 'item.declared', 'alice', 'github.com/acme/api', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, NULL, 'dumped', '2126-12-26 09:35:05.828322+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '33dbb037-e188-4681-92ba-fd297fd9bd48', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "b245f713-9dfa-4c2a-85fc-805a237c84c6", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, NULL, 'dumped', '2126-12-26 09:35:05.843181+00', 'item.declared', 'bob', 'github.com/acme/secret', '515ba8a6-d840-49fb-8ea6-b6f5a642615c', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, NULL, 'dumped', '2126-12-26 09:35:05.853168+00', 'item.declared', 'ci', 'github.com/acme/api', '047da200-f935-40fb-94ee-c36409adb412', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, NULL, 'dumped', '2126-12-26 09:35:05.87039+00', 'item.declared', 'dave', 'github.com/acme/api', '8be7ed1a-7e14-4204-8583-969b07692ad4', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, NULL, 'dumped', '2126-12-26 09:35:05.896976+00', 'item.declared', 'dave', 'github.com/acme/api', '5c36602f-b174-44fa-b265-b9574fc56947', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, NULL, 'dumped', '2126-12-26 09:35:05.906726+00', 'overlap.opened', NULL, 'github.com/acme/secret', '515ba8a6-d840-49fb-8ea6-b6f5a642615c', '32c24c63-1688-4f04-8176-12171fe22c9f', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["515ba8a6-d840-49fb-8ea6-b6f5a642615c", "b245f713-9dfa-4c2a-85fc-805a237c84c6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(11, NULL, 'dumped', '2126-12-26 09:35:05.910839+00', 'overlap.opened', NULL, 'github.com/acme/api', '047da200-f935-40fb-94ee-c36409adb412', '2c1c7330-9be2-41f4-8819-83c31f94a778', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["047da200-f935-40fb-94ee-c36409adb412", "b245f713-9dfa-4c2a-85fc-805a237c84c6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, NULL, 'dumped', '2126-12-26 09:35:05.910859+00', 'overlap.opened', NULL, 'github.com/acme/api', '8be7ed1a-7e14-4204-8583-969b07692ad4', 'f06371f6-b6b7-4eeb-8ed5-71ee4028d312', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["8be7ed1a-7e14-4204-8583-969b07692ad4", "b245f713-9dfa-4c2a-85fc-805a237c84c6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, NULL, 'dumped', '2126-12-26 09:35:05.916581+00', 'item.declared', 'dave', 'github.com/acme/api', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(14, NULL, 'dumped', '2126-12-26 09:35:05.929005+00', 'overlap.opened', NULL, 'github.com/acme/api', '5c36602f-b174-44fa-b265-b9574fc56947', '2c42d5ac-ac3f-4bcd-b783-26f38118c648', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5c36602f-b174-44fa-b265-b9574fc56947", "10f1f7e0-27f0-47d6-9dc7-93a270fba530"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, NULL, 'dumped', '2126-12-26 09:35:05.929024+00', 'overlap.opened', NULL, 'github.com/acme/api', '5c36602f-b174-44fa-b265-b9574fc56947', 'efe84324-c7cd-4aeb-826d-c513ba9dcc2c', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["5c36602f-b174-44fa-b265-b9574fc56947", "b245f713-9dfa-4c2a-85fc-805a237c84c6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, NULL, 'dumped', '2126-12-26 09:35:05.929028+00', 'overlap.opened', NULL, 'github.com/acme/api', '5c36602f-b174-44fa-b265-b9574fc56947', 'b45659b7-003d-4313-a4c8-880ae8e3e1ed', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5c36602f-b174-44fa-b265-b9574fc56947", "8be7ed1a-7e14-4204-8583-969b07692ad4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, NULL, 'dumped', '2126-12-26 09:35:05.949571+00', 'overlap.opened', NULL, 'github.com/acme/api', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', '09d7c68e-1663-4427-b235-cb6d5ea87527', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["10f1f7e0-27f0-47d6-9dc7-93a270fba530", "b245f713-9dfa-4c2a-85fc-805a237c84c6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, NULL, 'dumped', '2126-12-26 09:35:05.94959+00', 'overlap.opened', NULL, 'github.com/acme/api', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'f3450d09-ce38-4e05-af71-4d8ef4e622b9', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["10f1f7e0-27f0-47d6-9dc7-93a270fba530", "8be7ed1a-7e14-4204-8583-969b07692ad4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, NULL, 'dumped', '2126-12-26 09:35:05.97727+00', 'item.updated', 'dave', 'github.com/acme/api', '8be7ed1a-7e14-4204-8583-969b07692ad4', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, NULL, 'dumped', '2126-12-26 09:35:05.984285+00', 'item.finished', 'dave', 'github.com/acme/api', '5c36602f-b174-44fa-b265-b9574fc56947', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, NULL, 'dumped', '2126-12-26 09:35:05.994546+00', 'overlap.updated', NULL, 'github.com/acme/api', '8be7ed1a-7e14-4204-8583-969b07692ad4', 'b45659b7-003d-4313-a4c8-880ae8e3e1ed', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["8be7ed1a-7e14-4204-8583-969b07692ad4", "5c36602f-b174-44fa-b265-b9574fc56947"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, NULL, 'dumped', '2126-12-26 09:35:05.994741+00', 'overlap.updated', NULL, 'github.com/acme/api', '8be7ed1a-7e14-4204-8583-969b07692ad4', 'f3450d09-ce38-4e05-af71-4d8ef4e622b9', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["8be7ed1a-7e14-4204-8583-969b07692ad4", "10f1f7e0-27f0-47d6-9dc7-93a270fba530"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, NULL, 'dumped', '2126-12-26 09:35:05.994746+00', 'overlap.updated', NULL, 'github.com/acme/api', '8be7ed1a-7e14-4204-8583-969b07692ad4', 'f06371f6-b6b7-4eeb-8ed5-71ee4028d312', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["8be7ed1a-7e14-4204-8583-969b07692ad4", "b245f713-9dfa-4c2a-85fc-805a237c84c6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(24, NULL, 'dumped', '2126-12-26 09:35:06.018946+00', 'item.abandoned', NULL, 'github.com/acme/api', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(33, NULL, 'dumped', '2126-12-26 09:35:06.130485+00', 'item.declared', 'bob', 'github.com/acme/api', '9924aa97-2d6d-4256-9eb5-242624e71e8e', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, NULL, 'dumped', '2126-12-26 09:35:06.133989+00', 'ledger.claim', 'bob', 'github.com/acme/api', '9924aa97-2d6d-4256-9eb5-242624e71e8e', NULL, '{"owner": "bob", "entryId": "9924aa97-2d6d-4256-9eb5-242624e71e8e", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(35, NULL, 'dumped', '2126-12-26 09:35:06.155741+00', 'item.updated', 'bob', 'github.com/acme/api', '9924aa97-2d6d-4256-9eb5-242624e71e8e', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, NULL, 'dumped', '2126-12-26 09:35:06.159742+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '9924aa97-2d6d-4256-9eb5-242624e71e8e', NULL, '{"owner": "bob", "entryId": "17e722a6-4193-47bb-87cf-0e7fc8712a48", "imported": false, "superseded": [], "closedEntryIds": ["9924aa97-2d6d-4256-9eb5-242624e71e8e"]}'),
	(37, NULL, 'dumped', '2126-12-26 09:35:06.187337+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "baf9bc7f-b152-4cef-b848-f45efabf32ab", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(25, NULL, 'dumped', '2126-12-26 09:35:06.030791+00', 'overlap.ended', NULL, 'github.com/acme/api', '5c36602f-b174-44fa-b265-b9574fc56947', '2c42d5ac-ac3f-4bcd-b783-26f38118c648', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5c36602f-b174-44fa-b265-b9574fc56947", "10f1f7e0-27f0-47d6-9dc7-93a270fba530"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, NULL, 'dumped', '2126-12-26 09:35:06.03085+00', 'overlap.ended', NULL, 'github.com/acme/api', '5c36602f-b174-44fa-b265-b9574fc56947', 'b45659b7-003d-4313-a4c8-880ae8e3e1ed', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5c36602f-b174-44fa-b265-b9574fc56947", "8be7ed1a-7e14-4204-8583-969b07692ad4"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, NULL, 'dumped', '2126-12-26 09:35:06.030853+00', 'overlap.ended', NULL, 'github.com/acme/api', '5c36602f-b174-44fa-b265-b9574fc56947', 'efe84324-c7cd-4aeb-826d-c513ba9dcc2c', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["5c36602f-b174-44fa-b265-b9574fc56947", "b245f713-9dfa-4c2a-85fc-805a237c84c6"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, NULL, 'dumped', '2126-12-26 09:35:06.051061+00', 'overlap.ended', NULL, 'github.com/acme/api', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'f3450d09-ce38-4e05-af71-4d8ef4e622b9', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["10f1f7e0-27f0-47d6-9dc7-93a270fba530", "8be7ed1a-7e14-4204-8583-969b07692ad4"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, NULL, 'dumped', '2126-12-26 09:35:06.051082+00', 'overlap.ended', NULL, 'github.com/acme/api', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', '09d7c68e-1663-4427-b235-cb6d5ea87527', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["10f1f7e0-27f0-47d6-9dc7-93a270fba530", "b245f713-9dfa-4c2a-85fc-805a237c84c6"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, NULL, 'dumped', '2126-12-26 09:35:06.082823+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '2c1c7330-9be2-41f4-8819-83c31f94a778', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["b245f713-9dfa-4c2a-85fc-805a237c84c6", "047da200-f935-40fb-94ee-c36409adb412"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(32, NULL, 'dumped', '2126-12-26 09:35:06.113132+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '32c24c63-1688-4f04-8176-12171fe22c9f', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["b245f713-9dfa-4c2a-85fc-805a237c84c6", "515ba8a6-d840-49fb-8ea6-b6f5a642615c"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(31, NULL, 'dumped', '2126-12-26 09:35:06.10122+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'f06371f6-b6b7-4eeb-8ed5-71ee4028d312', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["b245f713-9dfa-4c2a-85fc-805a237c84c6", "8be7ed1a-7e14-4204-8583-969b07692ad4"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(38, NULL, 'dumped', '2126-12-26 09:35:06.20201+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "fcc8d9f0-c367-4241-ac9b-74bcaf112cf4", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x9c72f86a1119877fe0f8b964ce57926dcbcc80643eb680088da6a99ea0595a02', 'github.com/acme/api', '{0}', true, '2126-12-26 09:35:05.780225+00');
INSERT INTO public.code_uses VALUES
	(1, '\x4ff20c78803d72c6eab7d6daf3724a32037b97d986068972379277c792dfcf3a', '\x2a0588895bf1d42cc318727b6e9753dc4758dbf4c98862ebab2ef549097339a8', '\xeb651b3c6b9386f800e307d829a4d19bad', '\xf2770698404b1711004dc098b99c0ffcd6');
INSERT INTO public.credentials VALUES
	('UC2JOMQIRGS7AX5JOMT7SXIIAGRZBSFGIFJ3YMM5WHYX542LBTGFBKNW', 'dumped', 'bob', '2126-12-26 09:35:05.68293+00', NULL),
	('UBH3PKWKGRXHPXFLD4HCMNJ5RBNBFK34S6MOS4K2A4UM34NXQR7RSVIH', 'dumped', 'dave', '2126-12-26 09:35:05.683323+00', NULL),
	('UCHD3HUPOE7R2VYFGQB2OLE52EB3JVGOTOYUQHXBEFHAXJIMF77T562E', 'dumped', 'alice', '2126-12-26 09:35:05.68333+00', NULL),
	('UCOPX3WFGU2NUYMMLJFXU3HAVGWPO2TWOLBPHUJ53YW7OH6DMFNBTSJR', 'dumped', 'carol', '2126-12-26 09:35:05.683333+00', NULL),
	('UANYPPIRSZPISMY3XY5LWMAQD7J6EL5UTQJKBGGEUS2AOAWN5TUJM66N', 'dumped', 'ci', '2126-12-26 09:35:05.683334+00', NULL),
	('UBYZ2M3ZTHQLCMFG3LHV7ZOBNVP3YQ3YDDJSKZZA26WBIA2LDBFHMZLC', 'dumped', 'bob-agent', '2126-12-26 09:35:05.683336+00', NULL),
	('UBXSPLEQUCGQF3SOAXXLYLVNCXWIPWFS7BNPXYBB2JQENS3OP2XGB2UU', 'dumped', 'alice-agent', '2126-12-26 09:35:05.683339+00', NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '733', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '2126-12-26 09:35:05.812195+00'),
	('dumped', 'github.com/acme/api', '733', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '2126-12-26 09:35:05.812419+00'),
	('dumped', 'github.com/acme/api', '735', '33dbb037-e188-4681-92ba-fd297fd9bd48', '2126-12-26 09:35:05.829662+00'),
	('dumped', '', '736', '515ba8a6-d840-49fb-8ea6-b6f5a642615c', '2126-12-26 09:35:05.843728+00'),
	('dumped', 'github.com/acme/secret', '736', '515ba8a6-d840-49fb-8ea6-b6f5a642615c', '2126-12-26 09:35:05.843743+00'),
	('dumped', 'github.com/acme/api', '740', '047da200-f935-40fb-94ee-c36409adb412', '2126-12-26 09:35:05.854338+00'),
	('dumped', 'github.com/acme/api', '742', '8be7ed1a-7e14-4204-8583-969b07692ad4', '2126-12-26 09:35:05.870819+00'),
	('dumped', 'github.com/acme/api', '745', '5c36602f-b174-44fa-b265-b9574fc56947', '2126-12-26 09:35:05.897379+00'),
	('dumped', 'github.com/acme/api', '750', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', '2126-12-26 09:35:05.918206+00'),
	('dumped', 'github.com/acme/api', '757', '8be7ed1a-7e14-4204-8583-969b07692ad4', '2126-12-26 09:35:05.977915+00'),
	('dumped', 'github.com/acme/api', '759', '5c36602f-b174-44fa-b265-b9574fc56947', '2126-12-26 09:35:05.985349+00'),
	('dumped', 'github.com/acme/api', '764', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', '2126-12-26 09:35:06.02067+00'),
	('dumped', 'github.com/acme/api', '777', '9924aa97-2d6d-4256-9eb5-242624e71e8e', '2126-12-26 09:35:06.131489+00'),
	('dumped', 'github.com/acme/api', '782', '9924aa97-2d6d-4256-9eb5-242624e71e8e', '2126-12-26 09:35:06.156268+00');
INSERT INTO public.items VALUES
	('b245f713-9dfa-4c2a-85fc-805a237c84c6', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x6ac3192b48c3afc542652c51ebca76b5091e3f513ba99db34eb04301818839c6', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'active', 0, 1, 0, '2126-12-26 09:35:05.80854+00', '2126-12-26 09:35:05.80854+00', '2126-12-26 09:50:05.80854+00', '2126-12-26 09:50:05.80854+00', NULL, '{0,1}', '{0}', 0, 1, 0, true, '{}', NULL),
	('33dbb037-e188-4681-92ba-fd297fd9bd48', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '46579178546249ee9781a18eecf2c3df', '\x1de00706df6f36884e89113720c99b9e040051f3bff68b9339f3cd71ae883f21', NULL, NULL, NULL, NULL, NULL, NULL, 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'github.com/acme/api', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'active', 0, 1, 0, '2126-12-26 09:35:05.827807+00', '2126-12-26 09:35:05.827807+00', '2126-12-26 09:50:05.827807+00', '2126-12-26 09:50:05.827807+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('515ba8a6-d840-49fb-8ea6-b6f5a642615c', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', 'c565e057cda94139b234bf87fdde3a76', '\x6d09f86c343989508651a3ec497b609c63696447a5a9bfa2099f335434917189', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '515ba8a6-d840-49fb-8ea6-b6f5a642615c', 'active', 0, 1, 0, '2126-12-26 09:35:05.842948+00', '2126-12-26 09:35:05.842948+00', '2126-12-26 09:50:05.842948+00', '2126-12-26 09:50:05.842948+00', NULL, '{0}', '{}', 0, 0, 0, true, '{}', NULL),
	('047da200-f935-40fb-94ee-c36409adb412', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '0215842be4a94797bde259e563fc463b', '\xd3b88823cf29b0a2afe3fd9be06b6b7d30a904ec4a1d9789108b6af97b297ac7', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '047da200-f935-40fb-94ee-c36409adb412', 'active', 0, 1, 0, '2126-12-26 09:35:05.85277+00', '2126-12-26 09:35:05.85277+00', '2126-12-27 09:35:05.85277+00', '2126-12-27 09:35:05.85277+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('8be7ed1a-7e14-4204-8583-969b07692ad4', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'eff1d4a9e5f14d8a9c6ba7f5736a8c12', '\xc1af877d50002b310ce19f2693e9c5eb4992fb08b886c5bd0b535de5225185cd', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '8be7ed1a-7e14-4204-8583-969b07692ad4', 'paused', 4, 2, 1, '2126-12-26 09:35:05.870184+00', '2126-12-26 09:35:05.977009+00', '2126-12-27 09:35:05.976997+00', '2126-12-26 09:50:05.870184+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('5c36602f-b174-44fa-b265-b9574fc56947', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '34dc60166bc345f7bf7ab6ab356a4132', '\x27d6caf8e93bbc5598a5486f6b1057b5336228848e5f4936cf5e772b591839f8', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '5c36602f-b174-44fa-b265-b9574fc56947', 'finished', 0, 2, 0, '2126-12-26 09:35:05.896787+00', '2126-12-26 09:35:05.983773+00', '2126-12-26 09:50:05.896787+00', '2126-12-26 09:50:05.896787+00', '2126-12-26 09:35:05.983773+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'b2d48e3913bf4a929c7b4d050bd58652', '\xa6bb29611aeda2640c205c6f431b09e078255051fad88fcbfafc487aedec5784', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'abandoned', 0, 2, 0, '2126-12-26 09:35:05.915877+00', '2126-12-26 09:35:05.998681+00', '2126-12-26 09:35:05.998681+00', '2126-12-26 09:35:05.998681+00', '2126-12-26 09:35:05.998681+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('9924aa97-2d6d-4256-9eb5-242624e71e8e', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:9924aa97-2d6d-4256-9eb5-242624e71e8e', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '9924aa97-2d6d-4256-9eb5-242624e71e8e', 'active', 1, 2, 1, '2126-12-26 09:35:06.130277+00', '2126-12-26 09:35:06.155602+00', '2126-12-26 13:35:06.152575+00', '2126-12-26 13:35:06.125544+00', NULL, '{0,1}', '{}', 0, 0, 0, false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('17e722a6-4193-47bb-87cf-0e7fc8712a48', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\xa4e3fe1f49ace58014092ec22729845669087f8edeef4c2d40fb8030b6b94531', NULL, 'story', '{17e722a6-4193-47bb-87cf-0e7fc8712a48,9924aa97-2d6d-4256-9eb5-242624e71e8e,9924aa97-2d6d-4256-9eb5-242624e71e8e}', '9924aa97-2d6d-4256-9eb5-242624e71e8e', true, '{9924aa97-2d6d-4256-9eb5-242624e71e8e}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-26T13:35:06.152575Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/9924aa97-2d6d-4256-9eb5-242624e71e8e","url":"workreg://dumped/ledger/17e722a6-4193-47bb-87cf-0e7fc8712a48","createdAt":"2126-12-26T09:35:06.152575Z","author":"bob","earlierUrls":["workreg://dumped/ledger/9924aa97-2d6d-4256-9eb5-242624e71e8e"],"itemId":"9924aa97-2d6d-4256-9eb5-242624e71e8e"}', '2126-12-26 09:35:06.152575+00', DEFAULT),
	('9924aa97-2d6d-4256-9eb5-242624e71e8e', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x98dffe20a3fefa5e54a0cdc751e24f327ab7fbc7ff31dfe32ae499dabd6ea8a9', NULL, 'story', '{9924aa97-2d6d-4256-9eb5-242624e71e8e,9924aa97-2d6d-4256-9eb5-242624e71e8e}', '9924aa97-2d6d-4256-9eb5-242624e71e8e', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-26T13:35:06.125544Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/9924aa97-2d6d-4256-9eb5-242624e71e8e","createdAt":"2126-12-26T09:35:06.125544Z","author":"bob","itemId":"9924aa97-2d6d-4256-9eb5-242624e71e8e"}', '2126-12-26 09:35:06.125544+00', DEFAULT),
	('baf9bc7f-b152-4cef-b848-f45efabf32ab', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x3cf3c1c1b8e051f9b9c7cf85fa715b4ee61582610fcbd6644d695b022ff814ca', NULL, 'story', '{baf9bc7f-b152-4cef-b848-f45efabf32ab}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/baf9bc7f-b152-4cef-b848-f45efabf32ab","createdAt":"2126-12-26T09:35:06.183363Z","author":"bob"}', '2126-12-26 09:35:06.183363+00', DEFAULT),
	('fcc8d9f0-c367-4241-ac9b-74bcaf112cf4', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xd40a67f1dbf2d67be1ecb715009423af3f5916c3e23c81e6faad24148ba1ea46', NULL, 'story', '{fcc8d9f0-c367-4241-ac9b-74bcaf112cf4}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/fcc8d9f0-c367-4241-ac9b-74bcaf112cf4","createdAt":"2126-12-26T09:35:06.196063Z","author":"bob"}', '2126-12-26 09:35:06.196063+00', DEFAULT);
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-26 09:35:03.992453+00', false),
	('0002_engine.sql', 'd798894a9b68077f1ddb3b36ffc0acf15fee6f9c4828a9eec6fc432c0d7e107c', '2126-12-26 09:35:03.992453+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x783035b8adb4035e13ac983289ffb9d927872f2a8fcbce49c583dd5cf17e38e17cb7eaeb4caf4c497f704841cb900ecb91162a82a8f0ef7ac7bab11f', 1, '2126-12-26 09:35:05.614067+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('09d7c68e-1663-4427-b235-cb6d5ea87527', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x44fbd079060b867d5aca6618c3ef5ef1', '{153248975763417237,219074624498697002}', NULL),
	('2c1c7330-9be2-41f4-8819-83c31f94a778', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '047da200-f935-40fb-94ee-c36409adb412', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium"}]', 'medium', NULL, 2, '\x271d1df38819c33fe2065fa012ac41c2', '{76245577237184049,147635912939228522}', '{76245577237184049,147635912939228521,147635912939228522}'),
	('32c24c63-1688-4f04-8176-12171fe22c9f', '515ba8a6-d840-49fb-8ea6-b6f5a642615c', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', NULL, NULL, 2, '\x3ab1de883227248fdaf009a0693c13ed', '{18577606736338254,230734468507322281}', NULL),
	('2c42d5ac-ac3f-4bcd-b783-26f38118c648', '5c36602f-b174-44fa-b265-b9574fc56947', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\xe8e8737d28b2ffa588ab2a45db471162', '{190029527216719989}', NULL),
	('2c42d5ac-ac3f-4bcd-b783-26f38118c648', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', '5c36602f-b174-44fa-b265-b9574fc56947', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x553f2d115708d101fffb3db56e412cb5', '{190029527216719989}', NULL),
	('b45659b7-003d-4313-a4c8-880ae8e3e1ed', '5c36602f-b174-44fa-b265-b9574fc56947', '8be7ed1a-7e14-4204-8583-969b07692ad4', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 3, '\x139117fd56fcce0301f9041278198851', '{55568205331657077}', NULL),
	('b45659b7-003d-4313-a4c8-880ae8e3e1ed', '8be7ed1a-7e14-4204-8583-969b07692ad4', '5c36602f-b174-44fa-b265-b9574fc56947', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x20cc8cf0787b479fbb867f931f63a0f1', '{55568205331657077}', NULL),
	('efe84324-c7cd-4aeb-826d-c513ba9dcc2c', '5c36602f-b174-44fa-b265-b9574fc56947', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x1b092afc22be96d3addf0708197f7bfe', '{105376237889200506,254132036445095477}', NULL),
	('efe84324-c7cd-4aeb-826d-c513ba9dcc2c', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '5c36602f-b174-44fa-b265-b9574fc56947', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x3a29ea7c2de58070319ad7fb8127604a', '{105376237889200506,254132036445095477}', NULL),
	('f3450d09-ce38-4e05-af71-4d8ef4e622b9', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', '8be7ed1a-7e14-4204-8583-969b07692ad4', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 3, '\x8cee08be77f2bf0dc383c8da72d13ac7', '{147951200337369557}', NULL),
	('f3450d09-ce38-4e05-af71-4d8ef4e622b9', '8be7ed1a-7e14-4204-8583-969b07692ad4', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 2, '\x24fc1c92963b9a95f9056b1f5342605b', '{147951200337369557}', NULL),
	('09d7c68e-1663-4427-b235-cb6d5ea87527', '10f1f7e0-27f0-47d6-9dc7-93a270fba530', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x2c6c85a1a446a96c2fae03b80e1260ec', '{153248975763417237,219074624498697002}', NULL),
	('2c1c7330-9be2-41f4-8819-83c31f94a778', '047da200-f935-40fb-94ee-c36409adb412', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x8b391073dc5a903182bc7a846bf8543b', '{76245577237184049,147635912939228522}', NULL),
	('f06371f6-b6b7-4eeb-8ed5-71ee4028d312', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '8be7ed1a-7e14-4204-8583-969b07692ad4', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium"}]', 'medium', NULL, 3, '\x8413ec4f7889f0ea8e7916565865edc6', '{47278015747106825,231015903046388066}', '{47278015747106825,231015903046388065,231015903046388066}'),
	('f06371f6-b6b7-4eeb-8ed5-71ee4028d312', '8be7ed1a-7e14-4204-8583-969b07692ad4', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\xac2129a34b82119ef031dae1dc393d5a', '{47278015747106825,231015903046388066}', NULL),
	('32c24c63-1688-4f04-8176-12171fe22c9f', 'b245f713-9dfa-4c2a-85fc-805a237c84c6', '515ba8a6-d840-49fb-8ea6-b6f5a642615c', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', 'medium', NULL, 2, '\x160a68141f4e6666ae86513cd51f40c6', '{18577606736338254,230734468507322281}', '{18577606736338253,18577606736338254,230734468507322281}');
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 13, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false),
	('dumped', 'bob', 'Bob', false),
	('dumped', 'carol', 'Carol', false),
	('dumped', 'dave', 'Dave', false),
	('dumped', 'alice-agent', 'alice-agent', false),
	('dumped', 'bob-agent', 'bob-agent', false),
	('dumped', 'ci', 'ci', false);
INSERT INTO public.tokens VALUES
	('\x36be8b02cb4de47052e8e080c150efa9886c5cf8119639513ba55bb58772f871', 'bearer', 'dumped', 'bob', NULL, NULL),
	('\xdfd619383d32e970ca3489b7f287de1b1a7bdbe3fe85d473156d27ec88460869', 'bearer', 'dumped', 'dave', NULL, NULL),
	('\x8ed18b8cbba9c3728e745f609aab0c0dc5a2e533e65714e00fc7ffefe41d9aa0', 'bearer', 'dumped', 'alice', NULL, NULL),
	('\x0df67a1e650c61bc12497866faf0f01c5430f2d9ce14bddafb379895c0383848', 'bearer', 'dumped', 'carol', NULL, NULL),
	('\xb8ceae81bbbb551c4b046e6c792869ddb0dd5cb5fec546f50c2a1ba5533bfb03', 'bearer', 'dumped', 'ci', NULL, NULL),
	('\xbdea7557bf1fda1fa5c5c33a25c68c944176ed53bbb5c6d61f073d18cfb3f284', 'bearer', 'dumped', 'bob-agent', NULL, NULL),
	('\x962854858f7dbbd21ba5598a1704280e2a934dcc6480359105a95e489f11c904', 'bearer', 'dumped', 'alice-agent', NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-26 09:40:06.206905+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 38, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 51, true);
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
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_org_fkey FOREIGN KEY (org) REFERENCES public.orgs(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_org_principal_fkey FOREIGN KEY (org, principal) REFERENCES public.principals(org, id);
