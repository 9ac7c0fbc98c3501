import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import urlab

RULES = ["finkel", "masters", "connect4", "ludo", "ludo:4", "checkers", "othello", "amazons"]


def any_legal(rng, masks):
    return ((1 + rng.random(masks.shape)) * masks).argmax(-1)


# PettingZoo lets only its own games have masks beside their observations without a warning.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", RULES)
def test_pettingzoos_own_tests_pass(rules):
    api_test(urlab.env(rules), num_cycles=1000)
    seed_test(lambda: urlab.env(rules), num_cycles=100)


@pytest.mark.parametrize("rules", RULES)
def test_a_game_ends_with_the_winner_that_the_command_finds(rules):
    game, rng, rewards = urlab.env(rules, "ansi"), np.random.default_rng(1), {}
    game.reset(seed=1)
    for agent in game.agent_iter():
        seen, rewards[agent], is_over, _, _ = game.last()
        assert game.observation_space(agent).contains(seen)
        assert sorted(game.legal_moves()) == np.flatnonzero(seen["action_mask"]).tolist()
        game.step(None if is_over else any_legal(rng, seen["action_mask"]))
    assert "\x1b" not in game.render()
    ended = urlab.run("analyse", game.position(), rules=rules)
    if ended["winner"] == "draw":
        assert set(rewards.values()) == {0}
    else:
        assert sorted(rewards.values()) == [-1] * (len(rewards) - 1) + [1]


def test_each_player_sees_its_own_pieces_first_and_an_illegal_action_changes_nothing():
    game = urlab.env("connect4")
    for _ in range(6):
        game.step(0)
    own, other = (game.observe(agent)["observation"] for agent in game.agents)
    assert np.flatnonzero(own).tolist() == [0, 2, 4, 43, 45, 47]
    assert np.flatnonzero(other).tolist() == [1, 3, 5, 42, 44, 46]
    with pytest.raises(ValueError, match=r"action 0 is not legal; the legal ones are \[1, 2,"):
        game.step(0)
    with pytest.raises(TypeError, match="whole number"):
        game.step(float("nan"))
    assert game.position() == "1 1 1 1 1 1"


def test_a_copy_goes_on_alone_from_the_same_position():
    game = urlab.env("ludo")
    for _ in range(50):
        game.step(min(game.legal_moves()))
    twin, before = copy.deepcopy(game), game.position()
    assert (twin.position(), twin.legal_moves()) == (before, game.legal_moves())
    twin.step(min(twin.legal_moves()))
    assert game.position() == before != twin.position()


def test_the_vector_environment_rewards_the_mover_and_restarts():
    games = urlab.VectorEnv("connect4", 2, seed=1)
    start, _ = games.reset()
    for actions in [[0, 0], [1, 1]] * 3:
        games.step(actions)
    with pytest.raises(ValueError, match="row 1: action 7 is not legal"):
        games.step([0, 7])
    observations, masks, rewards, done = games.step([0, 2])
    assert (rewards.tolist(), done.tolist()) == ([1, 0], [True, False])
    assert (observations[0] == start[0]).all()
    assert (observations[1].sum(), masks.all(), games.to_move.tolist()) == (7, True, [0, 1])


@pytest.mark.parametrize("rules", RULES)
def test_a_seed_repeats_a_vector_environment(rules):
    def play(seed):
        games, rng = urlab.VectorEnv(rules, 8, seed=seed), np.random.default_rng(1)
        observations, masks = games.reset()
        assert masks.shape == (8, games.action_count)
        for _ in range(300):
            observations, masks, _, _ = games.step(any_legal(rng, masks))
        return observations.tolist()

    assert play(1) == play(1)
    assert (play(1) != play(2)) == rules.startswith(("finkel", "masters", "ludo"))


def test_against_an_opponent_the_rewards_give_the_win_rate_of_a_match():
    games, rng = urlab.VectorEnv("finkel:3", 500, 1, opponent="greedy"), np.random.default_rng(1)
    masks, results = games.reset()[1], []
    for _ in range(600):
        _, masks, rewards, done = games.step(any_legal(rng, masks))
        results += rewards[done].tolist()
    expected = urlab.match("random", "greedy", "finkel:3", 100_000, 1)["win_rate"]
    assert (np.mean(results) + 1) / 2 == pytest.approx(expected, abs=0.02)


def test_wrong_use_of_a_vector_environment_is_named():
    games = urlab.VectorEnv("othello", 2)
    with pytest.raises(ValueError, match="reset"):
        games.step([0, 0])
    games.reset()
    for actions, cause in [
        ([19], r"shape \(2,\)"),
        ([19, np.nan], "NaN in row 1"),
        ([19.0] * 2, "integers"),
    ]:
        with pytest.raises(ValueError, match=cause):
            games.step(actions)
    with pytest.raises(ValueError, match="the limit is"):
        urlab.VectorEnv("amazons", 10**8)
    with pytest.raises(ValueError, match="n must be from 1"):
        urlab.VectorEnv("finkel", 0)
