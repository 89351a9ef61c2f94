"""Makes clean text look as students type it."""

import random
import re

SOUNDS_ALIKE = [
    ("ph", "f"), ("tion", "shun"), ("ie", "ei"), ("ei", "ie"), ("c", "k"), ("c", "s"), ("s", "c"), ("y", "i"),
    ("ou", "o"), ("ea", "ee"), ("er", "a"), ("or", "er"), ("a", "e"), ("e", "a"), ("e", "i"), ("i", "e"), ("o", "u"),
]  # fmt: skip


def misspell(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    slips = [
        word[:at] + word[at + 1 :],
        word[:at] + word[at] + word[at:],
        word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        re.sub(r"(.)\1", r"\1", word),
    ]
    slips += [word[0] + word[1:].replace(a, b, 1) for a, b in rng.sample(SOUNDS_ALIKE, 8)]
    return rng.choice([slip for slip in slips if slip != word])


def as_typed(text: str, rng: random.Random, slips: float) -> str:
    """Maybe drop capitals and punctuation. In the share slips of texts, misspell some long words."""
    if rng.random() < 0.3:
        text = text.lower().rstrip(".").replace("'", "")
    if rng.random() < slips:
        rate = max(0.15, 1 / (1 + len(text.split())))
        text = re.sub(r"[A-Za-z]{5,}", lambda m: misspell(m[0], rng) if rng.random() < 1.5 * rate else m[0], text)
    return text


def untokenized(text: str) -> str:
    """Undo PAWS's spaces around punctuation, so that they are no clue to the kind of pair."""
    return re.sub(r" ([.,;:!?)]|'s\b)", r"\1", text).replace("( ", "(")
