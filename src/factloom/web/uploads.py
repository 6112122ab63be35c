"""Add uploaded files to the knowledge base, one at a time, while the page watches."""

import queue
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from factloom.errors import FactloomError, InputError
from factloom.kb.knowledge_base import KnowledgeBase
from factloom.pipeline import Pipeline
from factloom.readers.files import read
from factloom.readers.memory import as_keywords
from factloom.readers.options import ReadOptions, Tally
from factloom.records import Fact, Passage

_MOST_WAITING = 20
_SKIPPED_SHOWN = 20


@dataclass
class Upload:
    """Filled in as the work goes on."""

    id: int
    name: str
    state: Literal["waiting", "reading", "done", "failed"] = "waiting"
    rows: int | None = None  # to extract from, once they are counted
    rows_done: int = 0
    rows_known: int = 0
    rows_retired: int = 0
    rows_kept: int = 0  # of an earlier file of this name, which seemed to be another file
    rows_skipped: int = 0
    not_english: int = 0
    facts_added: int = 0
    to_recheck: int = 0  # accepted facts that lost their evidence
    topic: str | None = None  # of the rows that name none
    left_out: list[str] = field(default_factory=list)  # what was passed over on purpose, such as a sheet
    skipped: list[str] = field(default_factory=list)  # the first few, each with its cause
    error: str | None = None


@dataclass(frozen=True)
class Received:
    """A file as it lies in a temporary folder, and what its sender said of it."""

    folder: tempfile.TemporaryDirectory[str]
    name: str
    options: ReadOptions
    replace: bool | None  # by default, only if it is a new version of the earlier file

    @property
    def path(self) -> Path:
        """Only the endings of the sender's name are used, which tell the format."""
        endings = [
            one for one in Path(self.name).suffixes[-2:] if one[1:].isalnum() and one.isascii() and len(one) < 12
        ]
        return Path(self.folder.name, "upload" + "".join(endings))

    def told(self, error: Exception) -> str:
        """The message in the sender's terms."""
        return as_keywords(error).replace(str(self.path), self.name)


class Uploads:
    def __init__(self, kb: KnowledgeBase, on_added: Callable[[], None]) -> None:
        self._kb, self._on_added = kb, on_added
        self._waiting: queue.Queue[tuple[Upload, Received]] = queue.Queue()
        self.all: dict[int, Upload] = {}
        self._working, self._closed = threading.Lock(), False
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, file: Received) -> Upload:
        if self._waiting.qsize() >= _MOST_WAITING:
            raise InputError(f"{_MOST_WAITING} files are waiting already. Send this one when they are done.")
        upload = Upload(len(self.all) + 1, file.name)
        self.all[upload.id] = upload
        self._waiting.put((upload, file))
        return upload

    def close(self) -> None:
        """Stop between two rows. What is stored stays, and sending the file again goes on from there."""
        self._closed = True
        self._working.acquire()

    def _check_open(self) -> None:
        if self._closed:
            raise InputError("The server was stopped. Send the file again.")

    def _work(self) -> None:
        while True:
            upload, file = self._waiting.get()
            upload.state = "reading"
            try:
                with self._working, file.folder:
                    self._add(upload, file)
                upload.state = "done"
                self._on_added()
            except Exception as error:  # the next file must still be read
                if not isinstance(error, FactloomError | OSError):
                    traceback.print_exc()
                upload.error, upload.state = file.told(error), "failed"

    def _add(self, upload: Upload, file: Received) -> None:
        pipeline, tally = Pipeline(workers=1), Tally()

        def skip(error: InputError) -> None:
            upload.rows_skipped += 1
            upload.skipped += [file.told(error)] * (len(upload.skipped) < _SKIPPED_SHOWN)

        def count_foreign(_: Passage) -> None:
            upload.not_english += 1

        def run(passages: Iterable[Passage], count: int) -> Iterator[tuple[Passage, list[Fact]]]:
            upload.rows = count
            for result in pipeline.run(passages, count_foreign):
                self._check_open()
                upload.rows_done += 1
                yield result

        def passages() -> Iterator[Passage]:
            for passage in read(file.path, on_error=skip, tally=tally, **vars(file.options)):
                self._check_open()
                yield replace(passage, source=file.name)
            if not tally.pairs + tally.texts:
                raise InputError(f"{file.name}: there is nothing in it to read. {' '.join(upload.skipped[:1])}".strip())

        (change,) = self._kb.add(
            passages(),
            source=file.name,
            uploaded=True,
            topic=file.options.topic,
            private=file.options.private,
            replace=file.replace is True,
            append=file.replace is False,
            tally=tally,
            runner=run,
        )
        for name in ("rows_known", "rows_retired", "rows_kept", "facts_added", "to_recheck"):
            setattr(upload, name, getattr(change, name))
        upload.rows, upload.left_out = change.rows_added, list(map(as_keywords, tally.left_out))
        upload.topic = change.named_topic or change.topic
