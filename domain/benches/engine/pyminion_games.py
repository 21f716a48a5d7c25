"""pyminion's side of the engine's benchmark. It takes a request as JSON in its argument, and prints JSON."""

import json
import logging
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from pyminion.bots.bot import Bot, BotDecider
from pyminion.core import Card
from pyminion.expansions import base, intrigue
from pyminion.game import Game
from pyminion.player import Player

SETS = [base.base_set, intrigue.intrigue_set]
CARDS: dict[str, Card] = {card.name: card for card in [base.province, base.gold, base.silver, *SETS[0], *SETS[1]]}
# Herald's ids of a card's options, in pyminion's order.
OPTIONS = {
    "Baron": ["discard:Estate", "done"],
    "Minion": ["coins:2", "new_hand"],
    "Nobles": ["cards:3", "actions:2"],
    "Pawn": ["cards:1", "actions:1", "buys:1", "coins:1"],
    "Steward": ["cards:2", "coins:2", "trash_two"],
}


class OneSmithy(BotDecider):
    """Big money with one Smithy, with as little work as pyminion allows."""

    has_smithy = False

    def action_priority(self, player: Player, game: Game) -> Iterator[Card]:
        yield base.smithy

    def buy_priority(self, player: Player, game: Game) -> Iterator[Card]:
        money = player.state.money
        if money >= 8:
            yield base.province
        if money >= 6:
            yield base.gold
        if money >= 4 and not self.has_smithy:
            self.has_smithy = True
            yield base.smithy
        if money >= 3:
            yield base.silver


class Preferring(BotDecider):
    """Takes the first choice that the request prefers. Otherwise it declines if it can, or takes the first by name."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self.prefer: list[str] = request["prefer"]

    def select(self, verb: str, cards: list[Card], least: int, most: int) -> list[Card]:
        def rank(card: Card) -> int:
            choice = f"{verb}:{card.name}"
            return self.prefer.index(choice) if choice in self.prefer else len(self.prefer)

        wanted = sum(rank(card) < len(self.prefer) for card in cards)
        count = max(least, wanted if most < 0 else min(wanted, most))
        return sorted(cards, key=lambda card: (rank(card), card.name))[:count]

    def action_priority(self, player: Player, game: Game) -> Iterator[Card]:
        return (CARDS[name] for name in self.request["play"])

    def buy_priority(self, player: Player, game: Game) -> Iterator[Card]:
        for name, most in self.request["buy"]:
            card = CARDS[name]
            if card.get_cost(player, game) <= player.state.money and player.get_card_count(card) < most:
                yield card

    def binary_decision(self, *_: Any, **asked: Any) -> bool:
        match asked["card"].name:
            case "Library":
                return bool(self.select("set_aside", asked["relevant_cards"], 0, 1))
            case "Masquerade":
                return bool(self.select("trash", asked["player"].hand.cards, 0, 1))
            case "Mining Village":
                return "trash:Mining Village" in self.prefer
        # Only the second edition's Moneylender asks.
        return True

    def multiple_option_decision(self, card: Card, *_: Any, **asked: Any) -> list[int]:
        options = OPTIONS[card.name]
        return [options.index(choice) for choice in self.prefer if choice in options][: asked.get("num_choices", 1)]

    def discard_decision(self, *_: Any, **asked: Any) -> list[Card]:
        return self.select("discard", asked["valid_cards"], 0, -1)

    def trash_decision(self, *_: Any, **asked: Any) -> list[Card]:
        # The first edition's Mine is not optional.
        least = 1 if asked["card"].name == "Mine" else asked["min_num_trash"]
        return self.select("trash", asked["valid_cards"], least, asked["max_num_trash"])

    def gain_decision(self, *_: Any, **asked: Any) -> list[Card]:
        return self.select("gain_to_hand" if asked["card"].name == "Mine" else "gain", asked["valid_cards"], 1, 1)

    def topdeck_decision(self, *_: Any, **asked: Any) -> list[Card]:
        return self.select("put_on_deck", asked["valid_cards"], 1, 1)

    def name_card_decision(self, *_: Any, **asked: Any) -> list[Card]:
        return self.select("name", asked["valid_cards"], 1, 1)

    def multi_play_decision(self, *_: Any, **asked: Any) -> Card:
        return self.select("play", asked["valid_cards"], 1, 1)[0]


def speed(games: int) -> dict[str, float]:
    decider = OneSmithy()
    game = Game([Bot(decider)], [base.base_set], [base.smithy], log_stdout=False)
    turns, start = 0, time.perf_counter()
    for _ in range(games):
        decider.has_smithy = False
        turns += game.play().turns
    return {"turns_a_second": turns / (time.perf_counter() - start)}


def decks(request: dict[str, Any]) -> dict[str, list[int]]:
    """For each card, the sum over games of the copies owned at the end, and of their squares."""
    bot = Bot(Preferring(request))
    game = Game([bot], SETS, [CARDS[name] for name in request["kingdom"]], log_stdout=False)
    sums: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for _ in range(request["games"]):
        game.start()
        while bot.turns < request["turns"] and not game.is_over():
            bot.take_turn(game)
            game.card_cost_reduction = 0
        for name, copies in Counter(card.name for card in bot.get_all_cards()).items():
            sums[name][0] += copies
            sums[name][1] += copies**2
    return sums


if __name__ == "__main__":
    logging.disable()
    random.seed(1)
    asked = json.loads(sys.argv[1])
    print(json.dumps(speed(asked["timed_games"]) if "timed_games" in asked else decks(asked)))
