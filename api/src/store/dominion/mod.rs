//! Queries for Dominion playtests, their imports, published formulas and studies.

pub mod formulas;
pub mod imports;
pub mod invitations;
pub mod labels;
pub mod playtests;
pub mod selection;
pub mod studies;

use diesel::sql_types::BigInt;
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{Tx, sql::statement};
use crate::error::Result;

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

    fn owner(self) -> Option<Uuid> {
        matches!(self, Self::Own(_)).then(|| self.id())
    }

    pub fn study(self) -> Option<Uuid> {
        matches!(self, Self::Study(_)).then(|| self.id())
    }

    /// Makes imports and publications wait for each other. An account's own collection has no row to lock.
    pub async fn lock(self, tx: &mut Tx) -> Result<()> {
        let key = self.id().as_u64_pair().1.cast_signed();
        statement("SELECT pg_advisory_xact_lock(?)").bind::<BigInt>(key).execute(&mut **tx).await?;
        Ok(())
    }
}

/// Rule versions, players and strategies are the same in any letter case.
pub fn fold(label: &str) -> String {
    label.trim().to_lowercase()
}
