//! Finds a collection of playtests for a caller.

use crate::{
    auth,
    services::prelude::*,
    store::dominion::{Collection, playtests::Entry},
};

/// The study, or with none the caller's own collection.
pub(super) async fn open(
    connection: &mut Connection,
    caller: &Caller,
    action: Action,
    study: Option<StudyId>,
) -> Result<Collection> {
    match study {
        Some(id) => {
            streams::access(connection, caller, action, Kind::Study, id.into()).await.map(|_| Collection::Study(id))
        }
        None => caller.account(action).map(Collection::Own),
    }
}

/// As `open`, for an addition: a study is locked, so that its log can be written. Also answers the caller's account.
pub(super) async fn change(
    tx: &mut Tx,
    caller: &Caller,
    action: Action,
    study: Option<StudyId>,
) -> Result<(Collection, AccountId)> {
    let account = caller.account(action)?;
    let Some(id) = study else { return Ok((Collection::Own(account), account)) };
    auth::authorize_addition(&streams::lock(tx, caller, action, Kind::Study, id.into()).await?)?;
    Ok((Collection::Study(id), account))
}

/// Counts `playtests` new ones against their author's quota, and their study's.
pub(super) async fn make_room(app: &App, connection: &mut Connection, entry: Entry, playtests: usize) -> Result<()> {
    if let Some(study) = entry.collection.study() {
        quotas::take(app, connection, Quota::StudyPlaytests, study.into(), playtests).await?;
    }
    quotas::take(app, connection, Quota::Playtests, entry.author.into(), playtests).await
}

/// Lets the caller see a playtest or an import that was found by its id.
pub(super) async fn see(
    connection: &mut Connection,
    caller: &Caller,
    collection: Collection,
    noun: &str,
) -> Result<()> {
    match open(connection, caller, Action::Read, collection.study()).await {
        Ok(opened) if opened == collection => Ok(()),
        Err(error) if error.status() >= 500 => Err(error),
        _ => Err(Error::not_found(noun)),
    }
}

/// Lets the caller change one: its author may, and so may a study's owner and organizers.
pub(super) async fn amend(
    tx: &mut Tx,
    caller: &Caller,
    collection: Collection,
    author: Option<AccountId>,
    noun: &str,
) -> Result<()> {
    see(tx, caller, collection, noun).await?;
    let action = Action::to_amend(caller, author);
    let allowed = async {
        caller.account(action)?;
        match collection.study() {
            Some(id) => streams::lock(tx, caller, action, Kind::Study, id.into()).await.map(drop),
            None => Ok(()),
        }
    };
    auth::authorize_amendment(allowed.await, action, noun)
}
