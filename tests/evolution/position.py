"""Positions written as text, and played in plain Python.

A row reads "carnivore swimming x2 | -": a species with two traits and two animals, then a bare one. Seats are
A to D. Species are named for their place when the position was set up (A1, A2, B1), and later ones get the
seat's next number. Plants are P1, P2... and read "fruit 2 tree": row, food, traits. A move is the action's
kind and what it names, as in "attack A1 B2".
"""

from functools import cache

from simcore.engine.contract import NO_ITEM, Log, Outcome
from simcore.engine.primitives import clear
from simcore.engine.random import derive
from simcore.engine.records import Row
from simcore.games.evolution import log as logs
from simcore.games.evolution.actions import ACTION_KINDS
from simcore.games.evolution.attack import DIE_SIDES
from simcore.games.evolution.decks import put_under_deck
from simcore.games.evolution.development import begin_development
from simcore.games.evolution.feeding import begin_feeding
from simcore.games.evolution.game import GAME
from simcore.games.evolution.mechanics import MECHANICS
from simcore.games.evolution.plantarium.plants import add_plant, count_bank, refill_shelters
from simcore.games.evolution.rules import BLANK, MOST_TRAITS, PARASITE_ROW
from simcore.games.evolution.species import add_trait, new_species, trait_row
from simcore.games.evolution.state import ACTING, RUNNING_LUCK
from simcore.games.evolution.turn import play_on
from simcore.inputs.rules import load_rules
from simcore.inputs.strategies import load_strategy
from simcore.kit import Record, Stream, below, kind_of, open_stream, subject_of, target_of
from simcore.kit.evolution import State, animals_of, apply, finish, legal, living_plants, score, species_of

SEATS = "ABCD"
FILLER = "sharp_vision"  # the cards that a test doesn't name


def developing(*rows, **options):
    """Seat A is about to develop. `decks` gives each seat's cards, top first; by default, three each."""
    table = Position(rows, **{"decks": [f"{FILLER} " * 3] * len(rows), **options})
    begin_development(table.state)
    play_on(table.state)
    return table


def feeding(*rows, food=0, shelters=0, parasites=0, **options):
    """Seat A has the first go of the feeding phase."""
    table = Position(rows, **options)
    view = table.view
    view.food, view.shelters, view.parasites = food, shelters, parasites
    if view.rules.plantarium:
        count_bank(view)
    begin_feeding(table.state)
    if view.stage == ACTING:
        play_on(table.state)
    return table


@cache
def _rules(changes, players):
    rules = load_rules(GAME, None, changes)
    return rules, GAME.pack(rules, players)


class Position:
    def __init__(self, rows, decks=(), main_deck=40, plants=(), plant_deck=(), rules=(), last_turn=False):
        changes = (rules,) if isinstance(rules, str) else tuple(rules)
        self.rules, packed = _rules(changes, len(rows))
        self.traits = dict(enumerate(name.replace(" ", "_") for name in GAME.items(self.rules))) | {
            BLANK: "blank"
        }
        self.rows = {name: row for row, name in self.traits.items()}
        self.plant_rows = {card.name: row for row, card in enumerate(self.rules.cards("plants"))}
        self.plant_rows["parasite"] = PARASITE_ROW
        self.state = state = State()
        self.view = view = state.view
        state.log = Log()
        view.rules, view.players, view.turn, view.last_turn = packed, len(rows), 1, last_turn
        view.main_deck, view.plant_deck = main_deck, len(plant_deck)
        for place in range(main_deck):
            state.main_deck[place] = self.rows[FILLER]
        for place, name in enumerate(reversed(plant_deck)):
            state.plant_deck[place] = self.plant_rows[name]
        for seat, row in enumerate(rows):
            view.barred[seat] = NO_ITEM
            for species in filter(str.strip, row.split("|")):
                self._add_species(seat, species.split())
        for seat, deck in enumerate(decks):
            for name in deck.split():
                put_under_deck(state, seat, self.rows[name])
        for plant in plants:
            self._add_plant(*plant.split())
        count_bank(view)
        state.logging = True

    def _add_species(self, seat, words):
        view = self.view
        new_species(self.state, seat, logs.FROM_SET_UP)
        for word in words:
            if word in self.rows:
                view.reveals[view.reveal_count].row = self.rows[word]
                view.reveal_count += 1
                add_trait(self.state, view.species_born - 1)
            elif word != "-":
                view.species[view.species_born - 1].population = int(word.removeprefix("x"))

    def _add_plant(self, name, food, *traits):
        """`host=P1` makes it that plant's parasite, and `link=P1` its partner by mycorrhiza."""
        number = add_plant(self.state, self.plant_rows[name])
        plant = self.view.plants[number]
        plant.food = int(food)
        for trait in traits:
            word, _, other = trait.partition("=")
            if word == "host":
                plant.host = int(other[1:]) - 1
                self[other].traits |= MECHANICS["parasitic_plant"][0]
            elif word == "link":
                plant.partner, self[other].partner = int(other[1:]) - 1, number
                plant.traits |= MECHANICS["mycorrhiza"][0]
                self[other].traits |= MECHANICS["mycorrhiza"][0]
            else:
                plant.traits |= MECHANICS[word][0]
        refill_shelters(self.view, plant)

    def name(self, number):
        owners = [species.owner for species in self.view.species[: number + 1]]
        return f"{SEATS[owners[-1]]}{owners.count(owners[-1])}"

    def __getitem__(self, name):
        if name[0] == "P":
            return self.view.plants[int(name[1:]) - 1]
        return next(
            self.view.species[each] for each in range(self.view.species_born) if self.name(each) == name
        )

    def _move(self, action):
        kind, subject, target = ACTION_KINDS[kind_of(action)], subject_of(action), target_of(action)
        if kind in ("pass", "new_species", "keep", "decline"):
            return kind
        if kind in ("attack", "aim_plant"):
            return (
                f"{kind} {self.name(subject) if kind == 'attack' else f'P{subject + 1}'} {self.name(target)}"
            )
        if kind == "use":
            way, row = divmod(target, MOST_TRAITS)
            return f"{kind} {self.name(subject)} {self.traits[row]}" + (f" {way + 1}" if way else "")
        if kind in ("redirect", "pick"):
            return f"{kind} {self.name(target)}"
        if kind == "lose_animal":
            return f"{kind} {target - self.view.species[subject].first_animal + 1}"
        if kind in ("place", "drain_host"):
            return f"{kind} P{subject + 1}" + (f" P{target + 1}" if target else "")
        on_plant = self.view.rules.plantarium and kind in ("graze", "eat", "shelter", "store")
        return f"{kind} {self.name(subject)}" + (f" P{target + 1}" if on_plant else "")

    def _actions(self):
        actions = Row(int, 512)
        return actions[: legal(self.view, actions)]

    def moves(self, kind=""):
        """The legal moves, in order; or those that start with `kind`."""
        return [move for move in map(self._move, self._actions()) if move.startswith(kind)]

    def play(self, *moves):
        """Each must be legal. A victim is picked unasked when there is no choice."""
        for move in moves:
            actions = {self._move(action): action for action in self._actions()}
            assert move in actions, f"{move!r} is not among {list(actions)}"
            apply(self.state, actions[move])
            if not self.view.over and len(self.moves()) == 1 and self.moves("lose_animal"):
                apply(self.state, self._actions()[0])
        return self

    def end_feeding(self):
        """Everyone passes."""
        turn = self.view.turn
        while self.view.turn == turn and not self.view.over:
            self.play("pass")
        return self

    def choice_of(self, strategy, **weights):
        player = load_strategy(GAME, strategy).with_weights(strategy, **weights)
        return self._move(player(self.view, self._actions(), player.weights_record(), Stream(), Record()))

    def rolling(self, seat, *rolls):
        """Fix the luck so that this seat's runners roll these numbers next."""
        stream = Stream()
        for luck in range(10_000):
            open_stream(stream, derive(derive(luck, self.view.turn), SEATS.index(seat)))
            if all(1 + below(stream, DIE_SIDES) == roll for roll in rolls):
                self.state.luck[RUNNING_LUCK] = luck
                clear(self.state.running_rolls)
                return self
        raise AssertionError("no luck gives these rolls")

    @property
    def turn_of(self):
        return SEATS[self.view.seat]

    def player(self, seat):
        return self.view.seats[SEATS.index(seat)]

    def row(self, seat):
        shown = []
        for number in species_of(self.view, SEATS.index(seat)):
            species = self.view.species[number]
            ages = reversed(range(species.trait_count))
            traits = " ".join(self.traits[trait_row(self.view, species, age)] for age in ages) or "-"
            shown.append(traits + (f" x{species.population}" if species.population > 1 else ""))
        return " | ".join(shown)

    def deck(self, seat):
        deck = self.state.decks[SEATS.index(seat)]
        return " ".join(self.traits[row] for row in deck.rows[deck.top : deck.top + self.player(seat).cards])

    def food(self, name):
        return [animal.food for animal in animals_of(self.view, self[name])]

    def plant_food(self):
        return {f"P{number + 1}": self.view.plants[number].food for number in living_plants(self.view)}

    def score(self, seat):
        return score(self.view, SEATS.index(seat))

    def outcome(self):
        outcome = Outcome()
        finish(self.state, outcome)
        return outcome

    def logged(self, kind):
        log = self.state.log
        return [each for each in log.happenings[: log.count] if logs.KINDS[each.kind] == kind]

    def deaths(self):
        return [f"{self.name(each.subject)} {logs.CAUSES[each.target]}" for each in self.logged("died")]
