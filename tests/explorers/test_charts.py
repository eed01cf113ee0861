"""The pictures that a learner's function drives, which may give any numbers at all."""

import math

import pytest
from explorers.screen import Screen

from metricslab.explorers import charts


def test_each_says_what_it_shows():
    grouped = charts.bars({"test": {"men": 0.75, "women": 0.5}}, "Recall", baseline=0.25)
    assert Screen(grouped).readout == "test men 0.750. test women 0.500. baseline 0.250. "
    line = charts.plot("x", "y", lines={"ours": ([0, 1], [2, 4])})
    assert Screen(line).readout == "ours: x 0.00 to 1.00, y 2.00 to 4.00. "
    spread = charts.histograms({"redraws": [1, 3]}, "F1", intervals={"middle": (1.5, 2.5)})
    assert Screen(spread).readout == "middle: 1.50 to 2.50. redraws: 1.00 to 3.00. "
    tables = charts.heatmap({0: [[0, 12], [0, 8]], 0.5: [[9, 3], [2, 6]]})
    assert Screen(tables).readout == "9. 3. 2. 6. "


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [0, -3, 1e300, math.nan, math.inf])
def test_a_wrong_functions_numbers_can_still_be_drawn(value):
    for picture in (
        charts.bars({"a": value}, "Title"),
        charts.plot("x", "y", lines={"a": ([0, 1], [value] * 2)}, dots={"b": (value, value)}),
        charts.histograms({"a": [value] * 3}, "x", intervals={"b": (value, value)}),
        charts.heatmap({0: [[value] * 2] * 2, 1: [[value] * 2] * 2}),
    ):
        assert picture._repr_mimebundle_()[0]["image/png"]
