"""A study file's plan, checks and history: for `report` and `nightly`."""
