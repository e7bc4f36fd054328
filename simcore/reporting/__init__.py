"""Estimates to words, tables, plots and pages."""
