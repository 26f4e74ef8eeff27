-- +goose Up
ALTER TABLE runs ADD COLUMN label TEXT NOT NULL DEFAULT '' /* from -label */;
ALTER TABLE opponents ADD COLUMN group_name TEXT NOT NULL DEFAULT '' /* the subfolder that it came from */;
ALTER TABLE warriors ADD COLUMN genome BLOB /* of a design: its parts and constants */;
ALTER TABLE warriors ADD COLUMN seed_name TEXT /* of a seed: the file that it came from */;

-- The integrity check of SQLite 3.40 finds false NULLs in a WITHOUT ROWID table whose
-- key is not its first columns. An ordinary table keeps the columns in their order.
CREATE TABLE former_parents AS SELECT * FROM parents;
DROP TABLE parents;
CREATE TABLE parents (
    child_id  INTEGER NOT NULL REFERENCES warriors (id),
    parent_id INTEGER NOT NULL REFERENCES warriors (id),
    operator  TEXT NOT NULL,
    mate      INTEGER NOT NULL, -- 1 for the second parent of a crossover
    PRIMARY KEY (child_id, mate)
);
INSERT INTO parents SELECT * FROM former_parents;
DROP TABLE former_parents;
CREATE INDEX parents_by_parent ON parents (parent_id);

CREATE TABLE settings ( -- runs.config, key by key
    run_id INTEGER NOT NULL REFERENCES runs (id),
    key    TEXT NOT NULL, -- such as 'search.population'
    value, -- a number or text; 1 or 0 for true or false; JSON for a list or a table
    PRIMARY KEY (run_id, key)
) WITHOUT ROWID;
-- settings_json is in settings.go.
INSERT INTO settings SELECT r.id, s.key, s.value FROM runs r, json_each(settings_json(r.config)) s;

DROP VIEW matchups;
CREATE VIEW matchups AS
SELECT t.warrior_id, t.opponent_id, o.name AS opponent, t.wins, t.losses, t.ties, o.role, o.group_name
FROM tallies t JOIN opponents o ON o.id = t.opponent_id;

CREATE TABLE answers ( -- of a generator
    run_id     INTEGER NOT NULL REFERENCES runs (id),
    generation INTEGER NOT NULL, -- in which its children raced
    request    TEXT NOT NULL, -- JSON
    answer     TEXT NOT NULL, -- JSON, as it was printed
    refused    INTEGER NOT NULL, -- children that were passed over
    PRIMARY KEY (run_id, generation)
);
