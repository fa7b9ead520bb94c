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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-29 05:06:26.184092+00', '{37995098563122005,37995098563122006,76245577237184049}'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-29 05:06:26.197884+00', '{47278015747106825,54571327202994725,54571327202994726}');
INSERT INTO public.areas VALUES
	('0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xce9be6bcb13717e8138dfd074e0c284b4021e676d71abe70a378edd5c9eb979c', '\x00268309d9299eae3e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x523525b0349f494c49df254d343b098193466792436ddc68c20c54d3c6564446', '\x523525b0349f494c49df254d343b098193466792436ddc68c20c54d3c6564446', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\x524d3575932ff73909b4d85c9a491a4d51d638f30cab2ebf3d5a756ae9b1af5e', '\xb4ef38ce5486504d00cb62072964f94b59', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x843e0b55b7731efa6146c550fa50cace2f4bf1c15fed5ec19ac581cac3c18329', '\xff843e0b55b7731efa6146c550fa50cace2f4bf1c15fed5ec19ac581cac3c18329', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('c88a845a-a46d-413d-a1a8-7dc13974d658', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\xe3b86697e3a2f3027084a995732efe2befe56edcd5303c467129fcde625f925d', '\x00052b5cc0e0806caa', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('b418613a-d246-4383-b437-f30ab250b480', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x523525b0349f494c49df254d343b098193466792436ddc68c20c54d3c6564446', '\x523525b0349f494c49df254d343b098193466792436ddc68c20c54d3c6564446', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('5d708c3d-4f6c-40bb-9ab6-3392165e5e6c', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x8fca4bfd021d70a4cc3f5275f845049b5e72d2903dbfa733e355af6ccaeb0757', '\xb4ef38ce5486504d00cb62072964f94b59', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('21c2d355-eee1-4089-81ed-cb62133176b6', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\xeadd3ad8bb7ab11aa5a8bbd3af3d7eca093d42c765b3773a55705d792a19c335', '\x268309d9299eae3e00f31985d3faa4608b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x04b2e11ad241ed62ebd2e78e381153e16c6d3f99279675277ac2b9e028cabfe7', '\x268309d9299eae3e00c6fd5f3d250c76d7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('cb24eaac-58f0-4e46-ae80-a2bbc6d54343', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x5029da83dc15bb0e7d6020ea4aab8a5beb2767361259fdeb665f3672c43fd717', '\x268309d9299eae3e00122da32610fd09ec', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('734a6e7d-20db-475a-ae42-4abba57479d1', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\xbc7746d450fef25e250cb0b26f6ac929658c9d2b6e44000c1e4125882e121a25', '\x009ea69d33982cd561', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('734a6e7d-20db-475a-ae42-4abba57479d1', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\x3eb1e12cb0785890abaf48d27e0dc82e85ad904ca41b0b20f8a83fd1eafef71f', '\xff3eb1e12cb0785890abaf48d27e0dc82e85ad904ca41b0b20f8a83fd1eafef71f', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 'dumped', '2126-12-29 05:06:25.008409+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 15}'),
	(2, NULL, 'dumped', '2126-12-29 05:06:25.125777+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(3, NULL, 'dumped', '2126-12-29 05:06:25.279594+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(4, NULL, 'dumped', '2126-12-29 05:06:25.293604+00', 'item.declared', 'alice', 'github.com/acme/api', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, NULL, 'dumped', '2126-12-29 05:06:25.305554+00', 'item.declared', 'alice-agent', 'github.com/acme/api', 'c88a845a-a46d-413d-a1a8-7dc13974d658', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, NULL, 'dumped', '2126-12-29 05:06:25.314496+00', 'item.declared', 'bob', 'github.com/acme/secret', 'b418613a-d246-4383-b437-f30ab250b480', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, NULL, 'dumped', '2126-12-29 05:06:25.323967+00', 'item.declared', 'ci', 'github.com/acme/api', '5d708c3d-4f6c-40bb-9ab6-3392165e5e6c', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, NULL, 'dumped', '2126-12-29 05:06:25.332868+00', 'item.declared', 'dave', 'github.com/acme/api', '21c2d355-eee1-4089-81ed-cb62133176b6', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, NULL, 'dumped', '2126-12-29 05:06:25.336215+00', 'overlap.opened', NULL, 'github.com/acme/api', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', '89f7059c-5a88-4efe-8c05-538c7af5b05d', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "itemIds": ["0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803", "b418613a-d246-4383-b437-f30ab250b480"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(10, NULL, 'dumped', '2126-12-29 05:06:25.340199+00', 'item.declared', 'dave', 'github.com/acme/api', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, NULL, 'dumped', '2126-12-29 05:06:25.350954+00', 'item.declared', 'dave', 'github.com/acme/api', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(12, NULL, 'dumped', '2126-12-29 05:06:25.361373+00', 'overlap.opened', NULL, 'github.com/acme/api', '5d708c3d-4f6c-40bb-9ab6-3392165e5e6c', '2c0b6b4a-910e-44e4-a37b-bf96fa619a7c', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["5d708c3d-4f6c-40bb-9ab6-3392165e5e6c", "0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, NULL, 'dumped', '2126-12-29 05:06:25.361396+00', 'overlap.opened', NULL, 'github.com/acme/api', '21c2d355-eee1-4089-81ed-cb62133176b6', 'd6bbf29e-2009-4ed6-b077-fc2dd7ead014', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["21c2d355-eee1-4089-81ed-cb62133176b6", "0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, NULL, 'dumped', '2126-12-29 05:06:25.497616+00', 'overlap.opened', NULL, 'github.com/acme/api', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'e626e241-347c-4686-9e6d-93df2662a4c5', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5e80fb96-2023-4805-a5ad-7a578f22e9f1", "cb24eaac-58f0-4e46-ae80-a2bbc6d54343"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, NULL, 'dumped', '2126-12-29 05:06:25.497635+00', 'overlap.opened', NULL, 'github.com/acme/api', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', '74d9c281-14a1-4336-b396-5d3234dbee9b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["5e80fb96-2023-4805-a5ad-7a578f22e9f1", "0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, NULL, 'dumped', '2126-12-29 05:06:25.49767+00', 'overlap.opened', NULL, 'github.com/acme/api', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'cca4b771-bd05-4d53-8faa-33fff2189dab', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5e80fb96-2023-4805-a5ad-7a578f22e9f1", "21c2d355-eee1-4089-81ed-cb62133176b6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, NULL, 'dumped', '2126-12-29 05:06:25.497675+00', 'overlap.opened', NULL, 'github.com/acme/api', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', '3a59c557-2430-4028-8779-a9c74c5abc3d', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["cb24eaac-58f0-4e46-ae80-a2bbc6d54343", "0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, NULL, 'dumped', '2126-12-29 05:06:25.497679+00', 'overlap.opened', NULL, 'github.com/acme/api', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', 'a7f1dfe5-0a96-47f5-ae2a-468894e6e067', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["cb24eaac-58f0-4e46-ae80-a2bbc6d54343", "21c2d355-eee1-4089-81ed-cb62133176b6"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, NULL, 'dumped', '2126-12-29 05:06:25.535103+00', 'item.updated', 'dave', 'github.com/acme/api', '21c2d355-eee1-4089-81ed-cb62133176b6', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, NULL, 'dumped', '2126-12-29 05:06:25.544527+00', 'item.finished', 'dave', 'github.com/acme/api', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, NULL, 'dumped', '2126-12-29 05:06:25.547621+00', 'overlap.updated', NULL, 'github.com/acme/api', '21c2d355-eee1-4089-81ed-cb62133176b6', 'd6bbf29e-2009-4ed6-b077-fc2dd7ead014', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["21c2d355-eee1-4089-81ed-cb62133176b6", "0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, NULL, 'dumped', '2126-12-29 05:06:25.547688+00', 'overlap.updated', NULL, 'github.com/acme/api', '21c2d355-eee1-4089-81ed-cb62133176b6', 'cca4b771-bd05-4d53-8faa-33fff2189dab', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["21c2d355-eee1-4089-81ed-cb62133176b6", "5e80fb96-2023-4805-a5ad-7a578f22e9f1"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, NULL, 'dumped', '2126-12-29 05:06:25.547694+00', 'overlap.updated', NULL, 'github.com/acme/api', '21c2d355-eee1-4089-81ed-cb62133176b6', 'a7f1dfe5-0a96-47f5-ae2a-468894e6e067', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["21c2d355-eee1-4089-81ed-cb62133176b6", "cb24eaac-58f0-4e46-ae80-a2bbc6d54343"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, NULL, 'dumped', '2126-12-29 05:06:25.579578+00', 'item.abandoned', NULL, 'github.com/acme/api', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(30, NULL, 'dumped', '2126-12-29 05:06:26.20875+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', '89f7059c-5a88-4efe-8c05-538c7af5b05d', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803", "b418613a-d246-4383-b437-f30ab250b480"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, NULL, 'dumped', '2126-12-29 05:06:26.237961+00', 'overlap.ended', NULL, 'github.com/acme/api', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', '3a59c557-2430-4028-8779-a9c74c5abc3d', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["cb24eaac-58f0-4e46-ae80-a2bbc6d54343", "0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(34, NULL, 'dumped', '2126-12-29 05:06:26.237982+00', 'overlap.ended', NULL, 'github.com/acme/api', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', 'a7f1dfe5-0a96-47f5-ae2a-468894e6e067', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["cb24eaac-58f0-4e46-ae80-a2bbc6d54343", "21c2d355-eee1-4089-81ed-cb62133176b6"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(35, NULL, 'dumped', '2126-12-29 05:06:26.250553+00', 'item.updated', 'bob', 'github.com/acme/api', '734a6e7d-20db-475a-ae42-4abba57479d1', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, NULL, 'dumped', '2126-12-29 05:06:26.252328+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '734a6e7d-20db-475a-ae42-4abba57479d1', NULL, '{"owner": "bob", "entryId": "3e87a3bb-c899-4a9c-a60f-28c8679dc12d", "imported": false, "superseded": [], "closedEntryIds": ["734a6e7d-20db-475a-ae42-4abba57479d1"]}'),
	(24, NULL, 'dumped', '2126-12-29 05:06:25.570227+00', 'overlap.ended', NULL, 'github.com/acme/api', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', '74d9c281-14a1-4336-b396-5d3234dbee9b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["5e80fb96-2023-4805-a5ad-7a578f22e9f1", "0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, NULL, 'dumped', '2126-12-29 05:06:25.570365+00', 'overlap.ended', NULL, 'github.com/acme/api', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'cca4b771-bd05-4d53-8faa-33fff2189dab', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5e80fb96-2023-4805-a5ad-7a578f22e9f1", "21c2d355-eee1-4089-81ed-cb62133176b6"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, NULL, 'dumped', '2126-12-29 05:06:25.570372+00', 'overlap.ended', NULL, 'github.com/acme/api', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'e626e241-347c-4686-9e6d-93df2662a4c5', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5e80fb96-2023-4805-a5ad-7a578f22e9f1", "cb24eaac-58f0-4e46-ae80-a2bbc6d54343"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(31, NULL, 'dumped', '2126-12-29 05:06:26.225797+00', 'item.declared', 'bob', 'github.com/acme/api', '734a6e7d-20db-475a-ae42-4abba57479d1', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(32, NULL, 'dumped', '2126-12-29 05:06:26.229133+00', 'ledger.claim', 'bob', 'github.com/acme/api', '734a6e7d-20db-475a-ae42-4abba57479d1', NULL, '{"owner": "bob", "entryId": "734a6e7d-20db-475a-ae42-4abba57479d1", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(28, NULL, 'dumped', '2126-12-29 05:06:26.183311+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', '2c0b6b4a-910e-44e4-a37b-bf96fa619a7c', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803", "5d708c3d-4f6c-40bb-9ab6-3392165e5e6c"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(37, NULL, 'dumped', '2126-12-29 05:06:26.271232+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "e265d26f-5a68-4f40-a56c-9d6dd5b03d40", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(29, NULL, 'dumped', '2126-12-29 05:06:26.197031+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'd6bbf29e-2009-4ed6-b077-fc2dd7ead014', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803", "21c2d355-eee1-4089-81ed-cb62133176b6"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(38, NULL, 'dumped', '2126-12-29 05:06:26.278841+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "bd3e6d90-fc96-4be4-9d41-12721e5a7d20", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\xc9d3a933c7c6598a28518d8fe6ea28f59a04ed99770a6c96249c62755f1bbc4b', 'github.com/acme/api', '{0}', true, '2126-12-29 05:06:25.272644+00');
INSERT INTO public.code_uses VALUES
	(1, '\x86b9adfc96723e2be50c00fbfe618612f47f0a47bfd6cec3370603c4042473c3', '\x524d3575932ff73909b4d85c9a491a4d51d638f30cab2ebf3d5a756ae9b1af5e', '\x052b5cc0e0806caa00ade2c947c4cfbf96', '\xb4ef38ce5486504d00cb62072964f94b59');
INSERT INTO public.credentials VALUES
	('UCT67BP3TT3CGXU7YP7KWXGKD6VCQZFK7QMO3BAW3THIZMIDFXNIEOHC', 'dumped', 'bob', '2126-12-29 05:06:25.113176+00', NULL, '7ad96d178a35946b', NULL, NULL),
	('UBEFAQ7BJDCYU75RWVJZIJKPWSJKUYTJGG2ATFID4UPBVB2LRERAK5UW', 'dumped', 'bob-agent', '2126-12-29 05:06:25.113475+00', NULL, '7ad96d178a35946b', NULL, NULL),
	('UBAUHVBERBMIIPCW26QLUPQLLODIOMAVVFFGPAT5V52DNXRAOPTR7K7T', 'dumped', 'dave', '2126-12-29 05:06:25.117367+00', NULL, '63071a4aa492965d', NULL, NULL),
	('UAX2MMXDCXIKXUHQ4SOEXZL4BWZKMFN4V6XBHKQZKYYDH3TCDJ3LZAUG', 'dumped', 'alice', '2126-12-29 05:06:25.119731+00', NULL, 'edc033702471de3b', NULL, NULL),
	('UC2GQX36MX2CEXY42OYCHB43YPVVLMN3P24IDEQNGGIFP7CY7RPE3Z6Q', 'dumped', 'alice-agent', '2126-12-29 05:06:25.119755+00', NULL, 'edc033702471de3b', NULL, NULL),
	('UA7FMWAT2QOMAHLKCNQVMYNSEMK3FQX67OMOLQUWRBE332VO6RAAR32Z', 'dumped', 'carol', '2126-12-29 05:06:25.122034+00', NULL, '1e66e9beb09a3a20', NULL, NULL),
	('UBNCJI56J23WSM7RTFMJM7ZWCMS64NYADVP7MLTJXYY3LQV7MBU4LUD2', 'dumped', 'ci', '2126-12-29 05:06:25.124117+00', NULL, '9e5b3ae0ab8a4d06', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16879 16590');
INSERT INTO public.devices VALUES
	('7ad96d178a35946b', 'dumped', 'bob', '', 'root@vm', '2126-12-29 05:06:25.111346+00', NULL, NULL),
	('63071a4aa492965d', 'dumped', 'dave', '', 'root@vm', '2126-12-29 05:06:25.115858+00', NULL, NULL),
	('edc033702471de3b', 'dumped', 'alice', '', 'root@vm', '2126-12-29 05:06:25.119019+00', NULL, NULL),
	('1e66e9beb09a3a20', 'dumped', 'carol', '', 'root@vm', '2126-12-29 05:06:25.121344+00', NULL, NULL),
	('9e5b3ae0ab8a4d06', 'dumped', 'ci', '', 'root@vm', '2126-12-29 05:06:25.123357+00', NULL, NULL);
INSERT INTO public.item_changes VALUES
	('dumped', '', '735', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', '2126-12-29 05:06:25.297067+00'),
	('dumped', 'github.com/acme/api', '735', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', '2126-12-29 05:06:25.297381+00'),
	('dumped', 'github.com/acme/api', '737', 'c88a845a-a46d-413d-a1a8-7dc13974d658', '2126-12-29 05:06:25.308928+00'),
	('dumped', '', '738', 'b418613a-d246-4383-b437-f30ab250b480', '2126-12-29 05:06:25.314986+00'),
	('dumped', 'github.com/acme/secret', '738', 'b418613a-d246-4383-b437-f30ab250b480', '2126-12-29 05:06:25.315002+00'),
	('dumped', 'github.com/acme/api', '740', '5d708c3d-4f6c-40bb-9ab6-3392165e5e6c', '2126-12-29 05:06:25.324587+00'),
	('dumped', 'github.com/acme/api', '742', '21c2d355-eee1-4089-81ed-cb62133176b6', '2126-12-29 05:06:25.333433+00'),
	('dumped', 'github.com/acme/api', '744', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', '2126-12-29 05:06:25.340839+00'),
	('dumped', 'github.com/acme/api', '747', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', '2126-12-29 05:06:25.35546+00'),
	('dumped', 'github.com/acme/api', '755', '21c2d355-eee1-4089-81ed-cb62133176b6', '2126-12-29 05:06:25.535763+00'),
	('dumped', 'github.com/acme/api', '757', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', '2126-12-29 05:06:25.546143+00'),
	('dumped', 'github.com/acme/api', '764', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', '2126-12-29 05:06:25.579945+00'),
	('dumped', 'github.com/acme/api', '772', '734a6e7d-20db-475a-ae42-4abba57479d1', '2126-12-29 05:06:26.226864+00'),
	('dumped', 'github.com/acme/api', '778', '734a6e7d-20db-475a-ae42-4abba57479d1', '2126-12-29 05:06:26.250956+00');
INSERT INTO public.items VALUES
	('0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x2a833c993a860c0f518d83d1f886f83de9052077bbd036118a27b00dc7c6122b', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'active', 0, 1, 0, '2126-12-29 05:06:25.291895+00', '2126-12-29 05:06:25.291895+00', '2126-12-29 05:21:25.291895+00', '2126-12-29 05:21:25.291895+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('c88a845a-a46d-413d-a1a8-7dc13974d658', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '54a818987ed347839caa54e4e6a9e7f7', '\x62e3cb2ce87f149ffdf459427d5414e2bb89eb9b08fd8a2d9c105206e1118630', NULL, NULL, NULL, NULL, NULL, NULL, '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'github.com/acme/api', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'active', 0, 1, 0, '2126-12-29 05:06:25.304962+00', '2126-12-29 05:06:25.304962+00', '2126-12-29 05:21:25.304962+00', '2126-12-29 05:21:25.304962+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('b418613a-d246-4383-b437-f30ab250b480', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', 'a93f91e3134548d8ad32f3c95def1055', '\xee86e6aba42f5c7b2de2acf3969bb15baf8c957e5726d48483ebb8f257a00a07', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'b418613a-d246-4383-b437-f30ab250b480', 'active', 0, 1, 0, '2126-12-29 05:06:25.314287+00', '2126-12-29 05:06:25.314287+00', '2126-12-29 05:21:25.314287+00', '2126-12-29 05:21:25.314287+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL),
	('5d708c3d-4f6c-40bb-9ab6-3392165e5e6c', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '19d2de9e98164533997025110b8b99e3', '\x8d1791b369cfb147e6fb979c0c5d4cb70b8bfda7b1a6afe74ee6c425a03b1623', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '5d708c3d-4f6c-40bb-9ab6-3392165e5e6c', 'active', 0, 1, 0, '2126-12-29 05:06:25.323717+00', '2126-12-29 05:06:25.323717+00', '2126-12-30 05:06:25.323717+00', '2126-12-30 05:06:25.323717+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('21c2d355-eee1-4089-81ed-cb62133176b6', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '2cb6758f6b104e1fb246c3413a5dd2e8', '\xa44a891e573ddf8d6cade04e293a136a8d40653af9736811f9c86a5a5aecf00c', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '21c2d355-eee1-4089-81ed-cb62133176b6', 'paused', 4, 2, 1, '2126-12-29 05:06:25.332583+00', '2126-12-29 05:06:25.534863+00', '2126-12-30 05:06:25.534852+00', '2126-12-29 05:21:25.332583+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '5a459a1fadea4ebc911dda7146feabef', '\x318a90b0d8c7c21aef4b028fb1632283981b617d1f663dcfb3c92422a0a5831c', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'finished', 0, 2, 0, '2126-12-29 05:06:25.339938+00', '2126-12-29 05:06:25.54345+00', '2126-12-29 05:21:25.339938+00', '2126-12-29 05:21:25.339938+00', '2126-12-29 05:06:25.54345+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('cb24eaac-58f0-4e46-ae80-a2bbc6d54343', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '5d44618e64f74c7f899340c8f4051807', '\x706a5ce7cf63273356ef63ff8c5c081d4eceaccb55566640e096d115d6609ae6', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', 'abandoned', 0, 2, 0, '2126-12-29 05:06:25.350269+00', '2126-12-29 05:06:25.570256+00', '2126-12-29 05:06:25.570256+00', '2126-12-29 05:06:25.570257+00', '2126-12-29 05:06:25.570256+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL),
	('734a6e7d-20db-475a-ae42-4abba57479d1', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:734a6e7d-20db-475a-ae42-4abba57479d1', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '734a6e7d-20db-475a-ae42-4abba57479d1', 'active', 1, 2, 1, '2126-12-29 05:06:26.225551+00', '2126-12-29 05:06:26.250432+00', '2126-12-29 09:06:26.245552+00', '2126-12-29 09:06:26.221165+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('3e87a3bb-c899-4a9c-a60f-28c8679dc12d', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x0900bd92eb88130a6d9d6a414aafc366511b55adbdb6d6355272c9ac3130a644', NULL, 'story', '{3e87a3bb-c899-4a9c-a60f-28c8679dc12d,734a6e7d-20db-475a-ae42-4abba57479d1,734a6e7d-20db-475a-ae42-4abba57479d1}', '734a6e7d-20db-475a-ae42-4abba57479d1', true, '{734a6e7d-20db-475a-ae42-4abba57479d1}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-29T09:06:26.245552Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/734a6e7d-20db-475a-ae42-4abba57479d1","url":"workreg://dumped/ledger/3e87a3bb-c899-4a9c-a60f-28c8679dc12d","createdAt":"2126-12-29T05:06:26.245552Z","author":"bob","earlierUrls":["workreg://dumped/ledger/734a6e7d-20db-475a-ae42-4abba57479d1"],"itemId":"734a6e7d-20db-475a-ae42-4abba57479d1"}', '2126-12-29 05:06:26.245552+00', DEFAULT),
	('734a6e7d-20db-475a-ae42-4abba57479d1', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x45d613237ed2d64a2bfa0769bd72725a7c63229e7df63b4ab8164505f25cfffe', NULL, 'story', '{734a6e7d-20db-475a-ae42-4abba57479d1,734a6e7d-20db-475a-ae42-4abba57479d1}', '734a6e7d-20db-475a-ae42-4abba57479d1', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-29T09:06:26.221165Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/734a6e7d-20db-475a-ae42-4abba57479d1","createdAt":"2126-12-29T05:06:26.221165Z","author":"bob","itemId":"734a6e7d-20db-475a-ae42-4abba57479d1"}', '2126-12-29 05:06:26.221165+00', DEFAULT),
	('e265d26f-5a68-4f40-a56c-9d6dd5b03d40', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\xc73cc7076dfd714a103cd03e93aef83585c52776e06b86a2f0733b7dae3b76b1', NULL, 'story', '{e265d26f-5a68-4f40-a56c-9d6dd5b03d40}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/e265d26f-5a68-4f40-a56c-9d6dd5b03d40","createdAt":"2126-12-29T05:06:26.268245Z","author":"bob"}', '2126-12-29 05:06:26.268245+00', DEFAULT),
	('bd3e6d90-fc96-4be4-9d41-12721e5a7d20', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\x5a574fdefb8606a9841067c4f5a19c55982466ad926b15c4c8fa636b47f96fb1', NULL, 'story', '{bd3e6d90-fc96-4be4-9d41-12721e5a7d20}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/bd3e6d90-fc96-4be4-9d41-12721e5a7d20","createdAt":"2126-12-29T05:06:26.275491Z","author":"bob"}', '2126-12-29 05:06:26.275491+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-29 05:06:19.40146+00', false),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2126-12-29 05:06:19.40146+00', false),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2126-12-29 05:06:19.40146+00', false),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2126-12-29 05:06:19.40146+00', false),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2126-12-29 05:06:19.40146+00', true),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2126-12-29 05:06:19.40146+00', false);
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x04f521a34ad913cd91bf212e54faca8bd4064167ebef313fb6e668b44ff5ec372ca8d00a60ead3b698fa80d1ca6ed5b33e3f70c5b52dbbf907f3c6ce', 1, '2126-12-29 05:06:24.703139+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('89f7059c-5a88-4efe-8c05-538c7af5b05d', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'b418613a-d246-4383-b437-f30ab250b480', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\xe50bfb8156e9b1ff5f05800781316d8c', 'the same service', NULL, '{216991410556524210,230734468507322281}', '{216991410556524209,216991410556524210,230734468507322281}'),
	('89f7059c-5a88-4efe-8c05-538c7af5b05d', 'b418613a-d246-4383-b437-f30ab250b480', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\x16275bbefcbc8bcbf3525aaf549d1667', 'the same service', NULL, '{216991410556524210,230734468507322281}', NULL),
	('2c0b6b4a-910e-44e4-a37b-bf96fa619a7c', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', '5d708c3d-4f6c-40bb-9ab6-3392165e5e6c', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\x14dda2d55db7043493e91d1279c8c021', 'the same file', NULL, '{37995098563122006,76245577237184049}', '{37995098563122005,37995098563122006,76245577237184049}'),
	('2c0b6b4a-910e-44e4-a37b-bf96fa619a7c', '5d708c3d-4f6c-40bb-9ab6-3392165e5e6c', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\x626fe0511976fd14b31ed4f72cb91c14', 'the same file', NULL, '{37995098563122006,76245577237184049}', NULL),
	('74d9c281-14a1-4336-b396-5d3234dbee9b', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{32553554470935914,254132036445095477}', NULL),
	('74d9c281-14a1-4336-b396-5d3234dbee9b', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{32553554470935914,254132036445095477}', NULL),
	('cca4b771-bd05-4d53-8faa-33fff2189dab', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', '21c2d355-eee1-4089-81ed-cb62133176b6', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x656e646564', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('cca4b771-bd05-4d53-8faa-33fff2189dab', '21c2d355-eee1-4089-81ed-cb62133176b6', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('e626e241-347c-4686-9e6d-93df2662a4c5', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('e626e241-347c-4686-9e6d-93df2662a4c5', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', '5e80fb96-2023-4805-a5ad-7a578f22e9f1', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x656e646564', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('d6bbf29e-2009-4ed6-b077-fc2dd7ead014', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', '21c2d355-eee1-4089-81ed-cb62133176b6', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\x90b77bc0a67160e528ba2ad0f7de5648', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,54571327202994726}', '{47278015747106825,54571327202994725,54571327202994726}'),
	('d6bbf29e-2009-4ed6-b077-fc2dd7ead014', '21c2d355-eee1-4089-81ed-cb62133176b6', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\x545fce8d6f1b08231f4652dbfa77e665', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,54571327202994726}', NULL),
	('3a59c557-2430-4028-8779-a9c74c5abc3d', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{153248975763417237,186617608532266790}', NULL),
	('3a59c557-2430-4028-8779-a9c74c5abc3d', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x656e646564', 'a file within the other side''s directory or glob', NULL, '{153248975763417237,186617608532266790}', NULL),
	('a7f1dfe5-0a96-47f5-ae2a-468894e6e067', '21c2d355-eee1-4089-81ed-cb62133176b6', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x656e646564', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('a7f1dfe5-0a96-47f5-ae2a-468894e6e067', 'cb24eaac-58f0-4e46-ae80-a2bbc6d54343', '21c2d355-eee1-4089-81ed-cb62133176b6', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x656e646564', 'different files in the same directory', NULL, '{147951200337369557}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 3, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 10, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2126-12-29 05:06:25.109937+00', '2126-12-29 05:06:25.109937+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2126-12-29 05:06:25.110064+00', '2126-12-29 05:06:25.110064+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2126-12-29 05:06:25.11007+00', '2126-12-29 05:06:25.11007+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2126-12-29 05:06:25.110073+00', '2126-12-29 05:06:25.110073+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2126-12-29 05:06:25.110076+00', '2126-12-29 05:06:25.110076+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2126-12-29 05:06:25.110079+00', '2126-12-29 05:06:25.110079+00'),
	('dumped', 'ci', 'ci', false, NULL, '2126-12-29 05:06:25.110082+00', '2126-12-29 05:06:25.110082+00');
INSERT INTO public.tokens VALUES
	('\x4bd40b05a1d08d4adf5b0de15e5c064d68f7e3b5de7a6a6c9448b008d5d9f949', 'bearer', 'dumped', 'bob', NULL, NULL, '7ad96d178a35946b', NULL),
	('\x166e1d38d1985a507451e28812a041ad6e76be97b04b74164d3f2681e5fca928', 'bearer', 'dumped', 'bob-agent', NULL, NULL, '7ad96d178a35946b', NULL),
	('\xb6b5db1dc771e8d766f852a248022e0ce8c78ba2aa8b5bd52a43cd1ac6932073', 'bearer', 'dumped', 'dave', NULL, NULL, '63071a4aa492965d', NULL),
	('\xd5e3a5fb750bde7e79250840fbc63dca489d3fe0419b07a82a552f3574d17a7f', 'bearer', 'dumped', 'alice', NULL, NULL, 'edc033702471de3b', NULL),
	('\xe946a7f20adfa01eef544270d8aad0e33fac8decf29aabc8a24913266e2fe73c', 'bearer', 'dumped', 'alice-agent', NULL, NULL, 'edc033702471de3b', NULL),
	('\xfb9aa556184c84e88c9f15d53d42734cc4a36d036cf22e0db5c622dd304977fc', 'bearer', 'dumped', 'carol', NULL, NULL, '1e66e9beb09a3a20', NULL),
	('\x737f932abd69e0e7081724cad41ecd3add0594a7cb320381eb7ace30a09e1b84', 'bearer', 'dumped', 'ci', NULL, NULL, '9e5b3ae0ab8a4d06', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '89f7059c-5a88-4efe-8c05-538c7af5b05d', '2126-12-29 05:06:25.328565+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'service', 'the same service', false, NULL, false, NULL, NULL),
	('dumped', 2, '2c0b6b4a-910e-44e4-a37b-bf96fa619a7c', '2126-12-29 05:06:25.360685+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'the same file', false, NULL, false, NULL, NULL),
	('dumped', 3, 'd6bbf29e-2009-4ed6-b077-fc2dd7ead014', '2126-12-29 05:06:25.360685+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 4, '74d9c281-14a1-4336-b396-5d3234dbee9b', '2126-12-29 05:06:25.494581+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 5, '3a59c557-2430-4028-8779-a9c74c5abc3d', '2126-12-29 05:06:25.494581+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 6, 'd6bbf29e-2009-4ed6-b077-fc2dd7ead014', '2126-12-29 05:06:25.54272+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, false, NULL, NULL),
	('dumped', 7, '74d9c281-14a1-4336-b396-5d3234dbee9b', '2126-12-29 05:06:25.565661+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, true, NULL, NULL),
	('dumped', 8, '2c0b6b4a-910e-44e4-a37b-bf96fa619a7c', '2126-12-29 05:06:26.181734+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'the same file', false, true, false, NULL, NULL),
	('dumped', 9, 'd6bbf29e-2009-4ed6-b077-fc2dd7ead014', '2126-12-29 05:06:26.194283+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL),
	('dumped', 10, '89f7059c-5a88-4efe-8c05-538c7af5b05d', '2126-12-29 05:06:26.207891+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'service', 'the same service', false, true, false, NULL, NULL),
	('dumped', 11, '3a59c557-2430-4028-8779-a9c74c5abc3d', '2126-12-29 05:06:26.237216+00', '0fb8a5c9-2b08-4a5b-8ee7-9cd06bba6803', 'medium', 'path', 'a file within the other side''s directory or glob', false, NULL, true, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-29 05:11:26.282915+00');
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
