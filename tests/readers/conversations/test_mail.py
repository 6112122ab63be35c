import pytest

from factloom.readers.conversations.mail import own_words

ANSWER = "Yes, we have:\n- a pool\n- a gym"


@pytest.mark.parametrize(
    "rest",
    [
        "\n\nBest regards,\nAna Ruiz\nFront Desk | Harbour Inn\n020 7946 0000",
        "\n\nThanks,\nAna",
        "\nCheers, Ana",
        "\n-- \nAna is our manager",
        "\n--\nAna",
        "\n\nSent from my iPhone",
        "\n\nOn Wed, 1 May 2024 at 10:00, Jo <jo@example.com>\nwrote:\n> Is there a spa?\nThere is none.",
        "\n\n-----Original Message-----\nFrom: Jo",
        "\n\nFrom: Jo\nSent: Wednesday\nIs there a spa?",
        "\n> Is there a spa?",
        "\n\nKind regards\nAna\n\nThis email and its attachments are confidential.",
    ],
)
def test_what_follows_the_message_is_cut(rest):
    assert own_words(ANSWER + rest) == ANSWER


def test_a_reply_below_its_quote_is_kept():
    assert own_words(f"On 1 May 2024, Jo wrote:\n> Is there a spa?\n\n{ANSWER}") == ANSWER


@pytest.mark.parametrize(
    "message",
    [
        "Thanks!",
        "Hi Jo,\nThanks!\nThe pool opens at 7.",
        "Open daily.\nFrom: 9 am\nTo: 5 pm",
        "Pets:\n>10 kg cost extra",
    ],
)
def test_what_only_looks_like_it_stays(message):
    assert own_words(message) == message
