"""How a call was captured and who took part, as far as the call shows. The user can set both."""

import re

from copilot.call.events import Started, Turn
from copilot.call.state import CallState

CAPTURES = {
    "video_call": "Video call",
    "in_person": "In-person microphone",
    "mobile_recording": "Imported from a mobile recording",
    "crm_dialler": "Imported from a CRM's dialler",
    "telephony": "Imported from a telephony service",
    "transcript": "Imported from a transcript",
}
ROLES = {
    "seller": "Seller",
    "prospect": "Prospect",
    "loan_officer": "Loan officer",
    "borrower": "Borrower",
    "co_borrower": "Co-borrower",
    "realtor": "Realtor",
    "title_agent": "Title agent",
    "insurance_agent": "Insurance agent",
    "other": "Other",
}
_TRADES = {
    "realtor": r"realtor|real estate agent|(buyer|listing)['’]?s? agent",
    "title_agent": r"title (agent|officer|company)|escrow officer",
    "insurance_agent": r"insurance (agent|broker)",
    "co_borrower": r"co-?borrower",
}
_INTRODUCES = r"\b(I['’]m|I am|this is \w+,) (the|their|his|her|your|\w+['’]s|with the) "


def capture_of(started: Started) -> str:
    if started.speech == "none":
        return "transcript"
    if started.imported:
        return "mobile_recording" if started.one_microphone else "telephony"
    return "in_person" if started.one_microphone else "video_call"


def roles_of(state: CallState, is_loan: bool) -> dict[str, str]:
    by_speaker: dict[str, list[Turn]] = {}
    for turn in state.turns:
        by_speaker.setdefault(turn.who, []).append(turn)
    roles: dict[str, str] = {}
    for who, turns in by_speaker.items():
        if turns[0].voice == "unattributed" or not (is_loan or state.is_sale):
            roles[who] = "other"
        elif turns[0].speaker == "you":
            roles[who] = "loan_officer" if is_loan else "seller"
        elif is_loan:
            borrower = "co_borrower" if "borrower" in roles.values() else "borrower"
            roles[who] = _trade(who, turns, state) or borrower
        else:
            roles[who] = "prospect"
    return roles


def _trade(who: str, turns: list[Turn], state: CallState) -> str | None:
    """From the brief, the speaker's label, or how they introduce themselves."""
    known = (c for c in state.brief.contacts if who in (c.name, *c.name.split()[:1]))
    label = " ".join([who, *(f"{contact.title} {contact.role}" for contact in known)])
    said = " ".join(turn.text for turn in turns)
    for role, trade in _TRADES.items():
        if re.search(trade, label, re.I) or re.search(f"{_INTRODUCES}({trade})", said, re.I):
            return role
    return None
