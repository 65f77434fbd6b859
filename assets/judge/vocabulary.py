"""Each network's tokenizer. The checker keeps a sixth of its base model's 128,000 pieces."""

import json
from functools import cache
from pathlib import Path

import corpus
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from copilot.judges.wording import Speller

SCANNER_BASE = "intfloat/e5-small-v2"
CHECKER_BASE = "MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33"
_COMMONEST = 17_000


def _tokenizer(base: str) -> dict:
    tokenizer = json.loads(Path(hf_hub_download(base, "tokenizer.json")).read_text("utf-8"))
    return tokenizer | {"truncation": None, "padding": None, "post_processor": None}


def scanner_words() -> str:
    return json.dumps(_tokenizer(SCANNER_BASE))


@cache
def checker_words() -> tuple[str, list[int]]:
    """The tokenizer, and the old id of each piece: the commonest, the corpus's, and all letters."""
    tokenizer = _tokenizer(CHECKER_BASE)
    said = {word for call in corpus.read().calls for x in call.lines for word in x.text.split()}
    used = set(Tokenizer.from_str(json.dumps(tokenizer)).encode(" ".join(sorted(said))).ids)
    pieces = tokenizer["model"]["vocab"]
    kept = [
        place
        for place, (piece, _) in enumerate(pieces)
        if place < _COMMONEST or place in used or (len(piece) == 1 and ord(piece) < 0x180)
    ]
    tokenizer["model"]["vocab"] = [pieces[place] for place in kept]
    tokenizer["added_tokens"] = [t for t in tokenizer["added_tokens"] if t["id"] < _COMMONEST]
    return json.dumps(tokenizer), kept


def speller_for(words: str) -> Speller:
    tokenizer = Tokenizer.from_str(words)
    tokenize = cache(lambda word: tokenizer.encode(word).ids)
    return Speller(tokenize, tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]"))
