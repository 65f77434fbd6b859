"""The trained networks as small ONNX files.

Weights are rounded to 49 levels (word embeddings to 21) and run as 8-bit integers; gzip then stores
only the bits that are used.
"""

import json
import zlib
from pathlib import Path

import onnx
import torch
from examples import LABELS
from network import WIDTH, Batch, Checker, Scanner
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from vocabulary import checker_words, scanner_words


def rounded(weights: Tensor, most: int) -> tuple[Tensor, Tensor]:
    scales = weights.abs().amax(1, keepdim=True).clamp(min=1e-8) / most
    return (weights / scales).round(), scales


class SmallEmbedding(nn.Module):
    def __init__(self, weights: Tensor) -> None:
        super().__init__()
        steps, scales = rounded(weights, 10)
        self.register_buffer("steps", steps.to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, ids: Tensor) -> Tensor:
        return self.steps[ids].float() * self.scales[ids]


class ScannerGraph(nn.Module):
    def __init__(self, scanner: Scanner) -> None:
        super().__init__()
        self.scanner = scanner

    def forward(self, ids: Tensor, new: Tensor, items: Tensor) -> tuple[Tensor, ...]:
        states = self.scanner.encode(Batch(ids), new)
        logits, tokens = self.scanner.score(states, new[None], items)
        return states[0].sum(0), logits[0], tokens[0]


class CheckerGraph(nn.Module):
    def __init__(self, checker: Checker) -> None:
        super().__init__()
        self.checker = checker

    def forward(self, ids: Tensor) -> Tensor:
        return self.checker(Batch(ids))


def shrink(encoder: nn.Module) -> None:
    table = encoder.embeddings.word_embeddings.weight.data
    encoder.embeddings.word_embeddings = SmallEmbedding(table)
    for layer in encoder.encoder.layer.modules():
        if isinstance(layer, nn.Linear):
            layer.weight.data = torch.mul(*rounded(layer.weight.data, 24))


def write(graph: nn.Module, inputs: dict[str, Tensor], work: Path, target: Path) -> None:
    plain, small = work / "plain.onnx", work / "small.onnx"
    torch.onnx.export(
        graph.eval(),
        tuple(inputs.values()),
        plain,
        input_names=list(inputs),
        dynamic_axes={name: {0: "items" if name == "items" else "tokens"} for name in inputs},
        do_constant_folding=True,
        opset_version=17,
        dynamo=False,
    )
    quantize_dynamic(
        plain,
        small,
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
        op_types_to_quantize=["MatMul"],
    )
    model = onnx.load(small)
    for node in model.graph.node:
        node.doc_string = ""
    # Weights hold no repeats worth finding, and looking for them makes the file larger.
    packer = zlib.compressobj(wbits=31, strategy=zlib.Z_HUFFMAN_ONLY)
    target.write_bytes(packer.compress(model.SerializeToString()) + packer.flush())


def export(scanner_file: Path, checker_file: Path, work: Path, folder: Path) -> None:
    ids = torch.arange(300, 340)
    scanner, checker = Scanner(len(LABELS)), Checker()
    for network, file in (scanner, scanner_file), (checker, checker_file):
        network.load_state_dict(torch.load(file))
        shrink(network.encoder)
    inputs = {"ids": ids, "new": torch.ones_like(ids), "items": torch.ones(5, WIDTH)}
    write(ScannerGraph(scanner), inputs, work, folder / "scanner.onnx.gz")
    write(CheckerGraph(checker), {"ids": ids}, work, folder / "checker.onnx.gz")
    (folder / "scanner-words.json").write_text(scanner_words(), "utf-8")
    (folder / "checker-words.json").write_text(checker_words()[0], "utf-8")
    (folder / "labels.json").write_text(json.dumps(LABELS), "utf-8")
