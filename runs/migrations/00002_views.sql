-- +goose Up
CREATE TABLE operator_totals ( -- the table operators, summed as it grows; read it through operator_success
    run_id       INTEGER NOT NULL REFERENCES runs (id),
    operator     TEXT NOT NULL,
    rate         REAL NOT NULL, -- in the latest generation
    candidates   INTEGER NOT NULL,
    battles      INTEGER NOT NULL,
    survivors    INTEGER NOT NULL,
    improvements INTEGER NOT NULL,
    PRIMARY KEY (run_id, operator)
) WITHOUT ROWID;

-- Beside max(), SQLite takes a bare column from the row that holds the maximum.
INSERT INTO operator_totals
SELECT run_id, operator, rate, candidates, battles, survivors, improvements FROM (
    SELECT run_id, operator, max(generation), rate, sum(candidates) AS candidates, sum(battles) AS battles,
           sum(survivors) AS survivors, sum(improvements) AS improvements
    FROM operators GROUP BY run_id, operator
);

-- +goose StatementBegin
CREATE TRIGGER total_operators AFTER INSERT ON operators BEGIN
    INSERT INTO operator_totals
    VALUES (new.run_id, new.operator, new.rate, new.candidates, new.battles, new.survivors, new.improvements)
    ON CONFLICT DO UPDATE SET
        rate = new.rate, candidates = candidates + new.candidates, battles = battles + new.battles,
        survivors = survivors + new.survivors, improvements = improvements + new.improvements;
END;
-- +goose StatementEnd

CREATE VIEW progress AS
SELECT run_id, generation, best, mean, stddev, diversity, validation, champion_id,
       sum(candidates) OVER so_far AS total_candidates,
       sum(battles) OVER so_far AS total_battles,
       sum(seconds) OVER so_far AS total_seconds
FROM generations
WINDOW so_far AS (PARTITION BY run_id ORDER BY generation);

CREATE VIEW operator_success AS
SELECT run_id, operator, rate, candidates, battles, survivors, improvements,
       100.0 * survivors / candidates AS survived_percent,
       100.0 * improvements / candidates AS improved_percent
FROM operator_totals
ORDER BY run_id, improved_percent DESC, operator;

CREATE VIEW hardest_opponents AS -- for each run's champion
SELECT r.id AS run_id, o.id AS opponent_id, o.name AS opponent, o.role, o.weight, t.wins, t.losses, t.ties,
       100.0 * (3 * t.wins + t.ties) / (t.wins + t.losses + t.ties) AS score
FROM runs r
JOIN tallies t ON t.warrior_id = r.champion_id
JOIN opponents o ON o.id = t.opponent_id
WHERE o.retired IS NULL
ORDER BY run_id, score, opponent_id;

CREATE VIEW opcode_use AS -- among the warriors born in each generation
SELECT w.run_id, w.generation, opcode.value AS opcode, count(*) AS uses, count(DISTINCT w.id) AS warriors,
       100.0 * count(*) / sum(count(*)) OVER (PARTITION BY w.run_id, w.generation) AS percent
FROM warriors w, json_each(w.opcodes) opcode
GROUP BY w.run_id, w.generation, opcode.value;

CREATE VIEW hall_of_fame AS
SELECT f.run_id, f.place, f.warrior_id, w.generation, w.origin, w.score, w.points, w.battles, w.exact, w.source
FROM famous f JOIN warriors w ON w.id = f.warrior_id
ORDER BY f.run_id, f.place;
