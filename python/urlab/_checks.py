"""Turns what users pass into the exact types of the native module, or says what is wrong."""

import operator
import secrets
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

MOST_GAMES = 10**12


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
    return number


def seed_or_fresh(seed: int | None) -> int:
    """A fresh seed is small enough to stay exact in any JSON reader."""
    return secrets.randbits(32) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def refuse_nan(name: str, values: NDArray[np.generic]) -> None:
    if values.dtype.kind == "f" and np.isnan(values).any():
        raise ValueError(f"{name} has NaN in row {np.argwhere(np.isnan(values))[0][0]}")


def action_array(name: str, actions: ArrayLike, count: int) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.shape != (count,):
        raise ValueError(
            f"{name} must have the shape ({count},), an action for each game, not {array.shape}"
        )
    if array.dtype.kind not in "iu":
        refuse_nan(name, array)
        raise ValueError(f"{name} must be integers, not {array.dtype}")
    return np.ascontiguousarray(array, dtype=np.int64)
