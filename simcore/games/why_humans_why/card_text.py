"""A row read back as the text that its card would have."""

from itertools import groupby

from simcore.games.formulas.reading import read_formula
from simcore.games.formulas.wording import amount_in_words, condition_in_words, number_in_words
from simcore.games.narration import joined, some
from simcore.games.why_humans_why.cards import EffectCard
from simcore.games.why_humans_why.moments import EACH_ROUND
from simcore.games.why_humans_why.names import NAMES, THINGS
from simcore.games.why_humans_why.provisions import Provision, provisions_of
from simcore.games.why_humans_why.terms import FIRST, ORDER_NAMES

_WHO = {
    "self": "you",
    "others": "each rival",
    "all": "each player",
    "left": "the player on your left",
    "right": "the player on your right",
    "rival": "a rival of your choice",
    "leader": "whoever leads in points",
    "last": "whoever is last in points",
    **{
        f"most_{order}": f"whoever has the most {thing}s"
        for order, thing in zip(ORDER_NAMES, THINGS, strict=False)
    },
}
_TIMES = {
    "start": "as the round starts",
    "before_breeding": "before breeding",
    "before_feeding": "before feeding",
    "after_feeding": "after feeding",
    "played": "when you play this",
    "end": "at the end of the game",
    "event": "when an event would affect you",
}
# For each one, and for any number of them.
_REACTIONS = {
    "starves": ("for each {}animal that starves", "when {}animals starve"),
    "bred": ("for each {}animal that is bred", "when {}animals are bred"),
    "invades": ("for each {}invader that arrives", "when {}invaders arrive"),
}
_EVERY = {
    2: "of each of the second and third orders",
    3: "of each order",
    4: "of each order, and as many producers",
}


def card_text(card: EffectCard, rounds: int) -> str:
    """`rounds` is the game's."""
    provisions = provisions_of(card)
    if not provisions:
        return "A blank: nothing happens." if card.modelled else "Not modelled yet: it plays as a blank."
    uses = list(dict.fromkeys(each.use for each in provisions))
    provisions.sort(key=lambda each: uses.index(each.use))
    sentences = [
        _sentence(card, list(group), rounds)
        for _, group in groupby(provisions, lambda each: (each.use, each.when))
    ]
    if not any(_is_each_round(each) for each in provisions) and (card.rounds or card.is_event):
        sentences.append(f"It lasts {some(card.rounds or 1, 'round')}.")
    if not card.is_event and any(each.when == "start" for each in provisions):
        sentences.append("The round in which it is activated has already started.")
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)


def effect_text(card: EffectCard, place: int) -> str:
    """What the player chose, if that effect is one of an `either`."""
    chosen = [each for each in provisions_of(card) if each.place == place and each.use == "either"]
    return _effect(chosen[0], _who(chosen[0]) if card.is_event else "you") if chosen else ""


def _is_each_round(each: Provision) -> bool:
    return each.use != "once" and each.when in ("", *EACH_ROUND)


def _opening(card: EffectCard, first: Provision, rounds: int) -> str:
    order, _, reaction = first.when.rpartition("_")
    if reaction in _REACTIONS:
        is_each = first.use == "always" and first.kind.name != "rescue"
        whose = "on a board" if card.is_event else "on your board"
        time = _REACTIONS[reaction][not is_each].format(f"{order}-order " if order else "") + f" {whose}"
        return f"once a round, {time}" if first.use in ("may", "either") else time
    if not _is_each_round(first):
        return _TIMES.get(first.when, "at any time")
    lasts = card.rounds or (1 if card.is_event else rounds)
    if lasts == 1 < rounds and card.is_event and first.when == "start":
        return "as this round starts"
    if lasts == 1 < rounds:
        time = "this round" if card.is_event else "for one round"
    elif lasts < rounds:
        time = f"in each of {lasts} rounds"
    else:
        time = "each round from now on" if card.is_event else "each round"
    return f"{time}, {_TIMES[first.when]}" if first.when else time


def _sentence(card: EffectCard, group: list[Provision], rounds: int) -> str:
    first, opening = group[0], _opening(card, group[0], rounds)
    gains = [each for each in group if each.kind.name != "pay" or first.use == "either"] or group
    costs = [each for each in group if each not in gains]
    tests = {_test(card, each) for each in gains}
    shared = tests.pop() if len(tests) == 1 else None
    shared = None if shared and "their" in shared else shared  # it must follow whom it speaks of
    opening += f", {shared}" if shared else ""
    actor = "you"
    if card.is_event and first.use != "always":
        actors = {_who(each) for each in gains}
        actor = actors.pop() if len(actors) == 1 else _WHO["all"]

    def say(effects: list[Provision], with_test: bool) -> list[str]:
        return [
            _effect(each, actor) + (f" {test}" if with_test and (test := _test(card, each)) else "")
            for each in effects
        ]

    effects = say(gains, shared is None)
    if first.use == "either":
        return (
            f"{opening}, {'choose' if actor == 'you' else f'{actor} chooses'} one: {'; or '.join(effects)}."
        )
    who = f"{_who(gains[0])} "
    if all(each.startswith(who) for each in effects):
        effects[1:] = [each.removeprefix(who) for each in effects[1:]]
    text = "; ".join(effects) if any("," in each for each in effects) else joined(effects)
    if first.use == "always":
        return f"{opening}, {text}."
    prices = say(costs, True) + ["discard this card"] * (first.use == "once" and not card.is_event)
    if prices:
        mine = _who(gains[0]) == actor or gains[0].kind.name == "steal"
        text = f"{joined(prices)} {'to' if mine else 'so that'} {text}"
    elif _who(gains[0]) != actor and gains[0].kind.name != "steal":
        text = f"choose that {text}"
    return f"{opening}, {actor} may {'once ' * (first.use == 'once' and card.is_event)}{text}."


def _who(each: Provision) -> str:
    if each.board and each.target == "all":
        return f"the {each.board} player"
    return _WHO[each.target]


def _test(card: EffectCard, each: Provision) -> str:
    own = each.target == "self"
    tests = (
        [f"{'yours' if own else 'theirs'} is the {each.board} board"]
        if each.board and each.target != "all"
        else []
    )
    if each.condition:
        words = condition_in_words(each.condition, NAMES)
        if read_formula(each.condition, NAMES).words - {"round", "rounds", "age"}:
            words = f"{'' if own else 'on their board '}{words}{' as the round starts' * each.tests_early}"
        tests.append(f"({words})" if tests and " or " in words else words)
    return f"if {' and '.join(tests)}" if tests else ""


def _effect(each: Provision, actor: str) -> str:
    """With no subject if that is the `actor`."""
    kind, amount, wording = each.kind, each.amount, each.kind.wording
    if isinstance(amount, int) and amount < 0 and kind.opposite:
        amount, wording = -amount, kind.opposite
    elif isinstance(amount, str) and kind.opposite and (term := read_formula(amount, NAMES)).kind == "neg":
        amount, wording = str(term.parts[0]), kind.opposite
    if each.moments and kind.name == "income" and wording == kind.opposite:
        wording = "lose {amount}"
    if each.when == "end" and kind.name == "score":
        wording = ("lose" if wording == kind.opposite else "score") + " {amount} for each {one}"
    one, many = _things(each)
    unit = (kind.unit, f"{kind.unit}s") if kind.unit and kind.unit != "invader" else _counted(each)
    if kind.name in ("ration", "breeding") and each.orders == (FIRST,):
        verb, way = (
            "feed" if kind.name == "ration" else "breed",
            "more" if wording == kind.opposite else "less",
        )
        wording = f"{verb} {{amount}} {way} with each producer"
    text = wording.format(
        amount=amount_in_words(amount, NAMES, *unit),
        number=number_in_words(amount, NAMES),
        one=one,
        many=many,
        whom=_who(each),
    )
    if kind.name == "steal" or _who(each) == actor or kind.name == "pay":
        return text
    verb, _, rest = text.partition(" ")
    return f"{_who(each)} {verb}s {rest}"


def _things(each: Provision) -> tuple[str, str]:
    if len(each.orders) == 1:
        return THINGS[each.orders[0]], f"{THINGS[each.orders[0]]}s"
    return (
        ("producer and animal", "producers and of each order")
        if len(each.orders) == 4
        else ("animal", "animals")
    )


def _counted(each: Provision) -> tuple[str, str]:
    """What the amount counts: it goes to each of the orders in full, but for a rescue's."""
    noun = each.kind.unit or "animal"
    if len(each.orders) > 1 and each.kind.name != "rescue":
        return f"{noun} {_EVERY[len(each.orders)]}", f"{noun}s {_EVERY[len(each.orders)]}"
    one, many = _things(each)
    return one.replace("animal", noun), many.replace("animal", noun)
