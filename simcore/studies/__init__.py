"""One module per question, driving runs and analyses."""
