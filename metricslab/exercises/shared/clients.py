"""Stories in which someone has a use for a model, for questions about a whole piece of work."""

from random import Random
from typing import NamedTuple


class Client(NamedTuple):
    """Who wants a model, what it sorts, and the words for the two classes."""

    name: str
    items: str
    positive: str
    negative: str

    @property
    def item(self) -> str:
        return self.items.removesuffix("s")

    @property
    def positives(self) -> str:
        return f"{self.positive} {self.items}"

    @property
    def negatives(self) -> str:
        return f"{self.negative} {self.items}"

    @property
    def wish(self) -> str:
        return f"A {self.name} wants a model that flags {self.positives}."

    @property
    def model(self) -> str:
        return f"A {self.name} has a model that flags {self.positives}."


# Every name and class starts with a consonant's sound, so that it can follow "a".
_CLIENTS = [
    Client("bank", "payments", "fraudulent", "genuine"),
    Client("factory", "parts", "faulty", "good"),
    Client("shop", "reviews", "fake", "genuine"),
    Client("farm", "cows", "sick", "healthy"),
    Client("wine seller", "wines", "poor", "good"),
    Client("seed company", "seeds", "dead", "living"),
    Client("supermarket", "melons", "rotten", "fresh"),
    Client("railway", "wheels", "worn", "safe"),
]


def draw_client(random: Random) -> Client:
    """One of the stories."""
    return random.choice(_CLIENTS)
