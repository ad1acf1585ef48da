"""Automata as networkx multigraphs whose edge keys are symbols."""

import networkx as nx


def diagram_of(trace):
    """The graph, its start state and its accepting states."""
    names, graph = trace["names"], nx.MultiDiGraph()
    for name, row in zip(names, trace["moves"], strict=True):
        graph.add_edges_from((name, names[to], symbol) for symbol, to in zip(trace["alphabet"], row, strict=True))
    assert len(nx.descendants(graph, names[trace["start"]])) == len(names) - 1
    return graph, names[trace["start"]], {names[state] for state in trace["accepting"]}


def visits(graph, state, word):
    if not word:
        return [state]
    (onward,) = [to for _, to, symbol in graph.out_edges(state, keys=True) if symbol == word[0]]
    return [state, *visits(graph, onward, word[1:])]


def final_state(trace, query):
    graph, start, _ = diagram_of(trace)
    states = visits(graph, start, *trace["words"])
    return states[-1], [f"node_{state}" for state in states]


def accepted_count(trace, query):
    graph, start, accepting = diagram_of(trace)
    assert len(set(trace["words"])) == len(trace["words"])
    found = [f"word_{word}" for word in trace["words"] if visits(graph, start, word)[-1] in accepting]
    return len(found), found


def shortest_word(trace, query):
    graph, start, accepting = diagram_of(trace)
    graph.add_edges_from((state, "accept", "$") for state in accepting)
    (states,) = nx.all_shortest_paths(graph, start, "accept")
    (word,) = {
        "".join(symbol for *_, symbol in path)
        for path in nx.all_simple_edge_paths(graph, start, "accept", len(states) - 1)
    }
    return word.removesuffix("$"), [f"node_{state}" for state in states[:-1]]


def next_state(trace, query):
    graph, _, _ = diagram_of(trace)
    _, state = visits(graph, trace["names"][trace["source"]], *trace["words"])
    return state, f"node_{state}"
