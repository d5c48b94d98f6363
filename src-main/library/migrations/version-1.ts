/** The schema of release 0.1.0. */
export const VERSION_1 = `
  CREATE TABLE replays (
    id           TEXT PRIMARY KEY,  -- SHA-256 of the file
    file_name    TEXT NOT NULL,
    imported_at  INTEGER NOT NULL,
    info         TEXT NOT NULL,     -- ReplayInfo as JSON, rebuilt when info_version is not the reader's
    info_version TEXT NOT NULL,
    winner_team  INTEGER,           -- the user's correction
    map_hash     TEXT NOT NULL
  ) STRICT;
  CREATE INDEX replays_by_map ON replays (map_hash);

  CREATE TABLE replay_files (
    replay_id TEXT PRIMARY KEY REFERENCES replays ON DELETE CASCADE,
    bytes     BLOB NOT NULL
  ) STRICT;

  -- Search index: narrow rows clustered in list order, so that any search is one sequential scan.
  CREATE TABLE listing (
    played_at INTEGER NOT NULL,
    replay_id TEXT NOT NULL UNIQUE REFERENCES replays ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    seconds   INTEGER NOT NULL,
    matchup   TEXT NOT NULL,
    map_name  TEXT NOT NULL,
    players   TEXT NOT NULL,        -- see formatPlayerLines in search-index.ts
    words     TEXT NOT NULL,        -- normalized text for free-text search
    PRIMARY KEY (played_at DESC, replay_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX listing_by_map ON listing (map_name);

  CREATE TABLE tags (
    replay_id TEXT NOT NULL REFERENCES replays ON DELETE CASCADE,
    tag       TEXT NOT NULL,
    PRIMARY KEY (replay_id, tag)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX tags_by_tag ON tags (tag);

  -- Rows outlive their replays, so that a watched directory does not re-import a removed replay.
  CREATE TABLE seen_files (
    path        TEXT PRIMARY KEY,
    size        INTEGER NOT NULL,
    modified_at REAL NOT NULL,
    replay_id   TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE analysis_cache (
    key       TEXT PRIMARY KEY,
    version   TEXT NOT NULL,
    cached_at INTEGER NOT NULL,
    bytes     BLOB NOT NULL
  ) STRICT;

  CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL             -- JSON
  ) STRICT;

  -- The remaining tables hold user data, which must be migrated and cannot be rebuilt.
  CREATE TABLE notes (
    id          TEXT PRIMARY KEY,
    replay_id   TEXT REFERENCES replays ON DELETE CASCADE,
    map_hash    TEXT,               -- a map's notes outlive its replays
    edited_at   INTEGER NOT NULL,
    received_at INTEGER,            -- edited_at of the last version imported from a lesson file
    words       TEXT NOT NULL,      -- normalized text for free-text search
    body        TEXT NOT NULL,      -- Note as JSON
    CHECK ((replay_id IS NULL) <> (map_hash IS NULL))
  ) STRICT;
  CREATE INDEX notes_by_replay ON notes (replay_id, words);
  CREATE INDEX notes_by_map ON notes (map_hash, words) WHERE map_hash IS NOT NULL;

  -- Tombstones, so that importing a lesson file again does not restore deleted notes.
  CREATE TABLE removed_notes (
    id        TEXT PRIMARY KEY,
    replay_id TEXT NOT NULL REFERENCES replays ON DELETE CASCADE
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE lessons (
    id          TEXT PRIMARY KEY,
    title       TEXT NOT NULL,
    edited_at   INTEGER NOT NULL,
    received_at INTEGER
  ) STRICT;

  CREATE TABLE lesson_steps (
    lesson_id TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    replay_id TEXT NOT NULL REFERENCES replays ON DELETE CASCADE,
    words     TEXT NOT NULL,
    body      TEXT NOT NULL,        -- Step as JSON, without its replay
    PRIMARY KEY (lesson_id, position)
  ) STRICT;
  CREATE INDEX lesson_steps_by_replay ON lesson_steps (replay_id);

  CREATE TABLE walls (
    id       INTEGER PRIMARY KEY,
    map_hash TEXT NOT NULL,
    name     TEXT NOT NULL,
    body     TEXT NOT NULL          -- SavedWall's start, against and buildings as JSON, with types by name
  ) STRICT;
  CREATE INDEX walls_by_map ON walls (map_hash);
  `
