import pytest
from saved_forms import save

import factloom


class Reading:
    """Saves a file and reads it, keeping the errors and the counts."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, name, content, **options):
        self.errors, self.tally = [], factloom.Tally()
        path = save(self.folder / name, content)
        return list(factloom.read(path, on_error=self.errors.append, tally=self.tally, **options))

    def pairs(self, name, content, **options):
        passages = self(name, content, **options)
        assert not self.errors
        return [(passage.question, passage.text) for passage in passages]

    def refusal(self, name, content, **options):
        """The message, whether it refuses the file or one row."""
        with pytest.raises(factloom.FactloomError) as caught:
            list(factloom.read(save(self.folder / name, content), **options))
        assert name in str(caught.value)
        return str(caught.value)


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    return Reading(tmp_path_factory.mktemp("reading"))


@pytest.fixture(scope="session")
def faq():
    return [
        ("Is there a café?", "Yes, it opens at 7:00 & serves crêpes for €5."),
        ("Can I bring my dog?", 'No; only "service" animals are allowed.'),
        ("When is check-out?", "11:00"),
    ]
