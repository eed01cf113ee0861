"""How much evidence, and how large a fault, it takes for the report to speak."""

FEW = 30  # below this, a proportion's interval can be wider than a third of the scale
LEAST_EXPECTED = 5  # the usual floor for a normal approximation to a count
SIGNIFICANCE = 0.05
WIDE_GAP = 0.1
WIDE_RATIO = 1.5


def shared_level(comparisons: int) -> float:
    """Bonferroni's rule: the chance of a false alarm is shared out among the comparisons."""
    return 1 - SIGNIFICANCE / max(comparisons, 1)


def matters(first: float, second: float) -> bool:
    """Whether two shares are far apart, as 0.5 and 0.65 are, and so are 0.01 and 0.02."""
    low, high = sorted((first, second))
    return high - low > WIDE_GAP or high > WIDE_RATIO * low or 1 - low > WIDE_RATIO * (1 - high)
