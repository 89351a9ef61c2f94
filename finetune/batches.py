"""Lays examples out as the server does, and groups them into batches."""

import random

import torch
from tokenizers import Tokenizer

from example import Example
from model import CLS, PAD, SEP

BATCH = 16
POOL = 40 * BATCH
QUESTION_WORDS = 32
# The server reads a longer text in windows. Here the few such examples are cut.
MOST_TOKENS = 160


def last_words(text: str) -> str:
    return " ".join(text.split()[-QUESTION_WORDS:])


class Batcher:
    def __init__(self, tokenizer: Tokenizer, device: str, pair_question: str) -> None:
        self.tokenizer, self.device, self.pair_question = tokenizer, device, pair_question

    def tokens(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids[:MOST_TOKENS])

    def row(self, example: Example) -> list[int]:
        context = self.pair_question if example.question is None else last_words(example.question)
        if example.exchange:
            before, prompt = example.exchange
            context = f"{context} {last_words(before)} Tutor: {last_words(prompt)} Student:"
        return [CLS, *self.tokens(context), *self.tokens(example.first), SEP, *self.tokens(example.second), SEP]

    def ids(self, batch: list[Example]) -> torch.Tensor:
        rows = [self.row(example) for example in batch]
        # Few distinct widths let the matrix library reuse its kernels.
        width = -(-max(map(len, rows)) // 2) * 2
        return torch.tensor([row + [PAD] * (width - len(row)) for row in rows], device=self.device)

    def allowed(self, batch: list[Example]) -> torch.Tensor:
        return torch.tensor([[c in example.classes for c in range(4)] for example in batch], device=self.device)

    def of_like_length(self, examples: list[Example], rng: random.Random) -> list[list[Example]]:
        """Return batches that need little padding, in roughly the examples' order."""
        batches = []
        for start in range(0, len(examples), POOL):
            pool = sorted(examples[start : start + POOL], key=lambda example: len(self.row(example)))
            some = [pool[i : i + BATCH] for i in range(0, len(pool), BATCH)]
            batches += rng.sample(some, len(some))
        return batches
