"""The workbench's controls. This is the only module that needs ipywidgets."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
import polars as pl

from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.games.contract import RuleSet
from simcore.reporting.text import one_line, plain
from simcore.workbench.dials import Dials, movable_cards
from simcore.workbench.live import LiveComparison
from simcore.workbench.panel import panel
from simcore.workbench.trial import Reading, Trial

if TYPE_CHECKING:
    import pandas as pd

LEAST_TRAVEL = 5  # a slider reaches this far above the card's own number, or to twice that number


class Workbench(widgets.VBox):
    """Make one with `simcore.workbench`, and leave it as a cell's last line."""

    def __init__(self, setup: Setup, card: str | None) -> None:
        self._dials = Dials.of(setup, card)
        self._setup, self._setting = setup, False
        cards = movable_cards(setup.rules)[1]
        names = [(one_line(each.name), each.name) for each in cards]
        self._picker = widgets.Dropdown(options=names, description="Card")
        self._picker.observe(self._picked, "value")
        self._stopper, reset = widgets.Button(description="Stop"), widgets.Button(description="Reset")
        self._stopper.on_click(self._pressed)
        reset.on_click(lambda button: self.pick(self._dials.name))
        columns = {column: None for each in cards for column in setup.game.numbers(setup.rules, each)}
        self._rows = {column: self._row(column) for column in columns}
        self._wording, self._figures = widgets.HTML(), widgets.HTML()
        top = widgets.HBox([self._picker, reset, self._stopper])
        super().__init__([top, *self._rows.values(), self._wording, self._figures])
        self._live = LiveComparison(self._show)
        self._base, self._reading = self._live.base(setup), Reading()
        self.pick(self._dials.name)

    @property
    def changes(self) -> dict[str, int]:
        """What has been moved, as `set=` and `simcore.compare` take it."""
        return self._dials.changes

    def pick(self, card: str) -> None:
        """Turn to a card or trait, with its numbers as the rules have them."""
        self._dials = Dials.of(self._setup, card)
        numbers = self._dials.numbers(self._setup.rules)
        with self._unheard():
            self._picker.value = self._dials.name
            for column, row in self._rows.items():
                row.layout.display = None if column in numbers else "none"
                value, slider = numbers.get(column, 0), row.children[0]
                slider.min, slider.max = min(0, value), max(2 * value, max(value, 0) + LEAST_TRAVEL)
        self._restart()

    def move(self, **numbers: int) -> None:
        """Move the sliders from code: `move(cost=5)`."""
        dials = self._dials
        for column, value in numbers.items():
            dials = dials.turned(column, value)
        self._dials = dials
        self._restart()

    def stop(self) -> None:
        """Stop playing, and keep the figures so far."""
        self._live.stop()

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for the games to end, for at most so long. Returns whether they have."""
        try:
            return self._live.wait(seconds)
        except KeyboardInterrupt:
            self.stop()
            raise

    def to_polars(self) -> pl.DataFrame:
        """The figures, with the columns of `compare`'s main table. The observed ones are only here."""
        return self._reading.estimates

    def to_pandas(self) -> "pd.DataFrame":
        return self.to_polars().to_pandas()

    def close(self) -> None:
        """End the games and remove the widget. A compilation that has begun is waited for."""
        self.stop()
        self.wait()
        for child in self.children:
            _close(child)
        super().close()

    def __del__(self) -> None:
        """An open widget is collected only as Python exits, which is too late to call `close`."""

    def __repr__(self) -> str:
        return f"Workbench of {self._setup.game.title}. Its sliders show in a running Jupyter."

    def _row(self, column: str) -> widgets.HBox:
        """The box takes numbers that the slider doesn't reach."""
        slider = widgets.IntSlider(description=column.replace("_", " ").capitalize(), readout=False)
        box = widgets.IntText(layout={"width": "6em"})

        def moved(change: Any) -> None:
            if not self._setting:
                self.move(**{column: change.new})

        slider.observe(moved, "value")
        box.observe(moved, "value")
        return widgets.HBox([slider, box])

    def _picked(self, change: Any) -> None:
        if not self._setting:
            self.pick(change.new)

    def _pressed(self, button: widgets.Button) -> None:
        if self._reading.stage == "stopped":
            self._live.resume()
        else:
            self.stop()

    @contextmanager
    def _unheard(self) -> Iterator[None]:
        """Controls that are set from here are not the user's moves."""
        self._setting = True
        try:
            yield
        finally:
            self._setting = False

    def _restart(self) -> None:
        if self.comm is None:
            raise InputError("This workbench is closed. Make another with simcore.workbench.")
        try:
            rules = self._dials.rules()
        except InputError as error:
            self._set_controls(self._setup.rules)
            self._wording.value = ""
            self._live.refuse(self._setup.game.name, error.problems[0])
            return
        self._set_controls(rules)
        self._wording.value = f'<span class="mathjax_ignore">{html.escape(self._words(rules))}</span>'
        self._live.start(Trial(self._base, rules, self._dials.name))

    def _set_controls(self, rules: RuleSet) -> None:
        with self._unheard():
            for column, value in (self._dials.numbers(rules) | self._dials.moved).items():
                for control in self._rows[column].children:
                    control.value = value

    def _words(self, rules: RuleSet) -> str:
        dials = self._dials
        return plain(
            one_line(f"{dials.name}: {rules.game.describe_card(rules, dials.table, dials.card(rules))}")
        )

    def _show(self, game: str, reading: Reading) -> None:
        self._figures.value, self._reading = panel(self._setup, reading), reading
        self._stopper.description = "Play on" if reading.stage == "stopped" else "Stop"
        self._stopper.disabled = not reading.edits or reading.stage not in ("playing", "stopped")


def _close(widget: widgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        _close(child)
    widget.close()
