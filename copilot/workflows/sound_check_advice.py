"""From what the sound check heard to what it says, for each operating system."""

from dataclasses import dataclass

from copilot.audio.block import THEM, YOU, Samples
from copilot.workflows.findings import Finding
from copilot.workflows.sound_check_signal import clips, holds_chime, peak, same_sound

_QUIET_PEAK = 0.02
"""-34 dBFS. A voice at a desk peaks some 20 dB above it."""


@dataclass(frozen=True)
class _Remedies:
    input_volume: str
    allow_microphone: str
    route_call: str
    stop_monitoring: str


_LINUX = _Remedies(
    "under Input in the system’s sound settings, or in pavucontrol",
    "Unmute it on the headset and under Input in the system’s sound settings",
    "Pick the output that the call plays on, and see that neither it nor its monitor is muted"
    " in pavucontrol",
    "turn off any loopback from the microphone to that output",
)
_SYSTEMS = {
    "darwin": _Remedies(
        "in System Settings, Sound, Input",
        "Unmute it, and allow this app (or the terminal that started it) in System Settings,"
        " Privacy & Security, Microphone",
        "In Audio MIDI Setup, make a Multi-Output Device of your speakers and BlackHole, make it"
        " the system’s output, and pick BlackHole here. It needs the Microphone permission too",
        "take the microphone out of any Aggregate Device in Audio MIDI Setup",
    ),
    "win32": _Remedies(
        "in Settings, System, Sound, Input",
        "Unmute it, and let desktop apps use it in Settings, Privacy & security, Microphone",
        "In Settings, System, Sound, make CABLE Input (VB-CABLE) the output, pick CABLE Output"
        " here, and turn on its “Listen to this device” so that you hear the call",
        "turn off “Listen to this device” in the microphone’s properties",
    ),
}


@dataclass(frozen=True)
class Heard:
    """The samples have a column for each side."""

    chime: Samples
    sentence: Samples
    spoke: bool
    words: str = ""


def your_side(heard: Heard, name: str, system: str) -> Finding:
    remedies, voice = _SYSTEMS.get(system, _LINUX), heard.sentence[:, YOU]
    said = f"“{name}” heard: “{heard.words}”" if heard.words else f"“{name}” heard you speak."
    if not voice.any() and not heard.chime[:, YOU].any():
        text = f"“{name}” gave pure silence, as a muted or blocked microphone does."
        return Finding("You", "fail", f"{text} {remedies.allow_microphone}.")
    if not heard.spoke:
        text = f"“{name}” is on, but heard no speech. Check again and speak up, pick another"
        return Finding("You", "warn", f"{text}, or raise its volume {remedies.input_volume}.")
    if clips(voice):
        text = f"{said} It is so loud that it clips, which garbles words."
        return Finding("You", "warn", f"{text} Lower its volume {remedies.input_volume}.")
    if peak(voice) < _QUIET_PEAK:
        text = f"{said} It is too quiet, so words will be missed."
        return Finding(
            "You", "warn", f"{text} Move closer, or raise its volume {remedies.input_volume}."
        )
    return Finding("You", "ok", said)


def their_side(heard: Heard, name: str, is_output: bool, system: str) -> Finding:
    remedies, sound = _SYSTEMS.get(system, _LINUX), heard.chime[:, THEM]
    if heard.spoke and same_sound(heard.sentence[:, YOU], heard.sentence[:, THEM]):
        if is_output and holds_chime(heard.chime[:, YOU]):
            text = f"Both sides heard the same speech. Stop whatever is playing on “{name}”"
            return Finding(
                "Them", "warn", f"{text}, or {remedies.stop_monitoring}. Then check again."
            )
        text = f"“{name}” carries your microphone, so your words would count as theirs."
        return Finding(
            "Them", "fail", f"{text} Pick what the call plays on, or {remedies.stop_monitoring}."
        )
    if not holds_chime(sound):
        cause = "did not carry the chime" if sound.any() else "gave pure silence during the chime"
        return Finding("Them", "fail", f"“{name}” {cause}. {remedies.route_call}.")
    said = f"“{name}” carried the chime"
    if clips(sound):
        return Finding("Them", "warn", f"{said}, but it clips. Lower that device’s volume.")
    if peak(sound) < _QUIET_PEAK:
        return Finding("Them", "warn", f"{said}, but too quietly. Raise that device’s volume.")
    return Finding("Them", "ok", f"{said}. Have the call app play on the same output.")


def loudspeakers(heard: Heard) -> Finding:
    if holds_chime(heard.chime[:, YOU]):
        text = (
            "Loudspeakers are in use: the microphone heard the chime. Their echo is cancelled,"
            " though headphones do better when you both talk at once."
        )
    else:
        text = "The microphone did not hear the chime, as with headphones. There is no echo."
    return Finding("Echo", "ok", text)


def shared_microphone() -> Finding:
    return Finding(
        "Them",
        "ok",
        "One-microphone mode: they are heard through your microphone."
        " To be sure, check again from where they will sit.",
    )
