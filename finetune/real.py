"""Turns the sets of real people's answers into examples for the encoder."""

import random
import re
from collections import defaultdict
from dataclasses import replace

from corpora import Folders, Row, answers, held_out, table
from example import NOT_STATED, Example, marked, sentence
from model import ABSENT, CONTRADICTED, PARTIAL, STATED


def untokenized_speech(text: str) -> str:
    """Undo MIND-CA's tokenising: "did n't go ." becomes "didn't go."."""
    return re.sub(r" (n't|'s|'re|'ll|'ve|'d|'m|[.,;:!?])", r"\1", text)


def childrens_answers(folders: Folders, rng: random.Random) -> list[Example]:
    """MIND-CA has no references, so another child's full answer stands in for one."""
    by_question = defaultdict(list)
    for row in answers(folders.data / "mind-ca/answers.jsonl.gz"):
        by_question[row["question"]].append((untokenized_speech(row["answer"]), row["points"]))
    classes = {2: (STATED,), 1: (PARTIAL, ABSENT), 0: NOT_STATED}
    found = []
    for question, rows in by_question.items():
        keys = [answer for answer, points in rows if points == 2 and 6 <= len(answer.split()) <= 16]
        found += [Example(answer, rng.choice(keys), classes[points], question, question) for answer, points in rows]
    return found


def stories(folders: Folders) -> list[list[Row]]:
    by_story = defaultdict(list)
    for row in answers(folders.data / "fairytaleqa/answers.jsonl.gz"):
        by_story[row["question_id"].rsplit("-", 1)[0]].append(row)
    return list(by_story.values())


def experts_answers(folders: Folders, rng: random.Random) -> list[Example]:
    """FairytaleQA's second expert agrees with the first. An answer to another question on the story does not."""
    found = []
    for story in stories(folders):
        for row in story:
            question, key = row["question"], row["references"][0]["text"]
            if row["answer"].lower().strip(". ") != key.lower().strip(". ") or rng.random() < 0.15:
                found.append(Example(row["answer"], key, (STATED,), question, question))
            other = rng.choice(story)
            if rng.random() < 0.6 and key.lower() not in (other["answer"].lower(), other["references"][0]["text"].lower()):
                found.append(Example(other["answer"], key, NOT_STATED, question, question))
    return found


def judged_factoids(folders: Folders, rng: random.Random) -> list[Example]:
    """EfficientQA's right answers, and a fifth of its many wrong ones."""
    rows = answers(folders.data / "efficientqa/answers.jsonl.gz")
    return marked([row for row in rows if row["label"] == "correct" or rng.random() < 0.2], rng)


def paragraph_answers(folders: Folders, rng: random.Random) -> list[Example]:
    """SAF's training split, as far as an answer and its reference fit in one pass."""
    rows = [row for row in answers(folders.data / "saf/answers.jsonl.gz") if row["split"] == "train"]
    return [e for e in marked(rows, rng) if len(e.first.split()) <= 80 and len(e.second.split()) <= 70]


def paragraph(parts: list[str], rng: random.Random) -> str:
    """Join some answers in a random order, as sentences or as one that runs on."""
    parts = rng.sample(parts, len(parts))
    if rng.random() < 0.7:
        return " ".join(sentence(part[0].upper() + part[1:]) for part in parts)
    return rng.choice([" and ", ", ", " also ", ", and then "]).join(part.rstrip(".") for part in parts)


def long_rubric_answers(folders: Folders, rng: random.Random) -> list[Example]:
    """Join several answers to one rubric. The long answer states each idea that one of its parts does, and no other."""
    by_question = defaultdict(list)
    for row in answers(folders.cases / "idea-rubrics.jsonl"):
        if "history" not in row and not row["contradicted"] and len(row["answer"].split()) > 3:
            by_question[row["question"]].append(row)
    found = []
    for question, rows in by_question.items():
        for _ in range(6):
            parts = rng.sample(rows, min(len(rows), rng.randint(2, 3)))
            stated = {idea for part in parts for idea in part["stated"]}
            answer = paragraph([part["answer"] for part in parts], rng)
            found += [
                Example(answer, r["text"], (STATED,) if r["id"] in stated else (PARTIAL, ABSENT), question, question)
                for r in rows[0]["references"]
            ]
    return found


def long_pupils_answers(folders: Folders, rng: random.Random) -> list[Example]:
    """Set a pupil's answer among other pupils' sentences on nearby questions. Its mark for its own idea stays."""
    rows = answers(folders.data / "semeval2013-task7/scientsbank-train.jsonl.gz")
    examples = [e for e in marked(rows, rng) if not held_out(e.group)]
    found = []
    for i, example in enumerate(examples):
        # The corpus is in order of topic, so rows that lie near each other are on the same one.
        near = [e for e in examples[max(0, i - 150) : i + 150] if e.group != example.group and e.classes != (CONTRADICTED,)]
        others = [e.first for e in rng.sample(near, rng.randint(1, 3))]
        if rng.random() < 0.85:
            found.append(replace(example, first=paragraph([example.first, *others], rng)))
        else:
            found.append(replace(example, first=paragraph(others, rng), classes=(PARTIAL, ABSENT)))
    return found


CONNECTIVE = re.compile(r"(?:,? (?:and|because|so|but|which|since|while|when)|[.;]) ")


def halved_answers(folders: Folders, rng: random.Random) -> list[Example]:
    """Cut a key that makes two points at the word that joins them. Either half is true, and is not enough."""
    rows = answers(folders.data / "fairytaleqa/answers.jsonl.gz") + answers(folders.cases / "rewording-answers.jsonl")
    rows += answers(folders.data / "semeval2013-task7/scientsbank-train.jsonl.gz")
    found = []
    for example in marked([row for row in rows if row["label"] == "correct"], rng):
        source = rng.choice([example.first, example.second])
        halves = CONNECTIVE.split(source, maxsplit=1)
        if len(halves) == 2 and all(len(half.split()) >= 3 for half in halves):
            found.append(replace(example, first=rng.choice(halves), second=source, classes=(PARTIAL,)))
            found.append(replace(example, first=source, second=rng.choice(halves)))
    return list(dict.fromkeys(found))


# Teachers often write an idea as a note to a marker. In a form, {0} is the idea and {1} another that is as good.
KEY_ELEMENTS = [
    "The student states that {0}", "The answer should say that {0}", "Explains that {0}", "Mentions that {0}",
    "The response indicates {0}", "Candidates must recognise that {0}", "Award a mark for the idea that {0}",
    "Either {0} OR {1}", "Says that {1}, or that {0}", "Any one of: {1}; {0}", "The pupil shows that {0} (or {1})",
]  # fmt: skip


def key_elements(folders: Folders, rng: random.Random) -> list[Example]:
    """Word the reference of a long answer as a rubric's key element, perhaps beside an alternative."""
    examples = long_rubric_answers(folders, rng) + long_pupils_answers(folders, rng)
    examples = [e for e in examples if not held_out(e.group)]
    found = []
    for example in examples:
        ideas = [text[0].lower() + text[1:].rstrip(".") for text in (example.second, rng.choice(examples).second)]
        found.append(replace(example, second=rng.choice(KEY_ELEMENTS).format(*ideas)))
    return found


def science_entailments(folders: Folders, rng: random.Random) -> list[Example]:
    """SciTail sets a sentence from the web against the answer to a school science question."""
    rows = [row for row in table(folders.data / "nli/nli.tsv.gz") if row["source"] == "scitail"]
    classes = {"entailment": (STATED,), "not_entailment": NOT_STATED}
    return [Example(row["premise"], row["hypothesis"], classes[row["label"]], row["hypothesis"], "") for row in rows]
