//! What staff do when a table has gone its own way.

use herald_domain::{
    rebellion::{Command, Entry, Hand, Mode},
    text::Reason,
};

use super::{
    change::{Changed, Request},
    read::MatchDetail,
};
use crate::{auth::OpenTo, services::prelude::*, texts::message};

type Shown = Result<Changed<MatchDetail>>;

/// How the table's players really sat.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RealSeating {
    /// Their `entrant_id`s, by seat.
    #[schema(min_items = 2, max_items = 6)]
    pub entrant_ids: Vec<Uuid>,
    /// Needed once the match is over.
    pub reason: Option<Reason>,
}

/// The set after which the match ends.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LastSet {
    #[schema(minimum = 1, maximum = 5)]
    pub set: u8,
    /// Needed once the match is over.
    pub reason: Option<Reason>,
}

/// The hands with which a set really started.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HandsEntry {
    /// By seat, with null for those who did not play it.
    #[schema(min_items = 2, max_items = 6)]
    pub hands: Vec<Option<Hand>>,
    pub reason: Reason,
}

/// Another way to keep the rest of the match.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ModeSwitch {
    /// Only `counts`.
    pub mode: Mode,
    pub reason: Reason,
}

async fn order(app: &App, caller: &Caller, if_match: &IfMatch, id: MatchId, action: Action, command: Command) -> Shown {
    let request = Request { caller, id, once: Once::NONE, if_match, open_to: OpenTo::Staff(action) };
    request.show(app, |_| Ok(command.clone())).await
}

pub async fn set_seating(app: &App, caller: &Caller, if_match: &IfMatch, id: MatchId, given: RealSeating) -> Shown {
    let command = Command::Rearrange { entrants: given.entrant_ids, reason: given.reason };
    order(app, caller, if_match, id, Action::Report, command).await
}

pub async fn set_last_set(app: &App, caller: &Caller, if_match: &IfMatch, id: MatchId, given: LastSet) -> Shown {
    let command = Command::CallTime { set: Some(given.set), reason: given.reason };
    order(app, caller, if_match, id, Action::Manage, command).await
}

pub async fn set_hands(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    (id, set): (MatchId, u8),
    given: HandsEntry,
) -> Shown {
    let command =
        Command::Enter { entry: Entry::Hands { set, hands: given.hands }, reason: Some(given.reason), by: None };
    order(app, caller, if_match, id, Action::Manage, command).await
}

pub async fn switch_mode(app: &App, caller: &Caller, if_match: &IfMatch, id: MatchId, given: ModeSwitch) -> Shown {
    if given.mode != Mode::Counts {
        return Err(Error::invalid("/mode", message!("detail.match.mode")));
    }
    order(app, caller, if_match, id, Action::Manage, Command::SwitchToCounts { reason: given.reason }).await
}
