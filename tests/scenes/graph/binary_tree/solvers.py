"""Tree questions by networkx."""

import networkx as nx


def tree_of(trace):
    """The tree with left children first, its root, and the nodes that the prompt names."""
    names = dict(zip(trace["slots"], trace["names"], strict=True))
    tree = nx.DiGraph()
    for slot in sorted(names)[1:]:
        tree.add_edge(names[slot // 2], names[slot], right=slot % 2 == 1)
    assert nx.is_arborescence(tree)
    assert len(tree) == len(trace["slots"])
    return tree, names[1], *(names[slot] for slot in trace["marked"])


def ids(names):
    return [f"node_{name}" for name in names]


def child_label(trace, query):
    tree, _, parent = tree_of(trace)
    (name,) = (child for _, child, right in tree.edges(parent, data="right") if right == (query == "right"))
    return name, f"node_{name}"


def traversal_order(trace, query):
    order = tuple({"preorder": nx.dfs_preorder_nodes, "postorder": nx.dfs_postorder_nodes}[query](*tree_of(trace)))
    return order, ids(order)


def common_ancestor(trace, query):
    tree, _, first, second = tree_of(trace)
    ancestor = nx.lowest_common_ancestor(tree, first, second)
    assert ancestor not in (first, second)
    return ancestor, ids(nx.shortest_path(tree.to_undirected(), first, second))


def subtree_count(trace, query):
    tree, _, top = tree_of(trace)
    found = [node for node in nx.dfs_tree(tree, top) if tree.out_degree(node) == {"leaves": 0, "one_child": 1}[query]]
    return len(found), ids(found)


def insertion_path(trace, query):
    """A new key hangs from the deeper of its two neighbours in sorted order."""
    (tree, root), key = tree_of(trace), trace["key"]
    for parent, child, right in tree.edges(data="right"):
        assert all((int(below) > int(parent)) == right for below in nx.dfs_tree(tree, child))
    assert str(key) not in tree
    keys = sorted([*map(int, tree), key])
    beside = [str(other) for other in keys if abs(keys.index(other) - keys.index(key)) == 1]
    path = max((nx.shortest_path(tree, root, other) for other in beside), key=len)
    return tuple(path), ids(path)
