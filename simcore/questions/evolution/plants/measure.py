"""What each plant of Plantarium does to the game."""

from simcore.asking.answer import Answer, Figure
from simcore.asking.sampling import half_width, sample_run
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
    seatings = len(played.job.seatings)
    effects = TableEffects(["plant"], ("extinctions", "deaths", "eaten"), setup.players)
    sampled = sample_run(
        setup, played, DEFAULT_GAMES, effects.add, lambda games: half_width(effects.table(games, seatings))
    )
    plants, found = table_of(enumerate(names), plant=int, name=str), effects.table(sampled.games, seatings)
    table = with_verdicts(plants.join(found, on="plant", how="left", maintain_order="left").drop("plant"))
    rows = table["name", "score_effect", "low", "high", "verdict"].rows()
    figures = tuple(Figure("plant_effect", *row) for row in rows)
    summary = {"plantarium_turned_on": turned_on} | sampled.summary
    return Answer(options, setup, sampled.games, {"plants": table}, summary, figures)
