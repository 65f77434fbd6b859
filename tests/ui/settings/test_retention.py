from datetime import datetime, timedelta

from copilot.services.settings import change_settings
from tests.support.accounts import save_call


def call_from(days_ago, number):
    path, began = save_call(number), datetime.now().astimezone() - timedelta(days_ago)
    path.write_text(path.read_text().replace(f"2027-01-0{number}T09:00:00-06:00", f"{began}"))
    return path


def test_a_shorter_period_counts_and_asks_before_it_deletes(qtbot, launch):
    old, new = call_from(40, 1), call_from(20, 2)
    window = launch()
    keeping = window.visit("Settings").keeping
    for answer in keeping.confirm.no, keeping.confirm.yes:
        keeping.period.picked.emit("30")
        qtbot.waitUntil(keeping.confirm.isVisible)
        assert keeping.confirm.yes.text() == "Delete 1 call"
        assert old.exists() and window.preferences.settings.retention_days == 0
        answer.click()
    qtbot.waitUntil(lambda: keeping.message.text() == "1 call deleted.")
    assert new.exists() and not old.exists()
    keeping.period.picked.emit("7")
    window.visit("Call")
    assert (window.preferences.settings.retention_days, keeping.period.currentData()) == (30, "30")


def test_the_period_is_applied_at_start(qtbot, launch):
    old, new = call_from(40, 1), call_from(20, 2)
    change_settings(retention_days=30)
    launch()
    qtbot.waitUntil(lambda: not old.exists())
    assert new.exists()
