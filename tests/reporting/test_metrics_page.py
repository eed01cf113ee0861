import re
from pathlib import Path

import pytest
from sklearn import metrics

import metricslab as ml
from metricslab import datasets

PAGE = (Path(__file__).parents[2] / "docs" / "metrics.md").read_text(encoding="utf-8")
PAIRS = re.findall(r"\| `(ml\.[^`]+)` \| `([^`]+)` \|$", PAGE, re.MULTILINE)
LOANS, BLOCKS = datasets.credit(), datasets.page_blocks()


@pytest.mark.parametrize(("ours", "theirs"), PAIRS)
def test_each_scikit_learn_call_agrees_with_ours(ours, theirs):
    data = BLOCKS if "average=" in ours else LOANS
    names = {**vars(metrics), **vars(data), "ml": ml}
    assert eval(ours, names) == pytest.approx(eval(theirs, names))


def test_every_call_in_a_table_is_compared_but_the_one_that_has_no_twin():
    calls = re.findall(r"\| `(ml\.[^`]+)` \|", PAGE)
    assert set(calls) - set(dict(PAIRS)) == {"ml.precision_at_k(y_true, scores, k=50)"}


def test_every_label_metric_is_on_the_page():
    names = [name for name in ml.__all__ if "core.metrics" in getattr(ml, name).__module__]
    assert len(names) >= 12
    assert [name for name in names if f"`ml.{name}(" not in PAGE] == []
