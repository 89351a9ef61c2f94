"""Answers that have the key's words and differ from it in order or cause, and right ones that lack its spelling.

The facts are in cases/training-facts.tsv. Each is put in many forms, so that the form is no clue.
"""

import random
import re

from corpora import Folders, answers, table
from example import NOT_STATED, Example, marked
from model import CONTRADICTED, STATED
from tricks import forms

# In a form, {a} comes first or is the cause, and {b} comes next or is the effect.
ORDERS = """
{a} before {b}|{b} after {a}|first {a}, then {b}|{a} and then {b}|after {a}, {b}|before {b}, {a}|{a}, and later {b}
once {a}, {b}|{b} only once {a}|{a} first and {b} second|{a}. Afterwards {b}|{b}, but first {a}|{a}, next {b}
{b}, and before that {a}|{a}, and after that {b}|1. {a} 2. {b}|at the start {a}, at the end {b}|{b}; earlier, {a}
"""
CAUSES = """
{b} because {a}|{a} so {b}|because {a}, {b}|{a}, which means {b}|{a}, therefore {b}|{b} since {a}|{b} as {a}
{a} and as a result {b}|the reason {b} is that {a}|{a}, that's why {b}|{b} cos {a}|{b} due to the fact that {a}
{a}. Because of this {b}|since {a}, {b}|{a}, and this is why {b}|{b}. This is because {a}|{a}, hence {b}
"""
ASKS = {
    "order": ["In what order do things happen in {}?", "Describe the sequence in {}.", "What comes first in {}?"],
    "cause": ["Explain the cause and the effect in {}.", "What is the link in {}?", "Explain what happens in {}."],
}
FILLERS = """
I learned a lot about this.|This is my answer.|We did this in class last week.|Here is what I know.|It is very important.
I think this is an interesting question.|There are many things to say.|My answer is below.|Key words:|It is to do with
"""
SOUNDS = """
their there|there their|to too|too to|two too|whether weather|weather whether|through threw|right write|piece peace
peace piece|roots routes|root route|cell sell|cells sells|sea see|see sea|son sun|sun son|rain reign|reign rain|wait weight
weight wait|break brake|whole hole|hole whole|hour our|know no|new knew|one won|by buy|hear here|meet meat|meat meet
weak week|week weak|steel steal|flour flower|flower flour|plain plane|tide tied|vein vain|veins vains|mail male|male mail
heat heet|site sight|sight site|which witch|wood would|would wood|allowed aloud|cereal serial|current currant|for four
its it's|your you're|than then|lose loose|loses looses|affect effect|principle principal|rays raise|prey pray|waste waist
higher hire|air heir|blue blew|made maid|main mane|pair pear|pole poll|poles polls|sail sale|scene seen|seen scene|sum some
some sum|tail tale|wave waive|way weigh|where wear|war wore|bored board|course coarse|fair fare|great grate|heal heel
metal medal|muscle mussel|muscles mussels|night knight|not knot|passed past|pores pours|road rode|role roll|sent scent
"""


def facts(folders: Folders, kind: str) -> list[dict[str, str]]:
    return [row for row in table(folders.cases / "training-facts.tsv") if row["kind"] == kind]


def turned_round(folders: Folders, rng: random.Random) -> list[Example]:
    """State two events in their order or as cause and effect, the right way round and the wrong way."""
    found = []
    for kind, listed in (("order", ORDERS), ("cause", CAUSES)):
        for fact in facts(folders, kind) * 10:
            a, b, topic = fact["first"], fact["second"], fact["topic"]
            key, question = rng.choice(forms(listed)[:7]).format(a=a, b=b), rng.choice(ASKS[kind]).format(topic)
            key = key[0].upper() + key[1:] + "."
            found.append(Example(rng.choice(forms(listed)).format(a=a, b=b), key, (STATED,), topic, question))
            found.append(Example(rng.choice(forms(listed)).format(a=b, b=a), key, (CONTRADICTED,), topic, question))
    return found


def acronyms(folders: Folders, rng: random.Random) -> list[Example]:
    """Give a name for its initials and the initials for the name. Another's name or initials are wrong."""
    rows = facts(folders, "acronym")
    found = []
    for i, fact in enumerate(rows):
        near = [other for other in rows[max(0, i - 3) : i + 4] if other is not fact]
        for key, said in (("first", "second"), ("second", "first")) * 2:
            lead = rng.choice(["{}", "{}", "the {}", "it is {}", "i think {}"])
            question = fact["topic"]
            found.append(Example(lead.format(fact[said]), fact[key], (STATED,), question, question))
            found.append(Example(lead.format(rng.choice(near)[said]), fact[key], NOT_STATED, question, question))
    return found


def own_answers(folders: Folders, rng: random.Random) -> list[Example]:
    return marked(answers(folders.cases / "rewording-answers.jsonl") + answers(folders.cases / "quiz-answers.jsonl"), rng)


def sounds_alike(folders: Folders, rng: random.Random) -> list[Example]:
    """Spell some words of a marked answer as others that sound the same. The mark stays."""
    sounds = dict(pair.split() for pair in forms(SOUNDS))
    found = []
    for example in own_answers(folders, rng):
        text = rng.choice([example.first, example.second]) if example.classes == (STATED,) else example.first
        typed = re.sub(r"[A-Za-z]+", lambda word: sounds.get(word[0].lower(), word[0]), text)
        if typed != text:
            found.append(Example(typed, example.second, example.classes, example.group, example.question))
    return found


def keyword_salads(folders: Folders, rng: random.Random) -> list[Example]:
    """Heap up the key's words and the question's, with or without filler. A true answer after filler is still right."""
    found = []
    for example in own_answers(folders, rng):
        keywords = re.findall(r"[a-z]{4,}", example.second.lower())
        if example.classes != (STATED,) or len(keywords) < 4:
            continue
        others = re.findall(r"[a-z]{5,}", f"{example.question} {example.first}".lower())
        heap = list(dict.fromkeys(keywords + rng.sample(others, min(len(others), 4))))
        salad, filler = rng.choice([" ", " ", ", "]).join(rng.sample(heap, len(heap))), rng.choice(forms(FILLERS))
        answer, classes = (salad, NOT_STATED) if rng.random() < 0.7 else (example.first, example.classes)
        answer = rng.choice(["{1} {0}", "{1} {0}", "{0}. {1}", "{0}"]).format(answer, filler)
        found.append(Example(answer, example.second, classes, example.group, example.question))
    return found
