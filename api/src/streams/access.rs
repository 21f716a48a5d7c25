//! Finds a stream for a caller, and has `auth` decide.

use uuid::Uuid;

use crate::{
    auth::{self, Action, Caller, Resource},
    error::Result,
    store::{
        Connection, Tx,
        streams::{self, Kind},
    },
};

/// The stream as a caller who may do `action` with it stands to it.
pub async fn access(
    connection: &mut Connection,
    caller: &Caller,
    action: Action,
    kind: Kind,
    id: Uuid,
) -> Result<Resource> {
    auth::require_credential(caller, action)?;
    let resource = streams::resource(connection, kind, id, caller.actor().account_id()).await?;
    auth::authorize(caller, action, &resource).map(|()| resource)
}

/// As `access`, and nobody else appends to the stream until the transaction ends.
pub async fn lock(tx: &mut Tx, caller: &Caller, action: Action, kind: Kind, id: Uuid) -> Result<Resource> {
    Ok(lock_table(tx, caller, action, None, kind, id).await?.1)
}

/// As `lock`, after locking the table's `tournament`, which it gives first.
pub async fn lock_table(
    tx: &mut Tx,
    caller: &Caller,
    action: Action,
    tournament: Option<Uuid>,
    kind: Kind,
    id: Uuid,
) -> Result<(Option<Resource>, Resource)> {
    auth::require_credential(caller, action)?;
    let account = caller.actor().account_id();
    let (tournament, resource) = match tournament {
        Some(root) => streams::lock_under(tx, root, kind, id, account).await.map(|(root, own)| (Some(root), own))?,
        None => (None, streams::lock(tx, kind, id, account).await?),
    };
    auth::authorize(caller, action, &resource).map(|()| (tournament, resource))
}
