"""Deleting a case from everywhere that holds its text."""

import asyncio

from phasegate.cases.case import thread_id
from phasegate.cases.record import Record
from phasegate.checkpoints.savers import open_saver
from phasegate.graph.guide import forget_guide
from phasegate.settings import Settings


async def delete(settings: Settings, record: Record, case: str) -> None:
    """The record goes last, so that a deletion which is cut short can be run again."""
    served = (await asyncio.to_thread(record.case, case)).thread
    async with open_saver(settings) as saver:
        # The dashboard marks a guide conversation with the case that it is about.
        marked = [each.config async for each in saver.alist(None, filter={"about": case})]
        threads = {config["configurable"]["thread_id"] for config in marked}
        for thread in threads | {thread_id(case), served or thread_id(case)}:
            await saver.adelete_thread(thread)
    await forget_guide(settings, case)
    await asyncio.to_thread(record.delete, case)
