"""What type checkers and editors see. A question's function takes what its options model takes."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from simcore.api import recording as _recording
from simcore.api import replay as _results
from simcore.api.adopting import adopt as adopt
from simcore.api.playing import environment as environment
from simcore.api.playing import new_game as new_game
from simcore.api.report import nightly as nightly
from simcore.api.report import report as report
from simcore.api.report import review as review
from simcore.api.report_result import Report as Report
from simcore.api.result import Result as Result
from simcore.api.stored import clear_runs as clear_runs
from simcore.api.stored import list_runs as list_runs
from simcore.api.stored import open_run as open_run
from simcore.api.watch import watch as watch
from simcore.api.workbench import workbench as workbench
from simcore.api.workspace import check as check
from simcore.api.workspace import init as init
from simcore.errors import InputError as InputError
from simcore.errors import RunError as RunError
from simcore.errors import SimcoreError as SimcoreError
from simcore.errors import StrategyError as StrategyError
from simcore.inputs.rules import load_rules as load_rules
from simcore.inputs.strategies import load_strategy as load_strategy
from simcore.questions.adapt import Adapt
from simcore.questions.cards import Cards
from simcore.questions.compare import Compare
from simcore.questions.costs import Costs
from simcore.questions.events import Events
from simcore.questions.evolution.climate import Climate
from simcore.questions.evolution.plants import Plants
from simcore.questions.evolution.selection import Selection
from simcore.questions.evolution.traits import Traits
from simcore.questions.evolution.tune import TuneTraits
from simcore.questions.health import Health
from simcore.questions.learn import Learn
from simcore.questions.measure import OwnMeasure
from simcore.questions.playtest import Playtest
from simcore.questions.record import Record
from simcore.questions.replay import Replay
from simcore.questions.restricted import Restricted
from simcore.questions.run import Run
from simcore.questions.sensitivity import Sensitivity
from simcore.questions.skill import Skill
from simcore.questions.sweep import Sweep
from simcore.questions.telling import Telling
from simcore.questions.tournament import Tournament
from simcore.questions.tune import Tune
from simcore.version import __version__ as __version__

_P = ParamSpec("_P")
_R = TypeVar("_R")

def _asks(model: Callable[_P, object], result: type[_R]) -> Callable[_P, _R]: ...

class _Tune(Tune, TuneTraits): ...

adapt = _asks(Adapt, Result)
advice = _asks(_Tune, Result)
cards = _asks(Cards, Result)
climate = _asks(Climate, Result)
compare = _asks(Compare, Result)
costs = _asks(Costs, Result)
events = _asks(Events, Result)
health = _asks(Health, Result)
learn = _asks(Learn, Result)
measure = _asks(OwnMeasure, Result)
plants = _asks(Plants, Result)
playtest = _asks(Playtest, Result)
record = _asks(Record, _recording.Recording)
replay = _asks(Replay, _results.Replay)
restricted = _asks(Restricted, Result)
run = _asks(Run, Result)
selection = _asks(Selection, Result)
sensitivity = _asks(Sensitivity, Result)
skill = _asks(Skill, Result)
sweep = _asks(Sweep, Result)
telling = _asks(Telling, _results.Telling)
tournament = _asks(Tournament, Result)
traits = _asks(Traits, Result)
tune = _asks(_Tune, Result)
