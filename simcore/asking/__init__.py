"""What all questions share: their options, their set-up, sampling, and ways of playing."""
