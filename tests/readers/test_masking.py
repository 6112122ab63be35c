import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factloom import Passage
from factloom.readers.masking import mask, masked


@pytest.mark.parametrize(
    ("detail", "kind"),
    [
        *[(one, "email") for one in ("jo.o'neil+spa@mail.example.co.uk", "jo(at)example.com", "jo at example dot com")],
        *[(one, "phone") for one in ("+44 (0)20 7946 0958", "(415) 555-0132", "415.555.0132 x12", "555-0132")],
        *[(one, "phone") for one in ("07700900123", "06 12 34 56 78", "+1 415–555–0132")],
        *[(one, "card") for one in ("4111 1111 1111 1111", "4111-1111-1111-1111", "378282246310005")],
    ],
)
def test_details_are_masked(detail, kind):
    assert mask(f"Use {detail}, please.") == f"Use [{kind}], please."


def test_the_end_of_a_card_is_masked():
    assert mask("My card ending in 4242, cvv 123") == "My card ending in [card], cvv [card]"


@pytest.mark.parametrize(
    "text",
    ["2024-05-01 to 05/07/2024", "9.00-17.30", "0900-1700", "$1,299.99", "2012-2015", "1200-1500 W", "room 412 @ 7pm"],
)
def test_other_numbers_are_kept(text):
    assert mask(text) == text


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    digits=st.from_regex(r"[2-9][0-9]{9}", fullmatch=True),
    form=st.sampled_from(["{}{}{}", "({}) {}-{}", "+1 {}.{}.{}"]),
)
def test_any_phone_number_is_masked(digits, form):
    assert mask(f"It is {form.format(digits[:3], digits[3:6], digits[6:])}.") == "It is [phone]."


def test_a_reply_keeps_only_the_businesss_own_details():
    reply = "We have you as jo@example.com. Call us on 020 7946 0000, or email us at stay@inn.example."
    assert masked(Passage(reply, question="Who am I?")).text == reply.replace("jo@example.com", "[email]")
    assert "[phone]" in masked(Passage(reply, question="Call us on 02079460000")).text


def test_ids_and_authors_that_are_contact_details_become_digests():
    one, other = (masked(Passage("Yes", id=f"+1415555013{n}.1", author="jo@example.com")) for n in (1, 2))
    assert one.id != other.id
    assert "555" not in one.id + other.id
    assert "@" not in one.author


def test_private_treats_any_file_as_a_conversation(reading):
    content = "question,answer\nIs jo@example.com booked?,Yes\n"
    assert [(one.question, one.private) for one in reading("faq.csv", content)] == [
        ("Is jo@example.com booked?", False)
    ]
    assert [(one.question, one.private) for one in reading("faq.csv", content, private=True)] == [
        ("Is [email] booked?", True)
    ]
