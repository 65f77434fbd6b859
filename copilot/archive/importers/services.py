"""The JSON of Deepgram, Whisper and Fireflies."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError

from copilot.archive.importers.script import Line, Unreadable
from copilot.archive.importers.times import TIME, date_in, seconds
from copilot.archive.transcripts import Seconds

_GAP_S = 1.0
_LONG_S = 15.0


def _clock(value: Any) -> Any:
    return seconds(value) if isinstance(value, str) and re.fullmatch(TIME, value) else value


def _one_of(*keys: str, **options: Any) -> Any:
    return Field(validation_alias=AliasChoices(*keys), **options)


_Time = Annotated[Seconds, BeforeValidator(_clock)]


class _Piece(BaseModel):
    """A word, a sentence or a segment."""

    text: str = _one_of("text", "sentence", "transcript", "punctuated_word", "word")
    start: _Time = _one_of("start", "start_time", "startTime")
    end: _Time | None = _one_of("end", "end_time", "endTime", default=None)
    speaker: int | str | None = _one_of("speaker_name", "speaker", "speaker_id", default=None)
    channel: int = 0


class _Alternative(BaseModel):
    words: list[_Piece]


class _Channel(BaseModel):
    alternatives: list[_Alternative] = Field(min_length=1)


class _Results(BaseModel):
    utterances: list[_Piece] | None = None
    channels: list[_Channel] = []


class _Metadata(BaseModel):
    created: str = ""


class _File(BaseModel):
    results: _Results | None = None
    pieces: list[_Piece] | None = _one_of("segments", "sentences", default=None)
    metadata: _Metadata | None = None
    date: Annotated[float, Field(ge=0, lt=1e13)] | str | None = None


def read_service_json(text: str) -> tuple[datetime | None, list[Line]]:
    try:
        file = _File.model_validate(_unwrapped(json.loads(text)))
    except json.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg}). Download it again."
        raise Unreadable(cause, error.lineno) from error
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise Unreadable(f"at “{where}”: {fault['msg']}. Download it again.") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("this JSON is not a transcript. Choose another file.") from error
    pieces = _deepgram(file.results) if file.results else file.pieces
    if pieces is None:
        raise Unreadable("this JSON is not from Deepgram, Whisper or Fireflies, or has no times.")
    by_channel = len({piece.channel for piece in pieces}) > 1
    lines = [Line(_name(p, by_channel), p.text, p.start, p.end) for p in pieces]
    if isinstance(file.date, float):
        return datetime.fromtimestamp(file.date / 1000, UTC), lines
    return date_in([file.date or "", file.metadata.created if file.metadata else ""]), lines


def _unwrapped(data: Any) -> Any:
    for key in "data", "transcript":
        if isinstance(data, dict) and isinstance(data.get(key), dict):
            data = data[key]
    return data if isinstance(data, dict) else {"sentences": data}


def _name(piece: _Piece, by_channel: bool) -> str | None:
    name = f"Speaker {piece.speaker}" if isinstance(piece.speaker, int) else piece.speaker
    if by_channel:
        return f"Channel {piece.channel}" + (f" {name}" if piece.speaker else "")
    return name


def _deepgram(results: _Results) -> list[_Piece]:
    return results.utterances or [
        sentence
        for number, channel in enumerate(results.channels)
        for sentence in _sentences(channel.alternatives[0].words, number)
    ]


def _sentences(words: list[_Piece], channel: int) -> Iterator[_Piece]:
    first = 0
    for place, (word, following) in enumerate(zip(words, [*words[1:], None], strict=False), 1):
        if (
            not following
            or following.speaker != word.speaker
            or following.start - (word.end or word.start) > _GAP_S
            or following.start - words[first].start > _LONG_S
            or word.text.endswith((".", "?", "!"))
        ):
            text = " ".join(each.text for each in words[first:place])
            yield words[first].model_copy(
                update={"text": text, "end": word.end, "channel": channel}
            )
            first = place
