"""The command that masks personal details in standard input."""

import sys
from argparse import Namespace

from copilot.privacy.conversation import mask


def redact(options: Namespace) -> None:
    """Works on bytes, so that line ends and anything that is not UTF-8 pass through unchanged."""
    text = sys.stdin.buffer.read().decode("utf-8", "surrogateescape")
    sys.stdout.buffer.write(mask(text).encode("utf-8", "surrogateescape"))
