"""Settings, from `PHASEGATE_*` variables and then `phasegate.toml` in the working folder."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from phasegate.errors import PhasegateError, describe

Tier = Literal["fast", "standard", "strong"]
Paths = Annotated[list[Path], NoDecode]
FILE = Path("phasegate.toml")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Price(Section):
    """US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class Endpoint(Section):
    """How to talk to the model. `OPENAI_BASE_URL` and `OPENAI_API_KEY` say where it is."""

    timeout: float = Field(300, gt=0)
    retries: int = Field(3, ge=0)
    requests_per_second: float | None = Field(None, gt=0)
    context_window: int | None = Field(None, ge=2000)
    backoff: float = Field(0.5, ge=0)
    lacks: list[Literal["tools", "tool_choice", "schema"]] = []
    options: dict[str, Any] = {}


class Reading(Section):
    """How logs are read. `year` and `zone` fill in for timestamps that lack them."""

    year: int | None = None
    zone: str | None = None
    day_first: bool | None = None
    formats: list[Path] = []
    cache_gigabytes: float = Field(10, gt=0)


class Server(Section):
    """Limits and reach of the server. `origins` are the other web pages that may call it."""

    jobs: int = Field(10, ge=1)
    requests_per_minute: int = Field(6000, ge=1)
    request_megabytes: float = Field(10, gt=0)
    origins: list[str] = ["https://smith.langchain.com", "https://eu.smith.langchain.com"]
    open_health: bool = False
    public_url: str | None = None
    threads_kept: int = Field(1000, ge=0)
    upkeep_seconds: float = Field(60, gt=0)


class LiveSource(Section):
    """An MCP server, started by `command` or reached at `url`, and the tools allowed on it."""

    expert: str
    tools: list[str] = Field(min_length=1)
    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = Field({}, repr=False)
    url: str | None = Field(None, pattern=r"^https?://", repr=False)
    headers: dict[str, str] = Field({}, repr=False)
    timeout: float = Field(30, gt=0, le=600)

    @model_validator(mode="after")
    def _one_transport(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either command or url")
        return self


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PHASEGATE_", env_nested_delimiter="__", env_ignore_empty=True
    )

    home: Path = Field(default_factory=lambda: Path.home() / ".phasegate")
    database_url: SecretStr | None = None
    mask_key: SecretStr | None = None
    token: SecretStr | None = None
    notify_url: SecretStr | None = None
    log_roots: Paths = Field(default_factory=lambda: [Path.cwd()])
    logs: Paths = []
    rules: Paths = []
    indicators: Paths = []
    placeholders: dict[str, list[str]] = {}
    skills: Paths = []
    workflows: dict[str, Path] = {}
    repository: Path | None = None
    pipelines: dict[str, list[str]] = {}
    model: str | None = None
    models: dict[Tier, str] = {}
    prices: dict[str, Price] = {}
    skill_tokens: int = Field(2000, ge=0)
    endpoint: Endpoint = Endpoint()
    reading: Reading = Reading()
    server: Server = Server()
    live: dict[str, LiveSource] = {}

    @field_validator("log_roots", "logs", "rules", "indicators", "skills", mode="before")
    @classmethod
    def _split_paths(cls, value: Any) -> Any:
        paths = value.split(os.pathsep) if isinstance(value, str) else value
        return [Path(path).expanduser() for path in paths if path]

    @field_validator("database_url")
    @classmethod
    def _postgres_url(cls, url: SecretStr | None) -> SecretStr | None:
        """In the one spelling that both the record's driver and the checkpointer's accept."""
        if url is None:
            return None
        parts = re.fullmatch(r"postgres(?:ql)?(?:\+\w+)?://(\S*)", url.get_secret_value().strip())
        if not parts:
            raise ValueError("write it as postgresql://user:password@host/database")
        return SecretStr(f"postgresql://{parts[1]}")

    @field_validator("home")
    @classmethod
    def _anchor_home(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        written = tomllib.loads(FILE.read_text("utf-8-sig")) if FILE.is_file() else {}
        return init_settings, env_settings, InitSettingsSource(settings_cls, written)

    def assuming(self, year: int | None, zone: str | None) -> "Settings":
        """These settings, with a year or a zone for logs that give none."""
        given = {name: value for name, value in (("year", year), ("zone", zone)) if value}
        return self.model_copy(update={"reading": self.reading.model_copy(update=given)})

    def folder(self, *names: str) -> Path:
        """A folder under the home, made on first use and private to its owner."""
        path = self.home
        try:
            for name in ("", *names):
                path /= name
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise PhasegateError(
                f"Cannot create {path} ({error.strerror}): set PHASEGATE_HOME to a writable folder."
            ) from error
        return path


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise PhasegateError(f"Fix {FILE} or the PHASEGATE_ variable: {describe(error)}.") from None
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise PhasegateError(f"{FILE} is not valid TOML in UTF-8: {error}.") from None
    except SettingsError as error:
        raise PhasegateError(f"A PHASEGATE_ variable is not valid: {error}.") from None
