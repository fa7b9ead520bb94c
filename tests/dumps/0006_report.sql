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
    AS $$
BEGIN
    INSERT INTO overlap_sides (
        id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
        end_reason, version, digest, reason, capped_by)
    SELECT id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
           end_reason, version, decode(digest, 'base64'), reason, capped_by
    FROM json_to_recordset(sides) AS s(
        id uuid, item_id uuid, other_id uuid, level text, risk text, shared_count int, shared_areas json,
        places bigint[], acked_risk text, acked_places bigint[], end_reason text, version bigint, digest text,
        reason text, capped_by text)
    ON CONFLICT (id, item_id) DO UPDATE SET
        level = excluded.level, risk = excluded.risk, shared_count = excluded.shared_count,
        shared_areas = excluded.shared_areas, places = excluded.places, acked_risk = excluded.acked_risk,
        acked_places = excluded.acked_places, end_reason = excluded.end_reason, version = excluded.version,
        digest = excluded.digest, reason = excluded.reason, capped_by = excluded.capped_by;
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-29 05:20:29.013647+00', '{47278015747106825,60644684641278709,60644684641278710}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-29 05:20:29.101474+00', '{76245577237184049,209835137962751769,209835137962751770}');
INSERT INTO public.areas VALUES
	('1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\x01a01fae96bb24759d7dd9d03106e9f4f56a954ecc1f806b9fae069107cbcdf6', '\x00fb62dab432bc9ba8', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x8e58953b3e391be688322b0375f803239368868917be3e81466ca5ac2b7b931c', '\x8e58953b3e391be688322b0375f803239368868917be3e81466ca5ac2b7b931c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xef0a88a468d5f74573b22cb917816b2ca7f0187703fb9115296f8ecd5fa63ec9', '\x4cf9d285ac7080fe00d7f9e6c03a50224a', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\xcab8014cad30cb61c3f844d03592fefe80d27f5103f57933c3c0f72cb388291d', '\xffcab8014cad30cb61c3f844d03592fefe80d27f5103f57933c3c0f72cb388291d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('9c088c8f-c3cc-457a-ab8e-75c5f5509b8f', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x13749ed673eb2640f8f0dea69624aa80cac94947d55df59969d2228c985a3543', '\x002917331621bd44bb', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('bafce0f1-f07a-478b-a91b-29c67f245974', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x8e58953b3e391be688322b0375f803239368868917be3e81466ca5ac2b7b931c', '\x8e58953b3e391be688322b0375f803239368868917be3e81466ca5ac2b7b931c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('1ed1fd71-a886-43b4-9b07-72681110dd4e', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\xe58c91a8f4d5a5b9fadc4d8243cd40e839a720a1d0fffc275ea7cbb432132b03', '\x4cf9d285ac7080fe00d7f9e6c03a50224a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('f95f94c9-91ac-4848-8a83-87131289e445', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x9469ee4cadc5c1e4bb42fcbebe1d15c9da33c72e5755eab8e681ac2ec2bfc944', '\xfb62dab432bc9ba800db1c20c788f16cbf', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x40bab81f9f081e25c3f7c43905c4eecf5c7ea12e8ad0f00f9d06ffc7c6c76846', '\xfb62dab432bc9ba800b2e9c112555feec5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x3d9777a5df856fbe5bcdc7fe387334b36b389632a9015cf1aa08738a93d1ec8d', '\xfb62dab432bc9ba80080f990f5f48e49cf', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('d8a058ee-0d95-4e1d-adf4-fee8624a81e6', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x8fa8fb9f95b3ed2c3f83b7f376c3b5e33f4b4ccd676efab527566a389d7276db', '\x00f778aeaa3aac65eb', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('d8a058ee-0d95-4e1d-adf4-fee8624a81e6', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\xc22c3de71dfaacea25335a308d03a4e8a17d207811c9db3317ffa3538dd721f4', '\xffc22c3de71dfaacea25335a308d03a4e8a17d207811c9db3317ffa3538dd721f4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2126-12-29 05:20:26.51115+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(23, 23, 'dumped', '2126-12-29 05:20:27.998958+00', 'overlap.updated', NULL, 'github.com/acme/api', 'f95f94c9-91ac-4848-8a83-87131289e445', '2d0b236c-05e7-41d4-b7c8-6f38ceb27584', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["f95f94c9-91ac-4848-8a83-87131289e445", "bfbcc670-5251-4b0b-a0ab-d11bebaf89b2"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, 28, 'dumped', '2126-12-29 05:20:28.660574+00', 'overlap.ended', NULL, 'github.com/acme/api', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'a1ca5ca2-6c4c-47e3-8def-6b9fcbfdf27e', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["fc8961a5-29a1-4e8c-a191-ed849f28dbb7", "1cfc79a6-3ed6-4fd2-913b-720152016ec5"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2126-12-29 05:20:28.660609+00', 'overlap.ended', NULL, 'github.com/acme/api', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', '1238623a-49f2-4139-b7c9-c25ca1ecdd4a', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["fc8961a5-29a1-4e8c-a191-ed849f28dbb7", "f95f94c9-91ac-4848-8a83-87131289e445"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(32, 32, 'dumped', '2126-12-29 05:20:29.23259+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', '28c3b668-bb54-4f41-8e92-674b275f9099', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["1cfc79a6-3ed6-4fd2-913b-720152016ec5", "bafce0f1-f07a-478b-a91b-29c67f245974"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(38, 38, 'dumped', '2126-12-29 05:20:30.158504+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "c830ed0c-7261-4d6e-b7e3-34199d653d13", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(24, 24, 'dumped', '2126-12-29 05:20:28.168104+00', 'overlap.ended', NULL, 'github.com/acme/api', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', '3ae7038f-3fc8-4749-949d-52494b31b282', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["bfbcc670-5251-4b0b-a0ab-d11bebaf89b2", "1cfc79a6-3ed6-4fd2-913b-720152016ec5"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, 25, 'dumped', '2126-12-29 05:20:28.168267+00', 'overlap.ended', NULL, 'github.com/acme/api', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', '2d0b236c-05e7-41d4-b7c8-6f38ceb27584', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["bfbcc670-5251-4b0b-a0ab-d11bebaf89b2", "f95f94c9-91ac-4848-8a83-87131289e445"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2126-12-29 05:20:28.16828+00', 'overlap.ended', NULL, 'github.com/acme/api', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', '2b19ce04-dd48-46e8-ba51-05b504fa87d4', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["bfbcc670-5251-4b0b-a0ab-d11bebaf89b2", "fc8961a5-29a1-4e8c-a191-ed849f28dbb7"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, 30, 'dumped', '2126-12-29 05:20:29.005073+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', '8877beec-9ed5-4ba0-b198-6cefaa6bbdfe', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["1cfc79a6-3ed6-4fd2-913b-720152016ec5", "f95f94c9-91ac-4848-8a83-87131289e445"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(37, 37, 'dumped', '2126-12-29 05:20:30.018841+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "28c603b2-84ae-404b-8444-d301ba899676", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(27, 27, 'dumped', '2126-12-29 05:20:28.242118+00', 'item.abandoned', NULL, 'github.com/acme/api', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(33, 33, 'dumped', '2126-12-29 05:20:29.415377+00', 'item.declared', 'bob', 'github.com/acme/api', 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, 34, 'dumped', '2126-12-29 05:20:29.441615+00', 'ledger.claim', 'bob', 'github.com/acme/api', 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', NULL, '{"owner": "bob", "entryId": "d8a058ee-0d95-4e1d-adf4-fee8624a81e6", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(31, 31, 'dumped', '2126-12-29 05:20:29.085919+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', '8f1bf6b7-b662-4710-ba04-1baa8a3aa7b7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["1cfc79a6-3ed6-4fd2-913b-720152016ec5", "1ed1fd71-a886-43b4-9b07-72681110dd4e"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(35, 35, 'dumped', '2126-12-29 05:20:29.738932+00', 'item.updated', 'bob', 'github.com/acme/api', 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, 36, 'dumped', '2126-12-29 05:20:29.749856+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', NULL, '{"owner": "bob", "entryId": "0f404d63-5f5a-4f63-8d5c-766a671cf152", "imported": false, "superseded": [], "closedEntryIds": ["d8a058ee-0d95-4e1d-adf4-fee8624a81e6"]}'),
	(1, 1, 'dumped', '2126-12-29 05:20:23.111488+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 15}'),
	(2, 2, 'dumped', '2126-12-29 05:20:24.406361+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2126-12-29 05:20:26.66739+00', 'item.declared', 'alice', 'github.com/acme/api', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2126-12-29 05:20:26.767881+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '9c088c8f-c3cc-457a-ab8e-75c5f5509b8f', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "1cfc79a6-3ed6-4fd2-913b-720152016ec5", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2126-12-29 05:20:26.804223+00', 'item.declared', 'bob', 'github.com/acme/secret', 'bafce0f1-f07a-478b-a91b-29c67f245974', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2126-12-29 05:20:26.840349+00', 'item.declared', 'ci', 'github.com/acme/api', '1ed1fd71-a886-43b4-9b07-72681110dd4e', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2126-12-29 05:20:27.106444+00', 'overlap.opened', NULL, 'github.com/acme/api', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', '28c3b668-bb54-4f41-8e92-674b275f9099', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "itemIds": ["1cfc79a6-3ed6-4fd2-913b-720152016ec5", "bafce0f1-f07a-478b-a91b-29c67f245974"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(9, 9, 'dumped', '2126-12-29 05:20:27.113747+00', 'item.declared', 'dave', 'github.com/acme/api', 'f95f94c9-91ac-4848-8a83-87131289e445', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, 10, 'dumped', '2126-12-29 05:20:27.175875+00', 'item.declared', 'dave', 'github.com/acme/api', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, 11, 'dumped', '2126-12-29 05:20:27.22429+00', 'item.declared', 'dave', 'github.com/acme/api', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(12, 12, 'dumped', '2126-12-29 05:20:27.590047+00', 'overlap.opened', NULL, 'github.com/acme/api', '1ed1fd71-a886-43b4-9b07-72681110dd4e', '8f1bf6b7-b662-4710-ba04-1baa8a3aa7b7', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["1ed1fd71-a886-43b4-9b07-72681110dd4e", "1cfc79a6-3ed6-4fd2-913b-720152016ec5"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, 13, 'dumped', '2126-12-29 05:20:27.590092+00', 'overlap.opened', NULL, 'github.com/acme/api', 'f95f94c9-91ac-4848-8a83-87131289e445', '8877beec-9ed5-4ba0-b198-6cefaa6bbdfe', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["f95f94c9-91ac-4848-8a83-87131289e445", "1cfc79a6-3ed6-4fd2-913b-720152016ec5"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, 14, 'dumped', '2126-12-29 05:20:27.590101+00', 'overlap.opened', NULL, 'github.com/acme/api', 'f95f94c9-91ac-4848-8a83-87131289e445', '1238623a-49f2-4139-b7c9-c25ca1ecdd4a', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["f95f94c9-91ac-4848-8a83-87131289e445", "fc8961a5-29a1-4e8c-a191-ed849f28dbb7"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, 15, 'dumped', '2126-12-29 05:20:27.590108+00', 'overlap.opened', NULL, 'github.com/acme/api', 'f95f94c9-91ac-4848-8a83-87131289e445', '2d0b236c-05e7-41d4-b7c8-6f38ceb27584', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["f95f94c9-91ac-4848-8a83-87131289e445", "bfbcc670-5251-4b0b-a0ab-d11bebaf89b2"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, 16, 'dumped', '2126-12-29 05:20:27.590114+00', 'overlap.opened', NULL, 'github.com/acme/api', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', '3ae7038f-3fc8-4749-949d-52494b31b282', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["bfbcc670-5251-4b0b-a0ab-d11bebaf89b2", "1cfc79a6-3ed6-4fd2-913b-720152016ec5"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, 17, 'dumped', '2126-12-29 05:20:27.590121+00', 'overlap.opened', NULL, 'github.com/acme/api', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', '2b19ce04-dd48-46e8-ba51-05b504fa87d4', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["bfbcc670-5251-4b0b-a0ab-d11bebaf89b2", "fc8961a5-29a1-4e8c-a191-ed849f28dbb7"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, 18, 'dumped', '2126-12-29 05:20:27.590128+00', 'overlap.opened', NULL, 'github.com/acme/api', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'a1ca5ca2-6c4c-47e3-8def-6b9fcbfdf27e', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["fc8961a5-29a1-4e8c-a191-ed849f28dbb7", "1cfc79a6-3ed6-4fd2-913b-720152016ec5"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, 19, 'dumped', '2126-12-29 05:20:27.876618+00', 'item.updated', 'dave', 'github.com/acme/api', 'f95f94c9-91ac-4848-8a83-87131289e445', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2126-12-29 05:20:27.94233+00', 'item.finished', 'dave', 'github.com/acme/api', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, 21, 'dumped', '2126-12-29 05:20:27.998916+00', 'overlap.updated', NULL, 'github.com/acme/api', 'f95f94c9-91ac-4848-8a83-87131289e445', '8877beec-9ed5-4ba0-b198-6cefaa6bbdfe', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["f95f94c9-91ac-4848-8a83-87131289e445", "1cfc79a6-3ed6-4fd2-913b-720152016ec5"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, 22, 'dumped', '2126-12-29 05:20:27.99895+00', 'overlap.updated', NULL, 'github.com/acme/api', 'f95f94c9-91ac-4848-8a83-87131289e445', '1238623a-49f2-4139-b7c9-c25ca1ecdd4a', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["f95f94c9-91ac-4848-8a83-87131289e445", "fc8961a5-29a1-4e8c-a191-ed849f28dbb7"], "acknowledged": [false, false], "sharedAreaCount": 1}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x12337c96e49ff576d179fefd8ff6b2ff0abbbb4e23e84ebbb25dd67ecf6b3b39', 'github.com/acme/api', '{0}', true, '2126-12-29 05:20:26.219784+00');
INSERT INTO public.code_uses VALUES
	(1, '\xe54bee1597c9555ea68503d55eb7159a242affcb765e23a0531403620caef298', '\xef0a88a468d5f74573b22cb917816b2ca7f0187703fb9115296f8ecd5fa63ec9', '\x2917331621bd44bb00cae97c90c1de6e49', '\x4cf9d285ac7080fe00d7f9e6c03a50224a');
INSERT INTO public.credentials VALUES
	('UASTBBTLB56YKMDQABRLM5CF4RMFRTXPZVQTGMR4LBLSL32WLXC7HOEB', 'dumped', 'bob', '2126-12-29 05:20:24.297571+00', NULL, '8ac573a176805c0f', NULL, NULL),
	('UD237KOLLMB5LH2SLOMVODLVL6OEM7GUTZQ2Y462R3E7WKJIFCXQ5AYL', 'dumped', 'bob-agent', '2126-12-29 05:20:24.297917+00', NULL, '8ac573a176805c0f', NULL, NULL),
	('UCIQ3MNIBGIZIY4I5G445IEKKZQFT2XBW42PZG76DY3PJMWDFPHM3UWP', 'dumped', 'dave', '2126-12-29 05:20:24.334067+00', NULL, '128887fc643d2e31', NULL, NULL),
	('UBDD3KSUXU2PGBHSRJ46SLEB4TRLBXDK2MCFHQF4YCWRHSSEJLSVJEZ2', 'dumped', 'alice', '2126-12-29 05:20:24.343386+00', NULL, '282efa38149562a5', NULL, NULL),
	('UC5OK5SWVSTUNCPPTZSNRL6HEA2JHFIP6LABA5YGCXNTAFEISPYP6CTV', 'dumped', 'alice-agent', '2126-12-29 05:20:24.343461+00', NULL, '282efa38149562a5', NULL, NULL),
	('UBRPZPO4U6AAKZQFZPDT7DOOMZ7FDKA6TQDLV7GN2FBPO57R3X2YPDUS', 'dumped', 'carol', '2126-12-29 05:20:24.3622+00', NULL, 'bf9deda057e09ab8', NULL, NULL),
	('UAA355TFJYXMFZCXICKS3F72OQNNTDQ3MWEP6BP2L43E3MHOMSKSUAEN', 'dumped', 'ci', '2126-12-29 05:20:24.375298+00', NULL, '1797c3bfff63a4cd', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16879 16590');
INSERT INTO public.devices VALUES
	('8ac573a176805c0f', 'dumped', 'bob', '', 'root@vm', '2126-12-29 05:20:24.294249+00', NULL, NULL),
	('128887fc643d2e31', 'dumped', 'dave', '', 'root@vm', '2126-12-29 05:20:24.313849+00', NULL, NULL),
	('282efa38149562a5', 'dumped', 'alice', '', 'root@vm', '2126-12-29 05:20:24.336911+00', NULL, NULL),
	('bf9deda057e09ab8', 'dumped', 'carol', '', 'root@vm', '2126-12-29 05:20:24.34651+00', NULL, NULL),
	('1797c3bfff63a4cd', 'dumped', 'ci', '', 'root@vm', '2126-12-29 05:20:24.373814+00', NULL, NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '735', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', '2126-12-29 05:20:26.680236+00'),
	('dumped', 'github.com/acme/api', '735', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', '2126-12-29 05:20:26.68491+00'),
	('dumped', 'github.com/acme/api', '737', '9c088c8f-c3cc-457a-ab8e-75c5f5509b8f', '2126-12-29 05:20:26.77189+00'),
	('dumped', '', '739', 'bafce0f1-f07a-478b-a91b-29c67f245974', '2126-12-29 05:20:26.806705+00'),
	('dumped', 'github.com/acme/secret', '739', 'bafce0f1-f07a-478b-a91b-29c67f245974', '2126-12-29 05:20:26.806856+00'),
	('dumped', 'github.com/acme/api', '741', '1ed1fd71-a886-43b4-9b07-72681110dd4e', '2126-12-29 05:20:26.84451+00'),
	('dumped', 'github.com/acme/api', '743', 'f95f94c9-91ac-4848-8a83-87131289e445', '2126-12-29 05:20:27.11638+00'),
	('dumped', 'github.com/acme/api', '745', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', '2126-12-29 05:20:27.176715+00'),
	('dumped', 'github.com/acme/api', '747', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', '2126-12-29 05:20:27.22925+00'),
	('dumped', 'github.com/acme/api', '755', 'f95f94c9-91ac-4848-8a83-87131289e445', '2126-12-29 05:20:27.881978+00'),
	('dumped', 'github.com/acme/api', '757', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', '2126-12-29 05:20:27.942828+00'),
	('dumped', 'github.com/acme/api', '764', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', '2126-12-29 05:20:28.243933+00'),
	('dumped', 'github.com/acme/api', '774', 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', '2126-12-29 05:20:29.415986+00'),
	('dumped', 'github.com/acme/api', '779', 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', '2126-12-29 05:20:29.739748+00');
INSERT INTO public.items VALUES
	('1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x6373c52cfb2b965af2a131a58556aa22483c971899b1abe9265924f40566fa70', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'active', 0, 1, 0, '2126-12-29 05:20:26.664856+00', '2126-12-29 05:20:26.664856+00', '2126-12-29 05:35:26.664856+00', '2126-12-29 05:35:26.664856+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('9c088c8f-c3cc-457a-ab8e-75c5f5509b8f', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', 'c9e6e0cf0f134434a2e4b30d69da6785', '\xf0a4dbeba1dea491a3f0e009f4dfdda158fd4585e82ec5db74fa11a46000559b', NULL, NULL, NULL, NULL, NULL, NULL, '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'github.com/acme/api', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'active', 0, 1, 0, '2126-12-29 05:20:26.767076+00', '2126-12-29 05:20:26.767076+00', '2126-12-29 05:35:26.767076+00', '2126-12-29 05:35:26.767076+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('bafce0f1-f07a-478b-a91b-29c67f245974', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '3e250a5aa2734ec99ae871122620b939', '\x2606ec9a5b7341fcc136b457cb4b5956a53619f67431038244295253f3da0669', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'bafce0f1-f07a-478b-a91b-29c67f245974', 'active', 0, 1, 0, '2126-12-29 05:20:26.80331+00', '2126-12-29 05:20:26.80331+00', '2126-12-29 05:35:26.80331+00', '2126-12-29 05:35:26.80331+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('1ed1fd71-a886-43b4-9b07-72681110dd4e', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '8f0c4594dac541dcb1e7b7ae12c8d09e', '\x1813dbc7b842b9eb43e903c07630de4dc2bd8796476391e1368494444cab1df3', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '1ed1fd71-a886-43b4-9b07-72681110dd4e', 'active', 0, 1, 0, '2126-12-29 05:20:26.839595+00', '2126-12-29 05:20:26.839595+00', '2126-12-30 05:20:26.839595+00', '2126-12-30 05:20:26.839595+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('f95f94c9-91ac-4848-8a83-87131289e445', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'f7d68b5dccdd4f5cacb8ea2dec517108', '\x74df26e884e8027e54543fa80b183ca1b797dcae8dc8a41e2585d5a092b2dc64', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, 'f95f94c9-91ac-4848-8a83-87131289e445', 'paused', 4, 2, 1, '2126-12-29 05:20:27.1126+00', '2126-12-29 05:20:27.876192+00', '2126-12-30 05:20:27.876174+00', '2126-12-29 05:35:27.1126+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '407240935ef04560a12273896d6f9b50', '\xe2a9373cb77e2c9a77fdbd46374c193e13ad423da5b19994574650a42cd953a8', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', 'finished', 0, 2, 0, '2126-12-29 05:20:27.175537+00', '2126-12-29 05:20:27.941835+00', '2126-12-29 05:35:27.175537+00', '2126-12-29 05:35:27.175537+00', '2126-12-29 05:20:27.941835+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '61e3791b1ba34c1babc56ff528bc3f28', '\xec13f7493031e662481595474d70bc206c8119103ae06aed14435e25438a8d35', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'abandoned', 0, 2, 0, '2126-12-29 05:20:27.223934+00', '2126-12-29 05:20:28.136403+00', '2126-12-29 05:20:28.136403+00', '2126-12-29 05:20:28.136404+00', '2126-12-29 05:20:28.136403+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('d8a058ee-0d95-4e1d-adf4-fee8624a81e6', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:d8a058ee-0d95-4e1d-adf4-fee8624a81e6', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', 'active', 1, 2, 1, '2126-12-29 05:20:29.415101+00', '2126-12-29 05:20:29.738626+00', '2126-12-29 09:20:29.680086+00', '2126-12-29 09:20:29.385989+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('0f404d63-5f5a-4f63-8d5c-766a671cf152', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\xbba9acf2d388e67dea5509457f193908cf75a84e016b52789d836bd9440a22fd', NULL, 'story', '{0f404d63-5f5a-4f63-8d5c-766a671cf152,d8a058ee-0d95-4e1d-adf4-fee8624a81e6,d8a058ee-0d95-4e1d-adf4-fee8624a81e6}', 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', true, '{d8a058ee-0d95-4e1d-adf4-fee8624a81e6}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-29T09:20:29.680086Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/d8a058ee-0d95-4e1d-adf4-fee8624a81e6","url":"workreg://dumped/ledger/0f404d63-5f5a-4f63-8d5c-766a671cf152","createdAt":"2126-12-29T05:20:29.680086Z","author":"bob","earlierUrls":["workreg://dumped/ledger/d8a058ee-0d95-4e1d-adf4-fee8624a81e6"],"itemId":"d8a058ee-0d95-4e1d-adf4-fee8624a81e6"}', '2126-12-29 05:20:29.680086+00', DEFAULT),
	('d8a058ee-0d95-4e1d-adf4-fee8624a81e6', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x1300742e4a8b8f6af6a08a2ae100cb4aef9ea3e06c8b0272fc6066ab4d2a2920', NULL, 'story', '{d8a058ee-0d95-4e1d-adf4-fee8624a81e6,d8a058ee-0d95-4e1d-adf4-fee8624a81e6}', 'd8a058ee-0d95-4e1d-adf4-fee8624a81e6', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-29T09:20:29.385989Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/d8a058ee-0d95-4e1d-adf4-fee8624a81e6","createdAt":"2126-12-29T05:20:29.385989Z","author":"bob","itemId":"d8a058ee-0d95-4e1d-adf4-fee8624a81e6"}', '2126-12-29 05:20:29.385989+00', DEFAULT),
	('28c603b2-84ae-404b-8444-d301ba899676', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\xf87306be699d0f658a28e31664d95fc032cc838d63d57cfab735a796bf5aa16b', NULL, 'story', '{28c603b2-84ae-404b-8444-d301ba899676}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/28c603b2-84ae-404b-8444-d301ba899676","createdAt":"2126-12-29T05:20:29.993211Z","author":"bob"}', '2126-12-29 05:20:29.993211+00', DEFAULT),
	('c830ed0c-7261-4d6e-b7e3-34199d653d13', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xd20f8729ab6d720f00dca4addb42f630313681d311f7100ea325df1c35a31f47', NULL, 'story', '{c830ed0c-7261-4d6e-b7e3-34199d653d13}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/c830ed0c-7261-4d6e-b7e3-34199d653d13","createdAt":"2126-12-29T05:20:30.096825Z","author":"bob"}', '2126-12-29 05:20:30.096825+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-29 05:20:05.360401+00', false),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2126-12-29 05:20:05.360401+00', false),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2126-12-29 05:20:05.360401+00', false),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2126-12-29 05:20:05.360401+00', false),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2126-12-29 05:20:05.360401+00', true),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2126-12-29 05:20:05.360401+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x77eb2d233752a79401b1dbfb1bdcf4ec1b16665ed79d9231e6705ef56c13d3cdb188db8035c772ff4ca8ea2387bd191739f6b0287038d20dd577426a', 1, '2126-12-29 05:20:22.991014+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('8f1bf6b7-b662-4710-ba04-1baa8a3aa7b7', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', '1ed1fd71-a886-43b4-9b07-72681110dd4e', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\x66db03288e91046849b79c1f296e7d95', 'the same file', NULL, '{76245577237184049,209835137962751770}', '{76245577237184049,209835137962751769,209835137962751770}'),
	('8f1bf6b7-b662-4710-ba04-1baa8a3aa7b7', '1ed1fd71-a886-43b4-9b07-72681110dd4e', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\xd2221f5c2d04b6bda2a024c87ef10e80', 'the same file', NULL, '{76245577237184049,209835137962751770}', NULL),
	('28c3b668-bb54-4f41-8e92-674b275f9099', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'bafce0f1-f07a-478b-a91b-29c67f245974', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\x1cfa8582a8e439b9901371489532258f', 'the same service', NULL, '{180475447002205146,230734468507322281}', '{180475447002205145,180475447002205146,230734468507322281}'),
	('28c3b668-bb54-4f41-8e92-674b275f9099', 'bafce0f1-f07a-478b-a91b-29c67f245974', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\x75fef780f8228701cf1d23c1fe01a276', 'the same service', NULL, '{180475447002205146,230734468507322281}', NULL),
	('a1ca5ca2-6c4c-47e3-8def-6b9fcbfdf27e', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{127843474571202474,153248975763417237}', NULL),
	('3ae7038f-3fc8-4749-949d-52494b31b282', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{9534916704664866,254132036445095477}', NULL),
	('3ae7038f-3fc8-4749-949d-52494b31b282', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{9534916704664866,254132036445095477}', NULL),
	('2d0b236c-05e7-41d4-b7c8-6f38ceb27584', 'f95f94c9-91ac-4848-8a83-87131289e445', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('2b19ce04-dd48-46e8-ba51-05b504fa87d4', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('2b19ce04-dd48-46e8-ba51-05b504fa87d4', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('a1ca5ca2-6c4c-47e3-8def-6b9fcbfdf27e', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{127843474571202474,153248975763417237}', NULL),
	('1238623a-49f2-4139-b7c9-c25ca1ecdd4a', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'f95f94c9-91ac-4848-8a83-87131289e445', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x656e646564', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('1238623a-49f2-4139-b7c9-c25ca1ecdd4a', 'f95f94c9-91ac-4848-8a83-87131289e445', 'fc8961a5-29a1-4e8c-a191-ed849f28dbb7', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x656e646564', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('8877beec-9ed5-4ba0-b198-6cefaa6bbdfe', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'f95f94c9-91ac-4848-8a83-87131289e445', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\xfd77ce11d254d180097c3aa7df920735', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,60644684641278710}', '{47278015747106825,60644684641278709,60644684641278710}'),
	('2d0b236c-05e7-41d4-b7c8-6f38ceb27584', 'bfbcc670-5251-4b0b-a0ab-d11bebaf89b2', 'f95f94c9-91ac-4848-8a83-87131289e445', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x656e646564', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('8877beec-9ed5-4ba0-b198-6cefaa6bbdfe', 'f95f94c9-91ac-4848-8a83-87131289e445', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\xeb4d7830af73b8787da793c878b9b63c', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,60644684641278710}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 3, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 11, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2126-12-29 05:20:24.279844+00', '2126-12-29 05:20:24.279844+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2126-12-29 05:20:24.280003+00', '2126-12-29 05:20:24.280003+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2126-12-29 05:20:24.280012+00', '2126-12-29 05:20:24.280012+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2126-12-29 05:20:24.280018+00', '2126-12-29 05:20:24.280018+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2126-12-29 05:20:24.280024+00', '2126-12-29 05:20:24.280024+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2126-12-29 05:20:24.280029+00', '2126-12-29 05:20:24.280029+00'),
	('dumped', 'ci', 'ci', false, NULL, '2126-12-29 05:20:24.280034+00', '2126-12-29 05:20:24.280034+00');
INSERT INTO public.tokens VALUES
	('\xa2a79c457bdce7d832ac39916c3fe01a0db63f5b6971fcd41a79e11de9e813d8', 'bearer', 'dumped', 'bob', NULL, NULL, '8ac573a176805c0f', NULL),
	('\x946c1528730324e4cb74ff9175e93ba69f56ee33d5feaa0c622c215780cc63dc', 'bearer', 'dumped', 'bob-agent', NULL, NULL, '8ac573a176805c0f', NULL),
	('\x4d9607094567dfe485b98406606e30dc1b1b7b5b846f051841ea677d21b8fc24', 'bearer', 'dumped', 'dave', NULL, NULL, '128887fc643d2e31', NULL),
	('\x6cc9ad53aabe5f0ed3045714b28a8a86ab89c60f90deaaeb22561e3aae0e2025', 'bearer', 'dumped', 'alice', NULL, NULL, '282efa38149562a5', NULL),
	('\x18490180eda0b8f844b60dc600208c574543e78d951d9ba6cf8998ca65ac7108', 'bearer', 'dumped', 'alice-agent', NULL, NULL, '282efa38149562a5', NULL),
	('\x32e9769c6d4fb5f10827f34c6d84e83fb139c22be40f6b352ee0df75820c2415', 'bearer', 'dumped', 'carol', NULL, NULL, 'bf9deda057e09ab8', NULL),
	('\x89193b0aabc49bacb76dc5c05d0013c2b2fa6f9d6886a6f90a132cfb58ede39b', 'bearer', 'dumped', 'ci', NULL, NULL, '1797c3bfff63a4cd', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '28c3b668-bb54-4f41-8e92-674b275f9099', '2126-12-29 05:20:27.100592+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL),
	('dumped', 2, '8f1bf6b7-b662-4710-ba04-1baa8a3aa7b7', '2126-12-29 05:20:27.583298+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL),
	('dumped', 3, '8877beec-9ed5-4ba0-b198-6cefaa6bbdfe', '2126-12-29 05:20:27.583298+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 4, '3ae7038f-3fc8-4749-949d-52494b31b282', '2126-12-29 05:20:27.583298+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 5, 'a1ca5ca2-6c4c-47e3-8def-6b9fcbfdf27e', '2126-12-29 05:20:27.583298+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 6, '8877beec-9ed5-4ba0-b198-6cefaa6bbdfe', '2126-12-29 05:20:27.996436+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 7, '3ae7038f-3fc8-4749-949d-52494b31b282', '2126-12-29 05:20:28.161236+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, true, NULL, NULL),
	('dumped', 8, 'a1ca5ca2-6c4c-47e3-8def-6b9fcbfdf27e', '2126-12-29 05:20:28.657374+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, true, NULL, NULL),
	('dumped', 9, '8877beec-9ed5-4ba0-b198-6cefaa6bbdfe', '2126-12-29 05:20:29.003967+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL),
	('dumped', 10, '8f1bf6b7-b662-4710-ba04-1baa8a3aa7b7', '2126-12-29 05:20:29.084129+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'path', 'the same file', false, true, false, NULL, NULL),
	('dumped', 11, '28c3b668-bb54-4f41-8e92-674b275f9099', '2126-12-29 05:20:29.231589+00', '1cfc79a6-3ed6-4fd2-913b-720152016ec5', 'medium', 'service', 'the same service', false, true, false, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-29 05:25:30.198363+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 38, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 51, true);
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
