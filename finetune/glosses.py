"""Examples from WordNet's definitions, which teach that a word and a phrase can mean the same."""

import random
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

WORDNET = Path(__file__).resolve().parent.parent / "pkg/wordnet/wordnet-3.0.zip"
LONGEST_DEFINITION = 14


@dataclass(frozen=True)
class Sense:
    word: str
    definition: str
    usage: str
    parents: tuple[str, ...]
    opposites: tuple[str, ...]


def common_senses() -> dict[str, Sense]:
    """Return each synset that is the first sense of a word met in WordNet's tagged corpus."""
    senses = {}
    with zipfile.ZipFile(WORDNET) as packed:
        for part, letter in (("noun", "n"), ("verb", "v"), ("adj", "a")):
            first = {}
            for line in packed.read(f"index.{part}").decode().splitlines():
                fields = line.split()
                if not line.startswith(" ") and int(fields[-int(fields[2]) - 1]) > 0:
                    first[fields[-int(fields[2])]] = fields[0].replace("_", " ")
            for line in packed.read(f"data.{part}").decode().splitlines():
                if line[:8] not in first:
                    continue
                pointers, _, gloss = line.partition("|")
                word = first[line[:8]]
                definition = re.sub(r"\([^)]*\)\s*", "", gloss.split(";")[0]).strip()
                usage = next((u for u in re.findall(r'"([^"]+)"', gloss) if f" {word} " in f" {u} "), "")
                if 0 < len(definition.split()) <= LONGEST_DEFINITION:
                    parents = tuple(letter + p for p in re.findall(r" [@&] (\d{8})", pointers))
                    opposites = tuple(letter + p for p in re.findall(r" ! (\d{8})", pointers))
                    senses[letter + line[:8]] = Sense(word, definition, usage, parents, opposites)
    return senses


def definition_pairs(rng: random.Random) -> list[tuple[str, str, bool]]:
    """Set each word against its own definition, and against an opposite's or a neighbour's."""
    senses = common_senses()
    family = defaultdict(list)
    for sense in senses.values():
        for parent in sense.parents:
            family[parent].append(sense)
    found = []
    for key, sense in senses.items():
        rivals = [senses[o] for o in sense.opposites if o in senses]
        if key[0] == "a":  # an adjective's neighbours are near synonyms, so take those of its opposite
            heads = [senses[p] for p in sense.parents if p in senses]
            rivals += [r for head in [sense, *heads] for o in head.opposites for r in family[o]]
        elif not rivals:
            rivals = [r for parent in sense.parents for r in family[parent] if r is not sense]
        if rivals:
            frame = f" {sense.usage or sense.word} "
            for other in (sense, rng.choice(rivals)):
                defined = frame.replace(f" {sense.word} ", f" {other.definition} ", 1)
                found.append((frame.strip(), defined.strip(), other is sense))
    return found
