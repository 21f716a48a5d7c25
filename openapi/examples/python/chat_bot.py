"""Announces each round and each winner of a season: HERALD_TOKEN=<API key> python chat_bot.py <season id>

It prints each message, and also posts it as {"text": ...} to CHAT_URL if that is set. One webhook covers all the
season's tournaments, and it asks for names, so the bot reads nothing from Herald.
It listens on loopback, so Herald must run on this machine with --allow-private-webhooks.
"""

import os
import sys
import uuid
from typing import Any

import httpx
from receive_webhooks import listen

TYPES = ["round_seated", "round_reseated", "round_ended", "tournament_decided"]
# Deliveries can come out of order, and a correction can change a winner. This has the last word on each tournament.
decided_at: dict[str, int] = {}


def word(data: Any) -> str | None:
    def named(ids: list[str]) -> str:
        # Someone who has been erased since has no name.
        return ", ".join(data["names"].get(one, "?") for one in ids)

    match data.get("event"):
        case {"type": "round_seated" | "round_reseated" as kind, "seating": seating}:
            lines = [f"round {seating['round']} is seated{' again' if kind == 'round_reseated' else ''}"]
            lines += [f"  Table {table['number']}: {named(table['entrant_ids'])}" for table in seating["tables"]]
            lines += [f"  Bye: {named(seating['byes'])}"] if seating["byes"] else []
            return "\n".join(lines)
        case {"type": "round_ended", "round": number}:
            return f"round {number} is over"
        case {"type": "tournament_decided", "winners": winners}:
            before = decided_at.get(data["tournament_id"], 0)
            if data["sequence"] >= before:
                decided_at[data["tournament_id"]] = data["sequence"]
                return f"won by {named(winners)}{', after a correction' if 0 < before < data['sequence'] else ''}"
    return None


def announce(delivery: Any) -> None:
    data = delivery["data"]
    if news := word(data):
        text = f"{data['names'][data['tournament_id']]}: {news}"
        if url := os.environ.get("CHAT_URL"):
            # If the chat is down this raises, and Herald sends the event again.
            httpx.post(url, json={"text": text}).raise_for_status()
        print(text, flush=True)


if __name__ == "__main__":
    listen(announce, season_id=uuid.UUID(sys.argv[1]), names=True, event_types=[f"tournament.{one}" for one in TYPES])
