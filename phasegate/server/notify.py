"""The outgoing webhook: each verdict as a message that Slack, or anything like it, accepts."""

import asyncio
import html
import logging
import re
from typing import Any

import httpx

from phasegate.cases import notices
from phasegate.cases.case import Case
from phasegate.cases.record import Record
from phasegate.errors import PhasegateError
from phasegate.reports.text import prose
from phasegate.settings import Settings

TIMEOUT_SECONDS = 10
LONGEST_WAIT = 900
MOST_TRIES = 105
"""About a day's worth."""
LONGEST_LINE = 1500

log = logging.getLogger(__name__)


class Notifier:
    def __init__(self, settings: Settings, record: Record) -> None:
        assert settings.notify_url
        self.url, self.record = settings.notify_url.get_secret_value().strip(), record
        self.dashboard = settings.server.public_url
        if not re.fullmatch(r"https?://[!-~]+", self.url):
            raise PhasegateError("PHASEGATE_NOTIFY_URL must be one http:// or https:// address.")
        self.http = httpx.AsyncClient(timeout=TIMEOUT_SECONDS)
        logging.getLogger("httpx").setLevel(logging.WARNING)  # It would log the URL, a secret.

    async def send_owed(self) -> None:
        while notice := await asyncio.to_thread(notices.take, self.record):
            message = await asyncio.to_thread(self._message, notice.case)
            problem, asked_wait = await self._post(message)
            again = problem and notice.tries + 1 < MOST_TRIES
            if problem:
                outcome = "it will be sent again" if again else "giving up"
                log.error(
                    "The notice of case %s failed (%s): %s.", notice.case.id, problem, outcome
                )
            if again:
                wait = min(max(2**notice.tries, asked_wait), LONGEST_WAIT)
                await asyncio.to_thread(notices.postpone, self.record, notice, wait)
                await asyncio.sleep(min(asked_wait, wait))  # The other notices would fare the same.
            else:
                await asyncio.to_thread(notices.settle, self.record, notice)

    async def _post(self, message: dict[str, Any]) -> tuple[str | None, int]:
        """What went wrong, if anything, and how many seconds the receiver asks us to wait."""
        try:
            response = await self.http.post(self.url, json=message)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            return type(error).__name__, 0
        wait = response.headers.get("retry-after", "")
        problem = None if response.is_success else f"HTTP {response.status_code}"
        return problem, int(wait) if wait.isdecimal() else 0

    def _message(self, case: Case) -> dict[str, Any]:
        report = self.record.report(case.id) if case.status == "finished" else None
        if report:
            rating = f"severity {report.severity}, confidence {report.confidence:.0%}"
            lines = [f"{report.verdict.upper()} ({rating}): {case.title}", report.summary]
            lines += [f"Next: {action}" for action in report.actions[:1]]
        else:
            lines = [f"STOPPED without a verdict: {case.title}", case.error or ""]
        link = f": {self.dashboard.rstrip('/')}/#/cases/{case.id}" if self.dashboard else ""
        fields = {"status", "verdict", "confidence", "severity", "reasoner"}
        return {
            "text": "\n".join([*map(_inert, lines), f"Case {case.id}{link}"]),
            "mrkdwn": False,
            "unfurl_links": False,
            "unfurl_media": False,
            "case": case.id,
            **case.model_dump(include=fields),
        }


def _inert(text: str) -> str:
    """One line in which an attacker's words can neither link anywhere nor page a channel."""
    line = prose(text)[:LONGEST_LINE].replace("://", "[:]//").replace("](", "] (")
    line = re.sub(r"(?i)\bwww\.", "www[.]", re.sub(r"(?<![A-Za-z0-9])@(?=\w)", "[@]", line))
    return html.escape(line, quote=False)
