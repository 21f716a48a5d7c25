//! The one moment of a match that its table shows: the present, or a step of the replay.

use herald_domain::{
    deck::Seat,
    rebellion::{Hand, MatchStatus, MatchView, Mode, Phase, SetReport},
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Scene<'a> {
    set: &'a SetReport,
    /// How many of the set's rounds lie revealed.
    rounds: usize,
    /// Whether the settlement is shown.
    settling: bool,
    /// In play: the next set is open, and the viewer is still looking at this one.
    interlude: bool,
    replay: Option<Replay>,
}

/// A step is named `2.5` for round 5 of set 2, and `2` for that set's settlement.
#[derive(Serialize)]
struct Replay {
    steps: Vec<String>,
    index: usize,
    /// In the order of the set's seats. Only an online match is sure of them.
    hands: Vec<Option<Hand>>,
}

impl<'a> Scene<'a> {
    /// `at` names a step of the replay, and `set` the set that a player has come to.
    pub fn of(view: &'a MatchView, at: Option<&str>, set: Option<u8>) -> Option<Self> {
        if view.status == MatchStatus::InProgress { Self::present(view, set) } else { Self::past(view, at) }
    }

    /// A player stays at a settlement until they go on, whatever is played meanwhile. Others go on with the next card.
    fn present(view: &'a MatchView, come_to: Option<u8>) -> Option<Self> {
        let is_in = |seat: Seat| view.seats.get(seat.index()).is_some_and(|seat| !seat.out && !seat.resigned);
        let you = view.you.as_ref().filter(|you| view.mode == Mode::Online && is_in(you.seat));
        let is_come_to = |set: &&SetReport| you.is_some() && come_to == Some(set.number);
        let has_sealed = you.is_some_and(|you| you.sealed.is_some());
        let has_begun = |set: &&SetReport| !set.rounds.is_empty() || has_sealed || is_come_to(set);
        let (set, interlude) = match (view.sets.iter().find(is_come_to), view.current.as_ref().filter(has_begun)) {
            (Some(settled), _) => (settled, view.current.is_some()),
            (None, Some(current)) => (current, false),
            (None, None) => match view.sets.last() {
                Some(last) => (last, view.current.is_some()),
                None => (view.current.as_ref()?, false),
            },
        };
        Some(Self { set, rounds: set.rounds.len(), settling: set.phase != Phase::Rounds, interlude, replay: None })
    }

    fn past(view: &'a MatchView, at: Option<&str>) -> Option<Self> {
        let mut steps = Vec::new();
        for set in view.sets.iter().chain(&view.current) {
            steps.extend((1..=set.rounds.len()).map(|round| (format!("{}.{round}", set.number), set, round, false)));
            if set.phase == Phase::Settled {
                steps.push((set.number.to_string(), set, set.rounds.len(), true));
            }
        }
        let index = steps.iter().position(|(name, ..)| Some(name.as_str()) == at).or(steps.len().checked_sub(1))?;
        let (_, set, rounds, settling) = steps[index];
        let hands = if settling { set.seats.iter().map(|seat| seat.hand).collect() } else { hands(view, set, rounds) };
        let replay = Replay { steps: steps.into_iter().map(|(name, ..)| name).collect(), index, hands };
        Some(Self { set, rounds, settling, interlude: false, replay: Some(replay) })
    }
}

/// What each seat of a set held after that many of its rounds.
fn hands(view: &MatchView, set: &SetReport, rounds: usize) -> Vec<Option<Hand>> {
    let before = view.sets.iter().find(|before| before.number + 1 == set.number);
    let held = |seat: Seat| {
        let mut hand = match before {
            Some(before) => before.seats.iter().find(|report| report.seat == seat)?.hand?,
            None => Hand::DEALT,
        };
        for round in &set.rounds[..rounds] {
            let card = (*round.get(seat.index())?)?;
            hand[card] = hand[card].checked_sub(1)?;
        }
        Some(hand).filter(|_| view.mode == Mode::Online)
    };
    set.seats.iter().map(|report| held(report.seat)).collect()
}
