"""What a call has asked of Claude, in a line and in detail."""

from collections.abc import Sequence
from statistics import median

from copilot.call.events import Usage


def usage_line(usage: Sequence[Usage]) -> str:
    if not usage:
        return "No requests to Claude"
    tokens = sum(_read(each) + each.output_tokens for each in usage)
    amount = f"{tokens / 1000:,.0f}K" if tokens >= 10_000 else f"{tokens:,}"
    typical_s = median(each.seconds for each in usage)
    return f"{_requests(usage)} · {amount} tokens · {typical_s:.1f} s · {_cost(usage)}"


def usage_detail(usage: Sequence[Usage]) -> str:
    models = dict.fromkeys(each.model for each in usage)
    return "\n\n".join(_of_model([u for u in usage if u.model == model]) for model in models)


def _of_model(usage: Sequence[Usage]) -> str:
    read, cached = sum(map(_read, usage)), sum(each.cache_read_tokens for each in usage)
    waits = [each.seconds for each in usage]
    return (
        f"{usage[0].model}: {_requests(usage)}, {_cost(usage)}\n"
        f"{read:,} tokens in, {cached / max(read, 1):.0%} from cache\n"
        f"{sum(each.output_tokens for each in usage):,} tokens out\n"
        f"Median {median(waits):.1f} s, slowest {max(waits):.1f} s"
    )


def _read(usage: Usage) -> int:
    return usage.input_tokens + usage.cache_read_tokens + usage.cache_write_tokens


def _requests(usage: Sequence[Usage]) -> str:
    return f"{len(usage)} request{'s' * (len(usage) != 1)}"


def _cost(usage: Sequence[Usage]) -> str:
    priced = [each.dollars for each in usage if each.dollars is not None]
    if not priced:
        return "price unknown"
    return f"{'at least ' * (len(priced) < len(usage))}${sum(priced):.3f}"
