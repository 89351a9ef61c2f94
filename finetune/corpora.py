"""Readers of the labelled files, and the rule that keeps some rows back for the judges."""

import gzip
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def held_out(group: str) -> bool:
    """Report whether a question, or a pair's first text, is kept back from fine-tuning.

    The judges are fitted on these rows, so heldOut in internal/train/shipped must agree.
    Word order is ignored, since PAWS repeats a sentence with its words swapped.
    """
    return zlib.crc32(" ".join(sorted(group.split())).encode()) % 7 == 0


def lines(path: Path) -> list[str]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line for line in content.decode("utf-8-sig").split("\n") if line]


def table(path: Path) -> list[Row]:
    header, *rows = (line.split("\t") for line in lines(path))
    return [dict(zip(header, cells, strict=False)) for cells in rows]


def answers(path: Path) -> list[Row]:
    """Read JSON Lines, or a table with a column for each reference."""
    if ".jsonl" in path.suffixes:
        return [json.loads(line) for line in lines(path)]
    rows = table(path)
    for row in rows:
        row["references"] = [
            {"text": text, "kind": "misconception" if column.startswith("misconception") else "expectation"}
            for column, text in row.items()
            if text and column.startswith(("reference", "misconception"))
        ]
    return rows


@dataclass(frozen=True)
class Folders:
    """Where the public corpora and the project's own cases are."""

    data: Path
    cases: Path
