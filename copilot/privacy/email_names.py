"""Where the part of a spoken e-mail address before its "at" begins."""

from copilot.privacy.line import SMALL_WORDS, WORD, Line, word_set
from copilot.privacy.number_words import DIGITS, REPEATS

JOINERS = word_set("dot period underscore dash hyphen plus")
_ASIDES = word_set("uh um then the number letter all one word lowercase no spaces")
_NOT_NAMES = SMALL_WORDS | word_set("""
    address email mail e send sent write reach contact try look looking looked find found go visit
    online available site website page portal docs documentation pricing log login sign signup
    work works worked working personal hosted live lives located form apply app link posted
    noon home talk meet call copy cc invite account everything job is it's email's address's
""")
EVERYDAY = word_set("""
    absolutely basically certainly currently definitely directly exactly generally honestly ideally
    mainly mostly normally obviously personally preferably simply typically usually alternatively
    otherwise however anyhow perhaps rather either plus first second third next last lastly finally
    add ask put ping message text drop shoot forward include loop check tell type enter keep make
    take want prefer think guess believe suppose mean know remember note using used uses goes gets
    reaches reach sending emailing emailed tried says start starts begins ends spell spelled spelt
    thing things way question answer problem worries course sounds cool nice awesome excellent
    alrighty gotcha correct wrong easy easier easiest better simple plain straight new old usual
    caps capitals uppercase case letters together words space dots hyphens punctuation spelling
    wife husband partner spouse son daughter boss manager assistant colleague controller accountant
    lawyer myself himself herself everyone anyone someone something anything nothing ma'am sir
    hi hello hey cheers bye today tomorrow tonight later anytime whenever inbox addresses emails
    invoice invoices quote contract proposal details copies stuff called named reads remains
""")
"""Words that are part of a name only when it is made of nothing else, or a "dot" ties them in."""
_OWN_THE_NEXT_WORD = word_set("my our your his her their an i we you they thanks hi hello hey")
_INTRODUCE = word_set("it's is that's to at email's be use")
_MOST_WORDS = 40


def name_start(line: Line, floor: int, end: int) -> int:
    """Walks back from `end`. A word that nothing ties to the name is loose, and may be left out."""
    tokens = list(WORD.finditer(line.lower, max(floor, end - 200), end))[-_MOST_WORDS:]
    words = [token[0] for token in tokens]
    start = edge = firm = end
    plain, bound, aside = 0, True, False
    name: list[str] = []
    loose: list[int] = []
    shaped = False
    for index in reversed(range(len(tokens))):
        word, gap = words[index], line.lower[tokens[index].end() : edge]
        previous = words[index - 1] if index else ""
        if gap.strip(" ,._-"):
            break
        edge = tokens[index].start()
        joined = gap in (".", "_", "-") or previous in JOINERS
        joined |= word in ("first", "last") and name[-1:] == ["name"]
        spelled = _is_spelled(word)
        example = words[max(0, index - 2) : index] == ["as", "in"]
        if word in JOINERS or example or (word in ("as", "in") and "as" in words[index - 1 :][:2]):
            bound = shaped = True
            continue
        if word in _ASIDES and not joined and (word != "one" or aside):
            aside = True
            continue
        paused = gap not in (" ", ".", "_", "-", "")
        letters = spelled and start < end and len(words[index + 1]) == 1
        if paused and not (bound or letters or (aside and gap == ", " and not plain)):
            break
        doubled = spelled and previous in REPEATS
        attached = joined or letters or doubled or (bound and (spelled or start < end))
        if word in _NOT_NAMES and not attached:
            break
        if word == "one" and name and not attached and _is_everyday(previous):
            break
        if not (spelled or joined or bound):
            plain += 1
            whole = sum(len(part) == 1 for part in name) >= 3 or not _is_spelled(name[-1])
            owned = previous in _OWN_THE_NEXT_WORD and line.before(edge, 2) != ", "
            if _is_everyday(word) or (whole and (owned or word in name)):
                break
            if whole:
                shaped = shaped or _is_spelled(name[-1])
                loose.append(index)
            if plain > 2:
                break
        shaped = shaped or gap in (".", "_")
        name.append(word)
        start, bound, aside = edge, False, False
        firm = firm if loose else start
    if shaped and loose:
        introduced = len(loose) == 1 and loose[0] > 0 and words[loose[0] - 1] in _INTRODUCE
        return start if introduced else firm
    return start


def _is_spelled(word: str) -> bool:
    return len(word) == 1 or word.isdigit() or word in DIGITS or word in REPEATS


def _is_everyday(word: str) -> bool:
    return word in EVERYDAY or word in _NOT_NAMES or "'" in word[2:]
