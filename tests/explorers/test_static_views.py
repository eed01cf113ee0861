"""The PNG that stands in for an explorer where there is no kernel."""

import base64
import io
import subprocess
import sys

import numpy as np
import pytest
from explorers.examples import EXAMPLES
from jupyter_session import write_notebook
from matplotlib.colors import to_rgb
from PIL import Image

import metricslab as ml
from metricslab.core.palette import OUTCOME_COLOURS
from metricslab.explorers import MatrixExplorer

NO_WARNINGS_OF_OURS = pytest.mark.filterwarnings("error:::metricslab.*")


def picture(explorer):
    png = base64.b64decode(explorer._repr_mimebundle_()[0]["image/png"])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


@NO_WARNINGS_OF_OURS
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_display_has_a_widget_a_small_png_and_steady_text(name):
    data, metadata = EXAMPLES[name]()._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert 10_000 < len(data["image/png"]) < 100_000
    assert "Explorer(" in data["text/plain"]
    assert "0x" not in data["text/plain"]
    assert any(letter.isdigit() for letter in metadata["image/png"]["alt"])


def test_the_png_shows_the_current_frame():
    explorer = EXAMPLES["threshold"]()
    blue = np.round(255 * np.array(to_rgb(OUTCOME_COLOURS["tp"])))
    amounts = []
    for explorer.threshold in (1, 0.7, 0):
        amounts.append((picture(explorer) == blue).all(axis=-1).sum())
    assert amounts[0] < amounts[1] < amounts[2]


@NO_WARNINGS_OF_OURS
def test_words_are_never_parsed_as_mathematics():
    story = ml.Story(tp=r"$\nonsense{$", fp="<b>x</b>", fn="見逃し")
    assert picture(MatrixExplorer(ml.Counts(tp=1, fp=2, fn=3, tn=4), story=story)).size


def test_an_nbconvert_export_shows_pictures_options_and_verdicts_with_no_widget(tmp_path):
    cells = [
        "from metricslab.exercises import start_here as ex\nex.which_data.ask()",
        "ex.first_check.check(11)",
        "from metricslab.explorers import SkewExplorer\nSkewExplorer()",
    ]
    path = write_notebook(tmp_path / "lesson.ipynb", cells)
    subprocess.run([sys.executable, "-m", "nbconvert", "--execute", "--to=html", path], check=True)
    html = path.with_suffix(".html").read_text(encoding="utf-8")
    assert html.count('src="data:image/png;base64,') == 1
    assert "<li>the other 200</li>" in html
    assert "<strong>Correct.</strong>" in html
    assert "application/vnd.jupyter.widget" not in html
