"""Scripted loan calls: `# title | fact=value ...`, then turns with `[category]` at each risk."""

import re
from dataclasses import dataclass
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "review" / "loan" / "calls"
_RISK = re.compile(r"\[(\w+)\] ")


@dataclass(frozen=True)
class LoanCall:
    title: str
    facts: dict[str, float]
    lines: list[str]
    risks: list[tuple[int, str]]


def loan_calls(name: str) -> list[LoanCall]:
    calls = []
    for script in (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        heading, *lines = script.splitlines()
        title, _, figures = heading.removeprefix("# ").partition(" | ")
        facts = {fact: float(value) for fact, value in re.findall(r"(\w+)=(\S+)", figures)}
        risks = [(i, risk) for i, line in enumerate(lines) for risk in _RISK.findall(line)]
        calls.append(LoanCall(title, facts, [_RISK.sub("", line) for line in lines], risks))
    return calls
