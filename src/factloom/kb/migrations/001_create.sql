-- Sources, passages, evidence and verdicts are the record. Facts and the tables after them are derived from it.

CREATE TABLE topics (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE  -- the name, without case or spacing
);

CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    named INTEGER NOT NULL,  -- by the user, and not after its file
    path TEXT,
    near TEXT,  -- the path from this file's folder
    inode TEXT,
    topic TEXT,  -- as last given
    stem TEXT,  -- the topic that its rows took from its file's name
    private INTEGER NOT NULL DEFAULT 0,
    content TEXT,  -- a digest of its bytes
    settings INTEGER,  -- a digest of how they were read; NULL unless that add was completed
    added TEXT NOT NULL
);
CREATE INDEX sources_by_path ON sources (path);
CREATE INDEX sources_by_near ON sources (near);
CREATE INDEX sources_by_inode ON sources (inode);
CREATE INDEX sources_by_content ON sources (content);

CREATE TABLE models (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources,
    fingerprint INTEGER NOT NULL,  -- of its topic, texts and author: a row that moves is the same row
    repeat INTEGER NOT NULL,  -- tells apart the rows with one fingerprint
    topic_id INTEGER NOT NULL REFERENCES topics,
    model_id INTEGER NOT NULL REFERENCES models,  -- the last to read it
    voice INTEGER NOT NULL,  -- passages with one voice count once
    private INTEGER NOT NULL,
    kept INTEGER NOT NULL DEFAULT 0,  -- it stays, though its file no longer has it
    retired TEXT,  -- when it was found missing from its file
    file TEXT,  -- where the source is not named after it
    row TEXT NOT NULL,
    section TEXT,
    date TEXT,
    author TEXT,
    role TEXT,
    question TEXT,
    text TEXT NOT NULL,
    UNIQUE (source_id, fingerprint, repeat)
);
CREATE INDEX passages_by_topic ON passages (topic_id);
CREATE INDEX passages_by_fingerprint ON passages (fingerprint, repeat);

CREATE TABLE evidence (
    id INTEGER PRIMARY KEY,
    fact_id INTEGER NOT NULL REFERENCES facts,
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    model_id INTEGER NOT NULL REFERENCES models,
    edit_id INTEGER REFERENCES verdicts ON DELETE CASCADE,  -- the verdict that wrote it
    restored INTEGER NOT NULL DEFAULT 0,  -- it counts, though its passage is retired
    confidence REAL NOT NULL,
    subject TEXT NOT NULL,
    relation TEXT NOT NULL,
    object TEXT NOT NULL,
    about_topic INTEGER NOT NULL,
    negated INTEGER NOT NULL,
    hedged INTEGER NOT NULL,
    condition TEXT NOT NULL,
    attribution TEXT NOT NULL,
    spans TEXT NOT NULL  -- JSON: {part: [[field, start, end], ...]}
);
CREATE INDEX evidence_by_fact ON evidence (fact_id);
CREATE INDEX evidence_by_passage ON evidence (passage_id);
CREATE INDEX evidence_by_edit ON evidence (edit_id) WHERE edit_id IS NOT NULL;

-- A log: a verdict is taken back by a later one of the kind 'undo'.
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fact_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    at TEXT NOT NULL,
    statement TEXT NOT NULL,  -- JSON: the fact as the reviewer saw it
    supported INTEGER NOT NULL,  -- it had evidence at the time
    cause_id INTEGER REFERENCES verdicts ON DELETE SET NULL  -- what it undoes, or the edit that it completes
);
CREATE INDEX verdicts_by_fact ON verdicts (fact_id);
CREATE INDEX verdicts_by_cause ON verdicts (cause_id);
CREATE VIEW standing_verdicts AS
    SELECT * FROM verdicts v
    WHERE kind != 'undo' AND NOT EXISTS (SELECT 1 FROM verdicts u WHERE u.cause_id = v.id AND u.kind = 'undo');

CREATE TABLE facts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- users note ids down, so none is ever used again
    topic_id INTEGER NOT NULL REFERENCES topics,
    issue INTEGER NOT NULL,
    key INTEGER NOT NULL,
    negated INTEGER NOT NULL,
    subject TEXT NOT NULL DEFAULT '',
    relation TEXT NOT NULL DEFAULT '',
    object TEXT NOT NULL DEFAULT '',
    about_topic INTEGER NOT NULL DEFAULT 0,
    hedged INTEGER NOT NULL DEFAULT 0,
    condition TEXT NOT NULL DEFAULT '',
    attribution TEXT NOT NULL DEFAULT '',
    asked TEXT NOT NULL DEFAULT '',  -- a few of the questions that it answers, one a line
    confidence REAL NOT NULL DEFAULT 0,
    support INTEGER NOT NULL DEFAULT 0,
    mentions INTEGER NOT NULL DEFAULT 0,  -- all its evidence, retired or not
    latest TEXT,
    verdict TEXT NOT NULL DEFAULT '',
    private INTEGER NOT NULL DEFAULT 0,
    retired INTEGER NOT NULL DEFAULT 0,
    disputed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (topic_id, issue, key, negated)
);
CREATE INDEX facts_in_dispute ON facts (topic_id, issue) WHERE disputed;

-- Facts with so much evidence that it is added up only once, at the end of an add.
CREATE TABLE postponed (fact_id INTEGER PRIMARY KEY REFERENCES facts ON DELETE CASCADE);

-- The rowid is topic_id << 32 | fact_id, so that a topic is one range of it.
CREATE VIRTUAL TABLE words USING fts5 (statement, asked, topic, tokenize = 'porter unicode61 remove_diacritics 2');

CREATE TABLE vectors (
    fact_id INTEGER PRIMARY KEY REFERENCES facts ON DELETE CASCADE,
    encoder INTEGER NOT NULL,
    vector BLOB NOT NULL
);
