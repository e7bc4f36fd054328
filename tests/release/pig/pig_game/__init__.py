"""The dice game Pig, as a game for simcore."""
