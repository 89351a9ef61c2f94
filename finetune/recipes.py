"""What each adapter is trained on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """A mix gives each source's number of examples. A source is repeated if it has fewer."""

    mix: dict[str, int]
    start_from: str | None = None
    shipped: bool = True
    learning_rate: float = 5e-4
    rank: int = 16
    first_layer: int = 3
    label_smoothing: float = 0.02
    slips: float = 0.25

    def sources(self) -> set[str]:
        """Name all that the adapter has seen, in earlier stages too."""
        return set(self.mix) | (RECIPES[self.start_from].sources() if self.start_from else set())


RECIPES = {
    # A first stage for the others: it learns that a word and its definition say the same.
    "meaning": Recipe(
        {
            "WordNet": 20000,
            "reworded pairs": 3000,
            "reworded pairs, crossed": 1500,
            "reworded answers": 4500,
            "classroom answers": 900,
            "Breaking NLI": 600,
        },
        shipped=False,
        learning_rate=6e-4,
        slips=0.1,
    ),
    "pairs-open": Recipe(
        {
            "PAWS dev": 11000,
            "reworded pairs": 2500,
            "reworded pairs, crossed": 2500,
            "everyday pairs": 1200,
            "pairs in context": 1000,
            "training pairs": 1500,
            "Breaking NLI": 500,
            "WordNet": 1000,
        },
        start_from="meaning",
        slips=0.08,
    ),
    "pairs": Recipe(
        {
            "MSRPC train": 10000,
            "PAWS dev": 5500,
            "reworded pairs": 1500,
            "reworded pairs, crossed": 1500,
            "everyday pairs": 700,
            "pairs in context": 1200,
            "training pairs": 1000,
        },
        start_from="pairs-open",
        slips=0.08,
    ),
    "answers": Recipe(
        {
            "SciEntsBank train": 9000,
            "EVOUNA": 2800,
            "Beetle train": 1200,
            "reworded answers": 3000,
            "training answers": 500,
            "classroom answers": 1200,
            "explanation answers": 800,
            "training rubrics": 600,
            "several ideas": 3500,
            "several claims": 1000,
            "off topic": 500,
        },
        start_from="meaning",
    ),
}
