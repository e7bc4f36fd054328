"""A formula in the words that a card would use. Shapes that cards often have get a phrase of their own."""

from simcore.games.formulas.reading import read_formula
from simcore.games.formulas.terms import COMPARISONS, Name, Names, Term
from simcore.games.narration import joined

_BOUNDS = dict(
    zip(COMPARISONS, ("under", "at most", "over", "at least", "exactly", "other than"), strict=True)
)
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_TESTS = (*COMPARISONS, "and", "or", "not")


def amount_in_words(cell: int | str, names: Names, one: str, many: str = "") -> str:
    """So many of a thing, as in "1 producer for every 3 first-order animals, at most 4"."""
    term = Term("number", number=cell) if isinstance(cell, int) else read_formula(cell, names)
    return _Speaker(names, one, many or f"{one}s").amount(term)


def number_in_words(cell: int | str, names: Names) -> str:
    return f"{cell:,}" if isinstance(cell, int) else _Speaker(names).value(read_formula(cell, names))


def condition_in_words(cell: str, names: Names) -> str:
    """What follows "if"."""
    return _Speaker(names).test(read_formula(cell, names))


class _Speaker:
    def __init__(self, names: Names, one: str = "", many: str = "") -> None:
        self._names, self._one, self._many = {name.word: name for name in names}, one, many
        self._has_rolled = False

    def _name(self, term: Term) -> Name:
        return self._names[term.word] if term.kind == "name" else Name("")

    def _some(self, count: int) -> str:
        return f"{count:,} {self._one if abs(count) == 1 else self._many}"

    def amount(self, term: Term) -> str:
        numbers = [part.number for part in term.parts if part.kind == "number"]
        others = [part for part in term.parts if part.kind != "number"]
        if term.kind == "number":
            return self._some(term.number) if term.number else f"no {self._many}"
        if rate := self._rate(term):
            return f"{self._some(1)} {rate}"
        if len(numbers) == len(others) == 1:
            if term.kind == "*" and (rate := self._rate(others[0])):
                return f"{self._some(numbers[0])} {rate}"
            if term.kind in ("min", "max") and others[0].kind != "if":
                return (
                    f"{self.amount(others[0])}, at {'most' if term.kind == 'min' else 'least'} {numbers[0]:,}"
                )
        if term.kind == "if" and term.parts[1].kind != "if":
            test, then, otherwise = term.parts
            first = f"{self.amount(then)} if {self.test(test)}"
            return first if otherwise == Term("number") else f"{first}, or else {self.amount(otherwise)}"
        return f"as many {self._many} as {self.value(term)}"

    def _rate(self, term: Term) -> str:
        """What the term counts, as in "for each producer". Empty if it is no plain count."""
        names = [self._name(part) for part in term.parts]
        if one := self._name(term).one:
            return f"for each {one}"
        if term.kind == "min" and all(name.one for name in names):
            return f"for each set of {joined(f'1 {name.one}' for name in names)}"
        if term.kind == "+" and all(name.one for name in names):
            return f"for each {names[0].one} and each {names[1].one}"
        if term.kind == "-" and names[0].one and term.parts[1] == Term("number", number=1):
            return f"for each {names[0].one} but one"
        if term.kind == "/" and names[0].one and term.parts[1].kind == "number" and term.parts[1].number > 1:
            return f"for every {term.parts[1].number:,} {names[0].many}"
        return ""

    def value(self, term: Term) -> str:
        name = self._name(term)
        if term.kind in _TESTS or name.yes:
            return f"(1 if {self.test(term)}, or else 0)"
        match term.kind:
            case "number":
                return f"{term.number:,}"
            case "name":
                return name.phrase or f"the number of {name.many}"
            case "roll":
                return "the card's die roll"
            case "dice":
                # Each die is rolled afresh, and a designer who meant one roll must see that here.
                roll, self._has_rolled = "another roll" if self._has_rolled else "a roll", True
                dice = f"{term.number} dice" if term.number > 1 else "a die"
                return f"{roll} of {dice}" + (f" with {term.sides:,} sides" if term.sides != 6 else "")
            case "min" | "max":
                which = "least" if term.kind == "min" else "greatest"
                return f"(the {which} of {joined(map(self.value, term.parts))})"
            case "if":
                test, then, otherwise = term.parts
                return f"(if {self.test(test)}, {self.value(then)}, or else {self.value(otherwise)})"
        texts = [
            f"({self.value(part)})" if term.brackets(place) and part.kind not in _TESTS else self.value(part)
            for place, part in enumerate(term.parts)
        ]
        text = f"minus {texts[0]}" if term.kind == "neg" else f" {_SIGNS[term.kind]} ".join(texts)
        return f"({text}, rounded down)" if term.kind == "/" else text

    def test(self, term: Term, holds: bool = True) -> str:
        name = self._name(term)
        if term.kind == "not":
            return self.test(term.parts[0], not holds)
        if name.yes:
            return name.yes if holds else name.no
        if term.kind in ("and", "or"):
            text = f" {term.kind} ".join(
                f"({self.test(part)})" if {term.kind, part.kind} == {"and", "or"} else self.test(part)
                for part in term.parts
            )
            return text if holds else f"it is not so that ({text})"
        if term.kind not in COMPARISONS:
            return self.test(Term(">" if name.one else "!=", (term, Term("number"))), holds)
        opposite = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
        sign, (left, right) = term.kind if holds else opposite[term.kind], term.parts
        name = self._name(left)
        if name.one and right.kind == "number" and sign != "!=":
            bound = {"<": "fewer than", ">": "more than"}.get(sign, _BOUNDS[sign])
            if (sign, right.number) in (("=", 0), ("<=", 0), ("<", 1)):
                return f"there are no {name.many}"
            bound, count = ("at least", 1) if (sign, right.number) == (">", 0) else (bound, right.number)
            return (
                f"there is {bound} 1 {name.one}" if count == 1 else f"there are {bound} {count:,} {name.many}"
            )
        return f"{self.value(left)} is {_BOUNDS[sign]} {self.value(right)}"
