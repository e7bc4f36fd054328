"""Restricted play: how one player fares who may never use a card, a trait or a kind of action."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.duels import Duel, is_slow, sample_duels
from simcore.asking.readers import words
from simcore.asking.setup import Setup
from simcore.errors import InputError, nearest
from simcore.inputs.values import fold
from simcore.questions.restricted import Restricted
from simcore.runs.plan import Entrant
from simcore.stats.tables import bounded, columns
from simcore.stats.verdicts import UNSURE, Words, off_centre, verdicts

DEFAULT_GAMES, SLOW_GAMES = 4_000, 120  # for each restriction
COUNTED_GAMES = 256  # in which actions are counted
MATTERS, NEGLIGIBLE = 0.01, 0.02  # of a win
SOLO_MATTERS, SOLO_NEGLIGIBLE = 0.5, 1.0  # the same in points
LEAST_FOR_UNUSED = 100  # games
CARD, ACTION = "card", "action"


class _Ban(NamedTuple):
    sort: str
    name: str
    number: int

    @property
    def key(self) -> str:
        return f"{self.sort}:{self.name}"

    def laid_on(self, player: Entrant) -> Entrant:
        player = replace(player, label=f"{player.name} without {self.name}")
        if self.sort == CARD:
            return replace(player, barred_item=self.number)
        return replace(player, barred_kinds=1 << self.number)


def measure(setup: Setup, options: Restricted) -> Answer:
    bans, player = _bans(setup, options.without), setup.lineup[0]
    free = Duel(setup, player)
    duels = [Duel(setup, ban.laid_on(player), baseline=free) for ban in bans]
    solo = setup.players == 1
    slow = any(is_slow(setup.game, each.strategy) for each in setup.lineup)
    default = SLOW_GAMES if slow else DEFAULT_GAMES
    sampled = sample_duels(setup, default, [free, *duels], duels, "lead_gain" if solo else "gain")
    games = sampled.games
    base, rows = free.row(games), [duel.row(games) for duel in duels]
    counted = min(games, COUNTED_GAMES)
    usual = free.habits(counted) if any(ban.sort == ACTION for ban in bans) else None
    cells = []
    for ban, duel, row, verdict in zip(bans, duels, rows, _verdicts(rows, base, solo), strict=True):
        taken = forced = None
        if usual is not None and ban.sort == ACTION:
            taken, forced = (each[:, :, ban.number].sum() / counted for each in (usual, duel.habits(counted)))
        if verdict == "unused" and forced:
            verdict = "forced"
        estimates = [each for key in ("gain", "win_rate", "lead_gain") for each in bounded(row, key)]
        cells.append((ban.name, ban.sort, *estimates, row["changed"], taken, forced, verdict, games))
    schema = {"name": str, "sort": str, **columns("effect", "win_rate", "lead_effect")}
    schema |= {"changed": float, "taken": float, "forced": float, "verdict": str, "games": int}
    table = pl.DataFrame(cells, schema=schema, orient="row")
    figures = tuple(
        Figure("restricted_effect", ban.name if ban.sort == CARD else ban.key, *row)
        for ban, row in zip(bans, table.select("effect", "low", "high", "verdict").iter_rows(), strict=True)
        if not solo
    )
    summary = {
        "strategy": player.name,
        "unrestricted": dict(zip(("win_rate", "low", "high"), bounded(base, "win_rate"), strict=True)),
    }
    tables = {"restrictions": table.sort("lead_effect" if solo else "effect", maintain_order=True)}
    options = replace(options, without=options.without and [ban.key for ban in bans])
    return Answer(options, setup, games, tables, summary | sampled.summary, figures)


def _bans(setup: Setup, without: Sequence[str] | None) -> list[_Ban]:
    every = [_Ban(CARD, name, number) for number, name in enumerate(setup.game.items(setup.rules))]
    every += [_Ban(ACTION, name, number) for number, name in enumerate(setup.game.machine.action_kinds)]
    if without is None:
        return every

    def matching(text: str) -> list[_Ban]:
        named = [ban for ban in every if fold(text) in (fold(ban.name), fold(ban.key))]
        if len(named) > 1:
            raise InputError(
                f"'{text}' is both a card and an action. Write {named[0].key} or {named[1].key}."
            )
        return named or [ban for ban in every if fold(text) == f"{ban.sort}s"]

    bans = []
    for given in without:
        for text in [given] if matching(given) else words(given):  # a name may hold a comma
            if not (found := matching(text)):
                hint = nearest(text, [ban.name for ban in every])
                raise InputError(f"These rules have no card or kind of action '{text}' to bar. {hint}")
            bans += found
    if not bans:
        raise InputError("Name a card or a kind of action to bar, or leave `without` out for all of them.")
    return list(dict.fromkeys(bans))


def _verdicts(rows: list[dict[str, Any]], base: dict[str, Any], solo: bool) -> list[str]:
    level, gain = ("lead", "lead_gain") if solo else ("win_rate", "gain")
    matters, negligible = (SOLO_MATTERS, SOLO_NEGLIGIBLE) if solo else (MATTERS, NEGLIGIBLE)
    cases = [off_centre(bounded(row, gain), 0, matters, negligible) for row in rows]
    words = verdicts(cases, Words("harmful", "useful", "negligible", UNSURE))
    for place, (row, word) in enumerate(zip(rows, words, strict=True)):
        if word == "useful" and row[f"{level}_high"] < base[f"{level}_low"] / 2:
            words[place] = "essential"
        elif row["changed"] == 0 and row["games"] >= LEAST_FOR_UNUSED:
            words[place] = "unused"
    return words
