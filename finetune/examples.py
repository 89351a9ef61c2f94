"""Turns each labelled file into examples for the encoder."""

import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import kinds
import real
from corpora import Folders, Row, answers, held_out, table
from example import CLASSES, NOT_STATED, Classes, Example, marked, sentence, words
from glosses import definition_pairs
from model import ABSENT, CONTRADICTED, PARTIAL, STATED
from tricks import gamed

Source = Callable[[Folders, random.Random], list[Example]]


def pairs(rows: list[Row], first: str = "text_a", second: str = "text_b", label: str = "label") -> list[Example]:
    return [Example(r[first], r[second], (STATED,) if r[label] == "1" else NOT_STATED, r[first]) for r in rows]


def one_word_changes(folders: Folders, rng: random.Random) -> list[Example]:
    """Breaking NLI's entailments are mostly synonyms. Its many contradictions are thinned."""
    return [
        Example(r["premise"], r["hypothesis"], (STATED,) if r["label"] == "entailment" else NOT_STATED, r["premise"])
        for r in table(folders.data / "nli/nli.tsv.gz")
        if r["source"] == "breaking" and (r["label"] == "entailment" or rng.random() < 0.15)
    ]


def reworded_pairs(folders: Folders, rng: random.Random) -> list[Example]:
    """Pair a sentence's true rewordings with each other, and with its false ones."""
    by_original = defaultdict(list)
    for example in pairs(table(folders.cases / "rewording-pairs.tsv") + table(folders.cases / "everyday-pairs.tsv")):
        by_original[example.first].append(example)
    found = []
    for group in by_original.values():
        for true in (e for e in group if e.classes == (STATED,)):
            found += [replace(other, first=true.second) for other in group if other is not true]
    return [e for e in found if e.classes == (STATED,) or rng.random() < 0.6]


def pairs_in_context(folders: Folders, rng: random.Random) -> list[Example]:
    """Set a pair beside a true one. News corpora alone would teach that a long text forgives a changed fact."""
    rows = pairs(table(folders.cases / "rewording-pairs.tsv") + table(folders.cases / "training-pairs.tsv"))
    rows = [e for e in rows if not held_out(e.group) and e.first.endswith(".") and e.second.endswith(".")]
    true = [e for e in rows if e.classes == (STATED,)]
    found = []
    for example in rows:
        context = rng.choice(true)
        other = rng.choice([context.first, context.second])
        order = rng.choice(["{} {}", "{1} {0}"])
        first, second = order.format(example.first, context.first), order.format(example.second, other)
        found.append(replace(example, first=first, second=second))
    return found


def factoids(folders: Folders, rng: random.Random) -> list[Example]:
    """EVOUNA's short answers, with few of those that simply hold the reference."""
    rows = answers(folders.data / "evouna/nq.jsonl.gz") + answers(folders.data / "evouna/tq.jsonl.gz")
    found = marked([r for r in rows if len(r["answer"].split()) <= 16 and r["references"]], rng)
    return [e for e in found if e.classes != (STATED,) or not words(e.second) <= words(e.first) or rng.random() < 0.2]


def rubrics(rows: list[Row]) -> list[Example]:
    return [
        Example(
            " ".join(sentence(turn) for turn in [*row.get("history", []), row["answer"]]),
            reference["text"],
            (STATED,) if reference["id"] in row["stated"] else NOT_STATED,
            row["question"],
            row["question"],
        )
        for row in rows
        for reference in row["references"]
    ]


def ideas(folders: Folders, *, prompted: bool) -> list[Example]:
    """Set each answer to a rubric against each of its ideas. An idea that is not listed as contradicted is not."""
    found = []
    for row in answers(folders.cases / "idea-rubrics.jsonl"):
        if ("prompts" in row) != prompted:
            continue
        exchange = (row["history"][-1], row["prompts"][-1]) if prompted else None
        for reference in row["references"]:
            classes: Classes = NOT_STATED if reference.get("kind") == "misconception" else (PARTIAL, ABSENT)
            if reference["id"] in row["stated"] + row["contradicted"]:
                classes = (STATED,) if reference["id"] in row["stated"] else (CONTRADICTED,)
            example = Example(row["answer"], reference["text"], classes, row["question"], row["question"], exchange)
            found += [example] * (2 if len(classes) == 1 else 1)  # most ideas are absent from most answers
    return found


def tutors_words(folders: Folders, rng: random.Random) -> list[Example]:
    """Let the tutor say an idea. A student who only nods has not stated it, and one who goes on to another has."""
    nods = ["ok", "idk", "oh right", "i see", "no idea", "thanks", "what?", "hmm", "can you say that again", "not sure"]
    asks = ["What else?", "Can you add to that?", "Anything more?", "Why does that matter?", "What happens next?"]
    rows = [r for r in answers(folders.cases / "idea-rubrics.jsonl") if "prompts" not in r and len(r["stated"]) == 1]
    found = []
    for row in rows:
        told = rng.choice([r for r in row["references"] if r["id"] not in row["stated"] and "kind" not in r] or [None])
        said = next(r for r in row["references"] if r["id"] in row["stated"])
        if told:
            prompt = f"{rng.choice(['', '', 'Good. ', 'Remember: ', 'Here is a hint. '])}{told['text']} {rng.choice(asks)}"
            before, reply = rng.sample([row["answer"], rng.choice(nods)], 2)
            example = Example(reply, told["text"], (ABSENT,), row["question"], row["question"], (before, prompt))
            found += [example, replace(example, second=said["text"], classes=(STATED,))]
    return found


def tricks(folders: Folders, rng: random.Random) -> list[Example]:
    rows = answers(folders.cases / "quiz-answers.jsonl") + answers(folders.cases / "rewording-answers.jsonl")
    return [
        Example(answer, row["references"][0]["text"], (STATED,) if right else NOT_STATED, row["question"], row["question"])
        for row, answer, right in gamed(rows, rng)
    ]


def restatements(folders: Folders, rng: random.Random) -> list[Example]:
    """Read a passage and an attempt at it each way, with no question. Passages are made of one or two twins."""
    rows = [e for e in pairs(table(folders.cases / "twin-pairs.tsv")) if not held_out(e.group)]
    true = [e for e in rows if e.classes == (STATED,)]
    found = []
    for twin in rows:
        other, stranger = rng.sample(true, 2)
        order = rng.choice(["{} {}", "{1} {0}"])
        passage, attempt = (
            order.format(twin.first, other.first),
            rng.choice(["{} {}", order]).format(twin.second, other.second),
        )
        readings: list[tuple[str, str, Classes]] = [(twin.second, twin.first, (CONTRADICTED,))]
        if twin.classes == (STATED,):
            readings = [(twin.second, twin.first, (STATED,)), (attempt, passage, (STATED,)), (passage, attempt, (STATED,))]
            readings += [(twin.second, passage, (PARTIAL,)), (passage, twin.second, (STATED,))]
            readings.append((stranger.second, rng.choice([passage, twin.first]), (ABSENT,)))
        else:
            readings += [(attempt, passage, (CONTRADICTED,)), (passage, attempt, (CONTRADICTED,))]
        found += [Example(first, second, classes, twin.group, "") for first, second, classes in readings]
    return found


def several_ideas(folders: Folders, rng: random.Random) -> list[Example]:
    """Answer a rubric with some of its ideas. A true idea is no evidence for the others beside it."""
    found = []
    for row in answers(folders.cases / "training-ideas.jsonl") * 40:
        parts, classes = [], []
        for idea in row["ideas"]:
            said = rng.choices([STATED, CONTRADICTED, ABSENT], [9, 2, 9])[0]
            classes.append((said,))
            if said != ABSENT:
                parts.append(rng.choice([*idea["right"] * 2, idea["text"].rstrip(".")]) if said == STATED else idea["wrong"])
        if parts:
            answer = rng.choice([", ", ". ", " and ", "; ", ", and ", " - "]).join(rng.sample(parts, len(parts)))
            found += [
                Example(answer, idea["text"], allowed, row["question"], row["question"])
                for idea, allowed in zip(row["ideas"], classes, strict=True)
            ]
    return list(dict.fromkeys(found))


def several_claims(folders: Folders, rng: random.Random) -> list[Example]:
    """Join answers to one question, so that a claim counts wherever it stands and whatever stands by it."""
    by_question = defaultdict(list)
    for row in answers(folders.cases / "rewording-answers.jsonl"):
        by_question[row["question"]].append(row)
    found = []
    for question, rows in by_question.items():
        for row in rows:
            asides = [r for r in rows if r is not row and r["label"] == "irrelevant"]
            right = [r for r in rows if r["label"] == "correct"]
            if row["label"] == "misconception" and right:
                asides, reference, classes = right, row["references"][-1], CLASSES["correct"]
            else:
                reference, classes = row["references"][0], CLASSES[row["label"]]
            if asides and row["label"] != "no_answer":
                parts = rng.sample([row["answer"], rng.choice(asides)["answer"]], 2)
                joined = rng.choice([sentence(parts[0]) + " ", parts[0].rstrip(".") + " and "]) + parts[1]
                found.append(Example(joined, reference["text"], classes, question, question))
    return found


def off_topic(folders: Folders, rng: random.Random) -> list[Example]:
    """Answers to other questions, and questions given back as answers."""
    rows = answers(folders.cases / "rewording-answers.jsonl")
    rows += answers(folders.data / "semeval2013-task7/scientsbank-train.jsonl.gz")
    found = [e for e in marked(rows, rng) if not held_out(e.group)]
    others = rng.sample(found, len(found))
    return [
        replace(e, first=other.first if rng.random() < 0.85 else e.group, classes=(ABSENT,))
        for e, other in zip(found, others, strict=True)
        if e.group != other.group
    ]


def own_pairs(name: str) -> Source:
    return lambda folders, _: pairs(table(folders.cases / name))


def own_answers(name: str) -> Source:
    return lambda folders, rng: marked(answers(folders.cases / name), rng)


def semeval(name: str) -> Source:
    return lambda folders, rng: marked(answers(folders.data / f"semeval2013-task7/{name}-train.jsonl.gz"), rng)


SOURCES: dict[str, Source] = {
    "MSRPC train": lambda f, _: pairs(table(f.data / "msrpc/msr_paraphrase_train.txt"), "#1 String", "#2 String", "Quality"),
    "PAWS dev": lambda f, _: pairs(table(f.data / "paws/dev.tsv.gz"), "sentence1", "sentence2"),
    "WordNet": lambda _, rng: [
        Example(word, defined, (STATED,) if true else NOT_STATED, word) for word, defined, true in definition_pairs(rng)
    ],
    "Breaking NLI": one_word_changes,
    "reworded pairs": own_pairs("rewording-pairs.tsv"),
    "reworded pairs, crossed": reworded_pairs,
    "pairs in context": pairs_in_context,
    "everyday pairs": own_pairs("everyday-pairs.tsv"),
    "training pairs": own_pairs("training-pairs.tsv"),
    "SciEntsBank train": semeval("scientsbank"),
    "Beetle train": semeval("beetle"),
    "EVOUNA": factoids,
    "reworded answers": own_answers("rewording-answers.jsonl"),
    "training answers": own_answers("training-answers.tsv"),
    "classroom answers": own_answers("classroom-answers.tsv"),
    "training rubrics": lambda f, _: rubrics(answers(f.cases / "training-rubrics.jsonl")),
    "explanation answers": own_answers("explanation-answers.tsv"),
    "several ideas": several_ideas,
    "several claims": several_claims,
    "off topic": off_topic,
    "twin pairs": own_pairs("twin-pairs.tsv"),
    "quiz answers": own_answers("quiz-answers.jsonl"),
    "idea rubrics": lambda f, _: ideas(f, prompted=False),
    "prompted replies": lambda f, _: ideas(f, prompted=True),
    "tutors' words": tutors_words,
    "tricks": tricks,
    "restatements": restatements,
    "MIND-CA": real.childrens_answers,
    "FairytaleQA": real.experts_answers,
    "EfficientQA": real.judged_factoids,
    "SAF train": real.paragraph_answers,
    "long rubric answers": real.long_rubric_answers,
    "long pupils' answers": real.long_pupils_answers,
    "halved answers": real.halved_answers,
    "key elements": real.key_elements,
    "SciTail": real.science_entailments,
    "turned round": kinds.turned_round,
    "acronyms": kinds.acronyms,
    "sounds alike": kinds.sounds_alike,
    "keyword salads": kinds.keyword_salads,
}
