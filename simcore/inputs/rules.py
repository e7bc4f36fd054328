"""Rule sets: loaded from a rule file, changed, stored and compared."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from simcore.errors import InputError
from simcore.files import path_of
from simcore.games.contract import Game, RuleSet, find_game
from simcore.games.schema import CardTable, TableSpec
from simcore.inputs.changes import EVERY_ROW, Cell, Changes, find_key, find_rows
from simcore.inputs.columns import columns_of
from simcore.inputs.keys import keys_of, setting_at
from simcore.inputs.sources import TABLE_SUFFIXES
from simcore.inputs.tables import bundled_table, is_example, read_bundled
from simcore.inputs.toml_files import check_format, read_toml, toml_warnings
from simcore.inputs.values import shown

FORMAT = 1


class Difference(NamedTuple):
    """A changed setting or cell. For a row added or removed, one side is None and the other its cells."""

    key: str
    old: Any
    new: Any


def load_rules(
    game: Game | str | Path, file: Path | None = None, changes: Mapping[str, Any] | Iterable[str] = ()
) -> RuleSet:
    """The game's own rules, then a rule file's, then the changes. Raises InputError with every problem."""
    game = game if isinstance(game, Game) else find_game(game)
    wanted, file = Changes(game), None if file is None else path_of(file)
    if file is not None:
        wanted.add(read_rule_file(game, file), file)
    wanted.add(changes)
    warnings = [each for spec in game.tables for each in read_bundled(spec)[1]]
    warnings += toml_warnings(file) if file is not None else ()
    for key, cells in wanted.cells.items():
        if key in wanted.files and wanted.files[key].file is None and any(each.file for _, each in cells):
            warnings.append(
                f"{file}: its changes to cells of the {key} are left out, as that table is replaced."
            )
            wanted.cells[key] = [(cell, change) for cell, change in cells if change.file is None]
    tables = {spec.key: bundled_table(spec) for spec in game.tables}
    return wanted.applied_to(RuleSet(game, game.settings(), tables, tuple(warnings)))


def change_rules(rules: RuleSet, changes: Mapping[str, Any] | Iterable[str]) -> RuleSet:
    """Other rules, from "KEY=VALUE" strings or a mapping. Table files apply before cells."""
    wanted = Changes(rules.game)
    wanted.add(changes)
    return wanted.applied_to(rules)


def value_of(rules: RuleSet, key: str) -> Any:
    """What a key holds: a setting, a cell (a tuple of them for `*`), or a table's file."""
    target = find_key(rules.game, key)
    if isinstance(target, TableSpec):
        table = rules.tables[target.key]
        if table.path is None:
            return None if table.cards else "none"
        return str(table.path) + (f":{table.sheet}" if table.sheet else "")
    if isinstance(target, Cell):
        cards, columns = rules.cards(target.spec.key), columns_of(target.spec)
        rows = find_rows(target.spec.key, cards, target.name)
        values = tuple(columns.cells(cards[row]).get(target.column) for row in rows)
        return values if target.name.strip() == EVERY_ROW else values[0]
    return setting_at(rules.settings, target)


def rules_to_json(rules: RuleSet) -> dict[str, Any]:
    """All that decides the games, and nothing about the files that it came from."""
    return {
        "format": FORMAT,
        "game": rules.game.name,
        "settings": rules.settings.model_dump(mode="json", by_alias=True),
        "tables": {
            spec.key: [card.model_dump(mode="json", by_alias=True) for card in rules.cards(spec.key)]
            for spec in rules.game.tables
        },
    }


def rules_from_json(data: Mapping[str, Any], game: Game | None = None) -> RuleSet:
    """The rules that `rules_to_json` stored. `game` is for one that isn't installed."""
    try:
        check_format("A stored rule set", data["format"], FORMAT)
        game = game or find_game(data["game"])
        tables = {}
        for spec in game.tables:
            if spec.key not in data["tables"]:  # stored before the game had this table
                tables[spec.key] = bundled_table(spec)
                continue
            cards = tuple(map(spec.card.model_validate, data["tables"][spec.key]))
            tables[spec.key] = CardTable(cards, example=is_example(spec, cards))
        return RuleSet(game, game.settings.model_validate(data["settings"]), tables)
    except (KeyError, TypeError, AttributeError, ValidationError) as error:
        raise InputError("A stored rule set is damaged. Run the command that made it again.") from error


def differences(before: RuleSet, after: RuleSet) -> list[Difference]:
    if before.game.name != after.game.name:
        raise InputError(f"Rules of {before.game.title} can't be compared with rules of {after.game.title}.")
    found = [
        Difference(str(key), setting_at(before.settings, key), setting_at(after.settings, key))
        for key in keys_of(before.game.settings).values()
    ]
    for spec in before.game.tables:
        found += _table_differences(spec, before.cards(spec.key), after.cards(spec.key))
    return [each for each in found if each.old != each.new]


def _table_differences(spec: TableSpec, before: Iterable[Any], after: Iterable[Any]) -> Iterator[Difference]:
    def rows(cards: Iterable[Any]) -> dict[str, dict[str, Any]]:
        cells = columns_of(spec).cells
        return {
            card.name.casefold(): {str(key): value for key, value in cells(card).items() if value is not None}
            for card in cards
        }

    old, new = rows(before), rows(after)
    for name, row in (old | new).items():
        key = f"{spec.key}.{row['name']}"
        if name in old and name in new:
            for column in old[name] | new[name]:
                yield Difference(f"{key}.{column}", old[name].get(column), new[name].get(column))
        else:
            yield Difference(key, old.get(name), new.get(name))
    yield Difference(
        f"{spec.key} (order of rows)",
        [new[name]["name"] for name in old if name in new],
        [new[name]["name"] for name in new if name in old],
    )


def read_rule_file(game: Game, file: Path) -> dict[str, Any]:
    if file.suffix.lower() in TABLE_SUFFIXES:
        settings = " or ".join(f"--set {spec.key}=FILE" for spec in game.tables)
        advice = f"Play it with {settings}." if settings else "Name a .toml file."
        raise InputError(f"{file} is a table, not a rule file. {advice}")
    data = read_toml(file)
    check_format(file, data.pop("format", FORMAT), FORMAT)
    named = data.pop("game", game.name)
    if not game.answers_to(str(named), file.parent):
        raise InputError(f"{file} is for the game {shown(named)}, not '{game.name}'. Name another rule file.")
    return data
