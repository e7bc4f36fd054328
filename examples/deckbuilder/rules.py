"""The rules. Each turn, draw a hand, play actions, then spend its treasures on cards for your deck."""

from typing import Annotated

from simcore.kit import WHOLE_WIN, Outcome, Record, Row, Stream, below, clear, copy_record, derive, draw

from simcore.kit import kind_of, make_action, open_stream, subject_of  # isort: skip
from simcore.kit.game import I16, BaseState, BaseView, Ref, note

NAME = "deckbuilder"  # of the game
MOST_PLAYERS, MOST_CARDS = 4, 40
TREASURE, VICTORY, ACTION = range(3)
PLAY, BUY, DONE, DRAW, SHUFFLE, COUNT = range(6)  # what the log tells; a player chooses among the first three
NO_CARD = -1

Pile = Annotated[Row[I16], MOST_CARDS]  # how many of each card. A card is the number of its row in the table.


class Face(Record):
    kind: int
    cost: int
    coins: int
    cards: int
    actions: int
    buys: int
    points: int
    pile: int  # in the supply at the start
    start: int  # in each player's first deck


class Rules(Record):
    hand: int
    empty_piles: int
    most_rounds: int
    best_victory: int
    count: int  # of rows in the table
    faces: Annotated[Row[Face], MOST_CARDS]
    poorest_first: Annotated[Row[I16], MOST_CARDS]


class View(BaseView):
    """All that the player whose turn it is may see. `turn` counts rounds of the table."""

    rules: Ref[Rules]
    buying: bool  # the action phase is over
    gained: int  # cards, in this turn
    closed: int  # a bit for each card that can't be bought in this turn
    actions: int
    buys: int
    coins: int
    action_cards: int  # in the hand
    treasure: int  # the coins of the treasures in the hand
    hand: Pile
    drawn: Pile  # in this turn: the hand and the cards in play
    supply: Pile
    empty_piles: int
    owned: Annotated[Row[Pile], MOST_PLAYERS]  # what is neither drawn nor in the deck is the discard pile
    deck_size: Annotated[Row[int], MOST_PLAYERS]


class State(BaseState):
    view: View
    decks: Annotated[Row[Pile], MOST_PLAYERS]  # face down. They have no order: each draw is at random.
    draws: Stream


def start(state: State, rules: Ref[Rules]) -> None:
    view = state.view
    view.rules = rules
    for card in range(rules.count):
        view.supply[card] = rules.faces[card].pile
        for seat in range(view.players):
            view.owned[seat][card] = rules.faces[card].start
    begin_turn(state, 0)


def begin_turn(state: State, seat: int) -> None:
    """The hand is drawn now. No card touches a rival's hand, so that is the same as after the last turn."""
    view = state.view
    view.turn += seat == 0
    view.seat, view.buying, view.gained, view.closed = seat, False, 0, 0
    view.actions, view.buys, view.coins = 1, 1, 0
    view.action_cards = view.treasure = 0
    clear(view.hand)
    clear(view.drawn)
    # Each turn has luck of its own, so that nothing that happened before can shift it.
    open_stream(state.draws, derive(derive(state.luck[0], seat), view.turn))
    draw_cards(state, view.rules.hand)
    if not can_act(view):
        begin_buying(state)


def draw_cards(state: State, count: int) -> None:
    view, seat = state.view, state.view.seat
    for _ in range(count):
        if view.deck_size[seat] == 0:
            shuffle_discards(state, seat)
            if view.deck_size[seat] == 0:
                return
            note(state, SHUFFLE, seat)
        card = take_any(view.rules, state.decks[seat], below(state.draws, view.deck_size[seat]))
        view.deck_size[seat] -= 1
        view.hand[card] += 1
        view.drawn[card] += 1
        face = view.rules.faces[card]
        view.action_cards += face.kind == ACTION
        view.treasure += face.coins * (face.kind == TREASURE)
        note(state, DRAW, seat, card)


def shuffle_discards(state: State, seat: int) -> None:
    view = state.view
    for card in range(view.rules.count):
        state.decks[seat][card] = view.owned[seat][card] - (view.drawn[card] if seat == view.seat else 0)
        view.deck_size[seat] += state.decks[seat][card]


def take_any(rules: Rules, deck: Pile, luck: int) -> int:
    """Count up from the poorest card. So a lucky draw is lucky too in a copy of the game with one card more,
    and the difference between the two, which prices that card, is mostly the card's own doing."""
    for card in rules.poorest_first[: rules.count]:
        luck -= deck[card]
        if luck < 0:
            deck[card] -= 1
            return card
    return NO_CARD


def can_play(view: View, card: int) -> bool:
    return view.hand[card] > 0 and view.rules.faces[card].kind == ACTION


def can_act(view: View) -> bool:
    return view.actions > 0 and view.action_cards > 0


def is_on_offer(view: View, card: int) -> bool:
    return view.supply[card] > 0 and card != view.barred[view.seat] and not view.closed >> card & 1


def can_buy(view: View, card: int) -> bool:
    return view.rules.faces[card].cost <= view.coins and is_on_offer(view, card)


def legal(view: Ref[View], actions: Row[int]) -> int:
    count = 0
    for card in range(view.rules.count):
        if can_buy(view, card) if view.buying else can_play(view, card):
            actions[count] = make_action(BUY if view.buying else PLAY, card)
            count += 1
    actions[count] = DONE
    return count + 1


def apply(state: State, action: int) -> None:
    view, card = state.view, subject_of(action)
    if kind_of(action) == PLAY:
        play(state, card)
    elif kind_of(action) == BUY:
        gain(state, card, view.rules.faces[card].cost)
        view.buys -= 1
    if not view.buying:
        if action == DONE or not can_act(view):
            begin_buying(state)
    elif action == DONE or view.buys == 0:
        end_turn(state)


def play(state: State, card: int) -> None:
    view, face = state.view, state.view.rules.faces[card]
    note(state, PLAY, view.seat, card)
    view.hand[card] -= 1
    view.action_cards -= 1
    view.actions += face.actions - 1
    view.buys += face.buys
    view.coins += face.coins
    draw_cards(state, face.cards)


def begin_buying(state: State) -> None:
    """Every treasure in the hand is played."""
    view = state.view
    view.buying = True
    view.coins += view.treasure
    note(state, COUNT, view.seat, target=view.buys, amount=view.coins)


def gain(state: State, card: int, price: int) -> None:
    """The card goes from the supply to the player's discard pile."""
    view = state.view
    note(state, BUY, view.seat, card, amount=price)
    view.coins -= price
    view.gained += 1
    view.owned[view.seat][card] += 1
    view.supply[card] -= 1
    view.empty_piles += view.supply[card] == 0


def has_run_out(view: View) -> bool:
    return view.supply[view.rules.best_victory] == 0 or view.empty_piles >= view.rules.empty_piles


def end_turn(state: State) -> None:
    view = state.view
    note(state, DONE, view.seat, amount=view.gained)
    following = view.seat + 1 if view.seat + 1 < view.players else 0
    view.over = has_run_out(view) or (following == 0 and view.turn == view.rules.most_rounds)
    if not view.over:
        begin_turn(state, following)


def score(view: Ref[View], seat: int) -> int:
    points = 0
    for card in range(view.rules.count):
        points += view.owned[seat][card] * view.rules.faces[card].points
    return points


def standing(view: View, seat: int) -> int:
    """The most points win, and then the fewest turns: the seats after this one have had a turn less."""
    return 2 * score(view, seat) + (seat > view.seat)


def finish(state: Ref[State], outcome: Outcome) -> None:
    view, best, winners = state.view, standing(state.view, 0), 0
    for seat in range(view.players):
        outcome.scores[seat] = score(view, seat)
        best = max(best, standing(view, seat))
    for seat in range(view.players):
        winners += standing(view, seat) == best
    for seat in range(view.players):
        outcome.shares[seat] = WHOLE_WIN // winners if standing(view, seat) == best else 0
    outcome.capped = not has_run_out(view)


def sample(view: Ref[View], state: State, rng: Stream) -> None:
    """A guess at what is hidden, for players who look ahead: any of the cards that could be in each deck."""
    copy_record(state.view, view)
    state.logging = False
    state.luck[0] = draw(rng)
    open_stream(state.draws, draw(rng))
    for seat in range(view.players):
        size, sizes = view.deck_size[seat], state.view.deck_size
        sizes[seat] = 0
        shuffle_discards(state, seat)
        while sizes[seat] > size:
            take_any(view.rules, state.decks[seat], below(rng, sizes[seat]))
            sizes[seat] -= 1


def holds(view: Ref[View], seat: int, item: int) -> bool:
    """Only what they chose: everyone has the first deck."""
    return view.owned[seat][item] > view.rules.faces[item].start


def wiped_out(view: Ref[View], seat: int) -> bool:
    return False
