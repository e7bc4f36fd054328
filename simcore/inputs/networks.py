"""A network's file: NumPy's zip of plain arrays, one of which is JSON. Reading it runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from simcore.engine.vectors import LANES
from simcore.errors import InputError
from simcore.files import write_whole
from simcore.games.contract import Game
from simcore.games.expert import Learned
from simcore.inputs.rules import rules_from_json, rules_to_json
from simcore.inputs.toml_files import check_format

FORMAT = 1
SUFFIX = ".npz"
MOST_BYTES = 64 << 20  # unpacked
Arrays = Mapping[str, Any]


def write_arrays(path: Path, about: Mapping[str, Any], arrays: Arrays, packed: bool = True) -> None:
    content, text = io.BytesIO(), json.dumps({"format": FORMAT, **about}, sort_keys=True)
    (np.savez_compressed if packed else np.savez)(content, about=np.frombuffer(text.encode(), "u1"), **arrays)
    write_whole(path, content.getvalue())


def read_arrays(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        with zipfile.ZipFile(path) as packed:
            if sum(each.file_size for each in packed.infolist()) > MOST_BYTES:
                raise ValueError("too large")
        with np.load(path, allow_pickle=False) as stored:
            arrays = dict(stored)
        about = json.loads(arrays.pop("about").tobytes())
        check_format(path, about["format"], FORMAT)
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}. Check its name.") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        MemoryError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
    ):
        raise _damaged(path) from None
    return about, arrays


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is not a network, or is damaged. Make it again with `simcore learn`.")


def write_network(path: Path, learned: Learned) -> None:
    game = learned.rules.game
    assert game.sight
    about = {
        "game": game.name,
        "players": learned.players,
        "rules": rules_to_json(learned.rules),
        "code": learned.code,
        "games": learned.games,
        "lessons": learned.lessons,
        "features": [[name, *shape] for name, shape in game.sight.features.shapes.items()],
    }
    # With its sign in the lowest bit, a weight's high byte is mostly 0, so that the file is small.
    whole = np.frombuffer(learned.weights, "<i2")
    folded = ((whole << 1) ^ (whole >> 15)).astype("<u2")
    write_arrays(path, about, {"weights": folded.view("u1").reshape(-1, 2).T.copy()})


def read_network(path: Path, game: Game) -> Learned:
    """A feature or a group that the game has gained since, or a reshaped feature, starts from nothing."""
    assert game.sight
    about, arrays = read_arrays(path)
    try:
        if about["game"] != game.name:
            raise InputError(f"{path} plays {about['game']}, not {game.name}. Name one of its own.")
        folded = arrays["weights"].T.copy().view("<u2").reshape(-1, LANES)
        stored = ((folded >> 1) ^ -(folded & 1)).view("<i2")
        rows, places, first = np.zeros((game.sight.features.rows, LANES), "<i2"), {}, 1
        for name, values, groups in about["features"]:
            places[name, values], first = stored[first : first + values * groups], first + values * groups
        if first != len(stored):
            raise ValueError("the weights don't fit the features")
        rows[0], first = stored[0], 1
        for name, (values, groups) in game.sight.features.shapes.items():
            known = places.get((name, values), stored[:0])[: values * groups]
            rows[first : first + len(known)] = known
            first += values * groups
        players, games, lessons = (int(about[key]) for key in ("players", "games", "lessons"))
        rules = rules_from_json(about["rules"], game)
        return Learned(rows.tobytes(), rules, players, str(about["code"]), games, lessons)
    except (KeyError, TypeError, ValueError, IndexError):
        raise _damaged(path) from None
