"""Which artifacts approve themselves."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, field_validator

from copilot.errors import CopilotError
from copilot.review.artifact import Draft
from copilot.review.kinds import TYPES
from copilot.services import folders
from copilot.toml_files import as_name, read_data, read_toml, save_toml

Rules = Mapping[str, float | None]
"""By type, the least confidence that approves itself. None always waits."""
DEFAULTS: Rules = dict.fromkeys(TYPES) | {"note": 0.8}

_MONEY_OR_RISK = re.compile(
    r"[$€£%]|\d ?k\b|\b(dollars?|euros?|pounds?|bucks|grand|thousand|million|percent|budget|money"
    r"|pric(e|es|ed|ing)|costs?|fees?|discounts?|pay(s|ing|ments?)?|paid|spend\w*|salary|income"
    r"|revenue|rates?|loans?|debts?|credit|risk\w*|bankrupt\w*|foreclos\w*|lawsuit|churn\w*)\b",
    re.IGNORECASE,
)


def _never(value: Any) -> Any:
    if value is True:
        raise ValueError("give a confidence from 0 to 1, or “never”")
    return None if value is False or as_name(value) == "never" else value


class _RulesFile(BaseModel):
    auto_approve: dict[
        str, Annotated[Annotated[float, Field(ge=0, le=1)] | None, BeforeValidator(_never)]
    ] = {}

    @field_validator("auto_approve")
    @classmethod
    def _known(cls, rules: Rules) -> Rules:
        if unknown := [name for name in rules if name not in TYPES]:
            raise ValueError(f"there is no type “{unknown[0]}”. Use one of {', '.join(TYPES)}")
        return rules


def approves(rules: Rules, draft: Draft) -> bool:
    """A note may be about anything, so one about money or risk waits whatever its confidence."""
    least = rules.get(draft.type)
    delicate = draft.type == "note" and _MONEY_OR_RISK.search(f"{draft.text} {draft.quote}")
    return least is not None and draft.confidence >= least and not delicate


def read_rules() -> dict[str, float | None]:
    """Every type's rule."""
    return {**DEFAULTS, **(read_toml(_file(), _RulesFile).auto_approve if _file().exists() else {})}


def save_rules(rules: Rules) -> None:
    """They apply to what is reviewed from now on. A type that is left out always waits."""
    try:
        checked = _RulesFile(auto_approve=dict.fromkeys(TYPES) | dict(rules)).auto_approve
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise CopilotError(f"The approval rules were not saved: {cause}.") from error
    table = {name: "never" if least is None else least for name, least in checked.items()}
    save_toml(_file(), (read_data(_file()) if _file().exists() else {}) | {"auto_approve": table})


def _file() -> Path:
    return folders.home() / "approval.toml"
