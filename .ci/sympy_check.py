"""Compares the verdicts on generated pairs of formulas with SymPy's. Its argument is the paraphrase program."""

import json
import random
import subprocess
import sys

import sympy
from sympy import Expr

PAIRS = 1500
X, Y = sympy.symbols("x y", real=True)
# Two expressions differ if they do at one of these points, at which both are real.
POINTS = [sympy.Rational(sign * n, 7) for n in (1, 3, 9, 20, 45, 160, 800, 5000, 90000) for sign in (1, -1)]


def expression(rng: random.Random, depth: int) -> Expr:
    if depth == 0:
        constant = sympy.Integer(rng.choice([rng.randint(2, 9), rng.randint(10, 400), 10**14 + rng.randint(1, 9)]))
        return rng.choice(
            [X, X, Y, constant, rng.randint(2, 9) * X, X - rng.randint(1, 60), sympy.Rational(rng.randint(1, 9), 7)]
        )
    a, b = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    forms = [a + b, a - b, a * b, a * b, a / b, a ** rng.randint(2, 3), sympy.sqrt(a), sympy.Abs(a), sympy.log(a)]
    return rng.choice(forms)


def is_plain(e: Expr) -> bool:
    return not e.has(sympy.I, sympy.zoo, sympy.nan, sympy.re, sympy.im, sympy.sign, sympy.arg) and len(str(e)) < 90


def typed(e: Expr) -> str:
    return str(e).replace("**", "^").replace("Abs", "abs").replace("log", "ln")


def partner(key: Expr, rng: random.Random) -> Expr:
    """Return the key in another form, or with a slip, or both."""
    numbers = sorted(key.atoms(sympy.Integer), key=str)
    slips = [key + 1, -key, key.replace(sympy.Abs, lambda a: a), key.subs(X, -X)]
    slips += [key.xreplace({n: n + 1}) for n in numbers[:2]]
    other = rng.choice(slips) if rng.random() < 0.5 else key
    return rng.choice([sympy.expand, sympy.factor, sympy.together, sympy.expand_mul])(other)


def are_equal(a: Expr, b: Expr) -> bool | None:
    """Return whether two expressions are equal wherever both are real, or None if SymPy cannot tell."""
    compared = 0
    for x in POINTS:
        for y in POINTS[1::5]:
            at = {X: x, Y: y + sympy.Rational(1, 13)}
            parts = [part.xreplace(at).evalf(20) for e in (a, b) for part in e.atoms(sympy.Pow, sympy.log)]
            first, second = a.xreplace(at).evalf(90), b.xreplace(at).evalf(90)
            if all(value.is_real and value.is_finite for value in (first, second, *parts)):
                if abs(first - second) > sympy.Float("1e-70") * (1 + abs(first)):
                    return False
                compared += 1
        if compared > 30 and not (a - b).has(sympy.Abs, sympy.log) and sympy.expand(a - b) == 0:
            return True
    return True if compared else None


def main() -> None:
    rng = random.Random(27)
    cases: list[tuple[str, str, bool]] = []
    while len(cases) < PAIRS:
        key = expression(rng, rng.randint(1, 3))
        if (
            is_plain(key)
            and not key.is_Symbol
            and is_plain(answer := partner(key, rng))
            and (key != answer or rng.random() < 0.1)
        ):
            equal = are_equal(key, answer)
            cases += [] if equal is None else [(typed(key), typed(answer), equal)]
    rows = [{"question": "What is it?", "references": [{"text": key}], "answer": answer} for key, answer, _ in cases]
    command = [sys.argv[1], "assess", "--encoder", "none", "--json", "--input", "-"]
    output = subprocess.run(command, input="\n".join(map(json.dumps, rows)), capture_output=True, text=True, check=True)
    right = surely_wrong = 0
    for (key, answer, equal), line in zip(cases, output.stdout.splitlines(), strict=True):
        result = json.loads(line)
        if (result["verdict"] == "correct") == equal:
            right += 1
        elif not result["uncertain"]:
            surely_wrong += 1
            print(f"{answer} is surely {result['verdict']} for {key}")
    print(f"{right} of {PAIRS} verdicts agree with SymPy's, which has {sum(c[2] for c in cases)} pairs equal.")
    if surely_wrong or right < 0.98 * PAIRS:
        sys.exit(f"{surely_wrong} of the others are sure.")


if __name__ == "__main__":
    main()
