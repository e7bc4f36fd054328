"""Learn, then measure: against others, against its earlier self, and in what it does."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.duels import SEARCHERS, Duel, is_slow, load_all, source_of
from simcore.asking.habit_changes import habit_changes, holding_changes
from simcore.asking.readers import read_budget
from simcore.asking.setup import Setup
from simcore.cache import cache_folder
from simcore.engine.strategy import Strategy
from simcore.errors import InputError
from simcore.games.expert import EXPERT, Learned, expert_of
from simcore.inputs.networks import SUFFIX, write_network
from simcore.inputs.strategies import bundled_strategies, load_strategy
from simcore.learning import shelf
from simcore.questions.learn import Learn
from simcore.questions.learn.course import Learning
from simcore.runs.pace import Portion, steps
from simcore.runs.plan import Entrant
from simcore.stats.estimate import Estimate
from simcore.stats.tables import columns, intervals, table_of
from simcore.stats.verdicts import UNSURE, Words, outside, verdicts

SLOWNESS = 10  # a search is played so many times less
LEVEL_WINS, LEVEL_SCORE = 0.03, 0.02  # a gain below this is none: in win rate; alone, as a share of the score
SHOWING = {**columns("win_rate"), **intervals("lead"), "games": int}


def measure(setup: Setup, options: Learn) -> Answer:
    game, seconds = setup.game, None if options.budget is None else read_budget(options.budget)
    if setup.precision is not None:
        raise InputError("learn takes no --precision. Say how long to learn with --games or --budget.")
    if options.strategies not in (None, EXPERT, [EXPERT]):
        raise InputError("learn plays itself, so it takes no --strategies. Name its rivals with --against.")
    rivals = load_all(
        game, options.against or ["balanced", *sorted(bundled_strategies(game).keys() & SEARCHERS)]
    )
    course = shelf.course_from([] if options.fresh else shelf.shipped(game), setup.rules, setup.players)[0]
    course = course._replace(seed=setup.seed)
    folder = Path(setup.execution.out or cache_folder(), "learned", f"{game.name}-{setup.players}")
    learning = Learning(setup, course, folder)
    with Portion(0.9):
        learned = learning.run(setup.games, seconds)
    file = folder / learned.digest[:8] / f"learned{SUFFIX}"
    write_network(file, learned)
    games, kept = (
        learning.school.counts.games,
        learning.school.counts.lessons >= shelf.lessons_of(game, course),
    )
    if kept:
        shelf.keep_for_expert(learned)

    trials = _Trials(setup, options.trial_games)
    beginner, expert = load_strategy(game, "balanced"), expert_of(game, learned)
    drawing = Portion(0.3)
    curve = [
        trials.showing(expert_of(game, each), beginner) | {"games": at, "trial_games": options.trial_games}
        for at, each in steps(sorted(learning.snapshots.items()))
    ]
    drawing.close()
    against = [{"name": each.name, **trials.against(expert, each)} for each in steps(rivals)]
    tables = {
        "against": table_of(against, name=str, **SHOWING),
        "curve": table_of(curve, **SHOWING, trial_games=int),
        **trials.habits(expert, beginner),
    }
    summary = {
        "file": str(file),
        "network": learned.digest,
        "earlier_games": learned.games - games,  # those of the network that it started from
        "games_reused": learning.resumed,
        "kept": kept,
        **_levelling(trials, learning.snapshots, games),
    }
    figures = tuple(
        Figure("expert_win_rate", *row) for row in tables["against"]["name", "win_rate", "low", "high"].rows()
    )
    asked = replace(options, budget=None, against=options.against and [source_of(each) for each in rivals])
    shown = replace(setup.with_strategies(EXPERT), games=games, flags={**setup.flags, "strategies": [EXPERT]})
    return Answer(asked, shown, games, tables, summary, figures)


class _Trials:
    def __init__(self, setup: Setup, games: int) -> None:
        self.setup, self.games = replace(setup, execution=replace(setup.execution, out=None)), games

    def showing(self, player: Strategy, rival: Strategy, games: int = 0) -> dict[str, Any]:
        """Alone, the lead is the score."""
        games = games or self.games
        row = Duel(self.setup, Entrant(player), rival).play(0, games).row(games)
        return {key: row.get(key, row.get(f"win_rate_{key}")) for key in SHOWING}

    def against(self, player: Strategy, rival: Strategy, games: int = 0) -> dict[str, Any]:
        """Alone, the lead is over what the rival scores in the same games."""
        games = games or math.ceil(self.games / (SLOWNESS if is_slow(self.setup.game, rival) else 1))
        if self.setup.players > 1:
            return self.showing(player, rival, games)
        base = Duel(self.setup, Entrant(rival)).play(0, games)
        row = Duel(self.setup, Entrant(player), baseline=base).play(0, games).row(games)
        leads = {f"lead{end}": row[f"lead_gain{end}"] for end in ("", "_low", "_high")}
        return dict.fromkeys(SHOWING) | leads | {"games": games}

    def habits(self, expert: Strategy, beginner: Strategy) -> dict[str, pl.DataFrame]:
        """Each among its own kind."""
        games, game = min(self.games, 1000), self.setup.game
        duels = [Duel(self.setup, Entrant(each), each) for each in (beginner, expert)]
        kinds, _ = habit_changes(duels[0].habits(games), duels[1].habits(games), game.machine.action_kinds)
        before, after = map(self.setup.with_strategies, (beginner, expert))
        return {"habits": kinds, "holdings": holding_changes(before, after, games)}


def _levelling(trials: _Trials, snapshots: dict[int, Learned], games: int) -> dict[str, Any]:
    """The network against itself as it was halfway, or a little before."""
    earlier = max((at for at in snapshots if at <= games / 2), default=None)
    if earlier is None:
        return {"levelled_off": None, "trend": UNSURE, "compared_at": None}
    game, players = trials.setup.game, trials.setup.players
    now, then = expert_of(game, snapshots[games]), expert_of(game, snapshots[earlier], "earlier")
    row = trials.against(now, then, 2 * trials.games)
    if players > 1:
        found, most = Estimate(row["win_rate"], None, row["low"], row["high"]), 1 / players + LEVEL_WINS
        centre = 1 / players
    else:
        found = Estimate(row["lead"], None, row["lead_low"], row["lead_high"])
        centre, most = 0, LEVEL_SCORE * abs(trials.showing(now, now)["lead"])
    case = outside(found.bounded, -math.inf, most)
    case = case if case.level else outside(found.bounded, -math.inf, centre)._replace(level=False)
    (trend,) = verdicts([case], Words("rising", "", "level", UNSURE))
    return {
        "levelled_off": None if trend == UNSURE else trend == "level",
        "trend": trend,
        "compared_at": earlier,
    }
