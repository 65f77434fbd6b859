"""The `doctor` command."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from copilot.cli.text import printable
from copilot.errors import CopilotError
from copilot.workflows.doctor import check_settings, check_the_rest
from copilot.workflows.findings import Finding
from copilot.workflows.sound_check import SoundChecker


def doctor(options: Namespace) -> None:
    attended = sys.stdin.isatty() and sys.stdout.isatty() and not options.json
    findings = []
    for finding in _findings(attended if options.sound is None else options.sound):
        findings.append(finding)
        if not options.json:
            print(printable(f"{finding.status:4}  {finding.check:9}  {finding.text}"), flush=True)
    failed = dict.fromkeys(each.check for each in findings if each.status == "fail")
    if options.json:
        print(json.dumps({"ok": not failed, "checks": [asdict(each) for each in findings]}))
    if failed:
        raise CopilotError(f"Not ready for a call. Put right what failed: {', '.join(failed)}.")


def _findings(sound: bool) -> Iterator[Finding]:
    settings, finding = check_settings()
    yield finding
    yield from check_the_rest(settings)
    if sound:
        for side in SoundChecker(settings).run(lambda prompt: print(prompt, file=sys.stderr)):
            yield Finding("sound", side.status, f"{side.check}: {side.text}")
