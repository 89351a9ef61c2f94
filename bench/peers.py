"""Runs one peer over sentence pairs, in a process of its own.

It prints "ready" once its model is loaded, and then the JSON that bench/ours does.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Pair = tuple[str, str]
Scorer = Callable[[list[Pair]], list[float]]


def load_spacy() -> Scorer:
    import spacy

    nlp = spacy.load("en_core_web_sm")

    def analyse(pairs: list[Pair]) -> list[float]:
        for _ in nlp.pipe((text for pair in pairs for text in pair), batch_size=64):
            pass
        return []

    return analyse


def minilm_files() -> tuple[str, str]:
    from huggingface_hub import hf_hub_download

    model = "Xenova/all-MiniLM-L6-v2"
    return hf_hub_download(model, "onnx/model.onnx"), hf_hub_download(model, "tokenizer.json")


def open_session(model_file: str) -> Callable[..., Any]:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(model_file, options).run


def load_minilm(model_file: str, tokenizer_file: str) -> Scorer:
    import numpy as np
    from tokenizers import Tokenizer

    run = open_session(model_file)
    tokenizer = Tokenizer.from_file(tokenizer_file)
    tokenizer.no_padding()
    encode = tokenizer.encode

    def cosine(pair: Pair) -> float:
        encoded = [list(encode(text).ids) for text in pair]
        ids = np.zeros((2, max(map(len, encoded))), dtype=np.int64)
        for row, pieces in zip(ids, encoded, strict=True):
            row[: len(pieces)] = pieces
        mask = (ids > 0).astype(np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        a, b = (run(None, inputs)[0] * mask[:, :, None]).sum(axis=1)
        return float(a @ b / np.linalg.norm(a) / np.linalg.norm(b))

    return lambda pairs: [cosine(pair) for pair in pairs]


REVISIONS = {"xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24", "large": "bab4bc7178836f731dcfd18c06ca9def0a137712"}


def base_model(size: str) -> str:
    """Return the folder of an encoder's base model."""
    from huggingface_hub import snapshot_download

    files = ["config.json", "tokenizer.json", "model.safetensors"]
    return snapshot_download(f"cross-encoder/nli-deberta-v3-{size}", revision=REVISIONS[size], allow_patterns=files)


def export_onnx(base: str, folder: Path) -> tuple[str, str]:
    """Write the base model for ONNX Runtime, in floating point and in int8."""
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from transformers import AutoModelForSequenceClassification

    full, quantized = str(folder / "float.onnx"), str(folder / "int8.onnx")
    model, example = AutoModelForSequenceClassification.from_pretrained(base), torch.ones(1, 20, dtype=torch.long)
    torch.onnx.export(model, (example,), full, input_names=["ids"], dynamic_axes={"ids": {1: "tokens"}}, dynamo=False)
    quantize_dynamic(full, quantized, weight_type=QuantType.QInt8)
    return full, quantized


def load_base(base: str, onnx_file: str = "") -> Scorer:
    """One pass for each pair, on ONNX Runtime if there is a file for it, and otherwise on PyTorch."""
    import numpy as np
    from tokenizers import Tokenizer

    encode = Tokenizer.from_file(f"{base}/tokenizer.json").encode
    if onnx_file:
        run = open_session(onnx_file)
        return lambda pairs: [float(run(None, {"ids": np.array([encode(*pair).ids])})[0][0, 1]) for pair in pairs]

    import torch
    from transformers import AutoModelForSequenceClassification

    torch.set_grad_enabled(False)
    model = AutoModelForSequenceClassification.from_pretrained(base)
    return lambda pairs: [float(model(torch.tensor([encode(*pair).ids])).logits[0, 1]) for pair in pairs]


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main() -> None:
    name, *files = sys.argv[1:]
    loaders: dict[str, Callable[..., Scorer]] = {"spacy": load_spacy, "minilm": load_minilm, "base": load_base}
    score = loaders[name](*files)
    print("ready", flush=True)
    for line in sys.stdin:
        pairs = [(a, b) for a, b in json.loads(line)]
        start = time.perf_counter()
        scores = score(pairs)
        seconds = time.perf_counter() - start
        print(json.dumps({"seconds": seconds, "megabytes": peak_megabytes(), "scores": scores}), flush=True)


if __name__ == "__main__":
    main()
