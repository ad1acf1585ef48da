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


def run_share(trace, query):
    first, last = trace["named"]
    ring, run = deque(trace["names"]), []
    while last not in run:
        if run or ring[0] == first:
            run.append(ring[0])
        ring.rotate(-1 if query == "clockwise" else 1)
    return sum(printed(trace)[name] for name in run), [f"share_{name}" for name in run]


def slice_amount(trace, query):
    shares, given, (name,) = printed(trace), trace["given"], trace["named"]
    assert (given["name"] == "Total") == (query == "from_total")
    whole = 100 if query == "from_total" else shares[given["name"]]
    return Fraction(shares[name], whole) * given["amount"], {"given": "given", "share": f"share_{name}"}


def ranked_slice(trace, query):
    shares, sign = printed(trace), 1 if query == "largest" else -1
    (name,) = [
        name
        for name, share in shares.items()
        if sum(sign * other > sign * share for other in shares.values()) == trace["rank"] - 1
    ]
    assert all(abs(share - shares[name]) >= 3 for other, share in shares.items() if other != name)
    return name, f"name_{name}"
