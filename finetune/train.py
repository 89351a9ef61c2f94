"""Fine-tunes the encoder's adapters. A run that is stopped goes on from its checkpoint."""

import argparse
import hashlib
import random
import time
from dataclasses import replace
from pathlib import Path

import torch

import choose
from batches import Batcher
from corpora import Folders, held_out
from example import Example
from examples import SOURCES
from model import Encoder, base_folder, load_tokenizer
from noise import as_typed, untokenized
from recipes import RECIPES, Recipe

REPO = Path(__file__).resolve().parent.parent
CHECKPOINT_STEPS = 25


def draw(recipe: Recipe, folders: Folders, rng: random.Random) -> list[Example]:
    """Return the examples of a run. A source's repeats lie far apart, each typed in its own way."""
    timed = []
    for name, count in recipe.mix.items():
        source = [e for e in SOURCES[name](folders, rng) if not held_out(e.group)]
        drawn: list[Example] = []
        while len(drawn) < count:
            drawn += rng.sample(source, min(len(source), count - len(drawn)))
        timed += [((i + rng.random()) / count, vary(e, name, recipe, rng)) for i, e in enumerate(drawn)]
    return [example for _, example in sorted(timed, key=lambda item: item[0])]


def vary(example: Example, source: str, recipe: Recipe, rng: random.Random) -> Example:
    if example.question is not None:
        question = example.question if rng.random() < 0.93 else ""  # it is optional in a request
        return replace(example, first=as_typed(example.first, rng, recipe.slips), question=question)
    first, second = rng.sample([example.first, example.second], 2)
    if source == "PAWS dev" and rng.random() < 0.5:
        first, second = untokenized(first), untokenized(second)
    elif source not in ("PAWS dev", "MSRPC train"):
        first, second = rng.sample([as_typed(first, rng, recipe.slips), second], 2)
    return replace(example, first=first, second=second)


def loss_of(logits: torch.Tensor, allowed: torch.Tensor, smoothing: float) -> torch.Tensor:
    """A label that allows several classes is met by their sum."""
    log_p = logits.log_softmax(-1)
    likelihood = log_p.masked_fill(~allowed, -1e4).logsumexp(-1)
    return -((1 - smoothing) * likelihood + smoothing * log_p.mean(-1)).mean()


def fit(model: Encoder, recipe: Recipe, batches: list[list[Example]], batcher: Batcher, checkpoint: Path) -> None:
    trained = list(model.adapter().values())
    optimizer = torch.optim.AdamW(trained, lr=recipe.learning_rate, fused=True)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"]
    started, losses = time.monotonic(), []
    for step in range(done, len(batches)):
        progress = (step + 0.5) / len(batches)
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * min(progress / 0.05, (1 - progress) / 0.95)
        loss = loss_of(model(batcher.ids(batches[step])), batcher.allowed(batches[step]), recipe.label_smoothing)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        losses.append(loss.item())
        if (step + 1) % CHECKPOINT_STEPS == 0:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict(), "done": step + 1}, partial)
            partial.replace(checkpoint)
            seconds = time.monotonic() - started
            print(f"step {step + 1} of {len(batches)}: loss {sum(losses) / len(losses):.3f}, {seconds:.0f} s", flush=True)
            losses.clear()


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", nargs="*", default=list(RECIPES), help="which to train; all by default")
    parser.add_argument("--data", type=Path, default=REPO.parent / "shared/data", help="the folder of corpora")
    parser.add_argument("--base", type=Path, help="the base model's folder; by default it is downloaded")
    parser.add_argument("--large-base", type=Path, help="the same, for the large model")
    parser.add_argument("--no-report", action="store_true", help="skip the figures, which the large model is slow over")
    parser.add_argument("--out", type=Path, default=REPO / "internal/embedded", help="where the adapters go")
    parser.add_argument("--work", type=Path, default=REPO / "finetune/checkpoints", help="where checkpoints go")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--float32", action="store_true", help="quicker on a processor that lacks bfloat16")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    args = arguments()
    folders = Folders(args.data, REPO / "cases")
    for folder in (args.work, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    files = {name: (args.out if r.shipped else args.work) / f"{name}.safetensors" for name, r in RECIPES.items()}
    for name in args.recipes:
        recipe, rng = RECIPES[name], random.Random(f"{args.seed} {name}")
        torch.manual_seed(args.seed)
        base = base_folder(recipe.base, args.large_base if recipe.base == "large" else args.base)
        batcher = Batcher(load_tokenizer(base), args.device, recipe.pair_question)
        dtype = torch.float32 if args.float32 else torch.bfloat16
        model = Encoder(base, recipe.rank, recipe.first_layer, dtype, args.device)
        start = b""
        if recipe.start_from:
            model.load_adapter(files[recipe.start_from])
            start = files[recipe.start_from].read_bytes()
        for count, part in enumerate(recipe.mean_of, 1):
            model.load_adapter(files[part], share=1 / count)
        if recipe.mix:
            batches = batcher.of_like_length(draw(recipe, folders, rng), rng)
            # A checkpoint of another recipe, or of other data, is never taken up.
            run = hashlib.sha256(repr((recipe, batches, dtype)).encode() + start).hexdigest()[:12]
            print(f"{name}: {len(batches)} steps", flush=True)
            fit(model, recipe, batches, batcher, args.work / f"{name}-{run}.pt")
        model.save_adapter(files[name], sorted(recipe.sources()))
        if not args.no_report:
            choose.report(model, batcher, folders, list(recipe.mix), for_answers="EVOUNA" in recipe.sources())


if __name__ == "__main__":
    main()
