import json
from datetime import datetime, timedelta

from phasegate.evidence.store import open_logs
from phasegate.settings import Settings


def test_every_sample_has_its_expected_records_and_span(corpus):
    expected = json.loads((corpus / "formats" / "expected.json").read_text())["files"]
    with open_logs([corpus / "formats" / name for name in expected], Settings()) as store:
        events = store.rows("SELECT file, count(*) AS n FROM events GROUP BY file")
        counted = {row["file"]: row["n"] for row in events}
        wrong = {}
        for (name, wanted), file in zip(sorted(expected.items()), store.files, strict=True):
            found = {
                "records": file.records,
                "events": counted.get(file.path, 0) + file.duplicates,
                "lines_without_audit_header": file.rejected,
            }
            faults = [key for key in found if wanted.get(key, found[key]) != found[key]]
            faults += [
                end
                for end in ("first", "last")
                if wanted[end]
                and abs(getattr(file, end) - datetime.fromisoformat(wanted[end]))
                >= timedelta(milliseconds=1)
            ]
            if faults or file.error or "generic" in file.format + "".join(file.notes):
                wrong[name] = (faults, file)
    assert wrong == {}


def test_every_case_reads_with_its_main_columns_filled(corpus):
    for logs in sorted(corpus.glob("cases/*/logs")):
        with open_logs([logs], Settings()) as store:
            assert [file for file in store.files if file.error or file.rejected] == []
            assert not store.rows(
                """
                SELECT file, record FROM events
                WHERE source = 'generic' OR time IS NULL OR action IS NULL
                    OR (kind = 'process_start' AND (process IS NULL OR host IS NULL))
                    OR (kind = 'process_start' AND pid IS NULL AND process_guid IS NULL)
                    OR (kind = 'api' AND actor IS NULL)
                LIMIT 3
                """
            )
