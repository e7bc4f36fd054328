"""Formulas in the cells of a table, for any game: read, packed as steps, and put into words."""
