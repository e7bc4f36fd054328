"""Draws a command's plots in a second process, which imports matplotlib while the games are played.

That import takes as long as all the rest of a short run.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from simcore.engine.tricks import tricks_on
from simcore.reporting.charts import Dots
from simcore.reporting.fonts import Undrawn, warn_of
from simcore.reporting.presentation import Plot

Painting = tuple[bytes, Undrawn]


class Painter:
    def __init__(self, ahead: bool) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        if not ahead or "painter" not in tricks_on():
            return
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )

    def pngs(self, plots: Sequence[Plot]) -> list[bytes]:
        paintings = self._paint(plots)
        warn_of(undrawn for _, undrawn in paintings)
        return [png for png, _ in paintings]

    def _paint(self, plots: Sequence[Plot]) -> list[Painting]:
        """It serves once. What it can't draw is drawn here, so that any error is raised here too."""
        if self._process and plots:
            with suppress(pickle.PicklingError, AttributeError, TypeError, OSError):
                reply, _ = self._process.communicate(pickle.dumps(list(plots)))
                if self._process.returncode == 0:
                    return list(pickle.loads(reply))
        return _pngs(plots)

    def close(self) -> None:
        if self._process:
            with self._process:
                self._process.kill()


def _pngs(plots: Sequence[Plot]) -> list[Painting]:
    if not plots:
        return []
    from simcore.reporting.figures import painted

    return [painted(plot, "png") for plot in plots]


def _shared_out(plots: Sequence[Plot]) -> list[Painting]:
    """On Linux a fork, which has matplotlib already, draws every second plot."""
    if len(plots) < 2 or sys.platform != "linux" or "fork" not in tricks_on():
        return _pngs(plots)
    reading, writing = os.pipe()
    if os.fork() == 0:
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(_pngs(plots[1::2]), pipe)
        finally:
            os._exit(0)  # if it failed, the reader finds nothing, and fails too
    os.close(writing)
    pngs = [(b"", Undrawn())] * len(plots)
    pngs[::2] = _pngs(plots[::2])
    with os.fdopen(reading, "rb") as pipe:
        pngs[1::2] = pickle.load(pipe)
    return pngs


if __name__ == "__main__":
    gc.disable()
    _pngs(
        [Plot("warm", "Loads the fonts", Dots({"name": ["a"], "value": [1]}, "name", "value", interval=None))]
    )
    sys.stdout.buffer.write(pickle.dumps(_shared_out(pickle.load(sys.stdin.buffer))))
    sys.stdout.flush()
    os._exit(0)  # the command is waiting, and there is nothing to tidy
