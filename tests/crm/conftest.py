import time
from types import SimpleNamespace

import pytest

from copilot.crm import courier
from tests.support.crm import SERVERS, connected


@pytest.fixture(params=SERVERS)
def crm(request, monkeypatch):
    with connected(request.param, monkeypatch) as server:
        yield server


@pytest.fixture
def clock(monkeypatch):
    """The courier's, which stands still until `now` is moved."""
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr(courier, "time", SimpleNamespace(time=lambda: clock.now))
    return clock
