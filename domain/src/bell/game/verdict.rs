//! Closed contests, with their evidence.

use serde::Serialize;

use super::{Call, Game, Overruling, Refusal};
use crate::{
    bell::{FlipOutcome, Ranking, TimedRing},
    deck::{Class, Seat},
};

#[derive(Debug, Clone)]
pub(super) struct Closed {
    pub card: Option<Class>,
    pub ranking: Ranking,
    pub void: bool,
    pub call: Option<Call>,
    pub overrulings: Vec<Overruling>,
}

impl Closed {
    pub fn first(&self) -> Option<Seat> {
        self.overrulings.iter().rev().find_map(|overruling| overruling.first).or(self.ranking.first)
    }

    pub fn call(&self) -> Option<Call> {
        self.overrulings.iter().rev().find_map(|overruling| overruling.call).or(self.call)
    }

    pub(crate) fn add_late(&mut self, ring: TimedRing) {
        self.ranking.rings.push(ring);
        self.ranking.rings.sort_by_key(|ring| ring.seat);
    }
}

/// What a contest came to. `void`: a restart, the host's ending the game or an accidental press cancelled it.
/// `awaiting_call`: the players at a physical table have yet to say whether the bell was due.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellVerdictOutcome))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VerdictOutcome {
    Won,
    FalseAlarm,
    NoRing,
    Void,
    AwaitingCall,
}

/// One closed contest of a stored game.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellVerdict))]
#[non_exhaustive]
pub struct Verdict {
    pub contest: u32,
    /// Null at a physical table.
    pub card: Option<Class>,
    /// The table's sum with that card on it. Null during play, unless `show_sum` is on.
    pub sum: Option<u16>,
    pub outcome: VerdictOutcome,
    /// Who is first, after any overruling.
    pub first: Option<Seat>,
    /// What the judge found. Overruling never changes it.
    pub evidence: Ranking,
    /// The host's changes, oldest first.
    pub overrulings: Vec<Overruling>,
}

impl Game {
    /// The verdict on a closed contest.
    pub fn verdict(&self, contest: u32) -> Result<Verdict, Refusal> {
        let closed = self.closed(contest)?;
        let result = self.results.get(contest as usize - 1);
        let outcome = match (result.map(|result| result.outcome), closed.call()) {
            _ if closed.void => VerdictOutcome::Void,
            (Some(FlipOutcome::Won), _) | (None, Some(Call::Due)) => VerdictOutcome::Won,
            (Some(FlipOutcome::FalseAlarm), _) | (None, Some(Call::NotDue)) => VerdictOutcome::FalseAlarm,
            (Some(FlipOutcome::None), _) => VerdictOutcome::NoRing,
            (None, Some(Call::Accident)) => VerdictOutcome::Void,
            (None, None) => VerdictOutcome::AwaitingCall,
        };
        Ok(Verdict {
            contest,
            card: closed.card,
            sum: result.filter(|_| self.shows_sums()).map(|result| result.sum),
            outcome,
            first: closed.first(),
            evidence: closed.ranking.clone(),
            overrulings: closed.overrulings.clone(),
        })
    }

    /// Every verdict, oldest first.
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        (1..=self.contests_closed()).filter_map(|contest| self.verdict(contest).ok())
    }

    /// Even the sum of a card that nobody rang would tell players where the count stands.
    pub(super) fn shows_sums(&self) -> bool {
        self.options.show_sum || self.status.is_over()
    }
}
