import threading

from PySide6.QtCore import QCoreApplication, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog

from copilot.services import folders
from copilot.workflows import importing

TALK = "Dana: What do you do?\nAnil: I do the books.\nDana: And then?\nAnil: We close in {}.\n"


def drop(window, *files):
    """Over the account field, which would take the files' names as text."""
    field, data = window.start_page.account, QMimeData()
    data.setUrls([QUrl.fromLocalFile(file) for file in files])
    at = QPointF(field.mapTo(window, field.rect().center()))
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in QDragEnterEvent(at, *rest), QDropEvent(at, *rest):
        QCoreApplication.sendEvent(window.windowHandle(), event)
    return event.isAccepted()


def written(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text)
    return [folder / f"{name}.txt" for name in texts]


def test_dropped_files_ask_once_who_you_are_and_each_says_how_it_went(qtbot, launch, tmp_path):
    window = launch()
    files = written(tmp_path, may=TALK.format("May"), empty="", june=TALK.format("June"))
    assert drop(window, *files) and not window.start_page.account.text()
    page = window.visit("Calls")
    may, empty, june = page.imports.rows
    qtbot.waitUntil(lambda: june.step == "asking", timeout=30_000)
    assert (may.step, empty.step, may.answer.isEnabled()) == ("asking", "failed", False)
    assert "empty.txt" in empty.message.text()
    may.speakers.setCurrentIndex(may.speakers.findText("Dana"))
    may.speakers.activated.emit(may.speakers.currentIndex())
    may.answer.click()
    qtbot.waitUntil(lambda: len(page.listing.table.rows.calls) == 2, timeout=60_000)
    page.imports.add(files[:1])
    qtbot.waitUntil(lambda: "Imported before" in page.imports.rows[-1].message.text())
    june.open.click()
    assert window.review_page


def test_cancelling_stops_that_file_and_starts_the_next(qtbot, launch, tmp_path, monkeypatch):
    def slow(path, *_, progress, **__):
        while path.stem == "long":
            progress(1, 4)
            threading.Event().wait(0.01)
        return importing.Imported("id", path, False, "Speakers are not told apart.")

    names = list(map(str, written(tmp_path, long="", short="")))
    monkeypatch.setattr(importing, "import_file", slow)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
    page = launch().visit("Calls")
    page.import_button.click()
    long, short = page.imports.rows
    qtbot.waitUntil(lambda: long.bar.value() == 250)
    long.remove.click()
    qtbot.waitUntil(lambda: short.message.text() == "Imported. Speakers are not told apart.")
    assert page.imports.rows == [short]


def test_nothing_can_be_dropped_on_a_call(call, tmp_path):
    assert not drop(call.window, *written(tmp_path, may=TALK))
    assert call.page.isVisible() and not call.window.drop_zone.isVisible()
    assert set(folders.calls().glob("*.jsonl")) <= {call.journal}
