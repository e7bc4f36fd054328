"""Step 3: income."""

from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.life import gain
from simcore.games.why_humans_why.prices import income
from simcore.games.why_humans_why.state import State
from simcore.games.why_humans_why.terms import ORDERS


def pay_income(state: State) -> None:
    for board in state.view.boards[: state.view.players]:
        for order in range(ORDERS):
            gain(state, board, board.life, order, income(board, order), log.INCOME)
