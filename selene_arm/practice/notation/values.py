"""What typed numbers are read as, and the error for any text that is not understood."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from selene_arm.core.text import short


class Unreadable(ValueError):
    """Text that cannot be read, or can be read in two ways. `why` says what to write."""

    def __init__(self, why: str, answer: object = "") -> None:
        self.why, self.text = why, answer if isinstance(answer, str) else repr(answer)
        super().__init__(f"“{short(' '.join(self.text.split()), 200)}”: {why}" if self.text else why)


class Number(NamedTuple):
    text: str  # as it was written, without the working that led to it
    value: Fraction
    last_digit: Fraction = Fraction(0)  # the worth of its last decimal place, or 0 if it is exact
    play: Fraction = Fraction(0)  # for arithmetic, how far the rounding of its decimals can have moved it
    out_of: int | None = None  # for a count that was written as "3 of 5"

    def __str__(self) -> str:
        return self.text

    def scaled(self, factor: Fraction) -> "Number":
        """A whole number may have been rounded, as 67 is for 2/3 in per cent."""
        last_digit = self.last_digit or Fraction(self.value.denominator == 1)
        return Number(self.text, self.value * factor, last_digit * factor, self.play * factor)

    @lru_cache(maxsize=64)  # noqa: B019
    def simplest(self) -> Fraction:
        """The simplest fraction that may stand behind a rounded number, such as 1/3 for 0.33."""
        fractions = (self.value.limit_denominator(most) for most in (10, 20, 200))
        return next(filter(self.matches, fractions), self.value)

    def matches(self, truth: float | Fraction, digits: int = 2) -> bool:
        """Is it the truth, or that rounded or cut off after at least so many significant digits?"""
        error = abs(float(self.value) - float(truth))
        if error <= max(float(self.play), 1e-9 * abs(float(truth))):
            return True
        if error > 2 * float(self.last_digit):  # most are settled here, without the cost of exact arithmetic
            return False
        shortfall = (Fraction(truth) - self.value) * (-1 if truth < 0 else 1)
        has_the_digits = abs(self.value) >= 10 ** (digits - 1) * self.last_digit
        return has_the_digits and -self.last_digit / 2 <= shortfall < self.last_digit


class Figure(NamedTuple):
    """A number beside an itemset or a rule."""

    measure: str  # "support" (a count or a share), "confidence" or "lift"
    number: Number


Figures: TypeAlias = tuple[Figure, ...]
