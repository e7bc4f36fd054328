from simcore.api.asking import ask
from simcore.cli.flags import GameName


def toy(game: GameName, noise: float = 1.0, extra: list[str] | None = None, **options):
    """A question for tests."""
    print("A strategy's own print")
    return ask("toy", game, options, noise=noise, extra=extra)
