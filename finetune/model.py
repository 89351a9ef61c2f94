"""DeBERTa-v3 with low-rank adapters, written to be quick on a CPU.

The library's own forward pass projects all 512 relative positions for each batch.
This one projects only those that the batch needs, and gives the same logits.
"""

import json
import math
from pathlib import Path
from typing import Protocol

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

# Each base model's name on the hub, and its pinned revision.
BASES = {
    "small": ("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24"),
    "large": ("cross-encoder/nli-deberta-v3-large", "bab4bc7178836f731dcfd18c06ca9def0a137712"),
}
PAD, CLS, SEP = 0, 1, 2

# The base model's head is (contradiction, entailment, neutral). Ours parts neutral in two.
CONTRADICTED, STATED, PARTIAL, ABSENT = range(4)

# A base model's head is too sure for marking, and the first steps would go on undoing that.
HEAD_SCALE = 0.3

LAYER_LINEARS = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


def base_folder(size: str, folder: Path | None) -> Path:
    """Return the folder of a base model, downloading the pinned one if none is given."""
    name, revision = BASES[size]
    files = ["config.json", "tokenizer.json", "model.safetensors"]
    return folder or Path(snapshot_download(name, revision=revision, allow_patterns=files))


def load_tokenizer(base: Path) -> Tokenizer:
    """Return a tokeniser for which a typed "[SEP]" is five characters."""
    spec = json.loads((base / "tokenizer.json").read_text(encoding="utf-8"))
    spec["added_tokens"] = []
    for entry in spec["model"]["vocab"][:4]:
        entry[0] = " " + entry[0]  # no normalised word holds a space
    return Tokenizer.from_str(json.dumps(spec))


class Saved(Protocol):
    """What the forward pass keeps for the backward one."""

    transposed: Tensor


class FrozenProduct(torch.autograd.Function):
    """Multiplies by a fixed matrix with oneDNN, which in float32 is a third faster than the default on AMD."""

    @staticmethod
    def forward(ctx: Saved, rows: Tensor, weight: Tensor, transposed: Tensor) -> Tensor:
        ctx.transposed = transposed
        return torch.ops.mkldnn._linear_pointwise(rows, weight, None, "none", [], "")

    @staticmethod
    def backward(ctx: Saved, gradient: Tensor) -> tuple[Tensor, None, None]:
        return torch.ops.mkldnn._linear_pointwise(gradient, ctx.transposed, None, "none", [], ""), None, None


class Linear(nn.Module):
    """A frozen matrix, plus a trained low-rank one and bias if rank is above 0."""

    weight: Tensor
    transposed: Tensor

    def __init__(self, weight: Tensor, bias: Tensor, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.rank = rank
        self.register_buffer("weight", weight.to(dtype), persistent=False)
        self.register_buffer("transposed", self.weight.T.contiguous() if rank else self.weight.T, persistent=False)
        self.bias = nn.Parameter(bias.clone(), requires_grad=rank > 0)
        if rank:
            self.down = nn.Parameter(torch.randn(rank, weight.shape[1]) / math.sqrt(weight.shape[1]))
            self.up = nn.Parameter(torch.zeros(weight.shape[0], rank))

    def forward(self, x: Tensor) -> Tensor:
        dtype = self.weight.dtype
        rows = x.reshape(-1, x.shape[-1]).to(dtype)
        if dtype == torch.float32 and rows.is_cpu and torch.backends.mkldnn.is_available():
            y = FrozenProduct.apply(rows, self.weight, self.transposed) + self.bias
        else:
            y = functional.linear(rows, self.weight, self.bias.to(dtype))
        if self.rank:
            y = torch.addmm(y, functional.linear(rows, self.down.to(dtype)), self.up.to(dtype).T)
        return y.view(*x.shape[:-1], -1)


class Encoder(nn.Module):
    """Scores rows of token ids. Layers below first_layer are not trained."""

    def __init__(self, base: Path, rank: int, first_layer: int, dtype: torch.dtype, device: str) -> None:
        super().__init__()
        self.config = json.loads((base / "config.json").read_text(encoding="utf-8"))
        self.base = load_file(base / "model.safetensors", device=device)
        self.names = [
            f"deberta.encoder.layer.{layer}.{name}"
            for layer in range(self.config["num_hidden_layers"])
            for name in LAYER_LINEARS
        ] + ["pooler.dense"]
        frozen = first_layer * len(LAYER_LINEARS)
        self.linears = nn.ModuleList(
            Linear(self.base[name + ".weight"], self.base[name + ".bias"], rank if i >= frozen else 0, dtype)
            for i, name in enumerate(self.names)
        )
        classes = [0, 1, 2, 2]
        self.head_weight = nn.Parameter(self.base["classifier.weight"][classes] * HEAD_SCALE)
        self.head_bias = nn.Parameter(self.base["classifier.bias"][classes].clone())
        self.to(device)

    def norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = self.base[name + ".LayerNorm.weight"], self.base[name + ".LayerNorm.bias"]
        return functional.layer_norm(x, weight.shape, weight, bias, self.config["layer_norm_eps"])

    def position_rows(self, ids: Tensor) -> Tensor:
        """Return the row of the relative embeddings for each query and key."""
        buckets, longest = self.config["position_buckets"], self.config["max_position_embeddings"]
        half = buckets // 2
        index = torch.arange(ids.shape[1], device=ids.device)
        distance = index[:, None] - index[None, :]
        far = distance.abs().clamp(min=half)
        logarithmic = torch.ceil(torch.log(far / half) / math.log((longest - 1) / half) * (half - 1)) + half
        bucket = torch.where(distance.abs() <= half, distance, logarithmic.long() * distance.sign())
        return (bucket + buckets).clamp(0, 2 * buckets - 1)

    def forward(self, ids: Tensor) -> Tensor:
        batch, heads, layers = ids.shape[0], self.config["num_attention_heads"], self.config["num_hidden_layers"]
        x = self.norm(self.base["deberta.embeddings.word_embeddings.weight"][ids], "deberta.embeddings")
        rows = self.position_rows(ids)
        first, last = int(rows.min()), int(rows.max())
        positions = self.norm(self.base["deberta.encoder.rel_embeddings.weight"][first : last + 1], "deberta.encoder")
        rows = (rows - first).expand(heads, batch, -1, -1)
        padding = (ids == PAD)[None, :, None, :] * -1e4

        def split(t: Tensor) -> Tensor:  # to (head, batch, token, width)
            return t.unflatten(-1, (heads, -1)).permute(2, 0, 1, 3).contiguous()

        def against(t: Tensor, projected: Tensor) -> Tensor:
            by_head = projected.unflatten(-1, (heads, -1)).permute(1, 2, 0)
            return (t.flatten(1, 2) @ by_head).unflatten(1, (batch, -1))

        for layer in range(layers):
            query, key, value, attended, widen, narrow = list(self.linears)[6 * layer : 6 * layer + 6]
            name = f"deberta.encoder.layer.{layer}"
            both = x.to(self.linears[0].get_buffer("weight").dtype)
            k, v = split(key(both)), split(value(both))
            if layer == layers - 1:  # only the first token is read from here on
                x, both, rows = x[:, :1], both[:, :1], rows[:, :, :1]
            q = split(query(both))
            scores = (q @ k.mT).float() + against(q, key(positions)).gather(-1, rows)
            scores = scores + against(k, query(positions)).gather(-1, rows.mT).mT
            weights = (scores / math.sqrt(3 * q.shape[-1]) + padding).softmax(-1).to(v.dtype)
            x = self.norm(x + attended((weights @ v).permute(1, 2, 0, 3).flatten(2)), name + ".attention.output")
            x = self.norm(x + narrow(functional.gelu(widen(x))), name + ".output")
        pooled = functional.gelu(self.linears[-1](x[:, 0]).float())
        return functional.linear(pooled, self.head_weight, self.head_bias)

    def adapter(self) -> dict[str, nn.Parameter]:
        """Return what is trained, under the names that the Go loader reads."""
        trained = {"classifier.weight": self.head_weight, "classifier.bias": self.head_bias}
        for name, linear in zip(self.names, self.linears, strict=True):
            trained |= {f"{name}.{part}": p for part, p in linear.named_parameters() if p.requires_grad}
        return trained

    def save_adapter(self, path: Path, trained_on: list[str]) -> None:
        tensors = {name: p.detach().half().cpu() for name, p in self.adapter().items()}
        save_file(tensors, path, metadata={"trained_on": "; ".join(trained_on)})

    def load_adapter(self, path: Path, share: float = 1) -> None:
        """Move the adapter toward a file's, by a share of the way."""
        trained = self.adapter()
        with torch.no_grad():
            for name, tensor in load_file(path).items():
                trained[name].lerp_(tensor.to(trained[name]), share)
