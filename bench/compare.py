"""Times paraphrased and its peers, one request at a time on one core, over news and tutoring pairs."""

import gzip
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from peers import Pair, base_model, export_onnx, minilm_files

ROUNDS = 5
TIMED_PAIRS = 150
# The large model takes over ten times as long.
TIMED_LARGE_PAIRS = 20


@dataclass
class Corpus:
    pairs: list[Pair]
    labels: list[bool]

    def accuracy(self, scores: list[float], cut: float) -> float:
        return statistics.mean((score >= cut) == label for score, label in zip(scores, self.labels, strict=True))

    def best_cut(self, scores: list[float]) -> float:
        return max((step / 200 for step in range(201)), key=lambda cut: self.accuracy(scores, cut))


def read_corpus(path: Path, first_text: int, label: int) -> Corpus:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    rows = [line.split("\t") for line in content.decode().strip().split("\n")[1:]]
    return Corpus([(r[first_text], r[first_text + 1]) for r in rows], [r[label] == "1" for r in rows])


@dataclass
class Run:
    seconds: float
    megabytes: float
    scores: list[float]


class Contestant:
    """A process that is held to some cores, and scores the pairs that it is sent."""

    def __init__(self, command: list[str], cores: int = 1) -> None:
        allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
        environment = os.environ | {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
        # Pinned BLAS kernels would slow the peers down.
        environment = {name: value for name, value in environment.items() if not name.startswith("OPENBLAS_")}
        start = time.perf_counter()
        process = subprocess.Popen(
            ["taskset", "-c", allowed, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        assert process.stdin and process.stdout
        self.requests, self.answers = process.stdin, process.stdout
        if self.answers.readline() != b"ready\n":
            sys.exit(f"{command} did not start")
        self.start_up = time.perf_counter() - start

    def run(self, corpus: Corpus) -> Run:
        self.requests.write(json.dumps(corpus.pairs).encode() + b"\n")
        self.requests.flush()
        return Run(**json.loads(self.answers.readline()))


def time_all(contestants: dict[str, Contestant], sets: list[Corpus], count: int) -> None:
    samples = [Corpus(c.pairs[:: len(c.pairs) // count][:count], []) for c in sets]
    # Taking turns spreads any change in the machine's speed over all of them.
    rounds = [{name: [c.run(sample) for sample in samples] for name, c in contestants.items()} for _ in range(ROUNDS)]
    print("| | ms, news | ms, tutoring | peak memory | start-up |\n|---|---|---|---|---|")
    for name, contestant in contestants.items():
        news, tutoring = (1000 * statistics.median(r[name][i].seconds for r in rounds) / count for i in range(2))
        memory = rounds[-1][name][-1].megabytes
        print(f"| {name} | {news:.2f} | {tutoring:.2f} | {memory:.0f} MB | {contestant.start_up:.2f} s |", flush=True)


def main() -> None:
    work, data = Path(sys.argv[1]), Path(sys.argv[2])
    msrpc = [read_corpus(data / f"msrpc/msr_paraphrase_{split}.txt", 3, 0) for split in ("train", "test")]
    paws = [read_corpus(data / f"paws/{split}.tsv.gz", 1, 3) for split in ("dev", "test")]
    tutoring = read_corpus(Path(__file__).parent.parent / "cases/dev-pairs.tsv", 3, 1)
    ours, peers, base = str(work / "ours"), [sys.executable, str(Path(__file__).with_name("peers.py"))], base_model("xsmall")
    full, quantized = export_onnx(base, work / "encoder")
    contestants = {
        "paraphrased": Contestant([ours]),
        "paraphrased, two cores": Contestant([ours], cores=2),
        "spaCy": Contestant([*peers, "spacy"]),
        "MiniLM": Contestant([*peers, "minilm", *minilm_files()]),
        "paraphrased with the encoder": Contestant([ours, str(work / "encoder")]),
        "paraphrased with the encoder, two cores": Contestant([ours, str(work / "encoder")], cores=2),
        "the base model on ONNX Runtime, float": Contestant([*peers, "base", base, full]),
        "the base model on ONNX Runtime, int8": Contestant([*peers, "base", base, quantized]),
        "the base model on PyTorch": Contestant([*peers, "base", base]),
    }
    time_all(contestants, [msrpc[1], tutoring], TIMED_PAIRS)
    large = base_model("large")
    full, quantized = export_onnx(large, work / "large-encoder")
    large_contestants = {
        "paraphrased, with both encoders on every pair": Contestant(
            [ours, str(work / "encoder"), str(work / "large-encoder")]
        ),
        "the large base model on ONNX Runtime, float": Contestant([*peers, "base", large, full]),
        "the large base model on ONNX Runtime, int8": Contestant([*peers, "base", large, quantized]),
    }
    time_all(large_contestants, [msrpc[1], tutoring], TIMED_LARGE_PAIRS)

    if "--accuracy" not in sys.argv:
        return
    print("\n| test accuracy | paraphrased | MiniLM, cut fitted on that corpus |\n|---|---|---|")
    for name, (training, test) in {"MSRPC": msrpc, "PAWS": paws}.items():
        cut = training.best_cut(contestants["MiniLM"].run(training).scores)
        cosine = test.accuracy(contestants["MiniLM"].run(test).scores, cut)
        print(f"| {name} | {test.accuracy(contestants['paraphrased'].run(test).scores, 0.5):.1%} | {cosine:.1%} |")


if __name__ == "__main__":
    main()
