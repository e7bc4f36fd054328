"""The games: each has a rules schema, card tables, a state and one module per phase."""
