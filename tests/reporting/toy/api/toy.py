from simcore.api.asking import ask


def toy(game, *, noise=1.0, extra=None, **options):
    return ask("toy", game, options, noise=noise, extra=extra)
