"""The Python that the browser loads: Pyodide, numpy, the package and what runs a page's cells."""

import hashlib
import shutil
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module, metadata
from pathlib import Path

from website.npm import HERE, call

# The platform and Python are those of the Pyodide in package.json. That stays at 314.0.7, the last
# to avoid wasm-gc on iPhones and iPads, where it crashes iOS 18.
NUMPY, PLATFORM, PYTHON = "numpy==2.6.0", "pyemscripten_2026_0_wasm32", "3.14"
_PURE = {"markdown_it": "markdown-it-py", "mdurl": "mdurl", "traitlets": "traitlets"}
_FOR_THE_READER = {"charset_normalizer": "charset-normalizer"}
_UNUSED_FOLDERS = {"tests", "__pycache__", "f2py", "include", "cli", "authoring"}
_UNUSED_KINDS = {".pyi", ".a", ".pxd", ".pyx"}


def add_python(
    work: Path, site: Path, lessons: dict[str, bytes]
) -> dict[str, dict[str, str | int]]:
    """Returns each file's address and size. A name changes only when its contents do.

    `lessons` has the files of the folder that Python takes for the learner's.
    """
    given = {f"website/kernel/{name}": data for name, data in lessons.items()}
    write_zip(work / "packages.zip", dict(_packages(work)) | given)
    pyodide = work / "node_modules" / "pyodide"
    compiled = work / "compiled"
    call("node", "node/compile.js", compiled, folder=work)
    for name, source in {
        "stdlib": pyodide / "python_stdlib.zip",
        "packages": work / "packages.zip",
    }.items():
        with zipfile.ZipFile(source) as archive:
            files = {member: archive.read(member) for member in archive.namelist()}
        files |= dict(_files_in(compiled / name))
        write_zip(
            work / f"{name}.zip", {n: data for n, data in files.items() if f"{n}c" not in files}
        )
    (site / "python").mkdir(exist_ok=True)
    sources = {
        "wasm": pyodide / "pyodide.asm.wasm",
        "stdlib": work / "stdlib.zip",
        "packages": work / "packages.zip",
    }
    return {name: _published(source, name, site) for name, source in sources.items()}


def add_values(work: Path, site: Path, values: dict[str, bytes]) -> dict[str, str | int]:
    """A page's values come with Python, so that no cell has to wait for the network."""
    write_zip(work / "values.zip", values)
    return _published(work / "values.zip", "values", site)


def reader_libraries() -> dict[str, bytes]:
    """Their Python alone: what was compiled for this computer is of no use in a browser."""
    return {
        f"{name}/{path}": data
        for name in _FOR_THE_READER
        for path, data in _files_in(Path(import_module(name).__path__[0]))
        if path.endswith(".py") and _UNUSED_FOLDERS.isdisjoint(Path(path).parts)
    }


def _published(source: Path, name: str, site: Path) -> dict[str, str | int]:
    address = f"python/{name}-{hashlib.sha256(source.read_bytes()).hexdigest()[:10]}{source.suffix}"
    shutil.copy(source, site / address)
    return {"address": address, "bytes": source.stat().st_size}


def _packages(work: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(numpy_wheel(work)) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist() if name[-1] != "/"}
    for name in ("metricslab", *_PURE):
        folder = Path(import_module(name).__path__[0])
        files |= {f"{name}/{path}": data for path, data in _files_in(folder)}
    files |= {f"website/kernel/{path}": data for path, data in _files_in(HERE / "kernel")}
    for name, data in files.items():
        if _UNUSED_FOLDERS.isdisjoint(Path(name).parts) and Path(name).suffix not in _UNUSED_KINDS:
            yield name, data


def numpy_wheel(work: Path) -> Path:
    """Download numpy's own build for the browser."""
    wheels = work / "numpy"
    target = ("--platform", PLATFORM, "--python-version", PYTHON, "--only-binary", ":all:")
    pip = (sys.executable, "-m", "pip")
    call(*pip, "download", "--no-deps", *target, "--dest", wheels, NUMPY, folder=work)
    return next(wheels.glob("*.whl"))


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        if path.is_file():
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """With no dates, so that the same files give the same archive."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)


def licences(work: Path) -> dict[str, str]:
    """Those of the Python packages."""
    with zipfile.ZipFile(work / "packages.zip") as archive:
        names = [name for name in archive.namelist() if ".dist-info/licenses/" in name]
        texts = {NUMPY: "\n\n".join(archive.read(name).decode() for name in names)}
    for name in (_PURE | _FOR_THE_READER).values():
        files = [file for file in metadata.files(name) or () if "LICENSE" in file.name]
        texts[f"{name} {metadata.version(name)}"] = "\n\n".join(f.read_text("utf-8") for f in files)
    return texts
