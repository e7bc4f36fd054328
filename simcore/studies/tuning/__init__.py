"""The searches behind `tune` and `adapt`, and the files that `tune` writes."""
