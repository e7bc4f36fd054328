"""Set up a position of Why Humans Why? and play it, in plain Python.

Unless a test says otherwise there is no income and no card is dealt, so only what it sets up matters.
"""

from simcore.engine.actions import kind_of, make_action, repeat, subject_of
from simcore.engine.contract import NO_ITEM, Log, Outcome
from simcore.engine.primitives import clear
from simcore.engine.records import Row, from_bytes, to_bytes
from simcore.games.contract import RuleSet
from simcore.games.schema import CardTable
from simcore.games.why_humans_why import agenda, interventions, log, machine, scoring
from simcore.games.why_humans_why.cards import Ability, CardEffect, Event
from simcore.games.why_humans_why.game import GAME
from simcore.games.why_humans_why.settings import GameSettings
from simcore.games.why_humans_why.state import State
from simcore.games.why_humans_why.terms import (
    ACTION_NAMES,
    BLANK,
    BREEDING,
    DISCARD_HAND,
    DONE,
    EAT_INVADERS,
    EITHER,
    MOST_ACTIONS,
    ORDER_NAMES,
    RECOVER_CARD,
    TAKE,
    USE,
    USE_EVENT,
)
from simcore.inputs.rules import change_rules

ACTIONS = Row(int, MOST_ACTIONS)


def effects(text):
    """From text such as "cull second 2, points 3"."""
    made = []
    for effect, *rest in (part.split() for part in text.split(",") if part.strip()):
        order = next((word for word in rest if word in ORDER_NAMES), None)
        amount = next((int(word) for word in rest if word not in ORDER_NAMES), None)
        made.append(CardEffect(effect=effect, order=order, amount=amount))
    return tuple(made)


def ability(text="none", name=None, cost=0, **columns):
    return Ability(name=name or text, cost=cost, effects=effects(text), **columns)


def event(text="none", name=None, deck="early", **columns):
    return Event(name=name or text, deck=deck, effects=effects(text), **columns)


def rule_set(abilities=(), events=(), changes=()):
    tables = {"abilities": CardTable(tuple(abilities)), "events": CardTable(tuple(events))}
    return change_rules(RuleSet(GAME, GameSettings(), tables), changes)


class Position:
    def __init__(self, changes="", *, players=1, abilities=(), events=(), seed=0, barred=None, rules=None):
        self.rules = rules or rule_set(abilities, events, ["income=0", "cards.dealt=0", *changes.split()])
        self.names = dict(enumerate(GAME.items(self.rules))) | {BLANK: "blank"}
        self.rows = {name: row for row, name in self.names.items()}
        self.packed, self.state = GAME.pack(self.rules, players), State()
        self.state.log, self.state.logging = Log(), True
        self.state.luck[0], self.state.luck[1], self.state.luck[2] = 2 * seed, 2 * seed + 1, ~seed
        self.view = self.state.view
        self.players, self.barred = players, barred
        self.restart()

    def restart(self):
        """Set the game up on the state's luck, with any event that was muted."""
        clear(self.view)
        self.view.players = self.players
        for seat in range(self.players):
            self.view.barred[seat] = self.rows[self.barred] if self.barred and seat == 0 else NO_ITEM
        machine.start(self.state, self.packed)

    def fork(self):
        twin = object.__new__(Position)
        vars(twin).update(vars(self), state=from_bytes(State, to_bytes(self.state)))
        twin.state.log, twin.view = Log(), twin.state.view
        return twin

    def put(self, seat=0, score=None, second_invaders=0, third_invaders=0, **species):
        board = self.view.boards[seat]
        for order, count in species.items():
            board.life.species[ORDER_NAMES.index(order)] = count
        board.life.invaders[2], board.life.invaders[3] = second_invaders, third_invaders
        if score is not None:
            board.score = score
        return self

    def give(self, *names):
        """To the deciding player, who activates them as far as there are slots."""
        for name in names:
            interventions.give(self.state, self.rows[name])
        return self

    def actions(self):
        return list(ACTIONS[: machine.legal(self.view, ACTIONS)])

    def words(self, action):
        kind, subject = kind_of(action), subject_of(action)
        if kind in (USE, USE_EVENT):
            _, _, clause = agenda.used_card(self.view, action)
            name = self.rules.cards("abilities" if kind == USE else "events")[subject].name
            rival = agenda.rival_of(action)
            return (
                f"use {name}"
                + f" #{clause.label}" * (clause.use == EITHER or clause.label > 1)
                + f" on {rival}" * (rival >= 0)
            )
        if TAKE <= kind <= DISCARD_HAND or kind == RECOVER_CARD:
            return f"{ACTION_NAMES[kind]} {self.names[subject]}"
        return f"{ACTION_NAMES[kind]} {subject}" if kind >= EAT_INVADERS else ACTION_NAMES[kind]

    def legal(self):
        return [self.words(action) for action in self.actions()]

    def do(self, *steps, times=1):
        for step in steps:
            assert step in self.legal()
            action = self.actions()[self.legal().index(step)]
            assert times <= machine.most_repeats(self.view, action)
            machine.apply(self.state, repeat(action, times))
        return self

    def idle_while(self, going):
        """Everyone is done whenever they may be, and else takes the first action."""
        while not self.view.over and going():
            actions = self.actions()
            machine.apply(self.state, make_action(DONE) if DONE in actions else actions[0])
        return self

    def to_breeding(self):
        return self.idle_while(lambda: self.view.step != BREEDING)

    def to_feeding_choice(self):
        turn = self.view.turn
        return self.idle_while(lambda: self.view.step <= BREEDING and self.view.turn == turn)

    def end_round(self, rounds=1):
        turn = self.view.turn
        return self.idle_while(lambda: self.view.turn < turn + rounds)

    def finish(self):
        self.idle_while(lambda: True)
        outcome = Outcome()
        scoring.finish(self.state, outcome)
        return outcome

    def species(self, seat=0):
        return tuple(self.view.boards[seat].life.species)

    def invaders(self, seat=0):
        return tuple(self.view.boards[seat].life.invaders)[2:]

    def scores(self):
        return [board.score for board in self.view.boards[: self.view.players]]

    def cards(self, place, seat=0):
        board = self.view.boards[seat]
        return [self.names[held.row] for held in getattr(board, place)[: getattr(board, f"{place}_count")]]

    def lines(self, *kinds):
        happenings = self.state.log.happenings[: self.state.log.count]
        return [line for line in happenings if not kinds or log.KIND_NAMES[line.kind] in kinds]
