-- People and CI jobs sign in through OpenID Connect.

-- The principals that signing in made, and the accounts of people in the file. `facts` is a `Member`.
CREATE TABLE members (
    org   text NOT NULL,
    id    text NOT NULL,
    facts jsonb NOT NULL,
    PRIMARY KEY (org, id),
    FOREIGN KEY (org, id) REFERENCES principals
);

-- Every address under which a file has ever listed a person. Without it, someone who was removed from the
-- file could sign in as a newcomer.
CREATE TABLE listed_addresses (
    org       text NOT NULL REFERENCES orgs,
    address   text NOT NULL,
    principal text NOT NULL,
    PRIMARY KEY (org, address, principal)
);

CREATE FUNCTION remember_addresses() RETURNS trigger LANGUAGE plpgsql AS $$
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
END $$;
CREATE TRIGGER addresses_are_remembered AFTER INSERT OR UPDATE OF definition ON orgs
    FOR EACH ROW EXECUTE FUNCTION remember_addresses();
UPDATE orgs SET definition = definition;

-- A device's session with the provider. `sealed` has the refresh token, which only the signer can decrypt.
-- `confirmed_at` is when the provider last vouched for the person. One signer at a time asks it again, until
-- `asking_until`, because a provider may take a second use of a refresh token for theft.
CREATE TABLE sign_ins (
    device       text PRIMARY KEY REFERENCES devices ON DELETE CASCADE,
    sealed       text NOT NULL,
    confirmed_at timestamptz NOT NULL DEFAULT now(),
    asking_until timestamptz
);

-- The SHA-256 of each secret that renews one principal's credentials. A board's cookie is its own secret.
CREATE TABLE renewal_secrets (
    hash      bytea PRIMARY KEY,
    device    text NOT NULL REFERENCES sign_ins ON DELETE CASCADE,
    principal text NOT NULL,
    is_cookie boolean NOT NULL
);
CREATE INDEX renewal_secrets_of_device ON renewal_secrets (device);

-- The SHA-256 of each finished attempt to sign in, and of each CI token that was traded.
CREATE TABLE spent_proofs (
    hash       bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
