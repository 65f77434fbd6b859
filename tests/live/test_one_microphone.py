import numpy as np

from copilot.call import events as ev
from copilot.call.state import fold
from copilot.live.prepare import Setup, prepare
from copilot.services.settings import Settings
from tests.support.calls import DISCOVERY
from tests.support.sound import sample_audio, until


def test_one_microphone_ticks_from_unattributed_speech_and_says_so(models, sound_server):
    sound_server.unplug("speakers")
    call, events = prepare(Setup(Settings(one_microphone=True), DISCOVERY), models), []
    call.subscribe(lambda event: isinstance(event, ev.Partial) or events.append(event))
    call.start()
    until(lambda: call.seconds > 0.2)
    sound_server.play("mic_feed", np.sum(sample_audio(2), axis=1))
    until(lambda: fold(list(events)).items["role"].status == "covered", seconds=60)
    call.end()
    call.wait()
    state = fold(events)
    assert {turn.who for turn in state.turns} == {"Room"}
    assert state.your_talk_share is None and not state.faults
    assert "speakers are not told apart" in call.journal.with_suffix(".md").read_text("utf-8")
