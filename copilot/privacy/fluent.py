"""Speech without the fillers and asides that break up an e-mail address, mapped to its source."""

import re

from copilot.privacy.kinds import Span
from copilot.privacy.line import Line, either

_OPENER = either("that's that_is which_is it's spelled spelt with without like as_in no all the")
_HINT = either("one_word together spaces? dots? lower_?case caps number numeral digits? spel\\w+")
_SPELLING = rf"(?=[^.?]{{0,30}}?(?:\b{_HINT}\b|(?<![\w'])[b-hj-z]\b|\ban? [ai]\b))"
_RESUMES = rf"(?= {either('at dot dash hyphen underscore')}\b)"
_BREAK = re.compile(
    rf"[,.](?= {_OPENER}\b){_SPELLING}(?:(?! at | dot )[^.?]){{1,50}}?[,.]{_RESUMES}"
    rf"|(?:, (?:that's|it's) \w+|,)? with (?:an?|one|two|double|no) [a-z](?:'?s)?\b,?{_RESUMES}"
    r"|,? (?:u[hm]|er)\b,?(?= )"
    r"|(?<=\bunder) (?=score\b)|(?<=\bhot) (?=mail\b)|(?<=\bi) (?=cloud\b)"
    r"|(?:(?<=thousand)|(?<=hundred)) and\b"
    r"|(?<=\w) (?=\. \w)|(?<=\w \.) |(?<=(?<![\w'])[a-z])\.(?= )"
)


class Fluent:
    def __init__(self, lower: str) -> None:
        dropped = {place for found in _BREAK.finditer(lower) for place in range(*found.span())}
        self._offsets = [place for place in range(len(lower)) if place not in dropped]
        self.line = Line("".join(lower[place] for place in self._offsets))

    def source(self, span: Span) -> Span:
        return Span(self._offsets[span.start], self._offsets[span.end - 1] + 1, span.kind)
