"""Writes what the Go tests hold our tokeniser and forward pass to, using the transformers library's own."""

import argparse
import hashlib
import json
import random
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from corpora import lines, table
from model import CLS, SEP, Encoder, base_folder, load_tokenizer
from recipes import RECIPES

REPO = Path(__file__).resolve().parent.parent
ODD = [
    *"é ﬁ Ａ ｶﾞ ½ ² ™ ㌔ ﷺ İ ß ǅ 漢字 한국어 ไทย नमस्ते עברית Ελλάδα 🙂 🇬🇧 ▁ ▁▁x … ’ “ — ° µ Ω".split(),
    *["[SEP]", "[CLS]", "[UNK]", "[MASK]", "<0x41>", "e\u0301", "\u1112\u1161\u11ab", "👩\u200d🔬", "\u2764\ufe0f"],
    *[" ", "  ", "\t", "\r\n", "\x00", "\x07", "\x7f", "\x85", "\xa0", "\xad", "\u200b", "\u2028", "\u3000", "\ufeff"],
    *["\ufffd", "\U000e0041", "\U0010ffff", "a" * 40, "3.14", "x^2", "don't", "\\frac{1}{2}", "https://a.b/c?d=e"],
]


def merged(base: Path, adapter: Path, stored_as: torch.dtype) -> DebertaV2ForSequenceClassification:
    weights = {name: tensor.to(stored_as).float() for name, tensor in load_file(base / "model.safetensors").items()}
    ours = {name: tensor.float() for name, tensor in load_file(adapter).items()}
    for name, tensor in ours.items():
        if name.endswith(".up"):
            weights[name[:-3] + ".weight"] += tensor @ ours[name[:-3] + ".down"]
        elif not name.endswith(".down"):
            weights[name] = tensor
    config = DebertaV2Config.from_pretrained(base, id2label={i: str(i) for i in range(4)}, label2id=None)
    model = DebertaV2ForSequenceClassification(config)
    model.load_state_dict({name: weights[name] for name in model.state_dict()})
    return model.eval()


def write_logits(path: Path, base: Path, adapter: Path, first_layer: int, rows: list[list[int]]) -> None:
    """The Go loader rounds the base to 16 bits, so that a pulled folder gives what the hub's files do."""
    theirs, rounded = merged(base, adapter, torch.float32), merged(base, adapter, torch.float16)
    ours = Encoder(base, load_file(adapter)["pooler.dense.down"].shape[0], first_layer, torch.float32, "cpu")
    ours.load_adapter(adapter)
    with path.open("w") as out, torch.no_grad():
        for row in rows:
            ids = torch.tensor([row])
            torch.testing.assert_close(ours(ids), theirs(ids).logits, atol=1e-3, rtol=1e-3)
            logits = rounded(ids).logits
            print(json.dumps({"ids": row, "logits": [round(x, 5) for x in logits[0].tolist()]}), file=out)


def tiny_model(base: Path, out: Path, rng: random.Random) -> None:
    config = json.loads((base / "config.json").read_text(encoding="utf-8"))
    config |= {"hidden_size": 64, "intermediate_size": 128, "num_attention_heads": 2, "num_hidden_layers": 3}
    config |= {"vocab_size": 40, "position_buckets": 16, "max_position_embeddings": 100, "pooler_hidden_size": 64}
    (out / "config.json").write_text(json.dumps(config, indent=1) + "\n")
    shapes = DebertaV2ForSequenceClassification(DebertaV2Config.from_pretrained(out)).state_dict()
    save_file(
        {name: 0.15 * torch.randn_like(t) + name.endswith("LayerNorm.weight") for name, t in shapes.items()},
        out / "model.safetensors",
    )
    adapted = Encoder(out, 4, 1, torch.float32, "cpu")
    for parameter in adapted.adapter().values():
        parameter.data += 0.1 * torch.randn_like(parameter)
    adapted.save_adapter(out / "adapter.safetensors", [])
    rows = [[rng.randrange(1, 40) for _ in range(n)] for n in (1, 2, 6, 7, 27, 28, 33, 64, 130, 255, 256)]
    write_logits(out / "logits.jsonl", out, out / "adapter.safetensors", 1, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", type=Path, help="the base model's folder; by default it is downloaded")
    parser.add_argument("--large", action="store_true", help="write the large model's logits too")
    args = parser.parse_args()
    base, rng = base_folder("small", args.base), random.Random(1)
    torch.manual_seed(1)
    tiny_model(base, REPO / "internal/ml/deberta/testdata", rng)

    tokenizer, out = load_tokenizer(base), REPO / "internal/evidence/encoder/testdata"

    def ids(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False).ids)

    with (out / "odd-tokens.jsonl").open("w") as file:
        for _ in range(1500):
            parts = [rng.choice(ODD) if rng.random() < 0.8 else chr(rng.randrange(1, 0x3400)) for _ in range(4)]
            text = rng.choice(["", " "]).join(parts[: rng.randint(1, 4)])
            print(json.dumps({"text": text, "ids": ids(text)}, separators=(",", ":")), file=file)
    digests = {}
    for name in ("rewording-pairs.tsv", "rewording-answers.jsonl", "faults-answers.jsonl"):
        listed = "".join(f"{token} " for line in lines(REPO / "cases" / name) for token in ids(line))
        digests[name] = hashlib.sha256(listed.encode()).hexdigest()
    (out / "case-tokens.json").write_text(json.dumps(digests, indent=1) + "\n")

    pairs = [(r["text_a"], r["text_b"]) for r in table(REPO / "cases/acceptance-pairs.tsv")]
    pairs.append((" ".join(a for a, _ in pairs[:14]), " ".join(b for _, b in pairs[:14])))
    rows = [[CLS, *ids(a), SEP, *ids(b), SEP] for a, b in pairs]
    write_logits(out / "logits.jsonl", base, REPO / "internal/embedded/pairs-open.safetensors", 3, rows)
    if args.large:
        recipe, adapter = RECIPES["large"], REPO / "internal/embedded/large.safetensors"
        asked = [[CLS, *ids(recipe.pair_question), *row[1:]] for row in rows[::2]]
        write_logits(out / "large-logits.jsonl", base_folder("large", None), adapter, recipe.first_layer, asked)


if __name__ == "__main__":
    main()
