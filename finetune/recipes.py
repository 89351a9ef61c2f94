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
    # With these, nothing is trained: the adapter is their mean. That does better on new classrooms than any one does.
    mean_of: tuple[str, ...] = ()
    base: str = "small"
    # An adapter for both jobs tells a pair from an answer by this, which stands in the question's place.
    pair_question: str = ""

    def sources(self) -> set[str]:
        """Name all that the adapter has seen, in earlier stages too."""
        earlier = [self.start_from] if self.start_from else self.mean_of
        return set(self.mix).union(*(RECIPES[name].sources() for name in earlier))


def large(mix: dict[str, int], *, start_from: str | None, shipped: bool) -> Recipe:
    """A stage of the one adapter for the large base model. The open profile uses it, so it never sees MSRPC."""
    return Recipe(
        mix, start_from, shipped, learning_rate=4e-4, first_layer=12, slips=0.1, base="large", pair_question="Same meaning?"
    )


def on_real_answers(mix: dict[str, int]) -> Recipe:
    """A stage in which real people's answers are the larger part."""
    return Recipe(mix, "answers-cases", shipped=False, learning_rate=4e-4)


REAL_ANSWERS = {
    "MIND-CA": 1200,
    "FairytaleQA": 2400,
    "EfficientQA": 1400,
    "SAF train": 900,
    "SciEntsBank train": 3000,
    "long pupils' answers": 1500,
    "Beetle train": 900,
    "long rubric answers": 1000,
    "tricks": 800,
    "prompted replies": 300,
    "reworded answers": 600,
    "restatements": 200,
    "turned round": 900,
    "acronyms": 250,
    "sounds alike": 300,
    "keyword salads": 450,
}
PARTS_OF_ANSWERS = {"halved answers": 1500, "key elements": 1500}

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
    "pairs-open-1": Recipe(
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
        shipped=False,
        slips=0.08,
    ),
    "pairs-1": Recipe(
        {
            "MSRPC train": 10000,
            "PAWS dev": 5500,
            "reworded pairs": 1500,
            "reworded pairs, crossed": 1500,
            "everyday pairs": 700,
            "pairs in context": 1200,
            "training pairs": 1000,
        },
        start_from="pairs-open-1",
        shipped=False,
        slips=0.08,
    ),
    "answers-1": Recipe(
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
        shipped=False,
    ),
    "answers-2": Recipe(
        {
            "quiz answers": 4000,
            "idea rubrics": 5500,
            "prompted replies": 2500,
            "tutors' words": 600,
            "tricks": 5000,
            "restatements": 1500,
            "SciEntsBank train": 3000,
            "EVOUNA": 1400,
            "Beetle train": 300,
            "reworded answers": 1700,
            "training answers": 300,
            "classroom answers": 700,
            "explanation answers": 300,
            "training rubrics": 300,
            "several ideas": 500,
            "several claims": 400,
            "off topic": 300,
        },
        start_from="answers-1",
        shipped=False,
    ),
    "answers-cases": Recipe({}, shipped=False, mean_of=("answers-1", "answers-2")),
    "answers-real-1": on_real_answers(REAL_ANSWERS),
    "answers-real-2": on_real_answers(REAL_ANSWERS | PARTS_OF_ANSWERS),
    "answers-real-3": on_real_answers(
        REAL_ANSWERS
        | PARTS_OF_ANSWERS
        | {"SciTail": 2000, "Beetle train": 2000, "SAF train": 1400, "MIND-CA": 600, "EfficientQA": 700}
    ),
    "answers": Recipe({}, mean_of=("answers-cases", "answers-real-1", "answers-real-2", "answers-real-3")),
    "pairs": Recipe(
        {
            "twin pairs": 3000,
            "MSRPC train": 1300,
            "PAWS dev": 1300,
            "reworded pairs": 700,
            "everyday pairs": 200,
            "pairs in context": 200,
            "training pairs": 300,
        },
        start_from="pairs-1",
        learning_rate=3e-4,
        slips=0.08,
    ),
    "pairs-open": Recipe(
        {
            "twin pairs": 3000,
            "PAWS dev": 1300,
            "reworded pairs": 700,
            "everyday pairs": 200,
            "pairs in context": 200,
            "training pairs": 300,
        },
        start_from="pairs-open-1",
        learning_rate=3e-4,
        slips=0.08,
    ),
    "large-1": large(
        {
            "quiz answers": 3600,
            "SciEntsBank train": 2400,
            "EVOUNA": 2000,
            "reworded answers": 1300,
            "classroom answers": 900,
            "idea rubrics": 1500,
            "prompted replies": 400,
            "tutors' words": 100,
            "tricks": 900,
            "twin pairs": 900,
            "reworded pairs": 400,
            "PAWS dev": 500,
        },
        start_from=None,
        shipped=False,
    ),
    "large-2": large(
        {
            "quiz answers": 2000,
            "SciEntsBank train": 2800,
            "EVOUNA": 2400,
            "reworded answers": 1500,
            "classroom answers": 900,
            "explanation answers": 300,
            "idea rubrics": 1200,
            "prompted replies": 400,
            "tutors' words": 100,
            "tricks": 700,
            "twin pairs": 700,
            "reworded pairs": 500,
            "everyday pairs": 200,
            "PAWS dev": 600,
        },
        start_from="large-1",
        shipped=False,
    ),
    "large": large(
        {
            "SciEntsBank train": 3300,
            "Beetle train": 1000,
            "EVOUNA": 2000,
            "WordNet": 1500,
            "quiz answers": 1500,
            "reworded answers": 1600,
            "classroom answers": 500,
            "idea rubrics": 3000,
            "several claims": 400,
            "prompted replies": 300,
            "tricks": 500,
            "twin pairs": 400,
            "reworded pairs": 400,
            "PAWS dev": 400,
        },
        start_from="large-2",
        shipped=True,
    ),
}
