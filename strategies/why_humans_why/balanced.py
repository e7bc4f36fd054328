from simcore.kit import Record, Row, Stream, Weight, Weights, strategy
from simcore.kit.why_humans_why import ARRANGING, BREEDING, BUYING, USING, View

from ._breeding import draft_breeding, feed, follow, is_lumpy, search_breeding
from ._choosing import choose_option
from ._dealing import arrange, choose_card
from ._drafts import Draft, Drafts
from ._economy import AS_NEEDED
from ._effects import Appraisals
from ._outlook import update_forecast

SHORT_SEARCH = 8  # lines of play
WEIGHTS = {
    "first": Weight(1, 0, 3, "How it prizes the points of the first order"),
    "second": Weight(1, 0, 3, "How it prizes the points of the second order"),
    "third": Weight(1, 0, 3, "How it prizes the points of the third order"),
    "patience": Weight(1, 0.3, 1.1, "What it makes of an animal's points one round later"),
    "cards": Weight(0.8, 0, 2, "The share of a card's estimated worth that it will pay; 0 never buys"),
    "margin": Weight(0, -3, 10, "The points that a purchase must gain beyond its price"),
    "spite": Weight(1, 0, 4, "What a point off the rivals' mean is worth, against one of its own"),
    "caution": Weight(1, 0, 6, "How it prizes shields and repelling"),
    "slot": Weight(1, 0, 4, "The points a round that it expects of a spare slot"),
}


class Notes(Record):
    planned: int  # the round that `plan` is for
    plan: Draft
    appraisals: Appraisals
    drafts: Drafts


@strategy("why-humans-why", weights=WEIGHTS, memory=Notes)
def balanced(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Notes) -> int:
    """Breeds what will score most by the end, and buys the cards whose effects repay their price."""
    if view.step <= BUYING:
        return choose_card(view, actions, weights, memory.appraisals)
    if view.step == ARRANGING:
        return arrange(view, actions, weights, memory.appraisals)
    if view.step == BREEDING:
        if memory.planned != view.turn:
            memory.planned = view.turn
            forecast = memory.appraisals.forecast
            update_forecast(view, view.seat, weights, forecast)
            if is_lumpy(forecast.economy):
                search_breeding(view, actions, weights, SHORT_SEARCH, False, memory.plan)
            else:
                draft_breeding(view, actions, weights, forecast, memory.drafts, memory.plan)
        return follow(view, actions, memory.plan)
    if view.step >= USING:
        return choose_option(view, actions, weights, memory.appraisals)
    return feed(view, actions, memory.plan.hunt if memory.planned == view.turn else AS_NEEDED)
