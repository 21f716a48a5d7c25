//! Keeping the score of a physical table.

use herald_domain::{
    deck::{Class, Seat},
    rebellion::{Command, Entry, FinalResult, SeatCard, SetCounts},
    text::Reason,
};

use super::{
    change::{Changed, Request},
    read::MatchDetail,
};
use crate::{auth::OpenTo, services::prelude::*, texts::message};

type Shown = Result<Changed<MatchDetail>>;

/// One set, whole or as far as it has come.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetEntry {
    /// Each round lists one card a seat, with null for those who are out.
    #[schema(max_items = 7)]
    pub rounds: Vec<Vec<Option<Class>>>,
    /// Each `seat` is a thief.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub steals: Vec<SeatCard>,
    #[serde(default)]
    #[schema(max_items = 6)]
    pub discards: Vec<SeatCard>,
    /// Those who resigned or walked away during the set.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub resigned: Vec<Seat>,
    /// Needed for a correction.
    pub reason: Option<Reason>,
}

/// One round.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchRoundEntry)]
pub struct RoundEntry {
    /// By seat, with null for those who are out.
    #[schema(min_items = 2, max_items = 6)]
    pub cards: Vec<Option<Class>>,
    /// Needed for a correction.
    pub reason: Option<Reason>,
}

/// A set's steals and discards, or all of them that have been made so far.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettlementEntry {
    /// Each `seat` is a thief.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub steals: Vec<SeatCard>,
    #[serde(default)]
    #[schema(max_items = 6)]
    pub discards: Vec<SeatCard>,
    /// Needed for a correction.
    pub reason: Option<Reason>,
}

/// What the players held after a set's settlement.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CountsEntry {
    /// By seat, with null for those who did not play the set.
    #[schema(min_items = 2, max_items = 6)]
    pub cards: Vec<Option<u16>>,
    /// The set's scores by seat, to break a tie.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub scores: Vec<Option<i16>>,
    /// Who rebelled, to break a tie after a rebellion.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub rebels: Vec<Seat>,
    /// Against whom.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub victims: Vec<Seat>,
    /// Those who resigned or walked away during the set.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub resigned: Vec<Seat>,
    /// Needed for a correction.
    pub reason: Option<Reason>,
}

/// How the match ended: `cards`, with what orders those who went out or are tied, or else `places`.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ResultEntry {
    /// By seat, the cards held at the end or on going out. Together they are fewer than the 20 each that were dealt.
    /// Beside `places` they may be left out, and whoever did not play has 0 or null.
    #[schema(min_items = 2, max_items = 6, example = json!([26, 17, 9]))]
    pub cards: Option<Vec<Option<u16>>>,
    /// By seat, the places (1, 1, 3), with null for those who did not play. They end a match in any mode, and stand
    /// above whatever was played or entered.
    #[schema(min_items = 2, max_items = 6)]
    pub places: Option<Vec<Option<u8>>>,
    /// By seat, the set after which the player went out, or null.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub eliminated_after: Vec<Option<u8>>,
    /// By seat, the score of the player's last set, or null.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub scores: Vec<Option<i16>>,
    /// Those whose last set ended in their own rebellion.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub rebels: Vec<Seat>,
    /// Those whose last set ended in a rebellion against them.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub victims: Vec<Seat>,
    /// Those who resigned or walked away. A correction takes back the resignation of anyone whom it leaves out.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub resigned: Vec<Seat>,
    /// Needed for a correction.
    pub reason: Option<Reason>,
}

/// Who did not turn up.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchNoShows)]
pub struct NoShows {
    /// All of them. None by default.
    #[serde(default)]
    #[schema(max_items = 6)]
    pub seats: Vec<Seat>,
    /// Needed once the match is over.
    pub reason: Option<Reason>,
}

/// Takes back the latest entry.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchUndo)]
pub struct Undo {
    /// Needed if the match is finished.
    pub reason: Option<Reason>,
}

/// Agrees with a player's report.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ReportConfirmation)]
pub struct Confirmation {
    /// The `version` of the match that you looked at.
    #[schema(maximum = 2_147_483_647)]
    pub version: u32,
}

async fn enter(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    id: MatchId,
    entry: Entry,
    reason: Option<Reason>,
) -> Shown {
    let request = Request { caller, id, once: Once::NONE, if_match, open_to: OpenTo::Reporters };
    request.show(app, |by| Ok(Command::Enter { entry: entry.clone(), reason: reason.clone(), by })).await
}

pub async fn enter_set(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    (id, set): (MatchId, u8),
    given: SetEntry,
) -> Shown {
    let SetEntry { rounds, steals, discards, resigned, reason } = given;
    enter(app, caller, if_match, id, Entry::Set { set, rounds, steals, discards, resigned }, reason).await
}

pub async fn enter_round(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    (id, set, round): (MatchId, u8, u8),
    given: RoundEntry,
) -> Shown {
    enter(app, caller, if_match, id, Entry::Round { set, round, cards: given.cards }, given.reason).await
}

pub async fn enter_settlement(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    (id, set): (MatchId, u8),
    given: SettlementEntry,
) -> Shown {
    let SettlementEntry { steals, discards, reason } = given;
    enter(app, caller, if_match, id, Entry::Settlement { set, steals, discards }, reason).await
}

pub async fn enter_counts(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    (id, set): (MatchId, u8),
    given: CountsEntry,
) -> Shown {
    let CountsEntry { cards, scores, rebels, victims, resigned, reason } = given;
    let mut counts = SetCounts::default();
    (counts.cards, counts.scores, counts.rebels, counts.victims) = (cards, scores, rebels, victims);
    enter(app, caller, if_match, id, Entry::Counts { set, counts, resigned }, reason).await
}

pub async fn enter_result(app: &App, caller: &Caller, if_match: &IfMatch, id: MatchId, given: ResultEntry) -> Shown {
    let ResultEntry { cards, places, eliminated_after, scores, rebels, victims, resigned, reason } = given;
    let mut result = FinalResult::default();
    (result.cards, result.places) = (counts_by_seat(cards, places.as_deref())?, places.unwrap_or_default());
    (result.eliminated_after, result.scores) = (eliminated_after, scores);
    (result.rebels, result.victims, result.resigned) = (rebels, victims, resigned);
    enter(app, caller, if_match, id, Entry::Result { result }, reason).await
}

/// A result keeps a count for every seat, which is 0 where there is none.
pub fn counts_by_seat(cards: Option<Vec<Option<u16>>>, places: Option<&[Option<u8>]>) -> Result<Vec<u16>> {
    let cards = match (cards, places) {
        (_, Some([])) => return Err(Error::invalid("/places", message!("detail.match.places"))),
        (None, None) => return Err(Error::new(&codes::MISSING_FIELD, message!("detail.match.result")).at("/cards")),
        (None, Some(places)) => return Ok(vec![0; places.len()]),
        (Some(cards), _) => cards,
    };
    let is_absent = |seat| places.is_some_and(|places| places.get(seat) == Some(&None));
    let count = |(seat, count): (usize, Option<u16>)| {
        let count = count.or(is_absent(seat).then_some(0));
        count.ok_or_else(|| Error::invalid(format!("/cards/{seat}"), message!("detail.match.count")))
    };
    cards.into_iter().enumerate().map(count).collect()
}

pub async fn set_no_shows(app: &App, caller: &Caller, if_match: &IfMatch, id: MatchId, given: NoShows) -> Shown {
    let request = Request { caller, id, once: Once::NONE, if_match, open_to: OpenTo::Reporters };
    request.show(app, |by| Ok(Command::NoShows { seats: given.seats.clone(), reason: given.reason.clone(), by })).await
}

pub async fn undo(app: &App, caller: &Caller, once: &Once, if_match: &IfMatch, id: MatchId, given: Undo) -> Shown {
    let request = Request { caller, id, once, if_match, open_to: OpenTo::Reporters };
    request.show(app, |by| Ok(Command::Undo { reason: given.reason.clone(), by })).await
}

pub async fn confirm(app: &App, caller: &Caller, once: &Once, id: MatchId, given: Confirmation) -> Shown {
    let request = Request { caller, id, once, if_match: &IfMatch::Absent, open_to: OpenTo::Reporters };
    request.show(app, |by| Ok(Command::Confirm { version: given.version, by })).await
}
