from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from simcore.engine.native.build import compiled
from simcore.engine.primitives import MASK
from simcore.engine.random import Stream, below, derive, draw, open_stream, uniform

INT64 = st.integers(-(2**63), 2**63 - 2)


def test_splitmix64_gives_its_published_values():
    for next_value in (draw, compiled(draw)):
        stream = Stream()
        open_stream(stream, 1477776061723855037)
        assert [next_value(stream) & MASK for _ in range(2)] == [1985237415132408290, 2979275885539914483]


@settings(derandomize=True, deadline=None)
@given(INT64, INT64, st.integers(1, 2**62))
def test_python_and_compiled_streams_agree(key, label, bound):
    assert compiled(derive)(key, label) == derive(key, label)
    ours, theirs = Stream(), Stream()
    ours.key = theirs.key = key
    assert 0 <= below(ours, bound) == compiled(below)(theirs, bound) < bound
    assert 0 <= uniform(ours) == compiled(uniform)(theirs) < 1


def test_a_stream_that_was_never_opened_is_that_of_key_0():
    zeroed, opened = Stream(), Stream()
    open_stream(opened, 0)
    assert [draw(zeroed) for _ in range(3)] == [draw(opened) for _ in range(3)]


def test_dice_of_neighbouring_keys_are_fair_and_independent():
    def roll(game, turn):
        stream = Stream()
        open_stream(stream, derive(derive(0, game), turn))
        return below(stream, 6)

    pairs = Counter((roll(game, 1), roll(game + 1, 0)) for game in range(3600))
    assert len(pairs) == 36
    assert sum((count - 100) ** 2 / 100 for count in pairs.values()) < 66.6  # chi-squared, 35 df, p = .001
