from tests.evolution.position import developing

ON = ("divergence=true",)


def test_it_is_off_by_default_and_the_parent_needs_a_trait():
    assert developing("running", "-").moves("diverge") == []
    assert developing("- | running x2", "-", rules=ON).moves()[-2:] == ["diverge A2", "pass"]


def test_the_new_species_has_the_traits_and_goes_just_to_the_right():
    table = developing("carnivore extremophile x2 | -", "-", decks=["running", "running"], rules=ON)
    table.play("diverge A1")
    assert table.row("A") == "carnivore extremophile x2 | carnivore extremophile | -"
    assert (table["A3"].need, table.player("A").discards, table.view.reveal_count) == (2, 0, 2)


def test_inherited_traits_score_only_with_the_switch():
    assert developing("carnivore", "-", rules=ON).play("diverge A1").score("A") == 6
    scoring = (*ON, "inherited_traits_score=true")
    assert developing("carnivore", "-", rules=scoring).play("diverge A1").score("A") == 8


def alone(row, deck, rules=ON):
    return developing(row, "-", decks=[f"{deck} grazing", ""], rules=rules)


def test_parent_and_child_mutate_apart_and_the_child_diverges_again():
    table = alone("running", "grazing swimming burrowing grazing")
    table.play("diverge A1", "trait A2", "trait A1", "diverge A2")
    assert table.row("A") == "running burrowing | running swimming | running swimming"


def test_an_inherited_trait_is_a_duplicate_and_a_conflict():
    table = alone("carnivore running", "grazing running scavenger").play("diverge A1", "trait A2", "trait A2")
    assert table.row("A") == "carnivore running | carnivore running | scavenger"


def test_a_negative_trait_on_a_species_with_only_inherited_traits_is_no_choice():
    assert (
        alone("running", "grazing bark_beetle")
        .play("diverge A1", "trait A2")
        .row("A")
        .endswith("bark_beetle")
    )


def test_simplification_makes_no_species_of_an_inherited_trait():
    for rules, points in ((ON, 0), ((*ON, "inherited_traits_score=true"), 1)):
        table = alone("running carnivore", "grazing simplification", rules).play("diverge A1", "trait A2")
        assert (table.row("A"), table["A2"].points) == ("running carnivore | running | -", points)


def test_simplifying_the_parent_leaves_the_child_alone():
    table = alone("running", "grazing simplification").play("diverge A1", "trait A1")
    assert table.row("A") == "- | running | - | -"


def test_inherited_traits_outlive_the_parent_and_are_never_discarded():
    rules = (*ON, "climate.two.food=1", "climate.two.shelters=0", "climate.two.parasites=0")
    table = developing("running", "", decks=["grazing", ""], rules=rules).play("diverge A1")
    table.play("eat A2").end_feeding()
    assert (table.row("A"), table.player("A").discards) == ("running", 2)
    table.play("new_species", "pass", "pass", "eat B1").end_feeding()
    assert (table.row("A"), table.player("A").discards) == ("", 3)
