from simcore.reporting.charts import Dots
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, SideFile, Table


def present(answer):
    frame = answer.tables["effects"]
    findings = [
        Finding("All is calm."),
        Finding(f"{frame['name'][-1]} is last.", "Reprint it. See `a<b`.", "problem"),
    ]
    columns = [Column("name"), Column("effect", format="+.2f", interval=("low", "high"))]
    return Presentation(
        "Toy effects",
        findings,
        [Table("Effects", frame, columns)],
        [Plot("effects", "Effects", Dots(frame, "name", "effect"), "Bars are intervals.")],
        ["Drawn from a hat."],
        [SideFile("A replay", "replay.html", lambda: "<p>A game</p>")],
    )
