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
CREATE FUNCTION public.refuse_audit_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'the audit is append-only';
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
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
    acknowledged_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE public.acknowledgements ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.acknowledgements_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.areas (
    item_id uuid NOT NULL,
    source text NOT NULL,
    slot smallint NOT NULL,
    org text NOT NULL COLLATE pg_catalog."C",
    scope text COLLATE pg_catalog."C",
    shape text NOT NULL,
    kind text,
    value text,
    hash bytea NOT NULL,
    spot bytea NOT NULL,
    base text,
    lines text,
    CONSTRAINT areas_check CHECK (((shape = 'secret'::text) = (value IS NULL))),
    CONSTRAINT areas_shape_check CHECK ((shape = ANY (ARRAY['path'::text, 'directory'::text, 'glob'::text, 'symbol'::text, 'service'::text, 'crate'::text, 'secret'::text]))),
    CONSTRAINT areas_source_check CHECK ((source = ANY (ARRAY['declared'::text, 'observed'::text])))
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
    user_spot bytea NOT NULL,
    used_spot bytea NOT NULL
);
CREATE TABLE public.credentials (
    public_key text NOT NULL,
    org text NOT NULL,
    principal text NOT NULL,
    issued_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    revoked_at timestamp with time zone
);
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
    service_locks bigint NOT NULL,
    CONSTRAINT items_check CHECK (((ended_at IS NULL) = (status = ANY (ARRAY['active'::text, 'paused'::text])))),
    CONSTRAINT items_kind_check CHECK ((kind = ANY (ARRAY['work'::text, 'claim'::text, 'branch'::text]))),
    CONSTRAINT items_status_check CHECK ((status = ANY (ARRAY['active'::text, 'paused'::text, 'finished'::text, 'abandoned'::text])))
)
WITH (fillfactor='70');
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
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE public.ledger_entries ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.ledger_entries_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    unreconciled boolean DEFAULT false NOT NULL
);
CREATE TABLE public.outbox (
    "position" bigint NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org text NOT NULL,
    type text NOT NULL,
    item_id uuid NOT NULL,
    overlap_id uuid,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    lane integer DEFAULT 0 NOT NULL,
    trace text,
    caused_at timestamp with time zone
);
ALTER TABLE public.outbox ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.outbox_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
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
    CONSTRAINT overlap_sides_end_reason_check CHECK ((end_reason = ANY (ARRAY['areas_gone'::text, 'finished'::text, 'abandoned'::text])))
);
CREATE TABLE public.parked (
    id uuid NOT NULL,
    org text NOT NULL,
    type text NOT NULL,
    item_id uuid NOT NULL,
    overlap_id uuid,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.principals (
    org text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    revoked boolean DEFAULT false NOT NULL
);
CREATE TABLE public.recomputes (
    id bigint NOT NULL,
    org text NOT NULL,
    item_id uuid NOT NULL,
    top_up boolean DEFAULT false NOT NULL,
    trace text,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT (clock_timestamp() + '00:00:05'::interval) NOT NULL
);
ALTER TABLE public.recomputes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.recomputes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    kind text NOT NULL,
    org text NOT NULL,
    principal text NOT NULL,
    expires_at timestamp with time zone,
    ends_at timestamp with time zone,
    CONSTRAINT tokens_kind_check CHECK ((kind = ANY (ARRAY['bearer'::text, 'link'::text, 'cookie'::text])))
);
CREATE TABLE public.watches (
    org text NOT NULL,
    repo text NOT NULL,
    principal text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
INSERT INTO public.acknowledgements OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', 'alice', 'github.com/acme/api', 'login', 'dave', 'github.com/acme/api', 'b0', 'medium', '2126-12-25 14:49:52.546895+00'),
	(2, 'dumped', 'alice', 'github.com/acme/api', 'login', 'bob', 'github.com/acme/api', 'tokens', 'medium', '2126-12-25 14:49:52.5576+00');
INSERT INTO public.areas VALUES
	('aac439c4-58ed-488f-85d8-54bcf98e0626', 'declared', 0, 'dumped', 'github.com/acme/api', 'glob', 'glob', 'docs/**/*.md', '\x17d3b40c518bc6049530203bb9ed9893ef89fbd450fba0f0b380621574f61d73', '\x009dfcd19d6305c18d', NULL, NULL),
	('aac439c4-58ed-488f-85d8-54bcf98e0626', 'declared', 1, 'dumped', '', 'service', 'service', 'mail', '\x9ed7c1fe7e753daf0d2149346aa95fa3313e164cb87bd18bc3bb12a52ec21406', '\x9ed7c1fe7e753daf0d2149346aa95fa3313e164cb87bd18bc3bb12a52ec21406', NULL, NULL),
	('aac439c4-58ed-488f-85d8-54bcf98e0626', 'observed', 0, 'dumped', 'github.com/acme/api', 'symbol', 'symbol', 'auth/auth.go#Verify', '\x60ee111371b2c3234ab131029b89427d6d96d763fae7c3cd2a3cb8a6d95f4d63', '\x7fab691788e24f61005adcf249c13ed514', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', '4,2'),
	('aac439c4-58ed-488f-85d8-54bcf98e0626', 'observed', 1, 'dumped', 'github.com/acme/api', 'secret', NULL, NULL, '\x0c7b00479c19a37312662e9cdf463c5b3979aeb1f87a039c3bd4471a2f336657', '\xff0c7b00479c19a37312662e9cdf463c5b3979aeb1f87a039c3bd4471a2f336657', NULL, NULL),
	('f7407e74-ddc0-47fa-8de4-5b06ab0b418b', 'declared', 0, 'dumped', 'github.com/acme/api', 'directory', 'directory', 'web', '\x78317cf8316b2bcdd47b61fdd5e560c480b2b6a7a0520fcdcb6371a719de52c1', '\x008ba71250e4fe368d', NULL, NULL),
	('9aff9528-5d34-473d-95c5-d693aa19cc0a', 'declared', 0, 'dumped', '', 'service', 'service', 'mail', '\x9ed7c1fe7e753daf0d2149346aa95fa3313e164cb87bd18bc3bb12a52ec21406', '\x9ed7c1fe7e753daf0d2149346aa95fa3313e164cb87bd18bc3bb12a52ec21406', NULL, NULL),
	('5de747f0-fd79-4073-b979-5cf4dabdbf55', 'declared', 0, 'dumped', 'github.com/acme/api', 'path', 'path', 'auth/auth.go', '\x92dc0c3e150bac6b3c9a13712c565a14ee030b57909a32d9df053612653487ee', '\x7fab691788e24f61005adcf249c13ed514', NULL, NULL),
	('c202bdd1-611b-4648-93cc-5e1c868354f3', 'declared', 0, 'dumped', 'github.com/acme/api', 'path', 'path', 'docs/0.md', '\xcbced4f4ba0e57a5a715c1d07f815532373fe483166aa42d1e675bc24d626263', '\x9dfcd19d6305c18d008597ba31a68652b4', NULL, NULL),
	('9808792a-4893-4102-bdec-06bdb5b5e8e2', 'declared', 0, 'dumped', NULL, 'path', 'path', 'docs/1.md', '\xaa7ba80dcb7ea41ad1cf584f6a9d5aa44b8d793c4e94fe3e98a35e89763ff019', '\x9dfcd19d6305c18d0091e11ccda0acb485', NULL, NULL),
	('efc1065d-902f-40cb-a33f-5dc8d0444a45', 'declared', 0, 'dumped', NULL, 'path', 'path', 'docs/2.md', '\x8e87b76b59a3c153b9f2a977c8f4f1c42517861a3489c973dc82eb2c579cd7ef', '\x9dfcd19d6305c18d002b24ebd4cae5e83c', NULL, NULL),
	('87339535-bca7-4a30-bd29-c0e8f528e7e9', 'declared', 0, 'dumped', 'github.com/acme/api', 'glob', 'glob', 'src/**', '\x6816b898c422d420eeb8aa21c70a9b9536dc3a209c7eb92ac1f6e1dae0d2a3dd', '\x0087e46c6674c31712', NULL, NULL),
	('87339535-bca7-4a30-bd29-c0e8f528e7e9', 'declared', 1, 'dumped', 'github.com/acme/api', 'crate', 'crate', 'parser', '\x41f1d0a2a4644786ed3c9a986d478b7dc33900223286b294a320e090898a1e31', '\xff41f1d0a2a4644786ed3c9a986d478b7dc33900223286b294a320e090898a1e31', NULL, NULL);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 'dumped', '2126-12-25 14:49:51.602078+00', 'org.applied', NULL, NULL, NULL, NULL, '{"policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "revoked": [], "changeCount": 15}'),
	(2, NULL, 'dumped', '2126-12-25 14:49:51.706116+00', 'credentials.issued', NULL, NULL, NULL, NULL, '{"principals": ["bob", "dave", "alice", "carol", "ci", "bob-agent", "alice-agent"], "principalCount": 7}'),
	(3, NULL, 'dumped', '2126-12-25 14:49:51.80985+00', 'index.replaced', 'ci', 'github.com/acme/api', NULL, NULL, '{}'),
	(4, NULL, 'dumped', '2126-12-25 14:49:51.820923+00', 'item.declared', 'alice', 'github.com/acme/api', 'aac439c4-58ed-488f-85d8-54bcf98e0626', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 1, "sensitiveAreasDropped": 1}'),
	(5, NULL, 'dumped', '2126-12-25 14:49:51.829122+00', 'item.declared', 'alice-agent', 'github.com/acme/api', 'f7407e74-ddc0-47fa-8de4-5b06ab0b418b', NULL, '{"seq": 0, "kind": "work", "owner": "alice", "status": "active", "parentId": "aac439c4-58ed-488f-85d8-54bcf98e0626", "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(6, NULL, 'dumped', '2126-12-25 14:49:51.858442+00', 'item.declared', 'bob', 'github.com/acme/secret', '9aff9528-5d34-473d-95c5-d693aa19cc0a', NULL, '{"seq": 0, "kind": "work", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(7, NULL, 'dumped', '2126-12-25 14:49:51.87001+00', 'item.declared', 'ci', 'github.com/acme/api', '5de747f0-fd79-4073-b979-5cf4dabdbf55', NULL, '{"seq": 0, "kind": "branch", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(8, NULL, 'dumped', '2126-12-25 14:49:51.881386+00', 'item.declared', 'dave', 'github.com/acme/api', 'c202bdd1-611b-4648-93cc-5e1c868354f3', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(9, NULL, 'dumped', '2126-12-25 14:49:51.895996+00', 'item.declared', 'dave', 'github.com/acme/api', '9808792a-4893-4102-bdec-06bdb5b5e8e2', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(10, NULL, 'dumped', '2126-12-25 14:49:51.899057+00', 'overlap.opened', NULL, 'github.com/acme/api', '5de747f0-fd79-4073-b979-5cf4dabdbf55', 'df584479-8344-49f9-bcb0-04f640c031de', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["5de747f0-fd79-4073-b979-5cf4dabdbf55", "aac439c4-58ed-488f-85d8-54bcf98e0626"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(11, NULL, 'dumped', '2126-12-25 14:49:51.910592+00', 'overlap.opened', NULL, 'github.com/acme/secret', '9aff9528-5d34-473d-95c5-d693aa19cc0a', '3c856207-c4fc-48c1-a63b-0ea7b4216ed7', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/secret", "github.com/acme/api"], "owners": ["bob", "alice"], "itemIds": ["9aff9528-5d34-473d-95c5-d693aa19cc0a", "aac439c4-58ed-488f-85d8-54bcf98e0626"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(12, NULL, 'dumped', '2126-12-25 14:49:51.919975+00', 'overlap.opened', NULL, 'github.com/acme/api', 'c202bdd1-611b-4648-93cc-5e1c868354f3', '4ffa74a9-52ff-4854-b288-f0a8ec0d9846', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c202bdd1-611b-4648-93cc-5e1c868354f3", "9808792a-4893-4102-bdec-06bdb5b5e8e2"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(13, NULL, 'dumped', '2126-12-25 14:49:51.920004+00', 'overlap.opened', NULL, 'github.com/acme/api', 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'd08e2160-a944-4db7-b5cd-fd2bcdaa4633', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["c202bdd1-611b-4648-93cc-5e1c868354f3", "aac439c4-58ed-488f-85d8-54bcf98e0626"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(14, NULL, 'dumped', '2126-12-25 14:49:51.928686+00', 'item.declared', 'dave', 'github.com/acme/api', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "active", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(15, NULL, 'dumped', '2126-12-25 14:49:51.935792+00', 'overlap.opened', NULL, 'github.com/acme/api', '9808792a-4893-4102-bdec-06bdb5b5e8e2', '3f54fe5d-0ba7-4165-bd74-72d8749f0f63', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["9808792a-4893-4102-bdec-06bdb5b5e8e2", "aac439c4-58ed-488f-85d8-54bcf98e0626"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(16, NULL, 'dumped', '2126-12-25 14:49:51.935822+00', 'overlap.opened', NULL, 'github.com/acme/api', '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'dff77799-2632-4092-a2e9-e68e252022b1', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["9808792a-4893-4102-bdec-06bdb5b5e8e2", "efc1065d-902f-40cb-a33f-5dc8d0444a45"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(17, NULL, 'dumped', '2126-12-25 14:49:51.966525+00', 'overlap.opened', NULL, 'github.com/acme/api', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', '0df13518-346a-45c9-a7cd-5520816b58df', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["efc1065d-902f-40cb-a33f-5dc8d0444a45", "aac439c4-58ed-488f-85d8-54bcf98e0626"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(18, NULL, 'dumped', '2126-12-25 14:49:51.966559+00', 'overlap.opened', NULL, 'github.com/acme/api', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', 'f3b48890-0531-44da-8adf-6f63e3f89a49', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["efc1065d-902f-40cb-a33f-5dc8d0444a45", "c202bdd1-611b-4648-93cc-5e1c868354f3"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(19, NULL, 'dumped', '2126-12-25 14:49:51.992028+00', 'item.updated', 'dave', 'github.com/acme/api', 'c202bdd1-611b-4648-93cc-5e1c868354f3', NULL, '{"seq": 4, "kind": "work", "owner": "dave", "status": "paused", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(20, NULL, 'dumped', '2126-12-25 14:49:51.998906+00', 'item.finished', 'dave', 'github.com/acme/api', '9808792a-4893-4102-bdec-06bdb5b5e8e2', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "finished", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(21, NULL, 'dumped', '2126-12-25 14:49:52.003832+00', 'overlap.ended', NULL, 'github.com/acme/api', 'c202bdd1-611b-4648-93cc-5e1c868354f3', '4ffa74a9-52ff-4854-b288-f0a8ec0d9846', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c202bdd1-611b-4648-93cc-5e1c868354f3", "9808792a-4893-4102-bdec-06bdb5b5e8e2"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(22, NULL, 'dumped', '2126-12-25 14:49:52.003852+00', 'overlap.updated', NULL, 'github.com/acme/api', 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'd08e2160-a944-4db7-b5cd-fd2bcdaa4633', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["c202bdd1-611b-4648-93cc-5e1c868354f3", "aac439c4-58ed-488f-85d8-54bcf98e0626"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(23, NULL, 'dumped', '2126-12-25 14:49:52.003857+00', 'overlap.updated', NULL, 'github.com/acme/api', 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'f3b48890-0531-44da-8adf-6f63e3f89a49', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["c202bdd1-611b-4648-93cc-5e1c868354f3", "efc1065d-902f-40cb-a33f-5dc8d0444a45"], "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(26, NULL, 'dumped', '2126-12-25 14:49:52.023762+00', 'item.abandoned', NULL, 'github.com/acme/api', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', NULL, '{"seq": 0, "kind": "work", "owner": "dave", "status": "abandoned", "parentId": null, "declaredAreaCount": 1, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(27, NULL, 'dumped', '2126-12-25 14:49:52.532171+00', 'overlap.ended', NULL, 'github.com/acme/api', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', '0df13518-346a-45c9-a7cd-5520816b58df', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["efc1065d-902f-40cb-a33f-5dc8d0444a45", "aac439c4-58ed-488f-85d8-54bcf98e0626"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(28, NULL, 'dumped', '2126-12-25 14:49:52.532204+00', 'overlap.ended', NULL, 'github.com/acme/api', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', 'f3b48890-0531-44da-8adf-6f63e3f89a49', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["efc1065d-902f-40cb-a33f-5dc8d0444a45", "c202bdd1-611b-4648-93cc-5e1c868354f3"], "endReason": "abandoned", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(29, NULL, 'dumped', '2126-12-25 14:49:52.546168+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'd08e2160-a944-4db7-b5cd-fd2bcdaa4633', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "dave"], "person": "alice", "itemIds": ["aac439c4-58ed-488f-85d8-54bcf98e0626", "c202bdd1-611b-4648-93cc-5e1c868354f3"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(31, NULL, 'dumped', '2126-12-25 14:49:52.564409+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'aac439c4-58ed-488f-85d8-54bcf98e0626', '3c856207-c4fc-48c1-a63b-0ea7b4216ed7', '{"risk": "medium", "level": "service", "repos": ["github.com/acme/api", "github.com/acme/secret"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["aac439c4-58ed-488f-85d8-54bcf98e0626", "9aff9528-5d34-473d-95c5-d693aa19cc0a"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(34, NULL, 'dumped', '2126-12-25 14:49:52.597459+00', 'item.updated', 'bob', 'github.com/acme/api', '87339535-bca7-4a30-bd29-c0e8f528e7e9', NULL, '{"seq": 1, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(35, NULL, 'dumped', '2126-12-25 14:49:52.598559+00', 'ledger.scope-update', 'bob', 'github.com/acme/api', '87339535-bca7-4a30-bd29-c0e8f528e7e9', NULL, '{"owner": "bob", "entryId": "807e05e8-371a-4247-be9b-825e997e2470", "imported": false, "superseded": [], "closedEntryIds": ["87339535-bca7-4a30-bd29-c0e8f528e7e9"]}'),
	(37, NULL, 'dumped', '2126-12-25 14:49:52.615529+00', 'ledger.blocker', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "23c67ee3-2564-49e1-870b-0caaed5885fd", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(24, NULL, 'dumped', '2126-12-25 14:49:52.013918+00', 'overlap.ended', NULL, 'github.com/acme/api', '9808792a-4893-4102-bdec-06bdb5b5e8e2', '3f54fe5d-0ba7-4165-bd74-72d8749f0f63', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "alice"], "itemIds": ["9808792a-4893-4102-bdec-06bdb5b5e8e2", "aac439c4-58ed-488f-85d8-54bcf98e0626"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(25, NULL, 'dumped', '2126-12-25 14:49:52.014021+00', 'overlap.ended', NULL, 'github.com/acme/api', '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'dff77799-2632-4092-a2e9-e68e252022b1', '{"risk": "low", "level": "directory", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["dave", "dave"], "itemIds": ["9808792a-4893-4102-bdec-06bdb5b5e8e2", "efc1065d-902f-40cb-a33f-5dc8d0444a45"], "endReason": "finished", "acknowledged": [false, false], "sharedAreaCount": 1}'),
	(30, NULL, 'dumped', '2126-12-25 14:49:52.556928+00', 'overlap.acknowledged', 'alice', 'github.com/acme/api', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'df584479-8344-49f9-bcb0-04f640c031de', '{"risk": "medium", "level": "path", "repos": ["github.com/acme/api", "github.com/acme/api"], "owners": ["alice", "bob"], "person": "alice", "itemIds": ["aac439c4-58ed-488f-85d8-54bcf98e0626", "5de747f0-fd79-4073-b979-5cf4dabdbf55"], "acknowledged": [true, false], "sharedAreaCount": 1}'),
	(32, NULL, 'dumped', '2126-12-25 14:49:52.578666+00', 'item.declared', 'bob', 'github.com/acme/api', '87339535-bca7-4a30-bd29-c0e8f528e7e9', NULL, '{"seq": 0, "kind": "claim", "owner": "bob", "status": "active", "parentId": null, "declaredAreaCount": 2, "observedAreaCount": 0, "sensitiveAreasDropped": 0}'),
	(33, NULL, 'dumped', '2126-12-25 14:49:52.580748+00', 'ledger.claim', 'bob', 'github.com/acme/api', '87339535-bca7-4a30-bd29-c0e8f528e7e9', NULL, '{"owner": "bob", "entryId": "87339535-bca7-4a30-bd29-c0e8f528e7e9", "imported": false, "superseded": [], "closedEntryIds": []}'),
	(36, NULL, 'dumped', '2126-12-25 14:49:52.610592+00', 'ledger.handoff', 'bob', 'github.com/acme/api', NULL, NULL, '{"owner": "bob", "entryId": "bcd5539d-b61e-489f-b63c-e910439bd255", "imported": false, "superseded": [], "closedEntryIds": []}');
INSERT INTO public.code_indexes OVERRIDING SYSTEM VALUE VALUES
	(1, 'dumped', '\x112c751aa30a81bcce8690ea14d0b22fc01a0585ffbe131541ae70f081a44ba1', 'github.com/acme/api', '{0}', true, '2126-12-25 14:49:51.802851+00');
INSERT INTO public.code_uses VALUES
	(1, '\x01162ef614627058a88b55564070ac43613201e5f28cb90b526a672b91f99236', '\x60ee111371b2c3234ab131029b89427d6d96d763fae7c3cd2a3cb8a6d95f4d63', '\x8ba71250e4fe368d00efb4157227076762', '\x7fab691788e24f61005adcf249c13ed514');
INSERT INTO public.credentials VALUES
	('UCZL42KABH2P7XMXMQ4P6GL2XAMVB6KIOXDIDY2EODKS7C33CHGQAJJJ', 'dumped', 'bob', '2126-12-25 14:49:51.702415+00', NULL),
	('UANUBIUUBJV2GREUVLQJM5DEKVP5KEOP4CP6RRTR6AI4AXQEX6OSGRKU', 'dumped', 'dave', '2126-12-25 14:49:51.703016+00', NULL),
	('UCPPVMX3OFG4AZW26MQZV47SFYLN3XZQ7EQ5IKKQWCOD3XTOUJFUSM6D', 'dumped', 'alice', '2126-12-25 14:49:51.703025+00', NULL),
	('UCFCTECADV3AJO77R6RIR4A5GVNUSXAWFMYEZWJHMESFPU6L7G7ESHC7', 'dumped', 'carol', '2126-12-25 14:49:51.703028+00', NULL),
	('UBKE424PXVGYABGNMPWRVXS2U7KYGBJ3G47WOIMPU2LURITOM37U7LZT', 'dumped', 'ci', '2126-12-25 14:49:51.703031+00', NULL),
	('UD4URVIPUM5L3P2DXJLULXXCQZTUYIGZE2FW7GAPWAAS7K2WDQBC4EVO', 'dumped', 'bob-agent', '2126-12-25 14:49:51.703034+00', NULL),
	('UAOSCP3P6PETITQ3WGUZYWRQWK6UAHPUP5IDVOU6YKZHJBET7DMG32ZY', 'dumped', 'alice-agent', '2126-12-25 14:49:51.703037+00', NULL);
INSERT INTO public.items VALUES
	('aac439c4-58ed-488f-85d8-54bcf98e0626', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice', 'first', '\x3f1eaa5066579af19b7f7516b06b7acf158ce5ec6f44e37a135fd064d6607875', 'builder', 'editor', 'login', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'rework the café''s login', 'https://github.com/acme/api/pull/7', NULL, NULL, 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'active', 0, 1, 0, '2126-12-25 14:49:51.819627+00', '2126-12-25 14:49:51.819627+00', '2126-12-25 15:04:51.819627+00', '2126-12-25 15:04:51.819627+00', NULL, '{0,1}', '{0}', 0, 1, 0, 4294967296),
	('f7407e74-ddc0-47fa-8de4-5b06ab0b418b', 'dumped', 'github.com/acme/api', 'work', 'alice', 'alice-agent', '2f994a6dbd5e4977a5f57aefac288202', '\x390e0b3e151639a519be2aefd22cee917127f054c33d56d971d70da2deb721eb', NULL, NULL, NULL, NULL, NULL, NULL, 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'github.com/acme/api', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'active', 0, 1, 0, '2126-12-25 14:49:51.828649+00', '2126-12-25 14:49:51.828649+00', '2126-12-25 15:04:51.828649+00', '2126-12-25 15:04:51.828649+00', NULL, '{0}', '{}', 0, 0, 0, 0),
	('9aff9528-5d34-473d-95c5-d693aa19cc0a', 'dumped', 'github.com/acme/secret', 'work', 'bob', 'bob', '962f42603b1c469a9f1de117009fe8cd', '\x53c607a5bc45412f0326a1ece20ac76a89aad028865fe5afc899672874b11734', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '9aff9528-5d34-473d-95c5-d693aa19cc0a', 'active', 0, 1, 0, '2126-12-25 14:49:51.857986+00', '2126-12-25 14:49:51.857986+00', '2126-12-25 15:04:51.857986+00', '2126-12-25 15:04:51.857986+00', NULL, '{0}', '{}', 0, 0, 0, 4294967296),
	('5de747f0-fd79-4073-b979-5cf4dabdbf55', 'dumped', 'github.com/acme/api', 'branch', 'bob', 'ci', '1dec02d87c24420bbdcb3e2ec7ca99f2', '\x00b0f674073bd016cf09283b8fe2cc58f92248d71b4ec7bac71f11f289ec35e3', NULL, NULL, 'tokens', NULL, NULL, NULL, NULL, NULL, '5de747f0-fd79-4073-b979-5cf4dabdbf55', 'active', 0, 1, 0, '2126-12-25 14:49:51.869765+00', '2126-12-25 14:49:51.869765+00', '2126-12-26 14:49:51.869765+00', '2126-12-26 14:49:51.869765+00', NULL, '{0}', '{}', 0, 0, 0, 0),
	('c202bdd1-611b-4648-93cc-5e1c868354f3', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '4028fce7847941bb9d260cb1169eea45', '\x53f3df3db41a6833a9dc2ed33250caf11a283606092284adda6b1fb8d358cf8c', NULL, NULL, 'b0', NULL, NULL, NULL, NULL, NULL, 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'paused', 4, 2, 1, '2126-12-25 14:49:51.880966+00', '2126-12-25 14:49:51.991847+00', '2126-12-26 14:49:51.991847+00', '2126-12-25 15:04:51.880966+00', NULL, '{0}', '{}', 0, 0, 0, 0),
	('9808792a-4893-4102-bdec-06bdb5b5e8e2', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '9c02c5e0c30f400b83ae6fa957982072', '\xd3140d6ada2b398d0fd3487069f90d7325b7026fa729d84fb45792530abcc345', NULL, NULL, 'b1', NULL, NULL, NULL, NULL, NULL, '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'finished', 0, 2, 0, '2126-12-25 14:49:51.895813+00', '2126-12-25 14:49:51.998086+00', '2126-12-25 15:04:51.895813+00', '2126-12-25 15:04:51.895813+00', '2126-12-25 14:49:51.998086+00', '{0}', '{}', 0, 0, 0, 0),
	('efc1065d-902f-40cb-a33f-5dc8d0444a45', 'dumped', 'github.com/acme/api', 'work', 'dave', 'dave', '9b1b777aaf514fc59e83daf432d6c4cd', '\x820406ff5405442e349fe80b5a518712c954ebdfafb6ee2292ca8b25193b7871', NULL, NULL, 'b2', NULL, NULL, NULL, NULL, NULL, 'efc1065d-902f-40cb-a33f-5dc8d0444a45', 'abandoned', 0, 2, 0, '2126-12-25 14:49:51.927184+00', '2126-12-25 14:49:52.016005+00', '2126-12-25 14:49:52.016005+00', '2126-12-25 14:49:52.016006+00', '2126-12-25 14:49:52.016005+00', '{0}', '{}', 0, 0, 0, 0),
	('87339535-bca7-4a30-bd29-c0e8f528e7e9', 'dumped', 'github.com/acme/api', 'claim', 'bob', 'bob', 'claim:87339535-bca7-4a30-bd29-c0e8f528e7e9', '\x', 'codex', NULL, NULL, NULL, 'take the parser', NULL, NULL, NULL, '87339535-bca7-4a30-bd29-c0e8f528e7e9', 'active', 1, 2, 1, '2126-12-25 14:49:52.578373+00', '2126-12-25 14:49:52.597322+00', '2126-12-25 18:49:52.593096+00', '2126-12-25 18:49:52.573734+00', NULL, '{0,1}', '{}', 0, 0, 0, 0);
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES
	('807e05e8-371a-4247-be9b-825e997e2470', 2, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'scope_update', '\xc1b72724e862afa9da5a03dd1599378fe7562d8bcbe3a49e1787d294fb6fce58', NULL, 'story', '{807e05e8-371a-4247-be9b-825e997e2470,87339535-bca7-4a30-bd29-c0e8f528e7e9,87339535-bca7-4a30-bd29-c0e8f528e7e9}', '87339535-bca7-4a30-bd29-c0e8f528e7e9', true, '{87339535-bca7-4a30-bd29-c0e8f528e7e9}', '{"type":"scope-update","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","next":"tests","expiresAt":"2126-12-25T18:49:52.593096Z","scope":{"paths":["src/**"],"crates":["parser"]},"replacesComment":"workreg://dumped/ledger/87339535-bca7-4a30-bd29-c0e8f528e7e9","url":"workreg://dumped/ledger/807e05e8-371a-4247-be9b-825e997e2470","createdAt":"2126-12-25T14:49:52.593096Z","author":"bob","earlierUrls":["workreg://dumped/ledger/87339535-bca7-4a30-bd29-c0e8f528e7e9"],"itemId":"87339535-bca7-4a30-bd29-c0e8f528e7e9"}', '2126-12-25 14:49:52.593096+00'),
	('87339535-bca7-4a30-bd29-c0e8f528e7e9', 1, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'claim', '\x694c549490e670f5e2555fd6fd0a1a192bd3752e40992176aa1871cefdd570a9', NULL, 'story', '{87339535-bca7-4a30-bd29-c0e8f528e7e9,87339535-bca7-4a30-bd29-c0e8f528e7e9}', '87339535-bca7-4a30-bd29-c0e8f528e7e9', false, '{}', '{"type":"claim","agent":"codex","repo":"github.com/acme/api","contextId":"story","intent":"take the parser","expiresAt":"2126-12-25T18:49:52.573734Z","scope":{"paths":["src/**"],"crates":["parser"]},"url":"workreg://dumped/ledger/87339535-bca7-4a30-bd29-c0e8f528e7e9","createdAt":"2126-12-25T14:49:52.573734Z","author":"bob","itemId":"87339535-bca7-4a30-bd29-c0e8f528e7e9"}', '2126-12-25 14:49:52.573734+00'),
	('bcd5539d-b61e-489f-b63c-e910439bd255', 3, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'handoff', '\xcb5fe92edb45cd012cf53bd19ee0b199552f65ae945dffdf703722b7230de167', NULL, 'story', '{bcd5539d-b61e-489f-b63c-e910439bd255}', NULL, true, '{}', '{"type":"handoff","agent":"codex","repo":"github.com/acme/api","contextId":"story","pr":"42","scope":{},"note":"Tests remain.","url":"workreg://dumped/ledger/bcd5539d-b61e-489f-b63c-e910439bd255","createdAt":"2126-12-25T14:49:52.608503Z","author":"bob"}', '2126-12-25 14:49:52.608503+00'),
	('23c67ee3-2564-49e1-870b-0caaed5885fd', 4, 'dumped', 'github.com/acme/api', 'bob', 'bob', 'blocker', '\xa6a09fbaf9b017f8ed234393fc51525f758fabea94d1cd105c00dff3eb162bc7', NULL, 'story', '{23c67ee3-2564-49e1-870b-0caaed5885fd}', NULL, true, '{}', '{"type":"blocker","agent":"codex","repo":"github.com/acme/api","contextId":"story","scope":{},"note":"Waiting for review.","url":"workreg://dumped/ledger/23c67ee3-2564-49e1-870b-0caaed5885fd","createdAt":"2126-12-25T14:49:52.613581Z","author":"bob"}', '2126-12-25 14:49:52.613581+00');
INSERT INTO public.migrations VALUES
	('0001_registry.sql', '678ace94f554a022438543a9ef2233d4a4a1cb02d83519444aec4b759e190c05', '2126-12-25 14:49:49.679876+00');
INSERT INTO public.orgs VALUES
	('dumped', '{"id": "dumped", "keys": {"ci": {"name": null, "team": "payments", "owner": null, "roles": ["ci"]}, "bob-agent": {"name": null, "team": null, "owner": "bob", "roles": []}, "alice-agent": {"name": null, "team": null, "owner": "alice", "roles": []}}, "teams": {"billing": {"department": "commerce"}, "identity": {"department": "platform"}, "payments": {"department": "commerce"}}, "bridge": {"repos": [], "title": "Agent Coordination Ledger", "trust": "collaborators"}, "people": {"bob": {"name": "Bob", "team": "identity", "roles": [], "aliases": ["bob-gh"]}, "dave": {"name": "Dave", "team": "payments", "roles": [], "aliases": []}, "alice": {"name": "Alice", "team": "payments", "roles": [], "aliases": ["alice@acme.example", "alice-gh"]}, "carol": {"name": "Carol", "team": "billing", "roles": ["auditor"], "aliases": []}}, "policy": {"work_registry": "on", "work_registry_visibility": "organisation", "work_registry_line_ranges": "on", "work_registry_sensitive_paths": "hash_only"}, "spaces": {"secret": {"repos": ["github.com/acme/secret"], "readers": ["team:identity"]}}, "default_host": "github.com", "dlp_patterns": [], "repo_aliases": {"github.com/acme/old": "github.com/acme/api"}, "audit_hot_days": 90, "unlisted_repos": "open", "sensitive_paths": [], "dlp_common_tokens": true}', '\x64738cf769b02636edefdee0fcae5abac63122b50d84f46f5f81307cb71e86bbb341a10aebcaee6d1a04992e8ab27552784ca1db11d61077036881b3', 1, '2126-12-25 14:49:51.599838+00', false);
INSERT INTO public.overlap_sides VALUES
	('4ffa74a9-52ff-4854-b288-f0a8ec0d9846', 'c202bdd1-611b-4648-93cc-5e1c868354f3', '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\xe3daaff81ee1e7c86550422ffecd1144'),
	('4ffa74a9-52ff-4854-b288-f0a8ec0d9846', '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x290115a8f28ded201f8125bc3f216b42'),
	('3f54fe5d-0ba7-4165-bd74-72d8749f0f63', '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x27917689840fcadd925f0d8d0951463c'),
	('3f54fe5d-0ba7-4165-bd74-72d8749f0f63', 'aac439c4-58ed-488f-85d8-54bcf98e0626', '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"path","risk":"medium"}]', NULL, 'finished', 2, '\x48517f079db9cba0e912078f278d0309'),
	('dff77799-2632-4092-a2e9-e68e252022b1', '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/1.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x010477ad5d3edf8a90a06264bc16692f'),
	('dff77799-2632-4092-a2e9-e68e252022b1', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', '9808792a-4893-4102-bdec-06bdb5b5e8e2', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/1.md"},"level":"directory","risk":"low"}]', NULL, 'finished', 2, '\x20f514e8c43a01f9956928aa07c32db0'),
	('0df13518-346a-45c9-a7cd-5520816b58df', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\xd91a5a34b7a2eb2df9b55e9f2c4d9922'),
	('0df13518-346a-45c9-a7cd-5520816b58df', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"path","risk":"medium"}]', NULL, 'abandoned', 2, '\x1fb544cfb3e275654b9a80c23f0567b0'),
	('f3b48890-0531-44da-8adf-6f63e3f89a49', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/2.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 3, '\x8bb36e2516189b7dc70f8e353c8a6971'),
	('f3b48890-0531-44da-8adf-6f63e3f89a49', 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'efc1065d-902f-40cb-a33f-5dc8d0444a45', 'directory', 'low', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"path","value":"docs/2.md"},"level":"directory","risk":"low"}]', NULL, 'abandoned', 2, '\x27faa7a54522b288b52a3834c4fdafea'),
	('d08e2160-a944-4db7-b5cd-fd2bcdaa4633', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'path', 'medium', 1, '[{"mine":{"kind":"glob","value":"docs/**/*.md"},"theirs":{"kind":"path","value":"docs/0.md"},"level":"path","risk":"medium"}]', 'medium', NULL, 3, '\x2dde6426c5d2512c394606d24affd5e6'),
	('d08e2160-a944-4db7-b5cd-fd2bcdaa4633', 'c202bdd1-611b-4648-93cc-5e1c868354f3', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"docs/0.md"},"theirs":{"kind":"glob","value":"docs/**/*.md"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x7ea596ad7082b6c051add54c9006ca89'),
	('df584479-8344-49f9-bcb0-04f640c031de', 'aac439c4-58ed-488f-85d8-54bcf98e0626', '5de747f0-fd79-4073-b979-5cf4dabdbf55', 'path', 'medium', 1, '[{"mine":{"kind":"symbol","value":"auth/auth.go#Verify"},"theirs":{"kind":"path","value":"auth/auth.go"},"level":"path","risk":"medium"}]', 'medium', NULL, 2, '\x8e5c5e1ec49c84e337443a0f6ac80593'),
	('df584479-8344-49f9-bcb0-04f640c031de', '5de747f0-fd79-4073-b979-5cf4dabdbf55', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'path', 'medium', 1, '[{"mine":{"kind":"path","value":"auth/auth.go"},"theirs":{"kind":"symbol","value":"auth/auth.go#Verify"},"level":"path","risk":"medium"}]', NULL, NULL, 2, '\x2fb82f42f24ab26f66306e323afa6b5c'),
	('3c856207-c4fc-48c1-a63b-0ea7b4216ed7', 'aac439c4-58ed-488f-85d8-54bcf98e0626', '9aff9528-5d34-473d-95c5-d693aa19cc0a', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', 'medium', NULL, 2, '\x945906068b08cf8bac79e90d9cb69779'),
	('3c856207-c4fc-48c1-a63b-0ea7b4216ed7', '9aff9528-5d34-473d-95c5-d693aa19cc0a', 'aac439c4-58ed-488f-85d8-54bcf98e0626', 'service', 'medium', 1, '[{"mine":{"kind":"service","value":"mail"},"theirs":{"kind":"service","value":"mail"},"level":"service","risk":"medium"}]', NULL, NULL, 2, '\x9219156d512db16100c0ffdaf1f8e4a1');
INSERT INTO public.principals VALUES
	('dumped', 'alice', 'Alice', false),
	('dumped', 'bob', 'Bob', false),
	('dumped', 'carol', 'Carol', false),
	('dumped', 'dave', 'Dave', false),
	('dumped', 'alice-agent', 'alice-agent', false),
	('dumped', 'bob-agent', 'bob-agent', false),
	('dumped', 'ci', 'ci', false);
INSERT INTO public.tokens VALUES
	('\x62ee65af490152c01b9f2bfd7a93aedd4d88140fdd84ee6680ed73a1bd57716b', 'bearer', 'dumped', 'bob', NULL, NULL),
	('\x51728f23d0a9f5cb72ec6093a5f8764e4b37fafac4da87e8abc0c94fe778d03d', 'bearer', 'dumped', 'dave', NULL, NULL),
	('\xdb26a54c17c5cfd78432c1642cb48c64f4bfbceddde373e963a0e5d8a81d8583', 'bearer', 'dumped', 'alice', NULL, NULL),
	('\x3b84a5029a4927f5bfd5203431a2f12c9c0f3df2ba310ccfcb8bebe8b7fa10a8', 'bearer', 'dumped', 'carol', NULL, NULL),
	('\x9253cc905910dc4d9343a6d70cb464e86f0938bf0f8ca5337d100a3bdd72c904', 'bearer', 'dumped', 'ci', NULL, NULL),
	('\x1fb4be5257b1d5cdfef337ee544ae97027b034a195ac71fef412c5d99c6f74f0', 'bearer', 'dumped', 'bob-agent', NULL, NULL),
	('\xc719e9fdbeacf25bd984c82aa8d1052e737f2f13726fbf079cfc9fffe406fb2b', 'bearer', 'dumped', 'alice-agent', NULL, NULL);
INSERT INTO public.watches VALUES
	('dumped', '', 'carol', '2126-12-25 14:54:52.618287+00');
SELECT pg_catalog.setval('public.acknowledgements_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 37, true);
SELECT pg_catalog.setval('public.code_indexes_id_seq', 1, true);
SELECT pg_catalog.setval('public.ledger_entries_position_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_position_seq', 62, true);
SELECT pg_catalog.setval('public.recomputes_id_seq', 12, true);
ALTER TABLE ONLY public.acknowledgements
    ADD CONSTRAINT acknowledgements_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.areas
    ADD CONSTRAINT areas_pkey PRIMARY KEY (item_id, source, slot);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bridged_threads
    ADD CONSTRAINT bridged_threads_pkey PRIMARY KEY (org, repo);
ALTER TABLE ONLY public.code_indexes
    ADD CONSTRAINT code_indexes_org_upload_key_key UNIQUE (org, upload_key);
ALTER TABLE ONLY public.code_indexes
    ADD CONSTRAINT code_indexes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.code_uses
    ADD CONSTRAINT code_uses_pkey PRIMARY KEY (index_id, user_hash, used_hash);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (public_key);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_org_declared_by_idempotency_key_key UNIQUE (org, declared_by, idempotency_key);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_entries
    ADD CONSTRAINT ledger_entries_org_declared_by_idempotency_key_key UNIQUE (org, declared_by, idempotency_key);
ALTER TABLE ONLY public.ledger_entries
    ADD CONSTRAINT ledger_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.orgs
    ADD CONSTRAINT orgs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.overlap_sides
    ADD CONSTRAINT overlap_sides_pkey PRIMARY KEY (id, item_id);
ALTER TABLE ONLY public.parked
    ADD CONSTRAINT parked_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_pkey PRIMARY KEY (org, id);
ALTER TABLE ONLY public.recomputes
    ADD CONSTRAINT recomputes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (org, repo, principal);
CREATE INDEX acknowledgements_by_age ON public.acknowledgements USING btree (acknowledged_at);
CREATE INDEX acknowledgements_given ON public.acknowledgements USING btree (org, owner, branch);
CREATE INDEX acknowledgements_received ON public.acknowledgements USING btree (org, other_owner, other_branch);
CREATE INDEX areas_held ON public.areas USING btree (org, scope, spot) WHERE (scope IS NOT NULL);
CREATE INDEX areas_secret ON public.areas USING btree (org) WHERE (shape = 'secret'::text);
CREATE INDEX areas_with_lines ON public.areas USING btree (org) WHERE (base IS NOT NULL);
CREATE UNIQUE INDEX audit_in_order ON public.audit USING btree (org, "position") WHERE ("position" IS NOT NULL);
CREATE INDEX audit_unplaced ON public.audit USING btree (org, id) WHERE ("position" IS NULL);
CREATE INDEX code_indexes_committed ON public.code_indexes USING btree (org, repo, id) WHERE committed;
CREATE INDEX code_uses_of_symbol ON public.code_uses USING btree (index_id, used_hash);
CREATE INDEX credentials_of_principal ON public.credentials USING btree (org, principal);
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
CREATE INDEX overlap_sides_ended ON public.overlap_sides USING btree (item_id) WHERE (end_reason IS NOT NULL);
CREATE UNIQUE INDEX overlap_sides_open ON public.overlap_sides USING btree (item_id, other_id) WHERE (end_reason IS NULL);
CREATE INDEX recomputes_due ON public.recomputes USING btree (top_up, due_at);
CREATE INDEX recomputes_of_item ON public.recomputes USING btree (item_id);
CREATE INDEX tokens_by_expiry ON public.tokens USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX tokens_of_principal ON public.tokens USING btree (org, principal);
CREATE INDEX watches_of_principal ON public.watches USING btree (org, principal);
CREATE TRIGGER audit_is_kept BEFORE DELETE OR TRUNCATE ON public.audit FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_audit_change();
CREATE TRIGGER audit_is_not_edited BEFORE UPDATE OF id, org, at, action, actor, repo, item_id, overlap_id, detail ON public.audit FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_audit_change();
CREATE TRIGGER audit_is_placed_once BEFORE UPDATE OF "position" ON public.audit FOR EACH ROW WHEN ((old."position" IS NOT NULL)) EXECUTE FUNCTION public.refuse_audit_change();
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_org_principal_fkey FOREIGN KEY (org, principal) REFERENCES public.principals(org, id);
ALTER TABLE ONLY public.principals
    ADD CONSTRAINT principals_org_fkey FOREIGN KEY (org) REFERENCES public.orgs(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_org_principal_fkey FOREIGN KEY (org, principal) REFERENCES public.principals(org, id);
