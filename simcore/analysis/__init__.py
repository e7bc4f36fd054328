"""Frames to estimates. Nothing here prints or plots."""
