"""An exercise's cell that Python cannot run as it stands."""

import pytest

from metricslab.checking.cell_errors import with_answer_quoted
from metricslab.exercises import precision_recall as ex

CHECK = "ex.poi_precision.check"


@pytest.mark.parametrize(
    "cell",
    [
        f"answer = 67%\n{CHECK}(answer)",
        f"answer = 6÷9  # my guess\n{CHECK}(answer)\n",
        f"answer = 1\nanswer=two thirds\n\n{CHECK}(answer)",
        f"answer = 6 out of 9\n{CHECK}(answer)",
        f"{CHECK}(66.7%)",
    ],
)
def test_an_answer_that_is_not_python_is_marked(cell):
    namespace = {"ex": ex}
    code, _, last = with_answer_quoted(cell, namespace).strip().rpartition("\n")
    exec(code, namespace)
    assert eval(last, namespace).status == "correct"


@pytest.mark.parametrize(
    "cell",
    [
        f"answer = 6 / 9\n{CHECK}(answer)",
        f"answer = explorer\n{CHECK}(answer)",
        f"top = 6\nanswer = top / botom\n{CHECK}(answer)",
        f"top = 6%\nanswer = top\n{CHECK}(answer)",
        f"answer = (\n    6 / 9\n)\n{CHECK}(answer)",
        "answer = 67%\nanother.check(answer)",
    ],
)
def test_any_other_cell_is_left_as_it_is(cell):
    assert with_answer_quoted(cell, {"ex": ex, "another": object()}) == cell
