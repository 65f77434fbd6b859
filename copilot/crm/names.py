"""Ids and API names, which go into paths and queries and so are checked, never escaped."""

import re

from copilot.crm.connection import Refused


def record_id(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]{1,40}", text):
        raise Refused(f"“{text}” is not a record's id. Choose one that a search finds.")
    return text


def api_name(text: str, setting: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w{0,99}|\d+-\d+", text, re.ASCII):
        raise Refused(f"“{text}” in {setting} is not an API name. Give one such as Loan__c.")
    return text
