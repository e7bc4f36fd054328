"""A formula as a spreadsheet user types it. Lark parses it, and nothing is ever run as Python."""

import unicodedata
from difflib import get_close_matches
from functools import cache, lru_cache, reduce
from typing import Any

from simcore.engine.formulas import DEEPEST, LARGEST
from simcore.errors import nearest
from simcore.games.formulas.terms import Name, Names, Term

LONGEST = 200
MOST_DICE, MOST_SIDES = 20, 1000
_GRAMMAR = r"""
    ?start: "="? either
    ?either: both | either OR both -> between
    ?both: denial | both AND denial -> between
    ?denial: test | NOT denial -> before
    ?test: sum | sum SIGN sum -> between
    ?sum: product | sum ADD product -> between
    ?product: signed | product MULTIPLY signed -> between
    ?signed: atom | ADD signed -> before
    ?atom: NUMBER -> number | DICE -> dice | WORD+ -> name | "(" either ")"
        | WORD "(" either (("," | ";") either)* ")" -> call
    OR.2: /(or|o)\b/i
    AND.2: /(and|y)\b/i
    NOT.2: /(not|no)\b(?!\()/i
    DICE.2: /[0-9]*d[0-9]+\b/i
    NUMBER: /[0-9]+/
    WORD: /[^\W\d]\w*/
    SIGN: /[<>=!]=|<>|[<>=≥≤≠]/
    ADD: /[-+−–]/
    MULTIPLY: /[*×\/÷]/
    %ignore /\s+/
"""
_SPELLINGS = {"o": "or", "y": "and", "no": "not", "si": "if", "==": "=", "<>": "!=", "≥": ">=", "≤": "<="}
_SPELLINGS |= {"≠": "!=", "−": "-", "–": "-", "×": "*", "÷": "/"}
_FUNCTIONS = {"min": (2, LONGEST), "max": (2, LONGEST), "and": (2, LONGEST), "or": (2, LONGEST)}
_FUNCTIONS |= {"if": (3, 3), "not": (1, 1)}
_ROLL = Name("roll", ("tirada",))
_ADVICE = {
    ".": "Use whole numbers, as in /2 for a half.",
    "%": "Use whole numbers, as in *30/100.",
    "&": "Write and.",
    "|": "Write or.",
    "^": "Write it out with *.",
}


class FormulaError(ValueError):
    pass


class _Fault(Exception):
    def __init__(self, token: Any, advice: str) -> None:
        self.token, self.advice = token, advice


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


@lru_cache(maxsize=4096)
def read_formula(text: str, names: Names) -> Term:
    """Raises FormulaError with the place of the fault, and what to write."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(text) > LONGEST:
        raise FormulaError(f"this formula has {len(text):,} letters, and the limit is {LONGEST}. Shorten it.")
    try:
        term = _term(_parser().parse(text), names)
    except UnexpectedCharacters as error:
        advice = _ADVICE.get(error.char, "Use + - * /, brackets, comparisons, and, or, not, min, max and if.")
        raise _refusal(text, error.pos_in_stream or 0, error.char, advice) from None
    except UnexpectedToken as error:
        token = error.token
        if token.type == "$END":
            missing = "Close its bracket" if text.count("(") > text.count(")") else "Finish it"
            raise FormulaError(
                f"the formula '{text}' stops short, after letter {len(text)}. {missing}."
            ) from None
        raise _refusal(text, token.start_pos or 0, token, _misplaced(token.type, error.expected)) from None
    except _Fault as fault:
        raise _refusal(text, fault.token.start_pos, fault.token, fault.advice) from None
    if term.depth > DEEPEST or len(str(term)) > LONGEST:
        raise FormulaError(
            f"the formula '{text}' is over the limit of {DEEPEST} steps inside each other, or {LONGEST} "
            "letters once spaced out. Simplify it."
        )
    if not term.words and not term.rolls:  # 1/2 and 2-3 are likelier a half, a range or a date than a sum
        raise FormulaError(
            f"'{text}' is not a whole number, nor a formula with a name or a die, such as {names[0].word}/2."
        )
    return term


def _misplaced(kind: str, expected: set[str]) -> str:
    if "NUMBER" in expected:
        return "Put a number or a name there."
    if kind == "SIGN":
        return "Join two comparisons with and."
    if kind in ("RPAR", "COMMA", "SEMICOLON"):
        return "Check the brackets, and use whole numbers."
    return "Put a sign such as + or * before it."


def _refusal(text: str, place: int, found: str, advice: str) -> FormulaError:
    return FormulaError(f"the formula '{text}' can't have '{found}' at letter {place + 1}. {advice}")


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word).casefold()
    plain = "".join(letter for letter in letters if letter not in "_ " and not unicodedata.combining(letter))
    return _SPELLINGS.get(word) or _SPELLINGS.get(plain, plain)


def _term(tree: Any, names: Names) -> Term:
    first = tree.children[0]
    parts = tuple(_term(child, names) for child in tree.children if not isinstance(child, str))
    match tree.data:
        case "number" if int(first) > LARGEST:
            raise _Fault(first, f"The largest number is {LARGEST:,}.")
        case "number":
            return Term("number", number=int(first))
        case "dice":
            count, sides = (int(digits or 1) for digits in first.lower().split("d"))
            if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
                raise _Fault(first, f"Roll 1 to {MOST_DICE} dice of 2 to {MOST_SIDES:,} sides, as in 2d6.")
            return Term("dice", number=count, sides=sides)
        case "name":
            return _name(tree.children, names)
        case "between":
            return Term(_plain(str(tree.children[1])), parts)
        case "before" if _plain(str(first)) == "-":
            is_number = parts[0].kind == "number"
            return Term("number", number=-parts[0].number) if is_number else Term("neg", parts)
        case "before":
            return parts[0] if first == "+" else Term("not", parts)
    return _call(first, parts)


def _name(tokens: list[Any], names: Names) -> Term:
    known = {_plain(word): name.word for name in (*names, _ROLL) for word in (*name.others, name.word)}
    typed = _plain("".join(tokens))
    if typed in known:
        return Term("roll" if known[typed] == _ROLL.word else "name", word=known[typed])
    if typed in _FUNCTIONS:
        raise _Fault(tokens[0], "Give it what it works on, in brackets.")
    if _plain(tokens[0]) in known:
        raise _Fault(tokens[1], _misplaced("WORD", set()))
    meant = [known[word] for word in get_close_matches(typed, known, n=1)]
    raise _Fault(tokens[0], nearest((*meant, typed)[0], dict.fromkeys(known.values())))


def _call(token: Any, parts: tuple[Term, ...]) -> Term:
    function = _plain(str(token))
    if function not in _FUNCTIONS:
        raise _Fault(token, f"It is no function. {nearest(function, _FUNCTIONS)}")
    least, most = _FUNCTIONS[function]
    if not least <= len(parts) <= most:
        wanted = {"if": "a test and two values", "not": "one test"}.get(function, "two or more values")
        raise _Fault(token, f"Give it {wanted}, not {len(parts)}.")
    if function in ("and", "or"):
        return reduce(lambda left, right: Term(function, (left, right)), parts)
    return Term(function, parts)
