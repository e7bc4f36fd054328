"""The command that a result prints can be pasted into a shell of Windows or of Unix."""

import shlex

import pytest

import simcore


@pytest.mark.parametrize(("name", "quote"), [(r"cards\mine", '"'), (r"two\\slashes", "'"), ("last\\", "'")])
def test_a_backslash_gets_double_quotes_where_those_are_safe(name, quote):
    change = f"traits.running.name={name}"
    command = simcore.run("evolution", strategies="random", games=1, set=change).command
    assert command.endswith(f"{quote}{change}{quote}") and shlex.split(command)[-1] == change
