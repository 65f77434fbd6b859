"""Commands that list or check things."""

import json
from argparse import Namespace
from dataclasses import asdict

from copilot.cli.text import printable
from copilot.plan.templates import list_templates, read_template
from copilot.services import folders


def templates(options: Namespace) -> None:
    entries = list_templates(folders.templates())
    if options.json:
        rows = [
            {
                "id": entry.id,
                "name": entry.template and entry.template.name,
                "items": entry.template and len(entry.template.items),
                "built_in": entry.built_in,
                "path": str(entry.path),
                "problem": entry.problem or None,
            }
            for entry in entries
        ]
        print(json.dumps(rows))
        return
    width = max(len(entry.id) for entry in entries)
    for entry in entries:
        about = entry.template and f"{entry.template.name}, {len(entry.template.items)} items"
        owner = "" if entry.built_in else " (yours)"
        print(printable(f"{entry.id:{width}}  {about or entry.problem}{owner}"))


def check(options: Namespace) -> None:
    template = read_template(options.file)
    summary = (
        f"{template.name} is valid: {len(template.stages)} stages, {len(template.items)} items."
    )
    print(json.dumps(asdict(template)) if options.json else printable(summary))


def devices(options: Namespace) -> None:
    from copilot.audio.devices import list_devices

    found = list_devices()
    if options.json:
        print(json.dumps([asdict(device) for device in found]))
        return
    for device in found:
        kind = ("default " if device.default else "") + ("output" if device.plays else "input")
        print(printable(f"{device.id}  {device.name} ({kind})"))
