"""Moonshine: one stretch of speech in, its text out."""

import re
from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from copilot.audio.block import RATE, Samples
from copilot.services.models import HubModel, Progress, fetch, open_onnx

MOONSHINE = HubModel(
    "speech model",
    "onnx-community/moonshine-base-ONNX",
    "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
    {
        "onnx/encoder_model_quantized.onnx": 20_513_063,
        "onnx/decoder_model_merged_quantized.onnx": 42_498_870,
        "tokenizer.json": 3_761_754,
    },
)

_START, _END = 1, 2
_SENTENCE_START = re.compile(r"(?<=\w\w[.?!] )[a-z]")
_TOKENS_A_SECOND = 6.5
"""More than anyone says: the decoder sometimes loops."""


class Moonshine:
    """Holds no state between calls, so threads may share one."""

    def __init__(self, progress: Progress | None = None) -> None:
        encoder, decoder, tokenizer = fetch(MOONSHINE, progress)
        self._encoder = open_onnx(encoder)
        self._decoder = open_onnx(decoder, disable_quant_qdq="1")
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self._past = [put.name for put in self._decoder.get_inputs() if "past" in put.name]
        self._own_past = [name for name in self._past if ".decoder." in name]
        self._step_outputs = ["logits"] + [
            name.replace("past_key_values", "present") for name in self._own_past
        ]

    def text(self, tokens: Sequence[int]) -> str:
        text = self._tokenizer.decode(list(tokens)).strip()
        return _SENTENCE_START.sub(lambda match: match[0].upper(), text)

    def tokens(self, samples: Samples, draft: Sequence[int] = ()) -> list[int]:
        """Greedy decoding. `draft`, from a shorter piece of the same speech, only saves time.

        The whole draft is checked in one step, and decoding goes on from its first wrong token.
        """
        samples = np.pad(samples, (0, max(RATE // 10 - len(samples), 0)))
        scaled = samples * np.float32(0.5 / max(float(np.abs(samples).max()), 1e-4))
        (heard,) = self._encoder.run(None, {"input_values": scaled[None]})
        inputs = dict.fromkeys(self._past, np.zeros((0, 8, 1, 52), np.float32)) | {
            "input_ids": np.array([[_START, *draft]]),
            "encoder_hidden_states": heard,
            "use_cache_branch": np.array([False]),
        }
        logits, *present = self._decoder.run(None, inputs)
        best = logits[0].argmax(axis=-1).tolist()
        agreed = next((i for i, token in enumerate(draft) if token != best[i]), len(draft))
        tokens: list[int] = best[: agreed + 1]
        for name, value in zip(self._past, present, strict=True):
            inputs[name] = value[:, :, : agreed + 1].copy() if name in self._own_past else value
        inputs["use_cache_branch"] = np.array([True])
        most = _TOKENS_A_SECOND * len(samples) / RATE + 6
        while tokens[-1] != _END and len(tokens) < most:
            inputs["input_ids"] = np.array([tokens[-1:]])
            logits, *present = self._decoder.run(self._step_outputs, inputs)
            inputs.update(zip(self._own_past, present, strict=True))
            tokens.append(int(logits[0, -1].argmax()))
        return tokens[:-1] if tokens[-1] == _END else _without_loop(tokens)


def _without_loop(tokens: list[int]) -> list[int]:
    """Output that never ended, with the phrase that repeats at its end kept once."""
    for size in range(1, len(tokens) // 2 + 1):
        if tokens[-size:] == tokens[-2 * size : -size]:
            while tokens[-size:] == tokens[-2 * size : -size]:
                tokens = tokens[:-size]
            break
    return tokens
