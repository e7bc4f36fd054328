import pytest

from simcore.learning import shelf


@pytest.fixture(autouse=True)
def empty_shelf(tmp_path, monkeypatch):
    """No network that was learned earlier, but the compiled code stays."""
    monkeypatch.setattr(shelf, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.chdir(tmp_path)
