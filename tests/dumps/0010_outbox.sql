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
    this_epoch timestamptz := current_epoch();
    oldest timestamptz := now() - interval '30 minutes';
    one record;
    ids uuid[];
    sizes json;
    small json;
    answers json[] := '{}';
    asking text[] := '{}';
BEGIN
    FOR one IN
        SELECT org, scope, is_recent,
               EXISTS (SELECT FROM code_indexes WHERE org = w.org AND repo = w.scope AND committed OFFSET 0) AS has_index,
               CASE WHEN is_recent THEN ARRAY(
                   SELECT item_id FROM item_changes WHERE org = w.org AND scope = w.scope
                       AND xid >= pg_snapshot_xmax(snapshot) AND xid < pg_snapshot_xmax(taken)
                   UNION ALL
                   SELECT item_id FROM pg_snapshot_xip(snapshot) AS running, LATERAL (
                       SELECT item_id FROM item_changes
                       WHERE org = w.org AND scope = w.scope AND xid = running OFFSET 0) committed_since
               ) END AS changed
        FROM json_to_recordset(wanted)
                 AS w(org text, scope text, snapshot pg_snapshot, epoch timestamptz, read_at timestamptz),
             LATERAL (SELECT epoch = this_epoch AND read_at > oldest AS is_recent) judged
    LOOP
        IF one.is_recent THEN
            ids := one.changed;
        ELSIF one.scope = '' THEN
            ids := ARRAY(SELECT id FROM items WHERE org = one.org AND ended_at IS NULL AND has_services);
        ELSE
            ids := ARRAY(SELECT id FROM items WHERE org = one.org AND repo = one.scope AND ended_at IS NULL);
        END IF;
        sizes := '{}';
        small := '[]';
        IF ids <> '{}' THEN
            SELECT COALESCE(json_object_agg(id, size) FILTER (WHERE NOT is_small), '{}'),
                   COALESCE(json_agg(whole_item_json(i, NULL, this_epoch)) FILTER (WHERE is_small), '[]')
            INTO sizes, small
            FROM items i,
                 LATERAL (SELECT cardinality(declared_order) + cardinality(observed_order) + cardinality(unlisted_order)
                          + declared_sensitive + observed_sensitive AS size) counted,
                 LATERAL (SELECT cardinality(ids) <= 8 AND size < 100 AS is_small) judged
            WHERE id = ANY(ids);
        END IF;
        answers := answers || json_build_array(one.is_recent IS NOT TRUE, sizes, small, one.has_index);
        asking := asking || one.org;
    END LOOP;
    RETURN json_build_array(
        json_build_object('snapshot', taken, 'epoch', this_epoch, 'read_at', now()),
        answers,
        ARRAY(
            SELECT json_build_array(org, repo, has_services, id) FROM items
            WHERE ended_at IS NULL AND sweep_at <= now() AND expires_at <= now()
              AND org || '' = ANY(asking)));
END $$;
CREATE FUNCTION public.current_epoch() RETURNS timestamp with time zone
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'on'
    SET jit TO 'off'
    AS $$
DECLARE
    began timestamptz := (SELECT began_at FROM epochs WHERE server = server_identity());
BEGIN
    IF began IS NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'no epoch has begun';
    END IF;
    RETURN began;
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
    held_bytes integer DEFAULT 0 NOT NULL,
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
CREATE FUNCTION public.lease_batch(in_org text, in_repo text, most integer, most_ended integer, carry_over interval) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    repo_version bigint;
    chosen uuid[];
    ended uuid[];
    requests json;
    handed_over json := '[]';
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
    SELECT (array_agg(item_id ORDER BY background, turn, first) FILTER (WHERE has_ended IS NOT TRUE))[:most],
           (array_agg(item_id ORDER BY background, turn, first) FILTER (WHERE has_ended))[:most_ended]
    INTO chosen, ended
    FROM (
        SELECT item_id, bool_and(background) AS background, min(id) AS first,
               row_number() OVER (PARTITION BY declared_by, bool_and(background) ORDER BY min(id)) AS turn,
               (SELECT ended_at IS NOT NULL FROM items WHERE id = item_id) AS has_ended
        FROM recomputes WHERE org = in_org AND repo = in_repo AND due_at <= clock_timestamp()
        GROUP BY item_id, declared_by) due;
    IF ended <> '{}' THEN
        UPDATE overlap_versions SET version = version + 1 WHERE org = in_org AND scope = in_repo
        RETURNING version INTO repo_version;
        INSERT INTO overlap_versions AS v (org, scope, version)
        SELECT in_org, '', 1 FROM items WHERE id = ANY(ended) AND has_services LIMIT 1
        ON CONFLICT (org, scope) DO UPDATE SET version = v.version + 1;
        WITH taken AS (
            UPDATE recomputes SET due_at = clock_timestamp() + interval '3 seconds' WHERE item_id = ANY(ended)
            RETURNING item_id, id,
                json_build_array(id, item_id, background, added_slots, trace, at, only_crowds) AS request
        )
        SELECT COALESCE(json_agg(json_build_array((SELECT item_json(i) FROM items i WHERE id = item_id), own)), '[]')
        INTO handed_over FROM (SELECT item_id, json_agg(request ORDER BY id) AS own FROM taken GROUP BY item_id) each;
    END IF;
    -- An item may have ended just now, and the request that says so must be left for a later hand-over.
    SELECT json_agg(
        json_build_array(id, item_id, background, added_slots, trace, at, only_crowds)
        ORDER BY array_position(chosen, item_id), id)
    INTO requests FROM recomputes
    WHERE item_id = ANY(chosen) AND repo || '' = in_repo AND (SELECT ended_at FROM items WHERE id = item_id) IS NULL;
    IF requests IS NULL THEN
        UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = in_org AND scope = in_repo;
    END IF;
    RETURN json_build_array(
        repo_version,
        COALESCE((SELECT version FROM overlap_versions WHERE org = in_org AND scope = ''), 0),
        (SELECT revision FROM orgs WHERE id = in_org),
        COALESCE(requests, '[]'),
        (SELECT COALESCE(json_object_agg(item_id, others), '{}') FROM (
            SELECT item_id, json_object_agg(other_id, ARRAY[id::text, level, risk]) AS others
            FROM overlap_sides WHERE item_id = ANY(chosen) AND end_reason IS NULL GROUP BY item_id) partners),
        ARRAY(
            SELECT json_build_array(
                json_build_array(a.owner, a.repo, a.branch, a.outsider),
                json_build_array(other_owner, other_repo, other_branch, other_outsider), risk, places)
            FROM items i, split_part(i.branch, ':', -1) AS name, LATERAL (
                SELECT * FROM acknowledgements WHERE org = i.org AND owner = i.owner AND branch = name
                UNION ALL
                SELECT * FROM acknowledgements
                WHERE org = i.org AND other_owner = i.owner AND other_branch = name
                OFFSET 0) a
            WHERE i.id = ANY(chosen) AND acknowledged_at > now() - carry_over),
        handed_over);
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
           NEW.acked_risk IN ('high', NEW.risk) AND COALESCE(NEW.acked_places, '{}') @> NEW.places,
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
CREATE FUNCTION public.overlaps_with_items(ids uuid[]) RETURNS json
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
            SELECT item_id FROM overlap_sides WHERE id = ANY(ids)))));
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
    SET jit TO 'off'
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
CREATE FUNCTION public.save_batch(in_org text, in_repo text, versions json, done bigint[], sides json, ends json, events json, entries jsonb, logged json, crowds json, thinned uuid[], revisit uuid[], left_by_a_partner uuid[], revisit_slots json) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    one record;
BEGIN
    FOR one IN SELECT key, value::bigint FROM json_each_text(versions) ORDER BY key DESC LOOP
        IF one.value = 0 THEN
            INSERT INTO overlap_versions (org, scope) VALUES (in_org, one.key) ON CONFLICT DO NOTHING;
        END IF;
        UPDATE overlap_versions SET version = version + 1, leased_until = '-infinity'
        WHERE org = in_org AND scope = one.key AND version = one.value;
        IF NOT FOUND THEN
            UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = in_org AND scope = in_repo;
            RETURN NULL;
        END IF;
    END LOOP;
    PERFORM write_changes(in_org, sides, ends, events, entries, logged);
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
    IF thinned <> '{}' THEN
        INSERT INTO recomputes (org, repo, declared_by, item_id, background, only_crowds)
        SELECT org, repo, declared_by, id, true, true FROM items WHERE id = ANY(thinned) AND ended_at IS NULL;
    END IF;
    IF left_by_a_partner <> '{}' THEN
        revisit := revisit || ARRAY(
            SELECT each FROM unnest(left_by_a_partner) AS each
            WHERE (
                SELECT 1 FROM overlap_sides s WHERE item_id = each AND end_reason IS NULL
                    AND (SELECT ended_at FROM items WHERE id = s.other_id) IS NULL
                LIMIT 1) IS NULL);
    END IF;
    IF revisit <> '{}' THEN
        INSERT INTO recomputes (org, repo, declared_by, item_id, background)
        SELECT org, repo, declared_by, id, true FROM items i
        WHERE id = ANY(revisit) AND ended_at IS NULL
          AND (SELECT 1 FROM recomputes WHERE item_id = i.id AND added_slots IS NULL AND NOT only_crowds
               LIMIT 1) IS NULL;
    END IF;
    IF revisit_slots::text <> '{}' THEN
        INSERT INTO recomputes (org, repo, declared_by, item_id, background, added_slots)
        SELECT org, repo, declared_by, id, true, slots
        FROM json_each(revisit_slots) AS asked(item, slots),
             LATERAL (SELECT * FROM items WHERE id = item::uuid OFFSET 0) i
        WHERE ended_at IS NULL
          AND (SELECT 1 FROM recomputes WHERE item_id = i.id AND added_slots::text = slots::text LIMIT 1) IS NULL;
    END IF;
    RETURN EXISTS (SELECT FROM recomputes WHERE org = in_org AND repo = in_repo AND due_at <= clock_timestamp());
END $$;
CREATE FUNCTION public.server_identity() RETURNS text
    LANGUAGE sql STABLE
    AS $$
    SELECT concat(extract(epoch FROM pg_postmaster_start_time()), ' ', pg_relation_filepath('items'))
$$;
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
CREATE FUNCTION public.take_events(in_org text, in_queue text, most integer) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    events json;
    org_revision bigint := (
        SELECT revision FROM orgs WHERE id = in_org AND definition #>> '{policy,work_registry}' = 'on');
BEGIN
    PERFORM set_config('synchronous_commit', 'off', true);
    WITH taken AS (
        DELETE FROM outbox WHERE org_revision IS NOT NULL AND org = in_org AND queue = in_queue AND position = ANY(ARRAY(
            SELECT position FROM outbox WHERE org = in_org AND queue = in_queue AND due_at <= clock_timestamp()
            ORDER BY position LIMIT most FOR UPDATE SKIP LOCKED))
        RETURNING position, id, type, item_id, overlap_id, at, trace, caused_at,
                  at > clock_timestamp() - interval '10 seconds' AS is_recent
    )
    SELECT COALESCE(json_agg(taken ORDER BY position), '[]') INTO events FROM taken;
    RETURN json_build_array(events, COALESCE(org_revision, 0));
END $$;
CREATE FUNCTION public.whole_item_json(i public.items, known bigint, this_epoch timestamp with time zone) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    listed json;
BEGIN
    IF known IS NOT NULL THEN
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
        item_json(i), this_epoch, i.declared_order, i.observed_order, i.unlisted_order, COALESCE(listed, '[]'));
END $$;
CREATE FUNCTION public.whole_items(ids uuid[], known jsonb) RETURNS SETOF json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    this_epoch timestamptz := current_epoch();
BEGIN
    RETURN QUERY
    SELECT whole_item_json(
        i, CASE WHEN (known -> id::text ->> 1)::timestamptz = this_epoch THEN (known -> id::text ->> 0)::bigint END,
        this_epoch)
    FROM items i WHERE id = ANY(ids);
END $$;
CREATE FUNCTION public.write_changes(in_org text, sides json, ends json, events json, entries jsonb, logged json) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    alike record;
    versions_found numeric;
BEGIN
    FOR alike IN
        SELECT * FROM json_to_recordset(ends)
            AS e(reason text, ending text, merged_at timestamptz, ids uuid[], versions numeric)
    LOOP
        WITH ended AS (
            UPDATE overlap_sides SET end_reason = alike.reason, version = version + 1, digest = ''
            WHERE id = ANY(alike.ids)
            RETURNING id, item_id, other_id, risk, level, reason, version
        ), noted AS (
            INSERT INTO uncounted_changes (
                org, overlap_id, item_id, risk, level, reason, has_ended, ending, merged_at)
            SELECT in_org, id, item_id, risk, level, reason, true, alike.ending, alike.merged_at
            FROM ended WHERE risk <> 'low' AND item_id < other_id
        )
        SELECT sum(version - 1) INTO versions_found FROM ended;
        IF versions_found IS DISTINCT FROM alike.versions THEN
            RAISE serialization_failure USING MESSAGE = 'another writer changed an overlap that was being ended';
        END IF;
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
    INSERT INTO outbox (org, type, item_id, overlap_id, trace, caused_at)
    SELECT in_org, e.* FROM json_to_recordset(events)
        AS e(type text, item_id uuid, overlap_id uuid, trace text, caused_at timestamptz);
    IF entries <> '[]' THEN
        INSERT INTO audit (org, action, actor, repo, item_id, overlap_id, detail)
        SELECT in_org, e.* FROM jsonb_to_recordset(entries)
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
    places bigint[] NOT NULL,
    outsider text,
    other_outsider text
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
    identity text NOT NULL,
    timeline text,
    parts bigint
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
CREATE UNLOGGED TABLE public.epochs (
    began_at timestamp with time zone NOT NULL,
    server text NOT NULL,
    had_copies boolean NOT NULL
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
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.orgs (
    id text NOT NULL,
    definition jsonb NOT NULL,
    wrapped_key bytea NOT NULL,
    revision bigint DEFAULT 1 NOT NULL,
    applied_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    unreconciled boolean DEFAULT false NOT NULL,
    patterns_purged jsonb DEFAULT '[]'::jsonb NOT NULL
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
    queue text GENERATED ALWAYS AS (
CASE
    WHEN (overlap_id IS NULL) THEN 'item_events'::text
    ELSE 'overlap_events'::text
END) STORED NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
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
CREATE TABLE public.principals (
    org text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    revoked boolean DEFAULT false NOT NULL,
    restorable_until timestamp with time zone,
    access_changed_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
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
    added_slots json,
    only_crowds boolean DEFAULT false NOT NULL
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2127-01-01 02:21:19.299419+00', '{76245577237184049,83284178876585177,83284178876585178}', NULL, NULL),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2127-01-01 02:21:19.323237+00', '{47278015747106825,102445374702863093,102445374702863094}', NULL, NULL);
INSERT INTO public.areas VALUES
	('4595f007-4322-471a-9780-ba7803f7363d', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xa73ce8f8fec9d1f2ad81ffb000bf6f2f94894b4af20c9f379778d120c4b19235', '\x00e5227bc7a156141a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('4595f007-4322-471a-9780-ba7803f7363d', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x759447e0d6ba1c2206e358549b24a6d0cbbc81d52e1eadde075e161f6eeb5d8f', '\x759447e0d6ba1c2206e358549b24a6d0cbbc81d52e1eadde075e161f6eeb5d8f', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('4595f007-4322-471a-9780-ba7803f7363d', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\x81cb2408f6dd5bd47fa52699b7813fd0dcc540cff5a92f202bf6df8fbf781df1', '\x337523a669bffc4700a10a409d8aecfaba', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('4595f007-4322-471a-9780-ba7803f7363d', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\x139a7931cf7279fe9455da7f2c100787f11e3c19b80bb6ebe448393f1c7fac07', '\xff139a7931cf7279fe9455da7f2c100787f11e3c19b80bb6ebe448393f1c7fac07', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('4d1c73a2-2ca1-4df9-8c36-75dadba4618b', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x6faeb12fba7fddd253ff4c3978b69127a898ed473fb901b985022b2f8dfdd11f', '\x00fd2a1df09706e513', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('8b960114-c267-4a9b-b8e9-a572fc2c6367', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x759447e0d6ba1c2206e358549b24a6d0cbbc81d52e1eadde075e161f6eeb5d8f', '\x759447e0d6ba1c2206e358549b24a6d0cbbc81d52e1eadde075e161f6eeb5d8f', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('b5a28e8b-086c-499a-8bbf-d03186d55787', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\x6e63f307c828ad541df3cf27d8c6f685262c47e67d4996c0c5041732099edbe5', '\x337523a669bffc4700a10a409d8aecfaba', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('16c8651d-4d87-4b72-92bf-d0938a71b91c', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x1738f0e6bc5470b8a604945f93173f625a40920e284fe5c1f916f68092859d87', '\xe5227bc7a156141a00cf7300a717905abf', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x656f4fc4f7c55ec060b302c3ea42507624bde6e7283bbc7319bd9a3e723f7a1e', '\xe5227bc7a156141a003e463d1ab86ad11c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('950c1026-6e5f-451e-81f0-6b0dccaaf056', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x87cf973fe736461328947e32e58204d29c8c65c3a0fa3bdf0f1200971b6a2aee', '\xe5227bc7a156141a00e2931ddb404da0b8', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('495ef744-7a96-4bcf-836f-475a6e66eaf9', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x69d78a08ab04e8ad5c7ef110d92ca9a95ecbc09ff4d10e8623622e203fac5c3e', '\x0066698f2818373f63', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('495ef744-7a96-4bcf-836f-475a6e66eaf9', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\x4e13e0436b17ac661cd3b9ea8ce942117218d3f937b2adfb2d1981f5520a1198', '\xff4e13e0436b17ac661cd3b9ea8ce942117218d3f937b2adfb2d1981f5520a1198', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2127-01-01 02:21:19.107087+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(1, 1, 'dumped', '2127-01-01 02:21:18.957107+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 16}'),
	(2, 2, 'dumped', '2127-01-01 02:21:19.029127+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2127-01-01 02:21:19.121585+00', 'item.declared', 'alice', 'github.com/acme/api', '4595f007-4322-471a-9780-ba7803f7363d', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2127-01-01 02:21:19.134862+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '4d1c73a2-2ca1-4df9-8c36-75dadba4618b', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "4595f007-4322-471a-9780-ba7803f7363d", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2127-01-01 02:21:19.148835+00', 'item.declared', 'bob', 'github.com/acme/secret', '8b960114-c267-4a9b-b8e9-a572fc2c6367', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2127-01-01 02:21:19.163088+00', 'item.declared', 'ci', 'github.com/acme/api', 'b5a28e8b-086c-499a-8bbf-d03186d55787', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2127-01-01 02:21:19.181508+00', 'overlap.opened', NULL, 'github.com/acme/secret', '8b960114-c267-4a9b-b8e9-a572fc2c6367', '76b1bc80-73e5-4956-a080-1d632dd3b0eb', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["8b960114-c267-4a9b-b8e9-a572fc2c6367", "4595f007-4322-471a-9780-ba7803f7363d"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(9, 9, 'dumped', '2127-01-01 02:21:19.184891+00', 'item.declared', 'dave', 'github.com/acme/api', '16c8651d-4d87-4b72-92bf-d0938a71b91c', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, 10, 'dumped', '2127-01-01 02:21:19.193708+00', 'overlap.opened', NULL, 'github.com/acme/api', 'b5a28e8b-086c-499a-8bbf-d03186d55787', '30cddb9f-dd45-46a3-bc6f-3d37ab7afd59', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["b5a28e8b-086c-499a-8bbf-d03186d55787", "4595f007-4322-471a-9780-ba7803f7363d"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(11, 11, 'dumped', '2127-01-01 02:21:19.202317+00', 'item.declared', 'dave', 'github.com/acme/api', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(12, 12, 'dumped', '2127-01-01 02:21:19.217379+00', 'item.declared', 'dave', 'github.com/acme/api', '950c1026-6e5f-451e-81f0-6b0dccaaf056', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(13, 13, 'dumped', '2127-01-01 02:21:19.221383+00', 'overlap.opened', NULL, 'github.com/acme/api', '16c8651d-4d87-4b72-92bf-d0938a71b91c', '9767b786-6a25-4980-84d3-fbf0de3aca67', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["16c8651d-4d87-4b72-92bf-d0938a71b91c", "4595f007-4322-471a-9780-ba7803f7363d"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, 14, 'dumped', '2127-01-01 02:21:19.221464+00', 'overlap.opened', NULL, 'github.com/acme/api', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'd251908a-c6ba-42bc-97ab-2d9d79742388', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["16c8651d-4d87-4b72-92bf-d0938a71b91c", "c21ea78e-e23c-4361-a16a-6d6fc9c4ae88"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, 15, 'dumped', '2127-01-01 02:21:19.221467+00', 'overlap.opened', NULL, 'github.com/acme/api', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', '1ffa30ff-c56d-4fc9-bf9a-d2c778cf0028', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["c21ea78e-e23c-4361-a16a-6d6fc9c4ae88", "4595f007-4322-471a-9780-ba7803f7363d"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, 16, 'dumped', '2127-01-01 02:21:19.230348+00', 'overlap.opened', NULL, 'github.com/acme/api', '950c1026-6e5f-451e-81f0-6b0dccaaf056', 'c0dc3c3e-0fd9-4255-b853-1d37c8387484', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["950c1026-6e5f-451e-81f0-6b0dccaaf056", "4595f007-4322-471a-9780-ba7803f7363d"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, 17, 'dumped', '2127-01-01 02:21:19.230362+00', 'overlap.opened', NULL, 'github.com/acme/api', '950c1026-6e5f-451e-81f0-6b0dccaaf056', '6dfc85a5-090e-4502-bdf5-9273ef643b33', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["950c1026-6e5f-451e-81f0-6b0dccaaf056", "16c8651d-4d87-4b72-92bf-d0938a71b91c"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(24, 24, 'dumped', '2127-01-01 02:21:19.272815+00', 'item.abandoned', NULL, 'github.com/acme/api', '950c1026-6e5f-451e-81f0-6b0dccaaf056', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(25, 25, 'dumped', '2127-01-01 02:21:19.278887+00', 'overlap.ended', NULL, 'github.com/acme/api', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', '1ffa30ff-c56d-4fc9-bf9a-d2c778cf0028', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["c21ea78e-e23c-4361-a16a-6d6fc9c4ae88", "4595f007-4322-471a-9780-ba7803f7363d"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2127-01-01 02:21:19.278901+00', 'overlap.ended', NULL, 'github.com/acme/api', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', '31778e58-4995-4b66-9a6d-40766d9946f1', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c21ea78e-e23c-4361-a16a-6d6fc9c4ae88", "950c1026-6e5f-451e-81f0-6b0dccaaf056"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, 27, 'dumped', '2127-01-01 02:21:19.278904+00', 'overlap.ended', NULL, 'github.com/acme/api', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', 'd251908a-c6ba-42bc-97ab-2d9d79742388', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c21ea78e-e23c-4361-a16a-6d6fc9c4ae88", "16c8651d-4d87-4b72-92bf-d0938a71b91c"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, 30, 'dumped', '2127-01-01 02:21:19.299001+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '4595f007-4322-471a-9780-ba7803f7363d', '30cddb9f-dd45-46a3-bc6f-3d37ab7afd59', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["4595f007-4322-471a-9780-ba7803f7363d", "b5a28e8b-086c-499a-8bbf-d03186d55787"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, 33, 'dumped', '2127-01-01 02:21:19.356732+00', 'item.declared', 'bob', 'github.com/acme/api', '495ef744-7a96-4bcf-836f-475a6e66eaf9', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, 34, 'dumped', '2127-01-01 02:21:19.359301+00', 'ledger.claim', 'bob', 'github.com/acme/api', '495ef744-7a96-4bcf-836f-475a6e66eaf9', NULL, '{"owner": "bob", "entryId": "495ef744-7a96-4bcf-836f-475a6e66eaf9", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(35, 35, 'dumped', '2127-01-01 02:21:19.380772+00', 'item.updated', 'bob', 'github.com/acme/api', '495ef744-7a96-4bcf-836f-475a6e66eaf9', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, 36, 'dumped', '2127-01-01 02:21:19.38192+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '495ef744-7a96-4bcf-836f-475a6e66eaf9', NULL, '{"owner": "bob", "entryId": "c0c7898a-95a6-4b28-8577-bc082fef566d", "imported": false, "superseded": [], "closedEntryIds": ["495ef744-7a96-4bcf-836f-475a6e66eaf9"]}'),
	(37, 37, 'dumped', '2127-01-01 02:21:19.407598+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "c0ad0df6-d54c-4920-973a-793a6d9c4f5e", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(31, 31, 'dumped', '2127-01-01 02:21:19.322857+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '4595f007-4322-471a-9780-ba7803f7363d', '9767b786-6a25-4980-84d3-fbf0de3aca67', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["4595f007-4322-471a-9780-ba7803f7363d", "16c8651d-4d87-4b72-92bf-d0938a71b91c"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(38, 38, 'dumped', '2127-01-01 02:21:19.418276+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "475f69c9-317c-4bd0-9481-6d1488acd2a3", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(18, 18, 'dumped', '2127-01-01 02:21:19.230365+00', 'overlap.opened', NULL, 'github.com/acme/api', '950c1026-6e5f-451e-81f0-6b0dccaaf056', '31778e58-4995-4b66-9a6d-40766d9946f1', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["950c1026-6e5f-451e-81f0-6b0dccaaf056", "c21ea78e-e23c-4361-a16a-6d6fc9c4ae88"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, 19, 'dumped', '2127-01-01 02:21:19.248356+00', 'item.updated', 'dave', 'github.com/acme/api', '16c8651d-4d87-4b72-92bf-d0938a71b91c', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2127-01-01 02:21:19.254893+00', 'item.finished', 'dave', 'github.com/acme/api', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, 21, 'dumped', '2127-01-01 02:21:19.2623+00', 'overlap.updated', NULL, 'github.com/acme/api', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'd251908a-c6ba-42bc-97ab-2d9d79742388', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["16c8651d-4d87-4b72-92bf-d0938a71b91c", "c21ea78e-e23c-4361-a16a-6d6fc9c4ae88"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, 22, 'dumped', '2127-01-01 02:21:19.262316+00', 'overlap.updated', NULL, 'github.com/acme/api', '16c8651d-4d87-4b72-92bf-d0938a71b91c', '6dfc85a5-090e-4502-bdf5-9273ef643b33', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["16c8651d-4d87-4b72-92bf-d0938a71b91c", "950c1026-6e5f-451e-81f0-6b0dccaaf056"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, 23, 'dumped', '2127-01-01 02:21:19.262319+00', 'overlap.updated', NULL, 'github.com/acme/api', '16c8651d-4d87-4b72-92bf-d0938a71b91c', '9767b786-6a25-4980-84d3-fbf0de3aca67', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["16c8651d-4d87-4b72-92bf-d0938a71b91c", "4595f007-4322-471a-9780-ba7803f7363d"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, 28, 'dumped', '2127-01-01 02:21:19.287549+00', 'overlap.ended', NULL, 'github.com/acme/api', '950c1026-6e5f-451e-81f0-6b0dccaaf056', '6dfc85a5-090e-4502-bdf5-9273ef643b33', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["950c1026-6e5f-451e-81f0-6b0dccaaf056", "16c8651d-4d87-4b72-92bf-d0938a71b91c"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2127-01-01 02:21:19.287565+00', 'overlap.ended', NULL, 'github.com/acme/api', '950c1026-6e5f-451e-81f0-6b0dccaaf056', 'c0dc3c3e-0fd9-4255-b853-1d37c8387484', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["950c1026-6e5f-451e-81f0-6b0dccaaf056", "4595f007-4322-471a-9780-ba7803f7363d"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(32, 32, 'dumped', '2127-01-01 02:21:19.333075+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '4595f007-4322-471a-9780-ba7803f7363d', '76b1bc80-73e5-4956-a080-1d632dd3b0eb', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["4595f007-4322-471a-9780-ba7803f7363d", "8b960114-c267-4a9b-b8e9-a572fc2c6367"], "acknowledged": [true, false], "sharedAreaCount": 1}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x3d443b724216b62f30978a5ceeb0cdc844b96f350032ce5a32d0871ea269801b', 'github.com/acme/api', '{0}', true, '2127-01-01 02:21:19.097002+00');
INSERT INTO public.code_uses VALUES
	(1, '\x126c784e729de35cb8b7435097fe19f6239d67807f95da4950056ff198bb6f8f', '\x81cb2408f6dd5bd47fa52699b7813fd0dcc540cff5a92f202bf6df8fbf781df1', '\xfd2a1df09706e51300e71b12d537520679', '\x337523a669bffc4700a10a409d8aecfaba');
INSERT INTO public.credentials VALUES
	('UAS2BFOOJ4WM5IXBTTO22VGOWJG5AJHPWRNGJKHKPHY4YR3Z4OYWJHQU', 'dumped', 'bob', '2127-01-01 02:21:19.022651+00', NULL, '9157b7a226905ed4', NULL, NULL),
	('UDVT7OQBO5DGWSXCT64KL4U2IZZGNLTQ7OJBA7ML4YBQLE6FNFPQEJF6', 'dumped', 'bob-agent', '2127-01-01 02:21:19.022801+00', NULL, '9157b7a226905ed4', NULL, NULL),
	('UA6GEUIK4XKX7QCQVSKSIHJDBMJSUR6OV7SBMY6PSRTDKTLV7DJQZNIR', 'dumped', 'dave', '2127-01-01 02:21:19.0248+00', NULL, 'b655e7973fd2bd13', NULL, NULL),
	('UDKUPNBP2H34LYH3GCJZRWJS5E7XK7TS4VOBATB3ON3DDXP3KGPYWXGQ', 'dumped', 'alice', '2127-01-01 02:21:19.02594+00', NULL, 'b06183a369cc28e1', NULL, NULL),
	('UBWMDPS4LBHYFCMWFUWYRRVTMVNLMVG5ZYYU3QJVRCG6KV2X733Z4B3C', 'dumped', 'alice-agent', '2127-01-01 02:21:19.025957+00', NULL, 'b06183a369cc28e1', NULL, NULL),
	('UC5QZ77MLL2F2PLZPLSMUD7LDCEBEMSOROMQG5PVZHDUU5VU43LRF6YO', 'dumped', 'carol', '2127-01-01 02:21:19.026968+00', NULL, '9517f6f9bc428536', NULL, NULL),
	('UBGTMYXJQLL7JNHEUA4MWNUJHXJQFSCPJIQA24DNPKXEXRPBL5M4DC2D', 'dumped', 'ci', '2127-01-01 02:21:19.028046+00', NULL, '67ee5be251e92733', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16922 16590', '7725658648268693966 1', 135);
INSERT INTO public.devices VALUES
	('9157b7a226905ed4', 'dumped', 'bob', '', 'root@vm', '2127-01-01 02:21:19.021427+00', NULL, NULL),
	('b655e7973fd2bd13', 'dumped', 'dave', '', 'root@vm', '2127-01-01 02:21:19.024395+00', NULL, NULL),
	('b06183a369cc28e1', 'dumped', 'alice', '', 'root@vm', '2127-01-01 02:21:19.025574+00', NULL, NULL),
	('9517f6f9bc428536', 'dumped', 'carol', '', 'root@vm', '2127-01-01 02:21:19.026623+00', NULL, NULL),
	('67ee5be251e92733', 'dumped', 'ci', '', 'root@vm', '2127-01-01 02:21:19.027697+00', NULL, NULL);
INSERT INTO public.epochs VALUES
	('2127-01-01 02:21:17.441142+00', '1798770076.742045 base/16922/16446', true);
INSERT INTO public.item_changes VALUES
	('dumped', '', '736', '4595f007-4322-471a-9780-ba7803f7363d', '2127-01-01 02:21:19.12302+00'),
	('dumped', 'github.com/acme/api', '736', '4595f007-4322-471a-9780-ba7803f7363d', '2127-01-01 02:21:19.123181+00'),
	('dumped', 'github.com/acme/api', '739', '4d1c73a2-2ca1-4df9-8c36-75dadba4618b', '2127-01-01 02:21:19.137322+00'),
	('dumped', '', '743', '8b960114-c267-4a9b-b8e9-a572fc2c6367', '2127-01-01 02:21:19.149443+00'),
	('dumped', 'github.com/acme/secret', '743', '8b960114-c267-4a9b-b8e9-a572fc2c6367', '2127-01-01 02:21:19.149457+00'),
	('dumped', 'github.com/acme/api', '746', 'b5a28e8b-086c-499a-8bbf-d03186d55787', '2127-01-01 02:21:19.163417+00'),
	('dumped', 'github.com/acme/api', '749', '16c8651d-4d87-4b72-92bf-d0938a71b91c', '2127-01-01 02:21:19.185852+00'),
	('dumped', 'github.com/acme/api', '753', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', '2127-01-01 02:21:19.202683+00'),
	('dumped', 'github.com/acme/api', '757', '950c1026-6e5f-451e-81f0-6b0dccaaf056', '2127-01-01 02:21:19.217698+00'),
	('dumped', 'github.com/acme/api', '764', '16c8651d-4d87-4b72-92bf-d0938a71b91c', '2127-01-01 02:21:19.249155+00'),
	('dumped', 'github.com/acme/api', '766', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', '2127-01-01 02:21:19.255259+00'),
	('dumped', 'github.com/acme/api', '772', '950c1026-6e5f-451e-81f0-6b0dccaaf056', '2127-01-01 02:21:19.2732+00'),
	('dumped', 'github.com/acme/api', '785', '495ef744-7a96-4bcf-836f-475a6e66eaf9', '2127-01-01 02:21:19.357096+00'),
	('dumped', 'github.com/acme/api', '791', '495ef744-7a96-4bcf-836f-475a6e66eaf9', '2127-01-01 02:21:19.381073+00');
INSERT INTO public.items VALUES
	('4595f007-4322-471a-9780-ba7803f7363d', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x607af4b93fff5c7a64dcdeec1d6097462142ef1f65233695bbf56568b5c6fcbf', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '4595f007-4322-471a-9780-ba7803f7363d', 'active', 0, 1, 0, '2127-01-01 02:21:19.120954+00', '2127-01-01 02:21:19.120954+00', '2127-01-01 02:36:19.120954+00', '2127-01-01 02:36:19.120954+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL, 4862),
	('4d1c73a2-2ca1-4df9-8c36-75dadba4618b', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', 'e60cb53270c340b5be2c643dc6c800c5', '\xd8b7ed4de9982f0ee56c46bebbd9360e5c947274e52ece0f0f7d209ca20ebe56', NULL, NULL, NULL, NULL, NULL, NULL, '4595f007-4322-471a-9780-ba7803f7363d', 'github.com/acme/api', '4595f007-4322-471a-9780-ba7803f7363d', 'active', 0, 1, 0, '2127-01-01 02:21:19.134339+00', '2127-01-01 02:21:19.134339+00', '2127-01-01 02:36:19.134339+00', '2127-01-01 02:36:19.134339+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2550),
	('8b960114-c267-4a9b-b8e9-a572fc2c6367', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '95e4df34d8f04f82913b075791a3010a', '\x4b20a44d2bb7f3f5c5d463c0255c21c85e270493b3e76c7ff3a8b298c15c248f', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '8b960114-c267-4a9b-b8e9-a572fc2c6367', 'active', 0, 1, 0, '2127-01-01 02:21:19.148129+00', '2127-01-01 02:21:19.148129+00', '2127-01-01 02:36:19.148129+00', '2127-01-01 02:36:19.148129+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL, 2620),
	('b5a28e8b-086c-499a-8bbf-d03186d55787', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', 'd88b0709e3e74e9fbd9ccc90bf8858d2', '\x30d9cf4d7e9a4427a2bb0f224407a0547a8affeaae32d2aeffee68e6be61e201', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, 'b5a28e8b-086c-499a-8bbf-d03186d55787', 'active', 0, 1, 0, '2127-01-01 02:21:19.162953+00', '2127-01-01 02:21:19.162953+00', '2127-01-02 02:21:19.162953+00', '2127-01-02 02:21:19.162953+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2589),
	('16c8651d-4d87-4b72-92bf-d0938a71b91c', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '6144db5c735d451e87eb4fa93bb926fd', '\xb4f614be890b0174f38a6b8e9c9fd2424a055c2309312a17d3643ded7199c74d', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'paused', 4, 2, 1, '2127-01-01 02:21:19.18453+00', '2127-01-01 02:21:19.248048+00', '2127-01-02 02:21:19.248041+00', '2127-01-01 02:36:19.18453+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '31ca8202eac4477f8618b7440346992c', '\xda5c5273022eb63c0d991570787cc273a403e93f944fb4b1b83d31a823845b3c', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', 'finished', 0, 2, 0, '2127-01-01 02:21:19.202151+00', '2127-01-01 02:21:19.254579+00', '2127-01-01 02:36:19.202151+00', '2127-01-01 02:36:19.202151+00', '2127-01-01 02:21:19.254579+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('950c1026-6e5f-451e-81f0-6b0dccaaf056', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'd80c75e85dd64c9a9d9f70341fec6335', '\x5f2847aff20e73a029cc1b05f0de3cc019e57cdb22aea71a97a2331014467732', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '950c1026-6e5f-451e-81f0-6b0dccaaf056', 'abandoned', 0, 2, 0, '2127-01-01 02:21:19.217253+00', '2127-01-01 02:21:19.269025+00', '2127-01-01 02:21:19.269025+00', '2127-01-01 02:21:19.269025+00', '2127-01-01 02:21:19.269025+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('495ef744-7a96-4bcf-836f-475a6e66eaf9', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:495ef744-7a96-4bcf-836f-475a6e66eaf9', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '495ef744-7a96-4bcf-836f-475a6e66eaf9', 'active', 1, 2, 1, '2127-01-01 02:21:19.356573+00', '2127-01-01 02:21:19.380665+00', '2127-01-01 06:21:19.378036+00', '2127-01-01 06:21:19.348928+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 3293);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('c0c7898a-95a6-4b28-8577-bc082fef566d', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\x57a0b3be6a7d0b9693b1592cf1dcdadd8e21c34b2083aad09913681fffef6285', NULL, 'story', '{c0c7898a-95a6-4b28-8577-bc082fef566d,495ef744-7a96-4bcf-836f-475a6e66eaf9,495ef744-7a96-4bcf-836f-475a6e66eaf9}', '495ef744-7a96-4bcf-836f-475a6e66eaf9', true, '{495ef744-7a96-4bcf-836f-475a6e66eaf9}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2127-01-01T06:21:19.378036Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/495ef744-7a96-4bcf-836f-475a6e66eaf9","url":"workreg://dumped/ledger/c0c7898a-95a6-4b28-8577-bc082fef566d","createdAt":"2127-01-01T02:21:19.378036Z","author":"bob","earlierUrls":["workreg://dumped/ledger/495ef744-7a96-4bcf-836f-475a6e66eaf9"],"itemId":"495ef744-7a96-4bcf-836f-475a6e66eaf9"}', '2127-01-01 02:21:19.378036+00', DEFAULT),
	('495ef744-7a96-4bcf-836f-475a6e66eaf9', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\xb2880ca1609c1df5ed7c22d6ee8f40b4c0c06ea98b20c35923f53c4ac0c277c5', NULL, 'story', '{495ef744-7a96-4bcf-836f-475a6e66eaf9,495ef744-7a96-4bcf-836f-475a6e66eaf9}', '495ef744-7a96-4bcf-836f-475a6e66eaf9', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2127-01-01T06:21:19.348928Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/495ef744-7a96-4bcf-836f-475a6e66eaf9","createdAt":"2127-01-01T02:21:19.348928Z","author":"bob","itemId":"495ef744-7a96-4bcf-836f-475a6e66eaf9"}', '2127-01-01 02:21:19.348928+00', DEFAULT),
	('c0ad0df6-d54c-4920-973a-793a6d9c4f5e', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\xdcd73ca743961e1ea92600b92a818117306ade9a5099cb66e25d00b0aa3bd144', NULL, 'story', '{c0ad0df6-d54c-4920-973a-793a6d9c4f5e}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/c0ad0df6-d54c-4920-973a-793a6d9c4f5e","createdAt":"2127-01-01T02:21:19.405734Z","author":"bob"}', '2127-01-01 02:21:19.405734+00', DEFAULT),
	('475f69c9-317c-4bd0-9481-6d1488acd2a3', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\x940e40d8cc6a7967de957f2812e1515d7ed7de3dbaf933dd76e5b19e407610f2', NULL, 'story', '{475f69c9-317c-4bd0-9481-6d1488acd2a3}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/475f69c9-317c-4bd0-9481-6d1488acd2a3","createdAt":"2127-01-01T02:21:19.415657Z","author":"bob"}', '2127-01-01 02:21:19.415657+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2127-01-01 02:21:16.949358+00'),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2127-01-01 02:21:16.949358+00'),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2127-01-01 02:21:16.949358+00'),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2127-01-01 02:21:16.949358+00'),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2127-01-01 02:21:16.949358+00'),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2127-01-01 02:21:16.949358+00'),
	('0007_sending.sql', '2aee81bff280ad53d740a1be652a9d53f0f21a6ea3aa7a7b421cc5254c78a467', '2127-01-01 02:21:16.949358+00'),
	('0008_batches.sql', 'd11680942ffba4e0e794178fbe85bba892f71d087769c5567bc06563ba38043a', '2127-01-01 02:21:16.949358+00'),
	('0009_epochs.sql', '65e9db493801ff6de0d6b40892a98b42cb36c93246cc001a5c3891e79be3de4c', '2127-01-01 02:21:16.949358+00'),
	('0010_outbox.sql', 'a5af3ebd32eec07cf567a28f571251390608ed3c38ea43509de7888fe489b3fa', '2127-01-01 02:21:16.949358+00');
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "repos": ["*"], "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x40b5e960f01852443cc77e1014a668c1d588def5f0d8d65e39f52bb3b1ca3f93b67374411fc0968b219dc2de0576609c7f60082fe65a223bed5bfd9d', 1, '2127-01-01 02:21:18.952303+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('c0dc3c3e-0fd9-4255-b853-1d37c8387484', '950c1026-6e5f-451e-81f0-6b0dccaaf056', '4595f007-4322-471a-9780-ba7803f7363d', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{30404024828471926,153248975763417237}', NULL),
	('c0dc3c3e-0fd9-4255-b853-1d37c8387484', '4595f007-4322-471a-9780-ba7803f7363d', '950c1026-6e5f-451e-81f0-6b0dccaaf056', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{30404024828471926,153248975763417237}', NULL),
	('9767b786-6a25-4980-84d3-fbf0de3aca67', '16c8651d-4d87-4b72-92bf-d0938a71b91c', '4595f007-4322-471a-9780-ba7803f7363d', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\xe5b55b6d893b8d71feea05cbdb5da292', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,102445374702863094}', NULL),
	('76b1bc80-73e5-4956-a080-1d632dd3b0eb', '4595f007-4322-471a-9780-ba7803f7363d', '8b960114-c267-4a9b-b8e9-a572fc2c6367', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\xca3292ae9d2dd357ddade13dec9da656', 'the same service', NULL, '{165476205430845846,230734468507322281}', '{165476205430845845,165476205430845846,230734468507322281}'),
	('d251908a-c6ba-42bc-97ab-2d9d79742388', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('d251908a-c6ba-42bc-97ab-2d9d79742388', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('1ffa30ff-c56d-4fc9-bf9a-d2c778cf0028', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', '4595f007-4322-471a-9780-ba7803f7363d', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{188640837007049286,254132036445095477}', NULL),
	('1ffa30ff-c56d-4fc9-bf9a-d2c778cf0028', '4595f007-4322-471a-9780-ba7803f7363d', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{188640837007049286,254132036445095477}', NULL),
	('31778e58-4995-4b66-9a6d-40766d9946f1', '950c1026-6e5f-451e-81f0-6b0dccaaf056', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('31778e58-4995-4b66-9a6d-40766d9946f1', 'c21ea78e-e23c-4361-a16a-6d6fc9c4ae88', '950c1026-6e5f-451e-81f0-6b0dccaaf056', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('6dfc85a5-090e-4502-bdf5-9273ef643b33', '950c1026-6e5f-451e-81f0-6b0dccaaf056', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('6dfc85a5-090e-4502-bdf5-9273ef643b33', '16c8651d-4d87-4b72-92bf-d0938a71b91c', '950c1026-6e5f-451e-81f0-6b0dccaaf056', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('30cddb9f-dd45-46a3-bc6f-3d37ab7afd59', '4595f007-4322-471a-9780-ba7803f7363d', 'b5a28e8b-086c-499a-8bbf-d03186d55787', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\x82531f06493790b5b2aa8de6fa2825ad', 'the same file', NULL, '{76245577237184049,83284178876585178}', '{76245577237184049,83284178876585177,83284178876585178}'),
	('30cddb9f-dd45-46a3-bc6f-3d37ab7afd59', 'b5a28e8b-086c-499a-8bbf-d03186d55787', '4595f007-4322-471a-9780-ba7803f7363d', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\x1a88ee9643f61e586c3152388e2b787a', 'the same file', NULL, '{76245577237184049,83284178876585178}', NULL),
	('76b1bc80-73e5-4956-a080-1d632dd3b0eb', '8b960114-c267-4a9b-b8e9-a572fc2c6367', '4595f007-4322-471a-9780-ba7803f7363d', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\xa6426379b8a9cb5067a075de49817a81', 'the same service', NULL, '{165476205430845846,230734468507322281}', NULL),
	('9767b786-6a25-4980-84d3-fbf0de3aca67', '4595f007-4322-471a-9780-ba7803f7363d', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\x7d29e87bec4f417fc77a7defbdab8628', 'a file within the other side''s directory or glob', NULL, '{47278015747106825,102445374702863094}', '{47278015747106825,102445374702863093,102445374702863094}');
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 13, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2127-01-01 02:21:19.020072+00', '2127-01-01 02:21:19.020072+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2127-01-01 02:21:19.020162+00', '2127-01-01 02:21:19.020162+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2127-01-01 02:21:19.020165+00', '2127-01-01 02:21:19.020165+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2127-01-01 02:21:19.020167+00', '2127-01-01 02:21:19.020167+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2127-01-01 02:21:19.020168+00', '2127-01-01 02:21:19.020168+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2127-01-01 02:21:19.02017+00', '2127-01-01 02:21:19.02017+00'),
	('dumped', 'ci', 'ci', false, NULL, '2127-01-01 02:21:19.020171+00', '2127-01-01 02:21:19.020171+00');
INSERT INTO public.tokens VALUES
	('\xf54e1faeb4115dafe47bf1039e226216b42fb313a37c5b7049c1ed8896f5a552', 'bearer', 'dumped', 'bob', NULL, NULL, '9157b7a226905ed4', NULL),
	('\xc58c91dbd99a1d77fa4ce23fcd08f8cab1f26d0d542949c7d40019c8d2f586a5', 'bearer', 'dumped', 'bob-agent', NULL, NULL, '9157b7a226905ed4', NULL),
	('\x588d9cd7c4b951fb20671a09eb481cbfaf18ca1e01f0ba39082836024dcb5c97', 'bearer', 'dumped', 'dave', NULL, NULL, 'b655e7973fd2bd13', NULL),
	('\x8bd6810356e384591cb1115cba978c6710149cd5cfa3b2f55e9f51d45014fd32', 'bearer', 'dumped', 'alice', NULL, NULL, 'b06183a369cc28e1', NULL),
	('\x2677d3f20c07ffbbc2fda2a5a76e701d75d2bf24544cf440e1a706a2a1a4426d', 'bearer', 'dumped', 'alice-agent', NULL, NULL, 'b06183a369cc28e1', NULL),
	('\xd623ba309ad1069b2ddcd786c82281424b880a0598f43fe4a86831956be1bac9', 'bearer', 'dumped', 'carol', NULL, NULL, '9517f6f9bc428536', NULL),
	('\x1d40576bd417b26ceff718fefb42ea621f7dc726a6a70f4f94980f453680f5fe', 'bearer', 'dumped', 'ci', NULL, NULL, '67ee5be251e92733', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '76b1bc80-73e5-4956-a080-1d632dd3b0eb', '2127-01-01 02:21:19.179781+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'service', 'the same service', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 2, '30cddb9f-dd45-46a3-bc6f-3d37ab7afd59', '2127-01-01 02:21:19.187982+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'path', 'the same file', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 3, '9767b786-6a25-4980-84d3-fbf0de3aca67', '2127-01-01 02:21:19.218968+00', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 4, '1ffa30ff-c56d-4fc9-bf9a-d2c778cf0028', '2127-01-01 02:21:19.218968+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 5, 'c0dc3c3e-0fd9-4255-b853-1d37c8387484', '2127-01-01 02:21:19.22993+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 6, '9767b786-6a25-4980-84d3-fbf0de3aca67', '2127-01-01 02:21:19.258988+00', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 7, '1ffa30ff-c56d-4fc9-bf9a-d2c778cf0028', '2127-01-01 02:21:19.278027+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'finished', NULL),
	('dumped', 8, 'c0dc3c3e-0fd9-4255-b853-1d37c8387484', '2127-01-01 02:21:19.28673+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'abandoned', NULL),
	('dumped', 9, '30cddb9f-dd45-46a3-bc6f-3d37ab7afd59', '2127-01-01 02:21:19.298417+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'path', 'the same file', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 10, '9767b786-6a25-4980-84d3-fbf0de3aca67', '2127-01-01 02:21:19.322176+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 11, '9767b786-6a25-4980-84d3-fbf0de3aca67', '2127-01-01 02:21:19.322176+00', '16c8651d-4d87-4b72-92bf-d0938a71b91c', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 12, '76b1bc80-73e5-4956-a080-1d632dd3b0eb', '2127-01-01 02:21:19.332737+00', '4595f007-4322-471a-9780-ba7803f7363d', 'medium', 'service', 'the same service', false, true, false, NULL, NULL, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2127-01-01 02:26:19.422585+00');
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
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (org, queue, "position");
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
CREATE TRIGGER side_is_changed AFTER UPDATE ON public.overlap_sides FOR EACH ROW WHEN (((new.end_reason IS NULL) AND ((new.risk <> 'low'::text) OR (old.risk <> 'low'::text)) AND ((new.item_id < new.other_id) OR (new.acked_risk IS NOT NULL)))) EXECUTE FUNCTION public.note_side_change();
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
