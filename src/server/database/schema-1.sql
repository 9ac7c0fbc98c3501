-- Times are seconds since 1970.

-- A row is never removed, because games name it. `key` is null once the name is free again.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT UNIQUE,
    kind TEXT NOT NULL CHECK (kind IN ('person', 'bot', 'server', 'arena')),
    password TEXT,
    banned INTEGER NOT NULL DEFAULT 0,
    joined INTEGER NOT NULL DEFAULT (unixepoch())
);

CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    used INTEGER NOT NULL DEFAULT (unixepoch())
) WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player);

-- It rises whenever a player is renamed, banned or deleted, by which a running server notices.
CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (0);

-- `finished` counts the games as they end. `listed` is for a public game that ended with a result.
CREATE TABLE games (
    row INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    public INTEGER NOT NULL,
    secret TEXT NOT NULL,
    finished INTEGER UNIQUE,
    listed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX listed_by_game ON games (game, finished) WHERE listed;

-- `result` stays null in a void game, and the ratings in one that was not rated.
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    client TEXT,
    finished INTEGER,
    result TEXT,
    rating_before REAL,
    rating_after REAL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, finished, result);

-- The events of the games under way: JSON arrays, each with the number of its first event. It has
-- no index by game, because a commit would then write a page for every move and not a few in all.
-- Rows are added at the end and dropped from the start, and a game that is left behind there is
-- written again whole.
CREATE TABLE journal (
    place INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    events TEXT NOT NULL
);

-- All the events of a finished game: one JSON array, compressed by zlib.
CREATE TABLE logs (
    game INTEGER PRIMARY KEY REFERENCES games,
    events BLOB NOT NULL
);

CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players,
    rules TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player, rules)
) WITHOUT ROWID;

CREATE TABLE agents (
    player INTEGER PRIMARY KEY REFERENCES players,
    owner INTEGER NOT NULL REFERENCES players,
    rules TEXT NOT NULL,
    stem TEXT NOT NULL,
    about TEXT NOT NULL,
    rating REAL,
    margin REAL,
    games INTEGER NOT NULL DEFAULT 0,
    UNIQUE (owner, rules, stem)
);

CREATE TABLE agent_files (
    player INTEGER PRIMARY KEY REFERENCES agents ON DELETE CASCADE,
    text TEXT NOT NULL
);

-- The arena's matches. A null `rival` is the built-in agent that fixes the scale.
CREATE TABLE duels (
    agent INTEGER NOT NULL REFERENCES agents ON DELETE CASCADE,
    rival INTEGER REFERENCES agents ON DELETE CASCADE,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    distinct_games INTEGER
);
CREATE INDEX duels_by_agent ON duels (agent);
CREATE INDEX duels_by_rival ON duels (rival);
