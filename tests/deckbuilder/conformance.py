"""The deck-builder's part in the conformance suite."""

from pathlib import Path

from simcore.inputs.rules import load_rules

GAME = Path(__file__).parents[2] / "examples" / "deckbuilder"
HEADER = "name,kind,cost,coins,cards,actions,buys,points,pile,start"


def table(folder, rows):
    (folder / "table.csv").write_text("\n".join([HEADER, *rows]), encoding="utf-8")
    return str(folder / "table.csv")


def generate(rng, folder):
    rows = [f"Coin,treasure,0,1,,,,,{rng.choice([0, 60])},{rng.randint(1, 8)}", "Goal,victory,6,,,,,4,5,1"]
    for number in range(rng.choice([0, 3, 12, 38])):
        kind = rng.choice(["treasure", "victory", "action", "action"])
        gives = [
            rng.randint(0, 3) * (kind != "victory"),
            *(rng.randint(0, 3) * (kind == "action") for _ in "123"),
        ]
        numbers = [rng.randint(0, 9), *gives, rng.randint(-2, 6), rng.randint(0, 9), int(rng.random() < 0.1)]
        rows.append(",".join(map(str, [f"Card {number}", kind, *numbers])))
    settings = {
        "hand": rng.randint(1, 8),
        "empty_piles": rng.randint(1, 5),
        "most_rounds": rng.randint(1, 30),
    }
    return load_rules(GAME, changes={"cards": table(folder, rows), **settings}), rng.randint(2, 4)


def invariants(state):
    view, seats = state.view, range(state.view.players)
    faces = view.rules.faces[: view.rules.count]
    for card, face in enumerate(faces):
        owned = sum(view.owned[seat][card] for seat in seats)
        assert view.supply[card] >= 0 and view.supply[card] + owned == face.pile + view.players * face.start
        assert 0 <= view.hand[card] <= view.drawn[card]
        for seat in seats:
            assert (
                0
                <= state.decks[seat][card]
                <= view.owned[seat][card] - view.drawn[card] * (seat == view.seat)
            )
    assert [view.deck_size[seat] for seat in seats] == [sum(state.decks[seat]) for seat in seats]
    assert view.empty_piles == sum(face.pile > 0 == view.supply[card] for card, face in enumerate(faces))
    assert min(view.coins, view.buys, view.actions) >= 0
