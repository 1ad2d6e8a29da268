from fractions import Fraction

from tests.practice.naive import frequent, subsets

VALUES = {
    "sum": sum,
    "min": min,
    "max": max,
    "avg": lambda prices: Fraction(sum(prices), len(prices)),
    "range": lambda prices: max(prices) - min(prices),
}


def solve(q):
    c, value = q.condition, VALUES[q.condition.aggregate]
    sign = 1 if c.is_at_most else -1

    def meets(z):
        return sign * value([c.prices[item] for item in z]) <= sign * c.bound

    # A price of 2 gains a cheaper item, and then a dearer one. Does that move towards failing?
    moves = [sign * (value([2, other]) - value([2])) for other in (1, 3)]
    kind = "anti-monotone" if min(moves) >= 0 else "monotone" if max(moves) <= 0 else "convertible"
    wanted = {z: n for z, n in frequent(q).items() if meets(z)}
    return [kind, wanted, {z for z in wanted if all(map(meets, subsets(z)))}]
