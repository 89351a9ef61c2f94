"""Runs one peer over sentence pairs, in a process of its own.

It prints "ready" once its model is loaded, and then the JSON that bench/ours does.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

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


def load_minilm(model_file: str, tokenizer_file: str) -> Scorer:
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(model_file, options)
    tokenizer = Tokenizer.from_file(tokenizer_file)
    tokenizer.padding = None
    encode = tokenizer.compile().encode

    def cosine(pair: Pair) -> float:
        encoded = [list(encode(text).ids) for text in pair]
        ids = np.zeros((2, max(map(len, encoded))), dtype=np.int64)
        for row, pieces in zip(ids, encoded, strict=True):
            row[: len(pieces)] = pieces
        mask = (ids > 0).astype(np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        a, b = (session.run(None, inputs)[0] * mask[:, :, None]).sum(axis=1)
        return float(a @ b / np.linalg.norm(a) / np.linalg.norm(b))

    return lambda pairs: [cosine(pair) for pair in pairs]


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main() -> None:
    name, *files = sys.argv[1:]
    score = load_spacy() if name == "spacy" else load_minilm(*files)
    print("ready", flush=True)
    for line in sys.stdin:
        pairs = [(a, b) for a, b in json.loads(line)]
        start = time.perf_counter()
        scores = score(pairs)
        seconds = time.perf_counter() - start
        print(json.dumps({"seconds": seconds, "megabytes": peak_megabytes(), "scores": scores}), flush=True)


if __name__ == "__main__":
    main()
