"""Receipts by division and decimal ledgers; forms by set algebra; settings by skipping each branch that is off."""

from collections import defaultdict
from decimal import Decimal


def line_amount(trace, query):
    ((at, line),) = [(at, line) for at, line in enumerate(trace["lines"]) if line["item"] == trace["item"]]
    return float(line["quantity"] * Decimal(line["price"]).scaleb(-2)), f"amount_{at}"


def wrong_line(trace, query):
    lines = {at: line for at, line in enumerate(trace["lines"]) if not line["void"]}
    (at,) = [at for at, line in lines.items() if divmod(line["amount"], line["quantity"]) != (line["price"], 0)]
    return lines[at]["item"], f"amount_{at}"


def department_subtotal(trace, query):
    names, ledgers = {entry["code"]: entry["name"] for entry in trace["key"]}, defaultdict(dict)
    kind = "amount" if trace["shows_amounts"] else "tally"
    for at, line in enumerate(trace["lines"]):
        ledger = ledgers["void" if line["void"] else names[line["code"]]]
        ledger[f"{kind}_{at}"] = line["quantity"] * Decimal(line["price"]).scaleb(-2)
        if line["discount"]:
            ledger[f"discount_{at}"] = -Decimal(line["discount"]).scaleb(-2)
    ledger = ledgers[trace["department"]]
    return float(sum(ledger.values())), list(ledger)


def empty_required_count(trace, query):
    def where(test):
        return {f"field_{at}" for at, field in enumerate(trace["fields"]) if test(field)}

    ticked = {at for at, section in enumerate(trace["sections"]) if section["ticked"]}
    under_tick = where(lambda field: field["section"] in ticked)
    daggers = where(lambda field: field["required_if"] == "ticked")
    double_daggers = where(lambda field: field["required_if"] == "unticked")
    required = where(lambda field: field["required"]) | (daggers & under_tick) | (double_daggers - under_tick)
    filled = where(lambda field: field["value"] and field["digits"] in (0, field["value"].count("•")))
    return len(required - filled), list(required - filled)


def _reached(column):
    """The switches of one column, without the branches that hang from one that is off."""
    cut_at = None
    for switch in column:
        if cut_at is None or switch["depth"] <= cut_at:
            cut_at = None if switch["on"] else switch["depth"]
            yield switch


def switch_count(trace, query):
    found = []
    for section in (section for section in trace["sections"] if section["title"] in trace["named"]):
        for profile in trace["profiles"] or [""]:
            for switch in _reached(switch for switch in section["switches"] if switch["profile"] == profile):
                if switch["on"] == (query == "on"):
                    found.append(f"{section['title']}/{switch['label']}/{profile}" if profile else switch["label"])
    assert len(set(found)) == len(found)
    return len(found), found
