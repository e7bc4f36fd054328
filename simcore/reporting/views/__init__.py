"""One module per question, each with `present(answer) -> Presentation`."""
