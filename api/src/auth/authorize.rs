//! Who may do what, by role, visibility and scope. `rules` builds on it, and nothing else refuses a caller.

use herald_domain::tournament::{StaffRole, Visibility};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::caller::{Caller, Scope};
use crate::{
    clock::Time,
    error::{Error, Result, codes},
    ids::AccountId,
};

pub(super) const ONLY_PLAYERS: &str = "Only a player can do this, with the token of their seat.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Read,
    /// Act as a player, which takes a seat token.
    Play,
    /// Enter a result or log a playtest.
    Report,
    /// Check people in and enter them.
    Admit,
    /// Create, run and correct.
    Manage,
    /// What only the owner may do, and only when signed in: no API key can.
    Own,
}

/// An `organizer` manages beside the owner. A `scorekeeper` enters results, the `door` checks in and enters people,
/// and a `tester` logs playtests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Organizer,
    Scorekeeper,
    Tester,
    Door,
}

impl Role {
    /// What holds for someone with one role in a tournament and another in its season.
    pub fn stronger(self, other: Self) -> Self {
        [Self::Organizer, Self::Scorekeeper].into_iter().find(|role| [self, other].contains(role)).unwrap_or(self)
    }
}

impl From<StaffRole> for Role {
    fn from(role: StaffRole) -> Self {
        match role {
            StaffRole::Organizer => Self::Organizer,
            StaffRole::Scorekeeper => Self::Scorekeeper,
        }
    }
}

/// A stream, as one caller stands to it.
#[derive(Debug, Clone, Copy)]
pub struct Resource {
    pub noun: &'static str,
    pub id: Uuid,
    /// The tournament of a match that has one; otherwise the stream itself.
    pub root: Uuid,
    pub owner: Option<AccountId>,
    pub visibility: Visibility,
    /// The role of the caller's account.
    pub role: Option<Role>,
    /// The sequence number of the stream's last event.
    pub head: u64,
    pub created_at: Time,
}

pub fn authorize(caller: &Caller, action: Action, resource: &Resource) -> Result<()> {
    if caller.may(action, resource) {
        Ok(())
    } else if caller.may(Action::Read, resource) {
        Err(refusal(caller, action))
    } else {
        Err(Error::not_found(resource.noun))
    }
}

/// Refuses at once what nobody may do without a credential, so that the answer does not say whether the stream exists.
pub fn require_credential(caller: &Caller, action: Action) -> Result<()> {
    if *caller == Caller::Nobody && action != Action::Read { Err(refusal(caller, action)) } else { Ok(()) }
}

impl Caller {
    pub fn may(&self, action: Action, resource: &Resource) -> bool {
        let as_account = |account| match (action, resource.role) {
            (Action::Play, _) => false,
            _ if resource.owner == Some(account) => true,
            (Action::Read, Some(_)) | (Action::Admit, Some(Role::Door)) => true,
            (Action::Report, Some(Role::Scorekeeper | Role::Tester)) => true,
            (Action::Report | Action::Admit | Action::Manage, Some(Role::Organizer)) => true,
            _ => false,
        };
        (action == Action::Read && resource.visibility != Visibility::Private)
            || match self {
                Self::Nobody => false,
                Self::Herald => true,
                Self::Account { id, .. } => as_account(*id),
                Self::Seat(grant) => grant.root == resource.root && matches!(action, Action::Read | Action::Play),
                Self::Key(grant) => {
                    grant.tournament.is_none_or(|only| only == resource.root)
                        && scope_for(action).is_some_and(|needed| grant.scopes.iter().any(|&held| held >= needed))
                        && as_account(grant.account)
                }
            }
    }

    /// The caller's account, for doing `action` with its own records: creating, listing, playtests.
    pub fn account(&self, action: Action) -> Result<AccountId> {
        let owner = self.actor().account_id();
        let own = Resource {
            noun: "account",
            id: Uuid::nil(),
            root: Uuid::nil(),
            owner,
            visibility: Visibility::Private,
            role: None,
            head: 0,
            created_at: Time::UNIX_EPOCH,
        };
        owner.filter(|_| self.may(action, &own)).ok_or_else(|| refusal(self, action))
    }
}

fn scope_for(action: Action) -> Option<Scope> {
    match action {
        Action::Read => Some(Scope::Read),
        Action::Report => Some(Scope::Report),
        Action::Admit | Action::Manage => Some(Scope::Manage),
        Action::Play | Action::Own => None,
    }
}

fn refusal(caller: &Caller, action: Action) -> Error {
    let detail = match (caller, action) {
        (Caller::Nobody, _) => return Error::new(&codes::UNAUTHENTICATED, "Send a token in `Authorization: Bearer`."),
        (_, Action::Play) => ONLY_PLAYERS,
        (Caller::Seat(_), _) => "A seat token only reads and plays where it was given. This needs an account.",
        (_, Action::Own) => "Only the owner can do this, signed in with a password.",
        (Caller::Key(_), _) => "This is beyond the key's scopes, its tournament or its account's role.",
        (_, Action::Manage) => "Only the owner and organizers can do this.",
        (_, Action::Admit) => "Only the owner, organizers and the door can do this.",
        (_, Action::Report) => "Only the owner, organizers, scorekeepers and testers can do this.",
        (_, Action::Read) => "Only the owner and those whom they added can do this.",
    };
    Error::new(&codes::FORBIDDEN, detail)
}
