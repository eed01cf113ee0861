"""The benchmark's sections. Each module's `run()` prints Markdown tables of ratios and targets."""

import time
import timeit
from collections.abc import Callable, Iterable, Sequence


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """Seconds of CPU time for one call: the best of several batches of at least 0.2 s."""
    timer = timeit.Timer(work, timer=time.process_time)
    calls, first = timer.autorange()
    return min([first, *timer.repeat(repeats - 1, calls)]) / calls


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def at_least(ratio: float, target: float) -> tuple[str, str, str]:
    """The cells for a ratio, its floor, and whether it is met."""
    return f"{ratio:,.1f}x", f"at least {target:,}x", "yes" if ratio >= target else "NO"


def at_most(ratio: float, target: float) -> tuple[str, str, str]:
    """The cells for a ratio, its ceiling, and whether it is met."""
    return f"{ratio:,.2f}x", f"at most {target:,}x", "yes" if ratio <= target else "NO"


def under(amount: float, limit: float, unit: str) -> tuple[str, str, str]:
    """The cells for an amount, its ceiling, and whether it is met."""
    shown = f"{amount:,.{1 if amount < 100 else 0}f} {unit}"
    return shown, f"under {limit:,} {unit}", "yes" if amount < limit else "NO"
