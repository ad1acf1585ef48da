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
    sources, clauses = {lookup["column"]: lookup["row"] for lookup in trace["lookups"]}, []
    for column, test, value in (condition.values() for condition in trace["conditions"]):
        limit = f"(SELECT c{column} FROM t WHERE n = {sources[column]})" if column in sources else value
        clauses.append(f"c{column} {OPERATORS[test]} {limit}")
    return " AND ".join(clauses)


def cell_value(trace, query):
    ((value,),) = select(trace, f"SELECT c{trace['measure']} FROM t WHERE n = {trace['peer']}")
    return value, f"cell_{trace['peer']}_{trace['measure']}"


def matching_row_count(trace, query):
    rows = select(trace, f"SELECT n FROM t WHERE {where(trace)}")
    return len(rows), [f"name_{row}" for (row,) in rows]


def filtered_sum(trace, query):
    rows = select(trace, f"SELECT n, SUM(c{trace['measure']}) OVER () FROM t WHERE {where(trace)}")
    return rows[0][1], [f"cell_{row}_{trace['measure']}" for row, _ in rows]


def peer_extreme(trace, query):
    measure, peers = f"c{trace['measure']}", f"c0 = (SELECT c0 FROM t WHERE n = {trace['peer']})"
    order = f"{measure} {'DESC' if query == 'highest' else 'ASC'}"
    best = f"SELECT {measure} FROM t WHERE {peers} ORDER BY {order} LIMIT 1 OFFSET {trace['rank'] - 1}"
    ((row,),) = select(trace, f"SELECT n FROM t WHERE {peers} AND {measure} = ({best})")
    return trace["names"][row], {"lookup": f"cell_{trace['peer']}_0", "extreme": f"cell_{row}_{trace['measure']}"}
