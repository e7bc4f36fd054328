import pickle

import pytest

from simcore.errors import InputError
from simcore.games.why_humans_why.cards import Ability, CardEffect, Event
from simcore.games.why_humans_why.effects import EFFECTS
from simcore.games.why_humans_why.game import GAME
from simcore.inputs.rules import load_rules
from tests.why_humans_why.positions import ability, event, rule_set

HEADER = "name,cost,copies,effect,order,amount,effect_2,amount_2,rounds,if\n"


def loaded(tmp_path, text, table="abilities"):
    path = tmp_path / f"{table}.csv"
    path.write_text(text, encoding="utf-8")
    return load_rules(GAME, None, {table: str(path)})


def test_the_example_set_uses_the_plain_effects_and_columns():
    rules = load_rules(GAME)
    abilities, events = rules.cards("abilities"), rules.cards("events")
    entries = [entry for card in abilities + events for entry in card.effects]
    assert len(abilities) >= 24 and sum(card.copies for card in abilities) >= 3 * 3 * 7
    assert sorted(card.deck for card in events) == ["early"] * 6 + ["late"] * 6
    assert {entry.effect for entry in entries} == set(list(EFFECTS)[:16])  # the recipes have the rest
    assert {entry.order for entry in entries if entry.effect == "invader"} == {"second", "third"}
    for column in ("when", "rounds", "target", "board", "condition"):
        assert any(getattr(card, column) for card in abilities)
    assert not rules.warnings and "examples of our own design" in GAME.caveats(rules)[0]


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("a,1,1,incme,,1,,,,", "Did you mean 'income'"),
        ("a,1,1,ration,producer,1,,,,", "can't take the order 'producer'"),
        ("a,1,1,breeding,producer,1,,,,", "can't take the order"),
        ("a,1,1,free_meals,producer,1,,,,", "can't take the order"),
        ("a,1,1,no_breeding,producer,,,,,", "can't take the order"),
        ("a,1,1,invader,first,1,,,,", "Use second, third"),
        ("a,1,1,repel,first,1,,,,", "Use second, third"),
        *(
            (f"a,1,1,{effect},second,1,,,,", "Leave it empty")
            for effect in ("points", "refund", "slots", "card_cost")
        ),
        *(
            (f"a,1,1,{effect},,-1,,,,", "from 0 to")
            for effect in ("free_meals", "cull", "shield", "invader", "repel")
        ),
        ("a,1,1,cull_percent,,101,,,,", "from 0 to 100"),
        ("a,1,1,cull_percent,,-1,,,,", "from 0 to 100"),
        ("a,1,1,income,,,,,,", "needs an amount"),
        ("a,1,1,income,,1,,2,,", "effect_2"),
        ("a,1,1,income,,1,cull,-2,,", "amount_2"),
        ("a,1,1,income,,1,,,0,", "rounds"),
        ("a,1,1,income,,1,,,,secnd>=3", "Did you mean 'second'"),
        ("a,1,1,income,,1,,,,many", "'many' at letter 1"),
        ("a,-1,1,income,,1,,,,", "cost"),
        ("a,1,-1,income,,1,,,,", "copies"),
    ],
)
def test_refusals(tmp_path, row, complaint):
    with pytest.raises(InputError, match=complaint):
        loaded(tmp_path, HEADER + row)


def test_an_event_has_no_rivals(tmp_path):
    with pytest.raises(InputError, match="no owner"):
        loaded(tmp_path, "name,deck,effect,amount,target\na,early,points,1,others", "events")


def test_a_spanish_table_is_the_same_cards(tmp_path):
    spanish = (
        "Nombre;Costo;Copias;Efecto;Orden;Cantidad;Efecto_2;Orden_2;Cantidad_2;Cuándo;Rondas;Objetivo;Tablero;Si\n"
        "Represa;3;2;ración;segundo;1;matanza;productor;2;después de alimentar;2;otros;amazónico;tercero >= 1"
    )
    columns = {"when": "after_feeding", "rounds": 2, "target": "others", "board": "amazon", "if": "third>=1"}
    wanted = ability("ration second 1, cull producer 2", "Represa", 3, copies=2, **columns)
    assert loaded(tmp_path, spanish).cards("abilities") == (wanted,)
    events = loaded(tmp_path, "nombre,mazo,efecto,orden,cantidad\nPlaga,V-VII,invasor,tercero,1", "events")
    assert events.cards("events") == (event("invader third 1", "Plaga", "late"),)


def test_a_card_without_an_effect_is_unmodelled(tmp_path):
    rules = loaded(tmp_path, HEADER + "a,1,1,,,,,,,\nb,1,1,,second,2,,,,\nc,1,1,none,,,,,,")
    assert [card.modelled for card in rules.cards("abilities")] == [False, False, True]
    assert GAME.caveats(rules)[-1] == "These abilities are unmodelled, and play as blanks: a, b."


@pytest.mark.parametrize(
    ("abilities", "changes", "complaint"),
    [
        ([ability(name=name, copies=1500) for name in "ab"], [], "3,000 cards, and the limit is 2,048"),
        ([ability("slots 9", copies=60)], ["rounds=20"], "60 active cards, and the limit is 48"),
        ([], ["ceiling=5", "start.first=6"], "above the ceiling"),
    ],
)
def test_rules_that_could_outgrow_the_state_are_refused(abilities, changes, complaint):
    with pytest.raises(InputError, match=complaint):
        GAME.pack(rule_set(abilities, (), changes), 3)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (
            ability("points 6, cull second 1", cost=3, copies=2, when="after_feeding"),
            "Costs 3; 2 copies. Each round, score 6 points. "
            "Each round, after feeding, lose 1 second-order animal.",
        ),
        (
            event("ration 1", rounds=2, board="andean", condition="second>=4"),
            "In the early deck. In each of 2 rounds, the andean player pays 1 more to feed each animal "
            "if on their board there are at least 4 second-order animals as the round starts.",
        ),
        (ability("", "a"), "Costs 0; 1 copy. Not modelled yet: it plays as a blank."),
    ],
)
def test_cards_in_words(card, words):
    assert GAME.describe_card(rule_set(), "abilities", card) == words


def test_settings_travel_to_workers():
    settings = rule_set(changes=["boards.marine.points.third=5"]).settings
    assert pickle.loads(pickle.dumps(settings)).of_board("marine").points.third == 5


def test_names_that_would_share_their_luck_are_refused():
    with pytest.raises(InputError, match="2 cards named"):
        GAME.pack(rule_set([ability(name="Seed bank"), ability(name="seed  BANK")]), 1)


@pytest.mark.parametrize("model", [Ability, Event, CardEffect])
def test_every_column_says_what_it_means(model):
    assert [name for name, field in model.model_fields.items() if not field.description] == []
