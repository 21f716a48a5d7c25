//! Ids. Each kind of log has a type of its own, so that a use case cannot be handed another's id.

use uuid::Uuid;

macro_rules! id_types {
    ($($name:ident),+) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    )+};
}

id_types!(BellGameId, DominionGameId, MatchId, SeasonId, SoloSessionId, TournamentId);

/// A new id. Ids made later sort later, so lists page by id.
pub fn new_id() -> Uuid {
    Uuid::now_v7()
}
