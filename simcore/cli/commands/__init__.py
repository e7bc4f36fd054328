"""One module per command, holding a function of the same name. `simcore.cli.main` finds them.

A command that takes `**options` gets the shared flags, and returns the Result to be shown. Any other
prints through `simcore.reporting.terminal.say`, and may return an exit status. Its own flags bear the
names of the question's options, since reports rebuild the command from those. `--help` imports every
module here, so they import nothing heavy.
"""
