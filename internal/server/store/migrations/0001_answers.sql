-- Both databases run this very text. A migration that has been released never changes.
-- +goose Up

-- The one row has the key from which answers' ids are made.
CREATE TABLE secret (
    one   INTEGER PRIMARY KEY CHECK (one = 1),
    value TEXT NOT NULL
);

-- An exercise's revision changes with any of its marks, so replicas need watch only this table.
CREATE TABLE revisions (
    exercise TEXT PRIMARY KEY,
    revision TEXT NOT NULL
);

-- Times are milliseconds since 1970.
CREATE TABLE answers (
    id          TEXT PRIMARY KEY,
    exercise    TEXT NOT NULL,
    -- This is JSON with answer, and for a dialogue history and prompts. Bytes is its size.
    turns       TEXT NOT NULL,
    bytes       BIGINT NOT NULL,
    -- Students gave it so many times, and last at seen_at.
    times       BIGINT NOT NULL,
    seen_at     BIGINT NOT NULL,
    -- This is JSON with how the service last marked it. Doubt is the probability that this is wrong.
    standing    TEXT NOT NULL,
    doubt       DOUBLE PRECISION NOT NULL,
    -- A dispute is open from disputed_at until a mark settles it.
    disputed_at BIGINT,
    settled     BOOLEAN NOT NULL DEFAULT FALSE,
    -- This is JSON with the teacher's mark, and the question that she gave it for.
    mark        TEXT,
    marked_at   BIGINT
);

CREATE INDEX answers_by_exercise ON answers (exercise, marked_at);
