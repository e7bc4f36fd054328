"""Self-play, knowing no game."""
