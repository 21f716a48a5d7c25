//! Who makes a request.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::{Error, codes},
    ids::{AccountId, KeyId, SessionId},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Caller {
    Nobody,
    Account {
        id: AccountId,
        session: SessionId,
    },
    Seat(SeatGrant),
    Key(KeyGrant),
    /// Herald itself, in a job or for someone whom a service has let in by a code. No request is ever this.
    Herald,
}

/// Names a credential without its secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Credential {
    Session(SessionId),
    Seat(Uuid),
    Key(KeyId),
}

pub fn invalid_token() -> Error {
    Error::new(&codes::INVALID_TOKEN, "The token is unknown, has expired or was revoked.")
}

/// A seat token acts for one player in one tournament, casual match or Bell game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SeatGrant {
    pub token: Uuid,
    pub root: Uuid,
    /// The entrant or player.
    pub holder: Uuid,
}

/// An API key does what its account may, as far as its scopes go.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KeyGrant {
    pub id: KeyId,
    pub account: AccountId,
    pub scopes: Vec<Scope>,
    pub tournament: Option<Uuid>,
}

/// What an API key may do: `read` sees, `report` also enters results and logs playtests, and `manage` also creates
/// and runs tournaments, games and studies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Read,
    Report,
    Manage,
}

/// Who caused an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Actor {
    /// Herald itself: a deadline, a bot or a draw.
    Herald,
    /// Someone with no credential, such as a player who follows a link.
    Guest,
    Account {
        account_id: AccountId,
    },
    Key {
        account_id: AccountId,
        key_id: KeyId,
    },
    /// A player, by their seat token.
    Seat {
        holder_id: Uuid,
    },
}

impl Actor {
    pub fn account_id(self) -> Option<AccountId> {
        match self {
            Self::Account { account_id } | Self::Key { account_id, .. } => Some(account_id),
            Self::Herald | Self::Guest | Self::Seat { .. } => None,
        }
    }
}

impl Caller {
    pub fn actor(&self) -> Actor {
        match self {
            Self::Nobody => Actor::Guest,
            Self::Herald => Actor::Herald,
            Self::Account { id, .. } => Actor::Account { account_id: *id },
            Self::Seat(grant) => Actor::Seat { holder_id: grant.holder },
            Self::Key(grant) => Actor::Key { account_id: grant.account, key_id: grant.id },
        }
    }

    /// The player whom the caller acts for under `root`, if it bears a seat token from there.
    pub fn holder(&self, root: Uuid) -> Option<Uuid> {
        match self {
            Self::Seat(grant) if grant.root == root => Some(grant.holder),
            _ => None,
        }
    }

    pub fn session(&self) -> Option<SessionId> {
        match self {
            Self::Account { session, .. } => Some(*session),
            _ => None,
        }
    }

    pub fn key(&self) -> Option<KeyId> {
        match self {
            Self::Key(grant) => Some(grant.id),
            _ => None,
        }
    }

    pub fn credential(&self) -> Option<Credential> {
        match self {
            Self::Nobody | Self::Herald => None,
            Self::Account { session, .. } => Some(Credential::Session(*session)),
            Self::Seat(grant) => Some(Credential::Seat(grant.token)),
            Self::Key(grant) => Some(Credential::Key(grant.id)),
        }
    }
}
