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
        IF ids <> '{}' THEN
            SELECT COALESCE(
                json_object_agg(id, cardinality(declared_order) + cardinality(observed_order)), '{}')
            INTO sizes FROM items WHERE id = ANY(ids);
        END IF;
        answers := answers || json_build_array(is_complete, sizes, EXISTS (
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
CREATE FUNCTION public.lease_recomputes(in_org text, in_repo text, most integer) RETURNS json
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
            ORDER BY array_position(chosen, item_id), id));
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
CREATE FUNCTION public.overlap_json(mine public.overlap_sides) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    RETURN (
        SELECT json_build_array(side_json(mine), side_json(theirs)) FROM overlap_sides theirs
        WHERE theirs.id = mine.id AND theirs.item_id = mine.other_id);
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-26 09:20:55.256804+00', '{76245577237184049,238413721395665445,238413721395665446}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-26 09:20:55.26774+00', '{47278015747106825,63503936384832997,63503936384832998}');
INSERT INTO public.areas VALUES
	('d6c3280a-7c6f-4ef5-8eff-171f71bec442', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xc27a9bb3f1127a18ea0957fae314d785ebc10ef9d25a956888500bfddc3ae07f', '\x009d0e02939338738e', NULL, NULL, 0, false),
	('d6c3280a-7c6f-4ef5-8eff-171f71bec442', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x18287769068c3e5bb2a3bd596232476d05be878715b783e66aeb51c84ea99601', '\x18287769068c3e5bb2a3bd596232476d05be878715b783e66aeb51c84ea99601', NULL, NULL, 0, false),
	('d6c3280a-7c6f-4ef5-8eff-171f71bec442', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xb4caa806a5f1a3b9f1dd8f89e1aa0ee09094446faf5c66c4b8b94de7028b83a5', '\x1b0abb1abc74b017005890793db9ed2905', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', 0, false),
	('d6c3280a-7c6f-4ef5-8eff-171f71bec442', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\xbeef66df739dc7ec9001c54085b812092dabff871bea03a7cdc4f65b02610a2b', '\xffbeef66df739dc7ec9001c54085b812092dabff871bea03a7cdc4f65b02610a2b', NULL, NULL, 0, false),
	('11b8e1b4-b165-49ee-881a-eac3c819d667', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x0ff20cda8d5b52be66e03adb70fb2fc5810323311dfc9c9c2d9525835f7088e4', '\x0077ff53550099ec84', NULL, NULL, 0, false),
	('c3a625d6-df46-4617-9312-236d737a3eec', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x18287769068c3e5bb2a3bd596232476d05be878715b783e66aeb51c84ea99601', '\x18287769068c3e5bb2a3bd596232476d05be878715b783e66aeb51c84ea99601', NULL, NULL, 0, false),
	('28900e4c-e04d-4f10-b316-dab04c0b947e', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x04ffbd560e148087d69c9125ef4d32536d67055bc4660b820792d3f99e1c0213', '\x1b0abb1abc74b017005890793db9ed2905', NULL, NULL, 0, false),
	('c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x32310e86a79c3e5844f7e53d556145774007928bc7eec8c9958a5545b04bef0f', '\x9d0e02939338738e0015119ad92d110f7b', NULL, NULL, 0, false),
	('038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\xa3598881c8fce22ff4caf6b1eb31a6c7fd4ca5dbf4a41f075bb54e6dd25625f4', '\x9d0e02939338738e00af0de82afe02a273', NULL, NULL, 0, false),
	('1455f41d-b952-4391-b4ab-1e62487101d7', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x6526433024582db4541a9d2833d77df72dec421050f5f6aaa2f5397149977e7e', '\x9d0e02939338738e00e7a9246d8fc35996', NULL, NULL, 0, false),
	('70417a17-0643-46ff-866b-5f330d071f9c', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x6714329cae0e481929403bdfb05b62d7c60db887754aec6cdfd0dc459a67d9c0', '\x0046126c9158eb19da', NULL, NULL, 0, false),
	('70417a17-0643-46ff-866b-5f330d071f9c', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\xac4da630eff4680292c114ebd7a32b28aca857f5fe0c7070a4818763cddc5f22', '\xffac4da630eff4680292c114ebd7a32b28aca857f5fe0c7070a4818763cddc5f22', NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 'dumped', '2126-12-26 09:20:54.286325+00', 'org.applied', NULL, NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "changeCount": 15}'),
	(2, NULL, 'dumped', '2126-12-26 09:20:54.366518+00', 'credentials.issued', NULL, NULL, NULL, NULL, '{"principals": ["bob", "dave", "alice", "carol", "ci", "bob-agent", "alice-agent"], "principalCount": 7}'),
	(3, NULL, 'dumped', '2126-12-26 09:20:54.453443+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(4, NULL, 'dumped', '2126-12-26 09:20:54.4667+00', 'item.declared', 'alice', 'github.com/acme/api', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, NULL, 'dumped', '2126-12-26 09:20:54.481227+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '11b8e1b4-b165-49ee-881a-eac3c819d667', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "d6c3280a-7c6f-4ef5-8eff-171f71bec442", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, NULL, 'dumped', '2126-12-26 09:20:54.491838+00', 'item.declared', 'bob', 'github.com/acme/secret', 'c3a625d6-df46-4617-9312-236d737a3eec', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, NULL, 'dumped', '2126-12-26 09:20:54.497144+00', 'item.declared', 'ci', 'github.com/acme/api', '28900e4c-e04d-4f10-b316-dab04c0b947e', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, NULL, 'dumped', '2126-12-26 09:20:54.508108+00', 'item.declared', 'dave', 'github.com/acme/api', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, NULL, 'dumped', '2126-12-26 09:20:54.518851+00', 'item.declared', 'dave', 'github.com/acme/api', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, NULL, 'dumped', '2126-12-26 09:20:54.556845+00', 'item.declared', 'dave', 'github.com/acme/api', '1455f41d-b952-4391-b4ab-1e62487101d7', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, NULL, 'dumped', '2126-12-26 09:20:54.5675+00', 'overlap.opened', NULL, 'github.com/acme/api', '28900e4c-e04d-4f10-b316-dab04c0b947e', 'a1a5a996-2968-40fd-8f3c-9b9abf526b75', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["28900e4c-e04d-4f10-b316-dab04c0b947e", "d6c3280a-7c6f-4ef5-8eff-171f71bec442"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, NULL, 'dumped', '2126-12-26 09:20:54.567524+00', 'overlap.opened', NULL, 'github.com/acme/api', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'ec48b529-a268-4bbb-9d61-638359a4a913', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0", "d6c3280a-7c6f-4ef5-8eff-171f71bec442"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, NULL, 'dumped', '2126-12-26 09:20:54.576751+00', 'overlap.opened', NULL, 'github.com/acme/secret', 'c3a625d6-df46-4617-9312-236d737a3eec', '9f57d23f-0e3d-483f-95ef-5c4dc2088cd6', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["c3a625d6-df46-4617-9312-236d737a3eec", "d6c3280a-7c6f-4ef5-8eff-171f71bec442"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, NULL, 'dumped', '2126-12-26 09:20:54.585369+00', 'overlap.opened', NULL, 'github.com/acme/api', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', '8507c8ec-cbc3-4ac1-98cf-93896bd2ebca', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["038ce6e1-f3b6-40a2-b687-fcf514ecd1e3", "c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, NULL, 'dumped', '2126-12-26 09:20:54.58539+00', 'overlap.opened', NULL, 'github.com/acme/api', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', '1edaced3-c475-43e8-a288-f1bc6f4095bc', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["038ce6e1-f3b6-40a2-b687-fcf514ecd1e3", "d6c3280a-7c6f-4ef5-8eff-171f71bec442"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, NULL, 'dumped', '2126-12-26 09:20:54.585394+00', 'overlap.opened', NULL, 'github.com/acme/api', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'f6543b15-d624-4a35-b440-85f0565d29c3', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["038ce6e1-f3b6-40a2-b687-fcf514ecd1e3", "1455f41d-b952-4391-b4ab-1e62487101d7"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, NULL, 'dumped', '2126-12-26 09:20:54.585397+00', 'overlap.opened', NULL, 'github.com/acme/api', '1455f41d-b952-4391-b4ab-1e62487101d7', '569527ac-55b7-4da7-b2a2-76f762f2bf8b', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["1455f41d-b952-4391-b4ab-1e62487101d7", "c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, NULL, 'dumped', '2126-12-26 09:20:54.5854+00', 'overlap.opened', NULL, 'github.com/acme/api', '1455f41d-b952-4391-b4ab-1e62487101d7', '9a305eef-edff-4c29-8e83-d0b82360b53d', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["1455f41d-b952-4391-b4ab-1e62487101d7", "d6c3280a-7c6f-4ef5-8eff-171f71bec442"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, NULL, 'dumped', '2126-12-26 09:20:54.613069+00', 'item.updated', 'dave', 'github.com/acme/api', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, NULL, 'dumped', '2126-12-26 09:20:54.620379+00', 'item.finished', 'dave', 'github.com/acme/api', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, NULL, 'dumped', '2126-12-26 09:20:54.627201+00', 'overlap.updated', NULL, 'github.com/acme/api', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'ec48b529-a268-4bbb-9d61-638359a4a913', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0", "d6c3280a-7c6f-4ef5-8eff-171f71bec442"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, NULL, 'dumped', '2126-12-26 09:20:54.627222+00', 'overlap.ended', NULL, 'github.com/acme/api', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', '8507c8ec-cbc3-4ac1-98cf-93896bd2ebca', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0", "038ce6e1-f3b6-40a2-b687-fcf514ecd1e3"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, NULL, 'dumped', '2126-12-26 09:20:54.627227+00', 'overlap.updated', NULL, 'github.com/acme/api', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', '569527ac-55b7-4da7-b2a2-76f762f2bf8b', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0", "1455f41d-b952-4391-b4ab-1e62487101d7"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(24, NULL, 'dumped', '2126-12-26 09:20:54.638065+00', 'overlap.ended', NULL, 'github.com/acme/api', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'f6543b15-d624-4a35-b440-85f0565d29c3', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["038ce6e1-f3b6-40a2-b687-fcf514ecd1e3", "1455f41d-b952-4391-b4ab-1e62487101d7"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, NULL, 'dumped', '2126-12-26 09:20:54.638083+00', 'overlap.ended', NULL, 'github.com/acme/api', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', '1edaced3-c475-43e8-a288-f1bc6f4095bc', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["038ce6e1-f3b6-40a2-b687-fcf514ecd1e3", "d6c3280a-7c6f-4ef5-8eff-171f71bec442"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, NULL, 'dumped', '2126-12-26 09:20:55.267146+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'ec48b529-a268-4bbb-9d61-638359a4a913', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["d6c3280a-7c6f-4ef5-8eff-171f71bec442", "c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(36, NULL, 'dumped', '2126-12-26 09:20:55.350195+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "a369ca9f-fd79-4377-b719-3261d89a46ee", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(26, NULL, 'dumped', '2126-12-26 09:20:54.648672+00', 'item.abandoned', NULL, 'github.com/acme/api', '1455f41d-b952-4391-b4ab-1e62487101d7', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(27, NULL, 'dumped', '2126-12-26 09:20:55.256142+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'a1a5a996-2968-40fd-8f3c-9b9abf526b75', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["d6c3280a-7c6f-4ef5-8eff-171f71bec442", "28900e4c-e04d-4f10-b316-dab04c0b947e"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(29, NULL, 'dumped', '2126-12-26 09:20:55.277702+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', '9f57d23f-0e3d-483f-95ef-5c4dc2088cd6', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["d6c3280a-7c6f-4ef5-8eff-171f71bec442", "c3a625d6-df46-4617-9312-236d737a3eec"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(32, NULL, 'dumped', '2126-12-26 09:20:55.31352+00', 'overlap.ended', NULL, 'github.com/acme/api', '1455f41d-b952-4391-b4ab-1e62487101d7', '569527ac-55b7-4da7-b2a2-76f762f2bf8b', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["1455f41d-b952-4391-b4ab-1e62487101d7", "c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(33, NULL, 'dumped', '2126-12-26 09:20:55.313543+00', 'overlap.ended', NULL, 'github.com/acme/api', '1455f41d-b952-4391-b4ab-1e62487101d7', '9a305eef-edff-4c29-8e83-d0b82360b53d', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["1455f41d-b952-4391-b4ab-1e62487101d7", "d6c3280a-7c6f-4ef5-8eff-171f71bec442"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, NULL, 'dumped', '2126-12-26 09:20:55.294417+00', 'item.declared', 'bob', 'github.com/acme/api', '70417a17-0643-46ff-866b-5f330d071f9c', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(31, NULL, 'dumped', '2126-12-26 09:20:55.297538+00', 'ledger.claim', 'bob', 'github.com/acme/api', '70417a17-0643-46ff-866b-5f330d071f9c', NULL, '{"owner": "bob", "entryId": "70417a17-0643-46ff-866b-5f330d071f9c", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(34, NULL, 'dumped', '2126-12-26 09:20:55.326787+00', 'item.updated', 'bob', 'github.com/acme/api', '70417a17-0643-46ff-866b-5f330d071f9c', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(35, NULL, 'dumped', '2126-12-26 09:20:55.328898+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '70417a17-0643-46ff-866b-5f330d071f9c', NULL, '{"owner": "bob", "entryId": "d14a8404-52bf-431d-8f24-5f23ca334f80", "imported": false, "superseded": [], "closedEntryIds": ["70417a17-0643-46ff-866b-5f330d071f9c"]}'),
	(37, NULL, 'dumped', '2126-12-26 09:20:55.35956+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "f1c8504d-9fa7-44f1-a156-87a5e9ece7d7", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\xdde613f8d247ba7978e04ff7d0e4a1153cd4665363ab6976115f1a7de6665767', 'github.com/acme/api', '{0}', true, '2126-12-26 09:20:54.445448+00');
INSERT INTO public.code_uses VALUES
	(1, '\x757cf4fbd0051d21dc27ce896601b501208fe85dec8261d7084cb9bb42d327c8', '\xb4caa806a5f1a3b9f1dd8f89e1aa0ee09094446faf5c66c4b8b94de7028b83a5', '\x77ff53550099ec84005cd89dd3dbfa12ee', '\x1b0abb1abc74b017005890793db9ed2905');
INSERT INTO public.credentials VALUES
	('UAAT3WTUEMZFNGIFLWEPEJ5MZBITBPPHWDTUMKIHQJFOVQPNGU3OIHWY', 'dumped', 'bob', '2126-12-26 09:20:54.362843+00', NULL),
	('UA4GXIVTM62DHA2NWZ34DWKMPNIKPVEOHVAB7JJQKPGDVANOSKFSVTOS', 'dumped', 'dave', '2126-12-26 09:20:54.363376+00', NULL),
	('UCOG4UHZFI4IQ2CQ2KP47MPO562V7LVC3VU34VXYRKQFGQKLSE2VQZL5', 'dumped', 'alice', '2126-12-26 09:20:54.363387+00', NULL),
	('UDWE5A7PS3XG5MH63ZIKJ4HKYBWGB46FOYRRCBBP2EQYHI7XQTR6BGAV', 'dumped', 'carol', '2126-12-26 09:20:54.363392+00', NULL),
	('UAR5EKTLZXVGIF4MSHWK7I257GESMSBQSBJ2X64IKFU5F7PXYG6BR66P', 'dumped', 'ci', '2126-12-26 09:20:54.363395+00', NULL),
	('UA3WFJCNJBGTU6DTJVHL4UJC6GJD7VUIJQDFJ6UDAUISJEIML42NWYMN', 'dumped', 'bob-agent', '2126-12-26 09:20:54.363398+00', NULL),
	('UARKCPPQB3MVKQCKY6IP72HNDXCU7RLKGE2TVXOOFXGTRVVSY7BNCWJF', 'dumped', 'alice-agent', '2126-12-26 09:20:54.363404+00', NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '733', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', '2126-12-26 09:20:54.469688+00'),
	('dumped', 'github.com/acme/api', '733', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', '2126-12-26 09:20:54.469924+00'),
	('dumped', 'github.com/acme/api', '735', '11b8e1b4-b165-49ee-881a-eac3c819d667', '2126-12-26 09:20:54.484181+00'),
	('dumped', '', '736', 'c3a625d6-df46-4617-9312-236d737a3eec', '2126-12-26 09:20:54.492288+00'),
	('dumped', 'github.com/acme/secret', '736', 'c3a625d6-df46-4617-9312-236d737a3eec', '2126-12-26 09:20:54.492305+00'),
	('dumped', 'github.com/acme/api', '738', '28900e4c-e04d-4f10-b316-dab04c0b947e', '2126-12-26 09:20:54.497569+00'),
	('dumped', 'github.com/acme/api', '740', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', '2126-12-26 09:20:54.509373+00'),
	('dumped', 'github.com/acme/api', '743', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', '2126-12-26 09:20:54.519333+00'),
	('dumped', 'github.com/acme/api', '747', '1455f41d-b952-4391-b4ab-1e62487101d7', '2126-12-26 09:20:54.557348+00'),
	('dumped', 'github.com/acme/api', '755', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', '2126-12-26 09:20:54.614198+00'),
	('dumped', 'github.com/acme/api', '757', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', '2126-12-26 09:20:54.620812+00'),
	('dumped', 'github.com/acme/api', '764', '1455f41d-b952-4391-b4ab-1e62487101d7', '2126-12-26 09:20:54.6492+00'),
	('dumped', 'github.com/acme/api', '772', '70417a17-0643-46ff-866b-5f330d071f9c', '2126-12-26 09:20:55.295223+00'),
	('dumped', 'github.com/acme/api', '778', '70417a17-0643-46ff-866b-5f330d071f9c', '2126-12-26 09:20:55.327444+00');
INSERT INTO public.items VALUES
	('d6c3280a-7c6f-4ef5-8eff-171f71bec442', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x40a656c29c0720ea50d29d8e96e760b6b90f474e6a6da3fcb003e5149fbedf7c', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'active', 0, 1, 0, '2126-12-26 09:20:54.465324+00', '2126-12-26 09:20:54.465324+00', '2126-12-26 09:35:54.465324+00', '2126-12-26 09:35:54.465324+00', NULL, '{0,1}', '{0}', 0, 1, 0, true, '{}', NULL),
	('11b8e1b4-b165-49ee-881a-eac3c819d667', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '293571f514584b30bd4938810274dc7f', '\x863d960b9a9ae48500547f9a7d82937464f95320a0865581f741c77e8f8903e7', NULL, NULL, NULL, NULL, NULL, NULL, 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'github.com/acme/api', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'active', 0, 1, 0, '2126-12-26 09:20:54.480409+00', '2126-12-26 09:20:54.480409+00', '2126-12-26 09:35:54.480409+00', '2126-12-26 09:35:54.480409+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('c3a625d6-df46-4617-9312-236d737a3eec', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', 'd0f036f3ac7f470995f330fe1110e0a4', '\x152d8f669a05d5c9b9b276c8d9c99f3a951281d148ecb3f1c6193e8fe102ddf0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'c3a625d6-df46-4617-9312-236d737a3eec', 'active', 0, 1, 0, '2126-12-26 09:20:54.491636+00', '2126-12-26 09:20:54.491636+00', '2126-12-26 09:35:54.491636+00', '2126-12-26 09:35:54.491636+00', NULL, '{0}', '{}', 0, 0, 0, true, '{}', NULL),
	('28900e4c-e04d-4f10-b316-dab04c0b947e', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '3a017601d3634e7baa05a0a98bb30330', '\x4f7fa4a2353d5db09ad5c9a39e61d8d662580c37c33f9dea6844eb18de4a8317', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '28900e4c-e04d-4f10-b316-dab04c0b947e', 'active', 0, 1, 0, '2126-12-26 09:20:54.49697+00', '2126-12-26 09:20:54.49697+00', '2126-12-27 09:20:54.49697+00', '2126-12-27 09:20:54.49697+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '900022c8d88549ccb9650192e232cb0d', '\x5a423b6db1ef784d5e1a0818d612b0f38967d6927515c4f0d74ea50dbf94786c', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'paused', 4, 2, 1, '2126-12-26 09:20:54.507644+00', '2126-12-26 09:20:54.612602+00', '2126-12-27 09:20:54.612589+00', '2126-12-26 09:35:54.507644+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'bc4ee5c97e824f86abe25d233c09e79d', '\xd67713e20bc19020fc1b738a652425286b8961cf942c284beea7f1f2233dca98', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'finished', 0, 2, 0, '2126-12-26 09:20:54.518661+00', '2126-12-26 09:20:54.619953+00', '2126-12-26 09:35:54.518661+00', '2126-12-26 09:35:54.518661+00', '2126-12-26 09:20:54.619953+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('1455f41d-b952-4391-b4ab-1e62487101d7', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '4ebee8f57b954d3a829ede1dfee56560', '\xab004537f300884dbc14f94d6ebb1cbca7fe2ac3984b5bcf4d8f069d5267bff2', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '1455f41d-b952-4391-b4ab-1e62487101d7', 'abandoned', 0, 2, 0, '2126-12-26 09:20:54.556649+00', '2126-12-26 09:20:54.636865+00', '2126-12-26 09:20:54.636865+00', '2126-12-26 09:20:54.636865+00', '2126-12-26 09:20:54.636865+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('70417a17-0643-46ff-866b-5f330d071f9c', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:70417a17-0643-46ff-866b-5f330d071f9c', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '70417a17-0643-46ff-866b-5f330d071f9c', 'active', 1, 2, 1, '2126-12-26 09:20:55.294178+00', '2126-12-26 09:20:55.32657+00', '2126-12-26 13:20:55.322234+00', '2126-12-26 13:20:55.289435+00', NULL, '{0,1}', '{}', 0, 0, 0, false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('d14a8404-52bf-431d-8f24-5f23ca334f80', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x15576e928bd88d92a437f6cc3687360d2af6faf0bb7e899ea28f07d38698be57', NULL, 'story', '{d14a8404-52bf-431d-8f24-5f23ca334f80,70417a17-0643-46ff-866b-5f330d071f9c,70417a17-0643-46ff-866b-5f330d071f9c}', '70417a17-0643-46ff-866b-5f330d071f9c', true, '{70417a17-0643-46ff-866b-5f330d071f9c}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-26T13:20:55.322234Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/70417a17-0643-46ff-866b-5f330d071f9c","url":"workreg://dumped/ledger/d14a8404-52bf-431d-8f24-5f23ca334f80","createdAt":"2126-12-26T09:20:55.322234Z","author":"bob","earlierUrls":["workreg://dumped/ledger/70417a17-0643-46ff-866b-5f330d071f9c"],"itemId":"70417a17-0643-46ff-866b-5f330d071f9c"}', '2126-12-26 09:20:55.322234+00', DEFAULT),
	('70417a17-0643-46ff-866b-5f330d071f9c', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x4fcf8088a12f386ad68de04c78137c183db5a760a24fa7eb4795ed20b7636b5b', NULL, 'story', '{70417a17-0643-46ff-866b-5f330d071f9c,70417a17-0643-46ff-866b-5f330d071f9c}', '70417a17-0643-46ff-866b-5f330d071f9c', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-26T13:20:55.289435Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/70417a17-0643-46ff-866b-5f330d071f9c","createdAt":"2126-12-26T09:20:55.289435Z","author":"bob","itemId":"70417a17-0643-46ff-866b-5f330d071f9c"}', '2126-12-26 09:20:55.289435+00', DEFAULT),
	('a369ca9f-fd79-4377-b719-3261d89a46ee', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x1d09f99e0213fc54ca28de721fd8db4593c5515ecdde8b2ae76c2f546695b9a5', NULL, 'story', '{a369ca9f-fd79-4377-b719-3261d89a46ee}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/a369ca9f-fd79-4377-b719-3261d89a46ee","createdAt":"2126-12-26T09:20:55.346574Z","author":"bob"}', '2126-12-26 09:20:55.346574+00', DEFAULT),
	('f1c8504d-9fa7-44f1-a156-87a5e9ece7d7', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xc5347056697cc2acfce9cba9ec241ebe5d24e4e2e40cd187b72ed21e5af22c3a', NULL, 'story', '{f1c8504d-9fa7-44f1-a156-87a5e9ece7d7}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/f1c8504d-9fa7-44f1-a156-87a5e9ece7d7","createdAt":"2126-12-26T09:20:55.356226Z","author":"bob"}', '2126-12-26 09:20:55.356226+00', DEFAULT);
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-26 09:20:52.558905+00', false),
	('0002_engine.sql', 'de9d5d2469147eccc3d9bc88c283def929d891a3221ea7c7ae2fe630f7270214', '2126-12-26 09:20:52.558905+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x9d8d9c5255bd6582862a5435da67253bc1efe9f3ae6339afaa28c584843b593a647efb3e95fbecd223218accf94e11a25aa7a2d59cee18f047ce206d', 1, '2126-12-26 09:20:54.284508+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('9f57d23f-0e3d-483f-95ef-5c4dc2088cd6', 'c3a625d6-df46-4617-9312-236d737a3eec', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', NULL, NULL, 2, '\xd6270407b4fe90fc6066ad94348dbae8', '{44751119321604014,230734468507322281}', NULL),
	('569527ac-55b7-4da7-b2a2-76f762f2bf8b', '1455f41d-b952-4391-b4ab-1e62487101d7', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 3, '\x4ec390b4fbcb1895ff9ffbe3fa3e1201', '{147951200337369557}', NULL),
	('8507c8ec-cbc3-4ac1-98cf-93896bd2ebca', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x2fc7759a2d41504cc438d126a7796235', '{55568205331657077}', NULL),
	('8507c8ec-cbc3-4ac1-98cf-93896bd2ebca', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\xc84ce2691822da442a001af296a8792e', '{55568205331657077}', NULL),
	('f6543b15-d624-4a35-b440-85f0565d29c3', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', '1455f41d-b952-4391-b4ab-1e62487101d7', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x6d15ef88ef2ade9a1663254eff1c3822', '{190029527216719989}', NULL),
	('f6543b15-d624-4a35-b440-85f0565d29c3', '1455f41d-b952-4391-b4ab-1e62487101d7', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x9851de0395eb76e7a980d976445414c2', '{190029527216719989}', NULL),
	('1edaced3-c475-43e8-a288-f1bc6f4095bc', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\xb7cdb9283e05d0ad99f4e0a76d93b6f3', '{254132036445095477,266129189127704570}', NULL),
	('1edaced3-c475-43e8-a288-f1bc6f4095bc', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', '038ce6e1-f3b6-40a2-b687-fcf514ecd1e3', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\xabf849cddecb0547bf206c88e6eb3050', '{254132036445095477,266129189127704570}', NULL),
	('a1a5a996-2968-40fd-8f3c-9b9abf526b75', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', '28900e4c-e04d-4f10-b316-dab04c0b947e', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium"}]', 'medium', NULL, 2, '\x57e4fc0b499a34e6a8d1a189056209cf', '{76245577237184049,238413721395665446}', '{76245577237184049,238413721395665445,238413721395665446}'),
	('a1a5a996-2968-40fd-8f3c-9b9abf526b75', '28900e4c-e04d-4f10-b316-dab04c0b947e', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x363a2550b88733fcad12f2f610f758c9', '{76245577237184049,238413721395665446}', NULL),
	('ec48b529-a268-4bbb-9d61-638359a4a913', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium"}]', 'medium', NULL, 3, '\xab1e8dce1c0fec00e19b782fb2f66b4d', '{47278015747106825,63503936384832998}', '{47278015747106825,63503936384832997,63503936384832998}'),
	('ec48b529-a268-4bbb-9d61-638359a4a913', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x6c87c88fd26271914d6b8175a2f1cfff', '{47278015747106825,63503936384832998}', NULL),
	('9f57d23f-0e3d-483f-95ef-5c4dc2088cd6', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'c3a625d6-df46-4617-9312-236d737a3eec', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', 'medium', NULL, 2, '\xfbd585b2a04ca8756a0c6b7fee11d165', '{44751119321604014,230734468507322281}', '{44751119321604013,44751119321604014,230734468507322281}'),
	('569527ac-55b7-4da7-b2a2-76f762f2bf8b', 'c90d98e4-c16e-4f5f-ac99-ee2f5b2d69c0', '1455f41d-b952-4391-b4ab-1e62487101d7', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 2, '\x447f62c52c86f65eea11984402d4e69e', '{147951200337369557}', NULL),
	('9a305eef-edff-4c29-8e83-d0b82360b53d', '1455f41d-b952-4391-b4ab-1e62487101d7', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\xc9b435448705010026784df54cbcaf60', '{37403837603991246,153248975763417237}', NULL),
	('9a305eef-edff-4c29-8e83-d0b82360b53d', 'd6c3280a-7c6f-4ef5-8eff-171f71bec442', '1455f41d-b952-4391-b4ab-1e62487101d7', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x5f18b57ce2f95158d45bc65db7e0e9e5', '{37403837603991246,153248975763417237}', NULL);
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
	('\xaf3840c1e4bc894f157d47744d1484b3b59885edc6ff1949ba87dbbc837eae45', 'bearer', 'dumped', 'bob', NULL, NULL),
	('\x49665b39659f48392690def4b066b2fc26bdc00de377df7e36e9b4dc99d7eaaa', 'bearer', 'dumped', 'dave', NULL, NULL),
	('\x84643caa81e81460a0b0e58e9aa54d5c315b80cf5b409111d23b08c8fbe159c5', 'bearer', 'dumped', 'alice', NULL, NULL),
	('\x970590ae1bc07211e051b5502c476add343530e3fa9115df4acd85346495b360', 'bearer', 'dumped', 'carol', NULL, NULL),
	('\x03e7ed00c43493782fae47c8182de2ee1973252abe5f6fa786e0a461039e60da', 'bearer', 'dumped', 'ci', NULL, NULL),
	('\x7a31bd5cae95c1542e03d65d99784b74811915d038f14e11ed6a4892d62c85fb', 'bearer', 'dumped', 'bob-agent', NULL, NULL),
	('\x25a84f55050ae7a82d33146b20772314d5c5fdadc3bee06a644e87ae98987eef', 'bearer', 'dumped', 'alice-agent', NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-26 09:25:55.364025+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 37, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 50, true);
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
