//! Seaside, first edition.

use super::{PLUS, PlayOrder, Player, Rule, card};
use crate::{
    engine::{
        Mode,
        Verb::*,
        advice::{self, Advisor},
        rulings::Deed,
    },
    solo::{
        opponent::Steps,
        piles::{COPPER, CURSE, GOLD, Id, PROVINCE, SILVER, Set},
    },
};

pub(super) fn cards<P: Player>() -> &'static [Rule<P>] {
    const {
        &[
            card("Ambassador", PLUS)
                .then(|you| {
                    let Some(card) = you.pick(Reveal, you.hand(), advice::least_valuable) else { return };
                    you.tell(Reveal, card);
                    for _ in 0..2 {
                        let returnable = you.hand() & you.setup.opponent.piles & Set::only(card);
                        let Some(card) = you.may_pick(Return, returnable, advice::junk) else { break };
                        you.move_held(Return, card);
                    }
                })
                .against(|you| you.unless_ruled(Deed::Gain(COPPER)))
                .says(
                    "Show a card that you hold, and send as many as two of it back to the supply. Its victim gets one.",
                    "손패 1장을 보이고 같은 카드를 2장까지 공급처로 돌려보냅니다. 공격받은 쪽은 그 카드 1장을 받습니다.",
                ),
            card("Bazaar", PLUS.cards(1).actions(2).coins(1)),
            card("Caravan", PLUS.cards(1).actions(1)).next_turn(PLUS.cards(1)),
            card("Cutpurse", PLUS.coins(2))
                .against(|you| _ = you.move_held(Discard, COPPER))
                .says("A victim who holds a Copper must discard one.", "공격받은 쪽은 손에 동이 있으면 1장을 버립니다."),
            card("Embargo", PLUS)
                .then(|you| {
                    you.unless_ruled(Deed::Coins(2));
                    you.move_this(Trash);
                    if !you.ruling_embargoes_a_marker() {
                        you.unless_ruled(Deed::EmbargoChoice);
                    }
                })
                .against(|you| {
                    if !you.ruling_embargoes_a_marker() {
                        you.embargo_marker(you.setup.opponent.piles);
                    }
                })
                .says(
                    "It is trashed for 2 coins and a token on a pile. Each token there adds a Curse to every purchase from it.",
                    "이 카드를 폐기하고 2원을 받으며 더미 하나에 토큰을 놓습니다. 그 더미에서 살 때마다 토큰 수만큼 저주가 따라옵니다.",
                ),
            card("Explorer", PLUS)
                .then(|you| {
                    if you.hand().has(PROVINCE) && you.may(Reveal, PROVINCE, |_| true) {
                        you.tell(Reveal, PROVINCE);
                        you.gain(GainToHand, GOLD);
                    } else {
                        you.gain(GainToHand, SILVER);
                    }
                })
                .says(
                    "A new Silver comes to your hand, or a Gold if you show a Province.",
                    "은 1장을 손으로 얻습니다. 속주를 보이면 대신 금을 얻습니다.",
                ),
            card("Fishing Village", PLUS.actions(2).coins(1)).next_turn(PLUS.actions(1).coins(1)),
            card("Ghost Ship", PLUS.cards(2)).against(|you| you.give_down_to(3, PutOnDeck, advice::least_needed)).says(
                "Its victim keeps three cards and puts the rest back on the deck.",
                "공격받은 쪽은 손패를 3장만 남기고 덱 위로 되돌립니다.",
            ),
            card("Haven", PLUS.cards(1).actions(1))
                .then(|you| {
                    if you.give(SetAside, advice::spare).is_some() {
                        you.stay();
                    }
                })
                .at_next_turn(|you| _ = you.state.set_aside.pop().map(|card| you.put(Take, card)))
                .played(PlayOrder::AfterCantrips)
                .says("One card that you hold is saved for your next hand.", "손패 1장을 맡겨 두었다가 다음 턴에 받습니다."),
            card("Island", PLUS)
                .then(|you| {
                    you.move_this(PutOnIsland);
                    you.give(PutOnIsland, advice::least_useful);
                })
                .points(2)
                .played(PlayOrder::Last)
                .played_if(|bot, this| bot.others(this).all(|card| card == this) || bot.others(this).any(|card| bot.is_weak(card)))
                .says(
                    "It leaves your deck with one card that you hold. Both still count at the end.",
                    "손패 1장과 함께 덱에서 빠집니다. 두 장 모두 끝날 때 점수에 들어갑니다.",
                ),
            card("Lighthouse", PLUS.actions(1).coins(1))
                .next_turn(PLUS.coins(1))
                .says("It keeps Attacks off until your next turn.", "다음 턴까지 공격을 막아 줍니다."),
            card("Lookout", PLUS.actions(1))
                .then(|you| {
                    you.reveal_top(3);
                    you.give_revealed(Trash, advice::least_valuable);
                    you.give_revealed(Discard, advice::least_useful);
                    you.put_back();
                })
                .played_if(|bot, _| 3 * bot.junk_in(bot.ahead()) as usize >= bot.ahead().len())
                .says(
                    "Of your next three cards, one is trashed, one is discarded and one stays, as you decide.",
                    "덱 위 3장을 보고 폐기할 카드, 버릴 카드, 남길 카드를 하나씩 정합니다.",
                ),
            card("Merchant Ship", PLUS.coins(2)).next_turn(PLUS.coins(2)),
            card("Native Village", PLUS.actions(2))
                .then(|you| {
                    let modes = [Mode::AddToMat, Mode::TakeMat];
                    if you.choose(&modes, |bot| modes[usize::from(mat_is_ripe(bot))]) == Mode::TakeMat {
                        while let Some(card) = you.state.village_mat.pop() {
                            you.put(Take, card);
                        }
                    } else if let Some(card) = you.take_top() {
                        you.put(PutOnMat, card);
                    }
                })
                .says(
                    "Either store your next card on its mat, or take everything that is stored there.",
                    "덱 맨 위 카드를 매트에 쌓거나, 매트에 쌓인 카드를 모두 손에 넣습니다.",
                ),
            card("Navigator", PLUS.coins(2))
                .then(|you| {
                    let weak = |bot: &Advisor| {
                        let next = bot.state.revealed.cards();
                        2 * next.iter().filter(|&&card| bot.is_weak(card)).count() > next.len()
                    };
                    let modes = [Mode::PutBack, Mode::DiscardAll];
                    if !you.reveal_top(5).is_empty() && you.choose(&modes, |bot| modes[usize::from(weak(bot))]) == modes[1] {
                        you.move_all_revealed(Discard);
                    }
                    you.put_back();
                })
                .says(
                    "See your next five cards. Keep them in an order that you like, or discard all five.",
                    "덱 위 5장을 봅니다. 원하는 순서로 되돌리거나 5장을 모두 버립니다.",
                ),
            card("Outpost", PLUS)
                .then(|you| {
                    if !std::mem::replace(&mut you.state.now.outpost, true) && !you.state.counts.extra_turn {
                        you.keep_in_play();
                    }
                })
                .played(PlayOrder::Last)
                .played_if(|bot, _| !bot.state.counts.extra_turn && !bot.state.now.outpost)
                .says(
                    "Your next hand has only three cards, and you play it at once as an extra turn. Never two extra in a row.",
                    "다음 손패는 3장뿐이지만, 그 손패로 곧바로 한 턴을 더 합니다. 추가 턴은 연달아 생기지 않습니다.",
                ),
            card("Pearl Diver", PLUS.cards(1).actions(1))
                .then(|you| {
                    you.refill_deck();
                    let Some(card) = you.state.deck.look_at_bottom(&mut you.state.luck.shuffles) else { return };
                    you.tell(Reveal, card);
                    if you.may(PutOnDeck, card, |bot| !bot.is_weak(card)) {
                        you.state.deck.bottom_to_top();
                        you.tell(PutOnDeck, card);
                    }
                })
                .says(
                    "See your deck's last card, and move it to the top if you like.",
                    "덱 맨 아래 카드를 보고, 원하면 맨 위로 올립니다.",
                ),
            card("Pirate Ship", PLUS)
                .then_with_ruling(|you| {
                    let (n, ruled) = (you.state.counts.coin_tokens, you.resolving.ruling.is_some());
                    let modes = [Mode::Coins { n }, Mode::Attack];
                    let attacks = |bot: &Advisor| ruled && n < 4 && bot.reach(bot.money() + n) <= bot.reach(bot.money()).max(5);
                    match you.choose(&modes, |bot| modes[usize::from(attacks(bot))]) {
                        Mode::Attack => you.follow_ruling(),
                        coins => you.take_bonus(coins),
                    }
                })
                .against(|you| you.unless_ruled(Deed::TrashTreasure))
                .says(
                    "Take a coin for each of your coin tokens, or raid for a token: the victim loses a Treasure out of two cards.",
                    "가진 동전 토큰만큼 돈을 받거나, 토큰을 노리고 공격합니다. 공격받은 쪽은 덱 위 2장 가운데 재물 1장을 잃습니다.",
                ),
            card("Salvager", PLUS.buys(1))
                .then(|you| {
                    if let Some(card) = you.give(Trash, |bot, hand| hand.max_by_key(|&card| salvaged(bot, card))) {
                        you.state.now.coins += you.cost(card);
                    }
                })
                .played_if(|bot, this| bot.others(this).any(|card| salvaged(bot, card) >= 0))
                .says("A card that you hold is trashed, and pays its price.", "손패 1장을 폐기하고 그 가격만큼 돈을 받습니다."),
            card("Sea Hag", PLUS)
                .against(|you| {
                    if let Some(card) = you.take_top() {
                        you.put(Discard, card);
                    }
                    you.unless_ruled(Deed::Gain(CURSE));
                })
                .their_ruling_gains(GainOnDeck)
                .says(
                    "Its victim's top card is discarded, and a Curse takes its place.",
                    "공격받은 쪽의 덱 맨 위 카드가 버려지고, 그 자리에 저주가 놓입니다.",
                ),
            card("Smugglers", PLUS).says(
                "Copy one of a neighbour's gains of the last turn, if it is priced 6 or less.",
                "옆 사람이 지난 턴에 얻은 가격 6 이하 카드 하나를 따라 얻습니다.",
            ),
            card("Tactician", PLUS)
                .then(|you| {
                    if !you.state.hand.is_empty() {
                        you.discard_hand();
                        you.stay();
                    }
                })
                .next_turn(PLUS.cards(5).actions(1).buys(1))
                .played(PlayOrder::Last)
                .played_if(|bot, _| bot.reach(bot.money()) < 6 || bot.money() == bot.state.now.coins)
                .says(
                    "Give up the rest of your hand, which must be at least one card, for a larger turn.",
                    "남은 손패를 모두 버리고(1장 이상) 다음 턴을 키웁니다.",
                ),
            card("Treasure Map", PLUS)
                .then(|you| {
                    if you.move_this(Trash) & you.move_held(Trash, you.resolving.card) {
                        (0..4).for_each(|_| you.gain(GainOnDeck, GOLD));
                    }
                })
                .played_if(|bot, this| bot.held(this) >= 2)
                .says(
                    "It is trashed, and so is a second one if you hold it. A pair puts four new Golds on your deck.",
                    "이 카드를 폐기하고, 손에 한 장 더 있으면 그것도 폐기합니다. 두 장이 모이면 금 4장을 덱 위에 얻습니다.",
                ),
            card("Treasury", PLUS.cards(1).actions(1).coins(1))
                .in_clean_up(|you| {
                    if (you.state.now.bought & you.setup.victory).is_empty() && you.may(PutOnDeck, you.resolving.card, |_| true) {
                        you.move_this(PutOnDeck);
                    }
                })
                .says(
                    "After a turn in which you buy no Victory card, it may go back on your deck.",
                    "승점 카드를 사지 않은 턴이 끝나면 덱 위로 되돌릴 수 있습니다.",
                ),
            card("Warehouse", PLUS.cards(3).actions(1))
                .then(|you| _ = you.give_exactly(3, Discard, advice::least_needed))
                .played(PlayOrder::AfterCantrips)
                .says("Then three cards that you hold must be discarded.", "그다음 손패 3장을 버려야 합니다."),
            card("Wharf", PLUS.cards(2).buys(1)).next_turn(PLUS.cards(2).buys(1)),
        ]
    }
}

/// Dead cards are best left on the mat.
fn mat_is_ripe(bot: &Advisor) -> bool {
    bot.state.village_mat.cards().iter().map(|&card| bot.usefulness(card)).sum::<u32>() >= 4
}

/// What is won by selling a card: a better purchase, less the card.
fn salvaged(bot: &Advisor, card: Id) -> i32 {
    let value = |coins| bot.purchase(coins).map_or(0, |bought| bot.value(bought));
    let price = bot.setup.cost[card].saturating_sub(bot.state.now.discount);
    value(bot.money() - bot.setup.coins[card] + price) - value(bot.money()) - bot.value(card)
}
