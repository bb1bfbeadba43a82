"""The command line. `app` declares the commands, and the other modules do their work."""

from whichway.cli.app import main

__all__ = ["main"]
