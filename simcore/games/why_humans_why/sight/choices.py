"""The choices that cards bring. Each is tried on a copy, and seen as the board that it leads to."""

from typing import Annotated

from simcore.engine.eye import Eye, appraise, decide, see, weigh
from simcore.engine.primitives import bits, copy_record, outlined, scratch
from simcore.engine.records import Record, Row
from simcore.games.lean import extra
from simcore.games.why_humans_why import agenda
from simcore.games.why_humans_why import moments as at
from simcore.games.why_humans_why.sight import boards
from simcore.games.why_humans_why.sight.features import EFFECT, group_of, strength_of
from simcore.games.why_humans_why.sight.plans import Aim, plan_round, weigh_ending
from simcore.games.why_humans_why.state import State, View
from simcore.games.why_humans_why.terms import DONE, MOST_ROWS, ORDERS, START, USING
from simcore.games.why_humans_why.trials import open_trial, play_choices, play_trial

A_TRIFLE = 0.05  # points by which using a card must gain


class Sequel(Record):
    """What a choice leaves to choose at once: which card to discard, or to recover."""

    actions: Annotated[Row[int], MOST_ROWS + 2]


@extra
@outlined
def choose_option(view: View, actions: Row[int], eye: Eye) -> int:
    trial, sequel, seat = scratch(State), scratch(Sequel), view.seat
    open_trial(view, trial)
    eye.choice = DONE
    for action in actions:
        count, place = 1, 0
        while place < count:
            copy_record(trial.view, view)
            agenda.choose(trial, action)
            asks = agenda.ask(trial)
            if asks and view.step == USING and trial.view.seat == seat and trial.view.step != USING:
                count = agenda.list_choices(trial.view, sequel.actions)
                agenda.choose(trial, sequel.actions[place])
                asks = agenda.ask(trial)
            if asks:
                play_choices(trial, seat, False)
            trial.view.seat = seat
            _weigh_outcome(eye, view, trial, action)
            place += 1
    return decide(eye)


def _weigh_outcome(eye: Eye, view: View, trial: State, action: int) -> None:
    seat, aim, after = view.seat, scratch(Aim), trial.view
    aim.action, aim.aside = action, 0.0 if action == DONE else -A_TRIFLE
    for rival in bits((1 << view.players) - 1 & ~(1 << seat)):
        aim.aside -= (boards.see_before_income(eye, after, rival) + appraise(eye)) / (view.players - 1)
    if view.moment <= at.PLAYED:
        play_trial(trial, seat, view.moment, at.INVADED_EARLY, 0, False)
        for kind in bits(after.extra_kinds):
            for order in range(ORDERS):
                amount = after.passing[seat][kind][order]
                if amount:
                    see(eye, EFFECT, 0, group_of(kind, order, amount, START), strength_of(kind, amount))
        weigh(eye, action, boards.see_before_income(eye, after, seat), aim.aside)
    elif view.moment == at.BEFORE_BREEDING:
        play_trial(trial, seat, view.moment, at.BREEDING_BEGINS, 0, False)
        plan_round(after, eye, aim)
    else:
        play_trial(trial, seat, view.moment, at.GAME_ENDS, 0, False)
        weigh_ending(eye, after, action, aim.aside)
