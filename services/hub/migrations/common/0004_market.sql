-- `place` sorts by time, for the tables whose ids are digests.

CREATE TABLE evidence (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES owners (id),
    created_at TEXT NOT NULL,
    record     TEXT NOT NULL
);

-- Each owner has package names of their own.
CREATE TABLE packages (
    package_key   TEXT PRIMARY KEY,
    owner_id      TEXT NOT NULL REFERENCES owners (id),
    -- Its id and its version.
    package_name  TEXT NOT NULL,
    artifact_hash TEXT NOT NULL,
    lifecycle     TEXT NOT NULL CHECK (lifecycle IN ('verified', 'approved', 'revoked')),
    package       TEXT NOT NULL,
    UNIQUE (owner_id, package_name)
);
CREATE INDEX packages_of_an_owner ON packages (owner_id, package_key);
CREATE INDEX packages_by_model ON packages (artifact_hash);

CREATE TABLE versions (
    version_id    TEXT PRIMARY KEY,
    version_place TEXT NOT NULL,
    owner_id      TEXT NOT NULL REFERENCES owners (id),
    agent_id      TEXT NOT NULL REFERENCES agents (id),
    package_key   TEXT NOT NULL REFERENCES packages (package_key),
    outcome_ref   TEXT NOT NULL REFERENCES evidence (id),
    status        TEXT NOT NULL CHECK (status IN ('active', 'revoked')),
    document      TEXT NOT NULL,
    -- The profile that was last issued, and the handoff that was last admitted.
    binding       TEXT NOT NULL,
    handoff       TEXT,
    -- A block is of the version, so that its other offer is no way round.
    block_reason  TEXT
);
CREATE INDEX versions_of_an_owner ON versions (owner_id, version_place);
CREATE INDEX versions_of_an_agent ON versions (agent_id);
CREATE INDEX versions_of_a_package ON versions (package_key);

CREATE TABLE listings (
    listing_id     TEXT   PRIMARY KEY,
    place          TEXT   NOT NULL UNIQUE,
    lister_id      TEXT   NOT NULL REFERENCES owners (id),
    version_id     TEXT   NOT NULL REFERENCES versions (version_id),
    state          TEXT   NOT NULL CHECK (state IN ('review', 'active', 'rejected')),
    commercial     BIGINT NOT NULL CHECK (commercial IN (0, 1)),
    preview        BIGINT NOT NULL CHECK (preview IN (0, 1)),
    withdrawn      BIGINT NOT NULL CHECK (withdrawn IN (0, 1)),
    moderation     TEXT   NOT NULL CHECK (moderation IN ('pending', 'approved', 'rejected')),
    -- The other listing that was active when this one was last decided.
    rival_id       TEXT,
    consent_ref    TEXT   NOT NULL REFERENCES evidence (id),
    settlement_ref TEXT   NOT NULL REFERENCES evidence (id),
    review_ref     TEXT   REFERENCES evidence (id),
    requested_at   TEXT   NOT NULL,
    -- The core's public projection, for as long as anyone may see it.
    projection     TEXT   CHECK (projection IS NULL OR state = 'active')
);
CREATE UNIQUE INDEX one_active_listing ON listings (version_id) WHERE state = 'active';
CREATE INDEX listings_of_a_version ON listings (version_id);
CREATE INDEX listings_of_an_owner ON listings (lister_id, place);
CREATE INDEX listings_by_state ON listings (state, place);

-- What each public listing is found by.
CREATE TABLE listing_terms (
    term  TEXT NOT NULL,
    place TEXT NOT NULL,
    PRIMARY KEY (term, place)
);
CREATE INDEX terms_of_a_listing ON listing_terms (place);

-- One row has all that a decision needs, and so is one moment of it.
CREATE VIEW version_facts AS
SELECT v.*, p.lifecycle, p.package
FROM versions v JOIN packages p ON p.package_key = v.package_key;

CREATE VIEW listing_facts AS
SELECT l.*, v.version_place, v.owner_id, v.agent_id, v.package_key, v.outcome_ref, v.status, v.document, v.binding,
       v.handoff, v.block_reason, v.lifecycle, v.package, o.name AS creator, a.card
FROM listings l JOIN version_facts v ON v.version_id = l.version_id
JOIN owners o ON o.id = l.lister_id JOIN agents a ON a.id = v.agent_id;
