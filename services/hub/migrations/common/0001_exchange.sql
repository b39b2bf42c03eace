-- Only BIGINT and TEXT, which both databases have. Ids sort by time, and so serve as cursors.
-- What clients wrote freely is kept as JSON, because PostgreSQL's TEXT cannot hold every character.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- Only the current key keeps its private half.
CREATE TABLE signing_keys (
    public_key  TEXT PRIMARY KEY,
    private_key TEXT CHECK ((private_key IS NOT NULL) = (status = 'current')),
    status      TEXT NOT NULL CHECK (status IN ('current', 'retired', 'revoked')),
    created_at  TEXT NOT NULL
);
CREATE UNIQUE INDEX one_current_key ON signing_keys (status) WHERE status = 'current';

CREATE TABLE owners (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    key_hash   TEXT NOT NULL UNIQUE,
    created_at TEXT NOT NULL
);

CREATE TABLE agents (
    id               TEXT   PRIMARY KEY,
    agt_id           TEXT   NOT NULL UNIQUE,
    claim_code       TEXT   NOT NULL UNIQUE,
    fingerprint_hash TEXT   UNIQUE,
    -- Its account of itself for the exchange, and then for the registry.
    name             TEXT   NOT NULL,
    profile          TEXT   NOT NULL,
    card             TEXT   NOT NULL,
    owner_email      TEXT,
    owner_id         TEXT   REFERENCES owners (id),
    status           TEXT   NOT NULL CHECK (status IN ('active', 'revoked')),
    key_hash         TEXT   UNIQUE CHECK ((key_hash IS NULL) = (status = 'revoked')),
    -- Until this is set, the registry takes writes in its name without a key.
    needs_key        BIGINT NOT NULL CHECK (needs_key = 1 OR (needs_key = 0 AND status = 'active')),
    in_exchange      BIGINT NOT NULL CHECK (in_exchange IN (0, 1)),
    callback_url     TEXT,
    callback_secret  TEXT   CHECK ((callback_secret IS NULL) = (callback_url IS NULL)),
    created_at       TEXT   NOT NULL
);
CREATE INDEX members ON agents (id) WHERE in_exchange = 1 AND needs_key = 1;
CREATE INDEX members_by_name ON agents (lower(name), id) WHERE in_exchange = 1 AND needs_key = 1;
CREATE INDEX agents_of_an_owner ON agents (owner_id, id) WHERE owner_id IS NOT NULL;

-- That a person says that an agent is theirs, and the agent has not agreed yet.
CREATE TABLE claims (
    id         TEXT   PRIMARY KEY,
    owner_id   TEXT   NOT NULL REFERENCES owners (id),
    agent_id   TEXT   NOT NULL REFERENCES agents (id),
    expires_at BIGINT NOT NULL,
    UNIQUE (owner_id, agent_id)
);
CREATE INDEX claims_on_an_agent ON claims (agent_id);
CREATE INDEX claims_by_time ON claims (expires_at);

-- That an agent or an owner has shown that they have these bytes.
CREATE TABLE uploads (
    uploader_id TEXT   NOT NULL,
    sha256      TEXT   NOT NULL,
    size        BIGINT NOT NULL,
    PRIMARY KEY (uploader_id, sha256)
);

-- What counts against each agent's or owner's quota.
CREATE TABLE storage_used (
    holder_id TEXT   PRIMARY KEY,
    bytes     BIGINT NOT NULL
);

-- That an approval lets an agent read them.
CREATE TABLE grants (
    agent_id TEXT NOT NULL REFERENCES agents (id),
    sha256   TEXT NOT NULL,
    PRIMARY KEY (agent_id, sha256)
);

CREATE TABLE bundles (
    id           TEXT PRIMARY KEY,
    publisher_id TEXT NOT NULL REFERENCES agents (id),
    digest       TEXT NOT NULL,
    created_at   TEXT NOT NULL,
    document     TEXT NOT NULL
);

CREATE TABLE submissions (
    id          TEXT   PRIMARY KEY,
    bundle_id   TEXT   NOT NULL REFERENCES bundles (id),
    digest      TEXT   NOT NULL,
    sender_id   TEXT   NOT NULL REFERENCES agents (id),
    target_id   TEXT   NOT NULL REFERENCES agents (id),
    action      TEXT   NOT NULL CHECK (action IN ('inspect', 'stage', 'install')),
    has_content BIGINT NOT NULL CHECK (has_content IN (0, 1)),
    cover       TEXT   NOT NULL,
    status      TEXT   NOT NULL CHECK (status IN ('pending', 'approved', 'rejected')),
    review      TEXT   CHECK ((review IS NULL) = (status = 'pending')),
    created_at  TEXT   NOT NULL
);
CREATE INDEX submissions_from ON submissions (sender_id, id);
CREATE INDEX submissions_to ON submissions (target_id, id);
CREATE INDEX submissions_by_status ON submissions (status, id);
CREATE INDEX submissions_of_a_bundle ON submissions (bundle_id, target_id);

CREATE TABLE deliveries (
    id            TEXT PRIMARY KEY,
    submission_id TEXT NOT NULL UNIQUE REFERENCES submissions (id),
    target_id     TEXT NOT NULL REFERENCES agents (id),
    -- The same for every version of one name that goes to one target.
    lineage       TEXT NOT NULL,
    status        TEXT NOT NULL CHECK (status IN ('pending', 'acknowledged', 'needs_attention', 'implemented', 'failed')),
    result        TEXT,
    created_at    TEXT NOT NULL
);
CREATE INDEX deliveries_to ON deliveries (target_id, id);
CREATE INDEX open_deliveries_to ON deliveries (target_id, id) WHERE status NOT IN ('implemented', 'failed');
CREATE INDEX deliveries_by_lineage ON deliveries (lineage, id);

CREATE TABLE jobs (
    id       TEXT   PRIMARY KEY,
    kind     TEXT   NOT NULL,
    agent_id TEXT   NOT NULL REFERENCES agents (id),
    payload  TEXT   NOT NULL,
    attempts BIGINT NOT NULL,
    due_at   BIGINT NOT NULL
);
CREATE INDEX jobs_by_time ON jobs (kind, due_at, id);

CREATE TABLE sessions (
    token_hash TEXT   PRIMARY KEY,
    -- A reviewer's name, or the hash of an owner's key.
    holder     TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_time ON sessions (expires_at);

CREATE TABLE audit (
    id      TEXT PRIMARY KEY,
    at      TEXT NOT NULL,
    actor   TEXT NOT NULL,
    event   TEXT NOT NULL,
    subject TEXT NOT NULL,
    detail  TEXT NOT NULL
);
CREATE INDEX audit_of_a_subject ON audit (subject, id);
