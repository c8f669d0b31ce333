CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- One row, which every commit advances. Live updates follow it.
CREATE TABLE changes (cursor INTEGER NOT NULL) STRICT;
INSERT INTO changes VALUES (1);

CREATE TABLE pins (id TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;

CREATE TABLE persona_texts (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, text TEXT NOT NULL) STRICT;
CREATE VIRTUAL TABLE persona_search USING fts5(text, content = 'persona_texts', content_rowid = 'id', detail = none, columnsize = 0);
INSERT INTO persona_search (persona_search, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER persona_text_deleted AFTER DELETE ON persona_texts BEGIN
    INSERT INTO persona_search (persona_search, rowid, text) VALUES ('delete', old.id, old.text);
END;

-- What lists, filters and comparisons read. The rest of a run is in records.
CREATE TABLE runs (
    seq             INTEGER PRIMARY KEY,
    id              TEXT NOT NULL UNIQUE,
    thread          TEXT NOT NULL,
    pin             TEXT NOT NULL REFERENCES pins,
    pipeline        TEXT NOT NULL,
    model           TEXT NOT NULL,
    persona_id      TEXT NOT NULL,
    persona_text    INTEGER NOT NULL REFERENCES persona_texts,
    labels          TEXT,
    repeat          INTEGER NOT NULL,
    experiment      TEXT REFERENCES experiments,
    arm             TEXT NOT NULL,
    parent          TEXT,
    imported        INTEGER NOT NULL,
    created_at      INTEGER NOT NULL, -- Unix milliseconds
    status          TEXT NOT NULL,
    owner           TEXT,             -- the process that walks it, while it runs
    error           TEXT NOT NULL,
    retried         INTEGER NOT NULL,
    skipped         TEXT NOT NULL,
    audit_score     REAL,
    seconds         REAL NOT NULL,
    calls           INTEGER NOT NULL,
    input_tokens    INTEGER,
    output_tokens   INTEGER,
    thinking_tokens INTEGER,
    cached_tokens   INTEGER,
    total_tokens    INTEGER,
    cost_usd        REAL
) STRICT;
CREATE INDEX runs_by_thread ON runs (thread);
CREATE INDEX runs_by_pin ON runs (pin);
CREATE INDEX runs_by_persona_text ON runs (persona_text);
CREATE INDEX runs_by_experiment ON runs (experiment, status) WHERE experiment IS NOT NULL;
CREATE INDEX runs_by_parent ON runs (parent) WHERE parent IS NOT NULL;
CREATE INDEX runs_by_owner ON runs (owner) WHERE owner IS NOT NULL;

CREATE TABLE records (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, body BLOB NOT NULL) STRICT;

-- The part of a request that is the same for every persona. Its id is a hash.
CREATE TABLE frames (id INTEGER PRIMARY KEY, system TEXT NOT NULL, schema TEXT, tools TEXT) STRICT;

-- The journal. A thread's calls go with its last run.
CREATE TABLE calls (
    thread          TEXT NOT NULL,
    key             TEXT NOT NULL,
    payer           TEXT NOT NULL, -- the run or experiment that sent it
    frame           INTEGER NOT NULL REFERENCES frames,
    calls           INTEGER NOT NULL,
    input_tokens    INTEGER,
    output_tokens   INTEGER,
    thinking_tokens INTEGER,
    cached_tokens   INTEGER,
    total_tokens    INTEGER,
    cost_usd        REAL,
    body            BLOB NOT NULL,
    UNIQUE (thread, key)
) STRICT;
CREATE INDEX calls_by_frame ON calls (frame);

CREATE TABLE budgets (payer TEXT PRIMARY KEY, limit_usd REAL NOT NULL, spent_usd REAL NOT NULL) STRICT;

CREATE TABLE experiments (
    id     TEXT PRIMARY KEY,
    status TEXT NOT NULL, -- a run's status, or 'draft' while its personas are read
    owner  TEXT,
    error  TEXT NOT NULL,
    body   TEXT NOT NULL
) STRICT;

CREATE TABLE experiment_pins (
    experiment TEXT NOT NULL REFERENCES experiments ON DELETE CASCADE,
    pin        TEXT NOT NULL REFERENCES pins,
    PRIMARY KEY (experiment, pin)
) STRICT;

CREATE TABLE experiment_personas (
    experiment   TEXT NOT NULL REFERENCES experiments ON DELETE CASCADE,
    position     INTEGER NOT NULL,
    persona_id   TEXT NOT NULL,
    persona_text INTEGER NOT NULL REFERENCES persona_texts,
    labels       TEXT,
    PRIMARY KEY (experiment, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX experiment_personas_by_text ON experiment_personas (persona_text);
