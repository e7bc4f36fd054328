"""Tuning a strategy's weights for the rules at hand, which also finds a style that dominates."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.duels import Duel, is_slow, load_all, sample_duels
from simcore.asking.habit_changes import habit_changes
from simcore.asking.setup import Setup
from simcore.engine.strategy import Strategy
from simcore.errors import InputError
from simcore.inputs.strategies import bundled_strategies
from simcore.questions.adapt import Adapt
from simcore.questions.adapt.search import ranges, search
from simcore.runs.pace import Portion, Steps, steps
from simcore.runs.plan import Entrant
from simcore.stats.estimate import Bounded
from simcore.stats.tables import bounded, columns, table_of
from simcore.stats.verdicts import Words, off_centre, verdicts

TRIAL_GAMES, DEFAULT_GAMES = 600, 3_000
SLOWER = 10  # with a slow player at the table, the defaults are divided by this
COUNTED_GAMES = 2_000  # in which actions are counted
MATTERS, SOLO_MATTERS = 0.02, 0.5  # a gain: of a win, or in points
DOMINANT = 0.10  # how far above an even share a style must surely win against every script
WORDS = Words("stronger", "weaker", "unchanged", "unchanged")
EARLIER = "tuned"  # the bundled result of this search, which is no other style


def measure(setup: Setup, options: Adapt) -> Answer:
    strategy, solo = setup.lineup[0].strategy, setup.players == 1
    if not ranges(strategy):
        raise InputError(
            f"The strategy '{strategy.name}' has no weight to tune. Give one a range, "
            "as in Weight(1.0, low=0, high=3), or name another strategy first in --strategies."
        )
    share = SLOWER if any(is_slow(setup.game, each.strategy) for each in setup.lineup) else 1
    each_trial = options.trial_games or min(TRIAL_GAMES // share, setup.games or TRIAL_GAMES)
    name, trials, others = options.name, options.trials, _other_tables(setup)
    also = _read_tables(setup, options.also_players, others)
    searching, confirming = (1 + len(also)) * each_trial * 2 * trials, setup.games or DEFAULT_GAMES // share
    shares = Steps(
        [searching, *(duels * confirming for duels in (2, 6, len(ranges(strategy)), 2 * len(others)))]
    )
    shares.begin(0)
    moved = search([setup, *(others[players] for players in also)], trials, each_trial)
    tuned = strategy.with_weights(name, **moved)

    # From here on the games are those of the user's own seed, which the search never saw.
    before = Duel(setup, Entrant(strategy))
    after = Duel(setup, Entrant(tuned), baseline=before)
    gain = "lead_gain" if solo else "gain"
    shares.begin(1)
    sampled = sample_duels(setup, DEFAULT_GAMES // share, [before, after], [after], gain)
    games, matters = sampled.games, SOLO_MATTERS if solo else MATTERS
    rows = [before.row(games), after.row(games)]
    gained = bounded(rows[1], gain)
    shares.begin(2)
    field = _field(setup, tuned, games)
    shares.begin(3)
    weights = _weights(setup, tuned, after, games, gain, matters / 2)
    shares.begin(4)
    by_players = _by_players(others, tuned, games, also)
    (verdict,) = verdicts([off_centre(gained, 0, matters)], WORDS)
    lows = [rows[1]["win_rate_low"], *field["low"]]
    if verdict == "stronger" and all(low is not None and low >= 1 / setup.players + DOMINANT for low in lows):
        verdict = "dominant"
    counted = min(games, COUNTED_GAMES)
    habits = habit_changes(before.habits(counted), after.habits(counted), setup.game.machine.action_kinds)
    confirmed = [
        (player.name, *bounded(row, "win_rate"), *bounded(row, "lead"), games)
        for player, row in zip((strategy, tuned), rows, strict=True)
    ]
    tables = {
        "strategies": table_of(confirmed, name=str, **columns("win_rate", "lead"), games=int),
        "weights": weights,
        "field": field,
        "by_players": by_players,
        "actions": habits[0],
        "actions_by_turn": habits[1],
    }
    summary = {
        "name": name,
        "verdict": verdict,
        **dict(zip(("gain", "low", "high"), gained, strict=True)),
        "tuned_weights": {key: weight.value for key, weight in tuned.weights.items()},
        "trials": trials,
        "trial_games": each_trial,
    }
    figures = (Figure("adapted_gain", "", *gained, verdict),)
    return Answer(options, setup, games, tables, summary | sampled.summary, figures)


def _other_tables(setup: Setup) -> dict[int, Setup]:
    """The same match with each other number of players that the rules allow. The rivals take turns to sit."""
    tables = {}
    for players in setup.game.players if setup.players > 1 else ():
        if players not in (1, setup.players):
            with suppress(InputError):
                setup.game.pack(setup.rules, players)
                rivals = islice(cycle(setup.lineup[1:]), players - 1)
                tables[players] = replace(setup, lineup=(setup.lineup[0], *rivals))
    return tables


def _read_tables(setup: Setup, given: str | Sequence[int], others: dict[int, Setup]) -> list[int]:
    wanted = {str(each) for each in given} - {str(setup.players)}
    for each in sorted(wanted - set(map(str, others))):
        allowed = f"some of {','.join(map(str, others))}" if others else "nothing"
        raise InputError(f"With these rules and players, also_players may list {allowed}, not '{each}'.")
    return sorted(map(int, wanted))


def _by_players(others: dict[int, Setup], tuned: Strategy, games: int, also: list[int]) -> pl.DataFrame:
    """A style that wins at one size of table may lose at another."""
    rows = []
    for table in steps(others.values()):
        with Portion(0.5):
            before = Duel(table, table.lineup[0]).play(0, games)
        rows.append(Duel(table, Entrant(tuned), baseline=before).play(0, games).row(games))
    words = verdicts((off_centre(bounded(row, "gain"), 0, MATTERS) for row in rows), WORDS)
    cells = [
        (players, *bounded(row, "win_rate"), *bounded(row, "gain"), word, players in also, games)
        for players, row, word in zip(others, rows, words, strict=True)
    ]
    return table_of(cells, players=int, **columns("win_rate", "gain"), verdict=str, tuned_for=bool, games=int)


def _field(setup: Setup, tuned: Strategy, games: int) -> pl.DataFrame:
    """The tuned strategy against a table of each bundled script."""
    names = [name for name in bundled_strategies(setup.game) if name != EARLIER and setup.players > 1]
    scripts = [each for each in load_all(setup.game, names) if not is_slow(setup.game, each)]
    rows = [Duel(setup, Entrant(tuned), script).play(0, games).row(games) for script in steps(scripts)]
    cells = [(each.name, *bounded(row, "win_rate"), games) for each, row in zip(scripts, rows, strict=True)]
    return table_of(cells, against=str, **columns("win_rate"), games=int).sort(
        "win_rate", maintain_order=True
    )


def _weights(
    setup: Setup, tuned: Strategy, after: Duel, games: int, gain: str, matters: float
) -> pl.DataFrame:
    """Each weight that moved, and what is lost by putting it alone back."""
    moved = {key: old for key, old in setup.lineup[0].strategy.weights.items() if old != tuned.weights[key]}
    worths: list[Bounded] = []
    for key, old in steps(moved.items()):
        undone = Entrant(tuned.with_weights(f"{tuned.name} with the old {key}", **{key: old.value}))
        row = Duel(setup, undone, baseline=after).play(0, games).row(games)
        worth, high, low = (None if each is None else -each for each in bounded(row, gain))
        worths.append((worth, low, high))
    words = verdicts((off_centre(each, 0, matters) for each in worths), WORDS)
    cells = [
        (key, old.value, tuned.weights[key].value, *worth, word == WORDS.above, old.meaning, games)
        for (key, old), worth, word in zip(moved.items(), worths, words, strict=True)
    ]
    schema = {"before": float, "after": float, **columns("worth"), "matters": bool, "meaning": str}
    return table_of(cells, name=str, **schema, games=int).sort("worth", descending=True, maintain_order=True)
