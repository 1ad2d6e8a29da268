"""Questions that courses have set, each solved by one call.

The data is the source's. So are the answers where it publishes them; the others were worked out apart from
the package, and are marked "worked".
"""

import pytest

import selene_arm as arm
from tests.oracle import letters


def digits(text):
    return [tuple(map(int, word)) for word in text.split()]


def words(text):
    return [basket.split() for basket in text.split(",")]


FRUIT = {"a": 9, "ac": 10, "abc": 27, "abco": 21, "bo": 3, "abo": 11, "co": 5, "bco": 14}
SET_QUESTIONS = {
    # Han, Kamber and Pei's hot dogs, with the rule's support and confidence.
    # https://studyx.ai/homework/100590616-the-following-contingency-table-summarizes-supermarket-transaction-data-where-hot-dogs
    "hot dogs": (
        {"kind": "contingency", "table": [[2000, 1000], [500, 1500]], "rule": "hot dogs => hamburgers"}
        | {"measures": ["support", "confidence", "lift"]},
        "Support = 2000 / 5000 = 0.40 = 40%\nConfidence = 2000 / 3000 = 0.6667 = 66.67%\n"
        "Lift: 4/3\nVerdict: a positive correlation",  # the last two are worked
    ),
    # https://homeworksource.com/p/1135967/consider-the-following-transaction-dataset-t1-a-d-e-t2-a-b-c-1135967
    # Its confidence of 1/3 divides by the consequent's count. The right one is worked.
    "eight baskets": (
        {"kind": "measures", "baskets": letters("ade abce abde acde bce bde cd abd"), "rule": "b, d -> e"},
        "Antecedent: 3/8\nConsequent: 6/8\nSupport: s({b,d,e}) = 2/8 = 0.25 = 25%\nConfidence: 2/3",
    ),
    # An end-of-year examination of 2020, with 100 baskets; worked.
    # https://www.cscodehelp.com/%E5%B9%B3%E6%97%B6%E4%BD%9C%E4%B8%9A%E4%BB%A3%E5%86%99/cs%E4%BB%A3%E8%80%83-end-of-year-examinations-2020-2/
    "fruit": (
        {
            "kind": "measures",
            "baskets": [list(z) for z, n in FRUIT.items() for _ in range(n)],
            "rule": "bc->o",
        },
        "Antecedent: 62\nConsequent: 54\nSupport: 0.35\nConfidence: 35/62",
    ),
    # A paper of 2075 for the course CSC420; worked.
    # https://studynp.com/resources/csit/seventh-semester/csc420/data-warehousing-and-data-mining/syllabuswise?year=2075
    "snacks": (
        {
            "baskets": words(
                "Dogs Buns Ketchup, Dogs Buns, Dogs Coke Chips, Chips Coke, Chips Ketchup, Dogs Coke Chips"
            )
        }
        | {"min_count": 2, "min_confidence": 0.6},
        "F2: Dogs Buns, Dogs Coke, Dogs Chips, Coke Chips\nF3: {Dogs, Coke, Chips}\n"
        "Rules: Buns -> Dogs; Coke -> Dogs; Coke -> Chips; Chips -> Coke; Coke -> Dogs, Chips\n"
        "Dogs, Coke -> Chips; Dogs, Chips -> Coke; Coke, Chips -> Dogs",
    ),
    # Worked.
    # https://www.coursehero.com/tutors-problems/Mechanical-Engineering/8975293-Solutions-for-machine-problems-and-need-all-codes-written-to-solve-the/
    "tiny database": (
        {"baskets": letters("bdfgl fghlmn bfhkm afhjm dfgjm"), "min_support": 0.6}
        | {"conventions": arm.Conventions(letter="L")},
        "L1 = {f: 5, g: 3, h: 3, m: 4}\nL2 = {fg: 3, fh: 3, fm: 4, hm: 3}\nPruned: fgh, fgm\nL3 = {fhm: 3}",
    ),
    # https://mathix.co/problems/data%20mining/eclat-association-ac46fc
    "café": (
        {"baskets": words("Qəhvə Keks, Çay Sendviç, Qəhvə Sendviç, Çay Keks, Qəhvə Çay, Qəhvə Keks Sendviç")}
        | {"min_support": 0.33, "min_confidence": 0.6},
        "1. Keks → Qəhvə with support 33.3% and confidence 66.7%\n"
        "2. Sendviç → Qəhvə with support 33.3% and confidence 66.7%",
    ),
    # Tan's exercise on candidates; worked. https://superioressaywriters.com/statistics-questions
    "candidates": (
        {"kind": "candidates", "frequent": digits("123 124 125 134 135 234 235 345")},
        "Joined: 1234, 1235, 1245, 1345, 2345\nKept: 1234, 1235",
    ),
    # Tan's exercise on hash trees; worked. https://acedessays.com/candidate-hash-tree/
    "odd and even": (
        {"kind": "hash_tree", "candidates": digits("123 126 134 234 245 346 456"), "basket": (1, 2, 3, 5, 6)}
        | {"branches": 2, "leaf_size": 2},
        "Leaves: 5\nFound: 123, 126",
    ),
    # https://raitsemester6.vercel.app/docs/core/curated/BDA/IA2-Topic-5
    "nine baskets": (
        {"kind": "pcy", "baskets": digits("123 234 345 456 136 246 134 245 356"), "min_count": 3}
        | {"n_buckets": 10, "hash_of": lambda i, j: i * j},
        "Buckets: 0: 6, 2: 5, 3: 3, 4: 3, 5: 2, 6: 3, 8: 5\nFrequent buckets: {0,2,3,4,6,8}\n"
        "C2: {(2,5),(4,5),(5,6),(1,2),(2,6),(3,4),(1,3),(1,4),(4,6),(1,6),(2,3),(2,4),(3,6)}\n"
        "F2: {(1,3),(2,4),(3,4),(4,5)}",
    ),
    # Mining of Massive Datasets, on multistage; worked.
    # https://quesba.com/questions/suppose-we-run-the-multistage-algorithm-on-the-data-of-exercise-6-3-1-with--410300
    "multistage": (
        {"kind": "pcy", "baskets": digits("123 234 345 456 135 246 134 245 356 124 235 346"), "min_count": 4}
        | {
            "variant": "multistage",
            "n_buckets": [11, 9],
            "hash_of": [lambda i, j: i * j, lambda i, j: i + j],
        },
        "Table 2: 0, 3, 2, 2, 0, 2, 4, 4, 5\nC2: 24, 26, 34, 35",
    ),
    # Mining of Massive Datasets, example 6.11.
    # http://what-when-how.com/Tutorial/topic-11437dr/Mining-of-Massive-Datasets-224.html
    "border": (
        {"kind": "border", "frequent": letters("A B C D BC CD"), "items": list("ABCDE")},
        "Border: {E}, {A, B}, {A, C}, {A, D} and {B, D}",
    ),
    # In the manner of Mining of Massive Datasets, exercise 6.4.2; worked.
    "toivonen": (
        {"kind": "border", "baskets": digits("123 234 345 456"), "min_count": 1, "whole_min_count": 4}
        | {"whole": digits("123 234 345 456 135 246 134 245 356 124 235 346")},
        "Border: {1, 4}, {1, 5}, {1, 6}, {2, 5}, {2, 6}, {3, 6}\n"
        "Confirmed: {1}, {2}, {3}, {4}, {5}, {6}, {2, 4}, {3, 4}, {3, 5}\nMissed: none\nVerdict: finished",
    ),
    # Cross Validated, question 77465; worked. The asker's count of {D, E} is one short.
    # https://wiki.hoelee.com/content/stats.stackexchange.com_en_all_2022-05/questions/77465/maximal-closed-frequent-answer-included
    "closed": (
        {"kind": "closed_maximal", "baskets": letters("ABCE ACDE BCE ACDE CDE ADE"), "min_support": 0.5},
        "Closed: E, AE, CE, DE, ACE, ADE, CDE\nMaximal: ACE, ADE, CDE",
    ),
    # https://data-mining.philippe-fournier-viger.com/an-online-demo-of-the-eclat-algorithm/
    # The baskets are rebuilt from its tid-lists, which start at 0.
    "eclat": (
        {"kind": "eclat", "min_count": 2, "conventions": arm.Conventions(ids=range(5))}
        | {
            "baskets": words(
                "bread milk, bread cheese butter, cheese eggs, milk cheese butter eggs, bread milk cheese"
            )
        },
        "Tids(bread): {0, 1, 4}\nTids(cheese): {1, 2, 3, 4}",
    ),
    # Worked.
    # https://tutorbin.com/questions-and-answers/2-a-construct-the-fp-tree-for-the-set-of-records-below-using-minimum-support-threshold-1-this-tree-is-denoted-as-t-items
    "records": (
        {"kind": "fp_growth", "baskets": letters("abcde acef bdg abce ace bd b acd"), "min_count": 1}
        | {"order": list("abcdefg"), "item": "f"},
        "Tree: a:5 (b:2 (c:2 (d:1 (e:1), e:1)), c:3 (d:1, e:2 (f:1))), b:3 (d:2 (g:1))\n"
        "Conditional: <a:1, c:1, e:1>\nItemsets: af, cf, ef, acf, aef, cef, acef",
    ),
}


@pytest.mark.parametrize("name", SET_QUESTIONS)
def test_one_call_solves_it(name):
    options, answers = SET_QUESTIONS[name]
    question = arm.make_question(**options)
    marks = question.mark(answers)
    answered = [marked for marked in marks.parts if marked.answered]
    assert answered and not marks.unread, marks
    assert all(marked.is_right and not marked.follows_through for marked in answered), marks
    assert "<svg" in question.solution()._repr_html_()


def test_a_frequent_itemset_on_the_border_sends_toivonen_back():
    options = SET_QUESTIONS["toivonen"][0] | {"whole_min_count": 2}
    question = arm.make_question(**options)
    assert question.answers()["Missed"] == "{1, 4}: 2; {2, 5}: 2; {3, 6}: 2"
    assert question.answers()["Verdict"] == "start again"
    assert question.mark(question.answers()).score == 10
    with pytest.raises(ValueError, match="together"):
        arm.make_question(**options | {"whole_min_count": None})


def test_a_tree_is_read_back_with_each_nodes_count_once():
    marks = arm.make_question(**SET_QUESTIONS["records"][0]).mark({"Tree": "(a: 5, b: 2); (a: 5, c: 3)"})
    assert list(map(str, marks.parts[0].chips[:3])) == ["root → a: 5", "root → a → b: 2", "root → a → c: 3"]


def test_the_solution_counts_a_hash_trees_internal_nodes():
    assert "Internal nodes: 4." in repr(arm.make_question(**SET_QUESTIONS["odd and even"][0]).solution())
