-- The user's pipelines and documents. A file's highest version is its present text.
CREATE TABLE library_versions (
    version  INTEGER PRIMARY KEY AUTOINCREMENT,
    path     TEXT NOT NULL,
    sitting  INTEGER NOT NULL, -- when the saves that this version stands for began, in Unix milliseconds
    saved_at INTEGER NOT NULL,
    note     TEXT NOT NULL,
    shipped  INTEGER NOT NULL, -- it is the app's own text, and follows the app's updates
    draft    INTEGER NOT NULL, -- a shared document with a fault, which runs pass over
    text     TEXT NOT NULL
) STRICT;
CREATE INDEX library_versions_by_path ON library_versions (path, draft);
