"""Pies by turning a deque, exact fractions and counting the slices ahead."""

from collections import deque
from fractions import Fraction


def printed(trace):
    """Each name's share, with the missing one worked out and never read."""
    shares = {
        name: share
        for at, (name, share) in enumerate(zip(trace["names"], trace["shares"], strict=True))
        if at != trace["missing"]
    }
    return {name: shares.get(name, 100 - sum(shares.values())) for name in trace["names"]}


def whole(trace):
    total = trace["rim"]["steps"] if trace["rim"] else 100
    assert total == sum(trace["shares"])
    return total


def marked(trace, name):
    return f"name_{name}" if trace["rim"] else f"share_{name}"


def slice_share(trace, query):
    (name,) = trace["named"]
    return 100 * printed(trace)[name] / whole(trace), marked(trace, name)


def run_share(trace, query):
    first, last = trace["named"]
    ring, run = deque(trace["names"]), []
    while last not in run:
        if run or ring[0] == first:
            run.append(ring[0])
        ring.rotate(-1 if query == "clockwise" else 1)
    for name in trace["skipped"]:
        run.remove(name)
    percent = Fraction(100 * sum(printed(trace)[name] for name in run), whole(trace))
    return percent, [marked(trace, name) for name in run]


def slice_amount(trace, query):
    shares, given, (name,) = printed(trace), trace["given"], trace["named"]
    assert (given["name"] == "Total") == (query == "from_total")
    known = whole(trace) if query == "from_total" else shares[given["name"]]
    return Fraction(shares[name], known) * given["amount"], {"given": "given", "share": marked(trace, name)}


def ranked_slice(trace, query):
    shares, sign = printed(trace), 1 if query == "largest" else -1
    (name,) = [
        name
        for name, share in shares.items()
        if sum(sign * other > sign * share for other in shares.values()) == trace["rank"] - 1
    ]
    margin = 1 if trace["rim"] else 3
    assert all(abs(share - shares[name]) >= margin for other, share in shares.items() if other != name)
    return name, f"name_{name}"
