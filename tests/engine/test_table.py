from simcore.engine import table as loop
from simcore.engine.contract import Outcome
from simcore.engine.native.build import compiled
from simcore.engine.records import to_bytes
from tests.evolution.test_players import arena_for


def play_reseated(table: loop.Table, game: int, player: int, outcome: Outcome) -> None:
    line = table.lines[0]
    loop.prepare(table, line, game)
    for seat in line.seats[: table.players]:
        seat.player = player
    table.start(line.state, table.rules)
    loop.play_out(table, line, outcome)


def test_an_experiment_may_change_the_seating_before_the_start():
    mixed, plain, outcome = arena_for(["random", "balanced"]), arena_for(["balanced"] * 2), Outcome()
    for game in range(4):
        compiled(play_reseated)(mixed.table, game, 1, outcome)
        plain.begin(game)
        assert to_bytes(outcome) == to_bytes(plain.play_out())
