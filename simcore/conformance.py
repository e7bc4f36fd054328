"""The checks that every game and strategy must pass. A game's own tests call `check_game`.

Everything here is compiled with bounds checks, and with a check that each number fits in its field.
"""

from collections.abc import Callable, Sequence
from typing import Any

from simcore.engine.actions import LISTED
from simcore.engine.contract import WHOLE_WIN, Outcome
from simcore.engine.native.build import compiled
from simcore.engine.random import Stream, derive, open_stream
from simcore.engine.records import to_bytes
from simcore.engine.strategy import Strategy
from simcore.games.contract import RuleSet
from simcore.runs.arena import Arena, Code
from simcore.runs.job import Job
from simcore.runs.plan import Entrant, Plan
from simcore.runs.watchdog import attended

MOST_STEPS = 200_000
PLAYED, FORKED, SCRAMBLED = range(3)


class Nonconformity(AssertionError):
    pass


def _require(holds: object, claim: str) -> None:
    if not holds:
        raise Nonconformity(f"it is not true that {claim}")


def check_game(
    rules: RuleSet,
    strategies: Sequence[Strategy],
    seed: int = 0,
    invariants: Callable[[Any], None] = lambda state: None,
    every: int = 5,
) -> Outcome:
    """Play one game with a strategy for each seat, and raise an AssertionError if anything is amiss.

    At one step in `every`, the game's own `invariants(state)` run (cards are conserved, say), and the
    decision is made again with all that is hidden drawn afresh.
    """
    job = Job.of(Plan(rules, tuple(map(Entrant, strategies)), seed))
    arena = Arena(job, Code.of(job, checked=True), logging=True)
    sample = compiled(job.machine.sample, checked=True)
    return attended(arena, lambda: _checked(arena, sample, invariants, every))


def _checked(
    arena: Arena, sample: Callable[..., None], invariants: Callable[[Any], None], every: int
) -> Outcome:
    job, seed, players, rng = arena.job, arena.job.seed, len(arena.job.lineup), Stream()
    open_stream(rng, derive(seed, 0))
    arena.begin(seed)
    state, steps, fork_at = arena.state(), 0, derive(seed, 1) % 40
    arena.copy_line(FORKED, PLAYED)
    while not state.view.over:
        _require(steps < MOST_STEPS, "the game ends")
        _require(0 <= state.view.seat < players, "a player has the decision")
        legal = arena.legal()
        _require(legal and len(set(legal)) == len(legal), "there are legal actions, each listed once")
        _require(len(legal) <= job.machine.most_actions, "the actions are no more than `most_actions`")
        if steps == fork_at:
            arena.copy_line(FORKED, PLAYED)
        blind = None
        if steps % every == seed % every:
            invariants(state)
            blind = _choice_when_scrambled(arena, sample, rng)
        before = to_bytes(state)
        action = arena.choose()
        _require(to_bytes(state) == before, "choosing leaves the state alone")
        _require(action & LISTED in legal, "only legal actions are applied")
        _require(blind in (None, action), "what a player can't see never changes their choice")
        arena.apply(action)
        state.log.count = 0
        steps += 1
    invariants(state)
    outcome = arena.play_out()
    _require(sum(outcome.shares) == WHOLE_WIN, "win shares sum to 1")
    best = max(outcome.scores[:players])
    winners = [seat for seat, share in enumerate(outcome.shares) if share]
    _require(all(outcome.scores[seat] == best for seat in winners), "winners have the highest score")
    # The fork keeps no log, so it also sets the game's single loop against the steps above.
    _require(to_bytes(arena.play_out(FORKED)) == to_bytes(outcome), "a copied state plays on identically")
    _require(to_bytes(arena.state(FORKED).view) == to_bytes(state.view), "a copy ends in the same position")
    return outcome


def _choice_when_scrambled(arena: Arena, sample: Callable[..., None], rng: Stream) -> int:
    arena.copy_line(SCRAMBLED, PLAYED)
    view, scrambled = arena.state().view, arena.state(SCRAMBLED)
    sample(view, scrambled, rng)
    _require(to_bytes(scrambled.view) == to_bytes(view), "a sampled state has the same view")
    _require(list(scrambled.luck) != list(arena.state().luck), "a sampled state has luck of its own")
    return arena.choose(SCRAMBLED)
