"""Stories that say what follows from each kind of error, so that a learner can weigh the two."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from metricslab.exercises.shared.scenarios import Scenario

Worse = Literal["false alarm", "miss", "neither"]

_MAIL = Scenario("A mail service", "emails", "spam", "genuine")
_PARTS = Scenario("A factory", "parts", "faulty", "good")
_REVIEWS = Scenario("An online shop", "reviews", "fake", "honest")
_COWS = Scenario("A farm", "cows", "sick", "healthy")
_PAYMENTS = Scenario("A bank", "payments", "fraudulent", "honest")
_APPLES = Scenario("A fruit packer", "apples", "bruised", "perfect")

_CONSEQUENCES: dict[Worse, dict[Scenario, str]] = {
    "false alarm": {
        _MAIL: "A flagged email is deleted before anyone sees it, even if it is a job offer. Spam "
        "that gets through takes a second to remove.",
        _PARTS: "A flagged part is destroyed, and each one is expensive. A faulty part that gets "
        "through is found by a later test, at little cost.",
        _REVIEWS: "The writer of a flagged review is banned for life. A fake review that stays is "
        "one among thousands, and changes little.",
        _COWS: "A flagged cow gets an expensive medicine, and its milk cannot be sold for a month. "
        "The illness is mild, and a cow that is not treated gets better in a few days.",
        _PAYMENTS: "A flagged payment closes the customer's account for a month. The payments are "
        "tiny, so a fraud that gets through costs almost nothing.",
    },
    "miss": {
        _MAIL: "A flagged email is still delivered, with a small warning. Spam with no warning "
        "often tricks people out of their savings.",
        _PARTS: "A flagged part gets a quick second check. A part that is not flagged goes "
        "straight into the brakes of a car.",
        _REVIEWS: "A flagged review is read by a clerk, which takes a minute. The shop pays a "
        "large fine for each fake review that stays.",
        _COWS: "A flagged cow gets a cheap, harmless test. A sick cow that is not found can infect "
        "the whole herd.",
        _PAYMENTS: "For a flagged payment, the customer just taps a button to confirm it. The "
        "payments are large, and the bank must repay any fraud that gets through.",
    },
    "neither": {
        _MAIL: "Flagged emails go to a second folder. Both folders are read every day, and moving "
        "an email either way takes one click.",
        _PARTS: "Throwing away a good part costs £4. Replacing a faulty part that was sold also "
        "costs £4.",
        _APPLES: "Flagged apples are made into juice. The packer loses 20p on a perfect apple that "
        "becomes juice, and 20p on a bruised apple that goes to a shop.",
        _PAYMENTS: "Blocking an honest payment costs the bank about £30. So does a fraud that gets "
        "through.",
    },
}
_VERDICTS: dict[Worse, str] = {
    "false alarm": "Here a wrong flag does much more harm than a miss.",
    "miss": "Here a miss does much more harm than a wrong flag.",
    "neither": "Here a miss and a wrong flag do the same harm.",
}


@dataclass(frozen=True)
class Job:
    """What a model is wanted for, and which of its errors is the worse."""

    scenario: Scenario
    worse: Worse

    @property
    def told(self) -> str:
        return (
            f"{self.scenario.classifier} needs a model to flag {self.scenario.story.positives}. "
            f"{_CONSEQUENCES[self.worse][self.scenario]}"
        )

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.worse]

    @property
    def weigh_the_errors(self) -> str:
        """Advice that leads to the verdict without giving it."""
        story = self.scenario.story
        return (
            f"Compare two harms: flagging one of the {story.negatives}, and missing one of the "
            f"{story.positives}."
        )


def draw_job(random: Random) -> Job:
    worse = random.choice(list(_CONSEQUENCES))
    return Job(random.choice(list(_CONSEQUENCES[worse])), worse)
