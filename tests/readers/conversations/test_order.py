import pytest

SAID = ["customer,Pool?", "agent,Yes.", "customer,Gym?", "agent,No."]


@pytest.mark.parametrize(
    ("columns", "times"),
    [
        ("created_at", ["1/2/2024 11:58 AM", "1/2/2024 12:01 PM", "1/2/2024 1:00 PM", "1/3/2024 9:00 AM"]),
        ("created_at", ["12.01.2024 10:00", "12.01.2024 10:00", "01.02.2024 10:00", "02.02.2024 10:00"]),
        ("created_at", ["2024-01-02T12:00+02:00", "2024-01-02T10:05Z", "2024-01-02T12:10+02:00", "2024-01-02T10:15Z"]),
        ("date,time", ["2024-01-02,10:00", "2024-01-02,10:01", "2024-01-02,10:02", "2024-01-02,10:03"]),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_messages_pair_the_same_oldest_or_newest_first(reading, columns, times, step):
    rows = [f"7,{time},{said}" for time, said in zip(times, SAID, strict=True)][::step]
    table = "\n".join([f"ticket_id,{columns},role,text", *rows])
    assert reading.pairs("chat.csv", table) == [("Pool?", "Yes."), ("Gym?", "No.")]
