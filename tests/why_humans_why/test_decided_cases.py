"""Rules that act together, and the fine points that docs/why-humans-why.md assumes."""

import json
import re
from pathlib import Path

import pytest

from simcore.engine.random import Stream
from simcore.games.schema import Settings
from simcore.games.why_humans_why import interventions, machine
from simcore.games.why_humans_why.game import GAME
from simcore.games.why_humans_why.settings import GameSettings
from simcore.games.why_humans_why.terms import BREEDING
from simcore.kit.why_humans_why import breeding_prices, rations, sample
from tests.why_humans_why.positions import Position, ability, event, rule_set
from tests.why_humans_why.test_effects import FED, having


def turns_of(position, kind, seat):
    return [line.turn for line in position.lines(kind) if line.seat == seat]


def test_target_board_rounds_when_and_if_hold_together_for_every_effect():
    columns = {"target": "others", "board": "amazon", "rounds": 4, "when": "after_feeding"}
    position = having(
        "cull producer 3, points 1", changes="income=2", players=3, condition="producer>=2", **columns
    )
    position.finish()
    # The amazon board opens rounds 1 to 5 with 0, 2, 1, 3 and 2 producers. The card is gone in round 5.
    assert turns_of(position, "culled", 2) == turns_of(position, "card_points", 2) == [2, 4]
    assert position.scores() == [0, 0, 2]
    assert [position.species(seat)[0] for seat in range(3)] == [14, 14, 8]


def test_a_condition_on_the_score_ignores_this_rounds_purchases():
    card = ability("points 1", cost=5, condition="score>=5")
    position = Position("cards.dealt=1 cards.free=0 start.score=5", abilities=[card])
    assert position.do("buy points 1", "done", "activate points 1").end_round(2).scores() == [1]


def test_a_lasting_event_strikes_and_is_tested_afresh_in_each_round():
    events = [event("cull producer 4", rounds=4, condition="producer>=7")]
    position = Position("income=1 start.producer=10", events=events)
    position.finish()
    assert turns_of(position, "culled", 0) == [1, 2]


def test_an_older_event_strikes_before_a_newer_one_and_a_cards_effects_go_in_column_order():
    events = [event("cull producer 10, cull_percent producer 50", rounds=2)]
    events.append(event("cull_percent producer 20", deck="late"))
    position = Position("start.producer=230 early_rounds=1", events=events).end_round()
    assert [line.amount for line in position.lines("culled")] == [10, 110, 10, 50, 10]


def test_a_shield_comes_too_late_for_its_own_rounds_start_and_holds_at_the_next():
    events = [event("cull producer 3", rounds=2)]
    position = Position("start.producer=10", abilities=[ability("shield 2")], events=events)
    assert [line.amount for line in position.give("shield 2").end_round().lines("culled")] == [3, 1]


def test_a_start_ability_of_one_round_never_strikes():
    assert having("cull 9", when="start", rounds=1).put(producer=5).end_round(3).species() == (5, 0, 0, 0)


def test_an_animal_culled_after_feeding_has_eaten_and_returned_but_does_not_score():
    position = having("cull second 1, refund 1", when="after_feeding").put(producer=4, second=2).end_round()
    assert (position.species(), position.scores()) == ((6, 0, 1, 0), [2])


def test_invaders_that_arrive_after_feeding_first_eat_in_the_next_round():
    events = [event("invader second 1", when="after_feeding")]
    position = Position("start.producer=5", events=events).end_round()
    assert (position.species()[0], position.invaders()) == (5, (1, 0))
    assert position.end_round().species()[0] == 3


@pytest.mark.parametrize("read", [rations, breeding_prices])
def test_prices_add_up_before_their_floor(read):
    effect = "ration" if read is rations else "breeding"
    assert read(having(f"{effect} -9", f"{effect} 10").to_breeding().view.boards[0]) == (1, 3, 6, 4)


def test_refunds_shields_and_points_add_up_before_their_floors():
    assert having("refund -9", "refund 8").put(producer=2, second=1).end_round().species()[0] == 1
    assert having("cull 5", "shield 2", "shield 2").put(producer=9).end_round().species()[0] == 8
    assert having("points -5", "score first 2", FED).put(first=2).end_round().scores() == [1]


def test_a_refund_builds_on_the_ration_as_its_floor_left_it():
    assert having("ration second -9, refund 2").put(producer=1, second=1).end_round().species()[0] == 3


@pytest.mark.parametrize(("effect", "read"), [("ration", rations), ("breeding", breeding_prices)])
def test_how_far_a_card_moves_the_second_orders_price_in_animals_is_a_setting(effect, read):
    position = having(f"{effect} second 2", changes="cards.second_in_first_step=3")
    assert read(position.to_breeding().view.boards[0]) == (2, 4, 10, 3)


def test_a_new_card_cost_reaches_later_seats_at_once_and_its_owner_in_the_next_round():
    cards = [ability("card_cost 2", target="all", copies=0), ability(name="a", cost=1, copies=9)]
    position = Position("cards.dealt=1 cards.free=0 start.score=9", players=2, abilities=cards)
    assert position.give("card_cost 2").do("buy a", "done", "done", "buy a").scores() == [8, 6]
    assert position.end_round().do("buy a").scores() == [5, 6]


def test_cards_over_a_limit_that_a_rival_lowered_act_until_they_are_next_arranged():
    cards = [ability("points 1"), ability("slots -3", target="others")]
    position = Position(players=2, abilities=cards).give("points 1").do("done", "done").give("slots -3")
    assert position.end_round().scores() == [1, 0]
    assert position.do("done").legal() == ["discard_active points 1"]


def test_a_slots_card_needs_a_slot_and_takes_its_slots_away_with_it():
    position = having("none", "slots 1", changes="cards.active=1").do("done")
    assert position.legal() == ["discard_active card 0", "done"]
    position = having("slots 2", "none", "none", changes="cards.active=1", rounds=1).end_round()
    assert position.do("done").legal() == ["discard_active card 1", "discard_active card 2"]


def test_a_card_that_cannot_act_still_fills_its_slot_and_uses_up_its_rounds():
    position = having("points 1", rounds=2, condition="round>=3")
    assert position.end_round().cards("active") == ["card 0"]
    assert position.finish().scores[0] == 0


def test_the_hand_is_not_limited_until_it_is_arranged():
    position = having("none", changes="cards.dealt=1 cards.free=0 cards.hand=0 cards.active=0")
    assert position.do("buy card 0", "done").cards("hand") == ["card 0"] * 2
    assert position.legal() == ["discard_hand card 0"]


def test_a_score_below_zero_buys_nothing_but_an_experiment_may_still_give_the_card():
    position = Position("cards.dealt=1 cards.free=0 lowest_score=-9", abilities=[ability()]).put(score=-1)
    assert position.legal() == ["done"]
    interventions.take_offer(position.state, 0, 0)
    assert position.cards("hand") == ["none"]


@pytest.mark.parametrize(("producers", "living"), [(1, 0), (2, 1)])
def test_a_full_ration_keeps_an_invader_alive_whatever_the_least_meal(producers, living):
    position = Position("invaders.least_meal=3").put(producer=producers, second_invaders=1)
    assert position.end_round().invaders() == (living, 0)


def test_breeding_at_the_ceiling_is_paid_for_and_the_surplus_is_lost():
    position = Position("ceiling=5").put(producer=3, first=4).to_breeding()
    assert position.do("breed_first", times=2).species() == (1, 5, 0, 0)


def test_a_board_with_only_invaders_is_wiped_out_and_plays_on():
    position = Position("income=2").put(second_invaders=1).end_round()
    assert machine.wiped_out(position.view, 0) and position.invaders() == (1, 0)
    assert not machine.wiped_out(position.to_breeding().view, 0)


def test_the_largest_accepted_amounts_do_not_overflow():
    text = ", ".join(["income 9999"] * 4 + ["score producer 9999"] * 4)
    changes = "rounds=2 ceiling=30000 cards.active=16"
    position = having(text, changes=changes, players=3, target="all").give(*["card 0"] * 15)
    assert list(position.finish().scores)[:3] == [2 * 30_000 * 16 * 4 * 9999] * 3


def test_a_rivals_half_finished_feeding_is_hidden():
    position = Position(players=2).put(0, first=8, second=2).put(1, first=4, second=1).to_feeding_choice()
    assert position.do("hunt 2").view.seat == 1 and position.species(0) == (0, 8, 2, 0)
    assert position.do("hunt 0").species(0) == (4, 0, 2, 0)


def test_in_a_sample_rivals_do_not_see_what_the_player_has_bred_so_far():
    position = Position(players=2).put(0, producer=4).to_breeding().do("breed_second")
    guess = position.fork()
    sample(position.view, guess.state, Stream())
    assert (guess.do("done").view.step, guess.view.seat) == (BREEDING, 1)
    assert guess.species(0) == position.do("done").species(0) == (4, 0, 0, 0)


def test_an_ability_that_brings_invaders_is_said_to_go_beyond_the_rulebook():
    def told(*cards):
        return [note for note in GAME.caveats(rule_set(cards, [event("invader 1")])) if "invaders" in note]

    assert told(ability("repel 1")) == []
    assert told(ability("points 1, invader 1", "Ballast")) == [
        "The rulebook lets only events bring invaders, and these abilities do too: Ballast."
    ]


def settings_of(model, prefix=""):
    for key, field in model.model_fields.items():
        if not isinstance(field.default, Settings):
            yield prefix + key, field
        elif key != "boards":
            yield from settings_of(type(field.default), f"{key}.")


def test_the_rules_page_gives_every_setting_its_default_and_standing():
    page = (Path(__file__).parents[2] / "docs" / "why-humans-why.md").read_text(encoding="utf-8")
    listed = {}
    for keys, defaults, standing in re.findall(
        r"^\| (`.+`) \| ([\d, ]+|false) \| (published|assumed) ", page, re.M
    ):
        keys, defaults = re.findall(r"`(.+?)`", keys), defaults.split(", ")
        for place, key in enumerate(keys):
            listed[key] = json.loads(defaults[place % len(defaults)].replace(",", "")), standing
    assert listed == {
        key: (field.default, field.json_schema_extra["standing"]) for key, field in settings_of(GameSettings)
    }
