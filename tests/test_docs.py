"""The settings reference is made from the settings. `python -m tests.test_docs` rewrites it."""

import json
import re
from pathlib import Path

from copilot.services.settings import Settings

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "settings.md"


def with_current_settings(page):
    defaults = Settings().model_dump(mode="json")
    rows = "".join(
        f"| `{name}` | `{json.dumps(defaults[name])}` | {' '.join(field.description.split())} |\n"
        for name, field in Settings.model_fields.items()
    )
    table = (
        f"<!-- settings -->\n| Key | Default | Meaning |\n|---|---|---|\n{rows}<!-- /settings -->"
    )
    return re.sub(r"<!-- settings -->.*<!-- /settings -->", lambda _: table, page, flags=re.S)


def test_the_settings_reference_is_current():
    assert PAGE.read_text("utf-8") == with_current_settings(PAGE.read_text("utf-8"))


def test_every_link_in_the_manual_leads_to_a_file():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("assets/**/*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


if __name__ == "__main__":
    PAGE.write_text(with_current_settings(PAGE.read_text("utf-8")), "utf-8")
