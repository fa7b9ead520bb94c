-- Credentials are recorded by device, a removal can be undone, and the audit can be archived and restored.

-- A device holds one person's credentials together with those of their agents' keys. A key that acts for
-- nobody owns its devices itself. `issued_by` names the operator, or says that the person signed in.
--
-- Here and below, `restorable_until` is set only on what was revoked because its principal left the
-- organisation's file. Putting the principal back before that time undoes the revocation.
CREATE TABLE devices (
    id               text PRIMARY KEY DEFAULT left(md5(gen_random_uuid()::text), 16),
    org              text NOT NULL REFERENCES orgs,
    owner            text NOT NULL,
    name             text NOT NULL DEFAULT '',
    issued_by        text,
    issued_at        timestamptz NOT NULL DEFAULT clock_timestamp(),
    revoked_at       timestamptz,
    restorable_until timestamptz
);
CREATE INDEX devices_of_owner ON devices (org, owner);

ALTER TABLE credentials
    ADD COLUMN device text REFERENCES devices,
    ADD COLUMN expires_at timestamptz,
    ADD COLUMN restorable_until timestamptz;
CREATE INDEX credentials_of_device ON credentials (device);

-- A token works only while it has no `restorable_until`. The first release's tokens have no device.
ALTER TABLE tokens ADD COLUMN device text REFERENCES devices, ADD COLUMN restorable_until timestamptz;
CREATE INDEX tokens_of_device ON tokens (device);
CREATE INDEX tokens_restorable ON tokens (restorable_until) WHERE restorable_until IS NOT NULL;

-- What an operator does to a principal's access is copied to NATS, so that it outlasts a restore of this
-- database. The copy is current while the two times are equal.
ALTER TABLE principals
    ADD COLUMN restorable_until timestamptz,
    ADD COLUMN access_changed_at timestamptz,
    ADD COLUMN access_copied_at timestamptz;

-- Each file that the first release issued becomes a device of its own, with no `issued_by`.
INSERT INTO devices (id, org, owner, issued_at, revoked_at)
SELECT left(md5(public_key), 16), org, COALESCE(definition -> 'keys' -> principal ->> 'owner', principal),
       issued_at, revoked_at
FROM credentials JOIN orgs ON orgs.id = org;
UPDATE credentials SET device = left(md5(public_key), 16);
UPDATE principals p SET access_changed_at = COALESCE(
    (SELECT max(greatest(issued_at, revoked_at)) FROM credentials WHERE org = p.org AND principal = p.id),
    CASE WHEN revoked THEN 'epoch'::timestamptz END);

-- Positions up to `archived` are in files and may be deleted. New positions come after `skipped`, which a
-- restore moves past every position that the lost entries can have had.
CREATE TABLE audit_logs (
    org      text PRIMARY KEY,
    archived bigint NOT NULL DEFAULT 0,
    skipped  bigint NOT NULL DEFAULT 0
);

CREATE FUNCTION refuse_unarchived_deletion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM deleted LEFT JOIN audit_logs USING (org) WHERE (position <= archived) IS NOT TRUE) THEN
        RAISE EXCEPTION 'the audit is append-only';
    END IF;
    RETURN NULL;
END $$;
DROP TRIGGER audit_is_kept ON audit;
CREATE TRIGGER audit_is_kept BEFORE TRUNCATE ON audit FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER audit_is_archived_first AFTER DELETE ON audit REFERENCING OLD TABLE AS deleted
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_unarchived_deletion();

-- `migrate` records here which tables it ran against, so that its next run can notice a restore.
CREATE TABLE database_identity (identity text NOT NULL);
