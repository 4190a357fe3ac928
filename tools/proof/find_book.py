"""Find a book of moves that wins 4x4x4 for whoever starts: python tools/proof/find_book.py BOOK

It is a proof-number search, with a search for a win by threats at its leaves. Nothing here needs
to be trusted: check_book.py decides whether the result is a proof.
"""

import argparse
from collections.abc import Iterator
from math import inf
from pathlib import Path

from threat_search import LINES, canonical, defences, threats, win_by_threats

Key = tuple[int, int]  # The first player's squares and the second's.

OPENING = 1  # A corner.
LEAF_POSITIONS = 1500
# ttt's proven_move can afford this many. A win that takes more to find is written into the book.
PLAYER_POSITIONS = 7000
QUIET_MOVES, SECOND_MOVES = 20, 8
THREAT_COST = 4  # A threat leaves one reply, so without a handicap it always looks nearly proved.

LINES_THROUGH = {1 << s: [line for line in LINES.tolist() if line >> s & 1] for s in range(64)}


def each(squares: int) -> list[int]:
    return [square for square in LINES_THROUGH if square & squares]


def candidates(mine: int, theirs: int) -> Iterator[tuple[int, int]]:
    """The first player's moves that are worth trying, likeliest first, each with its handicap."""

    def promise(square: int) -> int:
        lines = LINES_THROUGH[square]
        return sum(3 if line & mine else 1 for line in lines if not line & theirs)

    if dangers := threats(theirs, mine):
        yield from [(dangers, 0)] * (dangers.bit_count() == 1)
        return
    free = sorted(each(~(mine | theirs)), key=promise, reverse=True)
    different = {canonical(mine | move, theirs): move for move in free}.values()
    loud = [move for move in different if threats(mine | move, theirs)]
    yield from [(move, 0) for move in different if move not in loud][:QUIET_MOVES]
    yield from ((move, THREAT_COST) for move in loud)


class Node:
    """How many more leaves must be won to prove a position, and lost to give it up."""

    def __init__(self, key: Key, is_ours: bool, handicap: int = 0) -> None:
        self.key, self.is_ours, self.handicap = key, is_ours, handicap
        self.children: list[Node] = []
        self.proof: float = 1
        self.disproof: float = 1
        if not is_ours:
            self.replies = defences(*key, LEAF_POSITIONS)
            self.proof = self.replies.bit_count() + handicap * bool(self.replies)
            self.disproof = 1 if self.replies else inf

    @property
    def is_settled(self) -> bool:
        return self.proof in (0, inf)


class Search:
    def __init__(self) -> None:
        self.nodes: dict[Key, Node] = {}

    def node(self, mine: int, theirs: int, handicap: int = 0) -> Node:
        key = canonical(mine, theirs)
        if key not in self.nodes:
            self.nodes[key] = Node(key, mine.bit_count() == theirs.bit_count(), handicap)
        return self.nodes[key]

    def grow(self, node: Node) -> None:
        """Expand the leaf that would do most to settle this node, and back the numbers up."""
        mine, theirs = node.key
        if node.children:
            self.update(node)  # A child may have been reached, and grown, by another path.
            if node.is_ours:
                child = min(node.children, key=lambda child: child.proof)
            else:
                child = min(node.children, key=lambda child: (child.disproof, -child.proof))
            if not node.is_settled:
                self.grow(child)
        elif node.is_ours:
            for move, handicap in candidates(mine, theirs):
                node.children.append(self.node(mine | move, theirs, handicap))
        else:
            replies = (self.node(mine, theirs | reply) for reply in each(node.replies))
            node.children = list(dict.fromkeys(replies))
        self.update(node)

    def update(self, node: Node) -> None:
        proofs = [child.proof for child in node.children]
        disproofs = [child.disproof for child in node.children]
        if node.is_ours:
            node.proof, node.disproof = min(proofs, default=inf), sum(disproofs)
        else:
            node.proof, node.disproof = sum(proofs), min(disproofs)
            node.proof += node.handicap * bool(node.proof)

    def prove(self, mine: int, theirs: int) -> None:
        """Give each of a few second moves a turn, with a longer one each time round."""
        root = self.node(mine, theirs)
        self.grow(root)
        steps = 250
        while not root.is_settled:
            for child in root.children[:SECOND_MOVES]:
                for _ in range(steps):
                    if not child.is_settled:
                        self.grow(child)
                self.update(root)
                if root.proof == 0:
                    return
            if all(child.is_settled for child in root.children[:SECOND_MOVES]):
                raise SystemExit("No second move was proved. Raise SECOND_MOVES or QUIET_MOVES.")
            steps *= 2

    def winning_move(self, mine: int, theirs: int) -> int:
        """The proved move that leaves the fewest defences, or else the start of a long attack."""
        moves = {m: self.nodes.get(canonical(mine | m, theirs)) for m in each(~(mine | theirs))}
        if dangers := threats(theirs, mine):
            moves = {dangers: moves[dangers]}
        proved = {
            m: node.replies.bit_count() for m, node in moves.items() if node and not node.proof
        }
        return (
            min(proved, key=proved.__getitem__, default=0)
            or (win_by_threats(mine, theirs, 1000 * PLAYER_POSITIONS, False)[0])
        )


def games(search: Search, game: list[int], written: set[Key]) -> Iterator[list[int]]:
    """The book's lines from a game that ends in one of its moves."""
    yield game
    mine, theirs = sum(game[::2]), sum(game[1::2])
    for reply in each(~(mine | theirs)):
        position = mine, theirs | reply
        if win_by_threats(*position, PLAYER_POSITIONS, True)[0]:
            continue
        if (key := canonical(*position)) not in written:
            written.add(key)
            if len(game) == 1:
                search.prove(*position)
                print(f"Reply {reply.bit_length()} is beaten: {len(search.nodes):,} nodes so far")
            yield from games(search, [*game, reply, search.winning_move(*position)], written)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="the file to write")
    path = parser.parse_args().book
    lines = [
        " ".join(str(move.bit_length()) for move in g) for g in games(Search(), [OPENING], set())
    ]
    path.write_text("\n".join(lines) + "\n", "ascii")
    print(f"{len(lines):,} moves are in {path}")


if __name__ == "__main__":
    main()
