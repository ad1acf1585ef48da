"""Receipts by division and decimal ledgers; forms and settings by set algebra."""

from collections import defaultdict
from decimal import Decimal


def wrong_line(trace, query):
    lines = trace["lines"]
    (at,) = [at for at, line in enumerate(lines) if divmod(line["amount"], line["quantity"]) != (line["price"], 0)]
    return lines[at]["item"], f"amount_{at}"


def department_subtotal(trace, query):
    names, ledgers = {entry["code"]: entry["name"] for entry in trace["key"]}, defaultdict(dict)
    for at, line in enumerate(trace["lines"]):
        ledger = ledgers[names[line["code"]]]
        ledger[f"amount_{at}"] = line["quantity"] * Decimal(line["price"]).scaleb(-2)
        if line["discount"]:
            ledger[f"discount_{at}"] = -Decimal(line["discount"]).scaleb(-2)
    ledger = ledgers[trace["department"]]
    return float(sum(ledger.values())), list(ledger)


def empty_required_count(trace, query):
    required, filled = (
        {f"field_{at}" for at, field in enumerate(trace["fields"]) if field[key]} for key in ("required", "value")
    )
    return len(required - filled), list(required - filled)


def switch_count(trace, query):
    switches = [(section["title"], switch) for section in trace["sections"] for switch in section["switches"]]
    assert len({switch["label"] for _, switch in switches}) == len(switches)
    named = {switch["label"] for title, switch in switches if title in trace["named"]}
    lit = {switch["label"] for _, switch in switches if switch["on"]}
    found = named & lit if query == "on" else named - lit
    return len(found), list(found)
