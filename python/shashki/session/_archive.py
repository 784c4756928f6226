"""Reading a file of games."""

import base64
import io
from collections.abc import Generator

from shashki import pdn
from shashki.errors import PdnError, ShashkiError
from shashki.session._json import Json, diagram_json, refusal_json
from shashki.session._study import heading_json, one_record

REQUESTS = ("read", "summary")

GAMES_A_SLICE = 25


def read(data: str, encoding: str | None) -> Generator[list[Json], None, None]:
    """Each game of a file in base64, or its fault, comes as progress. A faulty game does not stop the others."""
    entries: list[Json] = []

    def note(error: PdnError, number: int | None = None) -> None:
        # The reader quotes the cause of a bad set-up in English. The page can say it in any language.
        cause = error.__cause__ if error.code == "pdn_bad_fen" else None
        fault = refusal_json(cause if isinstance(cause, ShashkiError) else error)
        entries.append({"number": number or error.game, "line": error.line, "fault": fault})

    for record in pdn.read(io.BytesIO(base64.b64decode(data)), encoding=encoding, on_error=note):
        try:
            entries.append({"number": record.number, "heading": heading_json(record), "text": pdn.dumps(record)})
        except PdnError as error:
            note(error, record.number)
        if len(entries) >= GAMES_A_SLICE:
            yield entries.copy()
            entries.clear()
    yield entries


def summary(text: str) -> Json:
    """Enough of a game for its row in a list."""
    record = one_record(text)
    return {"heading": heading_json(record), "end": diagram_json(record.end().position), "plies": len(record.moves)}
