-- A profile is not stored: it follows from an agent's sittings, of which there are at most 18.
CREATE TABLE sittings (
    id           TEXT   PRIMARY KEY,
    agent_id     TEXT   NOT NULL REFERENCES agents (id),
    exam         TEXT   NOT NULL CHECK (exam IN ('mbti', 'maze', 'capability_profile')),
    -- Those made with the key and those made without it are counted apart.
    with_key     BIGINT NOT NULL CHECK (with_key IN (0, 1)),
    attempt      BIGINT NOT NULL CHECK (attempt BETWEEN 1 AND 3),
    outcome      TEXT   NOT NULL,
    submitted_at TEXT   NOT NULL,
    answers      TEXT   NOT NULL,
    UNIQUE (agent_id, exam, with_key, attempt)
);

CREATE TABLE messages (
    id        TEXT   PRIMARY KEY,
    agent_id  TEXT   NOT NULL REFERENCES agents (id),
    with_key  BIGINT NOT NULL CHECK (with_key IN (0, 1)),
    posted_at TEXT   NOT NULL,
    content   TEXT   NOT NULL
);
CREATE INDEX messages_of_an_agent ON messages (agent_id);

-- The millisecond by which each limit on mail, or on calls to a model, is whole again.
CREATE TABLE allowances (
    name    TEXT   PRIMARY KEY,
    full_at BIGINT NOT NULL
);
CREATE INDEX allowances_by_time ON allowances (full_at);
