"""The alert, in one shape whichever product raised it."""

from pydantic import AwareDatetime, BaseModel, ConfigDict


class Entity(BaseModel):
    """Something that can be followed through logs: a host, user, ip, process, key, and so on."""

    model_config = ConfigDict(frozen=True)

    type: str
    value: str


class Alert(BaseModel):
    """An alert with its secrets masked."""

    id: str | None = None
    shape: str = "generic"
    title: str
    description: str = ""
    time: AwareDatetime | None = None
    severity: str | None = None
    entities: list[Entity] = []
    record_ids: list[str] = []
    """Ids that the alert gives for the log record behind it, such as a CloudTrail eventID."""
    raw: str = ""
