"""Why Humans Why?: each player keeps one ecosystem alive. `machine.py` has the round at a glance."""
