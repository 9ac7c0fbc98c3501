import json
import multiprocessing
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import urlab

FAULTY = Path(__file__).parents[2] / "tests/engines/faulty.py"
SMALL = "finkel:3"


def first(observations, masks):
    return masks.argmax(1)


def engine(fault="none"):
    return f"ugi:'{sys.executable}' '{FAULTY}' {fault}"


def without(result, *keys):
    return {key: value for key, value in result.items() if key not in ("seconds", *keys)}


@pytest.mark.parametrize(
    ("command", "agents"), [("match", ["sage", "greedy"]), ("grade", ["sage"])]
)
def test_the_result_is_the_commands_json(command, agents):
    flags = ["--rules", SMALL, "--games", "200", "--seed", "4", "--json"]
    printed = subprocess.check_output([sys.executable, "-m", "urlab", command, *agents, *flags])
    result = getattr(urlab, command)(*agents, rules=SMALL, games=200, seed=4)
    assert without(result) == without(json.loads(printed))


@pytest.mark.parametrize("rules", [SMALL, "ludo:4", "connect4", "othello"])
def test_a_callable_plays_the_games_of_an_engine_that_moves_as_it_does(rules):
    expected = urlab.match("random", engine(), rules, 10, 1, movetime=60_000)
    for batch in (3, 100):
        found = urlab.match("random", first, rules, 10, 1, batch=batch)
        assert without(found, "agents") == without(expected, "agents")
    both = urlab.match(first, engine(), rules, 4, 1, movetime=60_000)
    assert both["wins"] == urlab.match(first, first, rules, 4, 1)["wins"]


def test_a_callable_is_graded_in_batches_as_an_engine_is():
    sizes = []

    def scores(observations, masks):
        sizes.append(len(masks))
        return np.where(masks, -np.arange(masks.shape[1]), np.nan)

    found = urlab.grade(scores, SMALL, 100, 2)
    expected = urlab.grade(engine(), SMALL, 100, 2, movetime=60_000)
    assert without(found, "agent") == without(expected, "agent")
    assert max(sizes) == 100
    low, high = urlab.grade(first, SMALL, seed=2)["interval"]
    assert high - low <= 0.004


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda _, masks: masks.argmin(1), r"row 0: action \d+ is not legal; the legal ones are"),
        (lambda _, masks: np.full(len(masks), -1), "action -1 is not legal"),
        (lambda _, masks: 0, r"must have the shape \(4,\)"),
        (lambda _, masks: None, r"must have the shape \(4,\)"),
        (lambda _, masks: masks[:, 1:], r"must have the shape \(4, 16\) for scores"),
        (lambda _, masks: np.full(masks.shape, np.nan), "has NaN in row 0"),
        (lambda _, masks: np.full(len(masks), np.nan), "has NaN in row 0"),
        (lambda _, masks: masks.argmax(1) + 0.5, "must be integers"),
    ],
)
def test_a_wrong_answer_is_named(policy, cause):
    with pytest.raises(ValueError, match=cause):
        urlab.match(policy, "greedy", games=4, seed=1)


def test_bad_arguments_are_named_and_a_callables_own_error_comes_through():
    for arguments, cause in [
        ({"a": "gredy"}, "did you mean `greedy`"),
        ({"a": "--help"}, "unknown agent"),
        ({"rules": "chess"}, "unknown rule set"),
        ({"a": first, "rules": "chess"}, "unknown rule set"),
        ({"games": 0}, "games must be from 1"),
        ({"seed": -1}, "seed must be from 0"),
    ]:
        with pytest.raises(ValueError, match=cause):
            urlab.match(**{"a": "random", "b": "random", **arguments})
    with pytest.raises(ValueError, match="is for ur, not ludo"):
        urlab.grade(first, "ludo")
    with pytest.raises(TypeError, match="not int"):
        urlab.match(3, "random")
    with pytest.raises(ZeroDivisionError):
        urlab.grade(lambda *_: 1 / 0, SMALL)


@pytest.mark.parametrize(
    "call",
    [
        "urlab.match('sage', 'greedy', games=10**12)",
        "urlab.grade('sage', 'finkel:2', games=10**12)",
        "urlab.evaluate([urlab.genes('evolved')], games=10**12)",
        "urlab.match(lambda _, masks: masks, 'champion', 'othello', games=10**12)",
        "urlab.VectorEnv('othello', 10**5, opponent='champion').reset()",
    ],
)
def test_other_threads_run_during_a_call_and_ctrl_c_ends_it(call):
    # Only another thread sends the signal, so a call that held the GIL would never end.
    script = f"""
import os, signal, threading, urlab
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(urlab.match('sage', 'random', games=10)['games'])
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=300) == b"10\n"


def test_calls_from_several_threads_keep_their_own_results():
    results = {}

    def play(seed):
        results[seed] = urlab.match("sage", "greedy", games=500, seed=seed)["wins"]

    threads = [threading.Thread(target=play, args=[seed]) for seed in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    alone = {seed: urlab.match("sage", "greedy", games=500, seed=seed)["wins"] for seed in range(4)}
    assert results == alone


@pytest.mark.skipif(not hasattr(signal, "SIGCHLD"), reason="needs fork")
def test_a_forked_worker_gets_an_error_and_does_not_hang():
    urlab.match("random", "random", games=2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(urlab.match, ["random", "random"])
        with pytest.raises(RuntimeError, match="spawn"):
            result.get(300)
