from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import whole


class Health(Question):
    """Seat advantage, length, ties, margins, lead changes, comebacks, wipe-outs, and how much is luck."""

    names = ("health",)

    luck_games: int | None = option(
        whole(), "N", "Games to replay with each source of luck redrawn. Default: an eighth.", default=None
    )
