"""Chunks of games, played through joblib and kept as Parquet."""
