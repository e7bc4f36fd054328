from dataclasses import replace

import simcore
from simcore.learning import school, shelf


def test_tune_lets_the_expert_adapt_and_confirms_with_one_that_starts_from_nothing(tmp_path, monkeypatch):
    (tmp_path / "cards.csv").write_text("name,cost,copies,effect,amount,when\nFour,20,63,points,4,played\n")
    monkeypatch.setattr(school, "FORESIGHT", replace(school.FORESIGHT, quick=2, long=3, decisions=500))
    courses, learn = [], shelf._learn
    monkeypatch.setattr(shelf, "_learn", lambda *given: (courses.append(given), learn(*given))[1])
    rules = {"abilities": "cards.csv", "events": "none", "rounds": 2, "start.score": 50, "cards.free": 0}
    result = simcore.tune("why-humans-why", set=rules, players=1, games=20, jobs=1, progress=None)
    (first, _), *adapting, (last, afresh) = (
        (each[0].cards("abilities")[0].cost, each[3]) for each in courses
    )
    assert result.answer.setup.all_experts
    assert (first, last, afresh.start, afresh.long) == (20, result.after["cost"][0], None, True)
    assert last < 10 and adapting and all(course.start and not course.long for _, course in adapting)
