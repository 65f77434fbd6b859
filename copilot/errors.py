"""The one kind of error that users are shown."""


class CopilotError(Exception):
    """A failure whose message is one line that names the cause and the remedy."""

    def __init__(self, message: str, *, retry_after_s: float | None = None) -> None:
        """`retry_after_s` is the least wait before a retry; None when a retry cannot help."""
        super().__init__(" ".join(message.split()))
        self.retry_after_s = retry_after_s
