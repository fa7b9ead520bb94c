-- Every event now waits in the outbox until it has been sent. schema.sql describes the result, and
-- `workreg_store.old_data` moves what SQL alone cannot.
ALTER TABLE migrations DROP COLUMN compatible;

ALTER TABLE outbox
    DROP COLUMN batch,
    ADD COLUMN queue text NOT NULL
        GENERATED ALWAYS AS (CASE WHEN overlap_id IS NULL THEN 'item_events' ELSE 'overlap_events' END) STORED,
    ADD COLUMN failed integer NOT NULL DEFAULT 0,
    ADD COLUMN due_at timestamptz NOT NULL DEFAULT '-infinity',
    DROP CONSTRAINT outbox_pkey,
    ADD PRIMARY KEY (org, queue, position);

LOCK unconfirmed_batches, held_notices, parked;
INSERT INTO outbox (id, org, type, item_id, overlap_id, at, trace, caused_at, failed)
SELECT n.id, org, type, item_id, overlap_id, at, trace, caused_at, 0
FROM unconfirmed_batches, json_to_recordset(notices::json)
    AS n(id uuid, type text, item_id uuid, overlap_id uuid, trace text, caused_at timestamptz)
UNION ALL SELECT id, org, type, item_id, overlap_id, at, NULL, NULL, 0 FROM held_notices
UNION ALL SELECT id, org, type, item_id, overlap_id, at, NULL, NULL, 3 FROM parked
ORDER BY at;
DROP TABLE unconfirmed_batches, held_notices, parked;

UPDATE acknowledgements SET places = '{}' WHERE places IS NULL;
ALTER TABLE acknowledgements ALTER COLUMN places SET NOT NULL;

CREATE OR REPLACE TRIGGER side_is_changed AFTER UPDATE ON overlap_sides
    FOR EACH ROW WHEN (
        NEW.end_reason IS NULL AND (NEW.risk <> 'low' OR OLD.risk <> 'low')
        AND (NEW.item_id < NEW.other_id OR NEW.acked_risk IS NOT NULL))
    EXECUTE FUNCTION note_side_change();

CREATE OR REPLACE FUNCTION note_side_change() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    INSERT INTO uncounted_changes (
        org, overlap_id, item_id, risk, level, reason, is_capped, is_acknowledged, has_ended, before)
    SELECT org, NEW.id, NEW.item_id, NEW.risk, NEW.level, NEW.reason, NEW.capped_by IS NOT NULL,
           NEW.acked_risk IN ('high', NEW.risk) AND COALESCE(NEW.acked_places, '{}') @> NEW.places,
           NEW.end_reason IS NOT NULL, CASE WHEN NEW.risk = 'low' THEN side_json(OLD) END
    FROM items WHERE id = NEW.item_id;
    RETURN NULL;
END $$;

ALTER FUNCTION remember_addresses SET jit = off;

DROP FUNCTION overlaps_with_items, write_changes, save_batch;

CREATE FUNCTION take_events(in_org text, in_queue text, most int) RETURNS json LANGUAGE plpgsql
SET enable_seqscan = off SET enable_mergejoin = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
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

CREATE FUNCTION overlaps_with_items(ids uuid[]) RETURNS json LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_mergejoin = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN json_build_array(
        overlaps_json(ids),
        ARRAY(SELECT item_json(i) FROM items i WHERE id = ANY(ARRAY(
            SELECT item_id FROM overlap_sides WHERE id = ANY(ids)))));
END $$;

CREATE FUNCTION write_changes(
    in_org text, sides json, ends json, events json, entries jsonb, logged json
) RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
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

CREATE FUNCTION save_batch(
    in_org text, in_repo text, versions json, done bigint[],
    sides json, ends json, events json, entries jsonb, logged json,
    crowds json, thinned uuid[], revisit uuid[], left_by_a_partner uuid[], revisit_slots json
) RETURNS boolean LANGUAGE plpgsql
SET enable_seqscan = off SET enable_mergejoin = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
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
