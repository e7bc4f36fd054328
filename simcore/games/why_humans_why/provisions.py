"""A row's effects with every empty cell filled in: who, when and how. Packing and wording both read these."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from simcore.games.formulas.reading import read_formula
from simcore.games.formulas.terms import COMPARISONS
from simcore.games.schema import CellError
from simcore.games.why_humans_why import moments
from simcore.games.why_humans_why.effects import EFFECTS, EffectKind
from simcore.games.why_humans_why.moments import ANY_TIME, EACH_ROUND, WHENS
from simcore.games.why_humans_why.names import NAMES
from simcore.games.why_humans_why.terms import MOMENT_NAMES, SUBJECT_NAMES

if TYPE_CHECKING:
    from simcore.games.why_humans_why.cards import EffectCard

NEED_AN_OWNER = ("others", "left", "right", "rival", "played", "event", "steal", "ignore_event")


class Condition(NamedTuple):
    """The plainest kind of `if`."""

    subject: str  # an order, "score" or "round"
    sign: str
    number: int


def plain_condition(text: str | None) -> Condition | None:
    term = read_formula(text, NAMES) if text else None
    if term and term.kind in COMPARISONS:
        left, right = term.parts
        if left.word in SUBJECT_NAMES and right.kind == "number":
            return Condition(left.word, term.kind, right.number)
    return None


@dataclass(frozen=True)
class Provision:
    place: int  # among the row's effects
    kind: EffectKind
    orders: tuple[int, ...]
    amount: int | str
    use: str
    when: str  # empty if it stands all round, or may be used at any time
    target: str
    board: str | None
    condition: str | None
    shares_condition: bool  # it is the card's, so that its dice are rolled once for all
    plain: bool  # a fixed amount that always acts, on terms that the whole card shares
    moments: tuple[int, ...] = ()  # at which it acts; none if it stands

    @property
    def tests_early(self) -> bool:
        """Whether its `if` is tested as the round starts."""
        return self.use == "always" and self.when in ("", *EACH_ROUND)


def provisions_of(card: "EffectCard") -> list[Provision]:
    """Raises CellError for effects that could never act as they are written."""
    if card.is_event and card.target in NEED_AN_OWNER:
        raise _ownerless("target", str(card.target))
    found = [_filled_in(card, place) for place in range(len(card.effects) * card.modelled)]
    found = [each for each in found if each.kind.name != "none" or each.use == "either"]
    timed = []
    for each in found:
        together = [other for other in found if other.use == each.use] if each.use != "always" else [each]
        if each.use == "either" and len(together) < 2:
            raise CellError(
                _column(card, each, "use"), "'either' needs a second effect to choose. Add effect_2."
            )
        if (
            each.kind.name == "pay"
            and each.use != "either"
            and any(other.kind.name != "pay" for other in together)
        ):
            each = replace(each, board=None, condition=card.effects[each.place].condition)
            each = replace(each, target="all") if card.is_event else each
        timed.append(_timed(card, each, together))
    return timed


def _column(card: "EffectCard", provision: Provision, base: str) -> str:
    is_own = getattr(card.effects[provision.place], base) is not None
    return f"{base}_{provision.place + 1}" if is_own else base


def _ownerless(column: str, word: str) -> CellError:
    return CellError(
        column, f"An event has no owner, so it has no '{word}'. Leave it empty, or choose another."
    )


def _filled_in(card: "EffectCard", place: int) -> Provision:
    entry = card.effects[place]
    kind, use = EFFECTS[entry.effect or "none"], entry.use or card.use or "always"
    amount = (entry.amount or 0) if kind.has_amount else 1
    target, when = entry.target or card.target or "self", entry.when or card.when or ""
    if card.is_event and target == "self":
        target = "all"
    if kind.name == "pay" and not card.is_event:
        target = "self"
    if use == "always" and not entry.when and when in MOMENT_NAMES and kind.worked_out:
        when = ""  # these words time only the effects that have no step of their own
    plain = (
        use == "always"
        and isinstance(amount, int)
        and kind.can_be_plain
        and when in ("", *MOMENT_NAMES)
        and target in ("self", "others", "all")
        and not (entry.when or entry.target or entry.board or entry.condition)
        and (not card.condition or plain_condition(card.condition) is not None)
    )
    board, condition = entry.board or card.board, entry.condition or card.condition
    made = Provision(
        place, kind, entry.orders, amount, use, when, target, board, condition, not entry.condition, plain
    )
    for base, word in (("effect", kind.name), ("when", when), ("target", target)):
        if card.is_event and word in NEED_AN_OWNER:
            raise _ownerless(_column(card, made, base), word)
    if kind.name == "pay" and use == "always":
        fix = "Set use to may or once. For a loss that can't be refused, write cull, or points below 0."
        raise CellError(
            _column(card, made, "effect"), f"Only a card that a player chooses to use has 'pay'. {fix}"
        )
    if kind.name == "steal" and target == "self":
        raise CellError(
            _column(card, made, "target"), "Say whom to steal from, such as left, leader or rival."
        )
    return made


def _timed(card: "EffectCard", mine: Provision, together: list[Provision]) -> Provision:
    """Effects that are used together, or are each other's alternatives, share their moments."""
    column, kinds = _column(card, mine, "when"), [each.kind for each in together]
    if len({each.when for each in together} - {""}) > 1:
        raise CellError(
            column, f"The effects that have the use '{mine.use}' need the same 'when'. Give them one."
        )
    when = max(each.when for each in together) or max(kind.only_when for kind in kinds)
    if mine.kind.only_when not in when:
        raise CellError(
            column, f"'{mine.kind.name}' acts only when '{mine.kind.only_when}'. Write that here."
        )
    if not when and mine.use == "always":
        if mine.kind.worked_out and mine.target != "rival":
            return mine
        when = "before_feeding" if mine.kind.strikes and not card.is_event else ""
    latest = min(kind.latest for kind in kinds)
    if not when and (card.is_event or latest < ANY_TIME[0]):
        when = "start"
    if not when and mine.use in ("always", "either"):
        when = "before_breeding"
    times = tuple(each for each in (WHENS[when].moments if when else ANY_TIME) if each <= latest)
    if not times:
        late = next(kind.name for kind in kinds if kind.latest == latest)
        raise CellError(
            column,
            f"'{late}' would last from '{when}' to the end of that round, which is too late for it. "
            "Choose an earlier moment.",
        )
    saves = any(kind.name == "rescue" for kind in kinds)
    return replace(mine, when=when, moments=(moments.STARVING,) if saves else times)
