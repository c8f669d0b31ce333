CREATE TABLE studies (
    id          TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    frozen_at   INTEGER, -- Unix milliseconds, as are the other times
    body        TEXT NOT NULL
) STRICT;

CREATE TABLE study_materials (study TEXT PRIMARY KEY REFERENCES studies ON DELETE CASCADE, body TEXT NOT NULL) STRICT;

-- A refusal is a row too, with nothing but its status.
CREATE TABLE participants (
    seq        INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    study      TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
    status     TEXT NOT NULL,
    slot       INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    seen_at    INTEGER NOT NULL,
    cost_usd   REAL,
    page       INTEGER NOT NULL,
    source     TEXT NOT NULL,
    terms      TEXT NOT NULL,
    session    TEXT UNIQUE, -- a hash of her browser's secret
    person     TEXT UNIQUE, -- a hash of her Prolific id, which outlasts a withdrawal
    prolific   TEXT,
    situation  TEXT NOT NULL,
    plans      TEXT
) STRICT;
CREATE INDEX participants_by_study ON participants (study);

CREATE TABLE answers (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    page        INTEGER NOT NULL,
    body        TEXT NOT NULL,
    UNIQUE (participant, page)
) STRICT;

-- An erasure whose bytes may still lie in the file's unused space.
CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT) STRICT;
