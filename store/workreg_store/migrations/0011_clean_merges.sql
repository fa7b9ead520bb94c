-- The pairs of branches whose last verdict from git was clean, with the items on which it was given. `pair` is a
-- digest of the two owners and branches, so it holds for their later items too. A conflict deletes the pair's rows.
CREATE TABLE clean_merges (
    item_id   uuid NOT NULL,
    other_id  uuid NOT NULL,
    org       text NOT NULL,
    repo      text NOT NULL,
    pair      text NOT NULL,
    merged_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (item_id, other_id)
);
CREATE INDEX clean_merges_of_pair ON clean_merges (org, pair);
CREATE INDEX clean_merges_by_age ON clean_merges (merged_at);
