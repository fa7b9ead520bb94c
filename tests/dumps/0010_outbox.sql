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
BEGIN
    PERFORM set_config('synchronous_commit', 'off', true);
    WITH taken AS (
        DELETE FROM outbox WHERE org = in_org AND queue = in_queue AND position = ANY(ARRAY(
            SELECT position FROM outbox WHERE org = in_org AND queue = in_queue AND due_at <= clock_timestamp()
            ORDER BY position LIMIT most FOR UPDATE SKIP LOCKED))
        RETURNING position, id, type, item_id, overlap_id, at, trace, caused_at
    )
    SELECT COALESCE(json_agg(taken ORDER BY position), '[]') INTO events FROM taken;
    RETURN json_build_array(events, COALESCE((SELECT revision FROM orgs WHERE id = in_org), 0));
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2127-01-01 01:43:06.763052+00', '{5399380041620293,5399380041620294,47278015747106825}', NULL, NULL),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2127-01-01 01:43:06.771966+00', '{76245577237184049,216807867084840529,216807867084840530}', NULL, NULL);
INSERT INTO public.areas VALUES
	('41dd32a9-bac4-47e5-a03d-bd478999ea53', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\xec9d3103845bcf17601d357f16156f4c0a3c88fcd2bd5becb6bbf0a7ac04315a', '\x0085d974fccc1a51ac', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('41dd32a9-bac4-47e5-a03d-bd478999ea53', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\xf306255553a1c878c4790f37fbfde30e8a0063308f4ccd4acc70f3d71e8a3a17', '\xf306255553a1c878c4790f37fbfde30e8a0063308f4ccd4acc70f3d71e8a3a17', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('41dd32a9-bac4-47e5-a03d-bd478999ea53', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\xac868926262ef3ee9651faceee2648f0efa0ce31cc8de192fd92f22ed55e2cf7', '\x921bb029294760aa005383285a7b3c2818', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('41dd32a9-bac4-47e5-a03d-bd478999ea53', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\xb3ea4662dd110470fb1a6833e0cdd9a14326b13a3afc5b60d5555b66a7d479aa', '\xffb3ea4662dd110470fb1a6833e0cdd9a14326b13a3afc5b60d5555b66a7d479aa', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('0b3eca91-761e-474b-8f5d-eae15655e93e', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x4bc86a4f460ed3e1a161d4b8204c8ca07d99e5659ff24e00092fd86fd3d32c09', '\x00f3cc35d44d45bee8', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('8563b3c0-10fb-4b84-b6f2-1c26a75bae63', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\xf306255553a1c878c4790f37fbfde30e8a0063308f4ccd4acc70f3d71e8a3a17', '\xf306255553a1c878c4790f37fbfde30e8a0063308f4ccd4acc70f3d71e8a3a17', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('87971b15-965d-4fc5-8e3c-9adb05c00c6b', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\xdc20538121c4700c28ab9dc72fc3b63243180fbe01a66845cdf4fdac94aa6316', '\x921bb029294760aa005383285a7b3c2818', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x91db040a30321c353b5ac95599a61a07ad42b8e34dea5012af0e37bbee1d488c', '\x85d974fccc1a51ac00752d366bfdca7cd3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\x2a0ceeced58c56404354c4470903848f51b4eacee4c183aac700ed96502bb8cf', '\x85d974fccc1a51ac006440840e3b59e175', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('730757aa-dd72-4de1-ac1b-c068cd59d604', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x2d6dab604ab10ed80987b0f8d5ec94b5cf58bedc72b6976dc69e3119725b133a', '\x85d974fccc1a51ac00327e29013a576c69', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('bcd434b3-8bec-4cf8-bb08-6d039b047402', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\xa098f91f18c1e9961ce6156a3db870135ef22845e3ad57580cfa3e5a33a75647', '\x004c0e5b9f454d2d46', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('bcd434b3-8bec-4cf8-bb08-6d039b047402', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\x9b564fca2e66e19708c5603a1edc7af8d7c3f89e9725c7dd996ccc08558ddebc', '\xff9b564fca2e66e19708c5603a1edc7af8d7c3f89e9725c7dd996ccc08558ddebc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2127-01-01 01:43:06.106588+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(23, 23, 'dumped', '2127-01-01 01:43:06.498732+00', 'overlap.updated', NULL, 'github.com/acme/api', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'b61c8cce-1502-4337-b24e-1ef6fcb13171', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["12dbdbdf-8610-42fd-9111-d18ceaa373bd", "cd384a4d-3dcb-48f1-8b61-55afe1b0ab27"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(24, 24, 'dumped', '2127-01-01 01:43:06.554324+00', 'overlap.ended', NULL, 'github.com/acme/api', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', '8f3eda9e-9387-46b3-9f22-a0ee8e9fdbd0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["cd384a4d-3dcb-48f1-8b61-55afe1b0ab27", "41dd32a9-bac4-47e5-a03d-bd478999ea53"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, 25, 'dumped', '2127-01-01 01:43:06.554423+00', 'overlap.ended', NULL, 'github.com/acme/api', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'b61c8cce-1502-4337-b24e-1ef6fcb13171', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["cd384a4d-3dcb-48f1-8b61-55afe1b0ab27", "12dbdbdf-8610-42fd-9111-d18ceaa373bd"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2127-01-01 01:43:06.554432+00', 'overlap.ended', NULL, 'github.com/acme/api', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'e5105f2c-cfe7-45d6-a262-5c1a57b7c603', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["cd384a4d-3dcb-48f1-8b61-55afe1b0ab27", "730757aa-dd72-4de1-ac1b-c068cd59d604"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, 27, 'dumped', '2127-01-01 01:43:06.59899+00', 'item.abandoned', NULL, 'github.com/acme/api', '730757aa-dd72-4de1-ac1b-c068cd59d604', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(33, 33, 'dumped', '2127-01-01 01:43:06.790512+00', 'item.declared', 'bob', 'github.com/acme/api', 'bcd434b3-8bec-4cf8-bb08-6d039b047402', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, 34, 'dumped', '2127-01-01 01:43:06.792711+00', 'ledger.claim', 'bob', 'github.com/acme/api', 'bcd434b3-8bec-4cf8-bb08-6d039b047402', NULL, '{"owner": "bob", "entryId": "bcd434b3-8bec-4cf8-bb08-6d039b047402", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(35, 35, 'dumped', '2127-01-01 01:43:06.819166+00', 'item.updated', 'bob', 'github.com/acme/api', 'bcd434b3-8bec-4cf8-bb08-6d039b047402', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, 36, 'dumped', '2127-01-01 01:43:06.820672+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', 'bcd434b3-8bec-4cf8-bb08-6d039b047402', NULL, '{"owner": "bob", "entryId": "2624f10c-5805-4b55-ae7e-6bbd6a3ff129", "imported": false, "superseded": [], "closedEntryIds": ["bcd434b3-8bec-4cf8-bb08-6d039b047402"]}'),
	(28, 28, 'dumped', '2127-01-01 01:43:06.743606+00', 'overlap.ended', NULL, 'github.com/acme/api', '730757aa-dd72-4de1-ac1b-c068cd59d604', '45dd043a-da10-4ce8-955f-c4d7d8814a5b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["730757aa-dd72-4de1-ac1b-c068cd59d604", "41dd32a9-bac4-47e5-a03d-bd478999ea53"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2127-01-01 01:43:06.743747+00', 'overlap.ended', NULL, 'github.com/acme/api', '730757aa-dd72-4de1-ac1b-c068cd59d604', 'c94c689c-d35c-428d-b25b-6fc5cf269ac5', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["730757aa-dd72-4de1-ac1b-c068cd59d604", "12dbdbdf-8610-42fd-9111-d18ceaa373bd"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(32, 32, 'dumped', '2127-01-01 01:43:06.77872+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '7e619f73-a613-41cb-a57a-3596ea3bd6ac', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["41dd32a9-bac4-47e5-a03d-bd478999ea53", "8563b3c0-10fb-4b84-b6f2-1c26a75bae63"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(1, 1, 'dumped', '2127-01-01 01:43:05.866515+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 16}'),
	(2, 2, 'dumped', '2127-01-01 01:43:05.968116+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2127-01-01 01:43:06.129833+00', 'item.declared', 'alice', 'github.com/acme/api', '41dd32a9-bac4-47e5-a03d-bd478999ea53', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2127-01-01 01:43:06.146077+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '0b3eca91-761e-474b-8f5d-eae15655e93e', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "41dd32a9-bac4-47e5-a03d-bd478999ea53", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2127-01-01 01:43:06.166284+00', 'item.declared', 'bob', 'github.com/acme/secret', '8563b3c0-10fb-4b84-b6f2-1c26a75bae63', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2127-01-01 01:43:06.18967+00', 'item.declared', 'ci', 'github.com/acme/api', '87971b15-965d-4fc5-8e3c-9adb05c00c6b', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2127-01-01 01:43:06.226061+00', 'item.declared', 'dave', 'github.com/acme/api', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, 9, 'dumped', '2127-01-01 01:43:06.238261+00', 'overlap.opened', NULL, 'github.com/acme/secret', '8563b3c0-10fb-4b84-b6f2-1c26a75bae63', '7e619f73-a613-41cb-a57a-3596ea3bd6ac', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["8563b3c0-10fb-4b84-b6f2-1c26a75bae63", "41dd32a9-bac4-47e5-a03d-bd478999ea53"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(10, 10, 'dumped', '2127-01-01 01:43:06.305526+00', 'item.declared', 'dave', 'github.com/acme/api', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, 11, 'dumped', '2127-01-01 01:43:06.307571+00', 'overlap.opened', NULL, 'github.com/acme/api', '87971b15-965d-4fc5-8e3c-9adb05c00c6b', '6cb1b9bd-a127-4f6e-8f8d-feae40b7a3dd', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["87971b15-965d-4fc5-8e3c-9adb05c00c6b", "41dd32a9-bac4-47e5-a03d-bd478999ea53"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, 12, 'dumped', '2127-01-01 01:43:06.32844+00', 'overlap.opened', NULL, 'github.com/acme/api', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', '1f5d539f-8251-49e7-85bc-b40241a44565', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["12dbdbdf-8610-42fd-9111-d18ceaa373bd", "41dd32a9-bac4-47e5-a03d-bd478999ea53"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, 13, 'dumped', '2127-01-01 01:43:06.33632+00', 'overlap.opened', NULL, 'github.com/acme/api', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', '8f3eda9e-9387-46b3-9f22-a0ee8e9fdbd0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["cd384a4d-3dcb-48f1-8b61-55afe1b0ab27", "41dd32a9-bac4-47e5-a03d-bd478999ea53"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, 14, 'dumped', '2127-01-01 01:43:06.336353+00', 'overlap.opened', NULL, 'github.com/acme/api', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'b61c8cce-1502-4337-b24e-1ef6fcb13171', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["cd384a4d-3dcb-48f1-8b61-55afe1b0ab27", "12dbdbdf-8610-42fd-9111-d18ceaa373bd"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, 15, 'dumped', '2127-01-01 01:43:06.356625+00', 'item.declared', 'dave', 'github.com/acme/api', '730757aa-dd72-4de1-ac1b-c068cd59d604', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(16, 16, 'dumped', '2127-01-01 01:43:06.409661+00', 'overlap.opened', NULL, 'github.com/acme/api', '730757aa-dd72-4de1-ac1b-c068cd59d604', 'e5105f2c-cfe7-45d6-a262-5c1a57b7c603', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["730757aa-dd72-4de1-ac1b-c068cd59d604", "cd384a4d-3dcb-48f1-8b61-55afe1b0ab27"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, 17, 'dumped', '2127-01-01 01:43:06.409677+00', 'overlap.opened', NULL, 'github.com/acme/api', '730757aa-dd72-4de1-ac1b-c068cd59d604', '45dd043a-da10-4ce8-955f-c4d7d8814a5b', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["730757aa-dd72-4de1-ac1b-c068cd59d604", "41dd32a9-bac4-47e5-a03d-bd478999ea53"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, 18, 'dumped', '2127-01-01 01:43:06.40968+00', 'overlap.opened', NULL, 'github.com/acme/api', '730757aa-dd72-4de1-ac1b-c068cd59d604', 'c94c689c-d35c-428d-b25b-6fc5cf269ac5', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["730757aa-dd72-4de1-ac1b-c068cd59d604", "12dbdbdf-8610-42fd-9111-d18ceaa373bd"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, 19, 'dumped', '2127-01-01 01:43:06.450502+00', 'item.updated', 'dave', 'github.com/acme/api', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2127-01-01 01:43:06.459554+00', 'item.finished', 'dave', 'github.com/acme/api', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, 21, 'dumped', '2127-01-01 01:43:06.498702+00', 'overlap.updated', NULL, 'github.com/acme/api', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'c94c689c-d35c-428d-b25b-6fc5cf269ac5', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["12dbdbdf-8610-42fd-9111-d18ceaa373bd", "730757aa-dd72-4de1-ac1b-c068cd59d604"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(31, 31, 'dumped', '2127-01-01 01:43:06.770906+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '6cb1b9bd-a127-4f6e-8f8d-feae40b7a3dd', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["41dd32a9-bac4-47e5-a03d-bd478999ea53", "87971b15-965d-4fc5-8e3c-9adb05c00c6b"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(37, 37, 'dumped', '2127-01-01 01:43:06.845439+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "c532b262-1ba4-4841-b176-064f1e053b35", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(38, 38, 'dumped', '2127-01-01 01:43:06.853437+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "bd32c7df-9d9d-4ae2-91a7-fffedd885d1f", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(22, 22, 'dumped', '2127-01-01 01:43:06.498727+00', 'overlap.updated', NULL, 'github.com/acme/api', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', '1f5d539f-8251-49e7-85bc-b40241a44565', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["12dbdbdf-8610-42fd-9111-d18ceaa373bd", "41dd32a9-bac4-47e5-a03d-bd478999ea53"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, 30, 'dumped', '2127-01-01 01:43:06.762389+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '1f5d539f-8251-49e7-85bc-b40241a44565', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["41dd32a9-bac4-47e5-a03d-bd478999ea53", "12dbdbdf-8610-42fd-9111-d18ceaa373bd"], "acknowledged": [true, false], "sharedAreaCount": 1}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\xd1f6fb8160eb41a114d3cc351277371e0addcc72f1eb159b1f3f6063e1372fa3', 'github.com/acme/api', '{0}', true, '2127-01-01 01:43:06.100207+00');
INSERT INTO public.code_uses VALUES
	(1, '\xecf21e6ca7edc1838b3e1dd251861542201ed4ae03faf02fe9b66bee0387eee6', '\xac868926262ef3ee9651faceee2648f0efa0ce31cc8de192fd92f22ed55e2cf7', '\xf3cc35d44d45bee800aad355d97640e3f4', '\x921bb029294760aa005383285a7b3c2818');
INSERT INTO public.credentials VALUES
	('UCKT7GPSS6EE4W5CREMGX5LSJ4UCPXQNE4EFMKIEOBOTXQ4CP46ND7VG', 'dumped', 'bob', '2127-01-01 01:43:05.957726+00', NULL, '963d4d066864361a', NULL, NULL),
	('UBVIQMMQ5AKZ4ADF44MA4QOJ7BKQMLBZU5VWOSFJDYVDTHNEZF7OJJEK', 'dumped', 'bob-agent', '2127-01-01 01:43:05.957952+00', NULL, '963d4d066864361a', NULL, NULL),
	('UCMVKWIKOMDSVL64VMJA4LAYFT43KVRJBWTAXSLYNOIYCKP2LVQDOGU2', 'dumped', 'dave', '2127-01-01 01:43:05.961108+00', NULL, '96c136cda7039b26', NULL, NULL),
	('UBAEISY2KM77TYBNCRROIJJEBHQO6T7QCFPSRP4YQA2KACSUXWGUXS5D', 'dumped', 'alice', '2127-01-01 01:43:05.963194+00', NULL, 'dcb967c8b69a1a4c', NULL, NULL),
	('UASE7BH5BB4ER3WPGIG6VBQTWZVJOSIHPXBKOJUGH6TKWUBL2QCN3FBY', 'dumped', 'alice-agent', '2127-01-01 01:43:05.963222+00', NULL, 'dcb967c8b69a1a4c', NULL, NULL),
	('UAQXKM3BJYYGV5IKTGDS4AQAFNLBQX25WIVZ2SGEEKPPKZPHNVZRRPXU', 'dumped', 'carol', '2127-01-01 01:43:05.965103+00', NULL, 'ad36a9749bdcc106', NULL, NULL),
	('UA57NRW45AW2URPHKPW6XWMGWLEFOF4Y5S5LUE3AHQMJJSWQLK3CE4JS', 'dumped', 'ci', '2127-01-01 01:43:05.966707+00', NULL, '3556af03d2b30d97', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16922 16590', '7725648800447691054 1', 135);
INSERT INTO public.devices VALUES
	('963d4d066864361a', 'dumped', 'bob', '', 'root@vm', '2127-01-01 01:43:05.955857+00', NULL, NULL),
	('96c136cda7039b26', 'dumped', 'dave', '', 'root@vm', '2127-01-01 01:43:05.960423+00', NULL, NULL),
	('dcb967c8b69a1a4c', 'dumped', 'alice', '', 'root@vm', '2127-01-01 01:43:05.962541+00', NULL, NULL),
	('ad36a9749bdcc106', 'dumped', 'carol', '', 'root@vm', '2127-01-01 01:43:05.964521+00', NULL, NULL),
	('3556af03d2b30d97', 'dumped', 'ci', '', 'root@vm', '2127-01-01 01:43:05.966156+00', NULL, NULL);
INSERT INTO public.epochs VALUES
	('2127-01-01 01:43:04.074423+00', '1798767783.455419 base/16922/16446', true);
INSERT INTO public.item_changes VALUES
	('dumped', '', '736', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '2127-01-01 01:43:06.133483+00'),
	('dumped', 'github.com/acme/api', '736', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '2127-01-01 01:43:06.133719+00'),
	('dumped', 'github.com/acme/api', '738', '0b3eca91-761e-474b-8f5d-eae15655e93e', '2127-01-01 01:43:06.146513+00'),
	('dumped', '', '739', '8563b3c0-10fb-4b84-b6f2-1c26a75bae63', '2127-01-01 01:43:06.166798+00'),
	('dumped', 'github.com/acme/secret', '739', '8563b3c0-10fb-4b84-b6f2-1c26a75bae63', '2127-01-01 01:43:06.166817+00'),
	('dumped', 'github.com/acme/api', '743', '87971b15-965d-4fc5-8e3c-9adb05c00c6b', '2127-01-01 01:43:06.20139+00'),
	('dumped', 'github.com/acme/api', '747', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', '2127-01-01 01:43:06.240079+00'),
	('dumped', 'github.com/acme/api', '752', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', '2127-01-01 01:43:06.308862+00'),
	('dumped', 'github.com/acme/api', '761', '730757aa-dd72-4de1-ac1b-c068cd59d604', '2127-01-01 01:43:06.400507+00'),
	('dumped', 'github.com/acme/api', '766', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', '2127-01-01 01:43:06.451068+00'),
	('dumped', 'github.com/acme/api', '768', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', '2127-01-01 01:43:06.460041+00'),
	('dumped', 'github.com/acme/api', '776', '730757aa-dd72-4de1-ac1b-c068cd59d604', '2127-01-01 01:43:06.600174+00'),
	('dumped', 'github.com/acme/api', '788', 'bcd434b3-8bec-4cf8-bb08-6d039b047402', '2127-01-01 01:43:06.790904+00'),
	('dumped', 'github.com/acme/api', '794', 'bcd434b3-8bec-4cf8-bb08-6d039b047402', '2127-01-01 01:43:06.819565+00');
INSERT INTO public.items VALUES
	('41dd32a9-bac4-47e5-a03d-bd478999ea53', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\xa02bf2541f7a38c413d5e412b6950783e6f13827ebbfc508c4c81991b295e693', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'active', 0, 1, 0, '2127-01-01 01:43:06.128937+00', '2127-01-01 01:43:06.128937+00', '2127-01-01 01:58:06.128937+00', '2127-01-01 01:58:06.128937+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL, 4862),
	('0b3eca91-761e-474b-8f5d-eae15655e93e', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', 'a36195e804f345c2a4e0fe08fcf59aec', '\xec663ff96dc3bcfdb488a1e8cf9cabca6ad8bbb91d2824dddfe774658302c9fa', NULL, NULL, NULL, NULL, NULL, NULL, '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'github.com/acme/api', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'active', 0, 1, 0, '2127-01-01 01:43:06.145883+00', '2127-01-01 01:43:06.145883+00', '2127-01-01 01:58:06.145883+00', '2127-01-01 01:58:06.145883+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2550),
	('8563b3c0-10fb-4b84-b6f2-1c26a75bae63', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', 'c096b914e3bd4abfa8ee08039826d165', '\x82acf6c3d9fc8b1ed14b013a8e0348c7420ef99235bb2313785953cac42fdf94', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '8563b3c0-10fb-4b84-b6f2-1c26a75bae63', 'active', 0, 1, 0, '2127-01-01 01:43:06.166088+00', '2127-01-01 01:43:06.166088+00', '2127-01-01 01:58:06.166088+00', '2127-01-01 01:58:06.166088+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL, 2620),
	('87971b15-965d-4fc5-8e3c-9adb05c00c6b', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '1ac26928067041c1bf666fd756e71e55', '\xed359bc098c08a7bf41b06ca5eb3c1a72e31de6d2f62fddfe6915d8e04050f51', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '87971b15-965d-4fc5-8e3c-9adb05c00c6b', 'active', 0, 1, 0, '2127-01-01 01:43:06.188816+00', '2127-01-01 01:43:06.188816+00', '2127-01-02 01:43:06.188816+00', '2127-01-02 01:43:06.188816+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2589),
	('12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '01830f45e67b43cb96e07965ca92582b', '\x03b0b3d21b31d6f5d5e95488cce9dc394f7225ae340bf5105ae33f4d39b18d81', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'paused', 4, 2, 1, '2127-01-01 01:43:06.224722+00', '2127-01-01 01:43:06.450286+00', '2127-01-02 01:43:06.450276+00', '2127-01-01 01:58:06.224722+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '31dab739dd1f4f8d85a3682e4875a289', '\x826153257dfcd2ecd06f6e2e801556d5f9cac8d279dba81930ff04a26c5260f4', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'finished', 0, 2, 0, '2127-01-01 01:43:06.30463+00', '2127-01-01 01:43:06.459101+00', '2127-01-01 01:58:06.30463+00', '2127-01-01 01:58:06.30463+00', '2127-01-01 01:43:06.459101+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('730757aa-dd72-4de1-ac1b-c068cd59d604', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '035a3ae3e0bb44179cdab769fa7ebc74', '\x06a5f4689d1af645fd079e7d35c0334bd01b563cda29977ccb0726f996029619', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, '730757aa-dd72-4de1-ac1b-c068cd59d604', 'abandoned', 0, 2, 0, '2127-01-01 01:43:06.352974+00', '2127-01-01 01:43:06.537638+00', '2127-01-01 01:43:06.537638+00', '2127-01-01 01:43:06.537638+00', '2127-01-01 01:43:06.537638+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('bcd434b3-8bec-4cf8-bb08-6d039b047402', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:bcd434b3-8bec-4cf8-bb08-6d039b047402', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, 'bcd434b3-8bec-4cf8-bb08-6d039b047402', 'active', 1, 2, 1, '2127-01-01 01:43:06.790349+00', '2127-01-01 01:43:06.819051+00', '2127-01-01 05:43:06.816035+00', '2127-01-01 05:43:06.786731+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 3293);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('2624f10c-5805-4b55-ae7e-6bbd6a3ff129', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\xbf9baf68117d26f52b53310a30a0f52f6283c8ac2191dc1ff02b79d8ec68ef5b', NULL, 'story', '{2624f10c-5805-4b55-ae7e-6bbd6a3ff129,bcd434b3-8bec-4cf8-bb08-6d039b047402,bcd434b3-8bec-4cf8-bb08-6d039b047402}', 'bcd434b3-8bec-4cf8-bb08-6d039b047402', true, '{bcd434b3-8bec-4cf8-bb08-6d039b047402}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2127-01-01T05:43:06.816035Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/bcd434b3-8bec-4cf8-bb08-6d039b047402","url":"workreg://dumped/ledger/2624f10c-5805-4b55-ae7e-6bbd6a3ff129","createdAt":"2127-01-01T01:43:06.816035Z","author":"bob","earlierUrls":["workreg://dumped/ledger/bcd434b3-8bec-4cf8-bb08-6d039b047402"],"itemId":"bcd434b3-8bec-4cf8-bb08-6d039b047402"}', '2127-01-01 01:43:06.816035+00', DEFAULT),
	('bcd434b3-8bec-4cf8-bb08-6d039b047402', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x7ec82de8de89956dfa0794f205a7792bb718631b1fd760b35eb436c602e4b8aa', NULL, 'story', '{bcd434b3-8bec-4cf8-bb08-6d039b047402,bcd434b3-8bec-4cf8-bb08-6d039b047402}', 'bcd434b3-8bec-4cf8-bb08-6d039b047402', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2127-01-01T05:43:06.786731Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/bcd434b3-8bec-4cf8-bb08-6d039b047402","createdAt":"2127-01-01T01:43:06.786731Z","author":"bob","itemId":"bcd434b3-8bec-4cf8-bb08-6d039b047402"}', '2127-01-01 01:43:06.786731+00', DEFAULT),
	('c532b262-1ba4-4841-b176-064f1e053b35', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x6a45e917efd9fe5b11217c0585ad10a7da9887e78e02c306b779eb8a6eeb8314', NULL, 'story', '{c532b262-1ba4-4841-b176-064f1e053b35}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/c532b262-1ba4-4841-b176-064f1e053b35","createdAt":"2127-01-01T01:43:06.842168Z","author":"bob"}', '2127-01-01 01:43:06.842168+00', DEFAULT),
	('bd32c7df-9d9d-4ae2-91a7-fffedd885d1f', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xfdd725f223caa765575ada15d08959d8fc86b24e04a4a62b23d2cc0e0aa55352', NULL, 'story', '{bd32c7df-9d9d-4ae2-91a7-fffedd885d1f}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/bd32c7df-9d9d-4ae2-91a7-fffedd885d1f","createdAt":"2127-01-01T01:43:06.851014Z","author":"bob"}', '2127-01-01 01:43:06.851014+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2127-01-01 01:43:03.605839+00'),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2127-01-01 01:43:03.605839+00'),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2127-01-01 01:43:03.605839+00'),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2127-01-01 01:43:03.605839+00'),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2127-01-01 01:43:03.605839+00'),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2127-01-01 01:43:03.605839+00'),
	('0007_sending.sql', '2aee81bff280ad53d740a1be652a9d53f0f21a6ea3aa7a7b421cc5254c78a467', '2127-01-01 01:43:03.605839+00'),
	('0008_batches.sql', 'd11680942ffba4e0e794178fbe85bba892f71d087769c5567bc06563ba38043a', '2127-01-01 01:43:03.605839+00'),
	('0009_epochs.sql', '65e9db493801ff6de0d6b40892a98b42cb36c93246cc001a5c3891e79be3de4c', '2127-01-01 01:43:03.605839+00'),
	('0010_outbox.sql', 'ea69dc96ddd5069a9fc363ada6b06d7430725b1d399de2e685221a05b77287be', '2127-01-01 01:43:03.605839+00');
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "repos": ["*"], "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x246d0519bde1468149a6dd479712021ad5cc1067281e65265b284fc67028991189d787f8008b4bd49c9092b99082a15d4cbf00d47fa0a58483fab981', 1, '2127-01-01 01:43:05.855807+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('6cb1b9bd-a127-4f6e-8f8d-feae40b7a3dd', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '87971b15-965d-4fc5-8e3c-9adb05c00c6b', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\x448de2eb6f44874b78a0cb21ce604da9', 'the same file', NULL, '{76245577237184049,216807867084840530}', '{76245577237184049,216807867084840529,216807867084840530}'),
	('6cb1b9bd-a127-4f6e-8f8d-feae40b7a3dd', '87971b15-965d-4fc5-8e3c-9adb05c00c6b', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\x4f5fe68ec17f9176c1a3aee172678f07', 'the same file', NULL, '{76245577237184049,216807867084840530}', NULL),
	('7e619f73-a613-41cb-a57a-3596ea3bd6ac', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '8563b3c0-10fb-4b84-b6f2-1c26a75bae63', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\x207ab58cae95a0863ed31ad516c3a896', 'the same service', NULL, '{211797390128689142,230734468507322281}', '{211797390128689141,211797390128689142,230734468507322281}'),
	('7e619f73-a613-41cb-a57a-3596ea3bd6ac', '8563b3c0-10fb-4b84-b6f2-1c26a75bae63', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\xea259fb085459ad23b43c37bffa15a03', 'the same service', NULL, '{211797390128689142,230734468507322281}', NULL),
	('45dd043a-da10-4ce8-955f-c4d7d8814a5b', '730757aa-dd72-4de1-ac1b-c068cd59d604', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{153248975763417237,277207932134725938}', NULL),
	('8f3eda9e-9387-46b3-9f22-a0ee8e9fdbd0', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{181493659026113506,254132036445095477}', NULL),
	('8f3eda9e-9387-46b3-9f22-a0ee8e9fdbd0', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{181493659026113506,254132036445095477}', NULL),
	('b61c8cce-1502-4337-b24e-1ef6fcb13171', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('e5105f2c-cfe7-45d6-a262-5c1a57b7c603', '730757aa-dd72-4de1-ac1b-c068cd59d604', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('e5105f2c-cfe7-45d6-a262-5c1a57b7c603', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', '730757aa-dd72-4de1-ac1b-c068cd59d604', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('45dd043a-da10-4ce8-955f-c4d7d8814a5b', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '730757aa-dd72-4de1-ac1b-c068cd59d604', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{153248975763417237,277207932134725938}', NULL),
	('c94c689c-d35c-428d-b25b-6fc5cf269ac5', '730757aa-dd72-4de1-ac1b-c068cd59d604', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('c94c689c-d35c-428d-b25b-6fc5cf269ac5', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', '730757aa-dd72-4de1-ac1b-c068cd59d604', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('1f5d539f-8251-49e7-85bc-b40241a44565', '41dd32a9-bac4-47e5-a03d-bd478999ea53', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\x76ae5638db8a424cdc33b5d37d812b7a', 'a file within the other side''s directory or glob', NULL, '{5399380041620294,47278015747106825}', '{5399380041620293,5399380041620294,47278015747106825}'),
	('1f5d539f-8251-49e7-85bc-b40241a44565', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\xb82c6a33f17a1bbd96f02257ab4d9f09', 'a file within the other side''s directory or glob', NULL, '{5399380041620294,47278015747106825}', NULL),
	('b61c8cce-1502-4337-b24e-1ef6fcb13171', 'cd384a4d-3dcb-48f1-8b61-55afe1b0ab27', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 14, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2127-01-01 01:43:05.954674+00', '2127-01-01 01:43:05.954674+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2127-01-01 01:43:05.954787+00', '2127-01-01 01:43:05.954787+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2127-01-01 01:43:05.954792+00', '2127-01-01 01:43:05.954792+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2127-01-01 01:43:05.954794+00', '2127-01-01 01:43:05.954794+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2127-01-01 01:43:05.954796+00', '2127-01-01 01:43:05.954796+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2127-01-01 01:43:05.954799+00', '2127-01-01 01:43:05.954799+00'),
	('dumped', 'ci', 'ci', false, NULL, '2127-01-01 01:43:05.954801+00', '2127-01-01 01:43:05.954801+00');
INSERT INTO public.tokens VALUES
	('\x7375d29de3996db3fb27c21ccb43275472918d92d48affa702d5b51c9ada8c4f', 'bearer', 'dumped', 'bob', NULL, NULL, '963d4d066864361a', NULL),
	('\xd39160967711dad8230a2594a2769267f59aaf9efc0bb60ca22ac030d4c9b12f', 'bearer', 'dumped', 'bob-agent', NULL, NULL, '963d4d066864361a', NULL),
	('\x2eaadf9c83b136169006f0bf4727377e077c0916123891fa19834541e4879c19', 'bearer', 'dumped', 'dave', NULL, NULL, '96c136cda7039b26', NULL),
	('\x149e63173138a744fa9d1ba2e8f04a5b3de679a7c22bacea0203694e267f9cc4', 'bearer', 'dumped', 'alice', NULL, NULL, 'dcb967c8b69a1a4c', NULL),
	('\xa2c5154e93d94ff5fb9ea857de1777e675379f74b8390b36490481bd3ef0972b', 'bearer', 'dumped', 'alice-agent', NULL, NULL, 'dcb967c8b69a1a4c', NULL),
	('\x5265d745a4c82b9c2a67b689716a12402fa81ecbef41e14ff047201c06a574c7', 'bearer', 'dumped', 'carol', NULL, NULL, 'ad36a9749bdcc106', NULL),
	('\xa4398866c152da9ced8bb7afa520784081ef02006cff9e5b91f8a58860c80432', 'bearer', 'dumped', 'ci', NULL, NULL, '3556af03d2b30d97', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '7e619f73-a613-41cb-a57a-3596ea3bd6ac', '2127-01-01 01:43:06.235849+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'service', 'the same service', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 2, '6cb1b9bd-a127-4f6e-8f8d-feae40b7a3dd', '2127-01-01 01:43:06.300553+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'path', 'the same file', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 3, '1f5d539f-8251-49e7-85bc-b40241a44565', '2127-01-01 01:43:06.326425+00', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 4, '8f3eda9e-9387-46b3-9f22-a0ee8e9fdbd0', '2127-01-01 01:43:06.335762+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 5, '45dd043a-da10-4ce8-955f-c4d7d8814a5b', '2127-01-01 01:43:06.409086+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 6, '1f5d539f-8251-49e7-85bc-b40241a44565', '2127-01-01 01:43:06.465673+00', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 7, '8f3eda9e-9387-46b3-9f22-a0ee8e9fdbd0', '2127-01-01 01:43:06.54895+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'finished', NULL),
	('dumped', 8, '45dd043a-da10-4ce8-955f-c4d7d8814a5b', '2127-01-01 01:43:06.74251+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'abandoned', NULL),
	('dumped', 9, '1f5d539f-8251-49e7-85bc-b40241a44565', '2127-01-01 01:43:06.760616+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 10, '1f5d539f-8251-49e7-85bc-b40241a44565', '2127-01-01 01:43:06.760616+00', '12dbdbdf-8610-42fd-9111-d18ceaa373bd', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 11, '6cb1b9bd-a127-4f6e-8f8d-feae40b7a3dd', '2127-01-01 01:43:06.770127+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'path', 'the same file', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 12, '7e619f73-a613-41cb-a57a-3596ea3bd6ac', '2127-01-01 01:43:06.77808+00', '41dd32a9-bac4-47e5-a03d-bd478999ea53', 'medium', 'service', 'the same service', false, true, false, NULL, NULL, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2127-01-01 01:48:06.857213+00');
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
