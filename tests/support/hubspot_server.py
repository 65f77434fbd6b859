"""HubSpot's dated paths, on loopback. Its search never finds what was just written."""

import re
from datetime import datetime

from tests.support.crm_server import KEY, CrmServer

LINKS = {
    ("notes", 202): "contacts",
    ("tasks", 204): "contacts",
    ("meetings", 200): "contacts",
    ("notes", 214): "deals",
    ("tasks", 216): "deals",
    ("meetings", 212): "deals",
}
WRITABLE = {
    "notes": "hs_timestamp hs_note_body",
    "tasks": "hs_timestamp hs_task_subject hs_task_body hs_task_status hs_task_type",
    "meetings": "hs_timestamp hs_meeting_title hs_meeting_body hs_meeting_start_time"
    " hs_meeting_end_time hs_meeting_outcome",
}
DANA = {"firstname": "Dana", "lastname": "O'Neil", "email": "dana@example.com"}


def error(status, category, message):
    return status, {"category": category, "message": message, "correlationId": "1"}


class HubSpotServer(CrmServer):
    def __init__(self):
        super().__init__()
        self.settings = {"crm": "hubspot", "hubspot_url": self.url, "crm_loan_object": "2-77"}
        self.objects = {
            "contacts": {"101": DANA | {"company": "Acme", "jobtitle": "CFO"}},
            "deals": {"201": {"dealname": "Globex renewal", "dealstage": "s1", "amount": "900"}},
            "2-77": {"301": {"name": "Elm Street"}},
            **{type: {} for type in WRITABLE},
        }
        self.links = [("201", "contacts", "101"), ("301", "contacts", "101")]

    def is_write(self, request):
        return request.method != "GET" and not request.path.endswith(("/search", "/read"))

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return error(401, "INVALID_AUTHENTICATION", "Authentication credentials not found.")
        if request.path == "/crm/pipelines/2026-09/deals":
            return 200, {"results": [{"stages": [{"id": "s1", "label": "Proposal"}]}]}
        assert request.path.startswith("/crm/objects/2026-09/")
        type, *rest = request.path.split("/")[4:]
        match request.method, rest:
            case "GET", []:
                return 200, {"results": [self._shown(type, id, []) for id in self.objects[type]]}
            case "POST", []:
                return self._create(type, **request.json)
            case "POST", ["search"]:
                return self._search(type, **request.json)
            case "POST", ["batch", "read"]:
                ids, names = [each["id"] for each in request.json["inputs"]], request.json
                assert 0 < len(ids) <= 100
                return 200, {"results": [self._shown(type, id, names["properties"]) for id in ids]}
            case _, [id] if id not in self.objects[type]:
                return error(404, "OBJECT_NOT_FOUND", "Object not found.")
            case "PATCH", [id]:
                self.made.append(("fields", id, request.json["properties"]))
                return 200, self._shown(type, id, [])
            case "GET", [id]:
                found = self._shown(type, id, request.query.get("properties", "").split(","))
                wanted = request.query.get("associations")
                if links := [{"id": to} for *start, to in self.links if start == [id, wanted]]:
                    found["associations"] = {wanted: {"results": links}}
                return 200, found
        raise AssertionError("no such operation")

    def _shown(self, type, id, names):
        return {"id": id, "properties": {name: self.objects[type][id].get(name) for name in names}}

    def _search(self, type, filterGroups, properties, limit, after, sorts):
        assert limit <= 200 and len(filterGroups) <= 5

        def holds(values, propertyName, operator, value):
            stored = values.get(propertyName, "").lower()
            assert operator in ("EQ", "CONTAINS_TOKEN") and "*" not in value
            wanted = value.lower()
            return stored == wanted if operator == "EQ" else f" {wanted} " in f" {stored} "

        found = [
            self._shown(type, id, properties)
            for id, values in self.objects[type].items()
            if type not in WRITABLE
            and any(all(holds(values, **f) for f in group["filters"]) for group in filterGroups)
        ]
        return 200, {"total": len(found), "results": found[:limit]}

    def _create(self, type, properties, associations):
        assert set(properties) <= set(WRITABLE[type].split())
        assert datetime.fromisoformat(properties["hs_timestamp"]).utcoffset().seconds == 0
        body = properties[f"hs_{type[:-1]}_body"]
        assert len(body) <= 65_536 and not re.search("<(?!br>)", body)
        id = str(1000 + len(self.made))
        for link in associations:
            [kind], owner = link["types"], link["to"]["id"]
            assert kind["associationCategory"] == "HUBSPOT_DEFINED"
            assert owner in self.objects[LINKS[type, kind["associationTypeId"]]]
            self.links.append((owner, type, id))
        self.objects[type][id] = properties
        self.made.append((type[:-1], associations[0]["to"]["id"], properties))
        return 201, self._shown(type, id, properties)
