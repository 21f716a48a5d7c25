"""Runs each example as its reader would."""

import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

PATIENCE = 120


@pytest.fixture
def start(root, herald):
    """Starts an example. One that outlasts the test, or its patience, is killed."""
    with contextlib.ExitStack() as stack:

        def start(file, *arguments, **environment):
            is_python = file.endswith(".py")
            process = subprocess.Popen(
                [*([sys.executable] if is_python else ["node", "--import", "tsx"]), file, *arguments],
                cwd=root / "openapi/examples" / ("python" if is_python else "typescript"),
                env=os.environ | {"HERALD_TOKEN": herald.key, "NO_PROXY": "127.0.0.1"} | environment,
                stdout=subprocess.PIPE,
                text=True,
                # A script's background jobs inherit an ignored SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            timer = threading.Timer(PATIENCE, process.kill)
            timer.start()
            stack.enter_context(process)
            stack.callback(process.kill)
            stack.callback(timer.cancel)
            return process

        yield start


def output(process):
    printed = process.stdout.read()
    assert process.wait() == 0, printed
    return printed


def test_the_rebellion_bot_opens_a_match_and_plays_it_out(start):
    assert re.fullmatch(r"Match \S+: place [12], with \d+ cards\n", output(start("rebellion-bot.ts")))


def test_two_rebellion_bots_wait_for_each_other_on_the_stream(start, herald):
    match = herald.post("/v1/matches", json={"seats": [{}, {}, {"bot": "random"}], "options": {"sets": 2}}).json()
    bots = {link["seat"]: start("rebellion-bot.ts", match["id"], link["seat_token"]) for link in match["join_links"]}
    printed = {seat: output(bot) for seat, bot in bots.items()}
    placings = {one["seat"]: one for one in herald.get(f"/v1/matches/{match['id']}").json()["placings"]}
    for seat, line in printed.items():
        assert "place {place}, with {cards} cards".format(**placings[seat]) in line


def test_the_bell_client_syncs_its_clock_and_wins_due_bells(start, herald):
    options = {"countdown_ms": 0, "verdict_pause_ms": 0, "ring_window_ms": 400, "turn_limit_ms": 200}
    game = herald.post("/v1/bell/games", json={"player_name": "Idle", "options": options}).json()
    path = f"/v1/bell/games/{game['id']}"
    client = start("bell-client.ts", game["code"])
    while not any(seat["rtt_ms"] for seat in herald.get(f"{path}/live").json()["seats"]):
        assert client.poll() is None
        time.sleep(0.1)
    herald.post(f"{path}/start")

    def won():
        return [one for one in herald.get(f"{path}/verdicts").json()["items"] if one["outcome"] == "won"]

    while not won():
        assert client.poll() is None
        time.sleep(0.1)
    herald.post(f"{path}/end")
    assert "abandoned" in output(client)
    (ring,) = won()[0]["evidence"]["rings"]
    assert ring["seat"] == 1 and ring["claim_ms"] >= 140 and ring["rtt_ms"] > 0


def test_the_dominion_player_plays_a_whole_game_as_a_guest_and_with_a_key(start, herald):
    guest = output(start("dominion-player.ts", "Throne Room", "Swindler", "Masquerade", HERALD_TOKEN=""))
    assert re.search(r"\nGame \S+: -?\d+ points in \d+ turns\n$", guest)
    printed = output(start("dominion-player.ts"))
    logged = herald.get(f"/v1/dominion/playtests/{printed.split()[-1]}").json()
    assert "Game {game_id}: {deck_points} points in {turns} turns\n".format(**logged) in printed
    assert "You play Smithy." in printed
    herald.delete(f"/v1/dominion/playtests/{logged['id']}")


def test_the_logger_stores_a_game_once_though_an_answer_is_lost(start, herald):
    class LosesTheFirstAnswer(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            answer = herald.post(self.path, content=body, headers=dict(self.headers))
            keys.append(self.headers["idempotency-key"])
            if len(keys) > 1:
                self.send_response(answer.status_code)
                self.end_headers()
                self.wfile.write(answer.content)

    keys = []
    with HTTPServer(("127.0.0.1", 0), LosesTheFirstAnswer) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{proxy.server_port}"
        printed = output(start("log_playtest.py", "41", "18", "--kingdom", "Baron", "Zzyzx", HERALD_URL=url))
        proxy.shutdown()
    (stored,) = herald.get("/v1/dominion/playtests").json()["items"]
    assert len(keys) == 2
    assert f"Logged {stored['id']}: 41 points in 18 turns" in printed and "Zzyzx" in printed
    assert start("log_playtest.py", "41", "0").wait() == 1


def test_the_receiver_verifies_deliveries_and_refuses_an_unsigned_one(start, herald):
    cup = herald.post("/v1/tournaments", json={"name": "Cup", "entrants": ["하늘", "Bo"]}).json()
    receiver = start("receive_webhooks.py", cup["id"])
    url = receiver.stdout.readline().split()[-1]
    headers = {"webhook-id": "1", "webhook-timestamp": str(int(time.time())), "webhook-signature": "v1,AAAA"}
    assert httpx.post(url, json={}, headers=headers, trust_env=False).status_code == 401

    herald.post(f"/v1/tournaments/{cup['id']}/rounds")
    assert receiver.stdout.readline() == "3 tournament.round_seated\n"
    (hook,) = herald.get("/v1/webhooks").json()["items"]
    herald.post(f"/v1/webhooks/{hook['id']}/secret")
    herald.post(f"/v1/webhooks/{hook['id']}/test")
    assert receiver.stdout.readline() == "- webhook.test\n", "the old secret still verifies"

    receiver.send_signal(signal.SIGINT)
    assert output(receiver) == ""
    assert herald.get("/v1/webhooks").json()["items"] == []


def test_the_chat_bot_announces_each_round_and_the_winner_of_a_seasons_tournaments(start, herald):
    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            said.put(json.loads(self.rfile.read(int(self.headers["content-length"])))["text"])
            self.send_response(204)
            self.end_headers()

    def heard(count):
        return {said.get(timeout=PATIENCE) for _ in range(count)}

    said = queue.Queue()
    season = herald.post("/v1/seasons", json={"name": "2027", "defaults": {"mode": "counts"}}).json()["id"]
    with HTTPServer(("127.0.0.1", 0), Chat) as chat:
        threading.Thread(target=chat.serve_forever, daemon=True).start()
        bot = start("chat_bot.py", season, CHAT_URL=f"http://127.0.0.1:{chat.server_port}")
        assert bot.stdout.readline().startswith("Listening")
        for name, game, rounds in [("January", "rebellion", 2), ("February", "bell", 1)]:
            new = {"name": name, "game": game, "season_id": season, "entrants": ["하늘", "Bo"]}
            cup = herald.post("/v1/tournaments", json=new | {"stages": [{"kind": "swiss", "rounds": rounds}]}).json()
            path = f"/v1/tournaments/{cup['id']}/rounds"
            for number in range(1, rounds + 1):
                seated = [seat["name"] for seat in herald.post(path).json()["tables"][0]["seats"]]
                assert heard(1) == {f"{name}: round {number} is seated\n  Table 1: {', '.join(seated)}"}
                result, cards = f"{path}/{number}/tables/1/result", [21 if one == "하늘" else 14 for one in seated]
                herald.put(result, json={"cards": cards})
                news = {f"{name}: round {number} is over"} | ({f"{name}: won by 하늘"} if number == rounds else set())
                assert heard(len(news)) == news
        herald.put(result, json={"cards": cards[::-1], "reason": "Misread"}, headers={"if-match": "*"})
        assert heard(1) == {"February: won by Bo, after a correction"}
        chat.shutdown()
    assert len(herald.get("/v1/webhooks").json()["items"]) == 1
