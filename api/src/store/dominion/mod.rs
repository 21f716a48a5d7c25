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
    Own(Uuid),
    Study(Uuid),
}

impl Collection {
    /// A table's check lets exactly one of the two be set.
    fn of_columns(owner: Option<Uuid>, study: Option<Uuid>) -> Self {
        study.map_or(Self::Own(owner.unwrap_or_default()), Self::Study)
    }

    fn id(self) -> Uuid {
        let (Self::Own(id) | Self::Study(id)) = self;
        id
    }

    pub(super) fn owner(self) -> Option<Uuid> {
        matches!(self, Self::Own(_)).then(|| self.id())
    }

    pub fn study(self) -> Option<Uuid> {
        matches!(self, Self::Study(_)).then(|| self.id())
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
