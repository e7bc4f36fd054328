"""Following a workspace's files, and serving the page that shows what each save did."""

import threading
from pathlib import Path
from typing import Self

import watchfiles

from simcore.workbench.desk import Desk, Sheet
from simcore.workbench.server import LOOPBACK, serve

SETTLING = 0.4  # seconds. A spreadsheet saves by writing a copy and renaming it, so the file is briefly gone
LONGEST_BURST = 300  # milliseconds for which changes are gathered


class Watch:
    """It runs until it is closed. Its page is at `address`."""

    def __init__(self, sheets: list[Sheet], port: int) -> None:
        self._desk, self._closing = Desk(sheets), threading.Event()
        self._server = serve(self._desk, port)
        self.address = f"http://{LOOPBACK}:{self._server.port}/"
        self._desk.reload()
        self._threads = [
            threading.Thread(target=work, name="simcore watch", daemon=True)
            for work in (self._server.serve_forever, self._follow)
        ]
        for thread in self._threads:
            thread.start()

    def wait(self) -> None:
        """Until it is closed."""
        while not self._closing.wait(0.5):  # on Windows, Ctrl-C doesn't end an endless wait
            pass

    def close(self) -> None:
        """A compilation that has begun is waited for."""
        self._closing.set()
        self._server.shutdown()
        for thread in self._threads:
            thread.join()
        self._desk.live.stop()
        self._desk.live.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Watching, at {self.address}"

    def _folders(self) -> set[Path]:
        return {folder for sheet in self._desk.sheets for folder in sheet.folders if folder.is_dir()}

    def _follow(self) -> None:
        """Folders are watched, and not files, since each save makes a new file."""
        while not self._closing.is_set() and (folders := self._folders()):
            saves = watchfiles.watch(
                *folders,
                watch_filter=None,
                debounce=LONGEST_BURST,
                stop_event=self._closing,
                rust_timeout=LONGEST_BURST,
                yield_on_timeout=True,
                recursive=False,
            )
            for number, changes in enumerate(saves):
                # The first look also catches a save from before the watching began.
                if (changes or not number) and not self._desk.reload(patient=True):
                    self._closing.wait(SETTLING)
                    self._desk.reload()
                if self._folders() != folders:
                    break
