"""Small calls for tests."""

from copilot import bundled
from copilot.call import events as ev
from copilot.call.state import fold
from copilot.plan.templates import read_template

DISCOVERY = read_template(bundled.TEMPLATES / "discovery.toml")


def started(template=DISCOVERY, **fields):
    return ev.Started("test-call", "2027-01-13T13:30:00-06:00", template, **fields)


def turns(*lines, first=0):
    """Turns from lines such as "Y: Hello" and "T: Hi", ten seconds apart."""
    sides = {"Y": "you", "T": "them"}
    return [
        ev.Turn(index, sides[line[0]], 10.0 * index, 10.0 * index + 8, line[3:])
        for index, line in enumerate(lines, first)
    ]


def state_after(*lines, template=DISCOVERY):
    return fold([started(template), *turns(*lines)])
