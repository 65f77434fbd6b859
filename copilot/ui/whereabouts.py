"""Saying where a call's sound and words go."""

from copilot.services.settings import Settings


def where_it_runs(speech: str, judge: str) -> str:
    services = [name for name in (speech, judge) if name in ("deepgram", "claude")]
    return " and ".join(map(str.title, services)) or "On this computer"


def what_leaves(settings: Settings) -> str:
    deepgram, claude = settings.speech == "deepgram", settings.judge == "claude"
    if not deepgram and not claude:
        return "Nothing from the call leaves this computer."
    sound = (
        f"The call’s audio, the account’s name and your vocabulary go to"
        f" {_host(settings.deepgram_url)}."
        if deepgram
        else "The audio stays on this computer."
    )
    words = f" The transcript and the template go to {_host(settings.claude_url)}."
    return sound + words * claude


def _host(url: str) -> str:
    return url.split("//")[-1].split("/")[0].rpartition("@")[2]
