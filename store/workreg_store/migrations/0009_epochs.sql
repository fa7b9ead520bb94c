-- An epoch is a stretch of time in which the database has only moved forward. A start, a recovery from a crash, a
-- promotion and a restore each end one, since transaction ids and revisions may be given out again afterwards.
-- What a worker remembers of the database holds only within the epoch in which it was read.
--
-- Postgres empties an unlogged table when it recovers, and copies none to a replica. `server` covers a clean start,
-- and a restore, which gives `items` another file. `had_copies` is whether NATS had its copy of everyone's access
-- when the epoch began.
CREATE UNLOGGED TABLE epochs (began_at timestamptz NOT NULL, server text NOT NULL, had_copies boolean NOT NULL);

CREATE FUNCTION server_identity() RETURNS text LANGUAGE sql STABLE AS $$
    SELECT concat(extract(epoch FROM pg_postmaster_start_time()), ' ', pg_relation_filepath('items'))
$$;

-- Between two epochs this raises an error, so that nothing is served until the next one has been begun.
CREATE FUNCTION current_epoch() RETURNS timestamptz LANGUAGE plpgsql STABLE
SET enable_seqscan = on SET jit = off AS $$
DECLARE
    began timestamptz := (SELECT began_at FROM epochs WHERE server = server_identity());
BEGIN
    IF began IS NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'no epoch has begun';
    END IF;
    RETURN began;
END $$;

-- `timeline` changes with a promotion or a point-in-time recovery. `parts` counts the indexes and triggers, which
-- come last when a dump is restored.
ALTER TABLE database_identity ADD COLUMN timeline text, ADD COLUMN parts bigint;

-- Every principal is copied to NATS, so that a stream which lacks one can be told from a complete one.
UPDATE principals SET access_changed_at = 'epoch' WHERE access_changed_at IS NULL;
ALTER TABLE principals ALTER COLUMN access_changed_at SET DEFAULT 'epoch', ALTER COLUMN access_changed_at SET NOT NULL;

-- `held_bytes` estimates the memory that the item takes in a worker.
ALTER TABLE items ADD COLUMN held_bytes integer NOT NULL DEFAULT 0;
UPDATE items i SET held_bytes = 1900 + (
    SELECT COALESCE(sum(620 + 3 * length(index_key) + length(concat(value, lines, digests, anchors, result))), 0)
    FROM areas WHERE item_id = i.id)
WHERE ended_at IS NULL;

-- `outsider` tells apart the branches that one key keeps for authors who are not known people. A fork's branch is
-- recorded without the fork's name.
ALTER TABLE acknowledgements ADD COLUMN outsider text, ADD COLUMN other_outsider text;

-- Brackets in a sensitive pattern now match as in a .gitignore, so the sweeper has to look for its paths again.
-- The workers of the release before take two seconds to stop. The new name keeps them from recording that purge as
-- done, and the new time has it wait for their last writes.
ALTER TABLE orgs RENAME COLUMN purged_patterns TO patterns_purged;
UPDATE orgs SET patterns_purged = '[]', applied_at = clock_timestamp()
WHERE jsonb_path_exists(patterns_purged, '$[*] ? (@ like_regex "[[\\\\]")');

DROP FUNCTION lease_recomputes, lease_repository, save_recomputation, write_overlaps, save_batch, whole_item_json;

-- Returns an item with its areas. A reader that has the item at revision `known` gets only the areas
-- written since, and all secrets.
CREATE FUNCTION whole_item_json(i items, known bigint, this_epoch timestamptz) RETURNS json LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_mergejoin = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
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

-- Returns these items with their areas. `known` maps ids to the revision that the reader has, and its epoch.
CREATE OR REPLACE FUNCTION whole_items(ids uuid[], known jsonb) RETURNS SETOF json LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_mergejoin = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    this_epoch timestamptz := current_epoch();
BEGIN
    RETURN QUERY
    SELECT whole_item_json(
        i, CASE WHEN (known -> id::text ->> 1)::timestamptz = this_epoch THEN (known -> id::text ->> 0)::bigint END,
        this_epoch)
    FROM items i WHERE id = ANY(ids);
END $$;

-- A position from another epoch is void, and its reader gets all of the scope's live items.
CREATE OR REPLACE FUNCTION changes_since(wanted json) RETURNS json LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_mergejoin = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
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

-- Acknowledgements now come with their outsiders.
CREATE OR REPLACE FUNCTION lease_batch(in_org text, in_repo text, most int, most_ended int, carry_over interval) RETURNS json
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_mergejoin = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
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

-- Each item in `revisit_slots` gets a background request to compare the areas in those slots again.
CREATE FUNCTION save_batch(
    in_org text, in_repo text, versions json, done bigint[],
    sides json, ends json, events text, entries jsonb, logged json, batch uuid,
    crowds json, thinned uuid[], revisit uuid[], left_by_a_partner uuid[], revisit_slots json
) RETURNS json LANGUAGE plpgsql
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
    PERFORM write_changes(in_org, sides, ends, events, entries, logged, batch);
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
    RETURN json_build_array(
        EXISTS (SELECT FROM recomputes WHERE org = in_org AND repo = in_repo AND due_at <= clock_timestamp()),
        statement_timestamp(),
        (SELECT revision FROM orgs WHERE id = in_org));
END $$;
