"""Property graphs: GraphML, and the two CSV files of Neo4j's importer.

Both are written as a stream. networkx would hold the whole graph in memory.
"""

import csv
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from xml.sax.saxutils import escape

from factloom.errors import InputError
from factloom.kb.exports.edges import edges
from factloom.kb.exports.tables import NOT_XML, csv_cells, flat
from factloom.kb.records import COLUMN_TYPES, StoredFact
from factloom.writing import replacing

_TYPE_NAMES = {bool: "boolean", int: "long", float: "double", str: "string"}
_PROPERTIES = {("fact" if name == "id" else name): _TYPE_NAMES[kind] for name, kind in COLUMN_TYPES.items()}
_GRAPHML_KEYS = {
    "node": dict.fromkeys(["label", "kind", "topic"], "string"),
    "edge": {"label": "string", **_PROPERTIES},
}


def write_graphml(facts: Iterable[StoredFact], path: Path, with_text: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        )
        for owner, keys in _GRAPHML_KEYS.items():
            for name, kind in keys.items():
                stream.write(f'<key id="{owner[0]}_{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n')
        stream.write('<graph edgedefault="directed">\n')
        for edge in edges(facts):
            for node in edge.new_nodes:
                data = _data("n", {"label": node.name, "kind": node.kind, "topic": node.topic})
                stream.write(f'<node id="{node.id}">{data}</node>\n')
            values = dict(zip(_PROPERTIES, flat(edge.fact, with_text).values(), strict=True))
            data = _data("e", {"label": edge.label, **values})
            stream.write(f'<edge id="f{edge.fact.id}" source="{edge.start.id}" target="{edge.end.id}">{data}</edge>\n')
        stream.write("</graph>\n</graphml>\n")


def _data(owner: str, values: Mapping[str, object]) -> str:
    texts = {
        name: str(v).lower() if isinstance(v, bool) else str(v) for name, v in values.items() if v not in (None, "")
    }
    elements = "".join(f'<data key="{owner}_{name}">{escape(text)}</data>' for name, text in texts.items())
    return NOT_XML.sub("\ufffd", elements).replace("\r", "&#13;")


def write_neo4j(facts: Iterable[StoredFact], folder: Path, with_text: bool) -> None:
    """Neither file is replaced before both are written."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"The folder {folder} cannot be made ({error.strerror}). Choose another name.") from None
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(folder / name)) for name in ("nodes.csv", "relationships.csv")]
        nodes, links = (csv.writer(stack.enter_context(one.open("w", encoding="utf-8", newline=""))) for one in drafts)
        nodes.writerow(["id:ID", "name", ":LABEL", "topic"])
        links.writerow([":START_ID", ":END_ID", ":TYPE", *(f"{name}:{kind}" for name, kind in _PROPERTIES.items())])
        for edge in edges(facts):
            nodes.writerows(map(_one_line, edge.new_nodes))
            links.writerow(_one_line([edge.start.id, edge.end.id, edge.label, *flat(edge.fact, with_text).values()]))


def _one_line(values: Iterable[object]) -> list[object]:
    """The importer refuses a line break in a field unless it is told to expect them."""
    return csv_cells(" ".join(value.splitlines()) if isinstance(value, str) else value for value in values)
