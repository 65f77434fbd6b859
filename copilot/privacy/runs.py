"""Runs of digits in a line, however they were said or transcribed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, takewhile

from copilot.privacy import misheard
from copilot.privacy.clock_times import says_a_time
from copilot.privacy.line import Line, either
from copilot.privacy.number_words import DIGITS, ONES, REPEATS, SCALES, SOUNDALIKES, UNIT_AHEAD

# A phone or social security number in its usual written form never joins its neighbours.
_TOKEN = re.compile(
    r"(?<![\w+])(?<!\d[-.])(?P<formal>\d{3}-\d\d-\d{4}"
    r"|(?:(?:\+?1|001)[-. ]?)?(?:\(\d{3}\) ?\d{3}[-. ]|\d{3}[-.]\d{3}[-.])\d{4}(?:x\d{1,5})?)"
    r"(?![-.]?\w)|[^\W_]+(?:'[a-z]+)?"
)
_HAS_DIGIT = re.compile(r"[0-9]")
_NOT_DIGIT = re.compile(r"[^0-9]")
_SUFFIXED = re.compile(r"\d+(?:st|nd|rd|th|s|k|m|mm|b|x|am|pm|ish|gb|tb|mb|ms|sqft)|.*'s")
_FILLER = either("uh um er ah dash hyphen slash space then and_then")
_GAP = re.compile(rf"[ ,.:/()-]{{0,5}}(?:{_FILLER}[ ,.-]{{1,4}}){{0,3}}")
_SOUNDALIKE = re.compile(rf"[ ,.-]{{1,2}}((?:{either(' '.join(SOUNDALIKES))}[ ,.-]{{1,2}}){{1,3}})")
_LETTERS = re.compile(r"[ -][A-Z]{1,4}[ -]")
_MEASURE = either("rates? scores? price budget salary income payment balance revenue costs? apr")
_MEASURE_BEHIND = re.compile(
    rf"(?:[$£€] ?|\b(?:point|{_MEASURE}(?: (?:is|was|of|are|were))?(?: about| around)?) )$"
)
_FIGURE = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d\d)?|\d{1,7}\.\d{1,3}|\d\d?:\d\d)"
_DATE = r"(?:\d\d?[/.-]\d\d?[/.-](?:\d\d){1,2}|\d{4}-\d\d-\d\d|\d\d?/\d\d?)"
_FIGURES = re.compile(rf"(?:(?:{_FIGURE}|{_DATE})(?:[,.]? | ?- ?|$))+")
_COUNTS_DIGITS = re.compile(r"(?<=\b(?:last|next) )(?:four|4)\b|(?<=\bfirst )(?:three|3)\b")
_TWO_SINGLES = re.compile(rf"{ONES},? (?:{ONES}|oh)\b")
_POINTING = re.compile(r"\b(?:that|this|the \w+|my (?:work|home|personal|new|old)) $")
_YEAR = re.compile(r"(?:19|20)\d\d")
ALWAYS_A_DETAIL = 9
"""So many single digits in a row are masked, whatever is said around them."""


@dataclass(slots=True)
class _Atom:
    start: int
    end: int
    digits: str
    singles: int = 0
    pause: bool = False
    formal: bool = False
    word: str = ""
    room: int = 0
    """Trailing zeros that the next word may fill, as "one" does in "forty-one"."""


@dataclass(frozen=True, slots=True)
class Run:
    start: int
    end: int
    groups: tuple[str, ...]
    """The digits between one pause and the next."""
    singles: int
    """How many digits were said one at a time."""
    quantity: bool = False
    """It has a unit or a currency, is a time of day, or is named as a rate, price or score."""
    figure: bool = False
    """It is written as amounts, times or dates are, or said as a range."""
    formal: bool = False
    lettered: bool = False
    international: bool = False

    @property
    def digits(self) -> str:
        return "".join(self.groups)

    @property
    def pauses(self) -> set[int]:
        """The count of digits before each pause."""
        return set(accumulate(map(len, self.groups[:-1])))

    @property
    def dictated(self) -> bool:
        """Said as only a code is: digit by digit, or with a leading zero."""
        if self.figure or self.quantity:
            return False
        zero_led = any(len(g) > 1 and g[0] == "0" and g.strip("0") for g in self.groups)
        return zero_led or self.singles >= max(3, 0.6 * len(self.digits))

    @property
    def ordinary(self) -> bool:
        """Round numbers, years and figures, which only a direct cue makes a detail."""
        if self.dictated:
            return False
        return (
            self.figure
            or self.quantity
            or self.digits.endswith("000")
            or all(_YEAR.fullmatch(group) for group in self.groups)
            or all(group.endswith("0" if self.pauses else "00") for group in self.groups)
        )

    def joined(self, other: "Run") -> "Run":
        return Run(other.start, other.end, self.groups + other.groups, self.singles + other.singles)


def find_runs(line: Line) -> list[Run]:
    if line.words.isdisjoint(DIGITS) and not _HAS_DIGIT.search(line.lower):
        return []
    return [run for atoms in _mended(line) for run in _runs(line, atoms)]


def digits_in(text: str) -> str:
    return "".join(run.digits for run in find_runs(Line(text)))


def _atoms(line: Line) -> list[_Atom]:
    atoms: list[_Atom] = []
    repeat: re.Match[str] | None = None
    for token in _TOKEN.finditer(line.lower):
        word, (start, end) = token[0], token.span()
        last = atoms[-1] if atoms and start - atoms[-1].end <= 5 else None
        gap = line.lower[last.end : start] if last else ""
        if word in SCALES and last and gap in (" ", "-"):
            last.room, last.end, last.singles, last.word = SCALES[word], end, 0, word
            last.digits += "0" * last.room
        elif (digits := DIGITS.get(word) or _numeral(word)) and not _COUNTS_DIGITS.match(
            line.lower, start
        ):
            room = int(word.endswith("ty"))
            joins = gap in (" ", "-") or (gap == " and " and last and last.word in SCALES)
            if last and gap == ", " and last.room == 1 and len(atoms) > 3:
                joins = all(atom.singles for atom in atoms[-4:-1])
            if last and last.word in SCALES and _TWO_SINGLES.match(line.lower, start):
                joins = False
            if last and joins and word in DIGITS and digits != "0" and len(digits) <= last.room:
                last.digits = last.digits[: -len(digits)] + digits
                last.end, last.room = end, room
            else:
                if repeat and repeat.end() + 1 == start and len(digits) == 1:
                    start, digits = repeat.start(), digits * REPEATS[repeat[0]]
                singles = len(digits) if len(digits) == 1 or start < token.start() else 0
                formal = bool(token["formal"])
                atoms.append(_Atom(start, end, digits, singles, False, formal, word, room))
        repeat = token if word in REPEATS else None
    return atoms


def _numeral(word: str) -> str:
    if word.isalpha() or _SUFFIXED.fullmatch(word):
        return ""
    digits = _NOT_DIGIT.sub("", word)
    return digits if len(digits) > 1 or digits == word else ""


def _chains(line: Line) -> Iterator[list[_Atom]]:
    chain: list[_Atom] = []
    for atom in _atoms(line):
        if chain and not _join(line, chain, atom):
            yield chain
            chain = []
        chain.append(atom)
    if chain:
        yield chain


def _mended(line: Line) -> list[list[_Atom]]:
    """The chains, joined across a stray word and with the misheard digits at either end."""
    chains: list[list[_Atom]] = []
    for chain in _chains(line):
        last = chains[-1] if chains else []
        if last and _parted_by_a_stray(line, last, chain):
            last += chain
        else:
            chains.append(chain)
    floor = 0
    for chain in chains:
        _add_misheard_ends(line, chain, floor)
        floor = chain[-1].end
    return chains


def _parted_by_a_stray(line: Line, first: list[_Atom], second: list[_Atom]) -> bool:
    left, right = _edge(first[:-21:-1]), _edge(second)
    if len(right) < 3 and (not first[-1].singles or UNIT_AHEAD.match(line.lower, second[-1].end)):
        return False
    gap = line.lower[first[-1].end : second[0].start]
    return bool(left and right) and misheard.is_stray(gap, left, right)


def _edge(atoms: list[_Atom]) -> str:
    """The opening digits that were said singly, or written in a card's groups of four."""
    return "".join(atom.digits for atom in takewhile(_is_part_of_code, atoms))


def _is_part_of_code(atom: _Atom) -> bool:
    group = atom.word.isdigit() and len(atom.digits) == 4 and not atom.digits.endswith("0")
    return bool(atom.singles) or (group and not _YEAR.fullmatch(atom.digits))


def _add_misheard_ends(line: Line, chain: list[_Atom], floor: int) -> None:
    """Next to a number that is whole without them, they are masked but add no digits."""
    singles = sum(atom.singles for atom in chain)
    whole = misheard.is_whole(sum(len(atom.digits) for atom in chain))
    if singles > 1 and (found := misheard.before(line, floor, chain[0].start, singles)):
        digits = "" if whole else misheard.digits_of(found[0])
        chain.insert(0, _Atom(found.start(), found.end() - 1, digits, len(digits), word="for"))
        singles += len(digits)
    if chain[-1].singles and (found := misheard.after(line, chain[-1].end, singles)):
        digits = "" if whole else misheard.digits_of(found[0])
        chain.append(_Atom(*found.span(), digits, len(digits), word="for"))


def _join(line: Line, chain: list[_Atom], atom: _Atom) -> bool:
    """Whether `atom` continues `chain`, which gains any digits misheard as words between them."""
    last = chain[-1]
    if last.formal or atom.formal:
        return False
    gap = line.lower[last.end : atom.start]
    if _GAP.fullmatch(gap):
        numerals = last.word not in DIGITS and atom.word not in DIGITS
        atom.pause = gap not in (" ", "-") or (numerals and not (last.singles and atom.singles))
        return True
    if (heard := _SOUNDALIKE.fullmatch(gap)) and (last.singles or atom.singles):
        digits = misheard.digits_of(heard[1])
        chain.append(_Atom(last.end, atom.start, digits, len(digits), gap[0] != " ", word="to"))
        atom.pause = gap[-2] in ",."
        return True
    atom.pause = True
    return _lettered(chain[0]) and bool(_LETTERS.fullmatch(line.text, last.end, atom.start))


def _lettered(atom: _Atom) -> bool:
    return not (atom.formal or atom.word.isalpha() or atom.word.isdigit())


def _runs(line: Line, atoms: list[_Atom]) -> Iterator[Run]:
    """The chain as one run, less an "oh" of surprise and with a quantity at either end apart."""
    first_word = (
        atoms[0].word if len(atoms) > 1 and atoms[1].pause and atoms[0].singles == 1 else ""
    )
    pronoun = first_word == "one" and _POINTING.search(line.before(atoms[0].start, 20))
    if first_word == "oh" or pronoun:
        atoms = atoms[1:]
    if atoms[-1].word == "oh" and atoms[-1].pause and line.after(atoms[-1].end, 3).strip(".? "):
        atoms = atoms[:-1]
    if all(atom.word in ("oh", "o") and atom.digits == "0" for atom in atoms):
        return
    breaks = [
        index
        for index, atom in enumerate(atoms)
        if index and (atom.word == "to" or line.before(atom.start, 2) in (", ", ". "))
    ]
    first, last = 0, len(atoms)
    dictated = sum(atom.singles for atom in atoms) >= ALWAYS_A_DETAIL
    if _MEASURE_BEHIND.search(line.before(atoms[0].start, 24)) and not (
        dictated and atoms[0].singles
    ):
        first = breaks[0] if breaks else last
        yield _run(line, atoms[:first], quantity=True)
    if UNIT_AHEAD.match(line.lower, atoms[-1].end) or line.after(atoms[-1].end, 7) == " point ":
        last = breaks[-1] if breaks else first
        if sum(len(atom.digits) for atom in atoms[last:]) > 8 and not atoms[-1].digits.endswith(
            "0"
        ):
            last = len(atoms)
        if dictated and sum(atom.singles for atom in atoms[last:]) > 2:
            last = len(atoms)
    if first < last:
        yield _run(line, atoms[first:last], quantity=False)
    if last < len(atoms):
        yield _run(line, atoms[last:], quantity=True)


def _run(line: Line, atoms: list[_Atom], quantity: bool) -> Run:
    groups: list[list[str]] = []
    for atom in atoms:
        if atom.pause or not groups:
            groups.append([])
        groups[-1].append(atom.digits)
    start, end = atoms[0].start, atoms[-1].end
    said = line.lower[start:end]
    singles = sum(atom.singles for atom in atoms)
    links = [place for place, atom in enumerate(atoms) if atom.word == "to"]
    sides = (links[0], len(atoms) - links[0] - 1) if len(links) == 1 else ()
    is_range = bool(sides) and (max(sides) == 1 or (max(sides) <= 3 and singles < len(atoms) <= 6))
    in_thousands = "thousand" in said and singles < 3
    is_time = singles <= 2 and says_a_time(line, start, end, "".join(map("".join, groups)))
    if singles >= 4:
        singles += sum(len(atom.digits) for atom in atoms if atom.word == "hundred")
    prefix = re.search(r"(?:\+|\bplus )?\(?$", line.before(start, 6))
    sign = prefix[0] if prefix and (prefix[0] != "(" or ")" in said) else ""
    international = "+" in sign or ("plus" in sign and len(atoms) > 7)
    return Run(
        start - len(sign) * (international or sign == "("),
        end,
        tuple(re.findall(r"\d+", said) if atoms[0].formal else map("".join, groups)),
        singles,
        quantity or is_time,
        is_range or in_thousands or (len(said) < 80 and bool(_FIGURES.fullmatch(said))),
        atoms[0].formal,
        any(map(_lettered, atoms)),
        international,
    )
