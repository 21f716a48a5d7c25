//! The base game, first edition.

use super::{PLUS, PlayOrder, Player, Rule, card};
use crate::{
    engine::{
        Mode,
        Verb::*,
        advice::{self, Advisor},
        rulings::Deed,
    },
    solo::piles::{COPPER, CURSE, Id, SILVER, Set},
};

pub(super) fn cards<P: Player>() -> &'static [Rule<P>] {
    const {
        &[
            card("Adventurer", PLUS)
                .then(|you| {
                    for _ in 0..2 {
                        let Some(treasure) = you.reveal_until(you.setup.treasures) else { break };
                        you.move_revealed(Take, treasure);
                    }
                    you.move_all_revealed(Discard);
                })
                .says(
                    "Dig through your deck for its next two Treasures and take them. Whatever you pass is discarded.",
                    "덱에서 재물 2장이 나올 때까지 넘겨 그 2장을 손에 넣습니다. 지나친 카드는 버립니다.",
                ),
            card("Bureaucrat", PLUS)
                .then(|you| you.gain(GainOnDeck, SILVER))
                .against(|you| {
                    if let Some(card) = you.pick(PutOnDeck, you.hand() & you.setup.victory, advice::least_useful) {
                        you.move_held(PutOnDeck, card);
                    }
                })
                .says(
                    "A new Silver goes on top of your deck. Its victim moves a Victory card from hand to deck.",
                    "은 1장을 얻어 덱 위에 둡니다. 공격받은 쪽은 손의 승점 카드 1장을 덱 위로 옮깁니다.",
                ),
            card("Cellar", PLUS.actions(1))
                .then(|you| {
                    let discarded = you.give_up_to(u32::MAX, Discard, |bot, hand| {
                        advice::idle(bot, hand).or_else(|| (hand.has(COPPER) && bot.is_weak(COPPER)).then_some(COPPER))
                    });
                    you.draw(discarded);
                })
                .played(PlayOrder::AfterCantrips)
                .says(
                    "Swap as much of your hand as you like: discard first, then draw as many.",
                    "손패를 원하는 만큼 바꿉니다. 먼저 버리고, 버린 만큼 뽑습니다.",
                ),
            card("Chancellor", PLUS.coins(2))
                .then(|you| {
                    let advice = |bot: &Advisor| if bot.is_late() { Mode::Done } else { Mode::DiscardDeck };
                    if you.choose(&[Mode::DiscardDeck, Mode::Done], advice) == Mode::DiscardDeck {
                        you.state.deck.move_all(&mut you.state.discard);
                    }
                })
                .says(
                    "If you like, your whole deck joins the discard pile, so the next shuffle comes sooner.",
                    "원하면 덱을 통째로 버린 더미에 합쳐 다음 섞기를 앞당깁니다.",
                ),
            card("Chapel", PLUS)
                .then(|you| _ = you.give_up_to(4, Trash, advice::junk))
                .says("Rid your hand of as many as four cards, for good.", "손패를 4장까지 골라 영영 없앱니다."),
            card("Council Room", PLUS.cards(4).buys(1))
                .against(|you| you.draw(1))
                .says("The other side draws one too.", "상대편도 1장을 뽑습니다."),
            card("Feast", PLUS)
                .then(|you| {
                    you.move_this(Trash);
                    let this = Set::only(you.resolving.card);
                    let another = |bot: &Advisor, piles: Set| advice::best_gain(bot, piles - this);
                    if let Some(card) = you.pick(Gain, you.costing_up_to(5), another) {
                        you.gain(Gain, card);
                    }
                })
                .says(
                    "It is trashed in exchange for a card priced 5 or less.",
                    "이 카드는 폐기되고, 대신 가격 5 이하 카드 1장을 얻습니다.",
                ),
            card("Festival", PLUS.actions(2).buys(1).coins(2)),
            card("Gardens", PLUS).counts(|owned| owned.all().iter().sum::<u32>() / 10).says(
                "Each full ten cards that you own make it score a point.",
                "가진 카드가 10장 찰 때마다 1점입니다.",
            ),
            card("Laboratory", PLUS.cards(2).actions(1)),
            card("Library", PLUS)
                .then(|you| {
                    while you.state.hand.len() < 7
                        && let Some(card) = you.reveal()
                    {
                        if !(you.setup.actions.has(card) && you.may(SetAside, card, |bot| !bot.can_act())) {
                            you.move_revealed(Take, card);
                        }
                    }
                    you.move_all_revealed(Discard);
                })
                .played(PlayOrder::Draw)
                .says(
                    "Fill your hand to seven. You may skip any Action that comes up, and it is discarded afterwards.",
                    "손패를 7장으로 채웁니다. 도중에 나온 액션은 건너뛸 수 있고, 건너뛴 카드는 끝나고 버립니다.",
                ),
            card("Market", PLUS.cards(1).actions(1).buys(1).coins(1)),
            card("Militia", PLUS.coins(2)).against(|you| you.give_down_to(3, Discard, advice::least_needed)).says(
                "Its victim keeps three cards and discards the rest.",
                "공격받은 쪽은 손패를 3장만 남기고 버립니다.",
            ),
            card("Mine", PLUS)
                .then(|you| {
                    let treasures = you.setup.treasures;
                    let best = |bot: &Advisor, held: Set| {
                        held.max_by_key(|&card| bot.profit(card, |cost| bot.affordable(cost + 3) & treasures))
                    };
                    let Some(card) = you.pick(Trash, you.hand() & treasures, best) else { return };
                    you.move_held(Trash, card);
                    you.gain_one(GainToHand, you.costing_up_to(you.cost(card) + 3) & treasures);
                })
                .says(
                    "Trade a Treasure that you hold for one priced at most 3 higher, which you can spend this turn.",
                    "손의 재물 1장을 폐기하고, 가격이 최대 3 높은 재물을 손으로 얻습니다.",
                ),
            card("Moat", PLUS.cards(2))
                .says("While you hold it, it can keep Attacks off.", "손에 들고 있으면 공격을 막을 수 있습니다."),
            card("Moneylender", PLUS)
                .then(|you| {
                    if you.move_held(Trash, COPPER) {
                        you.state.now.coins += 3;
                    }
                })
                .played_if(|bot, _| bot.held(COPPER) > 0)
                .says(
                    "If you hold a Copper, it is trashed and pays 3 coins.",
                    "손에 동이 있으면 1장을 폐기하고 3원을 받습니다.",
                ),
            card("Remodel", PLUS)
                .then(|you| {
                    if let Some(card) = you.give(Trash, |bot, hand| hand.max_by_key(|&card| remodelled(bot, card))) {
                        you.gain_one(Gain, you.costing_up_to(you.cost(card) + 2));
                    }
                })
                .played_if(|bot, this| bot.others(this).any(|card| remodelled(bot, card) > 0))
                .says(
                    "Trade a card that you hold for one priced at most 2 higher. The old one is trashed.",
                    "손패 1장을 폐기하고, 가격이 최대 2 높은 카드로 바꿔 얻습니다.",
                ),
            card("Smithy", PLUS.cards(3)),
            card("Spy", PLUS.cards(1).actions(1))
                .then(|you| {
                    let Some(card) = you.reveal() else { return };
                    let discard = you.may(Discard, card, |bot| bot.is_weak(card));
                    you.move_revealed(if discard { Discard } else { PutOnDeck }, card);
                })
                .against(|you| {
                    if !you.is_ruled(Deed::RevealTop { discard: true })
                        && let Some(card) = you.reveal()
                    {
                        let good = card != COPPER && (you.setup.actions | you.setup.treasures).has(card);
                        you.move_revealed(if good { Discard } else { PutOnDeck }, card);
                    }
                })
                .says(
                    "Whoever plays it sees the top card of every deck, and decides if it stays or is discarded.",
                    "사용한 쪽이 모든 덱의 맨 위 카드를 보고, 그대로 둘지 버릴지 정합니다.",
                ),
            card("Thief", PLUS).against(|you| you.unless_ruled(Deed::TrashTreasure)).says(
                "Its victim turns up two cards and loses a Treasure among them. The rest is discarded.",
                "공격받은 쪽은 덱에서 2장을 넘겨 그중 재물 1장을 잃고, 나머지는 버립니다.",
            ),
            card("Throne Room", PLUS)
                .then(|you| {
                    if let Some(card) = you.pick(Play, you.hand() & you.setup.actions, best_to_repeat) {
                        you.play_twice(card);
                    }
                })
                .played(PlayOrder::First)
                .played_if(|bot, this| !(bot.others(this) & bot.setup.actions).is_empty())
                .says(
                    "One Action that you hold is played, and then played again, at no cost in Actions.",
                    "손의 액션 1장을 액션 횟수를 쓰지 않고 연달아 두 번 사용합니다.",
                ),
            card("Village", PLUS.cards(1).actions(2)),
            card("Witch", PLUS.cards(2))
                .against(|you| you.unless_ruled(Deed::Gain(CURSE)))
                .says("Its victim gets a Curse.", "공격받은 쪽은 저주 1장을 받습니다."),
            card("Woodcutter", PLUS.buys(1).coins(2)),
            card("Workshop", PLUS)
                .then(|you| _ = you.gain_one(Gain, you.costing_up_to(4)))
                .says("A card priced 4 or less is yours for nothing.", "가격 4 이하 카드 1장을 공짜로 얻습니다."),
        ]
    }
}

fn remodelled(bot: &Advisor, card: Id) -> i32 {
    bot.profit(card, |cost| bot.affordable(cost + 2))
}

/// Another Throne Room if two more Actions are there for it, then one that gives Actions if they are short.
fn best_to_repeat(bot: &Advisor, actions: Set) -> Option<Id> {
    let held = bot.state.hand.count(actions);
    let throne = actions.filter(|&card| bot.state.in_play.cards().last() == Some(&card)).find(|_| held > 2);
    let worth = |card: Id| {
        let plus = bot.setup.plus[usize::from(card)];
        (held > 1 && !bot.can_act() && plus.actions > 0, plus.cards + plus.coins + bot.setup.cost[card])
    };
    throne.or_else(|| actions.max_by_key(|&card| worth(card)))
}
