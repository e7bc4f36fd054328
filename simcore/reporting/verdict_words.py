"""Verdicts on cards in a designer's words, and the colour that each has wherever it is shown."""

_VERDICTS = {
    "cheap": ("too cheap", "wrong"),
    "dear": ("too dear", "wrong"),
    "dead": ("worthless even for free", "wrong"),
    "unpriceable": ("worth any price", "wrong"),
    "strong": ("too strong", "wrong"),
    "weak": ("too weak", "wrong"),
    "harsh": ("harsh", "wrong"),
    "first_pick": ("too strong as the free pick", "wrong"),
    "fair": ("fairly priced", "sound"),
    "ordinary": ("ordinary", "sound"),
    "unsure": ("too close to call", "open"),
    "withheld": ("withheld", "open"),
    "unmodelled": ("not modelled yet", "open"),
    "fixed": ("sets the scale", "open"),
    "unused": ("seldom bought", "open"),
    "swingy": ("depends on the round", "open"),
    "harmful": ("costs points", "plain"),
    "harms": ("costs points", "plain"),
    "helpful": ("gives points", "plain"),
    "helps": ("gives points", "plain"),
    "harmless": ("hardly matters", "plain"),
    "slight": ("hardly matters", "plain"),
}
WORDS = {verdict: words for verdict, (words, _) in _VERDICTS.items()}
_TONES = {key: tone for verdict, (words, tone) in _VERDICTS.items() for key in (verdict, words)}


def tone_of(verdict: str) -> str:
    """ "wrong", "sound", "open" or "plain", for a verdict or its words. Empty for any other."""
    return _TONES.get(verdict, "")
