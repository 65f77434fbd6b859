"""A progress bar on standard error, for a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell how much is done of how much. The bar appears at its first use."""
    with ExitStack() as stack:

        @cache
        def shown() -> tuple[Any, Any]:
            from rich.console import Console
            from rich.markup import escape
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            return bar, bar.add_task(escape(title))

        def report(done: int, total: int) -> None:
            if sys.stderr.isatty():
                bar, task = shown()
                bar.update(task, completed=done, total=total)

        yield report
