"""Evolution's own questions. They alone may import it."""
