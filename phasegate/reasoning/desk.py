"""An Expert's desk for one task: its share of the brief, its tools, and all it has been shown."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import orjson
from pydantic import ValidationError

from phasegate.cases.evidence import Brief, Query, short_id
from phasegate.cases.work import Dropped, Finding
from phasegate.errors import PhasegateError, describe
from phasegate.evidence.brief.share import Share
from phasegate.evidence.render.secrets import mask, mask_value, tidy
from phasegate.evidence.tools import TOOLS
from phasegate.reasoning.casefile import Casefile
from phasegate.reasoning.external import READ_MORE, ReadMore, excerpt, pages
from phasegate.reasoning.grounding import Shown, Ungrounded
from phasegate.workflows.outputs import Claim
from phasegate.workflows.schema import Expert

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

MOST_FINDINGS = 20
TOOL_SECONDS = 60


@dataclass
class Desk:
    file: Casefile
    expert: Expert
    round: int
    brief: Brief
    part: Brief
    """The brief or the trail that `share` was cut from."""
    share: Share
    kit: Mapping[str, "BaseTool | None"]
    """Its tools by name. None stands for a built-in one."""
    ran: dict[str, Query] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    """Tools of the user's or of a live source that failed."""
    refusals: dict[str, str] = field(default_factory=dict)
    """By tool, a refusal that no later request has made good."""

    def ground(self, claims: list[Claim]) -> tuple[list[Finding], list[Dropped]]:
        """Resolve each claim's citations, or drop it with the reason."""
        ids = [*self.brief.alerted, *self.share.events]
        ids += [id for query in self.ran.values() for id in query.events]
        briefed = {query.id: query for query in self.brief.queries}
        shown = Shown(self.file.events(ids), briefed | self.ran)
        findings, dropped = {}, []
        for n, claim in enumerate(claims):
            text = tidy(claim.claim, None)
            try:
                if n >= MOST_FINDINGS:
                    raise Ungrounded(f"an answer holds at most {MOST_FINDINGS} findings")
                finding = self._finding(claim.model_copy(update={"claim": text}), shown)
                findings[finding.id] = finding
            except Ungrounded as why:
                dropped.append(
                    Dropped(
                        expert=self.expert.id, round=self.round, claim=text[:700], reason=str(why)
                    )
                )
        return list(findings.values()), dropped

    def _finding(self, claim: Claim, shown: Shown) -> Finding:
        events = shown.resolve(claim)
        times = [time for id in events if (time := shown.events[id].time)]
        return Finding(
            id=short_id("f", claim.claim, sorted(events)),
            claim=claim.claim,
            expert=self.expert.id,
            round=self.round,
            # Finding nothing points neither way.
            direction=claim.direction if events else "neutral",
            nearby=claim.nearby,
            events=events,
            queries=list(dict.fromkeys(claim.queries or self._queries_behind(events))),
            coverage=None if events else self._spans(),
            time=next(iter(times), None),
        )

    def _queries_behind(self, events: list[str]) -> list[str]:
        """For each event, the query that shows it along with most of the others."""
        sources = [(item.query, item.events) for item in (*self.brief.leads, *self.brief.items)]
        sources += [(query.id, query.events) for query in (*self.ran.values(), *self.brief.queries)]
        sources.sort(key=lambda source: -len(set(events) & set(source[1])))
        behind = (next((query for query, held in sources if id in held), None) for id in events)
        return [query for query in behind if query]

    def _spans(self) -> str:
        spans = [
            f"{source.name} from {source.first:%F %T} to {source.last:%F %T} UTC"
            for source in self.brief.coverage.sources
            if source.first and source.last
        ]
        return "; ".join(spans) or self.brief.coverage.reason

    async def use(self, name: str, arguments: dict[str, Any]) -> str:
        """Run a tool, and count what it returns as shown."""
        if name == READ_MORE:
            return await asyncio.to_thread(self._read_more, ReadMore(**arguments))
        tool = self.kit[name]
        return await (self._call(tool, arguments) if tool else self._search(name, arguments))

    async def _search(self, name: str, arguments: dict[str, Any]) -> str:
        # Logs that have gone stop the run; only a faulty request goes back to the model.
        store = await asyncio.to_thread(lambda: self.file.store)
        try:
            query = await asyncio.to_thread(TOOLS[name].model_validate(arguments).run, store)
        except ValidationError as error:
            return f"Bad arguments: {describe(error)}"
        except PhasegateError as error:
            return mask(str(error))
        await asyncio.to_thread(self.file.keep, query.events, [query])
        return self._note(query)

    async def _call(self, tool: "BaseTool", arguments: dict[str, Any]) -> str:
        """Run a tool that we did not write. Its records become events, so they can be cited."""
        from langchain_core.tools import ToolException

        record, case = self.file.record, self.file.case
        asked = orjson.dumps(await asyncio.to_thread(mask_value, arguments)).decode()
        purpose = f"{tool.name} {asked}"
        id = short_id("q", self.round, self.expert.id, purpose)
        if kept := await asyncio.to_thread(record.queries, case, [id]):
            return self._note(kept[id])
        try:
            async with asyncio.timeout((tool.metadata or {}).get("seconds", TOOL_SECONDS)):
                result = await tool.ainvoke(arguments)
        except ValidationError as error:
            return f"Bad arguments: {describe(error)}"
        except ToolException as error:
            self.refusals[tool.name] = mask(f"The tool {tool.name} refused: {error}")[:600]
            return self.refusals[tool.name]
        except Exception as error:  # noqa: BLE001 - a stranger's code may raise anything
            ours = isinstance(error, PhasegateError)
            fault = str(error) if ours else f"The tool {tool.name} failed: {error!r}"
            self.faults.append(mask(fault)[:300])
            return self.faults[-1]
        self.refusals.pop(tool.name, None)
        events, queries = await asyncio.to_thread(pages, id, tool.name, purpose, result)
        await asyncio.to_thread(record.keep, case, events, queries)
        return self._note(queries[0])

    def _read_more(self, wanted: ReadMore) -> str:
        if page := self.file.record.queries(self.file.case, [wanted.id]).get(wanted.id):
            return self._note(page)
        listed = any(wanted.id in query.events for query in self.ran.values())
        if listed and (event := self.file.events([wanted.id]).get(wanted.id)):
            return excerpt(event, wanted.offset)
        return "No result that you were shown has a page or a record of that id."

    def _note(self, query: Query) -> str:
        self.ran[query.id] = query
        return f"Query {query.id}\n{query.result}"
