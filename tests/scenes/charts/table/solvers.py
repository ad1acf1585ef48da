"""Tables by SQL."""

import sqlite3
from contextlib import closing

OPERATORS = {"is": "=", "is not": "<>", "is greater than": ">", "is less than": "<"}


def select(trace, statement):
    """The rows of a statement over the table `t`, whose columns are `n` (the row's number), `c0`, `c1` and so on."""
    count = len(trace["columns"])
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t (n, {', '.join(f'c{at}' for at in range(count))})")
        rows = [(number, *row) for number, row in enumerate(trace["rows"])]
        database.executemany(f"INSERT INTO t VALUES (?{', ?' * count})", rows)
        return database.execute(statement).fetchall()


def where(trace):
    return " AND ".join(f"c{c['column']} {OPERATORS[c['test']]} {c['value']}" for c in trace["conditions"])


def matching_row_count(trace, query):
    rows = select(trace, f"SELECT n FROM t WHERE {where(trace)}")
    return len(rows), [f"name_{row}" for (row,) in rows]


def filtered_sum(trace, query):
    rows = select(trace, f"SELECT n, SUM(c{trace['measure']}) OVER () FROM t WHERE {where(trace)}")
    return rows[0][1], [f"cell_{row}_{trace['measure']}" for row, _ in rows]


def peer_extreme(trace, query):
    measure, peers = f"c{trace['measure']}", f"c0 = (SELECT c0 FROM t WHERE n = {trace['peer']})"
    best = f"SELECT {'MAX' if query == 'highest' else 'MIN'}({measure}) FROM t WHERE {peers}"
    ((row,),) = select(trace, f"SELECT n FROM t WHERE {peers} AND {measure} = ({best})")
    return trace["names"][row], {"lookup": f"cell_{trace['peer']}_0", "extreme": f"cell_{row}_{trace['measure']}"}
