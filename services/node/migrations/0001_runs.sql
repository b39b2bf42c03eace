CREATE TABLE runs (
    -- The order of arrival, and the cursor of /agents.
    seq          INTEGER PRIMARY KEY,
    run_id       TEXT    NOT NULL UNIQUE,
    bundle_hash  TEXT    NOT NULL,
    -- The owner asked for another run of a bundle that had one.
    is_repeat    INTEGER NOT NULL,
    owner        TEXT    NOT NULL,
    agent_id     TEXT    NOT NULL,
    agent_name   TEXT    NOT NULL,
    hop          INTEGER NOT NULL,
    started_at   TEXT    NOT NULL,
    -- A run stays 'queued' while it runs, so one that a crash cuts off starts again.
    phase        TEXT    NOT NULL DEFAULT 'queued'
                 CHECK (phase IN ('queued', 'delivering', 'delivered', 'completed', 'failed')),
    -- JSON, once the agent has ended.
    ending       TEXT    CHECK ((ending IS NULL) = (phase = 'queued')),
    -- JSON, once it has been packed for a peer.
    delivery     TEXT    CHECK (delivery IS NOT NULL OR phase NOT IN ('delivering', 'delivered')),
    is_discarded INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE UNIQUE INDEX one_acceptance ON runs (bundle_hash) WHERE NOT is_repeat;
CREATE INDEX runs_of_an_agent ON runs (agent_id, seq);
CREATE INDEX unfinished_runs ON runs (seq) WHERE phase IN ('queued', 'delivering');

-- Apart from runs, so that a page of them reads no output.
CREATE TABLE outputs (
    run_id       TEXT    PRIMARY KEY REFERENCES runs (run_id),
    stdout_start INTEGER NOT NULL,
    stdout       BLOB    NOT NULL,
    stderr_start INTEGER NOT NULL,
    stderr       BLOB    NOT NULL
) STRICT;

CREATE TABLE used_requests (
    nonce      TEXT    PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE INDEX used_requests_by_age ON used_requests (expires_at);
