"""An action is one integer: a kind, what acts, what it acts on, and how many times."""

LISTED = (1 << 40) - 1  # the part that a list of legal actions holds: all but the repeats


def make_action(kind: int, subject: int = 0, target: int = 0) -> int:
    """`kind` is below 64; `subject` and `target` are below 65,536."""
    return kind | subject << 8 | target << 24


def kind_of(action: int) -> int:
    return action & 0xFF


def subject_of(action: int) -> int:
    return action >> 8 & 0xFFFF


def target_of(action: int) -> int:
    return action >> 24 & 0xFFFF


def repeat(action: int, times: int) -> int:
    """The action, taken several times at once, in games that allow it. Fewer than once is illegal."""
    return action & LISTED | min(max(times - 1, -1), 1 << 22) << 40


def times_of(action: int) -> int:
    return (action >> 40) + 1
