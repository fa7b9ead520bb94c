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
    CONSTRAINT areas_check CHECK (((shape = 'secret'::text) = (value IS NULL))),
    CONSTRAINT areas_shape_check CHECK ((shape = ANY (ARRAY['path'::text, 'directory'::text, 'glob'::text, 'symbol'::text, 'service'::text, 'crate'::text, 'secret'::text]))),
    CONSTRAINT areas_source_check CHECK ((source = ANY (ARRAY['declared'::text, 'observed'::text])))
);
CREATE FUNCTION public.area_json(a public.areas) RETURNS json
    LANGUAGE sql STABLE
    AS $$
    SELECT json_build_array(a.source, a.slot, json_build_array(
        a.shape, a.kind, a.value, encode(a.hash, 'base64'), replace(encode(a.index_key, 'base64'), E'\n', ''),
        a.base, a.lines))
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
    INSERT INTO areas (item_id, org, revision, source, slot, shape, kind, value, hash, index_key, base, lines)
    SELECT i.id, i.org, i.revision, a.source, a.slot, a.shape, a.kind, a.value,
           decode(a.hash, 'base64'), decode(a.index_key, 'base64'), a.base, a.lines
    FROM json_to_recordset(added) AS a(
        source text, slot smallint, shape text, kind text, value text, hash text, index_key text,
        base text, lines text);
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
    unreconciled boolean DEFAULT false NOT NULL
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-26 09:09:08.608863+00', '{76245577237184049,147177193854809757,147177193854809758}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-26 09:09:08.641435+00', '{41782371374851661,41782371374851662,47278015747106825}');
INSERT INTO public.areas VALUES
	('a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\x3c6499a9a2f7dc9610ede763c2abcdcc04a1247d31d0159c5f09023436f705f7', '\x0066bd125ec57c61ee', NULL, NULL, 0),
	('a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\xfefbb448f04f4502dc59bd9504194da8b25738e8405883728d5d717734769b38', '\xfefbb448f04f4502dc59bd9504194da8b25738e8405883728d5d717734769b38', NULL, NULL, 0),
	('a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xba3cc5c9cd7b0e7f8795e3c67411ddeca5e15772f35350964fae17bc0e73e03c', '\xef1814f6982e295a0004c10004850ae22b', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', 0),
	('a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x83484e286c9d6c0bfe62074d4ba5b2609082a25e44304390c0e5d7bdd4c72a61', '\xff83484e286c9d6c0bfe62074d4ba5b2609082a25e44304390c0e5d7bdd4c72a61', NULL, NULL, 0),
	('106ea59d-956c-4dcc-8f4d-1e839b00db2a', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x519c4644fd363bfddb0e27d8dd8e47299bbc0a450f54e06e0aaba1350e0d6fc2', '\x000a3423f49f96ecef', NULL, NULL, 0),
	('398bd47b-2b8b-4609-9b12-9b1d9fef6093', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\xfefbb448f04f4502dc59bd9504194da8b25738e8405883728d5d717734769b38', '\xfefbb448f04f4502dc59bd9504194da8b25738e8405883728d5d717734769b38', NULL, NULL, 0),
	('8bcb11da-44cb-4b0e-bb4a-dec4d9326006', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x3d66ca53f7fd5ba597902ebf8a4d70454f67acfed3c04b076550392ddabcb622', '\xef1814f6982e295a0004c10004850ae22b', NULL, NULL, 0),
	('c3fddaf6-5f6b-478f-bd0b-12340847db38', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\xc33b4c80529ba19aeecfddfa216c9a454c1057d46207a5e22c437144b6505d8b', '\x66bd125ec57c61ee00060ce1f0af785391', NULL, NULL, 0),
	('4003a33b-a7bb-45c3-a23f-e33338029191', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x3eea53cd338d288778080eda63e5e36722ba09b94c35cf19328f8be92f984e76', '\x66bd125ec57c61ee00774dd43f7165faff', NULL, NULL, 0),
	('fb921786-fb13-49e5-a24f-d916e0df347a', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x0177575486296cea2dca152147eb88806550b9c3662ab59ed1ca1e75d1e00953', '\x66bd125ec57c61ee005f44badde97db319', NULL, NULL, 0),
	('291f8dc9-8700-44cd-b02f-532c186b9605', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x553d71f1809cff5c995a40cc50611c43c41d7c88bb2dc5df60a8a8dbe67c09e1', '\x000fc03f3d8119f053', NULL, NULL, 0),
	('291f8dc9-8700-44cd-b02f-532c186b9605', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\xedbd973096c6ae6c29a68609648d2b8de313ab00e40fd06612484df8b5014ae0', '\xffedbd973096c6ae6c29a68609648d2b8de313ab00e40fd06612484df8b5014ae0', NULL, NULL, 0);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 'dumped', '2126-12-26 09:09:07.847245+00', 'org.applied', NULL, NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "changeCount": 15}'),
	(2, NULL, 'dumped', '2126-12-26 09:09:07.99026+00', 'credentials.issued', NULL, NULL, NULL, NULL, '{"principals": ["bob", "dave", "alice", "carol", "ci", "bob-agent", "alice-agent"], "principalCount": 7}'),
	(3, NULL, 'dumped', '2126-12-26 09:09:08.161851+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(4, NULL, 'dumped', '2126-12-26 09:09:08.188664+00', 'item.declared', 'alice', 'github.com/acme/api', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, NULL, 'dumped', '2126-12-26 09:09:08.212399+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '106ea59d-956c-4dcc-8f4d-1e839b00db2a', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "a644d2a9-af64-46bf-bd1b-7c70f4311df4", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, NULL, 'dumped', '2126-12-26 09:09:08.230575+00', 'item.declared', 'bob', 'github.com/acme/secret', '398bd47b-2b8b-4609-9b12-9b1d9fef6093', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, NULL, 'dumped', '2126-12-26 09:09:08.241961+00', 'item.declared', 'ci', 'github.com/acme/api', '8bcb11da-44cb-4b0e-bb4a-dec4d9326006', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, NULL, 'dumped', '2126-12-26 09:09:08.260906+00', 'item.declared', 'dave', 'github.com/acme/api', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, NULL, 'dumped', '2126-12-26 09:09:08.314499+00', 'item.declared', 'dave', 'github.com/acme/api', '4003a33b-a7bb-45c3-a23f-e33338029191', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, NULL, 'dumped', '2126-12-26 09:09:08.348654+00', 'item.declared', 'dave', 'github.com/acme/api', 'fb921786-fb13-49e5-a24f-d916e0df347a', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, NULL, 'dumped', '2126-12-26 09:09:08.353406+00', 'overlap.opened', NULL, 'github.com/acme/secret', '398bd47b-2b8b-4609-9b12-9b1d9fef6093', 'db851466-99d4-4a43-b6c8-990164d9f0c6', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["398bd47b-2b8b-4609-9b12-9b1d9fef6093", "a644d2a9-af64-46bf-bd1b-7c70f4311df4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, NULL, 'dumped', '2126-12-26 09:09:08.396062+00', 'overlap.opened', NULL, 'github.com/acme/api', '8bcb11da-44cb-4b0e-bb4a-dec4d9326006', '6296067e-c6d6-4ffd-a97d-e870e550c95b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["8bcb11da-44cb-4b0e-bb4a-dec4d9326006", "a644d2a9-af64-46bf-bd1b-7c70f4311df4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, NULL, 'dumped', '2126-12-26 09:09:08.396085+00', 'overlap.opened', NULL, 'github.com/acme/api', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', '1ee08456-067d-4bc1-9660-d293170ac586', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c3fddaf6-5f6b-478f-bd0b-12340847db38", "4003a33b-a7bb-45c3-a23f-e33338029191"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, NULL, 'dumped', '2126-12-26 09:09:08.39609+00', 'overlap.opened', NULL, 'github.com/acme/api', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'ae55ecd7-bdcd-479e-ab9a-5b77fe1ff3ec', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c3fddaf6-5f6b-478f-bd0b-12340847db38", "fb921786-fb13-49e5-a24f-d916e0df347a"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, NULL, 'dumped', '2126-12-26 09:09:08.396093+00', 'overlap.opened', NULL, 'github.com/acme/api', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'ec88625a-2b67-41c7-99b9-e815723d622b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["c3fddaf6-5f6b-478f-bd0b-12340847db38", "a644d2a9-af64-46bf-bd1b-7c70f4311df4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, NULL, 'dumped', '2126-12-26 09:09:08.396096+00', 'overlap.opened', NULL, 'github.com/acme/api', '4003a33b-a7bb-45c3-a23f-e33338029191', 'bdfe60a0-f565-4caa-b71a-1704a5812711', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["4003a33b-a7bb-45c3-a23f-e33338029191", "fb921786-fb13-49e5-a24f-d916e0df347a"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, NULL, 'dumped', '2126-12-26 09:09:08.396099+00', 'overlap.opened', NULL, 'github.com/acme/api', '4003a33b-a7bb-45c3-a23f-e33338029191', '0ecd7970-1ea1-4b0b-b58a-0090eb8cdfd9', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["4003a33b-a7bb-45c3-a23f-e33338029191", "a644d2a9-af64-46bf-bd1b-7c70f4311df4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, NULL, 'dumped', '2126-12-26 09:09:08.396102+00', 'overlap.opened', NULL, 'github.com/acme/api', 'fb921786-fb13-49e5-a24f-d916e0df347a', 'eaea1873-0eaa-4b43-b2bb-a0416c58c09f', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["fb921786-fb13-49e5-a24f-d916e0df347a", "a644d2a9-af64-46bf-bd1b-7c70f4311df4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, NULL, 'dumped', '2126-12-26 09:09:08.436462+00', 'item.updated', 'dave', 'github.com/acme/api', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, NULL, 'dumped', '2126-12-26 09:09:08.456543+00', 'item.finished', 'dave', 'github.com/acme/api', '4003a33b-a7bb-45c3-a23f-e33338029191', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, NULL, 'dumped', '2126-12-26 09:09:08.477985+00', 'overlap.updated', NULL, 'github.com/acme/api', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'ec88625a-2b67-41c7-99b9-e815723d622b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["c3fddaf6-5f6b-478f-bd0b-12340847db38", "a644d2a9-af64-46bf-bd1b-7c70f4311df4"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, NULL, 'dumped', '2126-12-26 09:09:08.478014+00', 'overlap.updated', NULL, 'github.com/acme/api', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', '1ee08456-067d-4bc1-9660-d293170ac586', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c3fddaf6-5f6b-478f-bd0b-12340847db38", "4003a33b-a7bb-45c3-a23f-e33338029191"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, NULL, 'dumped', '2126-12-26 09:09:08.478018+00', 'overlap.updated', NULL, 'github.com/acme/api', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'ae55ecd7-bdcd-479e-ab9a-5b77fe1ff3ec', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c3fddaf6-5f6b-478f-bd0b-12340847db38", "fb921786-fb13-49e5-a24f-d916e0df347a"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(37, NULL, 'dumped', '2126-12-26 09:09:08.811992+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "0995efa8-cec2-41a2-bed4-ca6eea199816", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(24, NULL, 'dumped', '2126-12-26 09:09:08.524017+00', 'item.abandoned', NULL, 'github.com/acme/api', 'fb921786-fb13-49e5-a24f-d916e0df347a', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(28, NULL, 'dumped', '2126-12-26 09:09:08.606779+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', '6296067e-c6d6-4ffd-a97d-e870e550c95b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["a644d2a9-af64-46bf-bd1b-7c70f4311df4", "8bcb11da-44cb-4b0e-bb4a-dec4d9326006"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(30, NULL, 'dumped', '2126-12-26 09:09:08.660528+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'db851466-99d4-4a43-b6c8-990164d9f0c6', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["a644d2a9-af64-46bf-bd1b-7c70f4311df4", "398bd47b-2b8b-4609-9b12-9b1d9fef6093"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(38, NULL, 'dumped', '2126-12-26 09:09:08.830018+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "8c871117-ddb5-45ba-b0db-90ec7073aa66", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(25, NULL, 'dumped', '2126-12-26 09:09:08.529439+00', 'overlap.ended', NULL, 'github.com/acme/api', '4003a33b-a7bb-45c3-a23f-e33338029191', '0ecd7970-1ea1-4b0b-b58a-0090eb8cdfd9', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["4003a33b-a7bb-45c3-a23f-e33338029191", "a644d2a9-af64-46bf-bd1b-7c70f4311df4"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, NULL, 'dumped', '2126-12-26 09:09:08.529519+00', 'overlap.ended', NULL, 'github.com/acme/api', '4003a33b-a7bb-45c3-a23f-e33338029191', '1ee08456-067d-4bc1-9660-d293170ac586', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["4003a33b-a7bb-45c3-a23f-e33338029191", "c3fddaf6-5f6b-478f-bd0b-12340847db38"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, NULL, 'dumped', '2126-12-26 09:09:08.529523+00', 'overlap.ended', NULL, 'github.com/acme/api', '4003a33b-a7bb-45c3-a23f-e33338029191', 'bdfe60a0-f565-4caa-b71a-1704a5812711', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["4003a33b-a7bb-45c3-a23f-e33338029191", "fb921786-fb13-49e5-a24f-d916e0df347a"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(33, NULL, 'dumped', '2126-12-26 09:09:08.722846+00', 'overlap.ended', NULL, 'github.com/acme/api', 'fb921786-fb13-49e5-a24f-d916e0df347a', 'eaea1873-0eaa-4b43-b2bb-a0416c58c09f', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["fb921786-fb13-49e5-a24f-d916e0df347a", "a644d2a9-af64-46bf-bd1b-7c70f4311df4"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(34, NULL, 'dumped', '2126-12-26 09:09:08.722865+00', 'overlap.ended', NULL, 'github.com/acme/api', 'fb921786-fb13-49e5-a24f-d916e0df347a', 'ae55ecd7-bdcd-479e-ab9a-5b77fe1ff3ec', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["fb921786-fb13-49e5-a24f-d916e0df347a", "c3fddaf6-5f6b-478f-bd0b-12340847db38"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, NULL, 'dumped', '2126-12-26 09:09:08.639579+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'ec88625a-2b67-41c7-99b9-e815723d622b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["a644d2a9-af64-46bf-bd1b-7c70f4311df4", "c3fddaf6-5f6b-478f-bd0b-12340847db38"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(31, NULL, 'dumped', '2126-12-26 09:09:08.698284+00', 'item.declared', 'bob', 'github.com/acme/api', '291f8dc9-8700-44cd-b02f-532c186b9605', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(32, NULL, 'dumped', '2126-12-26 09:09:08.703627+00', 'ledger.claim', 'bob', 'github.com/acme/api', '291f8dc9-8700-44cd-b02f-532c186b9605', NULL, '{"owner": "bob", "entryId": "291f8dc9-8700-44cd-b02f-532c186b9605", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(35, NULL, 'dumped', '2126-12-26 09:09:08.756501+00', 'item.updated', 'bob', 'github.com/acme/api', '291f8dc9-8700-44cd-b02f-532c186b9605', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, NULL, 'dumped', '2126-12-26 09:09:08.761198+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '291f8dc9-8700-44cd-b02f-532c186b9605', NULL, '{"owner": "bob", "entryId": "93f58b3b-0297-468c-a70e-b84d1edb04fc", "imported": false, "superseded": [], "closedEntryIds": ["291f8dc9-8700-44cd-b02f-532c186b9605"]}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\xaa9eb89be4229878d28a47fe1be6dfd30a66fdb341193bd4adbc3171b9c148d9', 'github.com/acme/api', '{0}', true, '2126-12-26 09:09:08.131549+00');
INSERT INTO public.code_uses VALUES
	(1, '\xc0dc012fac91b308850e78a40fed4e8356de0207d200cad19b245bfa2d698569', '\xba3cc5c9cd7b0e7f8795e3c67411ddeca5e15772f35350964fae17bc0e73e03c', '\x0a3423f49f96ecef00ccebb8e82eb0d157', '\xef1814f6982e295a0004c10004850ae22b');
INSERT INTO public.credentials VALUES
	('UB6SLTLLZEP57Y6M5SQLO2BC7H5U3AGN5PARZFX377LGWMECCOUPQRVD', 'dumped', 'bob', '2126-12-26 09:09:07.985788+00', NULL),
	('UCPWNIYMJZYDVJ3OAUOPK4HRSDCJXKEBK6TTMACUCSV47UJ3ROIP7SA4', 'dumped', 'dave', '2126-12-26 09:09:07.986224+00', NULL),
	('UCDJS43FTXE26XFFU2XP2MD7NWWI4FEGZRU6YAHBUGBKDUE5KVZ23FCV', 'dumped', 'alice', '2126-12-26 09:09:07.986235+00', NULL),
	('UAWH7ZCY6NDLPX6JPA3KP2ETQWTUNTCOTAK46AAQ46EHNL3VQAXOKMKJ', 'dumped', 'carol', '2126-12-26 09:09:07.986239+00', NULL),
	('UD6CTN3XPJMYXHCTAAINSMIAPEQUDLO7NEAQZSQGMK2AOROPJW23FO6B', 'dumped', 'ci', '2126-12-26 09:09:07.986246+00', NULL),
	('UCWFQN5BHBQ46GVMKWFKUARIXUPD23B7SGEJRMVXPLHBA36OXU3JS7VZ', 'dumped', 'bob-agent', '2126-12-26 09:09:07.986249+00', NULL),
	('UCK22RWDK4HFHWEQGV4M6YNPWAVTUMNITUZKQOYX2GG62KLPZZ3F5D6O', 'dumped', 'alice-agent', '2126-12-26 09:09:07.986253+00', NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '733', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', '2126-12-26 09:09:08.19594+00'),
	('dumped', 'github.com/acme/api', '733', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', '2126-12-26 09:09:08.196334+00'),
	('dumped', 'github.com/acme/api', '735', '106ea59d-956c-4dcc-8f4d-1e839b00db2a', '2126-12-26 09:09:08.214263+00'),
	('dumped', '', '736', '398bd47b-2b8b-4609-9b12-9b1d9fef6093', '2126-12-26 09:09:08.232789+00'),
	('dumped', 'github.com/acme/secret', '736', '398bd47b-2b8b-4609-9b12-9b1d9fef6093', '2126-12-26 09:09:08.232929+00'),
	('dumped', 'github.com/acme/api', '738', '8bcb11da-44cb-4b0e-bb4a-dec4d9326006', '2126-12-26 09:09:08.244396+00'),
	('dumped', 'github.com/acme/api', '742', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', '2126-12-26 09:09:08.261377+00'),
	('dumped', 'github.com/acme/api', '743', '4003a33b-a7bb-45c3-a23f-e33338029191', '2126-12-26 09:09:08.320239+00'),
	('dumped', 'github.com/acme/api', '746', 'fb921786-fb13-49e5-a24f-d916e0df347a', '2126-12-26 09:09:08.360207+00'),
	('dumped', 'github.com/acme/api', '754', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', '2126-12-26 09:09:08.437799+00'),
	('dumped', 'github.com/acme/api', '756', '4003a33b-a7bb-45c3-a23f-e33338029191', '2126-12-26 09:09:08.457069+00'),
	('dumped', 'github.com/acme/api', '761', 'fb921786-fb13-49e5-a24f-d916e0df347a', '2126-12-26 09:09:08.526759+00'),
	('dumped', 'github.com/acme/api', '770', '291f8dc9-8700-44cd-b02f-532c186b9605', '2126-12-26 09:09:08.698796+00'),
	('dumped', 'github.com/acme/api', '776', '291f8dc9-8700-44cd-b02f-532c186b9605', '2126-12-26 09:09:08.757107+00');
INSERT INTO public.items VALUES
	('a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x9005287a0113a226cc564e1d6b469786b7f21398e26616164f70163138b5d1bc', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'active', 0, 1, 0, '2126-12-26 09:09:08.187393+00', '2126-12-26 09:09:08.187393+00', '2126-12-26 09:24:08.187393+00', '2126-12-26 09:24:08.187393+00', NULL, '{0,1}', '{0}', 0, 1, 0, true, '{}', NULL),
	('106ea59d-956c-4dcc-8f4d-1e839b00db2a', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '9b90d8cfc8474069ab8f4660e4e35c7d', '\xfc13e869a092d481ddc90b73d5333415a4e964cd565756b58ea42751e8385b7a', NULL, NULL, NULL, NULL, NULL, NULL, 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'github.com/acme/api', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'active', 0, 1, 0, '2126-12-26 09:09:08.211714+00', '2126-12-26 09:09:08.211714+00', '2126-12-26 09:24:08.211714+00', '2126-12-26 09:24:08.211714+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('398bd47b-2b8b-4609-9b12-9b1d9fef6093', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '90cd99d9d33c4a56ae484c6190490e6f', '\x4a240e95d3e3d1bab9d560f103e6b30eb2d2462afa62b48381857ead4002860a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '398bd47b-2b8b-4609-9b12-9b1d9fef6093', 'active', 0, 1, 0, '2126-12-26 09:09:08.226415+00', '2126-12-26 09:09:08.226415+00', '2126-12-26 09:24:08.226415+00', '2126-12-26 09:24:08.226415+00', NULL, '{0}', '{}', 0, 0, 0, true, '{}', NULL),
	('8bcb11da-44cb-4b0e-bb4a-dec4d9326006', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', 'e64ce5136b664a419d9b88ca7e2ac982', '\xf6a566a0786914819ec00054ba537662c696de7c78086d0c77679bb9b6f75af0', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '8bcb11da-44cb-4b0e-bb4a-dec4d9326006', 'active', 0, 1, 0, '2126-12-26 09:09:08.241745+00', '2126-12-26 09:09:08.241745+00', '2126-12-27 09:09:08.241745+00', '2126-12-27 09:09:08.241745+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('c3fddaf6-5f6b-478f-bd0b-12340847db38', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'c25b5e50222a418a8657fb7922837612', '\xfc8bcfd4560db13ae12c101fa524cdc0cf956dfb1e34547c06fa74bdeecbd262', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'paused', 4, 2, 1, '2126-12-26 09:09:08.260674+00', '2126-12-26 09:09:08.435676+00', '2126-12-27 09:09:08.435665+00', '2126-12-26 09:24:08.260674+00', NULL, '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('4003a33b-a7bb-45c3-a23f-e33338029191', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'a58609df230943658cd85e3a455baf8b', '\x697d47be03fc2d134a94d357dd8e771fd53dbe36cb5a5659c3b5c2277b1c3096', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '4003a33b-a7bb-45c3-a23f-e33338029191', 'finished', 0, 2, 0, '2126-12-26 09:09:08.31428+00', '2126-12-26 09:09:08.456043+00', '2126-12-26 09:24:08.31428+00', '2126-12-26 09:24:08.31428+00', '2126-12-26 09:09:08.456043+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('fb921786-fb13-49e5-a24f-d916e0df347a', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'b3bcddb2784b47af909a59514c0dd5ec', '\x3135e8fd8c6000af4717beb99e163a476f35821c9af6d22b2a4d7054aab77cfa', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, 'fb921786-fb13-49e5-a24f-d916e0df347a', 'abandoned', 0, 2, 0, '2126-12-26 09:09:08.347479+00', '2126-12-26 09:09:08.4962+00', '2126-12-26 09:09:08.4962+00', '2126-12-26 09:09:08.496201+00', '2126-12-26 09:09:08.4962+00', '{0}', '{}', 0, 0, 0, false, '{}', NULL),
	('291f8dc9-8700-44cd-b02f-532c186b9605', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:291f8dc9-8700-44cd-b02f-532c186b9605', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '291f8dc9-8700-44cd-b02f-532c186b9605', 'active', 1, 2, 1, '2126-12-26 09:09:08.698071+00', '2126-12-26 09:09:08.756187+00', '2126-12-26 13:09:08.742771+00', '2126-12-26 13:09:08.688228+00', NULL, '{0,1}', '{}', 0, 0, 0, false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('93f58b3b-0297-468c-a70e-b84d1edb04fc', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x80382ee22f71f666695aa8b8577c3a986463bfe086cad135b7363663faa1a226', NULL, 'story', '{93f58b3b-0297-468c-a70e-b84d1edb04fc,291f8dc9-8700-44cd-b02f-532c186b9605,291f8dc9-8700-44cd-b02f-532c186b9605}', '291f8dc9-8700-44cd-b02f-532c186b9605', true, '{291f8dc9-8700-44cd-b02f-532c186b9605}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-26T13:09:08.742771Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/291f8dc9-8700-44cd-b02f-532c186b9605","url":"workreg://dumped/ledger/93f58b3b-0297-468c-a70e-b84d1edb04fc","createdAt":"2126-12-26T09:09:08.742771Z","author":"bob","earlierUrls":["workreg://dumped/ledger/291f8dc9-8700-44cd-b02f-532c186b9605"],"itemId":"291f8dc9-8700-44cd-b02f-532c186b9605"}', '2126-12-26 09:09:08.742771+00', DEFAULT),
	('291f8dc9-8700-44cd-b02f-532c186b9605', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x7b69cc26ce71035105f24af1e32a494ba23498f3795db5dae0ff756aefb99904', NULL, 'story', '{291f8dc9-8700-44cd-b02f-532c186b9605,291f8dc9-8700-44cd-b02f-532c186b9605}', '291f8dc9-8700-44cd-b02f-532c186b9605', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-26T13:09:08.688228Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/291f8dc9-8700-44cd-b02f-532c186b9605","createdAt":"2126-12-26T09:09:08.688228Z","author":"bob","itemId":"291f8dc9-8700-44cd-b02f-532c186b9605"}', '2126-12-26 09:09:08.688228+00', DEFAULT),
	('0995efa8-cec2-41a2-bed4-ca6eea199816', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\xaaa5dbd1c3285513fbd6cf5cdb9be34f12f0f49c48e95115f10b6eab5b239d56', NULL, 'story', '{0995efa8-cec2-41a2-bed4-ca6eea199816}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/0995efa8-cec2-41a2-bed4-ca6eea199816","createdAt":"2126-12-26T09:09:08.805204Z","author":"bob"}', '2126-12-26 09:09:08.805204+00', DEFAULT),
	('8c871117-ddb5-45ba-b0db-90ec7073aa66', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\x9f6e97538b54c5c6d3cf04f5a69d0d683d2c9f2e933e1e1b4b9e8f8bf8abc134', NULL, 'story', '{8c871117-ddb5-45ba-b0db-90ec7073aa66}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/8c871117-ddb5-45ba-b0db-90ec7073aa66","createdAt":"2126-12-26T09:09:08.822537Z","author":"bob"}', '2126-12-26 09:09:08.822537+00', DEFAULT);
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-26 09:09:05.162661+00', false),
	('0002_engine.sql', '5057a6015ed04bb078f450d45cfd44ee846cb71aae44a16669e76b6e3501eb67', '2126-12-26 09:09:05.162661+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\xb4bf6d0ee807985edfd28ecfc5887485358aa5aabf6d0b291c02831954483ec2466bdb5add1911c1bdb6b487c46890d190d9eda54ba5d2f3f2639c6d', 1, '2126-12-26 09:09:07.840365+00', false);
INSERT INTO public.overlap_sides VALUES
	('ec88625a-2b67-41c7-99b9-e815723d622b', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x62b28bdf3260b013aa0cec3f97db498f', '{41782371374851662,47278015747106825}', NULL),
	('db851466-99d4-4a43-b6c8-990164d9f0c6', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', '398bd47b-2b8b-4609-9b12-9b1d9fef6093', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', 'medium', NULL, 2, '\x02e259442a92972e7864e3c9e2ebd05b', '{163957086597360458,230734468507322281}', '{163957086597360457,163957086597360458,230734468507322281}'),
	('0ecd7970-1ea1-4b0b-b58a-0090eb8cdfd9', '4003a33b-a7bb-45c3-a23f-e33338029191', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x3257fde09a9f80c05240bdfa4967b16c', '{194089367487950282,254132036445095477}', NULL),
	('0ecd7970-1ea1-4b0b-b58a-0090eb8cdfd9', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', '4003a33b-a7bb-45c3-a23f-e33338029191', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x5e2fdfec1db7ca4c9e32ffb2fb1fbb3e', '{194089367487950282,254132036445095477}', NULL),
	('1ee08456-067d-4bc1-9660-d293170ac586', '4003a33b-a7bb-45c3-a23f-e33338029191', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 3, '\xaffdf862c66187bed63db150a3497285', '{55568205331657077}', NULL),
	('1ee08456-067d-4bc1-9660-d293170ac586', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', '4003a33b-a7bb-45c3-a23f-e33338029191', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\xa03bf1b2814efa32fb5f3a521ca6ddd2', '{55568205331657077}', NULL),
	('bdfe60a0-f565-4caa-b71a-1704a5812711', '4003a33b-a7bb-45c3-a23f-e33338029191', 'fb921786-fb13-49e5-a24f-d916e0df347a', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x8e66383ac346262911a08f11d0f5aff2', '{190029527216719989}', NULL),
	('bdfe60a0-f565-4caa-b71a-1704a5812711', 'fb921786-fb13-49e5-a24f-d916e0df347a', '4003a33b-a7bb-45c3-a23f-e33338029191', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\xa80560ee07e205dd5e5f2cd219946ed1', '{190029527216719989}', NULL),
	('6296067e-c6d6-4ffd-a97d-e870e550c95b', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', '8bcb11da-44cb-4b0e-bb4a-dec4d9326006', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium"}]', 'medium', NULL, 2, '\x7e74fa22b8bf672a4468217ecf7e2e67', '{76245577237184049,147177193854809758}', '{76245577237184049,147177193854809757,147177193854809758}'),
	('6296067e-c6d6-4ffd-a97d-e870e550c95b', '8bcb11da-44cb-4b0e-bb4a-dec4d9326006', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\xfd52945250099df161814067f2d7daed', '{76245577237184049,147177193854809758}', NULL),
	('ec88625a-2b67-41c7-99b9-e815723d622b', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium"}]', 'medium', NULL, 3, '\x0de645f5c8c2bddd0ff2b91000f26dc1', '{41782371374851662,47278015747106825}', '{41782371374851661,41782371374851662,47278015747106825}'),
	('db851466-99d4-4a43-b6c8-990164d9f0c6', '398bd47b-2b8b-4609-9b12-9b1d9fef6093', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', NULL, NULL, 2, '\xe582d1092cafa58adfd1dfb72eda2cc1', '{163957086597360458,230734468507322281}', NULL),
	('eaea1873-0eaa-4b43-b2bb-a0416c58c09f', 'fb921786-fb13-49e5-a24f-d916e0df347a', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x2aa5c4f1b0279c4ae487b31cbbbe7489', '{153248975763417237,230414026342196466}', NULL),
	('eaea1873-0eaa-4b43-b2bb-a0416c58c09f', 'a644d2a9-af64-46bf-bd1b-7c70f4311df4', 'fb921786-fb13-49e5-a24f-d916e0df347a', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x8698e0331ff1052ec2caace79ad4a0d0', '{153248975763417237,230414026342196466}', NULL),
	('ae55ecd7-bdcd-479e-ab9a-5b77fe1ff3ec', 'fb921786-fb13-49e5-a24f-d916e0df347a', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 3, '\x54722fdd98ebe1d81cbaf66454cb662b', '{147951200337369557}', NULL),
	('ae55ecd7-bdcd-479e-ab9a-5b77fe1ff3ec', 'c3fddaf6-5f6b-478f-bd0b-12340847db38', 'fb921786-fb13-49e5-a24f-d916e0df347a', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 2, '\xf8414e38615462a37120aadd2d54be83', '{147951200337369557}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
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
	('\x21df6fa7609792d12d3ac9503c2d3796f7ebc7972febeaaad410c1f388cfce8f', 'bearer', 'dumped', 'bob', NULL, NULL),
	('\x7dc362b0507c23261d54f00bb91eff48075b971883617f6a96db1c70bddc2e68', 'bearer', 'dumped', 'dave', NULL, NULL),
	('\x1f07fef868598c3efd377780505a395f118904657f999b148e3331d1b0f6ddaa', 'bearer', 'dumped', 'alice', NULL, NULL),
	('\x34a48d0b8a3420cd1ff8a53d83eacf9382cbcbf760763e0daee258b5bf8b86fd', 'bearer', 'dumped', 'carol', NULL, NULL),
	('\x4b6c6b3a5d8763d99e6bd5a0c19793b367468c9600a6079d2b8c3b1b2315f7c5', 'bearer', 'dumped', 'ci', NULL, NULL),
	('\xf0f8328918900de9c01d4a7586f45e4c48d7eea23bdc8a175681bc670086fee7', 'bearer', 'dumped', 'bob-agent', NULL, NULL),
	('\x880db9047c58273316de966f797d4102b5c512bea2d4a88b5f7d704bf23dd704', 'bearer', 'dumped', 'alice-agent', NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-26 09:14:08.834575+00');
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
