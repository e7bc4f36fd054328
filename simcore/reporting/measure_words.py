"""Measures in a designer's words, for the views that show figures of any question."""

from simcore.games.contract import Game
from simcore.reporting.text import POINTS, estimate, in_points, number
from simcore.stats.measures import RATES

# A heading, and how it is said of a subject.
_WORDS = {
    "seat_win_rate": ("win rate by seat", "the win rate of {}"),
    "strategy_win_rate": ("win rate by strategy", "the win rate of {}"),
    "mean_score": ("mean score", ""),
    "mean_turns": ("length in TURNs", ""),
    "margin": ("winning margin", ""),
    "ties": ("share of games tied on points", ""),
    "wiped_out": ("share of players wiped out", ""),
    "ended_wiped_out": ("share of players who end wiped out", ""),
    "seat_advantage": ("best seat's edge over an even share", ""),
    "shared_wins": ("share of games with a shared win", ""),
    "lead_changes": ("changes of leader in a game", ""),
    "runaways": ("share of games with a runaway winner", ""),
    "comebacks": ("win rate from last at halfway", ""),
    "early_leader_wins": ("win rate of the leader after a quarter", ""),
    "halfway_leader_wins": ("win rate of the leader at halfway", ""),
    "late_leader_wins": ("win rate of the leader after three quarters", ""),
    "luck": ("share of the result that is luck", ""),
    "winner_changes": (
        "share of games whose winner changes",
        "the share of winners changed by other {} luck",
    ),
    "cost_error": ("cost above the fair cost", "the cost of {} above its fair cost"),
    "fair_cost": ("fair cost", "the fair cost of {}"),
    "card_value": ("worth when free", "the worth of {} when it is free"),
    "first_pick_win_rate": ("win rate as the free pick", "the win rate of {} as the free pick"),
    "best_pick_win_rate": (
        "its win rate, then the best remaining pick's",
        "the win rate of {} as the free pick, and then that of the best one left",
    ),
    "selection": ("added chance of survival", "the added chance of survival ({})"),
    "trait_effect": ("added chance of winning", "the chance of winning that {} adds"),
    "score_effect": ("event's effect on the score", "the effect of {} on the score"),
    "skill": ("win rate of the stronger player", "the win rate of the stronger player, {}"),
    "held_rate": ("share who end with it (observed)", "the share who end with {}"),
    "held_win_rate": (
        "win rate of those who end with it (observed)",
        "the win rate of those who end with {}",
    ),
    "played_rate": ("share who play it (observed)", "the share who play {}"),
    "played_win_rate": ("win rate of those who play it (observed)", "the win rate of those who play {}"),
}
_DIFFERENCES = ("trait_effect", "plant_effect", "seat_advantage", "selection")  # between rates
_FRACTIONS = (*RATES, *_DIFFERENCES, "luck", "comebacks", "runaways", "winner_changes")


def is_built_in(measure: str) -> bool:
    return measure in _WORDS or measure in _FRACTIONS


def heading(game: Game, measure: str) -> str:
    words = _WORDS[measure][0] if measure in _WORDS else measure.replace("_", " ")
    return words.replace("TURN", game.turn_word)


def phrase(game: Game, measure: str, subject: str) -> str:
    """As in "the win rate of seat 0"."""
    if subject and measure in _WORDS:
        return _WORDS[measure][1].format(subject)
    return f"the {heading(game, measure)}" + (f" of {subject}" if subject else "")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spec_of(measure: str, signed: bool = False) -> str:
    fraction = measure in _FRACTIONS or measure.endswith(("_rate", "_share", "_wins", "wiped_out"))
    return "+" * (signed or measure in _DIFFERENCES) + (".1%" if fraction else ".2f")


def unit_of(spec: str) -> str:
    """For a table whose rows differ in their units."""
    return POINTS if in_points(spec) else "percent" if spec.endswith("%") else ""


def level(measure: str, value: float | None) -> str:
    return number(value, spec_of(measure))


def change(measure: str, value: float | None, low: float | None, high: float | None) -> str:
    return estimate(value, low, high, spec_of(measure, signed=True))
