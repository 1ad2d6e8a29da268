"""Reads one number. Where there is working, its last value is the answer. Text is parsed, and never run."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from selene_arm.practice.notation.values import Number, Unreadable
from selene_arm.practice.notation.words import plain

_ADVICE = "this is not a number. Give a number, such as 3, 0.67, 2/3 or 67%."
_LONGEST_SUM = 300  # characters
_LARGEST = 10**100  # keeps 9^9^9 from being worked out
_REASON = re.compile(r"(?<=[\d%s]) \((?!sqrt)[^\W\d]{2}[^()]*\)$")
_ANSWER_AND_MORE = re.compile(r"[\d./%]+[,;] ?[^\W\d]")  # as in "3/8, conf = 0.75", which is no working
_EQUALS = re.compile(r"[=≈:]|\bis\b")
_UNIT = re.compile(r"(?<=\d) ?(basket|transaction|item|itemset|pair|triple|rule|node|boxe|leave)s?$", re.I)
_OUT_OF = re.compile(r"(\d[\d,]*) (?:out )?of (\d[\d,]*)", re.I)
_BINOMIAL = re.compile(r"(?<![\w.])(?:C|(?:math\.)?comb)\( *(\d{1,3}) *, *(\d{1,3}) *\)")
_NUMERAL = re.compile(
    r"(?P<thousands>[1-9]\d{0,2}(?:[, _]\d{3})+(?:\.\d+)?)(?!\d)|(?:\d*\.\d+|\d+,\d+|\d+)(?:e[-+]?\d\d?)?",
    re.I,
)
_IN_PYTHON = [
    ("[×·⋅x]", "*"),
    (r"[÷⁄]", "/"),
    (r"[−–]", "-"),
    (r"\^", "**"),
    (r"√ *([\d.]+)", r"sqrt(\1)"),
    ("√", "sqrt"),
    ("#", "?"),  # after which Python would pass over the rest
]
_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def read_number(answer: object, whole: bool | None = None) -> Number:
    """`whole` says whether a count was asked for, which tells the comma of 1,250 from a decimal one.

    >>> [float(read_number(answer).value) for answer in ("1/4", "25 %", "0,25", "s(a) = 2/8", "2^6 - 1")]
    [0.25, 0.25, 0.25, 0.25, 63.0]
    >>> [read_number(text).matches(2 / 3) for text in ("4/6", "0.67", "66%", "0.7", "0.68", "2/3 = 0.2")]
    [True, True, True, False, False, False]
    """
    match answer:
        case tuple([int(), int()]):
            raise Unreadable(
                "Python reads a comma as making a pair. Write 0.75 or 6000, or use quotes.", answer
            )
    if isinstance(answer, bool) or not isinstance(answer, str | Real | Decimal):
        raise Unreadable(_ADVICE, answer)
    return number_and_working(str(answer), whole)[0]


def number_and_working(text: str, whole: bool | None = None) -> tuple[Number, list[str]]:
    """The answer, and the working before it and the reason in brackets after it, which are not marked."""
    line = re.sub(r"\n *(?=[=≈])", " ", re.sub(r"[^\S\n]+", " ", plain(text))).strip("$ \n").removesuffix(".")
    reasons = [reason.strip() for reason in _REASON.findall(line)]
    line = _REASON.sub("", line)
    last = _EQUALS.split(line)[-1]
    if "\n" in line or len(last) > _LONGEST_SUM or _ANSWER_AND_MORE.match(line):
        raise Unreadable(_ADVICE, text)
    try:
        number = _number(_UNIT.sub("", last.strip()), whole)
    except Unreadable as error:
        raise Unreadable(error.why, text) from None
    except (SyntaxError, ValueError, ArithmeticError):
        raise Unreadable(_ADVICE, text) from None
    return number, list(filter(None, [line.removesuffix(last).strip(), *reasons]))


def _number(text: str, whole: bool | None) -> Number:
    if found := _OUT_OF.fullmatch(text):
        count, total = (_number(side, whole=True).value for side in found.groups())
        return Number(text, count, out_of=int(total)) if whole else Number(text, count / total)
    numerals: dict[str, Number] = {}

    def named(found: re.Match[str]) -> str:
        name = f"n{len(numerals)}"
        numerals[name] = _numeral(found[0], bool(found["thousands"]), whole)
        return f" {name} "

    python = _BINOMIAL.sub(lambda found: f"({math.comb(int(found[1]), int(found[2]))})", text)
    python = re.sub("[¹²³⁰⁴-⁹]+", r"^\g<0>", re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", python))
    python = unicodedata.normalize("NFKC", python)
    for written, meant in _IN_PYTHON:
        python = re.sub(written, meant, python)
    python = re.sub(r"(n\d+) +%", r"percent(\1)", _NUMERAL.sub(named, python)).strip()
    if python in numerals:
        return numerals[python]._replace(text=text)
    if python == "percent(n0)":
        return numerals["n0"].scaled(Fraction(1, 100))._replace(text=text)
    value = _evaluate(ast.parse(python, mode="eval").body, numerals)
    if re.fullmatch(r"- *n0", python):
        return Number(text, value, numerals["n0"].last_digit)
    # A decimal of one digit, such as 0.8, is taken to be exact.
    errors = sum(n.last_digit / n.value for n in numerals.values() if n.value >= 10 * n.last_digit > 0)
    return Number(text, value, play=abs(value) * min(Fraction(errors), Fraction(1, 20)))


def _numeral(digits: str, has_thousands: bool, whole: bool | None) -> Number:
    if has_thousands and whole is False and re.fullmatch(r"\d+,\d+", digits):
        first, second = digits.replace(",", "."), digits.replace(",", "")
        raise Unreadable(f"it could mean {first} or {second}. Write the one that you mean.", digits)
    decimal = Decimal(re.sub("[, _]", "", digits) if has_thousands else digits.replace(",", "."))
    if decimal > _LARGEST:
        raise OverflowError
    places = -int(decimal.as_tuple().exponent)
    return Number(digits, Fraction(decimal), Fraction(1, 10**places) if places > 0 else Fraction(0))


def _evaluate(node: ast.expr, numerals: Mapping[str, Number]) -> Fraction:
    match node:
        case ast.Name(name) if name in numerals:
            value = numerals[name].value
        case ast.UnaryOp(ast.USub(), operand):
            value = -_evaluate(operand, numerals)
        case ast.Call(ast.Name("percent"), [operand], []):
            value = _evaluate(operand, numerals) / 100
        case ast.Call(ast.Name("sqrt"), [operand], []):
            value = Fraction(math.sqrt(_evaluate(operand, numerals)))
        case ast.BinOp(left, ast.Pow(), right):
            base, exponent = _evaluate(left, numerals), _evaluate(right, numerals)
            is_exact = exponent.denominator == 1 and abs(exponent) <= 300
            value = base ** int(exponent) if is_exact else Fraction(math.pow(base, exponent))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            value = _OPERATORS[type(sign)](_evaluate(left, numerals), _evaluate(right, numerals))
        case _:
            raise SyntaxError
    if max(abs(value.numerator), value.denominator) > _LARGEST:
        raise OverflowError
    return value
