"""What the licences of the site's parts ask it to say. `notices/` has what no package carries."""

import json
from collections.abc import Iterator
from pathlib import Path

import matplotlib

from website import npm, python_runtime

_ROOT, _NOTICES = npm.HERE.parent, npm.HERE / "notices"
_KATEX_FONTS = """\
Copyright (c) 2009-2010, Design Science, Inc. (<www.mathjax.org>)
Copyright (c) 2014-2018 Khan Academy (<www.khanacademy.org>),
with Reserved Font Names {names}.

This Font Software is licensed under the SIL Open Font License, Version 1.1.

{licence}"""


def text(work: Path) -> str:
    packages = work / "node_modules"
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    licences = {
        "metricslab": _read(_ROOT / "LICENSE", _ROOT / "NOTICE"),
        **dict(_of_npm_packages(work)),
        "KaTeX's fonts": _of_katex_fonts(packages),
        "The DejaVu fonts, whose letters are drawn in the pictures": _read(
            fonts / "LICENSE_DEJAVU"
        ),
        "Python": _read(_NOTICES / "python.txt"),
        **python_runtime.licences(work),
    }
    sections = (f"{'=' * 80}\n{name}\n\n{words}" for name, words in licences.items())
    # The mark tells a browser that this is UTF-8, where the host does not.
    return "\n\n".join(["\N{BYTE ORDER MARK}Licences and data credits", *sections])


def _of_npm_packages(work: Path) -> Iterator[tuple[str, str]]:
    for folder, entry in json.loads((work / "package-lock.json").read_bytes())["packages"].items():
        if folder and not entry.get("dev"):
            name = folder.rpartition("node_modules/")[2]
            own = [file for file in (work / folder).iterdir() if file.stem.upper() == "LICENSE"]
            yield f"{name} {entry['version']}", _read(*own or [_NOTICES / f"{name}.txt"])


def _of_katex_fonts(packages: Path) -> str:
    """The package carries only the licence of its code. Each font names its own inside itself."""
    names = {font.name.partition("-")[0] for font in packages.glob("katex/dist/fonts/*.woff2")}
    inter = _read(packages / "@fontsource-variable/inter/LICENSE")
    licence = inter[inter.index("SIL OPEN FONT LICENSE Version 1.1") :]
    return _KATEX_FONTS.format(names=", ".join(sorted(names)), licence=licence)


def _read(*files: Path) -> str:
    return "\n".join(file.read_text("utf-8") for file in files)
