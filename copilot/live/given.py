"""A file that is given in place of the devices: what it holds, and who is on which side."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from copilot.archive import importers
from copilot.archive.importers.script import Script
from copilot.archive.importers.sides import NeedsYou, find_you, on_side
from copilot.archive.importers.times import date_in
from copilot.audio import decoding
from copilot.audio.levels import Levels
from copilot.audio.recording import Recording, channel_use
from copilot.call import events as ev
from copilot.errors import CopilotError
from copilot.live.hearing import Heard, SoundHearing, Switches
from copilot.live.record import Record
from copilot.services.settings import Settings
from copilot.speech.recogniser import Recogniser

SUFFIXES = *importers.SUFFIXES, *decoding.SUFFIXES

_NO_SIDES = "so You and Them are not told apart: there is no talk share, and any voice can tick."
_ESTIMATED = "The file does not time every turn, so times are estimated from the words."


@dataclass(frozen=True)
class Given:
    path: Path
    script: Script | None
    """None for a recording."""
    seconds: float
    started: datetime | None
    sides_known: bool
    """Or will be, once the user has said who they are."""
    speakers: tuple[str, ...] = ()
    """Those to choose You from."""
    you: str | None = None
    asked: str | None = None
    warning: str = ""

    def turns(self) -> list[ev.Turn]:
        """Raises NeedsYou."""
        if not self.script or self.script.has_sides:
            return self.script.turns if self.script else []
        if self.sides_known and not self.you:
            raise NeedsYou(str(self.path), self.speakers, self.asked)
        return [on_side(turn, self.you) for turn in self.script.turns]


def read_given(
    path: Path, settings: Settings, you: str | None = None, *, whole_call: bool = False
) -> Given:
    """In a `whole_call` both sides spoke, so a silent channel means that the other holds both."""
    if path.suffix.lower() in importers.SUFFIXES:
        return _written(path, settings, you)
    if path.is_dir() or (whole_call and path.suffix.lower() not in SUFFIXES):
        raise CopilotError(f"{path} is not a file that can be read. Give {', '.join(SUFFIXES)}.")
    header, use = decoding.read_header(path), channel_use(path)
    # Recorders that have no clock write 1904 or 1970.
    created = date_in([header.created] * (header.created > "1971"))
    given = Given(path, None, header.seconds, importers.date_in_name(path) or created, True)
    if use == "two sides" or (use == "one silent" and not whole_call):
        return given
    warning = f"The recording is mono or mixed, {_NO_SIDES}"
    if settings.speech != "deepgram":
        return replace(given, sides_known=False, warning=f"{warning} Deepgram can label speakers.")
    if number := re.fullmatch(r"(?:speaker )?([1-9]\d?)", you or "", re.IGNORECASE):
        warning = "The recording is mono or mixed, so the sides rest on Deepgram's speaker labels."
        return replace(given, you=f"Speaker {number[1]}", warning=warning)
    return replace(
        given, sides_known=False, warning=f"{warning} The speaker labels are Deepgram's."
    )


def _written(path: Path, settings: Settings, asked: str | None) -> Given:
    script = importers.read_script(path)
    speakers = () if script.has_sides else tuple(script.speakers)
    you = find_you(speakers, asked, settings.your_names) if speakers else None
    known = bool(you) or len(speakers) > 1
    if script.has_sides:
        known = any(turn.voice != "unattributed" for turn in script.turns)
    named = "only one speaker" if speakers else "no speakers"
    warnings = [f"The file names {named}, {_NO_SIDES}"] * (not known)
    warning = " ".join(warnings + [_ESTIMATED] * script.estimated)
    seconds = max(turn.end for turn in script.turns)
    return Given(path, script, seconds, script.started, known, speakers, you, asked, warning)


class LabelledHearing(SoundHearing):
    """A mixed recording, with the speaker labels of a recogniser that gives them."""

    def __init__(self, given: Given, recogniser: Recogniser, live: bool, guess: bool) -> None:
        super().__init__(Recording(given.path, realtime=live, mixed=True), recogniser, live, guess)
        self._you = given.you

    def turns(self, record: Record, switches: Switches, levels: Levels) -> Iterator[Heard]:
        # After an outage the local engine gives no labels, and a new connection gives other ones.
        outages: list[ev.Fault] = []
        record.listeners.append(
            lambda e: outages.append(e) if isinstance(e, ev.Fault) and e.part == "speech" else None
        )
        for heard in self._turns(self._allowed(record, switches, levels), record):
            if isinstance(heard, ev.Turn):
                name = None if outages else (heard.name or "Them 1").replace("Them", "Speaker")
                heard = on_side(replace(heard, name=name), self._you)
            yield heard
