"""What every tuning shows: its changes, what else they move, and how the expert took part."""

from collections.abc import Iterator

from simcore.asking.answer import Answer
from simcore.reporting.measure_words import level
from simcore.reporting.presentation import Column, Finding, Parts, SideFile, Table
from simcore.reporting.provenance import quoted


def sheet_parts(answer: Answer) -> Parts:
    sheet, files = answer.tables["sheet"], answer.summary["files"]
    moves = (
        f"{each.subject} from {level(each.measure, each.before.value)} "
        f"to {level(each.measure, each.after.value)}"
        for each in (answer.advice.moved if answer.advice else ())
        if each.after
    )
    yield from Finding.naming("The changes also move", moves)
    stale = sheet.drop_nulls("text")["card"].unique(maintain_order=True)
    opening = "The text that you wrote for these cards still describes the old number"
    yield from Finding.naming(opening, stale, "Reword it before you print.", "warning", len(stale))
    if sheet.height:
        yield Table(
            "Changes",
            sheet.fill_null("empty"),
            [Column(key) for key in ("card", "what", "old", "new", "why")],
        )
    if sheet.height and files:
        command = f"simcore adopt {quoted(files[-1])}"
        if rules := answer.setup.flags.get("rules"):
            command += f" --rules {quoted(rules)}"
            yield Finding(
                "Your own files are as they were.", f"To make these changes in them, run `{command}`."
            )
        yield SideFile("The sheet of changes", files[-1])


def expert_notes(answer: Answer) -> Iterator[str]:
    if answer.setup.has_expert:
        is_quick = answer.question == "advice"
        checker = (
            "that expert, once it had adapted to them" if is_quick else "one that learned them from nothing"
        )
        yield (
            "The expert adapted to the rules at the start of each pass, and tried single edits without "
            f"adapting. The final rules were played by {checker}."
        )
