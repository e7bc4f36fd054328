import simcore
from simcore.kit import evolution, why_humans_why
from simcore.runs.arena import Arena
from simcore.runs.job import Job
from simcore.runs.plan import Entrant, Plan

KITS = {"evolution": evolution, "why-humans-why": why_humans_why}


def begun(game):
    """An arena at the first decision of a game of two random players."""
    lineup = (Entrant(simcore.load_strategy(game, "random")),) * 2
    arena = Arena(Job.of(Plan(simcore.load_rules(game), lineup)), logging=True)
    arena.begin(0)
    return arena
