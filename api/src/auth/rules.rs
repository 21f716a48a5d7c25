//! The rights that depend on more than a role: on a seat at a table, on hosting a game, on having written something.

use herald_domain::tournament::Visibility;
use serde::Serialize;
use uuid::Uuid;

use super::{
    authorize::{Action, ONLY_PLAYERS, Resource, Role, authorize},
    caller::Caller,
};
use crate::{
    error::{Error, Result, codes},
    ids::{AccountId, SessionId},
    texts::message,
};

/// What the caller may do besides reading, so that a page offers no button that would be refused.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Rights {
    pub report: bool,
    pub admit: bool,
    pub manage: bool,
    pub own: bool,
}

/// Who may give a command at a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OpenTo {
    /// Those who sit there.
    Players,
    /// Scorekeepers, and the table's players where the tournament lets them report.
    Reporters,
    /// The table's players and staff. Online it cannot be undone, so there a scorekeeper is not enough.
    PlayersAndStaff,
    Staff(Action),
}

/// What decides a command at a table, besides the caller's role.
pub struct AtTable {
    pub caller_sits_there: bool,
    pub is_online: bool,
    pub players_may_report: bool,
}

/// Who may give a command in a Bell game. The host always may.
#[derive(Debug, Clone, Copy)]
pub enum BellRight {
    Host,
    AnyPlayer,
    Player(Uuid),
    /// The account that a player joined with, if there is one.
    AccountOfPlayer(Option<AccountId>),
}

impl Rights {
    pub fn of(caller: &Caller, resource: &Resource) -> Self {
        let may = |action| caller.may(action, resource);
        Self {
            report: may(Action::Report),
            admit: may(Action::Admit),
            manage: may(Action::Manage),
            own: may(Action::Own),
        }
    }
}

impl Action {
    /// Staff with this right act for any entrant, and a player for themselves.
    pub fn or_as_entrant(self, caller: &Caller, tournament: Uuid, entrant: Uuid) -> Self {
        if caller.holder(tournament) == Some(entrant) { Self::Play } else { self }
    }

    /// A game for one is played by its owner, or with the token of the guest who began it.
    pub fn to_play_alone(caller: &Caller) -> Self {
        OpenTo::Reporters.action(caller)
    }

    /// Organizers invite and remove a study's testers, and only an owner everyone else.
    pub fn over_member(role: Role) -> Self {
        if role == Role::Tester { Self::Manage } else { Self::Own }
    }

    /// Anyone may leave a study. For another, this is the least that it takes: see `over_member`.
    pub fn to_remove_member(caller: &Caller, member: AccountId) -> Self {
        if caller.actor().account_id() == Some(member) { Self::Report } else { Self::Manage }
    }

    /// A playtest or an import is changed by its author, and by its study's owner and organizers.
    pub fn to_amend(caller: &Caller, author: Option<AccountId>) -> Self {
        if author == caller.actor().account_id() { Self::Report } else { Self::Manage }
    }
}

impl OpenTo {
    /// The least that it takes. `authorize_at_table` decides the rest.
    pub fn action(self, caller: &Caller) -> Action {
        match (self, caller) {
            (Self::Staff(action), _) => action,
            (Self::Players, _) | (_, Caller::Seat(_)) => Action::Play,
            (Self::Reporters | Self::PlayersAndStaff, _) => Action::Report,
        }
    }
}

/// For a caller who has been let in with `open_to.action`.
pub fn authorize_at_table(caller: &Caller, open_to: OpenTo, resource: &Resource, table: &AtTable) -> Result<()> {
    match (open_to, open_to.action(caller)) {
        (_, Action::Play) if !table.caller_sits_there => {
            Err(forbidden("This token's player does not sit at this table."))
        }
        (OpenTo::Reporters, Action::Play) if !table.players_may_report => {
            Err(forbidden("Only staff report results here."))
        }
        (OpenTo::PlayersAndStaff, Action::Report) if table.is_online => authorize(caller, Action::Manage, resource),
        _ => Ok(()),
    }
}

/// A game is hosted by whoever manages it, and by the seat token of `host_player`. `player` is the caller's own in it.
pub fn authorize_in_bell_game(
    caller: &Caller,
    right: BellRight,
    game: &Resource,
    player: Option<Uuid>,
    host_player: Option<Uuid>,
) -> Result<()> {
    let has_right = match right {
        BellRight::Host => false,
        BellRight::AnyPlayer => player.is_some(),
        BellRight::Player(this) => player == Some(this),
        BellRight::AccountOfPlayer(account) => account.is_some() && account == caller.account(Action::Own).ok(),
    };
    if has_right || (player.is_some() && player == host_player) {
        Ok(())
    } else {
        authorize(caller, Action::Manage, game)
    }
}

/// An account that has joined a private game reads it without its seat token, though it has no role.
pub fn authorize_bell_reader(caller: &Caller, game: &Resource, account_has_joined: bool) -> Result<()> {
    if account_has_joined && caller.account(Action::Read).is_ok() {
        Ok(())
    } else {
        authorize(caller, Action::Read, game)
    }
}

/// Whether the caller could read it even if it were private.
pub fn takes_part(caller: &Caller, resource: &Resource) -> bool {
    caller.may(Action::Read, &Resource { visibility: Visibility::Private, ..*resource })
}

/// Only those who take part in a study see who else does.
pub fn authorize_member_list(caller: &Caller, study: &Resource) -> Result<()> {
    if takes_part(caller, study) { Ok(()) } else { authorize(caller, Action::Report, study) }
}

/// A study that has passed to nobody is closed. It can still be read, and its testers can amend their own games.
pub fn authorize_addition(study: &Resource) -> Result<()> {
    study.owner.map(drop).ok_or_else(|| Error::new(&codes::FORBIDDEN, message!("detail.study.closed")))
}

/// Words the outcome of a check for `Action::to_amend`.
pub fn authorize_amendment<T>(checked: Result<T>, action: Action, noun: &str) -> Result<T> {
    checked.map_err(|error| match error.is(&codes::FORBIDDEN) && action == Action::Manage {
        true => forbidden(&format!("Only the owner and organizers can change another's {noun}.")),
        false => error,
    })
}

/// A webhook works for as long as its account could make it. `stream` is as that account stands to it.
pub fn may_be_sent_events(account: AccountId, stream: &Resource) -> bool {
    Caller::Account { id: account, session: SessionId::default() }.may(Action::Manage, stream)
}

/// An organizer of one tournament may have no part in its season.
pub fn may_be_sent_name(account: AccountId, stream: &Resource) -> bool {
    Caller::Account { id: account, session: SessionId::default() }.may(Action::Read, stream)
}

pub fn daily_challenge_stays() -> Error {
    Error::new(&codes::FORBIDDEN, message!("detail.challenge.daily_stays"))
}

pub fn only_players() -> Error {
    forbidden(ONLY_PLAYERS)
}

fn forbidden(detail: &str) -> Error {
    Error::new(&codes::FORBIDDEN, detail)
}
