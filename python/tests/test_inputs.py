"""Rebuilds the inputs and the actions from `docs/inputs.md`, without the program's own code."""

import base64
import csv
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import urlab

ROOT = Path(__file__).parents[2]
FOUR_DICE, THREE_DICE = {1: 4, 2: 6, 3: 4, 4: 1}, {1: 6, 2: 6, 3: 2, 4: 2}


class Board(NamedTuple):
    home: int
    shared: range
    rosettes: set
    safe: set
    odds: dict
    is_crossed: bool


BOARDS = {
    "finkel": Board(15, range(5, 13), {4, 8, 14}, {8}, FOUR_DICE, False),
    "blitz": Board(17, range(5, 17), {4, 8, 12, 16}, set(), FOUR_DICE, True),
    "masters": Board(17, range(5, 17), {4, 8, 12, 16}, set(), THREE_DICE, True),
    "aseb": Board(17, range(5, 17), {4, 8, 12, 16}, {8, 12, 16}, FOUR_DICE, False),
}


class Side(NamedTuple):
    hand: int
    squares: set

    def before(self, square):
        return self.hand + sum(own < square for own in self.squares)

    def to_go(self, board):
        return self.hand * board.home + sum(board.home - square for square in self.squares)


def features(board, side, other):
    def across(square):
        return 28 - square if board.is_crossed and square >= 12 else square

    sources = side.squares | ({0} if side.hand else set())
    exposed = set(board.shared) - board.safe
    victims = {across(square) for square in other.squares & exposed}
    closed = side.squares | (other.squares & board.safe)
    landings = {
        roll: {start + roll for start in sources if start + roll <= board.home} - closed
        for roll in board.odds
    }

    def expected(value):
        return sum(odds * value(landings[roll]) for roll, odds in board.odds.items())

    hindmost = min(sources, default=board.home)
    prey = [across(victim) for victim in victims if victim >= hindmost]
    near = [victim for victim in victims if any(1 <= victim - own <= 3 for own in side.squares)]
    gain = expected(lambda ends: max(map(across, ends & victims), default=0))
    lead = other.to_go(board) - side.to_go(board)
    holds, is_held = 8 in side.squares, 8 in other.squares
    friends, enemies, waiting = (
        side.before(12) - 4,
        other.before(12) - 4,
        side.before(5) - side.hand,
    )
    return [
        lead / (0.3 * (side.to_go(board) + other.to_go(board) + 10)),
        (side.to_go(board) - 55) / 30,
        expected(lambda ends: bool(ends & victims)) / 8,
        gain / 60,
        gain * lead / 1500,
        expected(lambda ends: bool(ends & board.rosettes)) / 8,
        expected(lambda ends: 8 in ends) / 6,
        expected(lambda ends: ends <= exposed - victims) / 12,
        expected(lambda ends: not ends) / 10,
        (expected(len) - 32) / 24,
        sum(prey) / 14,
        sum(prey) * lead / 300,
        sum(prey) * holds / 10,
        max(prey, default=0) / 10,
        len(prey) / 2,
        len(near) * is_held / 1.5,
        sum(own < victim for own in side.squares for victim in victims) / 5,
        holds * other.before(8) / 5,
        holds * side.before(8) / 5,
        holds * (other.before(8) > 0),
        holds * other.hand / 3,
        holds * waiting / 2,
        is_held * waiting / 2,
        hindmost * friends / 24,
        (board.home - 1 in side.squares) * enemies / 3,
        (side.hand + len(side.squares) - 4) * enemies / 8,
        sum(side.squares) * enemies / 60,
        friends * lead / 40,
    ]


def ur_inputs(board, position):
    *armies, turn = position.split()
    parts = [army.split("/") for army in (armies if turn == "l" else armies[::-1])]
    mover, enemy = (Side(int(hand), set(map(int, re.findall(r"\d+", on)))) for hand, on, _ in parts)

    def counters(side):
        counts = [side.hand, side.hand + len(side.squares)]
        squares = [square in side.squares for square in range(1, 17)]
        return squares + [count == number for count in counts for number in range(1, 8)]

    measures = features(board, mover, enemy) + features(board, enemy, mover)
    return counters(mover) + counters(enemy) + measures


def rows_of(rules, tmp_path, agent="greedy"):
    urlab.run("dataset", out=tmp_path / "a.csv", rules=rules, agent=agent, positions=600, seed=1)
    with open(tmp_path / "a.csv") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        row["inputs"] = [float(cell) for name, cell in row.items() if name.startswith("input_")]
        row["actions"] = dict(
            zip(row["moves"].split(), map(int, row["legal"].split()), strict=True)
        )
    return rows


@pytest.mark.parametrize("rules", BOARDS)
def test_urs_inputs_and_actions_are_as_documented(rules, tmp_path):
    rolls = range(1 if rules == "masters" else 0, 5)
    for row in rows_of(rules, tmp_path, "random"):
        rolled = [roll == int(row["roll"]) for roll in rolls]
        expected = np.array(ur_inputs(BOARDS[rules], row["position"]) + rolled, float)
        assert row["inputs"] == pytest.approx(expected, abs=1e-5), row["position"]
        assert all(name.endswith(f":{action}") for name, action in row["actions"].items())


def test_a_shipped_network_gives_its_value_when_it_is_rebuilt_from_its_file():
    text = (ROOT / "agents/td.agent.ron").read_text()
    sizes = [116, *map(int, re.search(r"hidden: \[(.*?)\]", text)[1].split(",")), 1]
    weights = np.frombuffer(base64.b64decode(re.search(r'weights: "(.*?)"', text)[1]), "<f2")
    position = "3/3,10,14/1 1/2,6,7,14/2 d"
    signal = np.array(ur_inputs(BOARDS["finkel"], position), float)
    for layer, units in enumerate(sizes[1:]):
        numbers, weights = np.split(weights, [(len(signal) + 1) * units])
        signal = np.append(np.maximum(signal, 0) if layer else signal, 1) @ numbers.reshape(
            -1, units
        )
    value = urlab.run("analyse", position, agent="td")["value"]
    assert 1 / (1 + np.exp(-signal[0])) == pytest.approx(value, abs=1e-5)


def square(name, width):
    return (int(name[1:]) - 1) * width + ord(name[0]) - ord("a")


def amazons_flight(start, end):
    (row, column), (to_row, to_column) = divmod(start, 10), divmod(end, 10)
    if to_row == row:
        return to_column
    if to_column == column:
        return 10 + to_row
    return (20 if (to_row > row) == (to_column > column) else 30) + to_column


@pytest.mark.parametrize("rules", ["connect4", "ludo:3", "checkers", "othello", "amazons"])
def test_in_the_other_games_each_move_starts_where_the_inputs_say(rules, tmp_path):
    for row in rows_of(rules, tmp_path, "random")[::7]:
        inputs, moves = row["inputs"], row["position"].split()
        for name, action in row["actions"].items():
            if rules == "connect4":
                height = moves.count(name)
                own, other = inputs[6 * action :][:6], inputs[42 + 6 * action :][:6]
                assert action == int(name) - 1
                assert np.add(own, other).tolist() == [1] * height + [0] * (6 - height)
            elif rules == "ludo:3":
                assert name == f"{row['roll']}:{action}"
                assert inputs[action - 1] == inputs[3 * 49 + int(row["roll"]) - 1] == 1
                assert inputs[44 + 4 - int(sum(inputs[:44]))] == 1
            elif rules == "checkers" and "(" not in name:
                ends = [int(number) for number in re.split("[-x]", name)]
                start, end = (32 - number if len(moves) % 2 else number - 1 for number in ends)
                assert action == 32 * start + end
                assert inputs[start] + inputs[32 + start] == 1
            elif rules == "othello":
                assert action == square(name, 8)
                assert inputs[action] == inputs[64 + action] == 0
                assert moves[-1] == "pass" or inputs[64 + square(moves[-1], 8)] == 1
            elif rules == "amazons":
                start, end, arrow = (square(part, 10) for part in re.split("[-/]", name))
                queen = np.flatnonzero(inputs[300:400]).tolist().index(start)
                flights = amazons_flight(start, end), amazons_flight(end, arrow)
                assert action == 1600 * queen + 40 * flights[0] + flights[1]
                last = square(moves[-1].split("/")[1], 10)
                assert (inputs[200 + last], inputs[500 + last]) == (0, 1)


@pytest.mark.parametrize(("rules", "agent"), [("finkel:3", "perfect"), ("connect4", "greedy")])
def test_the_arrays_hold_what_the_sheet_does(rules, agent, tmp_path):
    rows = rows_of(rules, tmp_path, agent)
    urlab.run("dataset", out=tmp_path / "a.npz", rules=rules, agent=agent, positions=600, seed=1)
    arrays = dict(np.load(tmp_path / "a.npz"))
    assert arrays["inputs"] == pytest.approx(np.array([row["inputs"] for row in rows]))
    for name in ["value", "result", "action", "roll", "game"]:
        assert arrays[name + "s"] == pytest.approx([float(row[name]) for row in rows])
    legal = [np.flatnonzero(mask).tolist() for mask in arrays["legal"]]
    assert legal == [sorted(row["actions"].values()) for row in rows]
    if agent == "perfect":
        assert (np.isnan(arrays["move_values"]) == ~arrays["legal"]).all()
        chosen = arrays["move_values"][np.arange(600), arrays["actions"]]
        assert chosen == pytest.approx(np.nanmax(arrays["move_values"], 1))
    else:
        assert "move_values" not in arrays
