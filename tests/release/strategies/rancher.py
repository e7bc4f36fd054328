# ruff: noqa: SIM102
from simcore.kit import Weight, kind_of, strategy, subject_of
from simcore.kit import why_humans_why as game


@strategy("why-humans-why", weights={"dearest": Weight(4, 0, 20, "The most that it pays for a card")})
def rancher(view, actions, weights, rng, memory):
    """Breeds the second order, which gives its food back, while there are producers to feed it."""
    board = game.my_board(view)
    if view.step == game.BREEDING:
        left = game.count(board, game.PRODUCER) - game.breeding_prices(board)[1]
        needed = (game.count(board, game.SECOND) + 1) * game.rations(board)[1]
        return game.BREED_SECOND if game.BREED_SECOND in actions and left >= needed else actions[-1]
    if view.step == game.HUNTING:
        return actions[game.hunters_needed(board, board.life)]
    for action in actions:
        if kind_of(action) == game.ACTIVATE:
            return action
        if kind_of(action) == game.BUY and board.active_count + board.hand_count < game.active_limit(board):
            if game.price(view, subject_of(action)) <= weights.dearest:
                return action
    return actions[-1]  # done, or as many invaders as can be eaten
