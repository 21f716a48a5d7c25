//! Intrigue, first edition.

use super::{PLUS, PlayOrder, Player, Rule, card};
use crate::{
    engine::{
        Mode::{self, Actions, Buys, Cards, Coins},
        Verb::*,
        advice::{self, Advisor},
        rulings::Deed,
    },
    solo::piles::{COPPER, CURSE, DUCHY, ESTATE, Id, SILVER, Set},
};

pub(super) fn cards<P: Player>() -> &'static [Rule<P>] {
    const {
        &[
            card("Baron", PLUS.buys(1))
                .then(|you| {
                    if you.hand().has(ESTATE) && you.may(Discard, ESTATE, |_| true) {
                        you.move_held(Discard, ESTATE);
                        you.state.now.coins += 4;
                    } else {
                        you.gain(Gain, ESTATE);
                    }
                })
                .played_if(|bot, _| bot.held(ESTATE) > 0 || !bot.is_junk(ESTATE))
                .says(
                    "Discarding an Estate pays 4 coins. If you discard none, you get an Estate.",
                    "사유지 1장을 버리면 4원을 받습니다. 버리지 않으면 사유지 1장을 얻습니다.",
                ),
            card("Bridge", PLUS.buys(1).coins(1)).then(|you| you.state.now.discount += 1).says(
                "For the rest of the turn every price is 1 lower, down to 0.",
                "이번 턴 동안 모든 가격이 1 내려갑니다(0까지).",
            ),
            card("Conspirator", PLUS.coins(2))
                .then(|you| {
                    if you.state.now.actions_played >= 3 {
                        you.add(PLUS.cards(1).actions(1));
                    }
                })
                .played(PlayOrder::AfterCantrips)
                .says(
                    "As the turn's third Action or a later one, it also gives a card and an Action.",
                    "이번 턴의 세 번째 이후 액션이면 카드 1장과 액션 1회도 줍니다.",
                ),
            card("Coppersmith", PLUS)
                .then(|you| you.state.now.copper_bonus += 1)
                .says("Each Copper pays one more coin this turn.", "이번 턴에는 동 1장마다 1원을 더 받습니다."),
            card("Courtyard", PLUS.cards(3))
                .then(|you| _ = you.give(PutOnDeck, advice::spare))
                .says("Then one card that you hold goes back on your deck.", "그다음 손패 1장을 덱 위로 되돌립니다."),
            card("Duke", PLUS)
                .counts(|owned| owned[DUCHY])
                .says("Each Duchy that you own makes it score a point.", "가진 공작령 1장마다 1점입니다."),
            card("Great Hall", PLUS.cards(1).actions(1)).points(1),
            card("Harem", PLUS.coins(2)).points(2),
            card("Ironworks", PLUS)
                .then(|you| {
                    let Some(card) = you.gain_one(Gain, you.costing_up_to(4)) else { return };
                    let is = |kind: Set| u32::from(kind.has(card));
                    let setup = you.setup;
                    you.add(PLUS.actions(is(setup.actions)).coins(is(setup.treasures)).cards(is(setup.victory)));
                })
                .says(
                    "A card priced 4 or less is yours. An Action brings an Action, a Treasure a coin, and a Victory card a draw.",
                    "가격 4 이하 카드 1장을 얻습니다. 액션이면 액션 1회, 재물이면 1원, 승점 카드면 카드 1장이 따라옵니다.",
                ),
            card("Masquerade", PLUS.cards(2))
                .then_with_ruling(|you| {
                    you.follow_ruling();
                    you.unless_ruled(Deed::MayTrash);
                })
                .your_ruling_gains(GainToHand)
                .against(|you| {
                    you.unless_ruled(Deed::Trash);
                    you.unless_ruled(Deed::GainFromOutside(COPPER));
                })
                .says(
                    "Everyone hands a card to a neighbour. After that you may trash one that you hold.",
                    "모두가 옆 사람에게 1장씩 넘깁니다. 그 뒤 손패 1장을 폐기해도 됩니다.",
                ),
            card("Mining Village", PLUS.cards(1).actions(2))
                .then(|you| {
                    let pays = |bot: &Advisor| bot.is_late() && bot.reach(bot.money() + 2) > bot.reach(bot.money()).max(4);
                    if you.resolving.in_place && you.may(Trash, you.resolving.card, pays) {
                        you.move_this(Trash);
                        you.state.now.coins += 2;
                    }
                })
                .says("Trashing it on the spot pays 2 coins.", "그 자리에서 이 카드를 폐기하면 2원을 받습니다."),
            card("Minion", PLUS.actions(1))
                .then_with_ruling(|you| {
                    let keeps = |bot: &Advisor| bot.holds_action() || bot.money() + 2 >= bot.state.now.coins + 5;
                    let advice = |bot: &Advisor| if keeps(bot) { Coins { n: 2 } } else { Mode::NewHand };
                    match you.choose(&[Coins { n: 2 }, Mode::NewHand], advice) {
                        Mode::NewHand => {
                            you.discard_hand();
                            you.draw(4);
                            you.follow_ruling();
                        }
                        coins => you.take_bonus(coins),
                    }
                })
                .played(PlayOrder::AfterCantrips)
                .against(|you| you.unless_ruled(Deed::NewHand))
                .says(
                    "Take 2 coins, or swap your hand for four new cards. A victim who holds five or more must swap too.",
                    "2원을 받거나, 손패를 버리고 새로 4장을 뽑습니다. 뒤쪽을 고르면 손패가 5장 이상인 상대도 그렇게 합니다.",
                ),
            card("Nobles", PLUS)
                .then(|you| {
                    let modes = [Cards { n: 3 }, Actions { n: 2 }];
                    let mode = you.choose(&modes, |bot| modes[usize::from(!bot.can_act() && bot.holds_action())]);
                    you.take_bonus(mode);
                })
                .points(2)
                .played(PlayOrder::AfterCantrips)
                .says("Take either three cards or two Actions.", "카드 3장과 액션 2회 중 하나를 고릅니다."),
            card("Pawn", PLUS)
                .then(|you| {
                    let [card, action, buy, coin] = [Cards { n: 1 }, Actions { n: 1 }, Buys { n: 1 }, Coins { n: 1 }];
                    let mut modes = [card, action, buy, coin];
                    let first = you.choose(&modes, |_| card);
                    modes.sort_by_key(|&mode| mode == first);
                    let second = you.choose(&modes[..3], |bot| match first {
                        Cards { .. } if bot.holds_action() && !bot.can_act() => action,
                        Cards { .. } => coin,
                        _ => card,
                    });
                    you.take_bonus(first);
                    you.take_bonus(second);
                })
                .played(PlayOrder::AfterCantrips)
                .says(
                    "Take two different things out of a card, an Action, a buy and a coin.",
                    "카드 1장, 액션 1회, 구입 1회, 1원 가운데 서로 다른 둘을 고릅니다.",
                ),
            card("Saboteur", PLUS)
                .against(|you| {
                    if let Some(card) = you.reveal_until(you.setup.ids() - you.setup.up_to(2)) {
                        you.move_revealed(Trash, card);
                        you.may_gain_one(Gain, you.costing_up_to(you.cost(card) - 2));
                    }
                    you.move_all_revealed(Discard);
                })
                .says(
                    "Its victim loses the deck's first card priced 3 or more, and may take one at least 2 cheaper for it.",
                    "공격받은 쪽은 덱에서 처음 나오는 가격 3 이상 카드를 잃고, 대신 2 이상 싼 카드를 얻을 수 있습니다.",
                ),
            card("Scout", PLUS.actions(1))
                .then(|you| {
                    for card in you.reveal_top(4) & you.setup.victory {
                        while you.move_revealed(Take, card) {}
                    }
                    you.put_back();
                })
                .says(
                    "Of your next four cards you take the Victory cards, and sort the others back on top.",
                    "덱 위 4장 가운데 승점 카드는 손에 넣고, 나머지는 원하는 순서로 되돌립니다.",
                ),
            card("Secret Chamber", PLUS)
                .then(|you| you.state.now.coins += you.give_up_to(u32::MAX, Discard, advice::idle))
                .on_attack(|you| {
                    you.draw(2);
                    you.give_exactly(2, PutOnDeck, advice::least_needed);
                })
                .played(PlayOrder::Last)
                .says(
                    "Each card that you discard pays a coin. Held during an Attack, it lets you draw two and put two back.",
                    "버리는 카드마다 1원을 받습니다. 공격받을 때 들고 있으면 2장을 뽑고 2장을 덱 위로 되돌릴 수 있습니다.",
                ),
            card("Shanty Town", PLUS.actions(2))
                .then(|you| {
                    if (you.hand() & you.setup.actions).is_empty() {
                        you.draw(2);
                    }
                })
                .says("If you hold no Action, draw two.", "손에 액션이 없으면 2장을 뽑습니다."),
            card("Steward", PLUS)
                .then(|you| match you.choose(&[Cards { n: 2 }, Coins { n: 2 }, Mode::TrashTwo], steward) {
                    Mode::TrashTwo => _ = you.give_exactly(2, Trash, advice::least_valuable),
                    bonus => you.take_bonus(bonus),
                })
                .says(
                    "Take two cards, or take 2 coins, or trash two cards that you hold.",
                    "카드 2장, 2원, 손패 2장 폐기 가운데 하나를 고릅니다.",
                ),
            card("Swindler", PLUS.coins(2)).against(|you| you.unless_ruled(Deed::Swindle)).says(
                "Its victim's top card is trashed, and replaced by one of the same price that the attacker picks.",
                "공격받은 쪽의 덱 맨 위 카드가 폐기되고, 공격한 쪽이 고른 같은 가격의 카드로 바뀝니다.",
            ),
            card("Torturer", PLUS.cards(3))
                .against(|you| match you.choose(&[Mode::DiscardTwo, Mode::GainCurse], tortured) {
                    Mode::GainCurse => you.gain(GainToHand, CURSE),
                    _ => _ = you.give_exactly(2, Discard, advice::least_needed),
                })
                .says(
                    "Its victim picks between two discards and a Curse in hand.",
                    "공격받은 쪽은 2장 버리기와 저주를 손에 받기 중 하나를 고릅니다.",
                ),
            card("Trading Post", PLUS)
                .then(|you| {
                    if you.give_exactly(2, Trash, advice::least_valuable) == 2 {
                        you.gain(GainToHand, SILVER);
                    }
                })
                .played_if(|bot, _| bot.junk_in(&bot.state.hand) >= 2)
                .says(
                    "Two cards that you hold are trashed in exchange for a Silver in your hand.",
                    "손패 2장을 폐기하고, 대신 은 1장을 손으로 얻습니다.",
                ),
            card("Tribute", PLUS)
                .against(|you| {
                    you.reveal_top(2);
                    you.move_all_revealed(Discard);
                })
                .says(
                    "A neighbour's next two cards are discarded, and pay you in Actions, coins or cards by their types.",
                    "옆 사람의 덱 위 2장이 버려지고, 그 종류에 따라 액션, 돈, 카드를 받습니다.",
                ),
            card("Upgrade", PLUS.cards(1).actions(1))
                .then(|you| {
                    if let Some(card) = you.give(Trash, |bot, hand| hand.max_by_key(|&card| upgraded(bot, card))) {
                        you.gain_one(Gain, you.costing_up_to(you.cost(card) + 1) - you.costing_up_to(you.cost(card)));
                    }
                })
                .played(PlayOrder::AfterCantrips)
                .played_if(|bot, this| bot.others(this).any(|card| upgraded(bot, card) >= 0))
                .says(
                    "Trash a card that you hold. If there is one priced just 1 higher, you get that.",
                    "손패 1장을 폐기합니다. 가격이 딱 1 높은 카드가 있으면 그것을 얻습니다.",
                ),
            card("Wishing Well", PLUS.cards(1).actions(1))
                .then(|you| {
                    let Some(wish) = you.pick(Name, you.setup.ids(), likeliest) else { return };
                    you.tell(Name, wish);
                    let right = you.reveal() == Some(wish);
                    you.move_all_revealed(if right { Take } else { PutOnDeck });
                })
                .says("Then guess your next card, and take it if you are right.", "그다음 덱 맨 위 카드를 맞히면 손에 넣습니다."),
        ]
    }
}

fn steward(bot: &Advisor) -> Mode {
    match bot.money() {
        money if bot.junk_in(&bot.state.hand) >= 2 && bot.reach(money + 2) < 6 => Mode::TrashTwo,
        money if bot.can_act() || bot.reach(money + 2) == bot.reach(money) => Cards { n: 2 },
        _ => Coins { n: 2 },
    }
}

/// A Curse is better than discarding only when there is none, or when two good cards would go.
fn tortured(bot: &Advisor) -> Mode {
    let cheap = bot.state.hand.count(bot.dead() | Set::only(COPPER));
    if bot.state.counts.stocked.has(CURSE) && cheap > 0 { Mode::DiscardTwo } else { Mode::GainCurse }
}

fn upgraded(bot: &Advisor, card: Id) -> i32 {
    bot.profit(card, |cost| bot.affordable(cost + 1) - bot.affordable(cost))
}

fn likeliest(bot: &Advisor, among: Set) -> Option<Id> {
    let next = bot.ahead();
    bot.state.deck.known_top().or_else(|| (among & next.kinds()).max_by_key(|&card| next.count(Set::only(card))))
}
