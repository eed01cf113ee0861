"""Break a package in small ways, one at a time, and list the breaks that its tests do not notice.

    python scripts/mutate.py core                               # against tests/core
    python scripts/mutate.py core curves.py metrics.py:17,23    # only these files, or lines
    python scripts/mutate.py exercises f1/mistakes.py           # against the lessons' own tests

It works on a scratch copy, on one core, and needs `os.fork` (Linux or macOS).
"""

import argparse
import ast
import compileall
import contextlib
import gc
import importlib.util
import os
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import pytest
from _pytest.config import default_plugins

ROOT = Path(__file__).resolve().parent.parent
# Imported once, before forking, so that no mutant pays for them.
HEAVY_IMPORTS = ["hypothesis.strategies", "pandas", "polars", "scipy.stats", "sklearn.calibration"]
HEAVY_IMPORTS += [f"_pytest.{plugin}" for plugin in default_plugins]
PYTEST_OPTIONS = [
    "-xq",
    "--tb=no",
    "--assert=plain",
    "-p",
    "no:cacheprovider",
    "-p",
    "xdist",
    "-n0",
]
MAX_BYTES = 4 * 2**30  # a broken limit must not take the whole machine

OPERATORS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult, ast.Mod: ast.FloorDiv, ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr, ast.And: ast.Or, ast.Or: ast.And,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.In: ast.NotIn, ast.NotIn: ast.In,
}  # fmt: skip
OPPOSITES = [
    ("min", "max"), ("any", "all"), ("argmin", "argmax"), ("left", "right"),
    ("tp", "tn"), ("fp", "fn"), ("floor", "ceil"),
]  # fmt: skip
WORDS = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}


def changes(node: ast.AST) -> Iterator[tuple[str, object]]:
    """The ways to break one node, each as a field and its new value."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in OPERATORS:
            yield "op", OPERATORS[type(op)]()
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                yield "ops", [*ops[:i], OPERATORS[type(op)](), *ops[i + 1 :]]
        case ast.UnaryOp(op=op, operand=operand):
            yield "operand", ast.UnaryOp(op, operand)  # applied twice, it cancels
        case ast.Constant(value=bool(value)):
            yield "value", not value
        case ast.Constant(value=int(value)):
            yield "value", value + 1
        case ast.Constant(value=float(value)):
            yield "value", value * 2 or 1.0
            if 0 < value < 0.01:  # a tolerance
                yield "value", 0.0
                yield "value", value**0.25
        case ast.Constant(value=str(word)) if word in WORDS:
            yield "value", WORDS[word]
        case ast.Attribute(attr=word) if word in WORDS:
            yield "attr", WORDS[word]
        case ast.Name(id=word, ctx=ast.Load()) if word in WORDS:
            yield "id", WORDS[word]


def mutants(source: str) -> Iterator[tuple[int, str, str]]:
    """Each mutant's line, a description of its change, and its whole source."""
    tree = ast.parse(source)
    nodes = [node for node in ast.walk(tree) if hasattr(node, "lineno")]
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        for field, value in changes(node):
            original, before = getattr(node, field), ast.unparse(node)
            setattr(node, field, value)
            change = f"column {node.col_offset + 1}: {before:.70} -> {ast.unparse(node):.70}"
            yield node.lineno, change, ast.unparse(tree)
            setattr(node, field, original)


class RecentKillersFirst:
    """A pytest plugin: a test that caught one mutant is likely to catch its neighbour."""

    def __init__(self, log: Path) -> None:
        self.log = log

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        killers = self.log.read_text(encoding="utf-8").splitlines()
        recency = {name: place for place, name in enumerate(killers, start=1)}
        items.sort(key=lambda item: -recency.get(item.nodeid, 0))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            with self.log.open("a", encoding="utf-8") as file:
                print(report.nodeid, file=file)


def run_tests(arguments: list[str], seconds: int, *, quiet: bool = True) -> str:
    """Run pytest in a fork, until its first failure, and say how the code fared."""
    if (child := os.fork()) == 0:
        try:
            if quiet:
                for stream in (sys.stdout, sys.stderr):
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            signal.alarm(seconds)
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
            fate = pytest.main(PYTEST_OPTIONS + arguments, [RecentKillersFirst(Path("killers"))])
            sys.stdout.flush()
            os._exit(fate)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {0: "survived", -signal.SIGALRM: "timed out"}.get(status, "killed")


def mutate(files: dict[Path, list[str]], arguments: list[str]) -> Counter[str]:
    """Try every mutant of these files (or of their listed lines), and print the survivors."""
    start = time.monotonic()
    if run_tests(arguments, seconds=600, quiet=False) != "survived":
        sys.exit("The tests must pass before anything is broken.")
    seconds = round(10 + 5 * (time.monotonic() - start))
    fates: Counter[str] = Counter()
    for path, lines in files.items():
        source = path.read_text(encoding="utf-8")
        Path(importlib.util.cache_from_source(str(path))).unlink()
        for line, change, mutant in mutants(source):
            if lines and str(line) not in lines:
                continue
            path.write_text(mutant, encoding="utf-8")
            fate = run_tests(arguments, seconds)
            fates[fate] += 1
            if fate != "killed":
                print(f"{fate}: {path}:{line}, {change}", flush=True)
        path.write_text(source, encoding="utf-8")
        compileall.compile_file(path, quiet=1)
        print(f"After {path.name}: {dict(fates)}", flush=True)
    return fates


def tests_of(files: Iterable[Path], folder: Path) -> list[Path]:
    """Those of the files' own lessons, or of every lesson for what is shared, or the folder's."""
    if folder.name != "lessons":
        return [folder]
    topics = {path.parts[2] for path in files}
    if "shared" in topics:
        topics = {path.parent.name for path in Path("metricslab/exercises").glob("*/lesson.toml")}
    return [folder / f"test_{topic}.py" for topic in sorted(topics)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("package", help="a package of metricslab with a folder in tests/")
    parser.add_argument("files", nargs="*", help="the files to break (default: all)")
    parser.add_argument("-k", default="", help="run only the tests that match, as in pytest")
    options = parser.parse_intermixed_args()
    package, tests = Path("metricslab", options.package), Path("tests", options.package)
    tests = Path("tests", "lessons") if options.package == "exercises" else tests
    names = options.files or sorted(path.name for path in (ROOT / package).glob("*.py"))
    files = {package / name.split(":")[0]: re.findall(r"[:,](\d+)", name) for name in names}
    for path in (package, tests, *files):
        if not (ROOT / path).exists() or ".." in path.parts or path.is_absolute():
            parser.error(f"there is no {path} in this project")

    os.nice(10)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
    # Loading every installed plugin would cost more than most mutants do.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    # Python could take a cached mutant for the next one, which has the same size and time.
    sys.dont_write_bytecode = True
    for module in HEAVY_IMPORTS:
        importlib.import_module(module)
    gc.freeze()  # or each fork's garbage collector would walk through them all

    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for folder in ("metricslab", "tests", "scripts", "docs", "notebooks"):
            shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", ".")
        compileall.compile_dir(".", quiet=1)
        Path("killers").touch()
        sys.path.insert(0, scratch)
        fates = mutate(files, [*map(str, tests_of(files, tests)), "-k", options.k])
    print(f"{fates.total()} mutants: " + ", ".join(f"{n} {fate}" for fate, n in fates.items()))


if __name__ == "__main__":
    main()
