"""Salesforce's REST API and token exchange, on loopback. Queries are really parsed."""

import base64
import hashlib
import re
from urllib.parse import parse_qsl, urlencode

from tests.support.crm_server import KEY, CrmServer

WRITABLE = {
    "Note": {"ParentId": 18, "Title": 80, "Body": 32_000},
    "Task": {"Subject": 255, "CallObject": 255, "Status": 40, "ActivityDate": 10},
    "Event": {"Subject": 255, "StartDateTime": 30, "DurationInMinutes": 5},
}
ACTIVITY = {"WhoId": 18, "WhatId": 18, "Description": 32_000}
CONDITION = re.compile(r"""([\w.]+) (=|!=|LIKE) ('(?:[^'\\\n]|\\[\\'"%_])*'|null|false)""")
DANA = {"Name": "Dana O'Neil", "Email": "dana@example.com", "Title": "CFO"}


class SalesforceServer(CrmServer):
    def __init__(self):
        super().__init__()
        self.settings = {
            "crm": "salesforce",
            "salesforce_url": self.url,
            "salesforce_client_id": "app",
            "crm_loan_object": "Loan__c",
        }
        self.token, self.refresh_token, self._asked = KEY, "r", {}
        self.objects = {
            "Lead": {"401": {"Name": "Lee Park", "Company": "Initech", "IsConverted": False}},
            "Contact": {"101": DANA | {"Account": {"Name": "Acme"}}},
            "Opportunity": {
                "201": {"Name": "Globex renewal", "StageName": "Proposal", "Amount": 900}
            },
            "OpportunityContactRole": {"501": {"OpportunityId": "201", "Contact": DANA}},
            "Loan__c": {"301": {"Name": "Elm Street"}},
            **{type: {} for type in WRITABLE},
        }

    def is_write(self, request):
        return "/sobjects/" in request.path

    def answer(self, request):
        if request.path == "/services/oauth2/authorize":
            self._asked = asked = request.query
            assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
            back = urlencode({"code": "granted", "state": asked["state"]})
            return 302, None, ("Location", f"{asked['redirect_uri']}?{back}")
        if request.path == "/services/oauth2/token":
            return self._exchange(dict(parse_qsl(request.body.decode())))
        if request.headers["Authorization"] != f"Bearer {self.token}":
            return 401, [{"message": "Session expired", "errorCode": "INVALID_SESSION_ID"}]
        match request.method, request.path.removeprefix("/services/data/v68.0/").split("/"):
            case "GET", ["query", ""]:
                return self._query(request.query["q"])
            case "POST", ["sobjects", type, ""]:
                return self._create(type, request.json)
            case "PATCH", ["sobjects", type, id] if id in self.objects[type]:
                self.made.append(("fields", id, request.json))
                return 204, None
        raise AssertionError("no such operation")

    def _exchange(self, form):
        assert form["client_id"] == "app" and "client_secret" not in form
        if form["grant_type"] == "authorization_code":
            digest = hashlib.sha256(form["code_verifier"].encode()).digest()
            assert 43 <= len(form["code_verifier"]) <= 128 and form["code"] == "granted"
            assert base64.urlsafe_b64encode(digest).decode() == self._asked["code_challenge"] + "="
            assert form["redirect_uri"] == self._asked["redirect_uri"]
        elif form["refresh_token"] != self.refresh_token:
            return 400, {"error": "invalid_grant"}
        self.token, self.refresh_token = f"{self.token}+", f"{self.refresh_token}r"
        return 200, {"access_token": self.token, "refresh_token": self.refresh_token}

    def _query(self, query):
        parts = re.fullmatch(r"SELECT ([\w., ]+) FROM (\w+) WHERE (.+) LIMIT (\d+)", query)
        fields, type, where, limit = parts.groups()
        assert re.fullmatch(r"[?() ]*((AND|OR)[?() ]+)*", CONDITION.sub("?", where))
        records = []
        for id, values in self.objects[type].items():
            record = values | {"Id": id}
            truths = CONDITION.sub(lambda m, r=record: str(_holds(r, *m.groups())), where)
            if eval(truths.replace("AND", "and").replace("OR", "or")):
                names = [name.partition(".")[0] for name in fields.split(", ")]
                records.append({name: record.get(name) for name in names})
        return 200, {"totalSize": len(records), "done": True, "records": records[: int(limit)]}

    def _create(self, type, values):
        limits = WRITABLE[type] | ({} if type == "Note" else ACTIVITY)
        assert all(len(str(value)) <= limits[name] for name, value in values.items())
        [(link, parent)] = [item for item in values.items() if item[0].endswith("Id")]
        is_person = parent in self.objects["Lead"] | self.objects["Contact"]
        assert link in ("ParentId", "WhoId" if is_person else "WhatId")
        assert type != "Event" or (values["StartDateTime"] and values["DurationInMinutes"])
        self.objects[type][id := str(1000 + len(self.made))] = values
        self.made.append(("meeting" if type == "Event" else type.lower(), parent, values))
        return 201, {"id": id, "success": True, "errors": []}


def _holds(record, field, operator, literal):
    assert field not in ("Description", "Body"), "long text cannot be filtered"
    for name in field.split("."):
        record = (record or {}).get(name)
    if literal in ("null", "false"):
        return (record is {"null": None, "false": False}[literal]) == (operator == "=")
    wild = {"%": ".*", "_": "."} if operator == "LIKE" else {}
    pattern = re.sub(r"\\?.", lambda m: wild.get(m[0]) or re.escape(m[0][-1]), literal[1:-1])
    return bool(re.fullmatch(pattern, record or "", re.I))
