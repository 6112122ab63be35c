"""Write files so that a failure leaves the old one, and so that a spreadsheet runs none of their cells."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from factloom.errors import InputError

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """A draft to write to. It takes the place of `out` only if the block ends well."""
    in_place = out.exists() and not out.is_file()  # a pipe or a device
    target = out if in_place else out.resolve()
    draft = target if in_place else target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        if not in_place and target.exists():
            target.open("a").close()  # a file that may not be written may not be replaced either
            draft.touch(0o600)
            shutil.copymode(target, draft)
        yield draft
        if not in_place:
            with draft.open("ab") as written:
                os.fsync(written.fileno())
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{out} cannot be written ({error.strerror}). Check its folder, or choose another.") from None
    finally:
        if not in_place and draft.exists():
            draft.unlink()


def as_cell(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """The text that `as_cell` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
