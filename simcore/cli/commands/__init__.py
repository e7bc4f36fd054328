"""The commands that play no games: one module each, holding a function of the same name.

It prints through `simcore.reporting.terminal.say`, and may return an exit status. `--help` imports every
module here, so they import nothing heavy.
"""
