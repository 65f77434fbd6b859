"""What happens to a turn between being heard and being shown or stored."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from copilot.call.events import Partial, Turn
from copilot.call.names import Names
from copilot.live.record import Record
from copilot.privacy.gate import Gate

_LONGEST_HOLD_S = 8.0


def screened(
    heard: Iterable[Turn | Partial | None], record: Record, names: Names
) -> Iterator[Turn | Partial]:
    """Names are spelt as the brief has them, and secret numbers are masked.

    A turn that ends in digits waits for the rest of the number, or for a silence.
    """
    gate: Gate[Turn] = Gate()
    held_at = 0.0

    def released(lines: list[tuple[str, Turn]]) -> list[Turn]:
        return [replace(turn, text=text) for text, turn in lines]

    try:
        for each in heard:
            if isinstance(each, Turn):
                held_at = record.now
                yield from released(gate.push(names.repair(each.text), each))
            elif isinstance(each, Partial):
                yield replace(each, text=each.text and gate.partial(each.text))
            elif gate.holding and record.now - held_at > _LONGEST_HOLD_S:
                yield from released(gate.flush())
    finally:
        yield from released(gate.flush())
