"""Reading a plain transcript: JSONL with one turn a line."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from copilot.call.events import Turn
from copilot.call.template import Side
from copilot.errors import CopilotError
from copilot.files import read_text
from copilot.toml_files import AnyCase

LIMIT_MB = 20
"""An eight-hour call is about 1 MB."""
LONGEST_S = 7 * 24 * 3600
LONGEST_TURN = 50_000

Seconds = Annotated[float, Field(ge=0, le=LONGEST_S, allow_inf_nan=False)]


class _Line(BaseModel):
    speaker: AnyCase[Side]
    start: Seconds
    end: Seconds
    text: str = Field(max_length=LONGEST_TURN)
    name: str | None = None

    @model_validator(mode="after")
    def _check_times(self) -> Self:
        if self.end < self.start:
            raise ValueError("the turn ends before it starts")
        return self


def read_transcript(path: Path) -> list[Turn]:
    turns: list[Turn] = []
    for number, text in enumerate(read_text(path, LIMIT_MB).split("\n"), 1):
        try:
            if text.strip():
                turns.append(Turn(index=len(turns), **dict(_Line.model_validate_json(text))))
        except ValidationError as error:
            fault = error.errors()[0]
            where = "".join(f"“{key}”: " for key in fault["loc"])
            raise CopilotError(
                f"{path}, line {number}: {where}{fault['msg'].removeprefix('Value error, ')}."
                " Each line is a JSON object with speaker (you or them), start, end and text."
            ) from error
    if not turns:
        raise CopilotError(f"{path} holds no turns. Give a transcript with one turn a line.")
    return turns
