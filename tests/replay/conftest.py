import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from simcore.cli.main import execute


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None and not os.environ.get("CI"):
        pytest.skip("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder. Gives its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = execute([*map(str, words), "--jobs", "1"])
        return status, *capsys.readouterr()

    return run
