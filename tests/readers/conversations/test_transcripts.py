import pytest

LINES = ["Customer: Pool? I am on 555-123-4567.", "Internal note: She is rude.", "Agent: Yes.\nContact: the desk."]


@pytest.mark.parametrize("time", ["", "[10:02] ", "1/2/24, 10:02 PM - "])
def test_a_transcript_is_a_conversation(reading, time):
    text = "Chat of 2 January\n" + "\n".join(time + line for line in LINES)
    assert reading.pairs("chat.txt", text) == [("Pool? I am on [phone].", "Yes.\nContact: the desk.")]


@pytest.mark.parametrize("text", ["[10:00] Jo: Pool?\n[10:01] Tom: Yes.", "Visitor: Pool?\nTom: Yes.\nVisitor: Good."])
def test_names_alone_do_not_say_who_answers(reading, text):
    assert "who the customer and the agent are" in reading.refusal("chat.txt", text)


def test_labels_make_no_chat_of_prose(reading):
    text = "Hotel: Harbour Inn.\nContact: The front desk."
    assert reading.pairs("about.txt", text) == [(None, text)]
