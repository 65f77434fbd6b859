"""Running the product's command as a user does."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "copilot"]


def run(*words, text=None, command=COMMAND, **options):
    return subprocess.run(
        [*command, *map(str, words)], input=text, capture_output=True, encoding="utf-8", **options
    )


def events_of(*words, **options):
    done = run(*words, "--json", **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def only(kind, events):
    return [event for event in events if event["event"] == kind]


def covered(events):
    return {event["item"] for event in only("item", events) if event["status"] == "covered"}
