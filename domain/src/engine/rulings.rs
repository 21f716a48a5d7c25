//! The opponent's steps and the rule version's effects, carried out on real cards.

use std::mem::discriminant;

use super::{
    Verb, advice,
    table::{Player, Resolving, Table},
};
use crate::{
    dominion::{COUNTS, Card, SCORES},
    solo::{
        Act, Happening,
        opponent::{Chance, Markers, Opponent, Step, Steps},
        piles::{CURSE, Id, Set, id_of},
    },
};

/// An act that concerns the player's cards, compiled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Deed {
    Nothing,
    Ordinary,
    Gain(Id),
    GainFromOutside(Id),
    Offer(Set),
    OfferMarkers { max_cost: u32 },
    EmbargoChoice,
    Swindle,
    RevealTop { discard: bool },
    TrashTreasure,
    NewHand,
    Trash,
    MayTrash,
    Coins(u32),
}

/// The `say` texts of the designer's versions, with the card, whether you play it, and what the text means.
const SAYINGS: [(&str, bool, &str, Deed); 9] = [
    ("Spy", false, "Discard the top card of your deck.", Deed::RevealTop { discard: true }),
    ("Spy", false, "The top card of your deck stays.", Deed::RevealTop { discard: false }),
    ("Thief", false, "If you reveal two Treasures, the dearer is trashed.", Deed::TrashTreasure),
    (
        "Pirate Ship",
        false,
        "It always attacks. If you reveal two Treasures, the dearer is trashed.",
        Deed::TrashTreasure,
    ),
    ("Minion", false, "It always chooses the new hand.", Deed::NewHand),
    ("Masquerade", false, "Trash a card from your hand.", Deed::Trash),
    ("Masquerade", true, "Draw two cards and trash one from your hand. The die's card goes to your hand.", Deed::Trash),
    ("Masquerade", true, "You may trash one more card.", Deed::MayTrash),
    ("Embargo", true, "Take two coins.", Deed::Coins(2)),
];

impl Deed {
    /// Fails with the text of a `say` that means nothing to the engine.
    pub fn of<'a>(act: &'a Act, played: Card, yours: bool, cards: &[Card]) -> Result<Self, &'a str> {
        Ok(match *act {
            Act::Say { ref en, .. } => {
                let known = SAYINGS.iter().find(|said| (said.0, said.1, said.2) == (played.name(), yours, &**en));
                known.ok_or(&**en)?.3
            }
            Act::Ordinary if !yours => Self::Ordinary,
            Act::Gain { card, outside_supply: false } => id_of(cards, card).map_or(Self::Nothing, Self::Gain),
            Act::Gain { card, .. } => id_of(cards, card).map_or(Self::Nothing, Self::GainFromOutside),
            Act::Offer { card } => Self::Offer(id_of(cards, card).into_iter().collect()),
            Act::OfferMarkers { max_cost } => Self::OfferMarkers { max_cost: max_cost.into() },
            Act::EmbargoChoice => Self::EmbargoChoice,
            Act::Swindle => Self::Swindle,
            Act::RevealTop { discard } => Self::RevealTop { discard },
            Act::TrashTreasure => Self::TrashTreasure,
            Act::NewHand => Self::NewHand,
            Act::TrashFromHand { optional: false } => Self::Trash,
            Act::TrashFromHand { optional: true } => Self::MayTrash,
            Act::Coins { coins } => Self::Coins(coins.into()),
            _ => Self::Nothing,
        })
    }

    /// Whether the two are the same part of a card. Any gain stands for any other.
    fn is_like(self, other: Self) -> bool {
        let gains = |deed| matches!(deed, Self::Gain(_) | Self::GainFromOutside(_));
        discriminant(&self) == discriminant(&other) || gains(self) && gains(other)
    }
}

impl<P: Player> Table<'_, P> {
    /// Carries out the version's effect for the card that you are playing, if it has one.
    pub fn follow_ruling(&mut self) {
        if let Some(ruling) = self.resolving.ruling {
            self.handled += 32;
            self.follow(ruling);
        }
    }

    pub fn is_ruled(&self, deed: Deed) -> bool {
        self.resolving.ruling.is_some_and(|ruling| ruling.deeds().any(|&ruled| ruled.is_like(deed)))
    }

    /// A part of the ordinary card, left to the version's effect if that has it too.
    pub fn unless_ruled(&mut self, deed: Deed) {
        if !self.is_ruled(deed) {
            self.perform(&deed);
        }
    }

    pub fn ruling_embargoes_a_marker(&self) -> bool {
        self.resolving.ruling.is_some_and(|ruling| ruling.embargoes_a_marker())
    }

    /// What stops this step 2's Attacks. `played` has the Actions of the turn just ended.
    pub fn defence(&mut self, played: Set) -> Option<Id> {
        let setup = self.setup;
        if setup.defences.is_empty() || !setup.opponent.can_attack() {
            return None;
        }
        (setup.defences & setup.durations & played).first().or_else(|| {
            let held = (setup.defences & self.hand()) - setup.durations;
            self.resolving.card = held.first()?;
            self.may_pick(Verb::Defend, held, |_, held| held.first())
        })
    }

    fn trash_treasure(&mut self) {
        let treasures = self.reveal_top(2) & self.setup.treasures;
        if let Some(dearer) = treasures.max_by_key(|&card| (self.setup.cost[card], self.setup.coins[card])) {
            self.move_revealed(Verb::Trash, dearer);
        }
        self.move_all_revealed(Verb::Discard);
    }

    fn swindle(&mut self) {
        let Some(card) = self.take_top() else { return };
        self.put(Verb::Trash, card);
        if let Some(replacement) = self.swindled_for(self.setup.card(card)) {
            self.gain(Verb::Gain, replacement);
        }
    }

    fn gains_go(&self) -> Verb {
        let rule = self.rule(self.resolving.card);
        if self.resolving.yours { rule.your_ruling_gains } else { rule.their_ruling_gains }
    }
}

impl<'a, P: Player> Steps<'a> for Table<'a, P> {
    type Deed = Deed;

    #[inline]
    fn opponent(&self) -> &'a Opponent<Deed> {
        &self.setup.opponent
    }

    #[inline]
    fn markers(&mut self) -> &mut Markers {
        &mut self.state.counts.markers
    }

    #[inline]
    fn stocked(&self) -> Set {
        self.state.counts.stocked
    }

    #[inline]
    fn embargo_tokens(&self, pile: Id) -> u32 {
        self.state.counts.embargo_tokens[pile]
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.state.counts.over
    }

    #[inline]
    fn below(&mut self, chance: Chance, bound: usize) -> usize {
        let luck = &mut self.state.luck;
        match chance {
            Chance::Marker => luck.markers.below(bound),
            Chance::StepTwo => luck.step_two.below(bound),
            Chance::DieTable => luck.die_tables.below(bound),
        }
    }

    #[inline(always)]
    fn happen(&mut self, step: Step) {
        let (setup, counts) = (self.setup, &mut self.state.counts);
        let turn = counts.turn;
        match step {
            Step::Removed(card) | Step::Taken(card) => {
                counts.removed[card] += 1;
                self.take_from_supply(card);
            }
            Step::Hit(card) => counts.attacks_suffered += u32::from(setup.opponent.attacks.has(card)),
            Step::Embargoed(pile) => counts.embargo_tokens[pile] += 1,
            Step::InteractionSkipped => counts.interaction_skipped = true,
            Step::CoinToken => counts.coin_tokens = (counts.coin_tokens + 1).min(COUNTS.end().unsigned_abs()),
            Step::Bonus(points) => {
                counts.bonus_points = counts.bonus_points.saturating_add(points).clamp(*SCORES.start(), *SCORES.end());
            }
            Step::Ended(ending) => (counts.ending, counts.over) = (Some(ending), true),
            Step::Turned(_) | Step::Rolled(_) | Step::Nothing | Step::Blocked { .. } => {}
        }
        self.tell_solo(|| step.happening(&setup.cards, turn));
    }

    fn attacked(&mut self) {
        if self.with_reaction.is_empty() {
            return;
        }
        for card in self.with_reaction & self.hand() {
            self.resolving = Resolving { card, in_place: false, ruling: None, yours: true };
            if self.may(Verb::React, card, |_| true) {
                self.tell(Verb::React, card);
                self.rule(card).reaction.into_iter().for_each(|effect| effect(self));
            }
        }
    }

    fn suffer(&mut self, card: Id) {
        let ruling = self.setup.opponent.opponent_plays(card);
        self.resolving = Resolving { card, in_place: false, ruling, yours: false };
        self.handled += 32;
        match ruling {
            Some(ruling) => self.follow(ruling),
            None => self.perform(&Deed::Ordinary),
        }
    }

    fn perform(&mut self, deed: &Deed) {
        self.handled += 8;
        match *deed {
            Deed::Nothing => {}
            Deed::Ordinary => match self.rule(self.resolving.card).against {
                Some(effect) => effect(self),
                None => self.tell_solo(|| Happening::Nothing),
            },
            Deed::Gain(card) => self.gain(self.gains_go(), card),
            Deed::GainFromOutside(card) => self.gain_from_outside(self.gains_go(), card),
            Deed::Offer(cards) => self.may_gain_one(self.gains_go(), cards),
            Deed::OfferMarkers { max_cost } => {
                let latest: Set = self.state.counts.markers.latest().collect();
                self.may_gain_one(self.gains_go(), latest & self.costing_up_to(max_cost));
            }
            Deed::EmbargoChoice => {
                let pile = self.pick(Verb::Embargo, self.setup.opponent.piles, advice::pile_to_embargo);
                self.happen(Step::Embargoed(pile.unwrap_or(CURSE)));
            }
            Deed::Swindle => self.swindle(),
            Deed::RevealTop { discard } => {
                self.reveal();
                self.move_all_revealed(if discard { Verb::Discard } else { Verb::PutOnDeck });
            }
            Deed::TrashTreasure => self.trash_treasure(),
            Deed::NewHand if self.state.hand.len() >= 5 => {
                self.discard_hand();
                self.draw(4);
            }
            Deed::NewHand => self.tell_solo(|| Happening::Nothing),
            Deed::Trash => _ = self.give(Verb::Trash, advice::least_valuable),
            Deed::MayTrash => _ = self.give_up_to(1, Verb::Trash, advice::junk),
            Deed::Coins(coins) => self.state.now.coins += coins,
        }
    }
}
