"""Random games under generated rules, against a second writing of the rules and against their own log."""

import random
from collections import defaultdict

import pytest

from simcore.games.why_humans_why import log, machine
from simcore.games.why_humans_why.terms import NO_CARD
from tests.why_humans_why.conformance import generate, invariants
from tests.why_humans_why.positions import Position
from tests.why_humans_why.reference import Reference


def check_against_reference(position, choices, draw_times):
    events, offers = defaultdict(list), defaultdict(list)
    for line in position.lines("event"):
        events[line.turn] += [position.rules.cards("events")[line.subject]] if line.subject != NO_CARD else []
    for line in position.lines("offered"):
        offers[line.turn, line.seat].append(position.rules.cards("abilities")[line.subject])

    cards = position.rules.cards("abilities")
    drawn = [
        (line.seat, line.turn, len(choices) - made, cards[line.subject])
        for line, made in zip(position.lines("drew"), draw_times, strict=True)
    ]
    reference = object.__new__(Reference)

    def draws(seat):
        return drawn.pop(0)[3] if drawn and drawn[0][:3] == (seat, reference.round, len(choices)) else None

    def choose(seat, legal):
        if legal is None:  # a card from the discards, which the reference doesn't keep
            is_next = choices and choices[0][0] == seat and choices[0][1][0].startswith("recover_card")
            chosen = choices.pop(0)[2] if is_next else "done"
            return next((card for card in cards if chosen == f"recover_card {card.name}"), None)
        asked, listed, chosen = choices.pop(0)
        assert (asked, listed) == (seat, legal)
        return chosen

    reference.__init__(position.rules.settings, position.view.players, events, offers, draws, choose)
    assert not choices
    assert position.scores() == [player.score for player in reference.players]
    for seat, player in enumerate(reference.players):
        assert position.species(seat) == tuple(player.counts.values())
        assert position.invaders(seat) == tuple(player.invaders.values())


def check_ledger(position):
    for seat in range(position.view.players):
        species, invaders, score = [0] * 4, [0] * 4, None
        for line in (line for line in position.lines() if line.seat == seat):
            if line.kind in log.GAINS + log.LOSSES:
                species[line.subject] += line.amount if line.kind in log.GAINS else -line.amount
            elif line.kind in (log.INVADED, *log.INVADER_LOSSES):
                invaders[line.subject] += line.amount if line.kind == log.INVADED else -line.amount
            elif line.kind in (log.BOUGHT, log.SURVIVED, log.CARD_POINTS, log.SCORE_CHANGED):
                assert line.kind != log.SURVIVED or line.target == species[line.subject]
                score += -line.amount if line.kind == log.BOUGHT else line.amount
            elif line.kind == log.SCORED:
                assert score is None or line.amount == max(
                    score, position.view.boards[seat].numbers.lowest_score
                )
                score = line.amount
        assert (tuple(species), tuple(invaders[2:])) == (position.species(seat), position.invaders(seat))
        assert score == position.scores()[seat]


@pytest.mark.parametrize("seed", range(140))
def test_a_random_game_matches_the_reference_and_its_log(seed, tmp_path):
    rng = random.Random(seed)
    rules, players = generate(rng, tmp_path, clauses=seed >= 50, dice=False)
    position, choices = Position(rules=rules, players=players, seed=seed), []
    draw_times = [0] * len(position.lines("drew"))  # in choices made: an empty deck may be refilled later
    while not position.view.over:
        actions = position.actions()
        action = rng.choice(actions)
        if len(actions) > 1:
            choices.append((position.view.seat, list(map(position.words, actions)), position.words(action)))
        machine.apply(position.state, action)
        if position.view.rules.draws:
            draw_times += [len(choices)] * (len(position.lines("drew")) - len(draw_times))
    invariants(position.state)
    check_against_reference(position, choices, draw_times)
    check_ledger(position)
