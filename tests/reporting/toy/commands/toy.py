from simcore.api.toy import toy as ask_toy

from simcore.cli.flags import GameName


def toy(game: GameName, noise: float = 1.0, extra: list[str] | None = None, **options):
    """A question for tests."""
    print("A strategy's own print")
    return ask_toy(game, noise=noise, extra=extra, **options)
