"""Tables as JSON, CSV, xlsx and Parquet. A spreadsheet never reads a name as a formula."""

import dataclasses
import io
import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from simcore.errors import InputError, nearest
from simcore.reporting.text import exists, harmless, slug

if TYPE_CHECKING:
    import polars as pl

FORMATS = ("csv", "xlsx", "parquet", "png", "svg", "html", "json")
FORMULA = r"^(\s*[=+\-@]|[\t\r])"
SHEET_ROWS = 1_048_575


def read_formats(formats: str | Iterable[str]) -> list[str]:
    """The formats in "csv,png", in a list of such words, or in "all"."""
    joined = formats if isinstance(formats, str) else ",".join(formats)
    words = [word.strip().lstrip(".").lower() for word in joined.split(",") if word.strip()]
    for word in words:
        if word not in (*FORMATS, "all"):
            raise InputError(f"There is no export format '{word}'. {nearest(word, (*FORMATS, 'all'))}")
    return list(FORMATS if "all" in words else dict.fromkeys(words))


def jsonable(value: Any) -> Any:
    """Plain lists, dicts and numbers, with None for a figure that doesn't exist."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if exists(value) else None
    if isinstance(value, Mapping):
        return {str(key): jsonable(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [jsonable(each) for each in value]
    if dataclasses.is_dataclass(value):
        return {field.name: jsonable(getattr(value, field.name)) for field in dataclasses.fields(value)}
    for method in ("to_dicts", "tolist"):  # polars, NumPy
        if hasattr(value, method):
            return jsonable(getattr(value, method)())
    return str(value)


def as_json(value: Any) -> str:
    return json.dumps(jsonable(value), indent=2, allow_nan=False)


def flattened(tables: Mapping[str, "pl.DataFrame"]) -> dict[str, "pl.DataFrame"]:
    """Tables of plain cells. A column that holds rows becomes a table of its own, as `cards_by_round`."""
    import polars as pl

    flat: dict[str, pl.DataFrame] = {}
    for name, frame in tables.items():
        nested = {}
        for key, kind in frame.schema.items():
            if isinstance(kind, pl.List) and isinstance(kind.inner, pl.Struct):
                owner = frame.columns[0]
                rows = [{owner: row[owner], **each} for row in frame.to_dicts() for each in row[key] or ()]
                nested[f"{name}_{key}"] = pl.DataFrame(rows, infer_schema_length=None)
                frame = frame.drop(key)
            elif kind.is_nested():
                frame = frame.with_columns(pl.Series(key, map(_joined, frame[key].to_list()), pl.String))
            elif kind.is_float():
                frame = frame.with_columns(pl.when(frame[key].is_finite()).then(frame[key]).alias(key))
        flat |= {name: frame, **flattened(nested)}
    return flat


def _joined(cell: Any) -> str | None:
    if isinstance(cell, list):
        return ", ".join(map(str, cell))
    return None if cell is None else json.dumps(jsonable(cell), ensure_ascii=False)


def as_csv(frame: "pl.DataFrame") -> bytes:
    """With a byte-order mark, which Excel needs to read accents, and a ' before text like a formula."""
    import polars as pl

    texts = pl.selectors.string(include_categorical=True) | pl.selectors.enum()
    guarded = frame.with_columns(texts.cast(pl.String).str.replace(FORMULA, "'${1}"))
    guarded.columns = pl.Series(frame.columns, dtype=pl.String).str.replace(FORMULA, "'${1}").to_list()
    return guarded.write_csv().encode("utf-8-sig")


def as_parquet(frame: "pl.DataFrame") -> bytes:
    buffer = io.BytesIO()
    frame.write_parquet(buffer)
    return buffer.getvalue()


def as_workbook(tables: Mapping[str, "pl.DataFrame"]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    if tables:
        book.remove(book.worksheets[0])
    for name, frame in flattened(tables).items():
        if frame.height > SHEET_ROWS:
            raise InputError(f"Table '{name}' has more rows than a sheet can hold. Export it as csv.")
        sheet = book.create_sheet(slug(name)[:29])
        for line, row in enumerate([frame.columns, *frame.iter_rows()], 1):
            for place, value in enumerate(row, 1):
                cell = sheet.cell(line, place, harmless(value) if isinstance(value, str) else value)
                if isinstance(value, str):
                    cell.data_type, cell.quotePrefix = "s", value.startswith(tuple("=+-@"))
                if line == 1:
                    cell.font = Font(bold=True)
                    sheet.column_dimensions[cell.column_letter].width = max(len(value) + 3, 14)
        sheet.column_dimensions["A"].width = 28
        sheet.freeze_panes = "B2"
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
