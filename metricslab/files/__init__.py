"""Read a CSV file of predictions as people save it, for the command line and the website alike."""

from metricslab.files.column import Column
from metricslab.files.decoding import MAX_BYTES
from metricslab.files.messages import OptionError
from metricslab.files.predictions import PredictionsFile, read_predictions_file

__all__ = ["MAX_BYTES", "Column", "OptionError", "PredictionsFile", "read_predictions_file"]
