"""Genomes as rows of numbers, for an optimiser of your own."""

import os
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._checks import MOST_GAMES, seed_or_fresh, whole
from ._commands import flags
from ._policy import Agent, name_of
from ._series import match


@dataclass(frozen=True)
class Genome:
    """A kind of genome."""

    name: str
    genes: tuple[str, ...]
    """The name of each column."""
    bounds: tuple[float, float]
    """The least and the greatest value that a gene may have."""
    range: tuple[float, float]
    """Where evolution draws a random gene."""


def genome(name: str | None = None, rules: str = "finkel") -> Genome:
    """Describes a kind of genome. With no name, the game's usual one."""
    name, names, bounds, drawn = _core.describe_genome(rules, name)
    return Genome(name, tuple(names), (bounds[0], bounds[1]), (drawn[0], drawn[1]))


def genes(agent: str | os.PathLike[str], rules: str = "finkel") -> NDArray[np.float64]:
    """The genes of an agent that has a genome."""
    return np.array(_core.genes_of(rules, os.fspath(agent)))


def _numbers(genes: ArrayLike, dimensions: int, expected: str) -> NDArray[np.float64]:
    try:
        array = np.asarray(genes, dtype=np.float64)
    except ValueError as error:
        raise ValueError(f"genes must be {expected}: {error}") from None
    if array.ndim != dimensions:
        raise ValueError(f"genes must be {expected}, not of the shape {array.shape}")
    return array


def evaluate(
    genes: ArrayLike,
    against: Agent = "greedy",
    rules: str = "finkel",
    genome: str | None = None,
    games: int = 1000,
    seed: int | None = None,
) -> NDArray[np.float64]:
    """The win rate of each row of `genes`, on every core.

    Each row plays `games` games on the same dice: those of `match` with the same seed.
    """
    rows = _numbers(genes, 2, "a 2-D array of numbers with a genome in each row")
    games, seed = whole("games", games, 1, MOST_GAMES), seed_or_fresh(seed)
    if not callable(against):
        words = ["ur", *flags(rules=rules, seed=seed)]
        return _core.evaluate(words, rules, genome, rows, name_of(against), games)
    with TemporaryDirectory() as folder:
        file = Path(folder, "row.agent.ron")
        paths = (save_agent(row, "Row", rules, genome, path=file) for row in rows)
        return np.array([match(path, against, rules, games, seed)["win_rate"] for path in paths])


def save_agent(
    genes: ArrayLike,
    name: str,
    rules: str = "finkel",
    genome: str | None = None,
    *,
    about: str = "",
    path: str | os.PathLike[str] | None = None,
) -> Path:
    """Saves one genome as an agent file, and returns its path.

    With no `path` it is a new file in the library, which `ur agents` and the window's menu list.
    """
    row = _numbers(genes, 1, "a 1-D array of numbers")
    return Path(_core.save_agent(rules, genome, row[np.newaxis], name, about, path))
