"""Balances the families of reactions and prints the bank.

python scripts/write_reactions.py > generators/symbolic/chemical_equation/reactions.txt
"""

from collections.abc import Iterator, Sequence
from math import gcd, lcm

from reaction_families import FAMILIES

from trace_tasks_generators.symbolic.chemical_equation.reactions import HEADER, Reaction, atoms

MAX_ATOMS = 17
MAX_COEFFICIENT = 19


def balance(rows: Sequence[Sequence[int]]) -> tuple[int, ...] | None:
    """The least positive whole numbers that bring every row to zero, if all solutions are multiples of them."""
    matrix, last = [list(row) for row in rows], len(rows[0]) - 1
    for column in range(last):
        found = next((at for at in range(column, len(matrix)) if matrix[at][column]), None)
        if found is None:
            return None
        matrix[column], matrix[found] = matrix[found], matrix[column]
        pivot = matrix[column]
        matrix = [
            row if row is pivot else [a * pivot[column] - b * row[column] for a, b in zip(row, pivot, strict=True)]
            for row in matrix
        ]
    if any(row[last] for row in matrix[last:]):
        return None
    scale = lcm(*(matrix[at][at] for at in range(last)))
    solution = [-matrix[at][last] * scale // matrix[at][at] for at in range(last)] + [scale]
    return tuple(value // gcd(*solution) for value in solution) if min(solution) > 0 else None


def lines() -> Iterator[str]:
    """One line for each reaction that is small enough to count."""
    seen = set()
    for family in FAMILIES:
        for equation in family():
            reactants, products = (side.split(" + ") for side in equation.split(" -> "))
            terms = tuple(reactants + products)
            coefficients = balance(list(Reaction(terms, len(reactants), ()).surpluses().values()))
            if coefficients is None:
                raise ValueError(f"{equation} has no single way to balance; mend it in {family.__name__}().")
            # Isomers are one molecule to someone who sees only chips.
            chips = tuple(tuple(sorted(tuple(sorted(atoms(t))) for t in side)) for side in (reactants, products))
            largest = max(sum(count for _, count in atoms(term)) for term in terms)
            if chips not in seen and largest <= MAX_ATOMS and max(coefficients) <= MAX_COEFFICIENT:
                seen.add(chips)
                yield f"{family.__name__}: {Reaction(terms, len(reactants), coefficients)}"


if __name__ == "__main__":
    print(HEADER, *lines(), sep="\n")
