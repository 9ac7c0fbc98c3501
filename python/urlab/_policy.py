"""A Python callable as an agent."""

import os
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._checks import action_array, refuse_nan

Observations = NDArray[np.float32]
Masks = NDArray[np.bool_]

Policy = Callable[[Observations, Masks], ArrayLike]
"""Takes a batch of observations and their masks of legal actions, a row a game.

Returns an action for each row; or a score for every action of each row, and then the legal action
with the highest score is played.
"""

Agent = str | os.PathLike[str] | Policy


def name_of(agent: Agent) -> str:
    if callable(agent):
        return getattr(agent, "__name__", type(agent).__name__)
    if not isinstance(agent, str | os.PathLike):
        raise TypeError(f"an agent is a name, a path or a callable, not {type(agent).__name__}")
    return os.fspath(agent)


def choosing(policy: Policy) -> Callable[[Observations, Masks], NDArray[np.int64]]:
    """The policy as one that always returns actions."""
    name = f"the result of {name_of(policy)}"

    def choose(observations: Observations, masks: Masks) -> NDArray[np.int64]:
        answer = np.asarray(policy(observations, masks.copy()))
        if answer.ndim != 2:
            return action_array(name, answer, len(masks))
        if answer.shape != masks.shape:
            raise ValueError(
                f"{name} must have the shape {masks.shape} for scores or "
                f"({len(masks)},) for actions, not {answer.shape}"
            )
        scores = np.where(masks, answer.astype(np.float64), -np.inf)
        refuse_nan(name, scores)
        is_best = masks & (scores == scores.max(axis=1, keepdims=True))
        return action_array(name, is_best.argmax(axis=1), len(masks))

    return choose
