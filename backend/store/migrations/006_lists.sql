-- Routes are counted from this index alone, also those of a search. It leaves out participants' own runs, as lists do.
CREATE INDEX runs_by_route ON runs (pipeline, skipped, status, persona_text, persona_id, experiment) WHERE thread NOT GLOB 'own-*';

-- Every page asks, after every change, what is interrupted.
CREATE INDEX runs_interrupted ON runs (experiment) WHERE status = 'interrupted';
