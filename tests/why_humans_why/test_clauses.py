"""What the second deck doesn't show: bad rows, old notes, endless cards, and values worked out on paper."""

from collections import Counter

import pytest

import simcore
from simcore.errors import InputError
from simcore.games.why_humans_why import machine
from simcore.games.why_humans_why.queries import after_feeding
from simcore.games.why_humans_why.state import Life
from simcore.games.why_humans_why.terms import DONE
from simcore.inputs.rules import change_rules, load_rules
from tests.why_humans_why.positions import Position

WHY = "why-humans-why"


def table(tmp_path, text, key="abilities", **changes):
    (tmp_path / f"{key}.csv").write_text(text, encoding="utf-8")
    return load_rules(
        WHY, None, {"abilities": "none", "events": "none", key: str(tmp_path / f"{key}.csv"), **changes}
    )


def card(tmp_path, cells, key="abilities", **changes):
    """From text such as "effect=points amount=2"."""
    row = {"name": "It"} | ({"cost": 0, "copies": 6} if key == "abilities" else {"deck": "early"})
    row |= dict(cell.split("=", 1) for cell in cells.split())
    return table(tmp_path, f"{';'.join(row)}\n{';'.join(map(str, row.values()))}\n", key, **changes)


def position(rules, players=1, seed=0):
    return Position(rules=change_rules(rules, ["income=0", "cards.dealt=0"]), players=players, seed=seed)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (
            "effect=points amount=min(frist,3)",
            r"row 2, column E \(amount\).*'frist' at letter 5. Did you mean 'first'",
        ),
        (
            "effect=points amount=1 effect_2=points amount_2=1 if_2=rond>2",
            r"column H \(if_2\).*Did you mean 'round'",
        ),
        ("effect=points amount=1 effect_2=points amount_2=1 if_2=leadr", "Did you mean 'leader'"),
        ("effect=points amount=3/4", "not a number"),
        ("effect=teleport", "docs/recipes.md"),
        ("effect=sheild", "Did you mean 'shield'"),
        ("effect=points amount=1 use=onse effect_2=none", r"column F \(use\)"),
        ("effect=steal amount=1 target=left", "Say what to steal"),
        ("effect=steal order=first amount=1", "Say whom to steal from"),
        ("effect=pay order=first amount=1", "Set use to may or once"),
        ("effect=points amount=1 use=either", "needs a second effect"),
        ("effect=rescue amount=1 when=end", "only when 'starves'"),
        ("effect=ration amount=-1 when=starves", "too late"),
        (
            "effect=points amount=1 when=end effect_2=points amount_2=1 when_2=start use=may",
            "the same 'when'",
        ),
    ],
)
def test_a_row_that_could_not_play_as_written_is_refused(tmp_path, cells, message):
    with pytest.raises(InputError, match=message):
        card(tmp_path, cells)


def test_an_event_has_no_neighbours(tmp_path):
    with pytest.raises(InputError, match="An event has no owner"):
        card(tmp_path, "effect=cull amount=1 target=left", "events")


@pytest.mark.parametrize("header", ["use", "first_round", "approximate", "when_2", "if_2", "Uso", "target 2"])
def test_notes_under_a_new_name_are_ignored_with_a_warning(tmp_path, header):
    rows = "name,cost,copies,effect,amount{}\nA,1,1,points,2{}\nB,1,1,points,3{}\n"
    clean = table(tmp_path, rows.format("", "", ""))
    noted = table(tmp_path, rows.format(f",{header}", ",good early and late", ",ask Ana"))
    assert noted.cards("abilities") == clean.cards("abilities")
    assert len(noted.warnings) == 1 and f"'{header}' is ignored" in noted.warnings[0]


def test_spanish_reads_as_english(tmp_path):
    english = "effect=steal order=points amount=min(first,d6) use=once when=played target=leader if=round>2"
    spanish = "efecto=robar orden=puntos cantidad=mín(primero,d6) uso=una_vez "
    spanish += "cuándo=al_jugar objetivo=líder si=ronda>2"
    assert card(tmp_path, spanish).cards("abilities") == card(tmp_path, english).cards("abilities")


def test_a_reaction_sets_off_no_other(tmp_path):
    cells = "effect=invader order=second amount=1 when_1=before_feeding "
    cells += "effect_2=invader order_2=second amount_2=1 when_2=invades"
    game = position(card(tmp_path, cells)).give("It").put(producer=99).end_round(3)
    assert game.invaders() == (6, 0)


def test_cards_that_fetch_each_other_come_to_an_end(tmp_path):
    game = Position(rules=card(tmp_path, "effect=recover amount=1 when=played", rounds=2))
    while not game.view.over:
        machine.apply(game.state, game.actions()[0])
    assert max(Counter(line.turn for line in game.lines("recovered")).values()) == 8


def test_the_leader_is_found_once_for_all_boards(tmp_path):
    changes = {"boards.marine.start.score": 9, "boards.andean.start.score": 8}
    rules = card(tmp_path, "effect=points amount=-5 target=leader when_1=start", "events", **changes)
    assert position(rules, 2).scores() == [4, 8]


def test_the_owner_chooses_the_rival(tmp_path):
    game = position(
        card(tmp_path, "effect=steal order=points amount=2 target=rival", **{"start.score": 5}), 3
    )
    game.give("It").idle_while(lambda: game.actions() == [DONE])
    assert game.legal() == ["use It on 1", "use It on 2", "done"] and game.do("use It on 2").scores() == [
        7,
        5,
        3,
    ]


def test_a_used_effect_lasts_for_its_round(tmp_path):
    game = position(card(tmp_path, "effect=free_meals amount=9 use=once")).give("It").put(third=2)
    game.idle_while(lambda: "use It" not in game.legal()).do("use It")
    assert game.end_round().species()[3] == 2 and game.end_round().species()[3] == 0


def test_a_strategy_foresees_the_points_of_clauses_but_not_their_dice(tmp_path):
    rules = card(tmp_path, "effect=points amount=2*producer effect_2=points amount_2=2d6")
    games = [position(rules, seed=seed).give("It").put(producer=5).to_breeding() for seed in range(6)]
    assert {after_feeding(game.view, Life()) for game in games} == {17}
    assert len({game.end_round().scores()[0] for game in games}) > 2


def test_a_card_is_not_dealt_before_its_first_round_and_then_has_its_share(tmp_path):
    rules = table(tmp_path, "name,cost,copies,effect,first_round\nOld,99,30,none,\nNew,99,24,none,3\n")
    offers = Counter()
    for seed in range(30):
        game = Position(rules=rules, seed=seed).end_round(2)
        offers.update((line.turn, line.subject) for line in game.lines("offered"))
    assert offers[1, 1] == offers[2, 1] == 0 and 32 < offers[3, 1] < 58


def test_an_event_comes_once_for_each_copy(tmp_path):
    text = (
        "name,deck,effect,copies,first_round\nTwice,early,none,2,\nNever,early,none,0,\nLast,early,none,1,4\n"
    )
    game = Position(rules=table(tmp_path, text, "events")).end_round(4)
    assert [line.subject for line in game.lines("event")][:4] == [0, 0, -1, 2]


# Worth for free in round 3 of 7, alone.
PLANTED = {
    "Round": ("effect=points amount=round", 25),
    "Age": ("effect=points amount=age", 15),
    "Die": ("effect=points amount=d6", 17.5),
    "Late": ("effect=points amount=4 if=round>=5_and_leader", 12),
    "End": ("effect=points amount=9 when=end", 9),
    "Played": ("effect=points amount=7 when=played", 7),
    "Once": ("effect=points amount=2*round use=once", 14),
    "Trade": ("effect=pay order=points amount=5 effect_2=points amount_2=round use=may", 3),
    "Choice": ("effect=points amount=5 effect_2=points amount_2=round use=either", 28),
    "Reaction": ("effect=points amount=2 when=invades", 8),
    "Dodge": ("effect=ignore_event use=once when=event", 6),
}


def planted_rules(tmp_path, cards):
    """Nothing is bred, every round has the same event, and there are points and slots to spare."""
    rows = [
        {"name": name, "cost": 9999, "copies": 1} | dict(cell.split("=", 1) for cell in cells.split())
        for name, cells in cards.items()
    ]
    header = list(dict.fromkeys(column for row in rows for column in row))
    lines = [
        header,
        *([str(row.get(column, "")).replace("_and_", " and ") for column in header] for row in rows),
    ]
    (tmp_path / "events.csv").write_text(
        "name,deck,copies,effect,order,amount,effect_2,amount_2\nRaid,early,7,invader,second,1,points,-6\n"
    )
    changes = {"events": str(tmp_path / "events.csv"), "early_rounds": 7, "income": 0, "start.score": 100}
    return table(tmp_path, "\n".join(map(";".join, lines)), **changes, **{"cards.free": 0, "cards.dealt": 12})


def worth_in_round_3(rules, players, strategy="balanced", games=40):
    found = simcore.costs(WHY, rules=rules, players=players, strategies=strategy, games=games, progress=None)
    return {
        card["name"]: next(row for row in card["by_round"] if row["round"] == 3)
        for card in found.to_dict()["cards"]
    }


def test_costs_finds_values_that_are_worked_out_on_paper(tmp_path):
    found = worth_in_round_3(
        planted_rules(tmp_path, {name: cells for name, (cells, _) in PLANTED.items()}), 1
    )
    die = found.pop("Die")
    assert die["value_low"] < 17.5 < die["value_high"] < 19.5
    assert {name: row["value"] for name, row in found.items()} == {name: PLANTED[name][1] for name in found}


def test_what_is_stolen_counts_on_both_boards(tmp_path):
    cards = {
        target: f"effect=steal order=points amount=2 target={target}"
        for target in ("left", "rival", "others")
    }
    found = worth_in_round_3(planted_rules(tmp_path, cards), 3)
    assert {name: row["value"] for name, row in found.items()} == {"left": 15, "rival": 15, "others": 30}
