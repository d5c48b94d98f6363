import type { Database } from 'better-sqlite3'
import { getAccountKey } from '../../analysis/model/account.ts'

/** User data. Accounts with the same `player_id` are one person; an account without a row is a player of its own. */
const USER_TABLES = `
  CREATE TABLE player_accounts (
    account   TEXT PRIMARY KEY,     -- see getAccountKey
    edited_at INTEGER NOT NULL,
    player_id TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE saved_searches (
    name      TEXT PRIMARY KEY,
    edited_at INTEGER NOT NULL,
    body      TEXT NOT NULL         -- LibraryFilter as JSON
  ) STRICT;

  ALTER TABLE lessons ADD COLUMN created_at INTEGER;
  UPDATE lessons SET created_at = edited_at;`

const SUMMARY_TABLES = `
  CREATE TABLE summaries (
    id          INTEGER PRIMARY KEY,
    replay_id   TEXT NOT NULL UNIQUE REFERENCES replays ON DELETE CASCADE,
    version     INTEGER,            -- CRC-32 of the analysis version; null once an input has changed
    missing_map TEXT,               -- game and size of the map, if the exact map file was unavailable
    body        TEXT                -- GameSummary as JSON; null if the game cannot be analysed
  ) STRICT;
  CREATE INDEX summaries_by_missing_map ON summaries (missing_map) WHERE missing_map NOT NULL;

  -- Inverted index of what happened in each game.
  CREATE TABLE summary_terms (
    term         TEXT NOT NULL COLLATE NOCASE,
    summary_id   INTEGER NOT NULL REFERENCES summaries ON DELETE CASCADE,
    player_index INTEGER NOT NULL,  -- into GameSummary.players
    seconds      INTEGER NOT NULL,
    PRIMARY KEY (term, summary_id, player_index)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX summary_terms_by_summary ON summary_terms (summary_id);

  CREATE TABLE summary_chat (
    summary_id INTEGER PRIMARY KEY REFERENCES summaries ON DELETE CASCADE,
    words      TEXT NOT NULL
  ) STRICT;

  -- Copies of summaries.id and summaries.version, so that a search remains one sequential scan.
  ALTER TABLE listing ADD COLUMN summary_id INTEGER;
  ALTER TABLE listing ADD COLUMN summary_version INTEGER;
  CREATE INDEX replays_by_info_version ON replays (info_version);`

/** Filled by `ReplayStore.refreshInfo`, which runs for each entry after the reader version changes. */
const PLAYER_GAME_TABLES = `
  CREATE TABLE player_games (
    account     TEXT NOT NULL,
    played_at   INTEGER NOT NULL,
    replay_id   TEXT NOT NULL REFERENCES replays ON DELETE CASCADE,
    slot        INTEGER NOT NULL,
    name        TEXT NOT NULL,
    search_name TEXT NOT NULL,
    game        TEXT NOT NULL,
    matchup     TEXT NOT NULL,      -- the player's side first
    result      TEXT,               -- 'win', 'loss' or null
    labels      TEXT NOT NULL,      -- JSON: the impact that this game adds to each of its rows of player_totals
    PRIMARY KEY (account, played_at DESC, replay_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX player_games_by_replay ON player_games (replay_id);
  CREATE INDEX player_games_by_matchup ON player_games (account, game, matchup, played_at DESC);

  -- These two are sums over player_games, which the triggers maintain.
  CREATE TABLE player_totals (
    account    TEXT NOT NULL,
    game       TEXT NOT NULL,
    matchup    TEXT NOT NULL,
    label      TEXT NOT NULL,
    game_count INTEGER NOT NULL,
    win_count  INTEGER NOT NULL,
    loss_count INTEGER NOT NULL,
    impact     INTEGER NOT NULL,
    PRIMARY KEY (account, game, matchup, label)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE account_names (
    account     TEXT NOT NULL,
    name        TEXT NOT NULL,
    search_name TEXT NOT NULL,
    game_count  INTEGER NOT NULL,
    PRIMARY KEY (account, name)
  ) STRICT, WITHOUT ROWID;

  CREATE TRIGGER add_player_game AFTER INSERT ON player_games BEGIN
    INSERT INTO player_totals
      SELECT new.account, new.game, new.matchup, key, 1, new.result IS 'win', new.result IS 'loss', value
      FROM json_each(new.labels) WHERE TRUE
      ON CONFLICT DO UPDATE SET game_count = game_count + 1, win_count = win_count + excluded.win_count,
        loss_count = loss_count + excluded.loss_count, impact = impact + excluded.impact;
    INSERT INTO account_names VALUES (new.account, new.name, new.search_name, 1)
      ON CONFLICT DO UPDATE SET game_count = game_count + 1;
  END;

  CREATE TRIGGER remove_player_game AFTER DELETE ON player_games BEGIN
    UPDATE player_totals SET game_count = game_count - 1, win_count = win_count - (old.result IS 'win'),
      loss_count = loss_count - (old.result IS 'loss'),
      impact = impact - (SELECT value FROM json_each(old.labels) WHERE key = label)
      WHERE account = old.account AND game = old.game AND matchup = old.matchup
        AND label IN (SELECT key FROM json_each(old.labels));
    DELETE FROM player_totals WHERE account = old.account AND game = old.game AND matchup = old.matchup
      AND label IN (SELECT key FROM json_each(old.labels)) AND game_count = 0;
    UPDATE account_names SET game_count = game_count - 1 WHERE account = old.account AND name = old.name;
    DELETE FROM account_names WHERE account = old.account AND name = old.name AND game_count = 0;
  END;`

/** Makes the names in the `myNames` setting the accounts of one player. */
function mergeUserNames(db: Database): void {
  const names = db
    .prepare<[], string>(
      `SELECT names.value FROM settings, json_each(settings.value) AS names WHERE settings.key = 'myNames'`,
    )
    .pluck()
    .all()
  const insert = db.prepare(`INSERT OR IGNORE INTO player_accounts VALUES (?, 0, 'user')`)
  for (const name of names) insert.run(getAccountKey({ name }))
}

export function createProfileTables(db: Database): void {
  db.exec(USER_TABLES + SUMMARY_TABLES + PLAYER_GAME_TABLES)
  mergeUserNames(db)
}
