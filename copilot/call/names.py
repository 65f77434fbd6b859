"""Finding a known name in speech that a recogniser has spelt in its own way."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from jellyfish import metaphone
from rapidfuzz import fuzz

from copilot.call.transcript import WORD, content_words

_SUFFIX = re.compile(r"['’]s$")
_VOICED = str.maketrans("BVZJ0", "PFSXT")
"""Sounds that recognisers swap for each other."""


@dataclass(frozen=True)
class Mention:
    name: str
    start: int
    end: int


@lru_cache(4096)
def _sound(letters: str) -> str:
    """Any first vowel is alike, as is a last "r" to none: "Okta" and "actor" agree."""
    key = re.sub(r"^[AEIOU]", "A", metaphone(letters)).translate(_VOICED)
    return re.sub(r"(.)\1+", r"\1", key).removesuffix("R")


class Names:
    def __init__(
        self, spellings: Mapping[str, str], is_word: Callable[[str], bool] = lambda _: True
    ) -> None:
        """`spellings` maps each way of writing a name to the name. `is_word` knows English."""
        self._is_word = is_word
        self._known = [
            ("".join(parts).lower(), name)
            for spelling, name in spellings.items()
            if (parts := WORD.findall(spelling))
        ]

    def find(self, text: str, least_score: float = 0) -> list[Mention]:
        """In order, and never overlapping."""
        found: list[Mention] = []
        for score, mention in sorted(self._candidates(text), key=lambda each: -each[0]):
            if score >= least_score and all(
                mention.end <= other.start or other.end <= mention.start for other in found
            ):
                found.append(mention)
        return sorted(found, key=lambda mention: mention.start)

    def repair(self, text: str) -> str:
        """`text` with each name spelt as it is known. A mere likeness of sound changes nothing."""
        for mention in reversed(self.find(text, least_score=70)):
            text = text[: mention.start] + mention.name + text[mention.end :]
        return text

    def _candidates(self, text: str) -> Iterator[tuple[float, Mention]]:
        said = list(WORD.finditer(text)) if self._known else []
        for first, word in enumerate(said):
            opens = not first or text[: word.start()].rstrip()[-1] in ".?!"
            for last in said[first : first + 4]:
                phrase = _SUFFIX.sub("", text[word.start() : last.end()])
                if re.search(r"[.?!;:] ", phrase):
                    break
                letters = "".join(WORD.findall(phrase)).lower()
                for known, name in self._known:
                    near = abs(len(letters) - len(known)) <= 3
                    if near and (score := self._likeness(phrase, letters, known, opens)):
                        yield score, Mention(name, word.start(), word.start() + len(phrase))

    def _likeness(self, phrase: str, letters: str, known: str, opens: bool) -> float:
        """0 if these are other words. The more ordinary they look, the closer they must be."""
        score = fuzz.ratio(letters, known)
        shouted = phrase.isupper()
        if score < 55 and not shouted:
            return 0
        parts = WORD.findall(phrase)
        strange = not all(self._is_word(part.lower()) for part in parts)
        if score == 100:
            # "Slack" is a rival and "some slack" is not; a long name is no such accident.
            return score + len(known) if strange or not phrase.islower() or len(known) > 7 else 0
        if len(known) < 4 or not content_words(parts[0]) or not content_words(parts[-1]):
            return 0
        capital = not phrase[1:].islower() or (phrase[0].isupper() and not opens)
        sound = fuzz.ratio(_sound(letters), _sound(known))
        if sound == 100 and len(_sound(known)) >= 3 and (shouted or (strange and capital)):
            return max(score, 1)
        clues = strange + capital + (len(parts) > 1 and len(known) >= 8)
        needed = (200, 180, 156, 150)[clues] + 8 * (len(known) < 7)
        return score if score + sound >= needed and score >= 68 else 0
