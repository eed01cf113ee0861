"""Practice on lesson 07, ROC and precision-recall curves."""

from functools import partial
from random import Random

import metricslab as ml
from metricslab.checking import Choice, Distractor, Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator, pick_one
from metricslab.exercises.mistakes import names, ranking
from metricslab.exercises.workings import from_scores


@generator("curves")
def auc(id: str, random: Random) -> Number | None:
    scene = scenes.draw_scene(random)
    told, y_true, scores = scenes.draw_ranking(random, scene, size=random.randint(6, 8))
    if y_true == sorted(y_true, reverse=True):
        return None  # a perfect ranking is so common that guessing 1 would pay
    wins = [y_true[place:].count(0) for place, truth in enumerate(y_true) if truth]
    return Number(
        id,
        f"{told}\n\nWhat is its AUC, with “{scene.positive}” as the positive class? "
        f"{scenes.AS_A_DECIMAL}",
        data=ranking.Scores(y_true, scores),
        answer=lambda data: ml.roc_auc(*data),
        mistakes=ranking.OF_AUC,
        working=lambda data: from_scores.auc(data, scene.story),
        hints=[
            "AUC is the share of (positive, negative) pairs in which the positive scores higher.",
            "For each positive, count the negatives below it.",
        ],
        worked="Count the negatives below each positive, and divide by the number of pairs: "
        f"({' + '.join(map(str, wins))}) / ({y_true.count(1)} × {y_true.count(0)}) = "
        f"{ml.roc_auc(y_true, scores):.4f}.",
        why="That is the share of pairs that it puts in the right order.",
    )


@generator("curves")
def average_precision(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random)
    told, y_true, scores = scenes.draw_ranking(random, scene, size=random.randint(6, 8))
    places = [place for place, truth in enumerate(y_true, 1) if truth]
    steps = " + ".join(f"{found}/{place}" for found, place in enumerate(places, 1))
    return Number(
        id,
        f"{told}\n\nWhat is its average precision for “{scene.positive}”? {scenes.AS_A_DECIMAL}",
        data=ranking.Scores(y_true, scores),
        answer=lambda data: ml.average_precision(*data),
        mistakes=ranking.OF_AVERAGE_PRECISION,
        working=lambda data: from_scores.average_precision(data, scene.story),
        hints=["Go down the list. At each positive, note the precision so far."],
        worked="The mean of the precisions at the positives is "
        f"({steps}) / {len(places)} = {ml.average_precision(y_true, scores):.4f}.",
        why="Each positive counts at the precision with which it is found.",
    )


def _draw_tenths(random: Random, positives: int, negatives: int) -> ranking.Scores:
    """Scores of one decimal, each class from its highest down. The classes may share a score."""
    tenths = [
        *sorted(random.sample(range(3, 10), positives), reverse=True),
        *sorted(random.sample(range(1, 9), negatives), reverse=True),
    ]
    return ranking.Scores([1] * positives + [0] * negatives, [tenth / 10 for tenth in tenths])


def _tell_by_class(scene: scenes.Scene, s: ranking.Scores) -> str:
    positives, negatives = (", ".join(map(str, s.of_class(label))) for label in (1, 0))
    return (
        f"{scene.classifier} gives these scores to {len(s.scores)} {scene.items}. The positive "
        f"class is “{scene.positive}”, and a higher score means more likely to be positive.\n\n"
        f"- Really {scene.positive}: {positives}\n- Really {scene.negative}: {negatives}"
    )


_OF_PAIRING = ranking.of_pairing(
    "That compares the first positive with the first negative, the second with the second, and so "
    "on. Each positive must meet every negative."
)


@generator("curves")
def auc_from_two_lists(id: str, random: Random) -> Number | None:
    scene = scenes.draw_scene(random)
    s = _draw_tenths(random, *random.choice([(3, 3), (4, 4), (3, 4), (3, 5)]))
    positives, negatives = s.of_class(1), s.of_class(0)
    wins = sum(p > n for p in positives for n in negatives)
    ties = sum(p in negatives for p in positives)
    area = (wins + ties / 2) / (len(positives) * len(negatives))
    if not ties or area <= 0.5:
        return None
    return Number(
        id,
        f"{_tell_by_class(scene, s)}\n\nWhat is its AUC? {scenes.AS_A_DECIMAL}",
        data=s,
        answer=lambda s: ml.roc_auc(*s),
        mistakes=[
            *ranking.OF_TIES,
            *ranking.OF_AUC,
            *(_OF_PAIRING if len(positives) == len(negatives) else ()),
        ],
        working=partial(from_scores.auc_with_ties, story=scene.story),
        hints=[
            "Compare every positive with every negative.",
            "A pair gets 1 point if the positive scores higher, and half a point for a tie.",
        ],
        worked=f"The positive scores higher in {wins} pairs, and ties in {ties}. Divide the points "
        f"by the number of pairs: ({wins} + {ties} × 0.5) / ({len(positives)} × {len(negatives)}) "
        f"= {area:.4f}.",
        why="With a tie you could only guess which is the positive, so it gets half a point.",
    )


@generator("curves")
def roc_point(id: str, random: Random) -> Choice | None:
    scene = scenes.draw_scene(random)
    story, s = scene.story, _draw_tenths(random, *random.choice([(3, 5), (4, 5), (5, 4), (4, 6)]))
    threshold = random.choice(s.scores)
    curve = ml.sweep(*s)
    c, above = curve.at(threshold), curve.at(threshold + 0.05)
    across, up = ml.false_positive_rate(c), ml.recall(c)

    def point(across: float, up: float) -> str:
        return f"{across:.2f} across, {up:.2f} up"

    rival, feedback, name = random.choice(
        [
            (
                (ml.specificity(c), up),
                f"That uses the share of the {story.negatives} that are *not* flagged, which is "
                "the specificity.",
                names.SPECIFICITY_FOR_FALSE_POSITIVE_RATE,
            ),
            (
                (ml.false_positive_rate(above), ml.recall(above)),
                f"That leaves out a score of exactly {threshold}. A score equal to the threshold "
                "is flagged too.",
                names.STRICT_COMPARISON,
            ),
            (
                (c.fp / c.total, c.tp / c.total),
                f"That divides both counts by all {c.total} {scene.items}. Divide each count by "
                "the size of its own class.",
                names.DIVIDED_BY_EVERYONE,
            ),
        ]
    )
    # The rival comes both ways round too, or the options would show which numbers are right.
    axes = "Check the axes: which class moves the curve across?"
    wrong = [
        Distractor(
            point(up, across), f"Those are the right numbers. {axes}", ranking.AXES_EXCHANGED
        ),
        Distractor(point(*rival), feedback, name),
        Distractor(point(*rival[::-1]), f"{feedback} {axes}", name),
    ]
    if not 0 < across < up < 1 or len({point(across, up), *(d.pick for d in wrong)}) <= len(wrong):
        return None
    return pick_one(
        id,
        random,
        f"{_tell_by_class(scene, s)}\n\nIt flags every score of {threshold} or more. Which point "
        "on its ROC curve is that?",
        right=point(across, up),
        wrong=wrong,
        hints=[
            "Count the flags in each class.",
            "Go across by the false positive rate, and up by recall.",
        ],
        worked=f"It flags {c.fp} of the {c.negatives} {story.negatives}, so go across by "
        f"{c.fp}/{c.negatives} = {across:.2f}. It flags {c.tp} of the {c.positives} "
        f"{story.positives}, so go up by {c.tp}/{c.positives} = {up:.2f}.",
        why="Each axis is the share of one class that is flagged.",
    )


@generator("curves")
def one_score_for_all(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random, either_class=False)
    size = random.choice([400, 500, 800, 1000, 2000, 5000])
    positives = random.randint(size // 10, size * 2 // 5)
    return Number(
        id,
        f"{scene.classifier} should give higher scores to {scene.story.positives}. Because of a "
        f"bug, it gives the same score to all {size:,} {scene.items} in a test. Of these, "
        f"{positives:,} are {scene.positive}. What is its average precision? {scenes.AS_A_DECIMAL}",
        data=ml.Counts(tp=positives, fp=size - positives, fn=0, tn=0),
        answer=ml.precision,
        mistakes=ranking.of_one_score(
            scene.story, a_positive=f"one of the {scene.story.positives}", negative=scene.negative
        ),
        working=partial(from_scores.one_score, story=scene.story),
        hints=[
            "With one score for all, a threshold flags everything or nothing.",
            "So every positive is found at the same precision. What is it?",
        ],
        worked=f"To flag any of the {scene.story.positives}, it must flag all the {scene.items}: "
        f"{positives:,}/{size:,} = {positives / size:.4f}.",
        why="The baseline for average precision is the base rate.",
    )


_AP_FALLS = "AUC stays the same, and average precision falls"
_AP_RISES = "AUC stays the same, and average precision rises"
_BOTH_STAY = "AUC and average precision both stay the same"
_BOTH_FALL = "AUC falls, and average precision falls too"
_BOTH_RISE = "AUC rises, and average precision rises as well"


def _new_class_sizes(random: Random, scene: scenes.Scene) -> tuple[str, str, list[Distractor], str]:
    """A change, the right option, the wrong ones, and the solution."""
    story, times = scene.story, random.choice([2, 3, 4, 5, 10])
    is_rarer = random.random() < 0.5
    grown, kept = (story.negatives, story.positives)[:: 1 if is_rarer else -1]
    right, opposite = (_AP_FALLS, _AP_RISES)[:: 1 if is_rarer else -1]
    flags = "false alarms" if is_rarer else "right flags"
    more = f"Each threshold gives {times} times as many {flags}"
    wrong = [
        Distractor(opposite, f"{more}. Which way does that move its precision?"),
        Distractor(_BOTH_STAY, f"{more}. What does that do to precision?", names.BASE_RATE_IGNORED),
        *(
            Distractor(
                option,
                f"{more}, but out of {times} times as many {grown}. Does its point on the ROC "
                "curve move?",
                ranking.AUC_BY_BASE_RATE,
            )
            for option in (_BOTH_FALL, _BOTH_RISE)
        ),
    ]
    return (
        f"A second test has the same number of {kept}, and {times} times as many {grown}. The "
        "model scores each class just as it did before.",
        right,
        wrong,
        "Each threshold flags the same share of each class as before, so the ROC curve does not "
        f"move. {more}, so precision {'falls' if is_rarer else 'rises'}.",
    )


def _new_scale(random: Random, scene: scenes.Scene) -> tuple[str, str, list[Distractor], str]:
    """The same, for a change to the size of the scores."""
    change = random.choice(["divides", "multiplies"])
    wrong = [
        *(
            Distractor(
                option,
                "Average precision goes down the ranking, and stops at each positive. Do any of "
                f"the {scene.items} change places?",
            )
            for option in (_AP_FALLS, _AP_RISES)
        ),
        *(
            Distractor(
                option,
                "A pair that is only just in the right order counts as much as any other. Do any "
                "pairs change their order?",
                ranking.AUC_BY_SIZE,
            )
            for option in (_BOTH_FALL, _BOTH_RISE)
        ),
    ]
    return (
        f"A colleague {change} every score by {random.choice([2, 5, 10, 100])}, and measures both "
        f"again on the same {scene.items}.",
        _BOTH_STAY,
        wrong,
        f"The {scene.items} stay in the same order, and both numbers depend only on that order.",
    )


@generator("curves")
def areas_after_a_change(id: str, random: Random) -> Choice:
    scene = scenes.draw_scene(random, either_class=False)
    draw = random.choice([_new_class_sizes, _new_class_sizes, _new_scale])
    change, right, wrong, worked = draw(random, scene)
    area = random.randint(78, 92)
    return pick_one(
        id,
        random,
        f"{scene.classifier} gives higher scores to {scene.items} that seem to be "
        f"{scene.positive}. In a test, its AUC is {area / 100:.2f} and its average precision is "
        f"{(area - random.randint(25, 40)) / 100:.2f}. {change} What happens to the two numbers?",
        right=right,
        wrong=wrong,
        hints=[
            "AUC is made from recall and the false positive rate. Average precision is made from "
            "precision.",
            "Picture a threshold that flags 8 of 10 positives and 20 of 100 negatives. Work out "
            "the three rates. Then make the change, keep the same place in the ranking, and work "
            "them out again.",
        ],
        worked=worked,
        why="Neither number depends on the size of the scores. Only average precision depends on "
        "the base rate.",
    )
