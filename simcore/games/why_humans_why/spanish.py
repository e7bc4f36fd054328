"""The Spanish names of the tables' columns and words. Those of formulas are in `names.py`."""

from simcore.games.why_humans_why.effects import EFFECTS

HEADERS = {
    "nombre": "name",
    "costo": "cost",
    "coste": "cost",
    "copias": "copies",
    "efecto": "effect",
    "orden": "order",
    "cantidad": "amount",
    "mazo": "deck",
    "cuándo": "when",
    "momento": "when",
    "rondas": "rounds",
    "objetivo": "target",
    "tablero": "board",
    "si": "if",
    "condición": "if",
    "uso": "use",
    "primera_ronda": "first_round",
    "aproximada": "approximate",
    "aproximado": "approximate",
}
ORDERS = {
    "producer": ("productor", "productores"),
    "first": ("primero", "primer", "primer_orden"),
    "second": ("segundo", "segundo_orden"),
    "third": ("tercero", "tercer", "tercer_orden"),
}
_REACTIONS = {"muere_de_hambre": "starves", "nace": "bred", "invade": "invades"}
WORDS = {
    **{word: order for order, words in ORDERS.items() for word in words},
    **{kind.spanish: kind.name for kind in EFFECTS.values()},
    **_REACTIONS,
    **{
        f"{words[0]}_{verb}": f"{order}_{ours}"
        for order, words in ORDERS.items()
        for verb, ours in _REACTIONS.items()
    },
    **{f"más_{word}": f"most_{order}" for order, words in ORDERS.items() for word in words},
    "ingresos": "income",
    "nada": "none",
    "temprano": "early",
    "I-IV": "early",
    "tardío": "late",
    "V-VII": "late",
    "inicio": "start",
    "antes_de_reproducir": "before_breeding",
    "antes_de_alimentar": "before_feeding",
    "después_de_alimentar": "after_feeding",
    "al_jugar": "played",
    "final": "end",
    "fin": "end",
    "evento": "event",
    "propio": "self",
    "otros": "others",
    "rivales": "others",
    "todos": "all",
    "izquierda": "left",
    "derecha": "right",
    "líder": "leader",
    "último": "last",
    "siempre": "always",
    "opcional": "may",
    "puede": "may",
    "una_vez": "once",
    "elige": "either",
    "marino": "marine",
    "andino": "andean",
    "amazónico": "amazon",
}
