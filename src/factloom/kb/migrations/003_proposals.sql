-- The rules of merging are unchanged.
-- What the miners propose. None of it is a fact, and none has any effect until it is accepted.

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    key INTEGER NOT NULL UNIQUE,  -- what is proposed, whatever its spelling: a verdict outlasts the next run
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    confidence REAL NOT NULL,
    reason TEXT NOT NULL,
    evidence TEXT NOT NULL,  -- JSON: a list of facts with their places
    verdict TEXT NOT NULL DEFAULT 'unreviewed',
    reviewer TEXT,
    at TEXT
);
CREATE INDEX proposals_in_order ON proposals (verdict, kind, confidence DESC);

-- Derived from the accepted synonyms.
CREATE TABLE aliases (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;

-- Derived from the aliases and the accepted subsumptions: a query with all of `stems` also seeks `words`.
CREATE TABLE widenings (
    stem TEXT NOT NULL,  -- the first of them
    stems TEXT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (stem, stems, words)
) WITHOUT ROWID;

ALTER TABLE evidence ADD COLUMN home INTEGER;  -- its fact before a synonym moved it: an undo gives that id back
