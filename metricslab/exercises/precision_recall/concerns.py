"""Questions that people ask about a model in their own words, each answered by one metric."""

from typing import NamedTuple

from metricslab.exercises.shared.scenarios import Scenario


class Concerns(NamedTuple):
    """One question for each metric."""

    scenario: Scenario
    precision: str
    recall: str
    specificity: str
    false_positive_rate: str
    accuracy: str


CONCERNS = [
    Concerns(
        Scenario("A mail filter", "emails", "spam", "genuine"),
        "Flagged emails go to my spam folder. If I open one there, how likely is it to be spam?",
        "I am sent a lot of spam. How much of it will the filter stop?",
        "My customers write to me every day. How many of their emails in 100 will get through?",
        "My customers write to me every day. How many of their emails in 100 will be stopped?",
        "Take any email that arrives. How likely is it to end up in the right folder?",
    ),
    Concerns(
        Scenario("A bank's model", "payments", "fraudulent", "honest"),
        "I ring the customer about every alert. What share of my calls will be about a real fraud?",
        "If a thief pays with my card, how likely is the bank to notice?",
        "When I buy something with my own card, how likely is it to go through with no alert?",
        "When I buy something with my own card, how likely is it to set off an alert?",
        "Over a whole day of payments, what share does the model judge rightly?",
    ),
    Concerns(
        Scenario("A hospital's model", "patients", "ill", "healthy"),
        "The model has flagged me. How likely is it that I really am ill?",
        "Suppose that I have the illness. How likely is the model to find it?",
        "Suppose that nothing is wrong with me. How likely is the model to say so?",
        "Suppose that nothing is wrong with me. How likely am I to be told that I am ill?",
        "Of everyone who comes to the clinic, what share get the right result?",
    ),
    Concerns(
        Scenario("A factory's camera", "parts", "faulty", "good"),
        "We throw away whatever it flags. How much of that pile deserves to be thrown away?",
        "A machine has just made 100 faulty parts. How many of them will be stopped?",
        "We have just made 100 good parts. How many of them will the camera let through?",
        "We have just made 100 good parts. How many of them will the camera reject?",
        "Of all the parts that the camera sees, what share is sent the right way?",
    ),
    Concerns(
        Scenario("An airport's scanner", "bags", "dangerous", "safe"),
        "I open every bag that sets off the alarm. How often will I find something dangerous?",
        "If someone packs a knife, how likely is the alarm to ring?",
        "I have packed only clothes. How likely is my bag to pass with no alarm?",
        "I have packed only clothes. How likely is my bag to set off the alarm?",
        "Take any bag from the queue. How likely is the scanner to be right about it?",
    ),
    Concerns(
        Scenario("A school's model", "essays", "copied", "original"),
        "It has flagged an essay from my class. How likely is it that the pupil did copy?",
        "If 100 pupils copy their essays, how many of them will be caught?",
        "I wrote every word myself. How likely is my essay to be accepted?",
        "I wrote every word myself. How likely am I to be accused of copying?",
        "Of all the essays handed in this year, what share will it judge rightly?",
    ),
]
