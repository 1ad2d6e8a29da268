from collections import Counter

from tests.practice.naive import count, frequent


def solve(q):
    def nodes(paths):
        return dict(Counter(tuple(path[:k]) for path in paths for k in range(1, len(path) + 1)))

    found = frequent(q)
    order = sorted((z[0] for z in found if len(z) == 1), key=lambda item: (-found[item,], item))
    paths = [[item for item in order if item in basket] for basket in q.baskets]
    base = [path[: path.index(q.suffix)] for path in paths if q.suffix in path[1:]]
    kept = [[item for item in path if count(base, [item]) >= q.min_count] for path in base]
    ending = {z: n for z, n in found.items() if len(z) > 1 and max(z, key=order.index) == q.suffix}
    return [order, nodes(paths), dict(Counter(tuple(sorted(path)) for path in base)), nodes(kept), ending]
