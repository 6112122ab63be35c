-- The rules of merging are unchanged.
-- Grades, several reviewers, and the order of the queue.

ALTER TABLE verdicts ADD COLUMN grade TEXT NOT NULL DEFAULT '';  -- none for an undo
ALTER TABLE verdicts ADD COLUMN quorum INTEGER NOT NULL DEFAULT 0;  -- the redundancy when it was cast; 0 for a ruling
ALTER TABLE verdicts ADD COLUMN batch INTEGER;  -- the first of the verdicts that were given in one stroke
UPDATE verdicts SET grade = iif(kind = 'accept', 'relevant', 'wrong') WHERE kind != 'undo';
CREATE INDEX verdicts_by_reviewer ON verdicts (reviewer, fact_id);
CREATE INDEX verdicts_by_batch ON verdicts (batch) WHERE batch IS NOT NULL;

ALTER TABLE facts ADD COLUMN grade TEXT NOT NULL DEFAULT '';
ALTER TABLE facts ADD COLUMN boost REAL NOT NULL DEFAULT 1;  -- S ^ gamma, beside that of an average fact
UPDATE facts SET grade = iif(verdict IN ('accepted', 'recheck'), 'relevant', 'wrong') WHERE verdict != 'unreviewed';
CREATE INDEX facts_waiting ON facts (confidence * boost DESC)
    WHERE mentions AND (verdict = 'recheck' OR verdict = 'unreviewed' AND NOT retired);
CREATE INDEX facts_waiting_by_topic ON facts (topic_id, confidence * boost DESC)
    WHERE mentions AND (verdict = 'recheck' OR verdict = 'unreviewed' AND NOT retired);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
);

-- Facts whose right grade is known, to measure reviewers by.
CREATE TABLE test_questions (
    fact_id INTEGER PRIMARY KEY REFERENCES facts ON DELETE CASCADE,
    grade TEXT NOT NULL
);

-- Derived from the votes on the test questions.
CREATE TABLE test_scores (
    reviewer TEXT PRIMARY KEY,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL
);

-- TransE's or HolE's vectors, as an .npz file.
CREATE TABLE embeddings (
    method TEXT PRIMARY KEY,
    packed BLOB NOT NULL
);
