"""Every readable algorithm by name. To add one, write its file and list it here."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from selene_arm.algorithms.cost import Run
from selene_arm.algorithms.counting import hash_table
from selene_arm.algorithms.depth_first import eclat, eclat_bitmaps, eclat_diffsets, fp_growth
from selene_arm.algorithms.dic import dic
from selene_arm.algorithms.hash_tree import hash_tree
from selene_arm.algorithms.level_wise import apriori
from selene_arm.algorithms.multihash import multihash
from selene_arm.algorithms.multistage import multistage
from selene_arm.algorithms.pcy import pcy
from selene_arm.algorithms.reduction import reduction
from selene_arm.algorithms.son import son
from selene_arm.algorithms.toivonen import toivonen
from selene_arm.algorithms.triangular import triangular
from selene_arm.core.types import Itemset

Algorithm: TypeAlias = Callable[[Sequence[Itemset], int, int | None], Run]  # baskets, min_count, max_len

ALGORITHMS: dict[str, Algorithm] = {
    "apriori": apriori,
    "hash_table": hash_table,
    "triangular": triangular,
    "hash_tree": hash_tree,
    "reduction": reduction,
    "pcy": pcy,
    "multistage": multistage,
    "multihash": multihash,
    "eclat": eclat,
    "eclat_diffsets": eclat_diffsets,
    "eclat_bitmaps": eclat_bitmaps,
    "fp_growth": fp_growth,
    "son": son,
    "toivonen": toivonen,
    "dic": dic,
}


def algorithm_named(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        raise ValueError(f"algorithm is one of {', '.join(map(repr, ALGORITHMS))}, but got {name!r}.")
    return ALGORITHMS[name]
