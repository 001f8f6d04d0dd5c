-- Format version 4. Ids of pairs and layers are drawn at random, so they stay the same in every
-- copy of a project and never collide with ids made in another copy.

CREATE TABLE settings (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- A row never changes. Editing a pair's text, or splitting or joining pairs, makes new rows.
CREATE TABLE pairs (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL DEFAULT 0, -- one more than its parents'
    parents TEXT,                        -- JSON ids of the pairs it was made from
    label TEXT,                          -- the user's own id
    paragraph TEXT,
    source TEXT NOT NULL,                -- as typed
    target TEXT NOT NULL,
    source_spans BLOB,                   -- NULL when the spaces alone separate the tokens
    target_spans BLOB,
    traces TEXT                          -- JSON: for each parent and side, where its letters went
);

-- All that can change about a pair. It has one row here.
CREATE TABLE places (
    pair INTEGER PRIMARY KEY REFERENCES pairs,
    position INTEGER,                    -- from 0, without gaps; NULL once others have its place
    excluded INTEGER NOT NULL DEFAULT 0,
    flagged INTEGER NOT NULL DEFAULT 0,
    note TEXT NOT NULL DEFAULT ''
);
CREATE INDEX places_by_position ON places (position, excluded);
CREATE INDEX places_excluded ON places (position) WHERE excluded;
CREATE VIEW placed AS SELECT pair FROM places WHERE position IS NOT NULL;
CREATE VIEW included AS SELECT pair FROM places WHERE position IS NOT NULL AND NOT excluded;

-- A pair's text, note and glosses, folded and romanised, so that a search reads nothing else.
CREATE TABLE search (pair INTEGER PRIMARY KEY REFERENCES pairs, text TEXT NOT NULL);

CREATE TABLE tags (
    pair INTEGER NOT NULL REFERENCES pairs,
    side INTEGER NOT NULL,
    -- A file, a tagger, a person or 'projected'; 'gloss' or 'analysis'; or, for BIO labels,
    -- 'spans file', 'spans person' or 'spans projected'
    origin TEXT NOT NULL,
    tags TEXT NOT NULL,                  -- JSON: a text for each word, and the tagset
    PRIMARY KEY (pair, side, origin)
) WITHOUT ROWID;

CREATE TABLE layers (
    id INTEGER PRIMARY KEY,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,  -- its rows stay, so that deleting can be undone
    filled INTEGER NOT NULL DEFAULT 0,   -- included pairs that are done; placed ones that are aligned
    -- An annotation:
    gold INTEGER NOT NULL DEFAULT 0,
    base INTEGER REFERENCES layers,      -- the run that suggests links for its untouched pairs
    -- A run:
    aligner TEXT,
    settings TEXT,                       -- JSON
    model_revision TEXT,
    threshold REAL,
    seconds REAL NOT NULL DEFAULT 0,
    teacher INTEGER REFERENCES layers,   -- the annotation that its head learns from
    generation INTEGER NOT NULL DEFAULT 0, -- counts its heads
    -- An annotation that came from another copy:
    edition TEXT,                        -- the mark of the last gesture that went into it there
    -- An annotation in which two others are adjudicated, the lower id first:
    first INTEGER REFERENCES layers,
    second INTEGER REFERENCES layers
);

CREATE TABLE heads (layer INTEGER PRIMARY KEY REFERENCES layers, weights BLOB NOT NULL);

CREATE TABLE lessons (
    teacher INTEGER NOT NULL REFERENCES layers,
    pairs INTEGER NOT NULL,
    before REAL NOT NULL,                -- AER on those pairs, held out
    after REAL NOT NULL,
    kept INTEGER NOT NULL,
    PRIMARY KEY (teacher, pairs)
) WITHOUT ROWID;

CREATE TABLE work (
    layer INTEGER NOT NULL REFERENCES layers,
    pair INTEGER NOT NULL REFERENCES pairs,
    done INTEGER NOT NULL,
    origin INTEGER REFERENCES layers,
    alignment TEXT NOT NULL,             -- JSON
    basis TEXT,                          -- JSON: for a verdict, the work that it rests on
    PRIMARY KEY (layer, pair)
) WITHOUT ROWID;

CREATE TABLE results (
    layer INTEGER NOT NULL REFERENCES layers,
    pair INTEGER NOT NULL REFERENCES pairs,
    revision INTEGER NOT NULL,           -- the pair's, when it was aligned
    generation INTEGER NOT NULL,
    expected_errors REAL,
    warning TEXT,
    heatmap INTEGER,                     -- a digest in heatmaps, if that row is still there
    scores BLOB NOT NULL,
    PRIMARY KEY (layer, pair)
) WITHOUT ROWID;

CREATE TABLE heatmaps (
    pair INTEGER NOT NULL REFERENCES pairs,
    digest INTEGER NOT NULL,             -- of the data, so runs with the same scores share a row
    data BLOB NOT NULL,
    PRIMARY KEY (pair, digest)
);

-- Each layer's counts against the gold, for each pair and in total. Derived from the above.
CREATE TABLE counts (
    layer INTEGER NOT NULL,
    shelf INTEGER NOT NULL,              -- the pairs' ids, divided by 64
    records BLOB NOT NULL,               -- see counts.py
    PRIMARY KEY (layer, shelf)
);

CREATE TABLE totals (
    layer INTEGER PRIMARY KEY,
    predicted INTEGER NOT NULL DEFAULT 0,
    sure INTEGER NOT NULL DEFAULT 0,
    sure_hits INTEGER NOT NULL DEFAULT 0,
    possible_hits INTEGER NOT NULL DEFAULT 0,
    pairs INTEGER NOT NULL DEFAULT 0,
    seeded INTEGER NOT NULL DEFAULT 0    -- pairs whose gold was started from this layer
);

-- The layers whose counts are out of date for the pairs from this position on.
CREATE TABLE backlog (layer INTEGER PRIMARY KEY, position INTEGER NOT NULL);

-- The user's columns, their categories, and saved queries.
CREATE TABLE definitions (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,                  -- column, category or query
    name TEXT NOT NULL,
    position INTEGER NOT NULL,
    code_column INTEGER,                 -- that of a category
    query TEXT NOT NULL,
    deleted INTEGER NOT NULL,            -- its codes stay, so that deleting can be undone
    marks TEXT NOT NULL,                 -- JSON: a random number for each change that led to it
    own INTEGER NOT NULL                 -- whether the last of those was made in this copy
);

CREATE TABLE codes (
    pair INTEGER NOT NULL REFERENCES pairs,
    side INTEGER NOT NULL,
    first INTEGER NOT NULL,              -- the first and the last word, from 0
    last INTEGER NOT NULL,
    code_column INTEGER NOT NULL REFERENCES definitions,
    category INTEGER REFERENCES definitions, -- NULL once the code is removed
    marks TEXT NOT NULL,                 -- as for a definition
    own INTEGER NOT NULL,
    PRIMARY KEY (pair, side, first, last, code_column)
) WITHOUT ROWID;

CREATE TABLE gestures (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    author TEXT NOT NULL,
    state TEXT NOT NULL,                 -- applied, undone (and redoable) or abandoned
    label TEXT NOT NULL,
    edits TEXT NOT NULL                  -- versioned JSON
);
CREATE INDEX gestures_by_state ON gestures (state, id);

-- Rows of work and results are replaced and never updated, so these keep the sums true.
CREATE TRIGGER layer_added AFTER INSERT ON layers
BEGIN INSERT INTO totals (layer) VALUES (new.id); END;

CREATE TRIGGER work_added AFTER INSERT ON work
WHEN new.done AND EXISTS (SELECT 1 FROM included WHERE pair = new.pair)
BEGIN UPDATE layers SET filled = filled + 1 WHERE id = new.layer; END;

CREATE TRIGGER work_removed AFTER DELETE ON work
WHEN old.done AND EXISTS (SELECT 1 FROM included WHERE pair = old.pair)
BEGIN UPDATE layers SET filled = filled - 1 WHERE id = old.layer; END;

CREATE TRIGGER result_added AFTER INSERT ON results
WHEN EXISTS (SELECT 1 FROM placed WHERE pair = new.pair)
BEGIN
    UPDATE layers SET filled = filled + 1 WHERE id = new.layer AND generation = new.generation;
END;

CREATE TRIGGER result_removed AFTER DELETE ON results
WHEN EXISTS (SELECT 1 FROM placed WHERE pair = old.pair)
BEGIN
    UPDATE layers SET filled = filled - 1 WHERE id = old.layer AND generation = old.generation;
END;
