"""Where the shipped templates and assets are: inside the package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
ASSETS = _ROOT / "assets"
DEMO_CALL = ASSETS / "demo" / "call.ogg"
