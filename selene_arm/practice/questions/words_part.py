"""A part that is answered in words, which only a person marks."""

from dataclasses import dataclass

from selene_arm.practice.questions.parts import Answer, Grade, Part


@dataclass(frozen=True, kw_only=True)
class WordsPart(Part[str]):
    """`right` is the model answer, if there is one."""

    room: int = 8  # lines, on paper
    by_hand = True
    example = "your own words"

    @property
    def lines(self) -> int:
        return self.room

    def write(self, value: str) -> str:
        return value

    def understand(self, text: str) -> Answer:
        return Answer(text.strip() or None)

    def grade(self, value: str, target: str) -> Grade:
        return Grade(0, value, self.chips(value))
