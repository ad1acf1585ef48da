"""Graph questions by networkx."""

import networkx as nx


def graph_of(trace):
    names, graph = trace["names"], nx.DiGraph() if trace["directed"] else nx.Graph()
    graph.add_nodes_from(names)
    graph.add_weighted_edges_from((names[e["tail"]], names[e["head"]], e["weight"]) for e in trace["edges"])
    assert graph.to_undirected().number_of_edges() == len(trace["edges"])
    return graph, *(names[node] for node in trace["marked"])


def ids(names):
    return [f"node_{name}" for name in names]


def neighbor_label(trace, query):
    graph, start = graph_of(trace)
    (name,) = graph[start]
    return name, f"node_{name}"


def shortest_path(trace, query):
    (path,) = nx.all_shortest_paths(*graph_of(trace))
    return len(path) - 1, ids(path)


def spanning_tree(trace, query):
    (graph,) = graph_of(trace)
    tree = nx.minimum_spanning_tree(graph, algorithm="prim")
    assert nx.is_tree(tree)
    for a, b in nx.difference(graph, tree).edges:
        way, weight = nx.shortest_path(tree, a, b), graph[a][b]["weight"]
        assert all(tree.edges[edge]["weight"] < weight for edge in nx.utils.pairwise(way)), "a second tree ties"
    return tree.size("weight"), ["edge_" + "".join(sorted(edge)) for edge in tree.edges]


def component_count(trace, query):
    components = list(nx.connected_components(*graph_of(trace)))
    return len(components), ids(map(min, components))


def degree_count(trace, query):
    graph, *start = graph_of(trace)
    considered = nx.ego_graph(graph, *start, radius=2, center=False, undirected=True) if start else graph
    found = [name for name, degree in getattr(graph, query) if degree == trace["degree"] and name in considered]
    return len(found), ids(found)


def reachable_count(trace, query):
    found = {"downstream": nx.descendants, "upstream": nx.ancestors}[query](*graph_of(trace))
    return len(found), ids(found)
