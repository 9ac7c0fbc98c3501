"""Matches and grades."""

from typing import Any

from . import _core
from ._checks import MOST_GAMES, seed_or_fresh, whole
from ._commands import as_dict, flags, run
from ._policy import Agent, choosing, name_of

_MOST_IN_A_BATCH = 65_536


def _games(games: int | None) -> int | None:
    return None if games is None else whole("games", games, 1, MOST_GAMES)


def match(
    a: Agent,
    b: Agent,
    rules: str = "finkel",
    games: int | None = None,
    seed: int | None = None,
    *,
    batch: int = 2048,
    movetime: int | None = None,
) -> dict[str, Any]:
    """Plays two agents, and returns the JSON of `ur match`.

    A callable is asked for its moves in up to `batch` games at once, and only where it has a
    choice. `movetime` is an engine's milliseconds for each move.
    """
    games, seed = _games(games), seed_or_fresh(seed)
    if not callable(a) and not callable(b):
        names = name_of(a), name_of(b)
        return run("match", *names, rules=rules, games=games, seed=seed, movetime=movetime)
    sides = [(name_of(side), choosing(side) if callable(side) else None) for side in (a, b)]
    words = ["ur", *flags(rules=rules, seed=seed, movetime=movetime)]
    batch = whole("batch", batch, 1, _MOST_IN_A_BATCH)
    return as_dict(_core.match_policies(words, sides, games, batch))


def grade(
    agent: Agent,
    rules: str = "finkel",
    games: int | None = None,
    seed: int | None = None,
    *,
    batch: int = 2048,
    movetime: int | None = None,
) -> dict[str, Any]:
    """Measures an agent against perfect play in Ur, and returns the JSON of `ur grade`.

    The first call for a rule set solves it and stores the table. The other arguments are as for
    `match`.
    """
    games, seed = _games(games), seed_or_fresh(seed)
    if not callable(agent):
        return run("grade", name_of(agent), rules=rules, games=games, seed=seed, movetime=movetime)
    words = ["ur", *flags(rules=rules, seed=seed)]
    batch = whole("batch", batch, 1, _MOST_IN_A_BATCH)
    return as_dict(_core.grade_policy(words, name_of(agent), choosing(agent), games, batch))
