"""The one kind of error that users are shown, and when to try again after one."""


class CopilotError(Exception):
    """A failure whose message is one line that names the cause and the remedy."""

    def __init__(self, message: str, *, retry_after_s: float | None = None) -> None:
        """`retry_after_s` is the least wait before a retry; None when a retry cannot help."""
        super().__init__(" ".join(message.split()))
        self.retry_after_s = retry_after_s


def explained(error: Exception, what: str) -> CopilotError:
    """An unexpected error gives only its type, because its text might quote the call."""
    if isinstance(error, CopilotError):
        return error
    return CopilotError(f"{what} failed ({type(error).__name__}).", retry_after_s=0)


class Backoff:
    """When to try a failing service again: each wait is twice the last, up to a minute."""

    def __init__(self, first_wait_s: float) -> None:
        self._first_wait_s = self._wait_s = first_wait_s
        self.retry_at = 0.0

    def failed(self, error: CopilotError, now: float) -> None:
        asked_s = float("inf") if error.retry_after_s is None else error.retry_after_s
        self.retry_at = now + max(asked_s, self._wait_s)
        self._wait_s = min(self._wait_s * 2, 60.0)

    def succeeded(self) -> None:
        self._wait_s = self._first_wait_s
