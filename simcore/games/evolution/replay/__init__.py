"""How a replay tells and draws Evolution."""
