"""The file that says what a stored run is."""

import json
from pathlib import Path
from typing import Any

from simcore.errors import InputError

FORMAT = 1
MANIFEST = "manifest.json"
KIND = "simcore run"
KEYS = {
    **dict.fromkeys(("key", "version", "game", "experiment"), str),
    **dict.fromkeys(("format", "seed", "players", "games"), int),
    "strategies": list,
    "rules": dict,
}


class NewerFormat(InputError):
    pass


def parsed_manifest(folder: Path) -> dict[str, Any]:
    """Whatever it holds, unchecked. Empty if it is missing, or is no JSON object."""
    try:
        parsed = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return parsed if isinstance(parsed, dict) else {}


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """None if it is missing or damaged. A newer format is refused."""
    manifest = parsed_manifest(folder)
    if manifest.get("kind") != KIND:
        return None
    if isinstance(version := manifest.get("format"), int) and version > FORMAT:
        raise NewerFormat(
            f"{folder / MANIFEST} has format {version}, and this simcore reads up to {FORMAT}. "
            "Upgrade simcore, or choose another --out."
        )
    is_sound = (
        all(isinstance(manifest.get(key), kind) for key, kind in KEYS.items())
        and all(
            isinstance(each, dict) and isinstance(each.get("name"), str) for each in manifest["strategies"]
        )
        and manifest["key"]
        and manifest["games"] > 0
    )
    return manifest if is_sound else None
