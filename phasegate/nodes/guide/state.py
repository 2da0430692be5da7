"""A conversation's state. Apart from its messages it is plain JSON."""

from typing import Annotated, Any

from langchain_core.messages import AIMessage, AnyMessage
from langgraph.graph.message import add_messages
from pydantic import BaseModel, Field, TypeAdapter

from phasegate.cases.detection import Work
from phasegate.workflows.components import Component, as_text

Json = dict[str, Any]
COMPONENTS = TypeAdapter(list[Component])


class Chatting(BaseModel):
    messages: Annotated[list[AnyMessage], add_messages] = []


class Input(Chatting):
    case: str | None = Field(None, description="A finished case to start from.")
    logs: list[str] = Field([], description="Logs to draft from and backtest on.")


class Output(Chatting):
    phase: str = ""
    phases: list[dict[str, str]] = []


class State(Input, Output):
    opening: Json = {}
    """What the conversation began with and keeps: its id, case and workflow."""
    work: Json = {}
    turn: int = 0
    turns_in_phase: int = 0
    unattended: list[str] = []
    """The phase of each turn since the user last spoke."""
    said: str | None = None
    """The user's message, until a turn has answered it."""
    intent: str = "continue"
    proposal: Json = {}
    """The phase that a Director Decision chose, with its rationale."""
    waiting: bool = False

    @property
    def made(self) -> Work:
        return Work.model_validate(self.work)

    @property
    def shown(self) -> list[Component]:
        """The components of the guide's latest message."""
        ours = (each for each in reversed(self.messages) if isinstance(each, AIMessage))
        latest = next(ours, AIMessage(""))
        return COMPONENTS.validate_python(latest.additional_kwargs.get("components", []))


def say(phase: str, text: str, components: list[Component], **about: Any) -> AIMessage:
    """Studio shows `content`, as Markdown. Indented, none of it can become a link or an image."""
    whole = f"{text}\n\n{as_text(components)}".strip()
    details = {
        "phase": phase,
        "intent": "continue",
        "text": text,
        "components": COMPONENTS.dump_python(components, mode="json"),
    }
    indented = "\n".join(f"    {line}".rstrip() for line in whole.splitlines())
    return AIMessage(indented, additional_kwargs=details | about)


def complain(state: State, problem: object) -> Json:
    """Tell the user what cannot be done, and offer again what was on offer."""
    offers: list[Component] = [each for each in state.shown if each.type not in ("file", "table")]
    message = say(state.phase, str(problem), offers, error=True)
    return {"messages": [message], "said": None, "waiting": True}
