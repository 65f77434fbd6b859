"""A failed Claude request in the user's terms.

The server's own wording is never passed on, because it can quote the request.
"""

import math
import re
from typing import TYPE_CHECKING

from copilot.errors import CopilotError
from copilot.services.keys import key_remedy

if TYPE_CHECKING:
    from anthropic import APIStatusError

SOON_S = 1.0
_OUTAGE_S = 5.0
_RATE_LIMIT_S = 15.0

_STOPS = {
    None: "was cut off. Check the network if this goes on",
    "max_tokens": "ran too long. Choose another model if this goes on",
    "refusal": "was a refusal. Choose another model if this goes on",
    "end_turn": "did not use its tool. Choose a model that supports tools if this goes on",
}
_TOO_LONG = "The call is too long for this Claude model. Choose one with a larger context."


def unusable_reply() -> CopilotError:
    return CopilotError(
        "Claude's answer could not be read. Choose another model if this goes on.",
        retry_after_s=SOON_S,
    )


def wrong_stop(reason: str | None) -> CopilotError:
    if reason == "model_context_window_exceeded":
        return CopilotError(_TOO_LONG)
    if reason in _STOPS:
        return CopilotError(f"Claude's answer {_STOPS[reason]}.", retry_after_s=SOON_S)
    return unusable_reply()


def refuses_forced_tool(error: Exception | None) -> bool:
    from anthropic import BadRequestError

    return isinstance(error, BadRequestError) and "tool_choice" in error.message


def explain(error: Exception, model: str, host: str) -> CopilotError:
    import anthropic

    if isinstance(error, TimeoutError | anthropic.APITimeoutError):
        return CopilotError(
            "Claude took too long to answer. Check the network, or choose a faster model.",
            retry_after_s=SOON_S,
        )
    if isinstance(error, anthropic.APIConnectionError):
        return CopilotError(
            f"Cannot reach Claude at {host}. Check the network and the setting claude_url.",
            retry_after_s=_OUTAGE_S,
        )
    if isinstance(error, anthropic.APIStatusError):
        return _refusal(error, model, host)
    return unusable_reply()


def _refusal(error: "APIStatusError", model: str, host: str) -> CopilotError:
    status, said = error.status_code, error.message.lower()
    if status == 401:
        return CopilotError(f"Claude did not accept the key. {key_remedy('claude')}.")
    if (
        status == 402
        or error.error_code == "enforced_spend_limit_reached"
        or (status == 400 and re.search(r"credit balance|(spend|usage) limit", said))
    ):
        return CopilotError(
            "The Claude account is out of credit or at its spending limit. "
            "Raise it in the Claude Console."
        )
    if status == 403:
        return CopilotError(f"This Claude key may not use {model}. Choose another model or key.")
    if status == 404:
        return CopilotError(
            f"{host} has no model {model}. "
            "Check the settings claude_model, claude_strong_model and claude_url."
        )
    if status == 413 or (status == 400 and "too long" in said):
        return CopilotError(_TOO_LONG)
    if status == 429 or error.type == "rate_limit_error":
        return CopilotError(
            "Claude's rate limit was reached. Wait, or raise the account's limits.",
            retry_after_s=_wait_s(error, _RATE_LIMIT_S),
        )
    # An error in the middle of a stream has the status 200.
    if status in (200, 408, 409) or status >= 500:
        return CopilotError(
            "Claude is overloaded or out of service. Wait for it, or choose the local judge.",
            retry_after_s=_wait_s(error, _OUTAGE_S),
        )
    return CopilotError(
        f"{host} refused the request for {model} (HTTP {status}). "
        "Choose another model, or check the setting claude_url."
    )


def _wait_s(error: "APIStatusError", usual_s: float) -> float:
    try:
        asked_s = float(error.response.headers.get("retry-after", ""))
    except ValueError:
        return usual_s
    return max(asked_s, SOON_S) if math.isfinite(asked_s) else usual_s
