"""Events as lines for a person to read."""

import sys

from copilot.call import events as ev
from copilot.call.template import Template
from copilot.call.transcript import clock


def printable(text: str) -> str:
    """`text` with nothing that a terminal would obey, or that it cannot show."""
    encoding = sys.stdout.encoding or "utf-8"
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    return shown.encode(encoding, "replace").decode(encoding)


def describe(event: ev.Event, template: Template) -> str:
    """One line with its line end, or nothing for an event that is not worth one."""
    title = template.items[event.item].title if hasattr(event, "item") else ""
    match event:
        case ev.Started():
            line = f"{template.name}: {template.goal}"
        case ev.Turn():
            line = f"{clock(event.start):>7} {event.who}: {event.text}"
        case ev.Tick():
            line = f"        [{'x' if event.status == 'covered' else '~'}] {title}: “{event.quote}”"
        case ev.Correction():
            line = f"        [x] {title}, corrected: “{event.quote}”"
        case ev.Question():
            line = f"        Ask: {event.text}"
        case ev.Guidance():
            line = f"        Say: {event.text} ({event.source})"
        case ev.Tailored():
            line = f"        Or: {event.text}"
        case ev.Chapter():
            line = f"        Chapter {event.index + 1}: {event.title}"
        case ev.Fault() if event.text:
            line = f"        Trouble: {event.text}"
        case ev.Ended():
            line = f"{clock(event.at):>7} End of the call."
        case _:
            return ""
    return printable(line) + "\n"
