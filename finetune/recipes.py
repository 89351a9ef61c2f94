"""What each adapter is trained on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """A mix gives each source's number of examples. A source is repeated if it has fewer."""

    mix: dict[str, int]
    start_from: str | None = None
    learning_rate: float = 6e-4
    rank: int = 16
    first_layer: int = 3
    label_smoothing: float = 0.02
    slips: float = 0.25


RECIPES = {
    "meaning": Recipe(
        {
            "WordNet": 20000,
            "reworded pairs": 3000,
            "reworded pairs, crossed": 1500,
            "reworded answers": 4500,
            "classroom answers": 900,
            "Breaking NLI": 600,
        },
        slips=0.1,
    ),
    "pairs-open": Recipe(
        {
            "PAWS dev": 12000,
            "reworded pairs": 4500,
            "reworded pairs, crossed": 3000,
            "pairs in context": 1000,
            "training pairs": 1500,
            "Breaking NLI": 800,
        },
        slips=0.08,
    ),
    "pairs": Recipe(
        {
            "MSRPC train": 10500,
            "PAWS dev": 6000,
            "reworded pairs": 2000,
            "reworded pairs, crossed": 1500,
            "pairs in context": 1200,
            "training pairs": 1000,
        },
        start_from="pairs-open",
        learning_rate=5e-4,
        slips=0.08,
    ),
    "answers": Recipe(
        {
            "SciEntsBank train": 8500,
            "EVOUNA": 3000,
            "Beetle train": 1000,
            "SAF train": 500,
            "reworded answers": 4500,
            "training answers": 500,
            "classroom answers": 1800,
            "training rubrics": 500,
            "several claims": 1200,
            "off topic": 500,
        }
    ),
}
