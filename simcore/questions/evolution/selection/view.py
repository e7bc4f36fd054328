"""Traits in depth."""

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.evolution.selection import lives as trait_lives
from simcore.questions.evolution.selection import pairs as trait_pairs
from simcore.questions.evolution.traits import view as traits_view
from simcore.questions.evolution.traits.charts import AXIS, EffectDots
from simcore.questions.evolution.traits.estimates import GAP
from simcore.questions.evolution.traits.panel import EFFECT, POINTS, TESTED, TRAIT
from simcore.reporting.charts import Bars, Curves, HeatMap
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Severity, Table, presents, ranged
from simcore.reporting.provenance import who
from simcore.reporting.text import BANDS, BARS, BOUNDS, listing, text_of
from simcore.stats.tables import highest_first, pair_grid
from simcore.stats.verdicts import FEWEST_GAMES

CLAIMS = {"keeps_good": "Good mutations", "weeds_out_bad": "Bad mutations", "good_over_bad": "Good less bad"}
STEPS = {
    "revealed": "Revealed",
    "placed": "With a species to take it",
    "kept": "Kept by its owner",
    "survived": "Its species did not die out",
}
OPENINGS: dict[str, tuple[str, Severity]] = {
    "holds": ("holds", "good"),
    "partly": ("holds only in part", "warning"),
    "fails": ("does not hold", "warning"),
    "unsure": ("can't be settled from these games", "note"),
}
KILLERS = {"starved": "hunger", "eaten": "hunters", "eaten_by_plant": "carnivorous plants"}
KILLERS |= {"effect": "traits' effects"}


@presents("Traits in depth")
def present(answer: Answer) -> Parts:
    parts = {"claim": _claim, "survival": _survival, "pairs": _pairs}
    parts |= {"turns": _turns, "players": _players, "strategies": _strategies}
    for part in answer.summary["parts"]:
        yield from parts[part](answer)
    yield from traits_view.mark_findings(answer)


def _claim(answer: Answer) -> Parts:
    claim, steps, traits = (answer.tables[name] for name in ("claim", "claim_steps", "claim_traits"))
    if not answer.withheld:
        yield from _claim_findings(answer, claim, steps, traits)
    label = "Change in its species' survival"
    columns = [
        Column("name", "Kind"),
        Column("survival_effect", label, "+.1%", BOUNDS),
        Column("verdict", "The claim"),
    ]
    claim = claim.with_columns(pl.col("name").replace(CLAIMS))
    yield Table("Caused: what a kept mutation does, against a blank", claim, columns)
    columns = [Column("step"), ranged("bad_share", "Bad share", ".1%"), ranged("change", "Change", "+.1%")]
    steps = steps.with_columns(pl.col("step").replace(STEPS))
    yield Table("Observed: where bad mutations are lost", steps, columns)
    columns = [TRAIT, ranged("survival_effect", label, "+.1%"), Column("verdict"), TESTED]
    traits = highest_first(traits, "survival_effect")
    yield Table("Caused: what each kept mutation does", traits, columns, detail=True)
    kind = (
        pl.when(~pl.col("modelled"))
        .then("verdict")
        .when("negative")
        .then(pl.lit("bad (negative)"))
        .otherwise(pl.lit("good"))
    )
    axis = "Change in the species' chance of living to the end"
    dots = EffectDots(traits.with_columns(kind=kind), value="survival_effect", axis=axis, series="kind")
    caption = f"{BARS} If the claim holds, good traits lie right of the line and bad ones left."
    yield Plot("claim", "What selection makes of each mutation", dots, caption)
    yield (
        "The claim is judged on plays in which the card stayed on the chosen species, so an owner's "
        "declining plays no part. Bad mutations are the negative traits, and traits are weighted by their "
        f"copies. A change of {100 * trait_lives.MATTERS:g} percentage points in survival is the least that "
        "counts."
    )


def _claim_findings(answer: Answer, claim: pl.DataFrame, steps: pl.DataFrame, traits: pl.DataFrame) -> Parts:
    good, bad, gap = claim.to_dicts()
    subject = "The authors' claim that selection keeps good mutations and weeds out bad ones"
    if gap["survival_effect"] is None:
        text = f"{subject} can't be tested: it needs games in which good and negative traits were kept."
        yield Finding(text, "Play more games, with negative traits and a strategy that plays traits.")
        return
    opening, severity = OPENINGS[answer.summary["verdict"]]
    text = (
        f"{subject} {opening}, with {who(answer.setup)} playing. Against a blank card, a good mutation "
        f"changes its species' chance of living to the end by {text_of(good, 'survival_effect')}, and a bad "
        f"one by {text_of(bad, 'survival_effect')}: a gap of {text_of(gap, 'survival_effect')}."
    )
    spared = traits.filter("negative", pl.col("verdict") == "favoured")["name"]
    culled = traits.filter(~pl.col("negative"), pl.col("verdict") == "weeded out")["name"]
    text += f" Negative, yet favoured: {listing(spared)}." if len(spared) else ""
    text += f" Not negative, yet weeded out: {listing(culled)}." if len(culled) else ""
    yield Finding(text, "Play more games." if severity == "note" else "", severity)
    revealed, placed, kept, survived = steps.to_dicts()
    if survived["change"] is not None:
        yield Finding(
            f"Bad mutations are {revealed['bad_share']:.1%} of the cards revealed and "
            f"{survived['bad_share']:.1%} of those that last. Of that change, {text_of(kept, 'change')} "
            f"is owners declining them, {text_of(survived, 'change')} is species dying out later, and "
            f"{text_of(placed, 'change')} is cards that the rules turn into species."
        )


def _survival(answer: Answer) -> Parts:
    horizon, causes = trait_lives.HORIZON, answer.tables["causes"]
    lives = highest_first(answer.tables["survival"], "turns_lived", "alive_1")
    causes = causes.with_columns(pl.col("cause").replace(KILLERS))
    known = lives.drop_nulls("turns_lived").filter("modelled", pl.col("cards") >= FEWEST_GAMES).to_dicts()
    if len(known) > 1:
        longest, shortest = known[0], known[-1]
        killer = causes.filter(name=shortest["name"]).sort("share").tail(1).to_dicts()
        yield Finding(
            f"As observed, species last longest with {longest['name']}: they survive "
            f"{text_of(longest, 'turns_lived', '.2f')} of the {horizon} turns from gaining it. They go "
            f"soonest with {shortest['name']}: {text_of(shortest, 'turns_lived', '.2f')}"
            + "".join(f", and {row['share']:.0%} of those fall to {row['cause']}" for row in killer)
            + "."
        )
    alive = [Column(f"alive_{age}", f"Alive after {age}", ".0%") for age in range(1, horizon + 1)]
    columns = [TRAIT, ranged("turns_lived", f"Turns survived of {horizon}", ".2f"), *alive, Column("cards")]
    shares = [TRAIT, Column("cause"), Column("share", "", ".1%", BOUNDS), Column("extinctions")]
    yield Table("Observed: how long species last with each trait", lives, columns)
    yield Table("Observed: what kills a species' last animal", causes, shares, detail=True)
    curves = pl.concat(
        lives.select("name", age=age, alive=f"alive_{age}", low=f"alive_{age}_low", high=f"alive_{age}_high")
        for age in range(1, horizon + 1)
    )
    drawn = Curves(
        curves,
        "age",
        "alive",
        across_axis="Turns with the trait",
        axis="Still alive",
        format=".0%",
        series="name",
    )
    yield Plot("survival", "How long species last with each trait", drawn, BANDS)
    bars = Bars(causes, "name", "share", series="cause", axis="Share of extinctions", format=".0%")
    yield Plot("causes", "What kills species with each trait", bars, "By the death of the last animal.")
    yield (
        "Survival is counted from the turn that the card is gained. The game's end, or losing the trait, is "
        "not a death. Inherited traits are not followed. "
        "It is observed, so it also reflects the species that players put their traits on."
    )


def _pairs(answer: Answer) -> Parts:
    pairs = answer.tables["pairs"]
    flagged = highest_first(pairs.filter(pl.col("verdict").is_in(["more", "less"])), pl.col("points").abs())
    for word in ("more", "less"):
        rows = flagged.filter(verdict=word).to_dicts()
        named = (f"{row['name']} with {row['other']} ({row['points']:+.1f})" for row in rows)
        text = f"Worth {word} together on one species than apart, in points"
        yield from Finding.naming(text, named, most=4)
    if flagged.is_empty():
        unsure = pairs.is_empty() or "unsure" in pairs["verdict"]
        text = "No pair of traits is clearly worth more or less together than apart."
        yield Finding(text, "More games may show some." if unsure else "")
    columns = [TRAIT, Column("other", "With"), POINTS, EFFECT]
    yield Table("Pairs: the most that being together adds or takes", flagged.head(10), columns)
    yield Table("Every pair", pairs, [*columns, Column("verdict"), TESTED], detail=True)
    if names := list(dict.fromkeys([*pairs["name"], *pairs["other"]])):
        grid = pair_grid(pairs, "points", names)
        heat = HeatMap(grid, "name", "other", "points", axis="Points added", format="+.1f", reference=0)
        caption = "Blue pairs are worth more together, and brown ones less. Faint colours may be noise."
        yield Plot("pairs", "What being together adds", heat, caption)
    yield (
        "For pairs, the player reveals two cards on one species at once. The figure is how much more the two "
        "gain together than their separate gains added up. A pair is named if that is beyond chance, and at "
        f"least {trait_pairs.MATTERS} points."
    )


def _split(table: pl.DataFrame, group: str, opening: str, place: str, what: str) -> Parts:
    findings = list(traits_view.gap_findings(table, group, opening, place))
    text = f"No trait's worth clearly changes by {100 * GAP:g} percentage points or more with {what}."
    enough = table.filter(pl.col("forked_games") >= FEWEST_GAMES)[group].n_unique() > 1
    text = text if enough else f"There is too little to compare by {what}."
    yield from findings or [Finding(text, "More games may show a difference.")]
    columns = [TRAIT, Column(group), EFFECT, POINTS, TESTED]
    yield Table(f"Effects by {what}", table, columns, detail=True)


def _turns(answer: Answer) -> Parts:
    when = pl.when("last_turn").then(pl.lit("in the last turn")).otherwise(pl.lit("before the last turn"))
    stages, turns = answer.tables["by_last_turn"].with_columns(when=when), answer.tables["by_turn"]
    yield from _split(stages, "when", "Timing changes the worth of", "{}", "timing")
    yield Table("Effects by turn", turns, [TRAIT, Column("turn"), EFFECT, TESTED], detail=True)
    common = turns.filter(pl.col("forked_games") >= FEWEST_GAMES)
    curves = Curves(
        common, "turn", "effect", across_axis="Turn", axis=AXIS, format="+.1%", reference=0, series="name"
    )
    caption = f"{BANDS} Turns tested in fewer than {FEWEST_GAMES} games are left out."
    yield Plot("turns", "Effects by the turn of the reveal", curves, caption)


def _players(answer: Answer) -> Parts:
    table = answer.tables["by_players"]
    opening = "The number of players changes the worth of"
    yield from _split(table, "players", opening, "with {} players", "player count")
    dots = EffectDots(table.with_columns(who=pl.format("{} players", "players")), series="who")
    yield Plot("players", "Effects by player count", dots, BARS)
    if skipped := answer.summary["skipped_players"]:
        yield f"These rules can't be set up for {listing(skipped)} players, who are left out."


def _strategies(answer: Answer) -> Parts:
    table = answer.tables["by_strategy"]
    yield from _split(table, "strategy", "The strategies disagree on", "for {}", "strategy")
    yield from traits_view.seldom_findings(answer.tables["strategies"])
    yield Plot("strategies", "Effects by strategy", EffectDots(table, series="strategy"), BARS)
    yield "For the effects by strategy, each strategy fills every seat in games of its own."
