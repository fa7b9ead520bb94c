-- compatible
-- A worker that is both `overlap` and `relay` sends the events of a recomputation itself, and then deletes their
-- notices. `batch` marks those notices, so that relays leave them alone unless that worker fails.
ALTER TABLE outbox ADD COLUMN batch uuid;
CREATE INDEX outbox_of_batch ON outbox (batch) WHERE batch IS NOT NULL;

-- A tail is rewritten at every count and is seldom read, so compressing it costs more than it saves.
ALTER TABLE overlap_summaries ALTER COLUMN tail SET STORAGE EXTERNAL;

-- Writes sides of overlaps with their notices, their audit entries and their entries in the log of events.
-- A side with no `shared_areas` only records an end. A notice may come with its `id` and its `batch`.
CREATE OR REPLACE FUNCTION write_overlaps(in_org text, sides json, events json, entries json, logged json)
RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off SET enable_mergejoin = off SET enable_hashjoin = off SET jit = off
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    IF sides::text = '[]' THEN
        RETURN;
    END IF;
    WITH given AS MATERIALIZED (
        SELECT * FROM json_to_recordset(sides) AS s(
            id uuid, item_id uuid, other_id uuid, level text, risk text, shared_count int, shared_areas json,
            places bigint[], acked_risk text, acked_places bigint[], end_reason text, version bigint,
            digest text, reason text, capped_by text)
    ), ended AS (
        UPDATE overlap_sides s
        SET end_reason = g.end_reason, version = g.version, digest = decode(g.digest, 'base64')
        FROM given g WHERE g.shared_areas IS NULL AND (s.id, s.item_id) = (g.id, g.item_id)
    )
    INSERT INTO overlap_sides (
        id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
        end_reason, version, digest, reason, capped_by)
    SELECT id, item_id, other_id, level, risk, shared_count, shared_areas, places, acked_risk, acked_places,
           end_reason, version, decode(digest, 'base64'), reason, capped_by
    FROM given WHERE shared_areas IS NOT NULL
    ON CONFLICT (id, item_id) DO UPDATE SET
        level = excluded.level, risk = excluded.risk, shared_count = excluded.shared_count,
        shared_areas = excluded.shared_areas, places = excluded.places, acked_risk = excluded.acked_risk,
        acked_places = excluded.acked_places, end_reason = excluded.end_reason, version = excluded.version,
        digest = excluded.digest, reason = excluded.reason, capped_by = excluded.capped_by;
    INSERT INTO outbox (id, org, at, type, item_id, overlap_id, trace, caused_at, batch)
    SELECT COALESCE(id, gen_random_uuid()), in_org, statement_timestamp(),
           type, item_id, overlap_id, trace, caused_at, batch
    FROM json_to_recordset(events)
        AS e(id uuid, type text, item_id uuid, overlap_id uuid, trace text, caused_at timestamptz, batch uuid);
    INSERT INTO audit (org, action, actor, repo, item_id, overlap_id, detail)
    SELECT in_org, e.* FROM json_to_recordset(entries)
        AS e(action text, actor text, repo text, item_id uuid, overlap_id uuid, detail jsonb);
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

-- This is `lease_recomputes`, which stays for the workers of the release before, but each partner comes with
-- the id, the level and the risk of its overlap.
CREATE FUNCTION lease_repository(in_org text, in_repo text, most int, carry_over interval) RETURNS json
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_mergejoin = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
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
            SELECT item_id, json_object_agg(other_id, ARRAY[id::text, level, risk]) AS others
            FROM overlap_sides WHERE item_id = ANY(chosen) AND end_reason IS NULL GROUP BY item_id) partners),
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
