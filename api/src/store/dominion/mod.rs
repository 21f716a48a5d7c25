//! Queries for Dominion playtests, their imports, published formulas and studies.

pub mod formulas;
pub mod imports;
pub mod playtests;
pub mod selection;
pub mod studies;

use super::prelude::*;
pub use super::raw::labels;

/// Where a playtest, an import or a formula belongs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Collection {
    /// An account's own.
    Own(AccountId),
    Study(StudyId),
}

impl Collection {
    /// A table's check lets exactly one of the two be set.
    fn of_columns(owner: Option<AccountId>, study: Option<StudyId>) -> Self {
        study.map_or(Self::Own(owner.unwrap_or_default()), Self::Study)
    }

    fn id(self) -> Uuid {
        match self {
            Self::Own(id) => id.into(),
            Self::Study(id) => id.into(),
        }
    }

    pub(super) fn owner(self) -> Option<AccountId> {
        if let Self::Own(id) = self { Some(id) } else { None }
    }

    pub fn study(self) -> Option<StudyId> {
        if let Self::Study(id) = self { Some(id) } else { None }
    }

    /// Makes imports and publications wait for each other. An account's own collection has no row to lock.
    pub async fn lock(self, tx: &mut Tx) -> Result<()> {
        diesel::select(pg_advisory_xact_lock(self.id().as_u64_pair().1.cast_signed())).run(tx).await
    }
}

/// Rule versions, players and strategies are the same in any letter case.
pub fn fold(label: &str) -> String {
    label.trim().to_lowercase()
}
