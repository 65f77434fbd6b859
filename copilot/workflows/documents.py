"""Seeing what a call would make of the documents folder."""

from dataclasses import dataclass
from pathlib import Path

from copilot.judges.answers import Library
from copilot.plan.documents import find_documents


@dataclass(frozen=True)
class Survey:
    library: Library
    read: list[str]
    problems: list[str]


def survey(folder: Path) -> Survey:
    """Blocks, and may download the search model."""
    library, (paths, _) = Library(folder), find_documents(folder)
    read, problems = [], list(library.problems)
    for path in paths:
        name = path.relative_to(folder).as_posix()
        if library.source_text(f"documents: {name}"):
            read.append(name)
        elif not any(str(path) in problem for problem in problems):
            problems.append(f"{path} has no sentence to answer with. Add some under its headings.")
    return Survey(library, read, problems)
