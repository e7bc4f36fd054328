"""How long after a save `simcore watch` shows the edited card's figure, in Chromium.

python -m benchmarks.watching
"""

import shutil
import tempfile
import time
from pathlib import Path

import openpyxl
from playwright.sync_api import sync_playwright

import simcore

EDITS = [
    ("abilities", "Seed Bank", "cost", 7),
    ("traits", "carnivore", "points", 0),
    ("abilities", "Nesting Sites", "cost", 16),
    ("events", "Wildfire", "amount", 1),
    ("traits", "running", "need", 1),
]
TARGET = 3  # seconds
PATIENCE = 600_000  # milliseconds


def save(book: Path, sheet: str, name: str, column: str, value: object) -> None:
    """As Excel does: beside a lock file, it writes a copy, and renames the old file and then the copy."""
    opened = openpyxl.load_workbook(book)
    heads, *rows = opened[sheet].rows
    place = [each.value for each in heads].index(column)
    next(row for row in rows if row[0].value == name)[place].value = value
    book.with_name(f"~${book.name}").write_bytes(b"designer")
    copy, old = book.with_name("A1B2C3D4"), book.with_name("E5F6A7B8.tmp")
    opened.save(copy)
    book.replace(old)
    time.sleep(0.1)
    copy.replace(book)
    old.unlink()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        simcore.init(folder, workbook=True)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(PATIENCE)
        began, waits = time.monotonic(), []
        with simcore.watch(folder) as watching:
            page.goto(watching.address)
            page.get_by_text("Edit a cell and save").nth(1).wait_for()
            print(f"ready after {time.monotonic() - began:.1f} s")
            for sheet, name, column, value in EDITS:
                time.sleep(2)  # so that each save interrupts other work
                save(Path(folder, "cards.xlsx"), sheet, name, column, value)
                began = time.monotonic()
                page.locator(".moves li", has_text=f"{name}: {column}").locator(".worth").wait_for()
                waits.append(time.monotonic() - began)
                print(f"{name}, {column}: first figure after {waits[-1]:.1f} s", flush=True)
    if max(waits) > TARGET:
        raise SystemExit(f"The target is {TARGET} s.")


if __name__ == "__main__":
    main()
