//! What a study's log records.

use crate::{
    auth::{Role, Visibility},
    services::prelude::*,
    store::{dominion::Collection, log},
};

/// Something that happened in a study.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum StudyEvent {
    StudyCreated {
        visibility: Visibility,
    },
    /// Its name, description or visibility changed.
    StudyChanged {
        visibility: Visibility,
    },
    /// An account accepted an invitation, or stayed after handing the study over.
    MemberJoined {
        account_id: AccountId,
        role: Role,
    },
    /// An account left, or was removed. Its playtests stay.
    MemberLeft {
        account_id: AccountId,
    },
    PlaytestLogged {
        playtest_id: PlaytestId,
        score: i32,
        turns: i32,
    },
    PlaytestEdited {
        playtest_id: PlaytestId,
        score: i32,
        turns: i32,
    },
    PlaytestDeleted {
        playtest_id: PlaytestId,
    },
    /// A file was imported. Its playtests have no events of their own.
    PlaytestsImported {
        import_id: ImportId,
        playtests: usize,
    },
    ImportUndone {
        import_id: ImportId,
        playtests: usize,
    },
    FormulaPublished {
        number: i32,
    },
    /// The study was handed to this account.
    OwnerChanged {
        account_id: AccountId,
    },
}

/// Appends to a study's log, which the caller has locked. An account's own collection has no log.
pub(super) async fn record(tx: &mut Tx, caller: &Caller, collection: Collection, event: StudyEvent) -> Result<()> {
    match collection.study() {
        Some(study) => log::append(tx, study.into(), caller.actor(), &event).await,
        None => Ok(()),
    }
}
