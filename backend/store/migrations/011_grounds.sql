-- What a model's measure of a run rests on: a judge's reasons, or a checklist with its marks.
CREATE TABLE grounds (
    run     INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    measure TEXT NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (run, measure)
) STRICT;
