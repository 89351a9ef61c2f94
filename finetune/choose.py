"""The figures to choose a recipe by: held-out rows, and sets from other subjects. No test split is read."""

import random

import torch

from batches import BATCH, Batcher
from corpora import Folders, answers, held_out, table
from example import Example
from examples import SOURCES, pairs
from model import STATED, Encoder

SAMPLE = 700


def probabilities(model: Encoder, batcher: Batcher, examples: list[Example]) -> torch.Tensor:
    order = sorted(range(len(examples)), key=lambda i: len(batcher.row(examples[i])))
    found = torch.zeros(len(examples))
    with torch.no_grad():
        for start in range(0, len(order), BATCH):
            chosen = order[start : start + BATCH]
            found[chosen] = model(batcher.ids([examples[i] for i in chosen])).softmax(-1)[:, STATED].cpu()
    return found


def describe(name: str, scores: torch.Tensor, grades: torch.Tensor) -> None:
    truth = grades >= 0.7
    ranked = (scores[truth][:, None] > scores[~truth][None, :]).float().mean()
    right = ((scores >= 0.5) == truth).float().mean()
    correlation = torch.corrcoef(torch.stack([scores, grades]))[0, 1]
    print(f"  {name}: AUC {ranked:.3f}, accuracy {right:.3f}, r {correlation:.3f}, {len(scores)} rows", flush=True)


def report(model: Encoder, batcher: Batcher, folders: Folders, sources: list[str], *, for_answers: bool) -> None:
    rng = random.Random(0)
    sets = {f"{name}, held out": [e for e in SOURCES[name](folders, rng) if held_out(e.group)] for name in sources}
    if not for_answers:
        sets["PARADE dev"] = pairs(table(folders.data / "parade/dev.tsv.gz"))
    for name, examples in sets.items():
        if sample := rng.sample(examples, min(SAMPLE, len(examples))):
            grades = torch.tensor([float(e.classes == (STATED,)) for e in sample])
            describe(name, probabilities(model, batcher, sample), grades)
    for name in ("sprag", "dt-grade", "powergrading") if for_answers else ():
        rows = random.Random(0).sample(answers(folders.data / name / "answers.jsonl.gz"), SAMPLE)
        each = [[Example(r["answer"], ref["text"], (), "", r["question"]) for ref in r["references"][:4]] for r in rows]
        scores = probabilities(model, batcher, [e for some in each for e in some]).split([len(some) for some in each])
        grades = torch.tensor([float(r["label"] == "correct") if "label" in r else r["score"] for r in rows])
        describe(name, torch.stack([some.max() for some in scores]), grades)
