"""A whole state that fits a view: the face-down cards are drawn afresh from those that nobody has seen."""

from typing import Annotated

from simcore.engine.primitives import clear, copy_record, local
from simcore.engine.random import Stream, below, derive, draw
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, U8, Ref
from simcore.games.evolution.rules import MOST_CARDS, MOST_TRAITS, PARASITE_ROW, Pile
from simcore.games.evolution.state import PLANT_LUCK, TRAIT_LUCK, State, View


class Unseen(Record):
    seen: Annotated[Row[I16], max(MOST_TRAITS, PARASITE_ROW) + 1]  # by row
    count: int
    rows: Annotated[Row[U8], MOST_CARDS]


def sample(view: Ref[View], state: State, rng: Stream) -> None:
    """Overwrite `state` with this view, and with hidden cards and luck drawn afresh."""
    copy_record(state.view, view)
    state.logging = False
    for source in range(PLANT_LUCK + 1):
        state.luck[source] = draw(rng)
    state.luck[TRAIT_LUCK] = state.trait_luck = derive(state.luck[PLANT_LUCK], -TRAIT_LUCK)
    clear(state.running_rolls)
    clear(state.trait_rolls)
    clear(state.main_deck)
    clear(state.decks)
    clear(state.plant_deck)

    cards = local(Unseen)
    for card in view.reveals[: view.reveal_count]:
        cards.seen[card.row] += 1
    gather(cards, view.rules.cards)
    pick(cards, rng, state.main_deck[: view.main_deck])
    for seat in range(view.players):
        pick(cards, rng, state.decks[seat].rows[: view.seats[seat].cards])

    if view.plant_deck > 0:
        clear(cards)
        for plant in view.plants[: view.plants_born]:
            cards.seen[plant.row] += 1
        gather(cards, view.rules.plant_cards)
        pick(cards, rng, state.plant_deck[: view.plant_deck])


def gather(cards: Unseen, pile: Pile) -> None:
    for row in pile.rows[: pile.size]:
        if cards.seen[row] > 0:
            cards.seen[row] -= 1
        else:
            cards.rows[cards.count] = row
            cards.count += 1


def pick(cards: Unseen, rng: Stream, deck: Row[U8]) -> None:
    for place in range(len(deck)):
        chosen = below(rng, cards.count)
        deck[place] = cards.rows[chosen]
        cards.count -= 1
        cards.rows[chosen] = cards.rows[cards.count]
