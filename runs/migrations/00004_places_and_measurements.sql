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

CREATE TABLE rematches ( -- the hardest opponents of a champion whose closing score is a sample, played again
    run_id      INTEGER NOT NULL REFERENCES runs (id),
    opponent_id INTEGER NOT NULL REFERENCES opponents (id),
    wins        INTEGER NOT NULL, -- these battles count in no other score
    losses      INTEGER NOT NULL,
    ties        INTEGER NOT NULL,
    earned      INTEGER, -- as in tallies
    PRIMARY KEY (run_id, opponent_id)
) WITHOUT ROWID;

DROP VIEW hardest_opponents;
CREATE VIEW hardest_opponents AS -- for each run's champion
SELECT r.id AS run_id, o.id AS opponent_id, o.name AS opponent, o.role, o.weight, t.wins, t.losses, t.ties,
       100.0 * coalesce(t.earned, 3 * t.wins + t.ties) / (t.wins + t.losses + t.ties) AS score,
       100.0 * coalesce(a.earned, 3 * a.wins + a.ties) / (a.wins + a.losses + a.ties) AS rematch_score,
       a.wins + a.losses + a.ties AS rematch_battles
FROM runs r
JOIN tallies t ON t.warrior_id = r.champion_id
JOIN opponents o ON o.id = t.opponent_id
LEFT JOIN rematches a ON a.run_id = r.id AND a.opponent_id = o.id
WHERE o.retired IS NULL
ORDER BY run_id, rematch_score NULLS LAST, score, opponent_id;

ALTER TABLE generations ADD COLUMN sample_battles INTEGER /* behind best, and each score in mean and stddev */;

CREATE TABLE measurements ( -- scores of a run's leader, on battles that did not select it
    run_id          INTEGER NOT NULL REFERENCES runs (id),
    generation      INTEGER NOT NULL,
    closing         INTEGER NOT NULL, -- 1 for the champion's closing score, which goes when the run is resumed
    role            TEXT NOT NULL CHECK (role IN ('hill', 'validation')),
    warrior_id      INTEGER NOT NULL,
    total_battles   INTEGER NOT NULL, -- that the search had played by then
    score           REAL NOT NULL,
    battles         INTEGER, -- that the score rests on; NULL where an earlier release did not record it
    exact           INTEGER NOT NULL,
    reach           REAL, -- half the width of its 95% interval over starts; NULL likewise
    opponents_reach REAL, -- the same over opponents, for a validation set of two or more
    PRIMARY KEY (run_id, generation, closing, role)
) WITHOUT ROWID;

INSERT INTO measurements
SELECT run_id, generation, 0, 'validation', champion_id, total_battles, validation, NULL, 0, NULL, NULL
FROM progress WHERE validation IS NOT NULL;

INSERT INTO measurements
WITH ends AS (SELECT run_id, max(generation) AS generation, sum(battles) AS total FROM generations GROUP BY run_id),
closed AS (
    SELECT c.*, e.generation AS last, e.total
    FROM champions c JOIN ends e USING (run_id) JOIN runs r ON r.id = run_id WHERE r.crowned
)
SELECT run_id, last, 1, 'hill', warrior_id, total, score, battles, exact, iif(exact, 0, NULL), NULL FROM closed
UNION ALL
SELECT run_id, last, 1, 'validation', warrior_id, total, sum(h.weight * h.score) / sum(h.weight),
       sum(h.wins + h.losses + h.ties), exact, iif(exact, 0, NULL), NULL
FROM closed JOIN hardest_opponents h USING (run_id) WHERE h.role = 'validation' AND h.score IS NOT NULL GROUP BY run_id;

DROP VIEW progress;
CREATE VIEW progress AS
SELECT run_id, generation, best, mean, stddev, diversity, validation, champion_id,
       sum(candidates) OVER so_far AS total_candidates,
       sum(g.battles) OVER so_far AS total_battles,
       sum(seconds) OVER so_far AS total_seconds,
       sample_battles, m.battles AS validation_battles, m.reach AS validation_reach
FROM generations g
LEFT JOIN (SELECT * FROM measurements WHERE role = 'validation' AND NOT closing) m USING (run_id, generation)
WINDOW so_far AS (PARTITION BY run_id ORDER BY generation);

-- A run reaches a budget in the generation that takes its battles to that number or past it. Its score there
-- is the latest measurement up to that generation. The budgets are those of NextBudget in curves.go.
CREATE VIEW learning_curves AS
WITH RECURSIVE powers (power) AS (SELECT 1 UNION ALL SELECT 10 * power FROM powers WHERE power < 1e13),
budgets (budget) AS (SELECT column1 * power FROM powers, (VALUES (10), (15), (20), (25), (30), (40), (50), (60), (80))),
spans AS (
    SELECT m.*, iif(generation = 0, g.battles - 1, m.total_battles - g.battles) AS since
    FROM measurements m JOIN generations g USING (run_id, generation)
),
held AS (
    SELECT *, coalesce(lead(since) OVER (PARTITION BY run_id, role ORDER BY generation, closing),
                       (SELECT sum(battles) FROM generations g WHERE g.run_id = spans.run_id)) AS until
    FROM spans
)
SELECT r.label, h.run_id, r.seed, h.role, b.budget, h.score, h.battles, h.exact, h.reach
FROM held h JOIN budgets b ON b.budget > h.since AND b.budget <= h.until JOIN runs r ON r.id = h.run_id
ORDER BY h.run_id, h.role, b.budget;

ALTER TABLE runs ADD COLUMN version TEXT NOT NULL DEFAULT '' /* of the program that started it, with a digest of its source */;

CREATE TABLE interventions ( -- what a run's config and inputs do not tell, and evolve rerun needs to know
    run_id     INTEGER NOT NULL REFERENCES runs (id),
    generation INTEGER NOT NULL, -- the first that it bore on
    kind       TEXT NOT NULL, -- 'version': another one resumed it; 'hill': resume -hill; 'operator': a Go program's own
    name       TEXT NOT NULL, -- of the version or the operator
    UNIQUE (run_id, kind, name)
);

ALTER TABLE warriors ADD COLUMN parts TEXT /* of a design, as JSON; read it through warrior_parts */;

CREATE VIEW warrior_parts AS
SELECT w.run_id, w.id AS warrior_id, p.key AS position, json_extract(p.value, '$.part') AS part,
       json_extract(p.value, '$.slot') AS slot, json_extract(p.value, '$.holder') AS holder
FROM warriors w, json_each(w.parts) p;

CREATE TABLE part_totals ( -- counted as warriors are stored, so the extinct are in it; read it through part_success
    run_id           INTEGER NOT NULL REFERENCES runs (id),
    part             TEXT NOT NULL,
    warriors         INTEGER NOT NULL,
    first_generation INTEGER NOT NULL,
    last_generation  INTEGER NOT NULL,
    PRIMARY KEY (run_id, part)
) WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER total_parts AFTER INSERT ON warriors WHEN new.parts IS NOT NULL BEGIN
    INSERT INTO part_totals
    SELECT DISTINCT new.run_id, json_extract(value, '$.part'), 1, new.generation, new.generation
    FROM json_each(new.parts) WHERE true
    ON CONFLICT DO UPDATE SET warriors = warriors + 1, last_generation = max(last_generation, new.generation);
END;
-- +goose StatementEnd

-- Stored scores rest on different samples, so this compares places and leads, and averages none of them.
CREATE VIEW part_success AS
WITH honours AS (
    SELECT warrior_id, 0 AS led, place, 0 AS champion FROM famous
    UNION ALL SELECT champion_id, count(*), NULL, 0 FROM generations GROUP BY champion_id
    UNION ALL SELECT champion_id, 0, NULL, 1 FROM runs
),
by_part AS (
    SELECT run_id, part, sum(led) AS led, count(place) AS famous, min(place) AS best_place, max(champion) AS champion
    FROM (SELECT DISTINCT p.run_id, p.part, h.* FROM honours h JOIN warrior_parts p USING (warrior_id))
    GROUP BY run_id, part
)
SELECT run_id, part, warriors, first_generation, last_generation, coalesce(led, 0) AS generations_led,
       coalesce(famous, 0) AS in_hall_of_fame, best_place, coalesce(champion, 0) AS in_champion
FROM part_totals LEFT JOIN by_part USING (run_id, part)
ORDER BY run_id, generations_led DESC, warriors DESC, part;
