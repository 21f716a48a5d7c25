"""Logs a solo game of Dominion: HERALD_TOKEN=<API key> python log_playtest.py 41 18 --rules SR091121b"""

import argparse
import os
import sys
import time
import uuid

import httpx
from herald_client import AuthenticatedClient
from herald_client.api.playtests import log_playtest
from herald_client.models import Playtest, Problem, StoredPlaytest
from herald_client.types import UNSET, Unset

TRIES = 5


def log(client: AuthenticatedClient, playtest: Playtest, study: uuid.UUID | Unset) -> StoredPlaytest:
    # Every try has the same key, so the game is stored once even if an answer is lost.
    key = str(uuid.uuid4())
    for attempt in range(TRIES):
        wait = 2.0**attempt
        try:
            answer = log_playtest.sync_detailed(client=client, body=playtest, study_id=study, idempotency_key=key)
        except httpx.TransportError as error:
            print(f"No answer: {error}", file=sys.stderr)
        else:
            if isinstance(answer.parsed, StoredPlaytest):
                return answer.parsed
            if isinstance(answer.parsed, Problem) and answer.status_code < 500 and answer.status_code != 429:
                sys.exit(f"{answer.parsed.code}: {answer.parsed.detail}")
            wait = float(answer.headers.get("retry-after", wait))
        time.sleep(wait)
    sys.exit(f"Herald did not take the game in {TRIES} tries.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("score", type=int)
    parser.add_argument("turns", type=int)
    parser.add_argument("--rules", default=UNSET)
    parser.add_argument("--kingdom", nargs="+", default=UNSET)
    parser.add_argument("--study", type=uuid.UUID, default=UNSET)
    args = parser.parse_args()

    url = os.environ.get("HERALD_URL", "http://127.0.0.1:8080")
    client = AuthenticatedClient(url, token=os.environ["HERALD_TOKEN"], timeout=httpx.Timeout(30))
    playtest = Playtest(score=args.score, turns=args.turns, rules=args.rules, kingdom=args.kingdom)
    stored = log(client, playtest, args.study)
    print(f"Logged {stored.id}: {stored.score} points in {stored.turns} turns")
    for warning in stored.warnings:
        print(f"Warning: {warning.message}")


if __name__ == "__main__":
    main()
