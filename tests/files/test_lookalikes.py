"""Rows that look like a title or a total and are not, and cells that look like ids."""

import pytest

from metricslab.files import read_predictions_file


def read(text):
    return read_predictions_file(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "truth,pred\ngood,good\npoor,poor\nfair,good\naverage,good\n",
        "file,truth,pred,note\na.jpg,bird,fish,\nb.jpg,cat,dog,\nc.jpg,dog,dog,\nd.jpg,cat,cat,2\n",
        "truth,pred,\nbird,fish,check\ncat,dog,\ndog,dog,\ncat,cat,\n",
    ],
)
def test_every_item_is_kept(text):
    file = read(text)
    assert (file.rows, file.notes) == (4, [])
    assert {"truth", "pred"} <= {column.name for column in file.columns}


def test_a_last_row_that_could_be_either_is_refused():
    with pytest.raises(ValueError, match=r"Line 4 .* an item or a row of totals"):
        read("word,spam,p\nfree,1,0.9\nhello,0,0.1\nall,0,0.5\n")


@pytest.mark.parametrize("spoilt", ["None", "4.01230E+15", "4E+15"])
def test_ids_that_would_join_strangers_are_refused(spoilt):
    file = read(f"y,p,card\n1,0.9,17\n0,0.1,{spoilt}\n")
    with pytest.raises(ValueError, match=r"Line 3, column 'card': .* is no id"):
        file.arguments(truth="y", score="p", clusters="card")
