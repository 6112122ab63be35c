import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from factloom.kb.records import GRADES


def test_no_acknowledged_verdict_is_lost_when_the_server_is_killed_under_twenty_reviewers(kb, tell, serve):
    tell({f"We have room {number}.": f"@ | have | room {number}" for number in range(400)})
    kb.review.configure(redundancy=3)
    server, url = serve()
    acknowledged, midway = [], threading.Event()

    def review(number):
        name, grade = f"reviewer {number}", GRADES[number % 4]
        try:
            while True:
                (fact,) = client.get("queue", params={"reviewer": name}).json()
                reply = client.post(
                    "verdicts", json={"reviewer": name, "votes": [{"fact": fact["id"], "grade": grade}]}
                )
                acknowledged.append((reply.json()["verdict"], fact["id"], name, grade))
                if len(acknowledged) >= 150:
                    midway.set()
        except httpx.TransportError:
            return
        finally:
            midway.set()

    kb.close()  # so that the file is next opened as after a crash
    with httpx.Client(base_url=f"{url}api/", timeout=60, trust_env=False) as client, ThreadPoolExecutor(20) as pool:
        results = pool.map(review, range(20))
        midway.wait()
        server.kill()
        list(results)
    assert len(acknowledged) >= 150 and len({name for _, _, name, _ in acknowledged}) == 20
    assert set(acknowledged) <= {(one.id, one.fact, one.reviewer, one.grade) for one in kb.verdicts()}
    assert kb._database.connection.execute("PRAGMA integrity_check").fetchone()[0] == "ok"


def test_the_server_learns_from_ten_verdicts_and_reorders_the_queue(tell, serve):
    colours = {f"It is red {number}.": f"@ | is | red {number}" for number in range(6)}
    prices = {f"Room {number} costs $9.": f"Room {number} | costs | $9" for number in range(6)}
    facts = tell(colours | prices)
    votes = [{"fact": f.id, "grade": "relevant" if f.object == "$9" else "irrelevant"} for f in facts[1:-1]]
    with httpx.Client(base_url=f"{serve()[1]}api/", timeout=60, trust_env=False) as client:
        assert client.get("queue?reviewer=a").json()[0]["object"] == "red 0"
        client.post("verdicts", json={"reviewer": "a", "votes": votes})
        while client.get("overview").json()["learning"]:
            time.sleep(0.1)
        assert client.get("queue?reviewer=a").json()[0]["object"] == "$9"
