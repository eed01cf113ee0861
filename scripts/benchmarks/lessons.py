"""Each solved lesson from top to bottom on one core, against what fits on Binder. Linux only."""

import os
import re
import tempfile
import time

import nbformat
from nbclient import NotebookClient

from benchmarks import print_table
from metricslab.authoring.lesson_source import notebook, notebook_path
from metricslab.exercises import COURSE
from metricslab.learning.lesson import Lesson

SECONDS, MEGABYTES = 8, 350
PEAK_MEMORY = "print(open('/proc/self/status').read())"


def measure(lesson: Lesson) -> tuple[object, ...]:
    solved = notebook(lesson, solved=True)
    solved.cells.append(nbformat.v4.new_code_cell(PEAK_MEMORY))
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        NotebookClient(solved).execute(cwd=folder)
        seconds = time.perf_counter() - start
    megabytes = int(re.findall(r"VmHWM:\s+(\d+)", solved.cells[-1].outputs[0].text)[0]) * 1024 / 1e6
    return (
        lesson.name,
        f"{seconds:.1f} s ({seconds / SECONDS:.0%})",
        f"{megabytes:.0f} MB ({megabytes / MEGABYTES:.0%})",
        f"{notebook_path(lesson, solved=True).stat().st_size // 1000} kB",
        "yes" if seconds < SECONDS and megabytes < MEGABYTES else "NO",
    )


def run() -> None:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # the kernel inherits this
    header = ["Lesson", f"Time (of {SECONDS} s)", f"Peak (of {MEGABYTES} MB)", "Solved copy", "Met"]
    print_table(header, map(measure, COURSE.all_lessons))
    os.sched_setaffinity(0, cores)
