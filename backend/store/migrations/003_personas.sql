CREATE TABLE persona_sets (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    note TEXT NOT NULL
) STRICT;

-- A persona belongs to one set. Copies in other sets share its text.
CREATE TABLE set_members (
    key          INTEGER PRIMARY KEY AUTOINCREMENT,
    persona_set  INTEGER NOT NULL REFERENCES persona_sets,
    persona_id   TEXT NOT NULL,
    persona_text INTEGER NOT NULL REFERENCES persona_texts,
    labels       TEXT,
    tags         TEXT NOT NULL,
    fire         INTEGER AS (labels ->> 'fire_goal') STORED,
    gig          INTEGER AS (labels ->> 'gig_worker') STORED,
    UNIQUE (persona_set, persona_id)
) STRICT;
CREATE INDEX set_members_by_set ON set_members (persona_set);
CREATE INDEX set_members_by_text ON set_members (persona_text);
