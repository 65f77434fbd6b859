"""Speak some of the corpus's turns, and record what the app's recogniser makes of them.

uv run --with piper-tts python assets/judge/hear.py
"""

import json
import random

import corpus
import numpy as np
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from copilot.audio.block import RATE
from copilot.speech.moonshine import Moonshine

TURNS = 257


def load_voice(name: str) -> PiperVoice:
    model = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    config = hf_hub_download("rhasspy/piper-voices", model + ".json")
    return PiperVoice.load(hf_hub_download("rhasspy/piper-voices", model), config)


def main() -> None:
    voices, model = [load_voice("john"), load_voice("ljspeech")], Moonshine()
    lines = [line for call in corpus.read().calls for line in call.lines if line.marks]
    texts = sorted({line.text for line in lines if 6 <= len(line.text.split()) <= 30})
    with (corpus.FOLDER / "heard.jsonl").open("w", encoding="utf-8") as file:
        for number, text in enumerate(random.Random(0).sample(texts, TURNS)):
            chunks = list(voices[number % 2].synthesize(text, SynthesisConfig(length_scale=0.9)))
            audio = np.concatenate([chunk.audio_float_array for chunk in chunks])
            heard = model.text(model.tokens(soxr.resample(audio, chunks[0].sample_rate, RATE)))
            print(json.dumps({"said": text, "heard": heard}), file=file, flush=True)


if __name__ == "__main__":
    main()
