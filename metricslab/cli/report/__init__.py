"""`metricslab report`: from a CSV file of predictions to a report."""

from metricslab.cli.report.command import run
from metricslab.cli.report.options import add_options

__all__ = ["add_options", "run"]
