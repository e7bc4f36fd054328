"""What was read for each table: its file and sheet, how many cards, and the columns that were ignored."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simcore.games.contract import RuleSet
from simcore.games.schema import CardTable, TableSpec
from simcore.inputs.values import shown


@dataclass(frozen=True)
class TableRead:
    table: str
    file: Path
    sheet: str | None
    rows: int
    cards: int  # with every copy
    ignored: tuple[tuple[str, str], ...]
    read_as: tuple[tuple[str, str], ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "table": self.table,
            "file": str(self.file),
            "sheet": self.sheet,
            "rows": self.rows,
            "cards": self.cards,
            "ignored": [{"column": letter, "header": header} for letter, header in self.ignored],
            "read_as": dict(self.read_as),
        }

    @property
    def size(self) -> str:
        cards = f"{self.cards:,} card{'s' * (self.cards != 1)}"
        return cards if self.rows == self.cards else f"{cards} in {self.rows:,} row{'s' * (self.rows != 1)}"

    @property
    def columns(self) -> str:
        taken = ", ".join(f"{shown(header)} as {column}" for header, column in self.read_as)
        ignored = ", ".join(
            f"'{header}'" if header else f"column {letter}" for letter, header in self.ignored
        )
        return " ".join([f"Took {taken}."] * bool(taken) + [f"Ignored {ignored}."] * bool(ignored))

    def __str__(self) -> str:
        sheet = "" if self.sheet is None else f", sheet {shown(self.sheet)}"
        return f"Read the {self.table} from {self.file.name}{sheet}: {self.size}. {self.columns}".rstrip()


def table_read(spec: TableSpec, table: CardTable, file: Path) -> TableRead:
    copies = [getattr(card, "copies", 1) for card in table.cards]
    cards = sum(each if isinstance(each, int) else 1 for each in copies)
    return TableRead(spec.key, file, table.sheet, len(copies), cards, table.ignored, table.read_as)


def tables_read(rules: RuleSet) -> list[TableRead]:
    """Those that came from the designer's files, and not with simcore."""
    return [
        table_read(spec, table, table.path)
        for spec in rules.game.tables
        if (table := rules.tables[spec.key]).path and (rules.game.folder or table.path != spec.bundled)
    ]


def receipts(rules: RuleSet) -> list[str]:
    return list(map(str, tables_read(rules)))
