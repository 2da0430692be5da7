"""Installing a draft where `scan` and `investigate` find it, and converting it for a SIEM."""

import re
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import yaml
from sigma.collection import SigmaCollection
from sigma.plugins import InstalledSigmaPlugins

from phasegate.cases.detection import Draft
from phasegate.errors import PhasegateError
from phasegate.settings import Settings


def install(draft: Draft, settings: Settings) -> list[Path]:
    folder = settings.folder("rules")
    try:
        for file in draft.files:
            # Rules whose names begin with a dot are not loaded, so no scan sees half a file.
            with NamedTemporaryFile(dir=folder, prefix=".", delete=False) as partial:
                partial.write(file.content.encode())
            Path(partial.name).replace(folder / file.name)
    except OSError as error:
        raise PhasegateError(f"Cannot install into {folder}: {error.strerror}.") from None
    return [folder / file.name for file in draft.files]


def siem_queries(draft: Draft, settings: Settings) -> dict[str, str]:
    """For each installed pySigma backend, its queries or why it has none.

    A filter has no query of its own, so it gives one for the events to exclude.
    """
    plugins = InstalledSigmaPlugins.autodiscover(include_validators=False)
    queries = {}
    for name, backend in sorted(plugins.backends.items()):
        if backend.__module__.startswith("sigma.backends.test"):
            continue
        try:
            pipeline = plugins.get_pipeline_resolver().resolve(settings.pipelines.get(name, []))
            converted = backend(pipeline).convert(_collection(draft))  # type: ignore[operator]
            listed = converted if isinstance(converted, list) else [converted]
            queries[name] = "\n".join(dict.fromkeys(map(str, listed)))
        except Exception as error:  # noqa: BLE001 - a plugin may raise anything
            queries[name] = f"This backend cannot convert the draft: {error}"
    return queries


def _collection(draft: Draft) -> SigmaCollection:
    """A new one for each backend, because pipelines change rules in place."""
    documents: list[Any] = [
        each for file in draft.files for each in yaml.safe_load_all(file.content) if each
    ]
    for document in documents:
        if detection := document.pop("filter", None):
            del detection["rules"]
            document["detection"] = detection | {"condition": _opposite(detection["condition"])}
    return SigmaCollection.from_dicts(documents)


def _opposite(condition: str) -> str:
    """Without a double negation, which some backends cannot convert."""
    whole = re.fullmatch(r"not (\w+|\([^()]*\)|\w+ of [\w*]+)", str(condition).strip())
    return whole[1] if whole else f"not ({condition})"
