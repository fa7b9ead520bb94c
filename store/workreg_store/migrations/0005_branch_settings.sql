-- compatible
-- The globs that the last `sync` of a repository was given, so that a gate in another job follows them.
CREATE TABLE branch_settings (
    org        text NOT NULL,
    repo       text NOT NULL,
    exclude    text[] NOT NULL,
    long_lived text[] NOT NULL,
    PRIMARY KEY (org, repo)
);
