"""Many games at once, as NumPy arrays."""

import os

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._checks import action_array, seed_or_fresh, whole
from ._commands import flags
from ._policy import Masks, Observations


class VectorEnv:
    """`n` games that restart as they end.

    You move for every seat, and each observation is from the place of the side to move. With an
    `opponent`, you have one seat, which goes round the table from game to game, and it has the
    rest.
    """

    def __init__(
        self,
        rules: str,
        n: int,
        seed: int | None = None,
        *,
        opponent: str | os.PathLike[str] | None = None,
    ) -> None:
        self.n = whole("n", n, 1, 2**32)
        self.seed = seed_or_fresh(seed)
        if callable(opponent):
            raise TypeError("a callable cannot be the opponent; have it move for that seat in step")
        rival = None if opponent is None else os.fspath(opponent)
        self._games = _core.Games(["ur", *flags(rules=rules)], rules, self.n, rival)
        self._resets = 0
        self.observation_size: int = self._games.observed
        self.action_count: int = self._games.actions

    @property
    def to_move(self) -> NDArray[np.int64]:
        """The seat whose turn it is in each game. A seat may have several turns running."""
        return self._games.movers()

    def reset(self, seed: int | None = None) -> tuple[Observations, Masks]:
        """Begins `n` new games. Without a seed, their dice go on from the last one given."""
        if seed is not None:
            self.seed, self._resets = seed_or_fresh(seed), 0
        dice = np.random.SeedSequence([self.seed, self._resets]).generate_state(1, np.uint64)
        self._resets += 1
        return self._games.reset(int(dice[0]))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, Masks, NDArray[np.float32], NDArray[np.bool_]]:
        """Makes a move in each game, and returns (observations, masks, rewards, done).

        A reward is for the seat that made the move: 1 for a win, -1 for a loss, and otherwise 0.
        Where a game is done, the observation is the first of the next. If any action is not
        legal, ValueError is raised and no game changes.
        """
        seen, rewards, done = self._games.step(action_array("actions", actions, self.n))
        return *seen, rewards, done
