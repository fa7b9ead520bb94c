-- The report. A write only notes what has changed. The sweeper, or a report that comes before it, turns those
-- notes into one record for each overlap, and adds the records up in summaries, which are what a report reads.

-- A row with a `risk` is the state of one side after a write, and `before` is that side just before its risk fell
-- to low. A row with `conflicts` is git's verdict. Any other row only asks for the overlap to be read again.
CREATE TABLE uncounted_changes (
    org             text NOT NULL,
    number          bigint GENERATED ALWAYS AS IDENTITY,
    overlap_id      uuid NOT NULL,
    at              timestamptz NOT NULL DEFAULT statement_timestamp(),
    item_id         uuid,
    risk            text,
    level           text,
    reason          text,
    is_capped       boolean,
    is_acknowledged boolean,
    has_ended       boolean,
    before          json,
    conflicts       boolean,
    PRIMARY KEY (org, number)
);

-- An overlap that has reached medium risk, as the summaries count it now. `OverlapRecord` describes the columns.
CREATE TABLE overlap_records (
    id              uuid PRIMARY KEY,
    org             text NOT NULL,
    raised_at       timestamptz NOT NULL,
    risk            text NOT NULL,
    reason          text NOT NULL,
    ending          text NOT NULL,
    merged_at       timestamptz,
    acknowledged_at timestamptz,
    acknowledged_by uuid[] NOT NULL,
    conflicts       boolean,
    files           text[] NOT NULL,
    has_only_files  boolean NOT NULL,
    bots            text[] NOT NULL,
    repos           text[] NOT NULL,
    owners          text[] NOT NULL,
    declared_by     text[] NOT NULL,
    teams           text[] NOT NULL
);
CREATE INDEX overlap_records_of_principal ON overlap_records USING gin ((owners || declared_by));

-- The counts of the overlaps between two teams in two repositories that were raised in the `days` days from
-- `first_day`. Both teams are '*' in a summary of all teams. `tail` has the rarer files, which few reports read.
CREATE TABLE overlap_summaries (
    org        text COLLATE "C" NOT NULL,
    team       text COLLATE "C" NOT NULL,
    other_team text COLLATE "C" NOT NULL,
    days       smallint NOT NULL,
    first_day  date NOT NULL,
    repo       text COLLATE "C" NOT NULL,
    other_repo text COLLATE "C" NOT NULL,
    tail_bytes integer NOT NULL,
    head       json NOT NULL,
    tail       json,
    PRIMARY KEY (org, team, other_team, days, first_day, repo, other_repo)
) WITH (fillfactor = 80);

-- The teams under which each owner's overlaps are counted. Someone who has moved has two rows until all of
-- their records are counted under the new team. Having no team is written ''.
CREATE TABLE counted_owners (
    org   text NOT NULL,
    owner text NOT NULL,
    team  text NOT NULL,
    PRIMARY KEY (org, owner, team)
);

-- The revision of each organisation whose teams its records were last found to agree with.
CREATE TABLE counted_revisions (
    org      text PRIMARY KEY,
    revision bigint NOT NULL
);

-- The condition for `is_acknowledged` is that of the function of the same name in the workers.
CREATE FUNCTION note_side_change() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    INSERT INTO uncounted_changes (
        org, overlap_id, item_id, risk, level, reason, is_capped, is_acknowledged, has_ended, before)
    SELECT org, NEW.id, NEW.item_id, NEW.risk, NEW.level, NEW.reason, NEW.capped_by IS NOT NULL,
           NEW.acked_risk IN ('high', NEW.risk) AND (NEW.acked_places IS NULL OR NEW.acked_places @> NEW.places),
           NEW.end_reason IS NOT NULL, CASE WHEN NEW.risk = 'low' THEN side_json(OLD) END
    FROM items WHERE id = NEW.item_id;
    RETURN NULL;
END $$;

-- One side stands for the overlap, so the other is noted only once it has been acknowledged. Overlaps of low
-- risk, which are most of them, are not noted at all.
CREATE TRIGGER side_is_opened AFTER INSERT ON overlap_sides
    FOR EACH ROW WHEN (NEW.risk <> 'low' AND (NEW.item_id < NEW.other_id OR NEW.acked_risk IS NOT NULL))
    EXECUTE FUNCTION note_side_change();
CREATE TRIGGER side_is_changed AFTER UPDATE ON overlap_sides
    FOR EACH ROW WHEN (
        (NEW.risk <> 'low' OR OLD.risk <> 'low') AND (NEW.item_id < NEW.other_id OR NEW.acked_risk IS NOT NULL))
    EXECUTE FUNCTION note_side_change();

-- The two halves let the two partial indexes serve.
CREATE FUNCTION note_moved_item() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    INSERT INTO uncounted_changes (org, overlap_id)
    SELECT NEW.org, id FROM overlap_sides WHERE item_id = NEW.id AND end_reason IS NULL
    UNION ALL
    SELECT NEW.org, id FROM overlap_sides WHERE item_id = NEW.id AND end_reason IS NOT NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER item_is_moved AFTER UPDATE OF repo ON items
    FOR EACH ROW WHEN (OLD.repo <> NEW.repo) EXECUTE FUNCTION note_moved_item();

-- The history of the overlaps that are already stored is in the audit, which has no reasons.
INSERT INTO uncounted_changes (org, overlap_id, at, item_id, risk, level, is_acknowledged, has_ended)
SELECT org, overlap_id, at, (detail -> 'itemIds' ->> side)::uuid, detail ->> 'risk', detail ->> 'level',
       is_acknowledged, action = 'overlap.ended'
FROM (
    SELECT *, min(id) OVER whole AS first_id, bool_or(detail ->> 'risk' <> 'low') OVER whole AS was_raised
    FROM audit a
    WHERE action IN ('overlap.opened', 'overlap.updated', 'overlap.acknowledged', 'overlap.ended')
      AND EXISTS (SELECT FROM overlap_sides WHERE id = a.overlap_id)
    WINDOW whole AS (PARTITION BY overlap_id)
) entries, generate_series(0, 1) AS side, CAST(detail -> 'acknowledged' -> side AS boolean) AS is_acknowledged
WHERE was_raised AND (side = 0 OR is_acknowledged)
ORDER BY first_id, id;
