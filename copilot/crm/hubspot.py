"""HubSpot, through its dated paths. It keeps a lead as a contact."""

import html
import time
from datetime import UTC, datetime, timedelta
from typing import Any

from copilot.call.brief import Contact
from copilot.crm import web
from copilot.crm.connection import MOST_MATCHES, Match, Profile, RecordKind, Refused, Write
from copilot.crm.names import api_name, record_id
from copilot.errors import CopilotError
from copilot.services.keys import require_key
from copilot.services.settings import Settings

_NAME, _VERSION = "HubSpot", "2026-09"
_PERSON = ["firstname", "lastname", "email", "jobtitle", "company"]
_DEAL = ["dealname", "dealstage", "amount", "closedate", "hs_next_step"]
_LINKS = {
    "contacts": {"note": 202, "task": 204, "meeting": 200},
    "deals": {"note": 214, "task": 216, "meeting": 212},
}
_LONGEST_BODY = 65_536
_BATCH = 100


class HubSpot:
    def __init__(self, settings: Settings) -> None:
        self._address = web.secure_address(settings.hubspot_url, "hubspot_url")
        self._headers = {"Authorization": f"Bearer {require_key('hubspot')}"}
        self._types = {"contact": "contacts", "lead": "contacts", "deal": "deals"}
        if settings.crm_loan_object:
            self._types["loan"] = api_name(settings.crm_loan_object, "crm_loan_object")
        self._loan_name = api_name(settings.crm_loan_name or "name", "crm_loan_name")
        self._spent_until = 0.0

    def test(self) -> str:
        types = list(dict.fromkeys(self._types.values()))
        with web.understood(_NAME):
            for type in types:
                list(self._ask("GET", type, params={"limit": 1})["results"])
        return f"It works: the key can read {', '.join(types)} in HubSpot."

    def find(self, text: str) -> list[Match]:
        # A star would be a wildcard.
        if not (text := " ".join(text.replace("*", " ").split())):
            return []
        first, _, last = text.partition(" ")
        named = (
            [[_has("firstname", first), _has("lastname", last)]]
            if last
            else [[_has("firstname", text)], [_has("lastname", text)]]
        )
        wanted: dict[RecordKind, list[list[dict[str, str]]]] = {
            "contact": [*named, [_has("company", text)]],
            "deal": [[_has("dealname", text)]],
            "loan": [[_has(self._loan_name, text)]],
        }
        if "@" in text:
            wanted = {"contact": [[{"propertyName": "email", "operator": "EQ", "value": text}]]}
        with web.understood(_NAME):
            return [
                self._match(kind, found)
                for kind, groups in wanted.items()
                if kind in self._types
                for found in self._search(self._types[kind], groups, self._properties(kind))
            ]

    def read(self, kind: RecordKind, id: str) -> Profile:
        with web.understood(_NAME):
            found = self._ask(
                "GET", self._path(kind, id), params={"properties": ",".join(self._properties(kind))}
            )
            match, values = self._match(kind, found), _values(found)
            if self._types[kind] == "contacts":
                return Profile(match, (_person(found),))
            ids, _ = self._linked(self._path(kind, id), "contacts")
            people = tuple(map(_person, self._batch("contacts", ids[:MOST_MATCHES], _PERSON)))
            facts = {
                "Amount": values.get("amount"),
                "Close date": values.get("closedate", "")[:10],
                "Next step": values.get("hs_next_step"),
            }
            told = tuple(f"{name}: {value}" for name, value in facts.items() if value)
            return Profile(match, people, self._stage(values.get("dealstage", "")), told)

    def write(self, write: Write) -> str:
        assert write.record
        with web.understood(_NAME):
            if write.kind == "fields":
                path = self._path(write.record.kind, write.record.id)
                return str(self._ask("PATCH", path, json={"properties": write.fields})["id"])
            type, ids = self._owners(write.record)
            link = {
                "associationCategory": "HUBSPOT_DEFINED",
                "associationTypeId": _LINKS[type][write.kind],
            }
            body = {
                "properties": _activity(write),
                "associations": [{"to": {"id": id}, "types": [link]} for id in ids],
            }
            return str(self._ask("POST", f"{write.kind}s", json=body)["id"])

    def written(self, write: Write) -> str | None:
        """Search lags, so it is asked only if the record has more links than one reply holds."""
        assert write.record
        if write.kind == "fields":
            return None
        activities, body = f"{write.kind}s", f"hs_{write.kind}_body"
        with web.understood(_NAME):
            type, owners = self._owners(write.record)
            for owner in owners:
                ids, has_more = self._linked(f"{type}/{record_id(owner)}", activities)
                found = self._batch(activities, ids, [body])
                if has_more:
                    found += self._search(activities, [[_has(body, write.key)]], [body])
                for each in found:
                    if write.key in (each["properties"].get(body) or ""):
                        return str(each["id"])
        return None

    def _owners(self, record: Match) -> tuple[str, list[str]]:
        """A custom object's link types differ by account, so a loan's contacts stand in for it."""
        if record.kind != "loan":
            return self._types[record.kind], [record_id(record.id)]
        ids, _ = self._linked(self._path("loan", record.id), "contacts")
        if not ids:
            raise Refused("That loan has no contact in HubSpot to hold notes. Add one there.")
        return "contacts", ids

    def _linked(self, path: str, type: str) -> tuple[list[str], bool]:
        found = self._ask("GET", path, params={"associations": type})
        links = (found.get("associations") or {}).get(type, {})
        ids = dict.fromkeys(str(each["id"]) for each in links.get("results", []))
        return list(ids), "paging" in links

    def _batch(self, type: str, ids: list[str], properties: list[str]) -> list[Any]:
        found = []
        for first in range(0, len(ids), _BATCH):
            inputs = [{"id": id} for id in ids[first : first + _BATCH]]
            body = {"inputs": inputs, "properties": properties}
            found += self._ask("POST", f"{type}/batch/read", json=body)["results"]
        return found

    def _search(self, type: str, groups: list[Any], properties: list[str]) -> list[Any]:
        body = {
            "filterGroups": [{"filters": filters} for filters in groups],
            "properties": properties,
            "limit": MOST_MATCHES,
            "after": "0",
            "sorts": [],
        }
        return list(self._ask("POST", f"{type}/search", json=body)["results"])

    def _stage(self, id: str) -> str:
        pipelines = self._ask("GET", "deals", family="pipelines")["results"] if id else []
        labels = {stage["id"]: stage["label"] for each in pipelines for stage in each["stages"]}
        return web.text_of(labels.get(id))

    def _properties(self, kind: RecordKind) -> list[str]:
        return {"deal": _DEAL, "loan": [self._loan_name]}.get(kind, _PERSON)

    def _match(self, kind: RecordKind, found: Any) -> Match:
        id, values = str(found["id"]), _values(found)
        if kind in ("deal", "loan"):
            name = values.get(self._properties(kind)[0])
            return Match(kind, id, name or id, values.get("amount", ""))
        person = _person(found)
        detail = ", ".join(filter(None, (values.get("company"), person.email)))
        return Match("contact", id, person.name or id, detail)

    def _path(self, kind: RecordKind, id: str) -> str:
        if kind not in self._types:
            raise Refused("No loan object is set. Name it in the CRM settings.")
        return f"{self._types[kind]}/{record_id(id)}"

    def _ask(self, method: str, path: str, family: str = "objects", **parts: Any) -> Any:
        time.sleep(max(self._spent_until - time.monotonic(), 0))
        url = f"{self._address.url}/crm/{family}/{_VERSION}/{path}"
        reply = web.request(_NAME, self._address, method, url, self._headers, **parts)
        if reply.status_code == 207:
            raise CopilotError("HubSpot answered only in part. Try again later.", retry_after_s=0)
        if reply.headers.get("X-HubSpot-RateLimit-Remaining") == "0":
            interval_ms = int(
                reply.headers.get("X-HubSpot-RateLimit-Interval-Milliseconds", 10_000)
            )
            self._spent_until = time.monotonic() + min(interval_ms / 1000, 10)
        return reply.json()


def _has(name: str, text: str) -> dict[str, str]:
    return {"propertyName": name, "operator": "CONTAINS_TOKEN", "value": text}


def _values(found: Any) -> dict[str, str]:
    return {name: web.text_of(value) for name, value in found["properties"].items()}


def _person(found: Any) -> Contact:
    values = _values(found)
    name = f"{values.get('firstname', '')} {values.get('lastname', '')}".strip()
    return Contact(name, values.get("jobtitle", ""), email=values.get("email", ""))


def _activity(write: Write) -> dict[str, str]:
    at = datetime.fromisoformat(write.at)
    if write.kind == "note":
        return {"hs_timestamp": _utc(at), "hs_note_body": _html(f"{write.title}\n\n", write)}
    if write.kind == "task":
        # HubSpot insists on a due time, so a task with no date is due on the day of the call.
        day = datetime.fromisoformat(write.due) if write.due else at
        return {
            "hs_timestamp": _utc(datetime(day.year, day.month, day.day, 17, tzinfo=at.tzinfo)),
            "hs_task_subject": write.title[:255],
            "hs_task_body": _html("" if write.due else "No due date was agreed.\n\n", write),
            "hs_task_status": "NOT_STARTED",
            "hs_task_type": "TODO",
        }
    return {
        "hs_timestamp": _utc(at),
        "hs_meeting_title": write.title[:255],
        "hs_meeting_body": _html("", write),
        "hs_meeting_start_time": _utc(at),
        "hs_meeting_end_time": _utc(at + timedelta(minutes=write.minutes or 0)),
        "hs_meeting_outcome": "SCHEDULED",
    }


def _html(opening: str, write: Write) -> str:
    ending = f"<br><br>Ref {write.key}"
    body = html.escape(opening + write.body).replace("\n", "<br>")
    if len(body) + len(ending) > _LONGEST_BODY:
        body = body[: _LONGEST_BODY - len(ending) - 1].rpartition(" ")[0] + "…"
    return body + ending


def _utc(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
