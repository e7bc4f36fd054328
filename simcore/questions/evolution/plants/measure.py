"""What each plant of Plantarium does to the game."""

from simcore.asking.answer import Answer, figures_of
from simcore.asking.sampling import sample_table
from simcore.asking.setup import Setup
from simcore.games.evolution.cards import plants_in_play
from simcore.questions.evolution.climate.estimates import TableEffects, with_verdicts
from simcore.questions.evolution.plants import Plants
from simcore.questions.evolution.plants.forks import plant_arrivals
from simcore.questions.evolution.traits.runs import open_forks
from simcore.stats.tables import table_of

DEFAULT_GAMES = 5_000
FORK_CHANCE = 0.5


def measure(setup: Setup, options: Plants) -> Answer:
    expansions = setup.rules.settings.expansions
    if turned_on := "plantarium" not in expansions:
        setup = setup.with_rules({"expansions": [*expansions, "plantarium"]})
    names = [card.name for card in plants_in_play(setup.rules)]
    played = open_forks(setup, plant_arrivals(len(names), FORK_CHANCE))
    effects = TableEffects(["plant"], ("extinctions", "deaths", "eaten"), setup.players)
    found, sampled = sample_table(setup, played, DEFAULT_GAMES, effects)
    table = with_verdicts(table_of(zip(names), name=str), found, "plant")
    figures = figures_of("plant_effect", table, "score_effect")
    summary = {"plantarium_turned_on": turned_on} | sampled.summary
    return Answer(options, setup, sampled.games, {"plants": table}, summary, figures)
