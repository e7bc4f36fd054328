"""Compiled experiments: what is done with each game of a run."""
