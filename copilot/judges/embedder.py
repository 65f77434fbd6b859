"""Sentences as vectors, close together when they mean much the same."""

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from copilot.services.models import HubModel, fetch, open_onnx

Vectors = NDArray[np.float32]

MODEL = HubModel(
    "document search model",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {"onnx/model_quantized.onnx": 22_972_370, "tokenizer.json": 711_661},
)


class Embedder:
    """Threads may share one."""

    def __init__(self) -> None:
        weights, vocabulary = fetch(MODEL)
        self._session = open_onnx(weights)
        self._tokenizer = Tokenizer.from_file(str(vocabulary)).compile()

    def embed(self, text: str) -> Vectors:
        """One text a run: in a batch, quantisation would make each depend on the others."""
        encoded = self._tokenizer.encode(text)
        ids = np.array([[each for each in encoded.ids if each]], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
