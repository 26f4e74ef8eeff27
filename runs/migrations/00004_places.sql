-- +goose Up
-- These are 0 unless the run's objective is 'recursive' or 'top'.
ALTER TABLE opponents ADD COLUMN rank_weight REAL NOT NULL DEFAULT 0 /* its share of a ranked objective */;
ALTER TABLE opponents ADD COLUMN rank_score REAL NOT NULL DEFAULT 0 /* its own score by that objective */;
ALTER TABLE opponents ADD COLUMN rank_reach REAL NOT NULL DEFAULT 0 /* half the width of that score's 95% interval */;
ALTER TABLE seeds ADD COLUMN rank_weight REAL NOT NULL DEFAULT 0 /* of a sparring partner */;

CREATE TABLE places ( -- of each run's champion, where its opponents have been ranked
    run_id          INTEGER NOT NULL REFERENCES runs (id),
    role            TEXT NOT NULL CHECK (role IN ('hill', 'validation')),
    place           INTEGER NOT NULL, -- from 1
    out_of          INTEGER NOT NULL, -- the ranked opponents, and the champion
    best_place      INTEGER, -- the range that samples leave open; NULL where there were none
    worst_place     INTEGER,
    objective_score REAL NOT NULL,
    PRIMARY KEY (run_id, role)
) WITHOUT ROWID;
