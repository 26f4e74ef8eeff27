-- Comments inside a statement are kept, so `.schema` in sqlite3 shows them.

-- +goose Up
CREATE TABLE hill ( -- has one row
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    rules   TEXT NOT NULL,
    config  TEXT NOT NULL, -- TOML: the rules, the machine and the objective
    size    INTEGER NOT NULL, -- its places
    sample  INTEGER NOT NULL, -- the starts that a pair plays; 0 for all
    made_at TEXT NOT NULL DEFAULT (datetime()) -- UTC
);

CREATE TABLE files ( -- what the [machine] table names: rulesets and maps
    path    TEXT PRIMARY KEY,
    content TEXT NOT NULL
);

CREATE TABLE warriors ( -- all that ever challenged
    id           INTEGER PRIMARY KEY, -- in the order of arrival
    name         TEXT NOT NULL, -- the file's base name, or what a roster called it
    title        TEXT NOT NULL, -- the name in its source
    author       TEXT NOT NULL,
    file         BLOB NOT NULL, -- as submitted
    code         BLOB NOT NULL, -- as assembled
    submitted_at TEXT NOT NULL DEFAULT (datetime()),
    status       TEXT NOT NULL CHECK (status IN ('on the hill', 'pushed off', 'removed')),
    age          INTEGER NOT NULL, -- the successful challenges that it has survived
    place        INTEGER NOT NULL, -- from 1; this and the next two stay as they were when it left
    score        REAL NOT NULL,
    points       INTEGER NOT NULL,
    departure    INTEGER, -- counts those that have left, from 1
    left_at      TEXT,
    pushed_by    INTEGER REFERENCES warriors (id) DEFERRABLE INITIALLY DEFERRED -- the challenger
);
CREATE UNIQUE INDEX names_on_the_hill ON warriors (name) WHERE status = 'on the hill';

CREATE TABLE pairs ( -- of the warriors on the hill, counted for a
    a      INTEGER NOT NULL REFERENCES warriors (id),
    b      INTEGER NOT NULL REFERENCES warriors (id),
    wins   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    ties   INTEGER NOT NULL,
    starts INTEGER NOT NULL, -- that the pair has
    cut    INTEGER NOT NULL, -- battles that a work budget ended
    margin INTEGER NOT NULL, -- breaks ties in vm42 and robots
    PRIMARY KEY (a, b)
) WITHOUT ROWID;

CREATE VIEW standings AS
SELECT place, name AS warrior, title, author, score, points, age, submitted_at
FROM warriors WHERE status = 'on the hill' ORDER BY place;
