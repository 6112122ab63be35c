from itertools import count, islice

import pytest

from factloom import Passage
from factloom.errors import InputError
from factloom.pipeline import Pipeline


@pytest.mark.parametrize("workers", [1, 3])
def test_results_come_in_order_with_bounded_work_in_flight(workers):
    numbers = count()
    endless = (Passage("", question="Pool?", id=str(number)) for number in numbers)
    first = islice(Pipeline(workers=workers).run(endless), 500)
    assert [passage.id for passage, _ in first] == list(map(str, range(500)))
    assert next(numbers) < 500 + 100 * workers


@pytest.mark.parametrize("workers", [1, 3])
def test_what_was_read_before_a_fault_is_still_extracted(workers):
    def cut_short():
        yield from [Passage("", question="Pool?")] * 20
        raise InputError("cut short")

    results = []
    with pytest.raises(InputError, match="cut short"):
        results.extend(Pipeline(workers=workers).run(cut_short()))
    assert len(results) == 20
