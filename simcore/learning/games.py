"""The games of a lesson: players explore and keep a diary, and each decision is marked by what came of it."""

from collections.abc import Callable
from typing import Annotated, Any

from simcore.engine.contract import MAX_SEATS, WHOLE_WIN, BaseView, Outcome
from simcore.engine.eye import Decision, Diary, Learner, Network, add_rows
from simcore.engine.primitives import as_record, local, outlined, scratch
from simcore.engine.random import Stream, below, derive, open_stream, uniform
from simcore.engine.records import Record, Row
from simcore.engine.shapes import U8, MutableRef, Ref
from simcore.engine.table import FORK_LUCK, MOST_STEPS, Line, Table, begin, choose, game_key, play_out
from simcore.engine.vectors import Vector, gated
from simcore.games.parts import MOST_CARDS, Market


class Lesson(Record):
    """One share of a lesson."""

    diary: MutableRef[Diary]
    critic: Ref[Network]
    foresees: bool
    stake: float
    trust: float  # how much of a later surprise is put down to an earlier decision
    gift_chance: float  # at each offer
    card_count: int
    cards: Annotated[Row[U8], MOST_CARDS]
    squares: float  # of the errors


class Later(Record):
    """For each seat, as the diary is read backwards."""

    worth: Annotated[Row[float], MAX_SEATS]
    error: Annotated[Row[float], MAX_SEATS]


def _no_gift(table: Table, line: Line, lesson: Lesson, rng: Stream) -> bool:
    return False


def _gifts(market: Market, state_type: Any) -> Callable[..., bool]:
    """A fork hands players cards that they would never choose, so they must learn to use those too."""
    is_offer, is_on_offer, take, budget = market.is_offer, market.is_on_offer, market.take, market.budget

    def gift(table: Table, line: Line, lesson: Lesson, rng: Stream) -> bool:
        state = as_record(state_type, line.state)
        if not is_offer(state.view) or uniform(rng) >= lesson.gift_chance:
            return False
        given = offered = 0
        for card in lesson.cards[: lesson.card_count]:
            if is_on_offer(state.view, card):
                offered += 1
                given = card if below(rng, offered) == 0 else given
        if offered:
            take(state, given, below(rng, 2) * below(rng, max(budget(state.view), 0) // 2 + 1))
        return offered > 0

    return gift


def lesson_player(market: Market | None, state_type: Any) -> Callable[..., None]:
    gift = _gifts(market, state_type) if market else _no_gift

    def play_lesson(table: Table, lesson: Lesson, first: int, games: int) -> None:
        line, diary, rng, outcome = table.lines[0], lesson.diary, local(Stream), local(Outcome)
        diary.count = diary.seen_count = diary.option_count = 0
        lesson.squares = 0.0
        for game in range(first, first + games):
            opened = diary.count
            begin(table, line, game)
            open_stream(rng, derive(game_key(table, game), FORK_LUCK))
            for seat in line.seats[: table.players]:
                if seat.player == 0:  # the rest of the lineup, if there is any, doesn't learn
                    learner = as_record(Learner, seat.memory)
                    learner.learning, learner.diary = True, diary
            for _ in range(MOST_STEPS):
                if line.state.view.over:
                    break
                before = diary.count
                action = choose(table, line)
                if not gift(table, line, lesson, rng):
                    table.apply(line.state, action)
                elif diary.count > before:
                    diary.decisions[before].options = 0
            play_out(table, line, outcome)
            if diary.seen_count > len(diary.seen):  # it filled up before the end
                diary.count = opened
                return
            _mark(lesson, diary.decisions[opened : diary.count], line.state.view, outcome)

    return play_lesson


@outlined
def _mark(lesson: Lesson, decisions: Row[Decision], view: BaseView, outcome: Outcome) -> None:
    """Temporal differences, TD(λ). A gift is neither expected nor put down to any decision."""
    later, total = local(Later), 0
    for score in outcome.scores[: view.players]:
        total += score
    for seat in range(view.players):
        score = outcome.scores[seat]
        lead = score - (total - score) / max(view.players - 1, 1)
        later.worth[seat] = (
            score if lesson.foresees else outcome.shares[seat] / WHOLE_WIN + lead / lesson.stake
        )
    for place in range(len(decisions) - 1, -1, -1):
        decision = decisions[place]
        seat = decision.seat
        if not lesson.foresees:
            position, seen = scratch(Vector), lesson.diary.seen[decision.first_seen :]
            add_rows(position, lesson.critic.rows[0], lesson.critic, seen[: decision.settled])
            decision.worth = decision.best = gated(position)
        if decision.options:
            decision.error = later.worth[seat] - decision.worth + lesson.trust * later.error[seat]
            later.error[seat] = decision.error
            lesson.squares += decision.error * decision.error
        later.worth[seat] = decision.best
