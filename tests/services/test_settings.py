import pytest

from copilot.errors import CopilotError
from copilot.services.settings import MOST_TERMS, Settings, change_settings, load_settings


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_a_file_as_people_save_it_loads_like_a_clean_one_and_keeps_its_look(file):
    lines = '\ufeff# Mine\nTheme = "Dark"\nText-Size = 115\nLanguage = "PT_br "\n'
    lines += 'Vocabulary = "Zoë, Ångström"\nGuidance_Off = "QBR"\n'
    file.write_bytes(lines.replace("\n", "\r\n").encode())
    clean = {"theme": "dark", "language": "pt-BR", "vocabulary": ("Zoë", "Ångström")}
    assert load_settings() == Settings(**clean, text_size=115, guidance_off=("qbr",))
    change_settings(text_size=130)
    assert {"# Mine", "Text-Size = 130", 'Theme = "Dark"'} < set(
        file.read_text("utf-8-sig").splitlines()
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("month_cap_dollars = inf", "finite"),
        ('language = "English"', "language code"),
        (f"vocabulary = {[str(n) for n in range(MOST_TERMS + 1)]}", "limit of 1,000"),
        ("theme = dark", "not valid TOML"),
    ],
    ids=lambda text: text[:12],
)
def test_a_broken_file_gets_its_line_and_cause_and_is_left_alone(file, line, cause):
    file.write_text(text := f"# Mine\n{line}\n")
    with pytest.raises(CopilotError, match=cause) as raised:
        change_settings(keep_nothing=True)
    assert "line 2" in str(raised.value)
    assert file.read_text() == text
