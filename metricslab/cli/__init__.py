"""The command line: start, progress, report, summary and quiz."""

from metricslab.cli.command_line import main

__all__ = ["main"]
