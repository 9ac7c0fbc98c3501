"""The Python package beside the native command and its peers, by turns in one run.

pip install . open_spiel pgx
python benches/python_speed.py PATH_OF_UR
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import urlab

ROUNDS = 5
SECONDS = 2.0
GAMES_AT_ONCE = 1024
rng = np.random.default_rng(1)


def rate_of(work: Callable[[], int]) -> float:
    """`work` returns how many things it did."""
    done, started = 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        done += work()
    return done / (time.perf_counter() - started)


def compare(unit: str, measures: dict[str, Callable[[], float]]) -> None:
    """The first measure is the one that the others are set beside."""
    rounds = [[measure() for measure in measures.values()] for _ in range(ROUNDS)]
    for place, name in enumerate(measures):
        rate = statistics.median(rates[place] for rates in rounds)
        ratios = sorted(rates[place] / rates[0] for rates in rounds)
        spread = f"{statistics.median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(f"{name:48} {rate:12,.0f} {unit} a second  {spread}")


def evaluation(ur: str, agent: str, genome: str) -> None:
    rows = np.tile(urlab.genes(agent), (32, 1))

    def native() -> float:
        with TemporaryDirectory() as folder:
            file = urlab.save_agent(rows[0], "A", genome=genome, path=Path(folder, "a.agent.ron"))
            line = [ur, "match", str(file), "greedy", "--games", "2000000", "--json"]
            result = json.loads(subprocess.check_output(line))
        return float(result["games"] / result["seconds"])

    def batch() -> int:
        return 2000 * len(urlab.evaluate(rows, "greedy", genome=genome, games=2000))

    name = f"evaluate, 32 {genome} genomes of 2,000 games"
    compare("games", {f"ur match, {genome}": native, name: lambda: rate_of(batch)})


def open_spiel() -> Callable[[], int]:
    import pyspiel

    game = pyspiel.load_game("connect_four")

    def play() -> int:
        """The bare states, without the cost of OpenSpiel's own environment around them."""
        state, steps = game.new_initial_state(), 0
        for luck in rng.random(42).tolist():
            if state.is_terminal():
                break
            state.observation_tensor()
            legal = state.legal_actions()
            state.apply_action(legal[int(luck * len(legal))])
            steps += 1
        return steps

    return play


def vector_env() -> Callable[[], int]:
    games = urlab.VectorEnv("connect4", GAMES_AT_ONCE, seed=1)
    masks = games.reset()[1]

    def step() -> int:
        nonlocal masks
        masks = games.step(((1 + rng.random(masks.shape, np.float32)) * masks).argmax(1))[1]
        return GAMES_AT_ONCE

    return step


def pgx_env() -> Callable[[], int]:
    import jax
    import pgx

    game = pgx.make("connect_four")
    fresh = jax.vmap(game.init)(jax.random.split(jax.random.PRNGKey(0), GAMES_AT_ONCE))

    def advance(state: Any, key: Any) -> tuple[Any, Any]:
        key, own = jax.random.split(key)
        masks = state.legal_action_mask
        actions = ((1 + jax.random.uniform(own, masks.shape)) * masks).argmax(1)
        state = jax.vmap(game.step)(state, actions)

        def restart(new: Any, old: Any) -> Any:
            ended = state.terminated.reshape(-1, *[1] * (old.ndim - 1))
            return jax.numpy.where(ended, new, old)

        return jax.tree.map(restart, fresh, state), key

    compiled = jax.jit(advance)
    going = compiled(fresh, jax.random.PRNGKey(1))

    def step() -> int:
        nonlocal going
        going = compiled(*going)
        going[0].observation.block_until_ready()
        return GAMES_AT_ONCE

    return step


def main() -> None:
    evaluation(sys.argv[1], "evolved", "classic")
    evaluation(sys.argv[1], "sage", "rich")
    peer, ours, jitted = open_spiel(), vector_env(), pgx_env()
    measures = {
        "OpenSpiel": lambda: rate_of(peer),
        "VectorEnv": lambda: rate_of(ours),
        "Pgx": lambda: rate_of(jitted),
    }
    compare("steps", measures)


if __name__ == "__main__":
    main()
