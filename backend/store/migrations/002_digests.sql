-- What a comparison reads of a run, so that it never reads a record.
CREATE TABLE digests (
    run    INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    body   TEXT NOT NULL,
    scores TEXT -- the values of the user's own measures
) STRICT;
