"""Read a file with a reader from another package."""

from collections.abc import Iterator
from dataclasses import replace

from factloom.plugins import Plugin, PluginError
from factloom.readers.source import Source
from factloom.records import Passage

_NO_ID = Passage("").id


def read_with(plugin: Plugin, source: Source) -> Iterator[Passage]:
    """A passage that does not say where it came from gets the file's name, and its own number."""
    try:
        read = plugin.load()
        with plugin.blamed():
            for number, passage in enumerate(read(source), 1):
                if not (isinstance(passage, Passage) and isinstance(passage.text, str)):
                    raise plugin.fault(f"item {number} is not a Passage of text")
                own_id = number if passage.id == _NO_ID else passage.id
                yield replace(passage, source=passage.source or source.name, id=str(own_id))
    except PluginError as error:  # so that, in a folder, it costs only this file
        raise source.refusal(error) from error
