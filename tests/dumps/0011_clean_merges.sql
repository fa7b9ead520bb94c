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
CREATE TABLE public.clean_merges (
    item_id uuid NOT NULL,
    other_id uuid NOT NULL,
    org text NOT NULL,
    repo text NOT NULL,
    pair text NOT NULL,
    merged_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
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
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2127-01-01 04:01:28.111426+00', '{8590650834542245,8590650834542246,47278015747106825}', NULL, NULL),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2127-01-01 04:01:28.115998+00', '{15827838891140009,15827838891140010,76245577237184049}', NULL, NULL);
INSERT INTO public.areas VALUES
	('88511ad7-312d-4fa5-a503-367ad20dcaa9', 'declared', 0, 'dumped', 'glob', 'glob', 'docs/**/*.md', '\x7169bda30faf79db25574eaa19da7bca976089e6b5c039f43753a386eb965ea5', '\x008594993850c90b3f', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('88511ad7-312d-4fa5-a503-367ad20dcaa9', 'declared', 1, 'dumped', 'service', 'service', 'mail', '\x0abed482a75a381a5f8a3fc915fce573ef3e162cc2e8a28f9a3db6f84c2a4cda', '\x0abed482a75a381a5f8a3fc915fce573ef3e162cc2e8a28f9a3db6f84c2a4cda', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('88511ad7-312d-4fa5-a503-367ad20dcaa9', 'observed', 0, 'dumped', 'symbol', 'symbol', 'auth/auth.go#Verify', '\x45e892351e075f8750486120b922c2ddb76ae4dc4dc96fb90f3d9b4e115100f1', '\x083ddc4e7d495fea008f4db6e9ce106766', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2', NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('88511ad7-312d-4fa5-a503-367ad20dcaa9', 'observed', 1, 'dumped', 'secret', NULL, NULL, '\xfb521a9e2410b65a21fb17cc3bdb40199c6f15238571ec664f1fed71e5f45ae5', '\xfffb521a9e2410b65a21fb17cc3bdb40199c6f15238571ec664f1fed71e5f45ae5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('2cdbbdf7-5de3-49b8-abc7-be0baad35e13', 'declared', 0, 'dumped', 'directory', 'directory', 'web', '\x508e65959ba55a864a75f4742e32bffcc171164d5a9969daba0ce02bda7c7f08', '\x0047974dc2f44b25d7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('bf1d054c-e68d-456c-8159-5851e53f0c56', 'declared', 0, 'dumped', 'service', 'service', 'mail', '\x0abed482a75a381a5f8a3fc915fce573ef3e162cc2e8a28f9a3db6f84c2a4cda', '\x0abed482a75a381a5f8a3fc915fce573ef3e162cc2e8a28f9a3db6f84c2a4cda', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('87774cc2-0d2c-4d3c-9058-c4db0754e319', 'declared', 0, 'dumped', 'path', 'path', 'auth/auth.go', '\xd162f14cb284cc0f44fffeb66386fac8590de416e1413bb8f95cfe89cbfd6ddc', '\x083ddc4e7d495fea008f4db6e9ce106766', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'declared', 0, 'dumped', 'path', 'path', 'docs/0.md', '\x91f3d08edca4b755cc2289a8cf821ee209837269e62be6dce0f84ff48546ce72', '\x8594993850c90b3f002b2e5c8f054addab', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('e316da70-19af-48ee-8c61-48744f77b936', 'declared', 0, 'dumped', 'path', 'path', 'docs/1.md', '\xc2fc44cc18ccf46e3f4bbcdd39e041fd11901bf95920c4cb41fd431edc09c17f', '\x8594993850c90b3f00cc7613da7f261447', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'declared', 0, 'dumped', 'path', 'path', 'docs/2.md', '\x25bf1dc980a8a15619ceef74546c9ee1efa1dd4fab30625a8fb25eba7f66f845', '\x8594993850c90b3f00e631bfa3d371ad1a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', 'declared', 0, 'dumped', 'glob', 'glob', 'src/**', '\x7af99acbd80160003ea7111038a85eaa025607b286a0317d07e3dff516c92945', '\x00aefb8da82d0228cd', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false),
	('fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', 'declared', 1, 'dumped', 'crate', 'crate', 'parser', '\x587826d355196611bb0065a9861ff4667d1317c55658ddf4047f4b04b3a3e549', '\xff587826d355196611bb0065a9861ff4667d1317c55658ddf4047f4b04b3a3e549', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(3, 3, 'dumped', '2127-01-01 04:01:27.981508+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(23, 23, 'dumped', '2127-01-01 04:01:28.081556+00', 'overlap.updated', NULL, 'github.com/acme/api', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '34b29e31-87c6-4e98-bb9c-90db8e097f25', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5cb02ae6-bc3f-4842-b766-faebd9a8ec34", "ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(31, 31, 'dumped', '2127-01-01 04:01:28.115721+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '88511ad7-312d-4fa5-a503-367ad20dcaa9', '7f9c6beb-d301-4d92-ac0c-d12c751d69e0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["88511ad7-312d-4fa5-a503-367ad20dcaa9", "87774cc2-0d2c-4d3c-9058-c4db0754e319"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(37, 37, 'dumped', '2127-01-01 04:01:28.155934+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "6ce819ee-7207-45e1-b874-df5681ebbb91", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(38, 38, 'dumped', '2127-01-01 04:01:28.160485+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "b22ae049-96b0-45b7-8ebe-98c55910f5fe", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(24, 24, 'dumped', '2127-01-01 04:01:28.090204+00', 'item.abandoned', NULL, 'github.com/acme/api', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(25, 25, 'dumped', '2127-01-01 04:01:28.094096+00', 'overlap.ended', NULL, 'github.com/acme/api', 'e316da70-19af-48ee-8c61-48744f77b936', '229b557e-cba4-465f-a19b-24498297dcae', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["e316da70-19af-48ee-8c61-48744f77b936", "88511ad7-312d-4fa5-a503-367ad20dcaa9"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, 26, 'dumped', '2127-01-01 04:01:28.094166+00', 'overlap.ended', NULL, 'github.com/acme/api', 'e316da70-19af-48ee-8c61-48744f77b936', 'af831637-3fff-4fcc-a0d5-f65c618026c2', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["e316da70-19af-48ee-8c61-48744f77b936", "ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(27, 27, 'dumped', '2127-01-01 04:01:28.094168+00', 'overlap.ended', NULL, 'github.com/acme/api', 'e316da70-19af-48ee-8c61-48744f77b936', '272d3485-89ea-4366-a37a-5853a252beef', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["e316da70-19af-48ee-8c61-48744f77b936", "5cb02ae6-bc3f-4842-b766-faebd9a8ec34"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(32, 32, 'dumped', '2127-01-01 04:01:28.120372+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '88511ad7-312d-4fa5-a503-367ad20dcaa9', '3ab81d2c-b2e8-418e-bad0-987c9ae313c3', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["88511ad7-312d-4fa5-a503-367ad20dcaa9", "bf1d054c-e68d-456c-8159-5851e53f0c56"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(35, 35, 'dumped', '2127-01-01 04:01:28.146354+00', 'item.updated', 'bob', 'github.com/acme/api', 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(36, 36, 'dumped', '2127-01-01 04:01:28.147813+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', NULL, '{"owner": "bob", "entryId": "eef93aef-d375-41e6-b0c4-d90cff1fe0c5", "imported": false, "superseded": [], "closedEntryIds": ["fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f"]}'),
	(1, 1, 'dumped', '2127-01-01 04:01:27.875142+00', 'org.applied', 'operator:root@vm', NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "restored": [], "changeCount": 16}'),
	(2, 2, 'dumped', '2127-01-01 04:01:27.923632+00', 'credentials.issued', 'operator:root@vm', NULL, NULL, NULL, '{"principals": ["bob", "bob-agent", "dave", "alice", "alice-agent", "carol", "ci"], "principalCount": 7}'),
	(4, 4, 'dumped', '2127-01-01 04:01:27.989493+00', 'item.declared', 'alice', 'github.com/acme/api', '88511ad7-312d-4fa5-a503-367ad20dcaa9', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, 5, 'dumped', '2127-01-01 04:01:27.996628+00', 'item.declared', 'alice-agent', 'github.com/acme/api', '2cdbbdf7-5de3-49b8-abc7-be0baad35e13', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "88511ad7-312d-4fa5-a503-367ad20dcaa9", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, 6, 'dumped', '2127-01-01 04:01:28.00504+00', 'item.declared', 'bob', 'github.com/acme/secret', 'bf1d054c-e68d-456c-8159-5851e53f0c56', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, 7, 'dumped', '2127-01-01 04:01:28.012725+00', 'item.declared', 'ci', 'github.com/acme/api', '87774cc2-0d2c-4d3c-9058-c4db0754e319', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, 8, 'dumped', '2127-01-01 04:01:28.023644+00', 'item.declared', 'dave', 'github.com/acme/api', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, 9, 'dumped', '2127-01-01 04:01:28.02617+00', 'overlap.opened', NULL, 'github.com/acme/api', '87774cc2-0d2c-4d3c-9058-c4db0754e319', '7f9c6beb-d301-4d92-ac0c-d12c751d69e0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["87774cc2-0d2c-4d3c-9058-c4db0754e319", "88511ad7-312d-4fa5-a503-367ad20dcaa9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(10, 10, 'dumped', '2127-01-01 04:01:28.029591+00', 'item.declared', 'dave', 'github.com/acme/api', 'e316da70-19af-48ee-8c61-48744f77b936', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(11, 11, 'dumped', '2127-01-01 04:01:28.035646+00', 'overlap.opened', NULL, 'github.com/acme/secret', 'bf1d054c-e68d-456c-8159-5851e53f0c56', '3ab81d2c-b2e8-418e-bad0-987c9ae313c3', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["bf1d054c-e68d-456c-8159-5851e53f0c56", "88511ad7-312d-4fa5-a503-367ad20dcaa9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, 12, 'dumped', '2127-01-01 04:01:28.038841+00', 'item.declared', 'dave', 'github.com/acme/api', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(13, 13, 'dumped', '2127-01-01 04:01:28.046526+00', 'overlap.opened', NULL, 'github.com/acme/api', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '15594f60-b901-4f5a-9c0c-b993fec660d0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["5cb02ae6-bc3f-4842-b766-faebd9a8ec34", "88511ad7-312d-4fa5-a503-367ad20dcaa9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, 14, 'dumped', '2127-01-01 04:01:28.046536+00', 'overlap.opened', NULL, 'github.com/acme/api', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '272d3485-89ea-4366-a37a-5853a252beef', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5cb02ae6-bc3f-4842-b766-faebd9a8ec34", "e316da70-19af-48ee-8c61-48744f77b936"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(15, 15, 'dumped', '2127-01-01 04:01:28.046538+00', 'overlap.opened', NULL, 'github.com/acme/api', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '34b29e31-87c6-4e98-bb9c-90db8e097f25', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5cb02ae6-bc3f-4842-b766-faebd9a8ec34", "ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, 16, 'dumped', '2127-01-01 04:01:28.05718+00', 'overlap.opened', NULL, 'github.com/acme/api', 'e316da70-19af-48ee-8c61-48744f77b936', '229b557e-cba4-465f-a19b-24498297dcae', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["e316da70-19af-48ee-8c61-48744f77b936", "88511ad7-312d-4fa5-a503-367ad20dcaa9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, 17, 'dumped', '2127-01-01 04:01:28.057192+00', 'overlap.opened', NULL, 'github.com/acme/api', 'e316da70-19af-48ee-8c61-48744f77b936', 'af831637-3fff-4fcc-a0d5-f65c618026c2', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["e316da70-19af-48ee-8c61-48744f77b936", "ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, 18, 'dumped', '2127-01-01 04:01:28.057194+00', 'overlap.opened', NULL, 'github.com/acme/api', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'b0e58625-18fd-4b4a-8b79-d7ff1b917c78', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f", "88511ad7-312d-4fa5-a503-367ad20dcaa9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, 19, 'dumped', '2127-01-01 04:01:28.069522+00', 'item.updated', 'dave', 'github.com/acme/api', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, 20, 'dumped', '2127-01-01 04:01:28.073567+00', 'item.finished', 'dave', 'github.com/acme/api', 'e316da70-19af-48ee-8c61-48744f77b936', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(30, 30, 'dumped', '2127-01-01 04:01:28.111006+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', '88511ad7-312d-4fa5-a503-367ad20dcaa9', '15594f60-b901-4f5a-9c0c-b993fec660d0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["88511ad7-312d-4fa5-a503-367ad20dcaa9", "5cb02ae6-bc3f-4842-b766-faebd9a8ec34"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(33, 33, 'dumped', '2127-01-01 04:01:28.127377+00', 'item.declared', 'bob', 'github.com/acme/api', 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(34, 34, 'dumped', '2127-01-01 04:01:28.128761+00', 'ledger.claim', 'bob', 'github.com/acme/api', 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', NULL, '{"owner": "bob", "entryId": "fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(21, 21, 'dumped', '2127-01-01 04:01:28.081541+00', 'overlap.updated', NULL, 'github.com/acme/api', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '15594f60-b901-4f5a-9c0c-b993fec660d0', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["5cb02ae6-bc3f-4842-b766-faebd9a8ec34", "88511ad7-312d-4fa5-a503-367ad20dcaa9"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, 22, 'dumped', '2127-01-01 04:01:28.081554+00', 'overlap.updated', NULL, 'github.com/acme/api', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '272d3485-89ea-4366-a37a-5853a252beef', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["5cb02ae6-bc3f-4842-b766-faebd9a8ec34", "e316da70-19af-48ee-8c61-48744f77b936"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, 28, 'dumped', '2127-01-01 04:01:28.099376+00', 'overlap.ended', NULL, 'github.com/acme/api', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'b0e58625-18fd-4b4a-8b79-d7ff1b917c78', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f", "88511ad7-312d-4fa5-a503-367ad20dcaa9"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, 29, 'dumped', '2127-01-01 04:01:28.099427+00', 'overlap.ended', NULL, 'github.com/acme/api', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', '34b29e31-87c6-4e98-bb9c-90db8e097f25', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f", "5cb02ae6-bc3f-4842-b766-faebd9a8ec34"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x2ec8625649438b9ca825b31553db2988640793fc47ce8407ac6681d3903a6142', 'github.com/acme/api', '{0}', true, '2127-01-01 04:01:27.977325+00');
INSERT INTO public.code_uses VALUES
	(1, '\x5fa58704af1bd38939fba5895b4f3de878d0b2601c624955dc3d5e5365f360b9', '\x45e892351e075f8750486120b922c2ddb76ae4dc4dc96fb90f3d9b4e115100f1', '\x47974dc2f44b25d70046f504e96357c2d6', '\x083ddc4e7d495fea008f4db6e9ce106766');
INSERT INTO public.credentials VALUES
	('UDAZV6ABUFOWSXS6URZIGCBEFG7QGJULL2J3DHN6R3FFGQ5MWXJGK6MO', 'dumped', 'bob', '2127-01-01 04:01:27.919255+00', NULL, '94adf8f5ad3e117a', NULL, NULL),
	('UC5QLKXMANFUQNMDC6I7I25M3WX3PECCPGGS2CHNYIEYADFH5UAXEC66', 'dumped', 'bob-agent', '2127-01-01 04:01:27.919378+00', NULL, '94adf8f5ad3e117a', NULL, NULL),
	('UCO3C4EM6RVWGE7SP3ZI5TVS6OAUW5VKTLB6NIOWVVEPA2JYBBHESBPR', 'dumped', 'dave', '2127-01-01 04:01:27.920739+00', NULL, '789829b7e3eca2af', NULL, NULL),
	('UCGFF3HP6SPP4UH7JFVKSNFKQQS2RODSD46LJJF3ZCQNMROON5IMIKL2', 'dumped', 'alice', '2127-01-01 04:01:27.921484+00', NULL, '7247da5c1b8f8029', NULL, NULL),
	('UATJGVTVZZ4KMH4YBTCJB3R3EVUC7VFYQMM6REIJIEGPIK4AXZVZPMLI', 'dumped', 'alice-agent', '2127-01-01 04:01:27.921495+00', NULL, '7247da5c1b8f8029', NULL, NULL),
	('UAM67EDG4PT6NYSL6VIW5LXPMSWLCZDCK4TBCZUTM3GXJDRSD44ORRJX', 'dumped', 'carol', '2127-01-01 04:01:27.922281+00', NULL, '623357863337dc16', NULL, NULL),
	('UB66Y6DLJK4C53BRTYKUX7WKQNST4TG6DYQEPCPERLQ62UVME7FSX5F2', 'dumped', 'ci', '2127-01-01 04:01:27.922997+00', NULL, '654bcdecb30c069e', NULL, NULL);
INSERT INTO public.database_identity VALUES
	('16932 16590', '7725684460244326773 1', 138);
INSERT INTO public.devices VALUES
	('94adf8f5ad3e117a', 'dumped', 'bob', '', 'root@vm', '2127-01-01 04:01:27.918387+00', NULL, NULL),
	('789829b7e3eca2af', 'dumped', 'dave', '', 'root@vm', '2127-01-01 04:01:27.920433+00', NULL, NULL),
	('7247da5c1b8f8029', 'dumped', 'alice', '', 'root@vm', '2127-01-01 04:01:27.921225+00', NULL, NULL),
	('623357863337dc16', 'dumped', 'carol', '', 'root@vm', '2127-01-01 04:01:27.921997+00', NULL, NULL),
	('654bcdecb30c069e', 'dumped', 'ci', '', 'root@vm', '2127-01-01 04:01:27.922749+00', NULL, NULL);
INSERT INTO public.epochs VALUES
	('2127-01-01 04:01:26.329145+00', '1798776085.944807 base/16932/16446', true);
INSERT INTO public.item_changes VALUES
	('dumped', '', '736', '88511ad7-312d-4fa5-a503-367ad20dcaa9', '2127-01-01 04:01:27.990538+00'),
	('dumped', 'github.com/acme/api', '736', '88511ad7-312d-4fa5-a503-367ad20dcaa9', '2127-01-01 04:01:27.990615+00'),
	('dumped', 'github.com/acme/api', '738', '2cdbbdf7-5de3-49b8-abc7-be0baad35e13', '2127-01-01 04:01:27.997799+00'),
	('dumped', '', '741', 'bf1d054c-e68d-456c-8159-5851e53f0c56', '2127-01-01 04:01:28.006901+00'),
	('dumped', 'github.com/acme/secret', '741', 'bf1d054c-e68d-456c-8159-5851e53f0c56', '2127-01-01 04:01:28.006975+00'),
	('dumped', 'github.com/acme/api', '744', '87774cc2-0d2c-4d3c-9058-c4db0754e319', '2127-01-01 04:01:28.012999+00'),
	('dumped', 'github.com/acme/api', '748', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '2127-01-01 04:01:28.023905+00'),
	('dumped', 'github.com/acme/api', '752', 'e316da70-19af-48ee-8c61-48744f77b936', '2127-01-01 04:01:28.029862+00'),
	('dumped', 'github.com/acme/api', '755', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', '2127-01-01 04:01:28.039155+00'),
	('dumped', 'github.com/acme/api', '763', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '2127-01-01 04:01:28.069866+00'),
	('dumped', 'github.com/acme/api', '765', 'e316da70-19af-48ee-8c61-48744f77b936', '2127-01-01 04:01:28.073996+00'),
	('dumped', 'github.com/acme/api', '771', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', '2127-01-01 04:01:28.090543+00'),
	('dumped', 'github.com/acme/api', '784', 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', '2127-01-01 04:01:28.127731+00'),
	('dumped', 'github.com/acme/api', '790', 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', '2127-01-01 04:01:28.146985+00');
INSERT INTO public.items VALUES
	('88511ad7-312d-4fa5-a503-367ad20dcaa9', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x3c3d73f7093aa15d4e7c6e68751761540481e0fbb4ed68cfc643cdd8898c3894', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'active', 0, 1, 0, '2127-01-01 04:01:27.989038+00', '2127-01-01 04:01:27.989038+00', '2127-01-01 04:16:27.989038+00', '2127-01-01 04:16:27.989038+00', NULL, '{0,1}', '{0}', 0, 1, 0, NULL, NULL, '{}', '{}', true, '{}', NULL, 4862),
	('2cdbbdf7-5de3-49b8-abc7-be0baad35e13', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '0aabf80cbbdd4cdca66a8492c851ed27', '\xf156961d6216281a7638a7c34fa6043c364eb19c99e077425b81915b387533cb', NULL, NULL, NULL, NULL, NULL, NULL, '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'github.com/acme/api', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'active', 0, 1, 0, '2127-01-01 04:01:27.996194+00', '2127-01-01 04:01:27.996194+00', '2127-01-01 04:16:27.996194+00', '2127-01-01 04:16:27.996194+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2550),
	('bf1d054c-e68d-456c-8159-5851e53f0c56', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', 'c4b51cfd14d74bf3b3cf363ea09379d9', '\x518cb509b028f29267c504e9f7eef219edd028a4a0a608376d6474b5193be017', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'bf1d054c-e68d-456c-8159-5851e53f0c56', 'active', 0, 1, 0, '2127-01-01 04:01:28.004412+00', '2127-01-01 04:01:28.004412+00', '2127-01-01 04:16:28.004412+00', '2127-01-01 04:16:28.004412+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', true, '{}', NULL, 2620),
	('87774cc2-0d2c-4d3c-9058-c4db0754e319', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '8b8c07f024c2445892df2700de7e1866', '\x1c49481ec1065e462e111bd3bfe812d82753c9356982479a13f80b3e183644e9', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '87774cc2-0d2c-4d3c-9058-c4db0754e319', 'active', 0, 1, 0, '2127-01-01 04:01:28.011405+00', '2127-01-01 04:01:28.011405+00', '2127-01-02 04:01:28.011405+00', '2127-01-02 04:01:28.011405+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2589),
	('5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '03b974cebf56480bb0a2fcf7ffb58000', '\x845f866d5df46d0e1e18967b60d408963f20588cbd56a2713f74f694e720b13d', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'paused', 4, 2, 1, '2127-01-01 04:01:28.023541+00', '2127-01-01 04:01:28.069413+00', '2127-01-02 04:01:28.069407+00', '2127-01-01 04:16:28.023541+00', NULL, '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('e316da70-19af-48ee-8c61-48744f77b936', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '32bb7ff5bf5e4ce5a3aec9a326f5e0c8', '\xe0290344de32a51fd282d2d5021f66cb5071cb5e9d3a98945ef53b821972ec34', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, 'e316da70-19af-48ee-8c61-48744f77b936', 'finished', 0, 2, 0, '2127-01-01 04:01:28.029483+00', '2127-01-01 04:01:28.073191+00', '2127-01-01 04:16:28.029483+00', '2127-01-01 04:16:28.029483+00', '2127-01-01 04:01:28.073191+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', 'baaaf743952a4192a039497b9b554fdd', '\x648cb8b916d0d5fdc41cba96087e699b514e1d3ff2e4c7248a2518e5240de129', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'abandoned', 0, 2, 0, '2127-01-01 04:01:28.03873+00', '2127-01-01 04:01:28.082226+00', '2127-01-01 04:01:28.082226+00', '2127-01-01 04:01:28.082226+00', '2127-01-01 04:01:28.082226+00', '{0}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 2582),
	('fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', 'active', 1, 2, 1, '2127-01-01 04:01:28.127263+00', '2127-01-01 04:01:28.146124+00', '2127-01-01 08:01:28.144092+00', '2127-01-01 08:01:28.124978+00', NULL, '{0,1}', '{}', 0, 0, 0, NULL, NULL, '{}', '{}', false, '{}', NULL, 3293);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('eef93aef-d375-41e6-b0c4-d90cff1fe0c5', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\xdf9c8649b4d635efd60300b68ee898755a7cfce68f7ccdd92e4dff8879179ab5', NULL, 'story', '{eef93aef-d375-41e6-b0c4-d90cff1fe0c5,fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f,fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f}', 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', true, '{fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2127-01-01T08:01:28.144092Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f","url":"workreg://dumped/ledger/eef93aef-d375-41e6-b0c4-d90cff1fe0c5","createdAt":"2127-01-01T04:01:28.144092Z","author":"bob","earlierUrls":["workreg://dumped/ledger/fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f"],"itemId":"fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f"}', '2127-01-01 04:01:28.144092+00', DEFAULT),
	('fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x83804a3e9fab351362870b23fbc781295fbad22ead8d1cac480c951c66cadd2d', NULL, 'story', '{fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f,fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f}', 'fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2127-01-01T08:01:28.124978Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f","createdAt":"2127-01-01T04:01:28.124978Z","author":"bob","itemId":"fd37d2fb-75a7-4c1d-8e16-0d1794ad5e3f"}', '2127-01-01 04:01:28.124978+00', DEFAULT),
	('6ce819ee-7207-45e1-b874-df5681ebbb91', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\x8a323802e997599c5ceab5ebdd063d45a45578b11ecf9db9a17e227872fd294c', NULL, 'story', '{6ce819ee-7207-45e1-b874-df5681ebbb91}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/6ce819ee-7207-45e1-b874-df5681ebbb91","createdAt":"2127-01-01T04:01:28.154255Z","author":"bob"}', '2127-01-01 04:01:28.154255+00', DEFAULT),
	('b22ae049-96b0-45b7-8ebe-98c55910f5fe', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xde5f7263b9063a28c435a536da18752c69961a08c17957822134102f8436eb61', NULL, 'story', '{b22ae049-96b0-45b7-8ebe-98c55910f5fe}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/b22ae049-96b0-45b7-8ebe-98c55910f5fe","createdAt":"2127-01-01T04:01:28.159082Z","author":"bob"}', '2127-01-01 04:01:28.159082+00', DEFAULT);
INSERT INTO public.listed_addresses VALUES
	('dumped', 'alice@acme.example', 'alice');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2127-01-01 04:01:26.064992+00'),
	('0002_engine.sql', 'd3289907a85e5960058d736e0494956460cbcb098620695e05628d695683a96b', '2127-01-01 04:01:26.064992+00'),
	('0003_devices.sql', 'a40e9397b95c7ed4acbbc39b1389b380435d5cd0085c118cd89b4de7163fa8fa', '2127-01-01 04:01:26.064992+00'),
	('0004_sign_in.sql', 'ec1b3c758f3d001228ee56c2f3ccf72b2366c8c6895fb0b6b7ee87ea00ab2d63', '2127-01-01 04:01:26.064992+00'),
	('0005_branch_settings.sql', '8fc575a1e8af5a66c4462a9c0ea7a9025731bd57508581d92660a9405da04c5f', '2127-01-01 04:01:26.064992+00'),
	('0006_report.sql', '7677183108afeed4cad4564d6044fb24500caf82d2f8a5f417ca112f4bb1519b', '2127-01-01 04:01:26.064992+00'),
	('0007_sending.sql', '2aee81bff280ad53d740a1be652a9d53f0f21a6ea3aa7a7b421cc5254c78a467', '2127-01-01 04:01:26.064992+00'),
	('0008_batches.sql', 'd11680942ffba4e0e794178fbe85bba892f71d087769c5567bc06563ba38043a', '2127-01-01 04:01:26.064992+00'),
	('0009_epochs.sql', '65e9db493801ff6de0d6b40892a98b42cb36c93246cc001a5c3891e79be3de4c', '2127-01-01 04:01:26.064992+00'),
	('0010_outbox.sql', 'a5af3ebd32eec07cf567a28f571251390608ed3c38ea43509de7888fe489b3fa', '2127-01-01 04:01:26.064992+00'),
	('0011_clean_merges.sql', 'e97ad92c5cb350087558e21cacae2e8b988f8c35202264ca29fe11bbb8048a52', '2127-01-01 04:01:26.064992+00');
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "repos": ["*"], "rules": [], "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "notify": [], "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "address": null, "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "address": null, "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "address": null, "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "address": null, "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "sign_in": null, "services": {}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x1089339cb449ffad8af054cfdfea3179002e0898a2030a06224afc88cb149ff7a02cf494bfef63e9c4d89490095659681191279c98f78fe5044bcbe4', 1, '2127-01-01 04:01:27.871966+00', false, '[]');
INSERT INTO public.overlap_sides VALUES
	('7f9c6beb-d301-4d92-ac0c-d12c751d69e0', '88511ad7-312d-4fa5-a503-367ad20dcaa9', '87774cc2-0d2c-4d3c-9058-c4db0754e319', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium","reason":"the same file"}]', 'medium', NULL, 2, '\x9bf43832c7891a36e6347d23f0c80553', 'the same file', NULL, '{15827838891140010,76245577237184049}', '{15827838891140009,15827838891140010,76245577237184049}'),
	('7f9c6beb-d301-4d92-ac0c-d12c751d69e0', '87774cc2-0d2c-4d3c-9058-c4db0754e319', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium","reason":"the same file"}]', NULL, NULL, 2, '\x8c4deefd2ecfc2dd6efc39756665e6fa', 'the same file', NULL, '{15827838891140010,76245577237184049}', NULL),
	('34b29e31-87c6-4e98-bb9c-90db8e097f25', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 2, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL),
	('b0e58625-18fd-4b4a-8b79-d7ff1b917c78', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{153248975763417237,209010215064214782}', NULL),
	('3ab81d2c-b2e8-418e-bad0-987c9ae313c3', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'bf1d054c-e68d-456c-8159-5851e53f0c56', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', 'medium', NULL, 2, '\xa505e98d96e577edc525246f6dc1c5af', 'the same service', NULL, '{230734468507322281,271729076911764674}', '{230734468507322281,271729076911764673,271729076911764674}'),
	('272d3485-89ea-4366-a37a-5853a252beef', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'e316da70-19af-48ee-8c61-48744f77b936', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('272d3485-89ea-4366-a37a-5853a252beef', 'e316da70-19af-48ee-8c61-48744f77b936', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 3, '\x', 'different files in the same directory', NULL, '{55568205331657077}', NULL),
	('229b557e-cba4-465f-a19b-24498297dcae', 'e316da70-19af-48ee-8c61-48744f77b936', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{170737475797587754,254132036445095477}', NULL),
	('229b557e-cba4-465f-a19b-24498297dcae', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'e316da70-19af-48ee-8c61-48744f77b936', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'finished', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{170737475797587754,254132036445095477}', NULL),
	('af831637-3fff-4fcc-a0d5-f65c618026c2', 'e316da70-19af-48ee-8c61-48744f77b936', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('af831637-3fff-4fcc-a0d5-f65c618026c2', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'e316da70-19af-48ee-8c61-48744f77b936', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'finished', 2, '\x', 'different files in the same directory', NULL, '{190029527216719989}', NULL),
	('b0e58625-18fd-4b4a-8b79-d7ff1b917c78', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, 'abandoned', 2, '\x', 'a file within the other side''s directory or glob', NULL, '{153248975763417237,209010215064214782}', NULL),
	('15594f60-b901-4f5a-9c0c-b993fec660d0', '88511ad7-312d-4fa5-a503-367ad20dcaa9', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', 'medium', NULL, 3, '\x0be400287f3e2d948396bdbc4808f274', 'a file within the other side''s directory or glob', NULL, '{8590650834542246,47278015747106825}', '{8590650834542245,8590650834542246,47278015747106825}'),
	('15594f60-b901-4f5a-9c0c-b993fec660d0', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium","reason":"a file within the other side''s directory or glob"}]', NULL, NULL, 2, '\xd4b975defdefff16e541b016557cd944', 'a file within the other side''s directory or glob', NULL, '{8590650834542246,47278015747106825}', NULL),
	('3ab81d2c-b2e8-418e-bad0-987c9ae313c3', 'bf1d054c-e68d-456c-8159-5851e53f0c56', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium","reason":"the same service"}]', NULL, NULL, 2, '\xf967e665696b84071551db72c137279c', 'the same service', NULL, '{230734468507322281,271729076911764674}', NULL),
	('34b29e31-87c6-4e98-bb9c-90db8e097f25', 'ee2c6ee2-ccdb-49b4-9238-a9c7e9ea9f2f', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low","reason":"different files in the same directory"}]', NULL, 'abandoned', 3, '\x', 'different files in the same directory', NULL, '{147951200337369557}', NULL);
INSERT INTO public.overlap_versions VALUES
	('dumped', 'github.com/acme/secret', 2, '-infinity'),
	('dumped', '', 3, '-infinity'),
	('dumped', 'github.com/acme/api', 13, '-infinity');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false, NULL, '2127-01-01 04:01:27.917811+00', '2127-01-01 04:01:27.917811+00'),
	('dumped', 'bob', 'Bob', false, NULL, '2127-01-01 04:01:27.917885+00', '2127-01-01 04:01:27.917885+00'),
	('dumped', 'carol', 'Carol', false, NULL, '2127-01-01 04:01:27.917888+00', '2127-01-01 04:01:27.917888+00'),
	('dumped', 'dave', 'Dave', false, NULL, '2127-01-01 04:01:27.91789+00', '2127-01-01 04:01:27.91789+00'),
	('dumped', 'alice-agent', 'alice-agent', false, NULL, '2127-01-01 04:01:27.917891+00', '2127-01-01 04:01:27.917891+00'),
	('dumped', 'bob-agent', 'bob-agent', false, NULL, '2127-01-01 04:01:27.917892+00', '2127-01-01 04:01:27.917892+00'),
	('dumped', 'ci', 'ci', false, NULL, '2127-01-01 04:01:27.917893+00', '2127-01-01 04:01:27.917893+00');
INSERT INTO public.tokens VALUES
	('\xb428c92806f5644d5855b7e1678d0f732ba888c5aa5e8f1099db9c91f16f2ef0', 'bearer', 'dumped', 'bob', NULL, NULL, '94adf8f5ad3e117a', NULL),
	('\x42ec4ac1f22f1295b002da34298031c52330f9abe10415c937a18212c7804f34', 'bearer', 'dumped', 'bob-agent', NULL, NULL, '94adf8f5ad3e117a', NULL),
	('\xaf9d286f3d577966a60b42ac87e18f57c132c034dfe02a5c931d11e9ab0c06c6', 'bearer', 'dumped', 'dave', NULL, NULL, '789829b7e3eca2af', NULL),
	('\x61fb7b03bf890f29a3eefdc48e2b3559fbff3ce64e2e1c8dcd097f1b98f6dbb1', 'bearer', 'dumped', 'alice', NULL, NULL, '7247da5c1b8f8029', NULL),
	('\x07d73675b230c4a0168368ff43f25ac40151e8466fc3cf540d69e8c678a19ea3', 'bearer', 'dumped', 'alice-agent', NULL, NULL, '7247da5c1b8f8029', NULL),
	('\xe5598dbfc880a9e9eb738278a4c6191fbaad7c78d00f31b4ff3654acf2ab5d86', 'bearer', 'dumped', 'carol', NULL, NULL, '623357863337dc16', NULL),
	('\x76afa98884da89058a0f023b0aa6bd5beac205d4ebbcabe026d8466d5f2e7866', 'bearer', 'dumped', 'ci', NULL, NULL, '654bcdecb30c069e', NULL);
INSERT INTO public.uncounted_changes OVERRIDING SYSTEM VALUE VALUES
	('dumped', 1, '7f9c6beb-d301-4d92-ac0c-d12c751d69e0', '2127-01-01 04:01:28.024399+00', '87774cc2-0d2c-4d3c-9058-c4db0754e319', 'medium', 'path', 'the same file', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 2, '3ab81d2c-b2e8-418e-bad0-987c9ae313c3', '2127-01-01 04:01:28.028041+00', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'medium', 'service', 'the same service', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 3, '15594f60-b901-4f5a-9c0c-b993fec660d0', '2127-01-01 04:01:28.046209+00', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 4, '229b557e-cba4-465f-a19b-24498297dcae', '2127-01-01 04:01:28.056053+00', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 5, 'b0e58625-18fd-4b4a-8b79-d7ff1b917c78', '2127-01-01 04:01:28.056053+00', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 6, '15594f60-b901-4f5a-9c0c-b993fec660d0', '2127-01-01 04:01:28.080607+00', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 7, '229b557e-cba4-465f-a19b-24498297dcae', '2127-01-01 04:01:28.092892+00', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'finished', NULL),
	('dumped', 8, 'b0e58625-18fd-4b4a-8b79-d7ff1b917c78', '2127-01-01 04:01:28.098687+00', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'medium', 'path', 'a file within the other side''s directory or glob', NULL, NULL, true, NULL, NULL, 'abandoned', NULL),
	('dumped', 9, '15594f60-b901-4f5a-9c0c-b993fec660d0', '2127-01-01 04:01:28.11043+00', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'medium', 'path', 'a file within the other side''s directory or glob', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 10, '15594f60-b901-4f5a-9c0c-b993fec660d0', '2127-01-01 04:01:28.11043+00', '5cb02ae6-bc3f-4842-b766-faebd9a8ec34', 'medium', 'path', 'a file within the other side''s directory or glob', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 11, '7f9c6beb-d301-4d92-ac0c-d12c751d69e0', '2127-01-01 04:01:28.115302+00', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'medium', 'path', 'the same file', false, true, false, NULL, NULL, NULL, NULL),
	('dumped', 12, '7f9c6beb-d301-4d92-ac0c-d12c751d69e0', '2127-01-01 04:01:28.115302+00', '87774cc2-0d2c-4d3c-9058-c4db0754e319', 'medium', 'path', 'the same file', false, false, false, NULL, NULL, NULL, NULL),
	('dumped', 13, '3ab81d2c-b2e8-418e-bad0-987c9ae313c3', '2127-01-01 04:01:28.119944+00', '88511ad7-312d-4fa5-a503-367ad20dcaa9', 'medium', 'service', 'the same service', false, true, false, NULL, NULL, NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2127-01-01 04:06:28.162622+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 38, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_number_seq', 1, false);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 51, true);
SELECT pg_catalog.setval('public.overlap_events_number_seq', 1, false);
SELECT pg_catalog.setval('public.recomputes_id_seq', 12, true);
SELECT pg_catalog.setval('public.uncounted_changes_number_seq', 13, true);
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
ALTER TABLE ONLY public.clean_merges
    ADD CONSTRAINT clean_merges_pkey PRIMARY KEY (item_id, other_id);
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
CREATE INDEX clean_merges_by_age ON public.clean_merges USING btree (merged_at);
CREATE INDEX clean_merges_of_pair ON public.clean_merges USING btree (org, pair);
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
