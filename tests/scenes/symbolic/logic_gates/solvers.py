"""Circuits evaluated one setting at a time with sympy's Boolean functions."""

from string import ascii_uppercase

from sympy.logic import boolalg


def gate_values(circuit, inputs):
    signals = [bool(bit) for bit in inputs]
    for gate in circuit["gates"]:
        signals.append(getattr(boolalg, gate["kind"].title())(*(signals[source] for source in gate["sources"])))
    return [int(bool(signal)) for signal in signals[len(inputs) :]]


def outputs(circuit, inputs):
    """The values of the gates that no other gate reads."""
    read = {source - len(inputs) for gate in circuit["gates"] for source in gate["sources"]}
    return [value for at, value in enumerate(gate_values(circuit, inputs)) if at not in read]


def wire_source(trace, query):
    name = "PQRSTUV"[trace["circuit"]["gates"][trace["gate"]]["sources"][trace["pin"]]]
    return name, f"input_{name}"


def gate_state_count(trace, query):
    values = gate_values(trace["circuit"], trace["inputs"])
    found = [f"gate_{at}" for at, value in enumerate(values) if value == query.endswith("one")]
    return len(found), found


def output_number(trace, query):
    bits = outputs(trace["circuit"], trace["inputs"])
    lit = [f"output_{name}" for name, bit in zip("ZYXW", reversed(bits), strict=False) if bit]
    return int("".join(map(str, bits)), 2), lit


def decisive_input_count(trace, query):
    circuit, inputs, found = trace["circuit"], trace["inputs"], []
    for at, bit in enumerate(inputs):
        if outputs(circuit, [*inputs[:at], 1 - bit, *inputs[at + 1 :]]) != outputs(circuit, inputs):
            found.append(f"input_{'PQRSTUV'[at]}")
    return len(found), found


def input_row_label(trace, query):
    lettered = zip(ascii_uppercase, trace["options"], strict=False)
    (label,) = [letter for letter, option in lettered if outputs(trace["circuit"], option) == trace["outputs"]]
    return label, f"option_{label}"
