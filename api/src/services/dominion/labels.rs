//! What a collection's games can be filtered by.

use serde::Serialize;
use uuid::Uuid;

use super::access;
use crate::{
    app::App,
    auth::{Action, Caller},
    error::Result,
    store::dominion::labels::in_use,
};

/// A rule version, a player or a strategy.
#[derive(Debug, Serialize)]
pub struct Label {
    /// The playtest's field that holds it.
    pub field: String,
    pub name: String,
    pub games: i64,
}

/// The most used come first.
pub async fn labels(app: &App, caller: &Caller, study: Option<Uuid>) -> Result<Vec<Label>> {
    let connection = &mut *app.connection().await?;
    let collection = access::open(connection, caller, Action::Read, study).await?;
    let rows = in_use(connection, collection).await?;
    Ok(rows.into_iter().map(|(field, name, games)| Label { field, name, games }).collect())
}
