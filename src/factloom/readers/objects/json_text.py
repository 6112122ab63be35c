import json
from factloom.readers.cells import passage_of
from factloom.readers.names import find_columns


def read(source):
    for n, line in enumerate(source.lines(), 1):
        if line.strip():
            try:
                r = json.loads(line)
            except ValueError as e:
                source.broken(n, e)
                continue
            yield passage_of(list(r.values()), find_columns(tuple(r), source.options), source.name, str(n))
