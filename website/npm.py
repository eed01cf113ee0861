"""The build's steps that need Node: fetching, bundling and typesetting."""

import json
import shutil
import subprocess
from html import unescape
from pathlib import Path

from metricslab.checking import form
from metricslab.explorers.engine import widget
from metricslab.frontend.widget import SHARED
from website.prose import TEX

HERE = Path(__file__).parent


class BuildError(Exception):
    """Something that whoever builds the site can put right."""


def call(*command: str | Path, folder: Path, given: str = "") -> str:
    program = shutil.which(command[0])
    if program is None:
        raise BuildError(f"Building the website needs `{command[0]}`, which is not on PATH.")
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, input=given, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise BuildError(f"`{' '.join(map(str, command))}` failed:\n{done.stderr}")
    return done.stdout


def install(work: Path) -> None:
    """Put the locked packages in a scratch folder, beside copies of the scripts that use them."""
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, work)
    for name in ("browser", "node"):
        shutil.copytree(HERE / name, work / name, dirs_exist_ok=True)
    call(
        "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", folder=work
    )


def bundle(work: Path, assets: Path) -> None:
    """The site's scripts and styles, with those of the package's own forms and explorers."""
    views = work / "browser" / "package"
    views.mkdir(exist_ok=True)
    for name, source in {"form": form, "explorer": widget}.items():
        (views / f"{name}.js").write_text(source.SCRIPT, encoding="utf-8")
        (views / f"{name}.css").write_text(source.STYLES, encoding="utf-8")
    for name in ("checksum.js", "cover.css", "cover.js", "workfile.js"):
        shutil.copy(SHARED / name, views)
    call("node", "node/bundle.js", assets, folder=work)


def typeset(work: Path, pages: dict[str, str]) -> dict[str, str]:
    """The same pages with their mathematics as HTML, which needs no script to show it."""
    formulas = sorted({found for page in pages.values() for found in TEX.findall(page)})
    given = json.dumps([[kind == "block", unescape(tex)] for kind, tex in formulas])
    made = json.loads(call("node", "node/typeset.js", folder=work, given=given))
    html = dict(zip(formulas, made, strict=True))
    return {name: TEX.sub(lambda m: html[m[1], m[2]], page) for name, page in pages.items()}
