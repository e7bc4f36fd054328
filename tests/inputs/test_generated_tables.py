import csv
import io
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from simcore.errors import InputError
from simcore.inputs.delimited import records
from simcore.inputs.rules import change_rules, differences, load_rules
from simcore.inputs.sources import grid_in
from simcore.inputs.tables import read_cards
from simcore.inputs.values import is_empty
from simcore.inputs.write_back import edited_table
from tests.inputs.garden import CLEAN, GARDEN, ROWS, SEEDS, read, save_workbook

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
SEPARATORS = st.sampled_from(",;\t|")
QUOTING = st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
AWKWARD = st.text("aé1 ,;\t|\"'\n=<$", max_size=8)
NAMES = st.from_regex(r"[a-zñ][a-zé,;.\"=<$\[]{0,6}!", fullmatch=True)


def written(rows, separator, quoting, ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    return text.getvalue()


@SEEDED
@given(st.lists(st.lists(AWKWARD, min_size=1, max_size=4), max_size=5), SEPARATORS, QUOTING)
def test_whatever_the_csv_module_writes_is_split_the_same(rows, separator, quoting):
    found = records(written(rows, separator, quoting), separator)
    assert {number: [field.value for field in fields] for number, fields in found} == {
        number: row for number, row in enumerate(rows, 1) if not all(map(is_empty, row))
    }


@SEEDED
@given(
    cards=st.dictionaries(NAMES, st.tuples(st.integers(0, 9999), AWKWARD), min_size=1, max_size=5),
    order=st.permutations(range(4)),
    separator=SEPARATORS,
    quoting=QUOTING,
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n"]),
)
def test_a_table_is_read_and_edited_in_any_dress(
    tmp_path_factory, cards, order, separator, quoting, encoding, ending
):
    def saved(cards):
        rows = [
            ["name", "cost", "effect", "notes"],
            *([name, cost, "none", note] for name, (cost, note) in cards.items()),
        ]
        shuffled = [["Title"], *([row[index] for index in order] for row in rows)]
        return written(shuffled, separator, quoting, ending).encode(encoding)

    path = tmp_path_factory.getbasetemp() / "generated.csv"
    path.write_bytes(saved(cards))
    rules = read(path)
    assert {card.name: card.cost for card in rules.cards("seeds")} == {name: cards[name][0] for name in cards}
    name, (_, note) = next(iter(cards.items()))
    assert edited_table(rules, "seeds", {(name, "cost"): 77})[1] == saved(cards | {name: (77, note)})


def damaged(data, content):
    start = data.draw(st.integers(0, len(content)))
    return (
        content[:start] + data.draw(st.binary(max_size=4)) + content[start + data.draw(st.integers(0, 4)) :]
    )


def test_damage_is_never_a_crash(tmp_path):
    originals = [CLEAN.encode(), CLEAN.encode("utf-16"), save_workbook(tmp_path, Seeds=ROWS).read_bytes()]
    outcomes = set()

    @SEEDED
    @given(st.data())
    def attempt(data):
        content = damaged(data, data.draw(st.sampled_from(originals)))
        try:
            found = read_cards(SEEDS, grid_in(SEEDS, Path("mine"), content)).problems
        except InputError as error:
            found = error.problems
        outcomes.add(bool(found))
        assert all(problem.startswith("mine") for problem in found)

    attempt()
    assert outcomes == {True, False}


@SEEDED
@given(
    st.sampled_from(["rounds", "frost", "dice", "expansions", "seeds.Piñón.cost", "seeds.Piñón.effect"]),
    st.text() | st.floats() | st.integers() | st.none() | st.lists(st.integers()) | st.dates(),
)
def test_any_value_changes_its_own_key_or_is_refused(key, value):
    rules = load_rules(GARDEN)
    with suppress(InputError):
        moved = {each.key for each in differences(rules, change_rules(rules, {key: value}))}
        assert moved <= {key, "seeds.Piñón.amount"}
