"""Whatever the built site holds has its notice in licences.txt."""

import json
import re
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
# Words from the terms of the MIT, BSD, Open Font and Mozilla licences.
TERMS = "(?i)permission is hereby granted|redistribution and use|permission to use|mozilla.org/MPL"
# A name inside Python's binary, and the holder or title that the library's notice must give.
COMPILED_IN = {
    b"PyInit__bz2": "Julian R Seward",
    b"PyInit__ctypes": "Anthony Green",
    b"PyInit__decimal": "Stefan Krah",
    b"PyInit__lzma": "liblzma",
    b"PyInit__sha2": "HACL* Contributors",
    b"PyInit__sqlite3": "SQLite",
    b"PyInit__zstd": "Meta Platforms",
    b"PyInit_pyexpat": "Clark Cooper",
    b"PyInit_zlib": "Mark Adler",
    b"emscripten_": "Emscripten authors",
    b"hiwire_": "github.com/pyodide/hiwire",
    b"mimalloc": "Daan Leijen",
}


@pytest.fixture(scope="module")
def notices(site):
    parts = re.split(r"(?m)^={80}\n(.+)\n", (site / "licences.txt").read_text("utf-8"))
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def notice(notices, name):
    (text,) = (text for title, text in notices.items() if re.match(rf"{name}([ =,]|$)", title))
    return text


def test_each_npm_package_has_its_terms(notices):
    locked = json.loads((ROOT / "website/package-lock.json").read_bytes())["packages"]
    names = [path.split("node_modules/")[-1] for path in locked if path and "esbuild" not in path]
    assert "workbox-core" in names
    assert [name for name in names if not re.search(TERMS, notice(notices, name))] == []
    assert "https://github.com/pyodide/pyodide" in notice(notices, "pyodide")


def test_each_python_package_has_its_terms(site, notices):
    folders = {
        name.split("/")[0]
        for archive in [*site.glob("python/packages-*"), *site.glob("python/values-*")]
        for name in zipfile.ZipFile(archive).namelist()
        if re.search(r"/.*\.pyc?$", name)
    }
    assert {"numpy", "charset_normalizer"} <= folders
    installed = metadata.packages_distributions()
    for folder in folders - {"metricslab", "website"}:
        assert re.search(TERMS, notice(notices, installed[folder][0])), folder


def test_python_and_what_is_compiled_into_it(site, notices):
    (wasm,) = (file.read_bytes() for file in site.glob("python/*.wasm"))
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in notices["Python"]
    text = notices["Python"] + notice(notices, "pyodide")
    for sign, holder in COMPILED_IN.items():
        assert sign in wasm
        assert holder in text
    assert b"PyInit__hashlib" not in wasm, "OpenSSL now needs a notice"


def test_each_font_has_its_terms(site, notices):
    for font in site.glob("assets/fonts/*"):
        family = re.split(r"-(?:latin|[A-Z])", font.name)[0]
        is_maths = family.startswith("KaTeX")
        text = notice(notices, "KaTeX's fonts" if is_maths else f"@fontsource-variable/{family}")
        assert "SIL OPEN FONT LICENSE Version 1.1" in text
        assert family in text or not is_maths
    pictures = "".join(file.read_text("utf-8") for file in site.rglob("*.svg"))
    assert set(re.findall(r'<path id="([A-Z][a-z]+[A-Z][a-z])\w*-', pictures)) == {"DejaVu"}
    assert not re.search(r'id="(STIX|Cm)', pictures)
    assert "Bitstream" in notice(notices, "The DejaVu fonts")


def test_each_data_set_is_credited(notices):
    own = [file.stem for file in (ROOT / "metricslab/datasets/csv").iterdir()]
    lessons = "".join(file.read_text("utf-8") for file in (ROOT / "notebooks/source").glob("*.py"))
    borrowed = re.findall(r"from sklearn.datasets import (?:load|fetch)_(\w+)", lessons)
    assert "breast_cancer" in borrowed
    credits = notices["metricslab"].lower().replace("_", " ")
    assert [name for name in own + borrowed if name.replace("_", " ") not in credits] == []
