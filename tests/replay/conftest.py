import pytest

from simcore.cli.main import execute


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder. Gives its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = execute([*map(str, words), "--jobs", "1"])
        return status, *capsys.readouterr()

    return run
