"""optuna, which is an extra."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simcore.errors import InputError


@contextmanager
def quiet_optuna(command: str) -> Iterator[Any]:
    """The module, with its log and warnings silenced."""
    try:
        import optuna
    except ImportError:
        raise InputError(f"`{command}` needs optuna. Install it with: pip install optuna") from None
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            yield optuna
    finally:
        optuna.logging.set_verbosity(verbosity)
