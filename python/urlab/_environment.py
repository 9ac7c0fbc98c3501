"""One game as a PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _core
from ._checks import seed_or_fresh, whole

Observation = dict[str, NDArray[Any]]

# No input lies outside this.
_WIDEST = 32.0


class BoardEnv(AECEnv[str, Observation, int]):
    """The agents are `player_0` and so on, by seat. One may have several turns running.

    At the end the winner gets 1 and everyone else -1; in a draw, everyone gets 0.
    """

    def __init__(self, rules: str = "finkel", render_mode: str | None = None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.metadata = {
            "name": f"urlab_{rules}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.rules, self.render_mode = rules, render_mode
        self._dice = np.random.default_rng()
        self._game = _core.SingleGame(rules, 0)
        self.possible_agents = [f"player_{seat}" for seat in range(self._game.seats)]
        observation, mask = self._game.observe(0)
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(-_WIDEST, _WIDEST, observation.shape, np.float32),
                action_mask=spaces.Box(0, 1, mask.shape, np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(mask)) for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[Any, Any] | None = None) -> None:
        if seed is not None:
            self._dice = np.random.default_rng(seed_or_fresh(seed))
        self._seed = int(self._dice.integers(2**63))
        self._actions: list[int] = []
        self._game = _core.SingleGame(self.rules, self._seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._game.to_move()]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        observation, mask = self._game.observe(self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        """An action that is not legal raises ValueError, and changes nothing."""
        if not self.agents:
            raise ValueError("the game is over; call reset()")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)  # type: ignore[arg-type]
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is to move, and needs an action")
        action = whole("action", action, -(2**63), 2**63 - 1)
        self._game.step(action)
        self._actions.append(action)
        if (rewards := self._game.rewards()) is not None:
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.agents[self._game.to_move()]
        if self.render_mode == "human":
            self.render()

    def __getstate__(self) -> dict[str, Any]:
        """A copy plays the game again, and so has the same dice to come."""
        return {name: value for name, value in vars(self).items() if name != "_game"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._game = _core.SingleGame(self.rules, self._seed)
        for action in self._actions:
            self._game.step(action)

    def legal_moves(self) -> dict[int, str]:
        """Each legal action, with the move in the game's own notation."""
        return dict(self._game.legal())

    def position(self) -> str:
        """The position as `ur analyse` takes it."""
        return self._game.position()

    def render(self) -> str | None:
        """Prints the board in the mode "human", and otherwise returns it."""
        if self.render_mode != "human":
            return self._game.draw()
        print(self._game.draw())
        return None

    def close(self) -> None:
        """There is nothing to release."""


def env(rules: str = "finkel", render_mode: str | None = None) -> BoardEnv:
    """A PettingZoo AEC environment with action masks."""
    return BoardEnv(rules, render_mode)
