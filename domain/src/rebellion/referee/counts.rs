//! Sets that are known only by what the players held afterwards, and hands that staff put right.

use serde::{Deserialize, Serialize};

use super::{Fault, Hand, Holding, Impossible, Table, score::possible_scores, table::Showing};
use crate::{
    deck::{Class, Seat},
    rebellion::ROUNDS,
};

/// A row of spoils and a steal.
const MOST_GAINED_IN_A_SET: u16 = ROUNDS as u16 + 1;
/// The whole row, a steal and a discard.
const MOST_LOST_IN_A_SET: u16 = ROUNDS as u16 + 2;

/// What the players held after one set's settlement.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetCounts {
    /// By seat, with null for those who did not play the set.
    #[cfg_attr(feature = "openapi", schema(min_items = 2, max_items = 6))]
    pub cards: Vec<Option<u16>>,
    /// The set's scores by seat. They only break ties, so they may be left out.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub scores: Vec<Option<i16>>,
    /// Who rebelled, if the set ended in a rebellion.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub rebels: Vec<Seat>,
    /// The victims of those rebellions.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub victims: Vec<Seat>,
}

impl Table {
    /// Settles the set that has just started.
    pub fn count(&mut self, counts: &SetCounts) -> Result<(), Impossible> {
        self.check_by_seat(&counts.cards).map_err(|error| error.under("cards"))?;
        let held: u32 = self.circle().map(|seat| u32::from(self[seat].hand.size())).sum();
        // Someone discards in every set, unless their hand is empty.
        check_total(counts.cards.iter().flatten(), held - u32::from(!counts.cards.contains(&Some(0))))?;
        for seat in self.circle() {
            self.recount(seat, counts.cards[seat.index()].unwrap_or_default(), 1)?;
        }
        self.note_showings(&counts.scores, &counts.rebels, &counts.victims)?;
        self.eliminate();
        self.check_ties(self.circle())
    }

    /// Gives a seat the count that it has `sets` sets later.
    pub(super) fn recount(&mut self, seat: Seat, found: u16, sets: u8) -> Result<(), Impossible> {
        let held = u16::from(self[seat].hand.size());
        let least = held.saturating_sub(MOST_LOST_IN_A_SET * u16::from(sets));
        let most = held + MOST_GAINED_IN_A_SET * u16::from(sets);
        let size = u8::try_from(found).ok().filter(|_| (least..=most).contains(&found));
        let size = size.ok_or_else(|| Fault::CountOutOfReach { found, least, most }.in_list("cards", seat))?;
        self[seat].hand = Holding::counted(size);
        Ok(())
    }

    /// Notes how the latest set went for those in the circle.
    pub(super) fn note_showings(
        &mut self,
        scores: &[Option<i16>],
        rebels: &[Seat],
        victims: &[Seat],
    ) -> Result<(), Impossible> {
        if !scores.is_empty() {
            self.check_length(scores).map_err(|error| error.under("scores"))?;
        }
        for (seat, &score) in self.circle().filter_map(|seat| Some((seat, scores.get(seat.index())?.as_ref()?))) {
            if !possible_scores(self.ruleset).contains(&score) {
                return Err(Fault::ScoreOutOfReach.in_list("scores", seat));
            }
            self[seat].showing = Showing::Scored(score);
        }
        for (list, seats, showing) in [("rebels", rebels, Showing::Rebel), ("victims", victims, Showing::Victim)] {
            for &seat in seats {
                self.check_still_in(seat).map_err(|error| error.under(list))?;
                if std::mem::replace(&mut self[seat].showing, showing) != Showing::Unscored {
                    return Err(Fault::ScoreAndRebellion.at(seat).under(list));
                }
            }
        }
        Ok(())
    }

    /// Between two sets, replaces the hands by what the table really holds. That also decides who plays on.
    pub fn set_hands(&mut self, hands: &[Option<Hand>]) -> Result<(), Impossible> {
        self.check_length(hands)?;
        for class in Class::ALL {
            let most = u16::from(Hand::DEALT[class] * self.players);
            if hands.iter().flatten().map(|hand| u16::from(hand[class])).sum::<u16>() > most {
                return Err(Fault::TooManyOfClass { class, most }.into());
            }
        }
        let set = self.set;
        for (seat, hand) in self.seats().zip(hands) {
            let chair = &mut self[seat];
            let refuse = |fault: Fault| Err(fault.at(seat).under(seat));
            match hand {
                None if set == 0 && chair.out_after.is_none() => return refuse(Fault::SeatLeftOut),
                None => chair.out_after = chair.out_after.or(Some(set)),
                Some(_) if chair.has_resigned() || chair.out_after.is_some_and(|out| out < set.max(1)) => {
                    return refuse(Fault::SeatIsOut);
                }
                Some(hand) if hand.size() < ROUNDS.into() => return refuse(Fault::HandTooSmall),
                Some(hand) => (chair.hand, chair.out_after) = (Holding::exactly(*hand), None),
            }
        }
        if self.survivors().count() < 2 { Err(Fault::TooFewLeft.into()) } else { Ok(()) }
    }
}

pub(super) fn check_total<'a>(cards: impl Iterator<Item = &'a u16>, most: u32) -> Result<(), Impossible> {
    let found = cards.copied().map(u32::from).sum();
    if found > most { Err(Fault::TooManyCards { found, most }.under("cards")) } else { Ok(()) }
}
