-- Comments inside a statement are kept, so `.schema` in sqlite3 shows them.

-- +goose Up
CREATE TABLE runs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    rules       TEXT NOT NULL,
    seed        INTEGER NOT NULL,
    config      TEXT NOT NULL, -- TOML, with every default spelt out
    status      TEXT NOT NULL CHECK (status IN ('running', 'stopped', 'finished')),
    started_at  TEXT NOT NULL DEFAULT (datetime()), -- UTC
    champion_id INTEGER REFERENCES warriors (id) DEFERRABLE INITIALLY DEFERRED,
    crowned     INTEGER NOT NULL DEFAULT 0 -- 1 once the closing race has chosen the champion
);

CREATE TABLE files ( -- what the [machine] table names: rulesets and maps
    run_id  INTEGER NOT NULL REFERENCES runs (id),
    path    TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (run_id, path)
);

CREATE TABLE seeds ( -- the warriors of start_from and fragments, and the sparring partners
    id     INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs (id),
    name   TEXT NOT NULL,
    source TEXT NOT NULL,
    role   TEXT NOT NULL CHECK (role IN ('start', 'fragment', 'sparring')),
    weight REAL NOT NULL, -- of a sparring partner
    code   BLOB NOT NULL
);

CREATE TABLE opponents (
    id         INTEGER PRIMARY KEY,
    run_id     INTEGER NOT NULL REFERENCES runs (id),
    name       TEXT NOT NULL, -- the file's base name, which two may share
    source     TEXT NOT NULL,
    weight     REAL NOT NULL,
    role       TEXT NOT NULL CHECK (role IN ('hill', 'validation', 'champion')),
    generation INTEGER NOT NULL, -- when it joined
    retired    INTEGER, -- the generation in which it left a moving hill
    code       BLOB NOT NULL -- as assembled
);
CREATE INDEX opponents_by_run ON opponents (run_id);

CREATE TABLE generations (
    run_id      INTEGER NOT NULL REFERENCES runs (id),
    generation  INTEGER NOT NULL,
    best        REAL NOT NULL, -- the highest score in the hall of fame
    mean        REAL NOT NULL, -- of the population's scores
    stddev      REAL NOT NULL,
    diversity   REAL NOT NULL, -- the mean distance between its members, from 0 to 1
    candidates  INTEGER NOT NULL, -- in this generation alone
    battles     INTEGER NOT NULL, -- likewise
    champion_id INTEGER NOT NULL, -- a warrior
    validation  REAL, -- the champion's score on the validation set, where it was measured
    seconds     REAL NOT NULL, -- how long this generation took
    PRIMARY KEY (run_id, generation)
) WITHOUT ROWID;

CREATE TABLE warriors ( -- all that ever entered a population
    id         INTEGER PRIMARY KEY,
    run_id     INTEGER NOT NULL REFERENCES runs (id),
    serial     INTEGER NOT NULL, -- counts from 1 within its run
    generation INTEGER NOT NULL,
    island     INTEGER, -- NULL: bred from the archive
    origin     TEXT NOT NULL, -- 'random', 'seed', or the operator that made it
    score      REAL NOT NULL,
    points     INTEGER NOT NULL,
    battles    INTEGER NOT NULL, -- that the score rests on
    exact      INTEGER NOT NULL,
    source     TEXT NOT NULL,
    opcodes    TEXT NOT NULL, -- a JSON array: its instructions or calls, in order
    code       BLOB NOT NULL,
    UNIQUE (run_id, serial)
);

CREATE TABLE parents (
    child_id  INTEGER NOT NULL REFERENCES warriors (id),
    parent_id INTEGER NOT NULL REFERENCES warriors (id),
    operator  TEXT NOT NULL,
    mate      INTEGER NOT NULL, -- 1 for the second parent of a crossover
    PRIMARY KEY (child_id, mate)
) WITHOUT ROWID;
CREATE INDEX parents_by_parent ON parents (parent_id);

CREATE TABLE tallies ( -- read these through the view matchups
    warrior_id  INTEGER NOT NULL REFERENCES warriors (id),
    opponent_id INTEGER NOT NULL, -- not a foreign key: its index would double the largest table
    wins        INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    ties        INTEGER NOT NULL,
    PRIMARY KEY (warrior_id, opponent_id)
) WITHOUT ROWID;

CREATE TABLE outcomes ( -- of champions, start by start
    warrior_id  INTEGER NOT NULL REFERENCES warriors (id),
    opponent_id INTEGER NOT NULL REFERENCES opponents (id),
    outcomes    TEXT NOT NULL, -- W, T or L for each start: a place moving first, then moving second
    PRIMARY KEY (warrior_id, opponent_id)
);

CREATE TABLE operators (
    run_id       INTEGER NOT NULL REFERENCES runs (id),
    generation   INTEGER NOT NULL,
    operator     TEXT NOT NULL,
    rate         REAL NOT NULL, -- its chance of making a child
    candidates   INTEGER NOT NULL,
    battles      INTEGER NOT NULL,
    survivors    INTEGER NOT NULL, -- entered a population
    improvements INTEGER NOT NULL, -- and beat their parent
    PRIMARY KEY (run_id, generation, operator)
) WITHOUT ROWID;

CREATE TABLE famous ( -- the hall of fame as it stands
    run_id     INTEGER NOT NULL REFERENCES runs (id),
    place      INTEGER NOT NULL, -- from 1
    warrior_id INTEGER NOT NULL,
    PRIMARY KEY (run_id, place)
) WITHOUT ROWID;

CREATE TABLE elites ( -- the MAP-Elites archive as it stands; each axis runs from 0 to 4
    run_id     INTEGER NOT NULL REFERENCES runs (id),
    processes  INTEGER NOT NULL,
    reach      INTEGER NOT NULL,
    length     INTEGER NOT NULL,
    warrior_id INTEGER NOT NULL,
    PRIMARY KEY (run_id, processes, reach, length)
) WITHOUT ROWID;

CREATE TABLE rejects ( -- candidates that found no place, with storage.keep_rejects
    run_id     INTEGER NOT NULL REFERENCES runs (id),
    generation INTEGER NOT NULL,
    origin     TEXT NOT NULL,
    parent_id  INTEGER,
    fate       TEXT NOT NULL, -- 'doomed', 'twin', 'outrun' or 'finished'
    battles    INTEGER NOT NULL,
    score      REAL, -- of those that finished
    source     TEXT NOT NULL
);

CREATE TABLE checkpoints ( -- what resume needs
    run_id   INTEGER PRIMARY KEY REFERENCES runs (id),
    counters TEXT NOT NULL,
    search   BLOB NOT NULL
);

CREATE VIEW matchups AS
SELECT t.warrior_id, t.opponent_id, o.name AS opponent, t.wins, t.losses, t.ties, o.role
FROM tallies t JOIN opponents o ON o.id = t.opponent_id;

CREATE VIEW champions AS
SELECT r.id AS run_id, w.id AS warrior_id, w.score, w.points, w.battles, w.exact, w.generation, w.source
FROM runs r JOIN warriors w ON w.id = r.champion_id;
