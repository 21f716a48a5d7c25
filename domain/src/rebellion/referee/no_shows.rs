//! Players who did not turn up, and results that are given as places.

use serde::{Deserialize, Serialize};

use super::{Fault, FinalResult, Hand, Holding, Impossible, Phase, Table, counts::check_total};
use crate::deck::Seat;

/// A player who forfeits by not turning up. They take the last place, and the others are ranked without them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NoShow {
    pub seat: Seat,
    /// The last set in which cards are played for the empty seat: 0 for none, and null for all.
    #[cfg_attr(feature = "openapi", schema(maximum = 5))]
    pub after_set: Option<u8>,
}

impl Table {
    /// Notes the no-shows at a table that has just been dealt.
    pub fn leave_out(&mut self, no_shows: &[NoShow]) -> Result<(), Impossible> {
        self.check_seats(&Vec::from_iter(no_shows.iter().map(|no_show| no_show.seat)))?;
        for &NoShow { seat, after_set } in no_shows {
            let chair = &mut self[seat];
            chair.forfeited = true;
            if after_set == Some(0) {
                (chair.hand, chair.out_after) = (Holding::default(), after_set);
            } else {
                chair.resigns_in = after_set;
            }
        }
        Ok(())
    }

    /// Those who turned up.
    pub fn present(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| !self[seat].forfeited)
    }

    /// Ends the match wherever it stands.
    pub fn stop(&mut self) {
        (self.set, self.phase) = (self.last_set, Phase::Settled);
    }

    /// Ends the match with the result's places, whatever has been played.
    pub fn award(&mut self, result: &FinalResult) -> Result<(), Impossible> {
        let FinalResult { cards, places, eliminated_after, scores, rebels, victims, resigned } = result;
        self.check_length(places).map_err(|error| error.under("places"))?;
        self.check_length(cards).map_err(|error| error.under("cards"))?;
        if eliminated_after.len() + scores.len() + rebels.len() + victims.len() + resigned.len() > 0 {
            return Err(Fault::PlacesAndTieBreaks.under("places"));
        }
        check_total(cards.iter(), u32::from(Hand::DEALT.size()) * u32::from(self.players))?;
        for (seat, (&place, &cards)) in self.seats().zip(places.iter().zip(cards)) {
            let above = places.iter().flatten().filter(|&&other| Some(other) < place).count();
            if place.is_some_and(|place| usize::from(place) != above + 1) {
                return Err(Fault::NotRanked.in_list("places", seat));
            }
            if place.is_none() && cards > 0 {
                return Err(Fault::NoShowHoldsCards.in_list("cards", seat));
            }
            let chair = &mut self[seat];
            (chair.place, chair.forfeited) = (place, place.is_none());
            (chair.hand, chair.loot) = (Holding::counted(cards.try_into().unwrap_or(u8::MAX)), Holding::default());
        }
        self.stop();
        Ok(())
    }
}
