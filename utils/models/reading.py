"""Read a fitted decision tree: one sample's path, or every rule."""

from collections.abc import Sequence

import numpy as np

from utils.models.growing import Node


def path_to_leaf(root: Node, x: np.ndarray) -> list[Node]:
    """The nodes that the sample x visits, from the root to its leaf."""
    path = [root]
    while path[-1].children:
        node = path[-1]
        yes, no = node.children
        path.append(yes if x[node.feature] <= node.threshold else no)
    return path


def rules(node: Node, names: Sequence[str]) -> list[tuple[list[str], Node]]:
    """Every leaf below `node`, with the conditions that lead to it."""
    if not node.children:
        return [([], node)]
    found = []
    for child, sign in zip(node.children, "≤>"):
        condition = f"{names[node.feature]} {sign} {node.threshold:g}"
        found += [([condition, *rest], leaf) for rest, leaf in rules(child, names)]
    return found
