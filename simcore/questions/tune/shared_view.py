"""What every tuning shows: its sheet of changes, and how the expert took part."""

from collections.abc import Iterator
from dataclasses import replace

from simcore.asking.answer import Answer
from simcore.reporting.presentation import Column, Finding, Parts, SideFile, Table
from simcore.reporting.provenance import quoted


def sheet_parts(answer: Answer) -> Parts:
    sheet, files = answer.tables["sheet"], answer.summary["files"]
    stale = sheet.drop_nulls("text")["card"].unique(maintain_order=True)
    opening = "The text that you wrote for these cards still describes the old number"
    for each in Finding.naming(opening, stale, "Reword it before you print.", "warning", len(stale)):
        yield replace(each, topic="stale text")
    if sheet.height:
        yield Table(
            "Changes",
            sheet.fill_null("empty"),
            [Column(key) for key in ("card", "what", "old", "new", "why")],
            detail=True,  # the findings have them all
        )
    if sheet.height and files:
        command = f"simcore adopt {quoted(files[-1])}"
        if rules := answer.setup.flags.get("rules"):
            command += f" --rules {quoted(rules)}"
            yield Finding(
                "Your own files are as they were.",
                f"To make these changes in them, run `{command}`.",
                topic="adopt",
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
