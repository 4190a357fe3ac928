"""Saving and copying linked nodes, however long their chains are.

pickle and deepcopy follow each link by recursion, and 256 siblings are too many for that. So the
first node that they meet hands them all the others, last first. Each link that they then come
to leads to a node that they have already saved.
"""

from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

_is_handing_over = ContextVar("is_handing_over", default=False)


class Linked:
    """The base of TreeNode."""

    __slots__ = ()

    def __reduce_ex__(self, protocol: Any) -> Any:
        usual: Any = super().__reduce_ex__(2)
        make, arguments, state, *rest = usual
        if isinstance(state, tuple) and not _is_handing_over.get():
            attributes, slots = state
            state = attributes, {"_saved_first": _LastFirst(self), **slots}
        return make, arguments, state, *rest

    # Saved pickles set this. The nodes in it are linked already, so it need not be kept.
    _saved_first = property(fset=lambda _node, _others: None)


class _LastFirst:
    """Is saved as a list of all the nodes that one node's links lead to."""

    def __init__(self, node: Linked) -> None:
        self._node = node

    def __reduce__(self) -> Any:
        return list, (), None, self._hand_over()

    def _hand_over(self) -> Iterator[Linked | None]:
        nodes: list[Any] = [self._node]
        seen = {id(None), id(self._node)}
        for node in nodes:  # The list grows until there are no more.
            for linked in (node.first_child, node.next_sibling):
                if id(linked) not in seen:
                    seen.add(id(linked))
                    nodes.append(linked)
        _is_handing_over.set(True)
        try:
            yield from reversed(nodes[1:])
            yield from [None] * 1000  # pickle may take this many items before it saves any.
        finally:
            _is_handing_over.set(False)
