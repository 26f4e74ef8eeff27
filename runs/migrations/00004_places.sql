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

ALTER TABLE tallies ADD COLUMN earned INTEGER /* the points of melees that a formula scores; NULL for 3/1/0 */;

DROP VIEW matchups;
CREATE VIEW matchups AS
SELECT t.warrior_id, t.opponent_id, o.name AS opponent, t.wins, t.losses, t.ties, o.role, o.group_name, t.earned
FROM tallies t JOIN opponents o ON o.id = t.opponent_id;

DROP VIEW hardest_opponents;
CREATE VIEW hardest_opponents AS -- for each run's champion
SELECT r.id AS run_id, o.id AS opponent_id, o.name AS opponent, o.role, o.weight, t.wins, t.losses, t.ties,
       100.0 * coalesce(t.earned, 3 * t.wins + t.ties) / (t.wins + t.losses + t.ties) AS score
FROM runs r
JOIN tallies t ON t.warrior_id = r.champion_id
JOIN opponents o ON o.id = t.opponent_id
WHERE o.retired IS NULL
ORDER BY run_id, score, opponent_id;
