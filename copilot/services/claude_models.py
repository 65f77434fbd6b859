"""What each Claude model can do, and what it costs. The figures are in claude_models.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict


class Prices(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    input: float
    output: float
    cache_write: float
    cache_read: float
    long_prompt_tokens: int = 0
    long_prompt_factor: float = 1

    def dollars(self, fresh: int, read: int, written: int, output: int) -> float:
        factor = self.long_prompt_factor if fresh + read + written > self.long_prompt_tokens else 1
        prompt = fresh * self.input + read * self.cache_read + written * self.cache_write
        return factor * (prompt + output * self.output) / 1e6


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    forced_tool: bool = True
    thinks: bool = False
    options: dict[str, Any] = {}
    prices: Prices | None = None


_UNLISTED = Model(thinks=True)
_FREE = Prices(input=0, output=0, cache_write=0, cache_read=0)
_DEAR = Prices(input=15, output=75, cache_write=18.75, cache_read=1.5)
"""Five times the dearest price in the catalogue."""


def known_models() -> list[str]:
    return list(_catalogue())


def find_model(model_id: str) -> Model:
    """A dated id is its undated model. An unknown one is given the room of a model that thinks."""
    return _catalogue().get(re.sub(r"-\d{8}$", "", model_id), _UNLISTED)


def capped_prices(model_id: str, on_this_computer: bool) -> Prices:
    """What counts towards the caps. A listed model on this computer is a proxy for the real one."""
    model = find_model(model_id)
    return model.prices or (_FREE if on_this_computer and model is _UNLISTED else _DEAR)


@cache
def _catalogue() -> dict[str, Model]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Model.model_validate(table) for name, table in tables.items()}
