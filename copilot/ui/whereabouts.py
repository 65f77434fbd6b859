"""Saying where a call's sound and words go, to the user and to the other side."""

from copilot.services.settings import Settings

_NOTHING = "Nothing from the call leaves this computer."


def where_it_runs(speech: str, judge: str) -> str:
    services = [name for name in (speech, judge) if name in ("deepgram", "claude")]
    return " and ".join(map(str.title, services)) or "On this computer"


def what_leaves(settings: Settings) -> str:
    deepgram, claude = settings.speech == "deepgram", settings.judge == "claude"
    if not deepgram and not claude:
        return _NOTHING
    sound = (
        f"Deepgram ({_host(settings.deepgram_url)}) hears unmasked audio"
        " and gets the brief’s names and your vocabulary."
        if deepgram
        else "The audio stays on this computer."
    )
    words = (
        f" Claude ({_host(settings.claude_url)}) gets the masked transcript, template, brief,"
        " and playbook and document passages."
    )
    return sound + words * claude


def what_leaves_briefly(settings: Settings) -> str:
    sent = ["unmasked audio to Deepgram"] * (settings.speech == "deepgram")
    sent += ["masked text to Claude"] * (settings.judge == "claude")
    return f"Sending {' and '.join(sent)}." if sent else _NOTHING


def consent_sentence(settings: Settings) -> str:
    """It speaks for the user alone: what a service keeps is not theirs to promise."""
    sent = []
    if settings.speech == "deepgram":
        sent.append(f"the audio to {_named(settings.deepgram_url, 'deepgram.com', 'Deepgram')}")
    if settings.judge == "claude":
        judge = _named(settings.claude_url, "anthropic.com", "Anthropic’s Claude")
        sent.append(f"the text to {judge}")
    where = f", and sends {' and '.join(sent)}" if sent else ", all on my computer"
    kept = "no recording or transcript" if settings.keep_nothing else "the transcript, but no audio"
    return (
        f"I use an AI assistant that transcribes our call and prompts me{where}."
        f" I keep {kept}. Is that all right with you?"
    )


def _named(url: str, domain: str, name: str) -> str:
    host = _host(url)
    return name if host.endswith(f".{domain}") else f"a server at {host}"


def _host(url: str) -> str:
    return url.split("//")[-1].split("/")[0].rpartition("@")[2]
