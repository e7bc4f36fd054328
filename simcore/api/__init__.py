"""The public functions, and results that show and plot themselves."""
