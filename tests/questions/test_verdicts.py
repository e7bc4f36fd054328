import pytest

from simcore.stats.estimate import Estimate
from simcore.stats.verdicts import Case, Words, away, outside, verdicts

WORDS = Words("high", "low", "level", "unsure")


@pytest.mark.parametrize(
    "value, error, games, word",
    [
        (5, 1, 100, "high"),
        (-5, 1, 100, "low"),
        (0.5, 0.1, 100, "level"),  # sure, but too small to matter
        (2, 2, 100, "unsure"),
        (5, 1, 29, "unsure"),
    ],
)
def test_a_verdict_needs_a_sure_difference_that_matters(value, error, games, word):
    assert verdicts([away(Estimate.around(value, error, games), matters=1)], WORDS) == [word]


def test_a_claim_that_stands_alone_may_be_chance_among_many():
    marginal = Case(0.03, side=1)
    assert verdicts([marginal], WORDS) == ["high"]
    assert verdicts([marginal, *[Case(0.9)] * 9], WORDS)[0] == "unsure"


def test_sure_claims_of_one_family_do_not_lower_the_bar_for_another():
    cases = [Case(0.03, 1), Case(0.9), *[Case(1e-9, 1)] * 18]
    assert verdicts(cases, WORDS)[0] == "high"
    assert verdicts(cases, WORDS, families="aa" + "b" * 18)[0] == "unsure"


def test_an_interval_that_straddles_the_bands_edge_is_unsure():
    cases = [outside(found, -1, 1) for found in [(2, 1.5, 2.5), (1, 0.5, 1.5), (0, -0.5, 0.5), (None,) * 3]]
    assert verdicts(cases, WORDS) == ["high", "unsure", "level", "unsure"]
