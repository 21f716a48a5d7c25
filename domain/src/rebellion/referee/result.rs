//! A match that is known only by how it ended.

use serde::{Deserialize, Serialize};

use super::{Fault, Impossible, Table, counts::check_total};
use crate::{deck::Seat, rebellion::ROUNDS};

/// How a match ended. Only `cards` is needed; the rest orders those who went out or are tied.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FinalResult {
    /// By seat, the cards held at the end or on going out.
    #[cfg_attr(feature = "openapi", schema(min_items = 2, max_items = 6))]
    pub cards: Vec<u16>,
    /// By seat, the places where they were given outright, with null for those who did not play. `cards` is then all
    /// zeros, unless they were counted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub places: Vec<Option<u8>>,
    /// By seat, the set after which the player went out, or null for those who played to the end.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub eliminated_after: Vec<Option<u8>>,
    /// By seat, the score of the last set that the player played, or null.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub scores: Vec<Option<i16>>,
    /// Those whose last set ended in their own rebellion.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub rebels: Vec<Seat>,
    /// Those whose last set ended in a rebellion against them.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub victims: Vec<Seat>,
    /// Those who resigned or walked away: in the set that `eliminated_after` gives, or else in the last.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub resigned: Vec<Seat>,
}

impl Table {
    /// Ends the match from the start of a set, skipping that set and all that follow.
    pub fn finish(&mut self, result: &FinalResult) -> Result<(), Impossible> {
        self.check_length(&result.cards).map_err(|error| error.under("cards"))?;
        if !result.eliminated_after.is_empty() {
            self.check_length(&result.eliminated_after).map_err(|error| error.under("eliminated_after"))?;
        }
        let held: u32 = self.seats().map(|seat| u32::from(self[seat].hand.size())).sum();
        let may_skip_discard = self.set > 1 && result.cards.contains(&0);
        check_total(result.cards.iter(), held - u32::from(!may_skip_discard))?;
        self.check_seats(&result.resigned).map_err(|error| error.under("resigned"))?;
        self.note_showings(&result.scores, &result.rebels, &result.victims)?;
        for seat in self.seats() {
            self.finish_seat(seat, result)?;
        }
        // The last two to play a set can go out together, but nobody plays one alone.
        let out_after = |seat| self[seat].out_after.unwrap_or(u8::MAX);
        let alone = |seat| self.seats().all(|other| other == seat || out_after(other) < out_after(seat));
        if let Some(seat) = self.circle().find(|&seat| self[seat].out_after.is_some() && alone(seat)) {
            return Err(Fault::NotOutThen.in_list("eliminated_after", seat));
        }
        self.stop();
        self.check_ties(self.circle())
    }

    fn finish_seat(&mut self, seat: Seat, result: &FinalResult) -> Result<(), Impossible> {
        let cards = result.cards[seat.index()];
        let given = result.eliminated_after.get(seat.index()).copied().flatten();
        let not_out_then = || Err(Fault::NotOutThen.in_list("eliminated_after", seat));
        let chair = self[seat];
        if chair.out_after == Some(0) && cards > 0 {
            return Err(Fault::NoShowHoldsCards.in_list("cards", seat));
        }
        if chair.out_after.is_some() {
            return if given.is_some() && given != chair.out_after {
                not_out_then()
            } else {
                self.recount(seat, cards, 0)
            };
        }
        let resigned = chair.resigns_in.is_some() || result.resigned.contains(&seat);
        let out_after = match given {
            Some(set) if !(self.set..=self.last_set).contains(&set) => return not_out_then(),
            _ if resigned => given.or(chair.resigns_in.map(|set| set.min(self.last_set))).or(Some(self.last_set)),
            Some(_) if cards >= ROUNDS.into() => return Err(Fault::NotEliminated.in_list("eliminated_after", seat)),
            // There is no elimination after the last set.
            _ => given.filter(|&set| set < self.last_set),
        };
        // A walk-away noted before any set was entered says that the player left, but not when.
        let last_played = given.filter(|_| !resigned).unwrap_or(self.last_set);
        self.recount(seat, cards, last_played + 1 - self.set)?;
        self[seat].out_after = out_after;
        self[seat].resigns_in = out_after.filter(|_| resigned);
        Ok(())
    }
}
