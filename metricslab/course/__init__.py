"""The command line: start, progress, summary and quiz."""

from metricslab.course.command_line import main

__all__ = ["main"]
