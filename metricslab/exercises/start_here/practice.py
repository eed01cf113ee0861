"""Practice on lesson 00, Start here."""

from random import Random

from metricslab.checking import Choice, Distractor, Number
from metricslab.checking.arithmetic import given
from metricslab.exercises import misconceptions
from metricslab.exercises.shared import scenarios
from metricslab.exercises.shared.from_counts import count
from metricslab.exercises.start_here import mistakes
from metricslab.learning.generator import ask_number, generator, pick_one

# Who is looked at, and what a flag is for.
_PEOPLE = [
    ("patients", "for a second test"),
    ("passengers", "for a bag search"),
    ("customers", "as likely to leave"),
    ("pupils", "for extra help"),
    ("drivers", "as too tired to drive"),
]


@generator
def left_unflagged(random: Random) -> Number:
    people, purpose = random.choice(_PEOPLE)
    total = random.randrange(40, 400, 5)
    flagged = random.randint(5, total // 3)
    return ask_number(
        f"A model looks at {total} {people}, and flags {flagged} of them {purpose}. "
        "How many does it leave unflagged?",
        data=flagged,
        answer=lambda flagged: total - flagged,
        mistakes=mistakes.of_unflagged(total),
        working=lambda flagged: count(
            f"Take the flagged {people} away from everyone. How many are left?",
            total - count(f"How many {people} are flagged?", flagged),
            most=total,
        ),
        hints=["Each person is either flagged or not."],
        worked=f"Take the flagged away from everyone: {total} − {flagged} = {total - flagged}.",
        why=f"Everyone is either flagged or not, so the two groups add up to {total}.",
    )


@generator
def flags_in_a_list(random: Random) -> Number:
    people, purpose = random.choice(_PEOPLE)
    size = random.randint(10, 18)
    flagged = random.randint(2, size - 2)
    y_pred = random.sample([1, 0], size, counts=[flagged, size - flagged])
    half = size // 2
    first, rest = sum(y_pred[:half]), sum(y_pred[half:])
    return ask_number(
        f"A model flags some {people} {purpose}. In its predictions, 1 means flagged and 0 means "
        f"not.\n\n```\ny_pred = {y_pred}\n```\n\nHow many {people} does it flag?",
        data=y_pred,
        answer=sum,
        mistakes=mistakes.OF_FLAGS,
        working=lambda _: count(
            "How many 1s are in the whole list?",
            count(f"How many 1s are in the first {half} places?", given(first))
            + count(f"How many 1s come after the first {half} places?", given(rest)),
            most=size,
        ),
        hints=["Each number in the list stands for one person. Count the 1s."],
        worked=f"Count the 1s in the first {half} places, and then in the rest: "
        f"{first} + {rest} = {flagged}.",
        why="Adding up 0s and 1s counts the 1s, so `sum(y_pred)` gives the same number.",
    )


@generator
def data_to_measure_on(random: Random) -> Choice:
    scenario = scenarios.draw_scenario(random, either_class=False)
    sets = dict(zip("ABC", random.sample(range(300, 1000, 50), 3), strict=True))
    first, second, unseen = random.sample(list(sets), 3)
    uses = {
        first: "The model learnt from it.",
        second: random.choice(
            [
                "It was added to the training data, and the model was then trained again.",
                "It was the test data at first, but then the model was trained on it too.",
                "The model got many of these wrong, so it was trained again with them.",
            ]
        ),
        unseen: random.choice(
            [
                "It was set aside before training began.",
                "It was collected after training had ended.",
                "It was meant for training, but was left out by accident.",
            ]
        ),
    }
    bullets = "\n".join(
        f"- Set {s} has {size} {scenario.items}. {uses[s]}" for s, size in sets.items()
    )
    seen = {
        f"Set {first}": f"The model has seen the answers for set {first}.",
        f"Set {second}": f"The model has now been trained on set {second} too.",
        "All three sets": "That is more data, but the model has seen the answers for "
        f"{sets[first] + sets[second]:,} of those {scenario.items}.",
    }
    return pick_one(
        f"{scenario.classifier} looks for {scenario.story.positives}. You have three sets of "
        f"{scenario.items} whose true classes are known.\n\n{bullets}\n\n"
        "On which should you measure how good the model is?",
        right=f"Set {unseen}",
        wrong=[
            Distractor(
                option,
                f"{fact} It could do well just by remembering.",
                misconceptions.scored_on_training_data,
            )
            for option, fact in seen.items()
        ],
        hints=["For each set, ask whether the model has ever learnt from it."],
        worked=f"The model has learnt from sets {first} and {second}. Only set {unseen} is new to "
        "it.",
        why=f"That set is new to the model, like the {scenario.items} that it will meet in real "
        "use.",
    )


@generator
def best_on_new_cases(random: Random) -> Choice | None:
    scenario = scenarios.draw_scenario(random, either_class=False)
    models = scenarios.MODELS
    on_test = dict(zip(models, random.sample(range(68, 93, 4), 3), strict=True))
    on_training = {model: random.randint(on_test[model] + 1, 100) for model in models}
    if len(set(on_training.values())) < len(models):
        return None
    best = max(models, key=on_test.__getitem__)
    best_in_training = max(models, key=on_training.__getitem__)
    if best == best_in_training and random.random() < 0.7:
        return None

    def distractor(model: str) -> Distractor:
        if model == best_in_training:
            return Distractor(
                model,
                f"Its {on_training[model]}% is on {scenario.items} whose answers it has seen. It "
                "may only have memorised them.",
                misconceptions.scored_on_training_data,
            )
        return Distractor(
            model,
            f"It gets {on_test[model]}% right on {scenario.items} that are new to it. Does another "
            "model do better there?",
        )

    rows = [[model, f"{on_training[model]}%", f"{on_test[model]}%"] for model in models]
    return pick_one(
        f"Three models look for {scenario.story.positives}. They learnt from the same training "
        f"data, and were then tried on the same test data of {random.randrange(2000, 6000, 500):,} "
        f"other {scenario.items}. The table shows the share that each got right.\n\n"
        f"{scenarios.table([['', 'training data', 'test data'], *rows])}\n\n"
        f"Which should you expect to get the most right on next month's {scenario.items}?",
        right=best,
        wrong=[distractor(model) for model in models if model != best],
        hints=[
            f"Next month's {scenario.items} will be new to the models. Which column is like that?"
        ],
        worked=f"Only the test data was new to the models. {best} did best there, with "
        f"{on_test[best]}%.",
        why="A result on the training data says little about anything else.",
    )
