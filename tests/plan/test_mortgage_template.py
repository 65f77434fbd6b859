import re

from copilot.plan.templates import find_template

PROTECTED = (
    r"\b(race|ethnic|religio|national|citizen|sex|gender|marri|marital|spouse|husband|wife|age\b"
    r"|how old|born|birth|child|kids|pregnan|family|disab|welfare|public assistance|alimony)"
)


def test_the_mortgage_intake_is_a_sale_without_meddpicc(tmp_path):
    template = find_template("mortgage", tmp_path)
    items = template.items.values()
    assert template.sales and not any(item.meddpicc for item in items)
    assert [item.id for item in items if item.speaker == "you"] == ["rates", "documents"]
    assert [item.id for item in items if item.closing] == ["next_step"]


def test_the_mortgage_intake_asks_about_no_protected_characteristic(tmp_path):
    for item in find_template("mortgage", tmp_path).items.values():
        assert not re.search(PROTECTED, " ".join([item.nudge, *item.questions]), re.IGNORECASE)
