"""Salesforce, through its REST API."""

import re
from typing import Any

from copilot.call.brief import Contact
from copilot.crm import web
from copilot.crm.connection import MOST_MATCHES, Match, Profile, RecordKind, Refused, Write
from copilot.crm.names import api_name, record_id
from copilot.crm.salesforce_login import access_token, org_address
from copilot.services.settings import Settings

_NAME, _ROOT = "Salesforce", "/services/data/v68.0"
_ACTIVITIES = {"note": "Note", "task": "Task", "meeting": "Event"}
_LONGEST_BODY = 32_000


class Salesforce:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._address = settings, org_address(settings)
        self._token = ""
        self._objects: dict[RecordKind, tuple[str, list[str]]] = {
            "lead": ("Lead", ["Name", "Company", "Email", "Title"]),
            "contact": ("Contact", ["Name", "Account.Name", "Email", "Title"]),
            "deal": ("Opportunity", ["Name", "Account.Name", "StageName", "Amount", "CloseDate"]),
        }
        """Each kind's object and fields. The first two are searched, and the first three shown."""
        if settings.crm_loan_object:
            self._objects["loan"] = (
                api_name(settings.crm_loan_object, "crm_loan_object"),
                [api_name(settings.crm_loan_name or "Name", "crm_loan_name")],
            )

    def test(self) -> str:
        for kind in self._objects:
            self._select(kind, "Id != null", 1)
        names = ", ".join(name for name, _ in self._objects.values())
        return f"It works: {self._address.host} lets you read {names}."

    def find(self, text: str) -> list[Match]:
        if not (text := " ".join(text.split())):
            return []
        found = []
        for kind, (_, fields) in self._objects.items():
            if "@" not in text:
                where = " OR ".join(f"{name} LIKE {_containing(text)}" for name in fields[:2])
            elif "Email" in fields:
                where = f"Email = '{_escaped(text)}'"
            else:
                continue
            if kind == "lead":
                where = f"IsConverted = false AND ({where})"
            found += [self._match(kind, each) for each in self._select(kind, where, MOST_MATCHES)]
        return found

    def read(self, kind: RecordKind, id: str) -> Profile:
        found = self._select(kind, f"Id = '{record_id(id)}'", 1)
        if not found:
            raise Refused(f"Salesforce has no {kind} {id}. Choose another record.", 404)
        match, values = self._match(kind, found[0]), found[0]
        if "Email" in values:
            return Profile(match, (Contact(match.name, values["Title"], email=values["Email"]),))
        facts = {"Amount": values.get("Amount"), "Close date": values.get("CloseDate")}
        told = tuple(f"{name}: {value}" for name, value in facts.items() if value)
        people = self._people(id) if kind == "deal" else ()
        return Profile(match, people, values.get("StageName", ""), told)

    def write(self, write: Write) -> str:
        assert write.record
        with web.understood(_NAME):
            if write.kind == "fields":
                type, id = self._object(write.record.kind)[0], record_id(write.record.id)
                self._ask("PATCH", f"sobjects/{type}/{id}", json=write.fields)
                return id
            body = {_parent(write): record_id(write.record.id)} | _activity(write)
            return str(self._ask("POST", f"sobjects/{_ACTIVITIES[write.kind]}/", json=body)["id"])

    def written(self, write: Write) -> str | None:
        assert write.record
        if write.kind == "fields":
            return None
        marked = {"note": "Title", "task": "CallObject", "meeting": "Subject"}[write.kind]
        parent = f"{_parent(write)} = '{record_id(write.record.id)}'"
        where = f"{parent} AND {marked} LIKE {_containing(write.key)}"
        found = self._query(_ACTIVITIES[write.kind], [], where, 1)
        return found[0]["Id"] if found else None

    def _people(self, deal: str) -> tuple[Contact, ...]:
        fields = ["Contact.Name", "Contact.Title", "Role", "Contact.Email"]
        where = f"OpportunityId = '{deal}'"
        roles = self._query("OpportunityContactRole", fields, where, MOST_MATCHES)
        return tuple(Contact(*(role[name] for name in fields)) for role in roles)

    def _match(self, kind: RecordKind, values: dict[str, str]) -> Match:
        name, *details = (values[field] for field in self._object(kind)[1][:3])
        return Match(kind, values["Id"], name, ", ".join(filter(None, details)))

    def _object(self, kind: RecordKind) -> tuple[str, list[str]]:
        if kind not in self._objects:
            raise Refused("No loan object is set. Name it in the CRM settings.")
        return self._objects[kind]

    def _select(self, kind: RecordKind, where: str, limit: int) -> list[dict[str, str]]:
        return self._query(*self._object(kind), where, limit)

    def _query(self, type: str, fields: list[str], where: str, limit: int) -> list[dict[str, str]]:
        fields = ["Id", *fields]
        query = f"SELECT {', '.join(fields)} FROM {type} WHERE {where} LIMIT {limit}"
        with web.understood(_NAME):
            records = self._ask("GET", "query/", params={"q": query})["records"]
            return [{name: _value(record, name) for name in fields} for record in records]

    def _ask(self, method: str, path: str, **parts: Any) -> Any:
        """A token states no expiry, so it is renewed when it is refused."""

        def attempt() -> Any:
            url, headers = f"{self._address.url}{_ROOT}/{path}", f"Bearer {self._token}"
            reply = web.request(
                _NAME, self._address, method, url, {"Authorization": headers}, **parts
            )
            return None if reply.status_code == 204 else reply.json()

        self._token = self._token or access_token(self._settings)
        try:
            return attempt()
        except Refused as error:
            if error.status != 401 or (token := access_token(self._settings)) == self._token:
                raise
            self._token = token
            return attempt()


def _escaped(text: str) -> str:
    return re.sub(r"""[\\'"]""", r"\\\g<0>", text)


def _containing(text: str) -> str:
    return "'%" + re.sub("[%_]", r"\\\g<0>", _escaped(text)) + "%'"


def _value(record: Any, path: str) -> str:
    """A reply spells a field as the org does, whatever the query's case."""
    for name in path.lower().split("."):
        record = {key.lower(): value for key, value in (record or {}).items()}.get(name)
    return web.text_of(record)


def _parent(write: Write) -> str:
    assert write.record
    if write.kind == "note":
        return "ParentId"
    return "WhoId" if write.record.kind in ("lead", "contact") else "WhatId"


def _activity(write: Write) -> dict[str, Any]:
    body, mark = write.body[:_LONGEST_BODY], f" [{write.key}]"
    if write.kind == "note":
        return {"Title": write.title[: 80 - len(mark)] + mark, "Body": body}
    if write.kind == "task":
        task = {"Subject": write.title[:255], "Description": body, "CallObject": write.key}
        return task | {"Status": "Not Started", "ActivityDate": write.due}
    return {
        "Subject": write.title[: 255 - len(mark)] + mark,
        "Description": body,
        "StartDateTime": write.at,
        "DurationInMinutes": write.minutes,
    }
