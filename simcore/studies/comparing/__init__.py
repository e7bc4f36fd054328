"""Versions of the rules on the same seeds: for `compare`, `sweep`, `sensitivity` and the workbench."""
