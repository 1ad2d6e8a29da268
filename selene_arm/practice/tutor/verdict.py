"""The verdict on an exercise. Its solution is sent only once it is unfolded, so the record knows of that."""

from selene_arm.practice.feedback import Feedback
from selene_arm.practice.tutor.history import Event
from selene_arm.practice.tutor.record import current_record
from selene_arm.widgets.view import Action, View

_STYLE = """
.arm-feedback { color: var(--jp-content-font-color1, inherit); }
.arm-feedback { font-size: var(--jp-content-font-size1, inherit); }
.arm-feedback :is(th, td) { padding: 2px 10px 2px 0; }
.arm-feedback pre { overflow-x: auto; }
.arm-feedback details[open] > .arm-withheld { animation: arm-withheld 1s step-end; }
@keyframes arm-withheld { from { opacity: 0; } }
"""


class VerdictView(View):
    css = _STYLE
    needs_kernel = False  # all but the solution can still be read

    def __init__(self, number: str, feedback: Feedback) -> None:
        self.number, self.feedback, self.is_unfolded = number, feedback, False

    def respond(self, action: Action) -> None:
        if action.act == "solution":
            self.is_unfolded = True
            current_record().add(Event(self.number, "solution"))

    def html(self) -> str:
        return f'<div class="arm-feedback">{self.feedback.html(shows_solution=self.is_unfolded)}</div>'

    def still_html(self) -> str:
        return VerdictView(self.number, self.feedback).html()
