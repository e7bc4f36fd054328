from pathlib import Path

import pytest

from simcore.study.study_file import _anchored


@pytest.mark.parametrize(
    ("given", "found"),
    [
        ("Dearer:cards.csv", "Dearer:home/cards.csv"),
        ("mine.py:greedy,balanced", "home/mine.py:greedy,balanced"),
        ("abilities=book.xlsx:Cards;rounds=7", "abilities=home/book.xlsx:Cards;rounds=7"),
    ],
)
def test_only_the_file_is_looked_for_beside_the_study(given, found):
    assert _anchored(given, Path("home")) == found
