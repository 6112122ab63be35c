import json

import pytest
from saved_forms import json_lines, save, zipped

import factloom


def test_turns_are_joined_and_prompts_and_tools_are_not_read(reading):
    messages = [
        ("system", "SECRET"),
        ("assistant", "Welcome!"),
        ("user", "Hi, I am jo@example.com"),
        ("user", [{"type": "text", "text": "Pool?"}, {"type": "image_url", "image_url": {}}]),
        ("assistant", None),
        ("tool", "SECRET"),
        ("assistant", "<think>SECRET</think>Yes."),
        ("assistant", "It opens at 7."),
        ("user", "Thanks"),
    ]
    chat = {"id": "c9", "messages": [{"role": role, "content": content} for role, content in messages]}
    (one,) = reading("chat.json", json.dumps(chat))
    assert (one.question, one.text) == ("Hi, I am [email]\nPool?", "Yes.\nIt opens at 7.")
    assert (one.id, one.role, one.private) == ("c9.1", "bot", True)


def comment(author, body, public=True):
    return {"author_id": author, "body": body, "public": public, "created_at": "2024-05-01T10:00:00Z"}


def part(kind, author, body):
    return {"part_type": kind, "body": body, "author": {"type": author, "id": "2"}, "created_at": 1714557600}


WITH_A_NOTE = {
    "zendesk.json": json_lines(
        [
            {
                "requester": {"id": 1},
                "subject": "Pool",
                "comments": [comment(1, "Pool?"), comment(2, "SECRET", False), comment(2, "Yes")],
            }
        ]
    ),
    "intercom.json": json.dumps(
        {
            "source": part(None, "lead", "<p>Pool?</p>"),
            "conversation_parts": {
                "conversation_parts": [
                    part("note", "admin", "SECRET"),
                    part("open", "bot", None),
                    part("close", "admin", "Yes"),
                ]
            },
        }
    ),
    "public.csv": "ticket_id,role,author_id,body,public,created_at\n"
    "1,agent,2,Yes,TRUE,2024-05-01T10:00:00Z\n1,agent,2,SECRET,FALSE,2024-05-01T09:30:00Z\n"
    "2,end-user,3,Gym?,TRUE,2024-05-01T09:10:00Z\n1,end-user,1,Pool?,TRUE,2024-05-01T09:00:00Z\n",
    "late_flag.jsonl": json_lines(
        [
            {"thread_id": 1, "role": "guest", "text": "Pool?"},
            {"thread_id": 1, "role": "staff", "text": "SECRET", "is_internal": True},
            {"thread_id": 1, "role": "staff", "text": "Yes", "author": 2, "timestamp": 1714557600},
        ]
    ),
}


@pytest.mark.parametrize("name", WITH_A_NOTE)
def test_an_internal_note_is_read_only_on_request(reading, name):
    (one,) = reading(name, WITH_A_NOTE[name])
    assert (one.question, one.text, one.author, one.role) == ("Pool?", "Yes", "2", "agent")
    assert one.date == "2024-05-01T10:00:00+00:00"
    assert reading.tally.left_out == {"internal notes": 1}
    assert "SECRET" in reading(name, WITH_A_NOTE[name], include_internal=True)[0].text


def test_a_note_stays_unread_when_its_row_is_read_as_a_pair_or_as_prose(reading):
    for name in ("public.csv", "zendesk.json"):
        texts = [one.text for one in reading(name, WITH_A_NOTE[name], answer_column="body")]
        assert "Yes" in texts
        assert "SECRET" not in texts
    assert reading.pairs("faq.csv", "q,a,visibility\nCode?,SECRET,internal\nPool?,Yes,all\n") == [("Pool?", "Yes")]


def test_tweets_are_paired_by_what_they_answer(reading):
    rows = [
        "tweet_id,author_id,inbound,text,response_tweet_id,in_response_to_tweet_id",
        "4,Inn,False,@7 It opens at 7. ^JK,,3",
        "3,Inn,False,@7 Yes.,4,2",
        "5,8,True,@Inn Gym?,,",
        '2,7,True,@Inn Pool?,"3,6",1.0',
        "1,7,True,@Inn Hello,2,",
    ]
    assert reading.pairs("tweets.csv", "\n".join(rows)) == [("Hello\nPool?", "Yes.\nIt opens at 7.")]


@pytest.mark.parametrize(
    "content",
    [
        "chat_id,speaker,message\n1,Guest 12,Pool?\n1,Guest Services,Yes\n",
        "ticket_id,requester_id,author_id,body\n1,5,5,Pool?\n1,5,6,Yes\n",
    ],
)
def test_other_ways_to_say_who_is_the_customer(reading, content):
    assert reading.pairs("chat.csv", content) == [("Pool?", "Yes")]


def test_a_table_that_does_not_say_who_is_the_customer_is_refused(reading):
    message = reading.refusal("chat.csv", "conversation,sender,message\n1,Jo,Pool?\n1,Ana,Yes\n")
    assert 'Add a column "role"' in message


def said(time, user, text, thread=None, **more):
    return {
        "type": "message",
        "ts": f"{time}.0",
        "user": user,
        "text": text,
        "thread_ts": thread and f"{thread}.0",
        **more,
    }


SLACK = {
    "channels.json": '[{"name": "help"}]',
    "groups.json": '[{"name": "board"}]',
    "help/2024-05-01.json": json.dumps(
        [
            said(1, "U3", "joined", subtype="channel_join"),
            said(2, "U1", "<@U2> Is there a *pool*?", 2),
            said(3, "U1", "Gym?"),
            said(4, "U2", "No gym."),
            said(5, "U1", "Bar?"),
            said(6, "U3", "Spa?"),
            said(7, "U2", "Yes"),
        ]
    ),
    "help/2024-05-02.json": json.dumps([said(90_000, "U2", "Yes &amp; see <https://inn.example|the map>", 2)]),
    "board/2024-05-01.json": json.dumps([said(1, "U1", "SECRET?", 1), said(2, "U2", "SECRET", 1)]),
}


def test_slack_threads_span_days_and_private_channels_stay_unread(reading, tmp_path):
    expected = [("Is there a pool?", "Yes & see the map"), ("Gym?", "No gym.")]
    assert reading.pairs("export.zip", zipped(SLACK)) == expected
    assert reading.tally.left_out == {"private channels": 1}
    assert len(reading("export.zip", zipped(SLACK), include_internal=True)) == 3
    for name, content in SLACK.items():
        save(tmp_path / "export" / name, content)
    assert [(one.question, one.text) for one in factloom.read(tmp_path)] == expected
    with pytest.raises(factloom.FactloomError, match="private Slack channel"):
        list(factloom.read(tmp_path / "export/board"))
