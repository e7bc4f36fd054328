from simcore.engine.call_tree import call_tree
from simcore.games.lean import extra, lean


@extra
def bonus(count: int, more: int = 1) -> int:
    return count + more


def plain(count: int) -> int:
    return count and 1 + plain(count - 1)


def player_of(helper):
    return lambda count: plain(count) + 10 * bonus(count) + 100 * helper(count, 2)


def test_extras_are_left_out_wherever_they_are_called_and_nothing_else_changes():
    player = player_of(bonus)
    assert (lean(player)(2), player(2)) == (2, 432)
    assert call_tree(lean(player)).digest != call_tree(player).digest
    assert lean(plain) is plain
