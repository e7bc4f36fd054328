"""A game as a PettingZoo environment. Only `simcore.environment` imports this, since it needs an extra."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from simcore.api.playing import GameInPlay
from simcore.asking.options import MOST_GAMES
from simcore.asking.readers import read_count
from simcore.engine.eye import PARTS
from simcore.engine.records import to_numpy
from simcore.errors import InputError
from simcore.runs.by_hand import Sitting
from simcore.runs.observing import MOST_FEATURES, Screen, observer_of
from simcore.runs.players import compile_rule

MOST_AMOUNT = float(1 << 31) / PARTS
PART = np.float32(1 / PARTS)


class Environment(AECEnv):
    """An action is a place in the list of legal actions, which each observation describes."""

    def __init__(self, sitting: Sitting, most_actions: int, render_mode: str | None) -> None:
        super().__init__()
        game, job = sitting.plan.rules.game, sitting.arena.job
        assert game.sight
        self.metadata = {"name": f"simcore_{game.name}", "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.game = GameInPlay(sitting)  # to read: step only through the environment
        self.features = dict(game.sight.features.shapes)  # each one's values and groups, in order from row 1
        self._names = {seat: f"player_{seat}" for seat in sorted(sitting.by_hand)}
        self.possible_agents, self.agents = list(self._names.values()), list[str]()

        self._sitting, self._next = sitting, 0
        self._observe = compile_rule(observer_of(game), game.title, False, job.lean)
        self._screen, self._notes = Screen(), game.sight.notes()
        rows, room = game.sight.features.rows, min(most_actions, game.machine.most_actions)
        self._screen.features, self._screen.room = rows, room
        self._position = to_numpy(self._screen.position[:rows])
        offers = to_numpy(self._screen.offers[:room])
        self._actions, self._parts, self._rows, self._amounts = (offers[name] for name in offers.dtype.names)
        self._count = 0
        self.action_spaces = {agent: spaces.Discrete(room) for agent in self.possible_agents}
        self.observation_spaces = {agent: _space(rows, room) for agent in self.possible_agents}

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, game 0 of that seed; without, the next game. `options={"index": N}` names the game."""
        sitting, index = self._sitting, (options or {}).get("index", self._next if seed is None else 0)
        index = read_count("index", index, 0, MOST_GAMES - 1)
        if seed is not None:
            sitting.reseed(read_count("seed", seed, 0, 2**63 - 1))
        sitting.begin(index)
        self._next, self.agents = index + 1, list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection, self._skip_agent_selection = self.agents[0], None
        self._look()

    def step(self, action: Any) -> None:
        if not self.agents:
            raise InputError("No game is being played. Call reset() first.")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        place = action[()] if isinstance(action, np.ndarray) else action
        if not isinstance(place, int | np.integer) or not 0 <= int(place) < self._count:
            raise InputError(f"{action!r} is not legal now. The mask allows 0 to {self._count - 1}.")
        self._sitting.take(int(self._actions[int(place)]))
        self._look()

    def _look(self) -> None:
        sitting = self._sitting
        if sitting.seat is not None:
            self.agent_selection = self._names[sitting.seat]
            legal = self._observe(sitting.table, sitting.view, self._screen, self._notes)
            self._count = min(legal, len(self._actions))
            self.infos[self.agent_selection] = {"left_out": legal - self._count}
            return
        scores, shares, self._count = self.game.scores, self.game.win_shares or [], 0
        for seat, agent in self._names.items():
            self.rewards[agent] = shares[seat] if len(scores) > 1 else float(scores[seat])
            self.terminations[agent], self.infos[agent] = True, {"score": scores[seat]}
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        """Only the deciding player has a view. Anyone else sees row 0, which is always 1, and no actions."""
        count, room = self._count * (agent == self.agent_selection), len(self._actions)
        mask, parts = np.zeros(room, np.int8), np.zeros((room, 3), np.int32)
        rows, amounts = np.zeros(self._rows.shape, np.int16), np.zeros(self._rows.shape, np.float32)
        mask[:count], parts[:count], rows[:count] = 1, self._parts[:count], self._rows[:count]
        np.multiply(self._amounts[:count], PART, out=amounts[:count])
        position = self._position.astype(np.float32)
        position *= PART if count else 0
        position[0] = 1
        return {
            "observation": position,
            "action_mask": mask,
            "actions": parts,
            "action_features": rows,
            "action_amounts": amounts,
        }

    def render(self) -> str | None:
        return repr(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""


def _space(rows: int, room: int) -> spaces.Dict:
    parts: dict[str, spaces.Space[Any]] = {
        "observation": spaces.Box(-MOST_AMOUNT, MOST_AMOUNT, (rows,), np.float32),
        "action_mask": spaces.Box(0, 1, (room,), np.int8),
        "actions": spaces.Box(0, 0xFFFF, (room, 3), np.int32),
        "action_features": spaces.Box(0, rows - 1, (room, MOST_FEATURES), np.int16),
        "action_amounts": spaces.Box(-MOST_AMOUNT, MOST_AMOUNT, (room, MOST_FEATURES), np.float32),
    }
    return spaces.Dict(parts)
