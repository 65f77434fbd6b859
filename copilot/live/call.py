"""One running call, as the window and the command line drive it."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from copilot.archive.autosave import Autosave
from copilot.audio.capture import Capture
from copilot.audio.levels import Levels
from copilot.call import events as ev
from copilot.call.names import Names
from copilot.call.state import CallState
from copilot.errors import CopilotError, explained
from copilot.live.hearing import Hearing, SoundHearing, Switches
from copilot.live.record import Listener, Record
from copilot.live.screening import screened
from copilot.privacy.conversation import mask
from copilot.privacy.kinds import SECRET


class Passes(Protocol):
    """Judging or guiding."""

    def work_in_background(self) -> None: ...

    def turn_closed(self) -> None: ...

    def close(self) -> None: ...


class LiveCall:
    """Made by `prepare`. Every method but `wait` returns at once, and is safe from any thread."""

    def __init__(
        self,
        record: Record,
        hearing: Hearing,
        passes: Sequence[Passes],
        journal: Path | None,
        live: bool,
        names: Names | None = None,
    ) -> None:
        self._record, self._hearing, self._passes, self._live = record, hearing, passes, live
        self._names = names or Names({})
        self._switches, self._levels = Switches(), Levels()
        self._thread = threading.Thread(target=self._run, name="hearing", daemon=True)
        self._failure: CopilotError | None = None
        self._afterwards: list[Callable[[CallState], None]] = []
        self.journal = journal
        """Where the call is saved; None for a replay, and when nothing is kept."""
        self._autosave = None
        if journal:
            self._autosave = autosave = Autosave(
                journal, record.snapshot, lambda text: record.report("saving", text)
            )
            self.subscribe(lambda e: None if isinstance(e, ev.Partial) else autosave.add(e))

    def subscribe(self, listener: Listener) -> None:
        """Before `start`. The first event is Started, and the last is Ended."""
        self._record.listeners.append(listener)

    def when_over(self, job: Callable[[CallState], None]) -> None:
        """Before `start`. The job runs after Ended; `wait` waits for it and reports a failure."""
        self._afterwards.append(job)

    def start(self) -> None:
        self._thread.start()

    def end(self) -> None:
        """Stop listening. Ended follows once the last words are recognised and judged."""
        self._hearing.stop()

    def wait(self) -> None:
        """Until the call has ended and is on disk.

        Raises CopilotError if it was cut short, or is not saved. With `retry_after_s` set it is
        not saved, and calling this again tries again.
        """
        while self._thread.is_alive():
            self._thread.join(0.2)  # An endless wait would hold back Ctrl-C on Windows.
        if self._autosave:
            self._autosave.close()
        if self._failure:
            raise self._failure

    @property
    def seconds(self) -> float:
        return self._record.now

    @property
    def levels(self) -> tuple[float, float]:
        """You and Them, from 0 to 1."""
        return self._levels.now

    def pause(self, paused: bool) -> None:
        if paused != self._switches.paused:
            self._switches.paused = paused
            self._record.add([ev.Pause(self._record.at, paused)])

    def mute(self, muted: bool) -> None:
        if muted != self._switches.muted:
            self._switches.muted = muted
            self._record.add([ev.Mute(self._record.at, muted)])

    def mark(self, item: str, covered: bool) -> None:
        self._record.add(self._record.rules.mark(item, covered, self._record.at))

    def mark_colleague(self, turn: int, every_turn: bool, is_colleague: bool) -> None:
        """`every_turn` is for all that this remote speaker has said and will say."""
        event = ev.Colleague(turn, every_turn, is_colleague, self._record.at)
        self._record.add(self._record.rules.colleague(event))

    def skip_question(self) -> None:
        self._record.add(self._record.rules.skip(self._record.at))

    def mark_card(self, card_id: int, used: bool | None) -> None:
        """Used, dismissed or unknown. It may be called after the call has ended too."""
        self._record.amend(self._record.dealer.mark(card_id, used, self._record.at))

    def note(self, text: str = "", at: float | None = None) -> None:
        """With no text, a bookmark. `at` is when the user began to type."""
        self._record.add(
            [ev.Note(self._record.at if at is None else round(at, 2), mask(text.strip(), SECRET))]
        )

    def use_devices(self, microphone: str, call_audio: str) -> None:
        """Does nothing in a replay."""
        if isinstance(self._hearing, SoundHearing) and isinstance(self._hearing.source, Capture):
            self._hearing.source.use(microphone, call_audio)

    def _run(self) -> None:
        record = self._record
        try:
            record.add([record.snapshot().started])
            record.add(record.rules.fill_question())
            for passes in self._passes if self._live else ():
                passes.work_in_background()
            turns = self._hearing.turns(record, self._switches, self._levels)
            for heard in screened(turns, record, self._names):
                record.add([heard])
                if isinstance(heard, ev.Turn):
                    for passes in self._passes:
                        passes.turn_closed()
        except Exception as error:
            self._failure = CopilotError(f"Listening stopped early. {explained(error, 'It')}")
            record.report("listening", str(self._failure))
        finally:
            for passes in self._passes:
                passes.close()
            self._levels.now = 0.0, 0.0
            record.add([ev.Ended(record.at)])
        for job in self._afterwards:
            try:
                job(record.snapshot())
            except (OSError, CopilotError) as error:
                self._failure = CopilotError(f"What this call taught was not kept: {error}")
