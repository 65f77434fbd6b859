#!/usr/bin/env -S uv run --script
# /// script
# requires-python = ">=3.11"
# dependencies = ["jiwer", "numpy", "soundfile", "whisper-normalizer"]
# ///
"""Score the installed product from outside, through the commands in design/interface.md.

    score.py checklist data/calls --template discovery --min f1=0.8 precision=0.9
    score.py guidance data/calls        score.py review data/calls
    score.py privacy data/calls         score.py speech data/harper-valley
    score.py lag FOLDER_FROM_SPEAK_PY --max panel_p95=0.75

COPILOT names the command (default: discovery-copilot). The figures are the last
line printed; the exit status is 1 if one misses a --min or a --max.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Figures = dict[str, float]
COMMAND = shlex.split(os.environ.get("COPILOT", "discovery-copilot"))
BUILT_IN = ("discovery", "mortgage")
MASK = re.compile(r"\[[^\]]*\]")
NUMBER = re.compile(
    r"\d+|zero|one|two|three|four|five|six|seven|eight|nine|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty"
)


def copilot(*words: object, text: str = "") -> str:
    done = subprocess.run(
        [*COMMAND, *map(str, words)], input=text, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        sys.exit(f"{words[0]} failed: {done.stderr.strip()[-300:]}")
    return done.stdout


def lines(text: str) -> list[Json]:
    return [json.loads(line) for line in text.splitlines() if line.strip()]


def turns_of(call: Path) -> list[Json]:
    return lines(call.with_suffix(".jsonl").read_text("utf-8"))


def only(kind: str, events: list[Json]) -> list[Json]:
    return [event for event in events if event["event"] == kind]


def labelled(folder: Path, template: str | None) -> Iterator[tuple[Path, Json]]:
    """Each labelled call: its recording where there is one, else its transcript."""
    for path in sorted(folder.glob("*.labels.json")):
        labels = json.loads(path.read_text("utf-8"))
        if template in (None, labels["template"]):
            recording = path.with_name(path.name.replace(".labels.json", ".flac"))
            yield recording if recording.exists() else recording.with_suffix(".jsonl"), labels


def template_of(call: Path, labels: Json) -> object:
    """The product's own template where it ships one, else the file beside the call."""
    name = labels["template"]
    return name if name in BUILT_IN else call.with_name(name + ".toml")


def overlap(a: Json, b: Json) -> float:
    shared = min(a["end"], b["end"]) - max(a["start"], b["start"])
    return max(shared, 0.0) if a["speaker"] == b["speaker"] else 0.0


def reference_index(call: Path, events: list[Json]) -> dict[int, int]:
    """For each turn that the product made, the reference turn that it lies in."""
    made, reference = only("turn", events), turns_of(call)
    if call.suffix == ".jsonl":
        return {turn["index"]: turn["index"] for turn in made}
    return {
        turn["index"]: max(range(len(reference)), key=lambda i: overlap(turn, reference[i]))
        for turn in made
    }


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def accuracy(prefix: str, right: int, said: int, wanted: int) -> Figures:
    return {
        prefix + "precision": share(right, said),
        prefix + "recall": share(right, wanted),
        prefix + "f1": share(2 * right, said + wanted),
    }


def tally(
    count: Counter[str], name: str, said: list[Any], wanted: list[Any], same: Any
) -> list[Any]:
    """Pair each wanted thing with at most one said thing; count and return the pairs."""
    pairs, free = [], list(said)
    for want in wanted:
        if (found := next((one for one in free if same(one, want)), None)) is not None:
            free.remove(found)
            pairs.append((found, want))
    count.update({name: len(pairs), name + " said": len(said), name + " wanted": len(wanted)})
    return pairs


def tallied(count: Counter[str], name: str) -> Figures:
    return accuracy(name + "_", count[name], count[name + " said"], count[name + " wanted"])


def checklist(folder: Path, template: str | None) -> Figures:
    """A tick is right only if its first quote is 2 to 40 verbatim words of a turn that is valid evidence."""
    right = said = wanted = 0
    for call, labels in labelled(folder, template):
        if "items" not in labels:
            continue
        events = lines(copilot("replay", call, "--template", template_of(call, labels), "--json"))
        where = reference_index(call, events)
        text = {turn["index"]: turn["text"] for turn in only("turn", events)}
        ticks = {e["item"]: e for e in only("item", events)[::-1] if e["status"] == "covered"}
        said += len(ticks)
        wanted += sum(item["status"] == "covered" for item in labels["items"].values())
        for name, tick in ticks.items():
            item = labels["items"].get(name, {})
            quote, turn = tick["quote"], text[tick["turn"]]
            verbatim = quote in turn and min(2, len(turn.split())) <= len(quote.split()) <= 40
            evidence = item.get("status") == "covered" and where[tick["turn"]] in item["turns"]
            right += bool(verbatim and evidence)
    return accuracy("", right, said, wanted) | {"items": wanted}


def guidance(folder: Path, template: str | None) -> Figures:
    """Cards against labelled moments in sales calls, with every competitor of the set in the brief."""
    calls = [pair for pair in labelled(folder, template) if pair[1]["template"] in BUILT_IN]
    rivals = {m["name"] for _, labels in calls for m in labels["moments"] if "name" in m}
    brief = Path(os.environ["DISCOVERY_COPILOT_HOME"], "brief.toml")
    brief.write_text(f"competitors = {json.dumps(sorted(rivals))}\n", "utf-8")
    count: Counter[str] = Counter()
    for call, labels in calls:
        plan = template_of(call, labels)
        events = lines(copilot("replay", call, "--template", plan, "--brief", brief, "--json"))
        where, cards, reference = (
            reference_index(call, events),
            only("guidance", events),
            turns_of(call),
        )
        objections = [where[c["turn"]] for c in cards if c["type"] == "objection_response"]
        raised = [m["turn"] for m in labels["moments"] if m["type"] == "objection"]
        tally(count, "objection", objections, raised, lambda said, want: said == want)
        callouts = [c["competitor"] for c in cards if c["type"] == "competitor_callout"]
        named = {m["name"] for m in labels["moments"] if m["type"] == "competitor"}
        tally(count, "competitor", callouts, list(named), lambda said, want: said == want)
        count["windows"] += int(reference[-1]["end"] // 30) + 1
        count["busy"] += len({reference[where[c["turn"]]]["end"] // 30 for c in cards})
    quiet = share(count["windows"] - count["busy"], count["windows"])
    return tallied(count, "objection") | tallied(count, "competitor") | {"quiet_windows": quiet}


def review(folder: Path, template: str | None) -> Figures:
    count: Counter[str] = Counter()
    for call, labels in labelled(folder, template):
        plan = template_of(call, labels)
        result = json.loads(
            copilot("review", call, "--template", plan, "--date", labels["date"], "--json")
        )

        def made(kind: str) -> list[Json]:
            return [artifact for artifact in result["artifacts"] if artifact["type"] == kind]

        def near(field: str) -> Any:
            return lambda a, b: (
                a[field] == b[field] and abs(a["turn"] - b["turn"]) <= 2 and quoted(a)
            )

        def quoted(artifact: Json) -> bool:
            turn = turns_of(call)[artifact["turn"]]["text"]
            return bool(artifact["quote"]) and all(
                part in turn for part in MASK.split(artifact["quote"])
            )

        def same_time(a: Json, b: Json) -> bool:
            return datetime.fromisoformat(a["start"]) == datetime.fromisoformat(b["start"])

        for said, want in tally(
            count, "action", made("action_item"), labels["actions"], near("owner")
        ):
            count["due"] += said["due"] == want["due"]
        tally(count, "appointment", made("appointment"), labels["appointments"], same_time)
        if "facts" in labels:
            tally(count, "risk", made("risk_flag"), labels["risks"], near("category"))
            facts = [
                [p for p in side["facts"].items() if p[1] is not None] for side in (result, labels)
            ]
            tally(
                count,
                "fact",
                *facts,
                lambda a, b: a[0] == b[0] and abs(a[1] - b[1]) <= 0.005 * b[1],
            )
    figures = {"due_right": share(count["due"], count["action"])}
    for name in ("action", "appointment", "risk", "fact"):
        figures |= tallied(count, name)
    return figures


def tokens(text: str) -> list[str]:
    return re.findall(r"\w+", MASK.sub(" ", text).lower())


def hidden(detail: str, around: str, after: str) -> bool:
    """No number and no three words in a row of the detail are left, and most words around it are."""
    words, left, context = tokens(detail), tokens(after), Counter(tokens(around))
    runs = [" ".join(words[i : i + 3]) for i in range(max(1, len(words) - 2))]
    numbers = [word for word in Counter(left) - context if word in words and NUMBER.fullmatch(word)]
    kept = (Counter(left) & context).total() >= 0.7 * context.total() - 1
    return kept and not numbers and not any(run in " ".join(left) for run in runs)


def privacy(folder: Path, template: str | None) -> Figures:
    """Labelled details masked, and turns that have none left exactly as they were."""
    count: Counter[str] = Counter()
    for call, labels in labelled(folder, template):
        texts = [turn["text"] for turn in turns_of(call)]
        masked = copilot("redact", text="\n".join(texts) + "\n").splitlines()
        for index, (before, after) in enumerate(zip(texts, masked, strict=True)):
            details = [detail["text"] for detail in labels["pii"] if detail["turn"] == index]
            around = before
            for detail in details:
                around = around.replace(detail, " ")
            for detail in details:
                count.update(details=1, masked=hidden(detail, around, after))
            if not details:
                count.update(clean=1, kept=before == after)
    return {
        "masked": share(count["masked"], count["details"]),
        "clean_turns_kept": share(count["kept"], count["clean"]),
        "details": count["details"],
    }


def speech(folder: Path, template: str | None) -> Figures:
    """Word errors by whole channel, and words given to you while you were silent."""
    import jiwer
    from whisper_normalizer.english import EnglishTextNormalizer

    normalise = EnglishTextNormalizer()

    def words(turns: list[Json], speaker: str) -> str:
        text = normalise(" ".join(turn["text"] for turn in turns if turn["speaker"] == speaker))
        return " ".join(re.findall(r"\d|[a-z']+", text))

    wanted, heard, leaked, theirs = [], [], 0, 0
    for call in sorted(folder.glob("*.flac")):
        made, reference = only("turn", lines(copilot("replay", call, "--json"))), turns_of(call)
        wanted += [words(reference, speaker) for speaker in ("you", "them")]
        heard += [words(made, speaker) for speaker in ("you", "them")]
        stray = [turn for turn in made if not any(overlap(turn, real) for real in reference)]
        leaked += len(words(stray, "you").split())
        theirs += len(wanted[-1].split())
    return {
        "wer": jiwer.wer(wanted, heard),
        "wer_you": jiwer.wer(wanted[::2], heard[::2]),
        "echo_leak": share(leaked, theirs),
    }


def lag(folder: Path, template: str | None) -> Figures:
    """Seconds from their last sound to the event arriving here. For recordings from speak.py."""
    import numpy as np
    import soundfile

    lags: dict[str, list[float]] = {"turn": [], "panel": []}
    for call in sorted(folder.glob("*.flac")):
        audio, rate = soundfile.read(call)
        voiced = np.flatnonzero(np.abs(audio[:, 1]) > 0.01) / rate
        ended: dict[int, float] = {}
        shown: set[tuple[Any, ...]] = set()
        command = [*COMMAND, "replay", str(call), "--realtime", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
            for line in process.stdout or ():
                event, now = json.loads(line), time.monotonic()
                if event["event"] == "call":
                    began = now
                elif event["event"] == "turn" and event["speaker"] == "them":
                    ended[event["index"]] = voiced[
                        max(np.searchsorted(voiced, event["end"] + 0.1) - 1, 0)
                    ]
                    lags["turn"].append(now - began - ended[event["index"]])
                elif event["event"] in ("item", "question", "guidance") and event["heard"] in ended:
                    content = tuple(event.get(key) for key in ("item", "status", "text"))
                    if content not in shown:
                        shown.add(content)
                        lags["panel"].append(now - began - ended[event["heard"]])
        if process.returncode:
            sys.exit("replay failed")
    if not all(lags.values()):
        sys.exit("no turn or no panel event to time")
    if min(lags["turn"]) < 0:
        sys.exit("a turn came before its speech ended: the audio runs ahead of the call event")
    return {
        f"{kind}_p{p}": float(np.percentile(v, p)) for kind, v in lags.items() for p in (50, 95)
    }


def main() -> None:
    measures = {f.__name__: f for f in (checklist, guidance, review, privacy, speech, lag)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--template", help="only the calls labelled with this template")
    parser.add_argument("--min", nargs="+", default=[], metavar="FIGURE=N")
    parser.add_argument("--max", nargs="+", default=[], metavar="FIGURE=N")
    args = parser.parse_args()
    if not any(args.folder.glob("*.jsonl")):
        sys.exit(f"no calls in {args.folder}")

    with tempfile.TemporaryDirectory() as home:
        os.environ["DISCOVERY_COPILOT_HOME"] = home
        figures = measures[args.measure](args.folder.resolve(), args.template)
    bounds = [(*b.split("="), 1) for b in args.min] + [(*b.split("="), -1) for b in args.max]
    missed = [
        f"{name}={figures[name]:.3g} (goal {n})"
        for name, n, sign in bounds
        if sign * (figures[name] - float(n)) < 0
    ]
    print(" ".join(f"{name}={value:.3g}" for name, value in figures.items()))
    if missed:
        sys.exit("short: " + ", ".join(missed))


if __name__ == "__main__":
    main()
