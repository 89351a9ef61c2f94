"""One example for the encoder, and how a marked answer becomes one."""

import random
import re
from dataclasses import dataclass

from corpora import Row
from model import ABSENT, CONTRADICTED, PARTIAL, STATED

Classes = tuple[int, ...]
NOT_STATED: Classes = (CONTRADICTED, PARTIAL, ABSENT)
CLASSES: dict[str, Classes] = {
    "correct": (STATED,),
    "contradictory": (CONTRADICTED,),
    "partial": (PARTIAL,),
    "partially_correct_incomplete": (PARTIAL,),
    "irrelevant": (ABSENT,),
    "non_domain": (ABSENT,),
    "no_answer": (ABSENT,),
    "incorrect": (CONTRADICTED, ABSENT),
    "misconception": (CONTRADICTED, ABSENT),
}


@dataclass(frozen=True)
class Example:
    """Two texts, and the classes that their label allows. A pair has no question."""

    first: str
    second: str
    classes: Classes
    group: str
    question: str | None = None
    # For a reply to a tutor: the student's turn before, and the tutor's prompt.
    exchange: tuple[str, str] | None = None


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def marked(rows: list[Row], rng: random.Random) -> list[Example]:
    """Set each answer against the expectation that it is nearest to, and against a misconception."""
    found = []
    for row in rows:
        answer, question, label = row["answer"], row["question"], row["label"]
        wrong = [r["text"] for r in row["references"] if r.get("kind") == "misconception"]
        right = [r for r in row["references"] if r.get("kind") != "misconception"]
        matched = [r for r in right if r.get("id") == row.get("matched_reference", "none")]
        nearest = max(matched or right, key=lambda r: len(words(r["text"]) & words(answer)) / (1 + len(words(r["text"]))))
        found.append(Example(answer, nearest["text"], CLASSES[label], question, question))
        if wrong and label == "misconception":
            found += [Example(answer, wrong[0], (STATED,), question, question)] * 2
        elif wrong and rng.random() < 0.5:
            found.append(Example(answer, wrong[0], NOT_STATED, question, question))
    return found


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else text + "."
