"""What many calls add up to."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from sqlite3 import Connection

from copilot.archive.index_queries import Among, Row, rows

NOISE = 0.25
"""Guidance that is used less often than this is noise."""
_MOST_DAYS = 31
_MOST_WEEKS = 26


@dataclass(frozen=True)
class Period:
    start: date
    calls: int
    coverage: float | None
    talk_share: float | None


@dataclass(frozen=True)
class Count:
    """In `count` calls out of `of`."""

    name: str
    count: int
    of: int

    @property
    def share(self) -> float:
        return self.count / self.of


@dataclass(frozen=True)
class GuidanceUse:
    type: str
    offered: int
    used: int
    unknown: int

    @property
    def share(self) -> float | None:
        """Of the cards whose use is known."""
        known = self.offered - self.unknown
        return self.used / known if known else None

    @property
    def is_noise(self) -> bool:
        return self.share is not None and self.share < NOISE


@dataclass(frozen=True)
class Trends:
    calls: int
    coverage: float | None
    talk_share: float | None
    unit: str
    """What a period is: day, week or month."""
    periods: list[Period]
    """Oldest first; only those with a call. The other lists have the most frequent first."""
    skipped: list[Count]
    objections: list[Count]
    competitors: list[Count]
    guidance: list[GuidanceUse]


def trends(db: Connection, folder: Path, among: Among) -> Trends:
    calls = rows(db, folder, among)[::-1]
    test, values = among.holds("key")

    def subjects(card_type: str) -> list[Count]:
        found = db.execute(
            f"SELECT subject, count(DISTINCT key) FROM cards WHERE type = ? AND {test}"
            " GROUP BY subject COLLATE NOCASE ORDER BY 2 DESC, 1",
            [card_type, *values],
        )
        return [Count(name, count, len(calls)) for name, count in found]

    skipped = db.execute(
        f"SELECT title, sum(open), count(*) FROM items WHERE {test}"
        " GROUP BY id, title HAVING sum(open) ORDER BY 2 DESC, 3, 1",
        values,
    )
    guidance = db.execute(
        "SELECT type, count(*), sum(used IS 1), sum(used IS NULL)"
        f" FROM cards WHERE {test} GROUP BY type ORDER BY 2 DESC, 1",
        values,
    )
    return Trends(
        len(calls),
        *_means(calls),
        *_periods(calls),
        [Count(*row) for row in skipped],
        subjects("objection_response"),
        subjects("competitor_callout"),
        [GuidanceUse(*row) for row in guidance],
    )


def _means(calls: list[Row]) -> tuple[float | None, float | None]:
    """Of coverage and of talk share."""

    def mean(shares: list[float]) -> float | None:
        return sum(shares) / len(shares) if shares else None

    return (
        mean([call.covered / call.items for call in calls if call.items]),
        mean([call.talk_share for call in calls if call.talk_share is not None]),
    )


def _periods(calls: list[Row]) -> tuple[str, list[Period]]:
    days = (calls[-1].started - calls[0].started).days if calls else 0
    unit = "day" if days < _MOST_DAYS else "week" if days < 7 * _MOST_WEEKS else "month"
    grouped: dict[date, list[Row]] = defaultdict(list)
    for call in calls:
        day = call.started.date()
        past_start = {"day": 0, "week": day.weekday(), "month": day.day - 1}[unit]
        grouped[day - timedelta(past_start)].append(call)
    return unit, [Period(start, len(held), *_means(held)) for start, held in grouped.items()]
