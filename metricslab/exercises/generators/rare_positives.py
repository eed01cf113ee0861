"""Practice on lesson 15, Rare positives and drift."""

from random import Random

from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes.odds import OF_CORRECTION, Shift, corrected, odds
from metricslab.exercises.workings import from_odds


@generator("rare_positives")
def corrected_forecast(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random, either_class=False)
    old, new = random.sample([5, 10, 20, 25, 30, 40, 60], 2)
    shift = Shift(
        random.choice([15, 20, 25, 30, 35, 40, 60, 70, 75, 80]) / 100, old / 100, new / 100
    )
    return Number(
        id,
        f"{scene.classifier} looks for {scene.story.positives}. Its forecasts are calibrated where "
        f"{old}% of {scene.items} are {scene.positive}. It is now used where {new}% are, and "
        f"nothing else has changed. What should a forecast of {shift.forecast:g} be corrected to?",
        data=shift,
        answer=corrected,
        mistakes=OF_CORRECTION,
        working=from_odds.correction,
        hints=[
            "Turn the forecast and both base rates into odds: p / (1 − p).",
            "Multiply the forecast's odds by the new base rate's odds, and divide by the old "
            "one's. Then go back to a probability: odds / (1 + odds).",
        ],
        worked=f"The forecast's odds are {odds(shift.forecast):.4f}. The factor is "
        f"({new}/{100 - new}) / ({old}/{100 - old}) = {shift.factor:.4f}. So the new odds are "
        f"{odds(shift.forecast) * shift.factor:.4f}, and their probability is "
        f"{corrected(shift):.4f}.",
        why="A change of base rate multiplies the odds of every forecast by the same factor.",
    )
