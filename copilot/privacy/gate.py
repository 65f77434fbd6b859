"""Keeps secrets out of the live stream: a line passes only once its digits are settled."""

from collections import deque
from typing import Generic, TypeVar

from copilot.privacy.conversation import Conversation
from copilot.privacy.kinds import SECRET

T = TypeVar("T")


class Gate(Generic[T]):
    """Digits that answer a cue are masked at once. Only digits with no cue have to wait."""

    def __init__(self) -> None:
        self._conversation = Conversation()
        self._held: deque[tuple[int, T]] = deque()

    @property
    def holding(self) -> bool:
        return bool(self._held)

    def push(self, text: str, payload: T) -> list[tuple[str, T]]:
        """The lines that may now be shown and stored, in order, with secrets masked."""
        self._held.append((len(self._conversation), payload))
        self._conversation.add(text)
        return self._release(self._conversation.unresolved_from)

    def flush(self) -> list[tuple[str, T]]:
        """Every held line. The rest of a number that goes on afterwards is still recognised."""
        return self._release(len(self._conversation))

    def partial(self, text: str) -> str:
        """What may be shown of a line that is still being spoken."""
        return self._conversation.preview(text)

    def _release(self, before: int) -> list[tuple[str, T]]:
        released = []
        while self._held and self._held[0][0] < before:
            index, payload = self._held.popleft()
            released.append((self._conversation.masked(index, SECRET), payload))
        return released
