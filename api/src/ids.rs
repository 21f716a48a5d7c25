//! Ids. Each thing has a type of its own, so that a use case or a query cannot be handed another's id.
//!
//! A bare `Uuid` is a stream of any kind, or what `domain` names: an entrant, a player or a table.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// Hands the name of every id type to another macro.
macro_rules! with_id_types {
    ($then:ident) => {
        $then!(
            AccountId,
            BellGameId,
            ChallengeId,
            DeliveryId,
            DominionGameId,
            ImportId,
            InvitationId,
            KeyId,
            MatchId,
            ParId,
            PlaytestId,
            ReportId,
            SeasonId,
            SessionId,
            SoloSessionId,
            StudyId,
            TournamentId,
            WebhookId
        );
    };
}
pub(crate) use with_id_types;

macro_rules! define {
    ($($name:ident),+) => {
        pub const ID_TYPES: &[&str] = &[$(stringify!($name)),+];
        $(
            #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
            #[serde(transparent)]
            pub struct $name(Uuid);

            impl From<Uuid> for $name {
                fn from(id: Uuid) -> Self {
                    Self(id)
                }
            }

            impl From<$name> for Uuid {
                fn from(id: $name) -> Self {
                    id.0
                }
            }

            impl std::fmt::Display for $name {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    self.0.fmt(f)
                }
            }
        )+
    };
}

with_id_types!(define);

/// A new id. Ids made later sort later, so lists page by id.
pub fn new_id<Id: From<Uuid>>() -> Id {
    Uuid::now_v7().into()
}
