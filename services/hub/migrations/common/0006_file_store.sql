-- The name of the marker that this database's file store holds.
CREATE TABLE file_store (
    only_row BIGINT PRIMARY KEY CHECK (only_row = 1),
    id       TEXT   NOT NULL
);

-- Uploads that the file store could not give whole when they were last read.
CREATE TABLE damaged_files (
    sha256  TEXT PRIMARY KEY,
    problem TEXT NOT NULL
);
