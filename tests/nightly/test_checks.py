import pytest

import simcore
from simcore.asking.answer import Figure
from simcore.study.checks import judge
from simcore.study.entries import Check
from tests.reporting.fixtures import TOY_SECTION


@pytest.mark.parametrize(
    ("check", "figure", "failed", "close"),
    [
        ({"max": 3}, (2, 1, 2.5), False, False),
        ({"max": 3}, (2, 1, 4), False, True),
        ({"max": 3}, (3.5, 2, 4), True, True),
        ({"max": 3}, (5, 4, 6), True, False),
        ({"max": 3, "surely": True}, (3.5, 2, 4), False, True),
        ({"max": 3, "surely": True}, (5, 4, None), True, False),
        ({"within": 3}, (-5, -6, -4), True, False),
        ({"within": 0}, (0, 0, 0), False, False),
        ({"min": 0}, (1, None, None), False, True),
        ({"within": 3}, (None, None, None), True, False),
        ({"within": 3}, (float("nan"), None, None), True, False),
        ({"never": "Dead"}, (0, 0, 0, "dead"), True, False),
        ({"never": "dead, dear"}, (0, 0, 0, "dear"), True, False),
        ({"never": "dead"}, (None, None, None, "unsure"), False, False),
    ],
)
def test_judging(check, figure, failed, close):
    assert judge(Check(measure="m", **check), Figure("m", "", *figure)) == (failed, close)


@pytest.mark.parametrize(
    ("check", "status", "words"),
    [
        ('measure = "toy_effect"', 1, "weak is -"),
        ('measure = "toy_effect"\nskip = "WEAK"', 0, "No failure among 4 figures"),
        ('measure = "toy_efect"', 2, "Did you mean 'toy_effect'"),
        ('measure = "toy_effect"\nsubject = "waek"', 2, "Did you mean 'weak'"),
        ('measure = "toy_effect"\nsubject = "weak"\nskip = "weak"', 2, "skips every figure"),
    ],
)
def test_a_check_that_matches_nothing_never_passes(study, check, status, words):
    report = simcore.report(study(f'{TOY_SECTION}extra = ["weak"]\n[[check]]\nmin = -0.5\n{check}'), out=None)
    assert report.exit_status == status
    assert words in report.to_polars("checks")["detail"][0]
