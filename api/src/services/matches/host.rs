//! What a match asks of the tournament that it belongs to.

use std::collections::HashMap;

use herald_domain::text::Reason;
use uuid::Uuid;

use super::Outcome;
use crate::{
    error::Result,
    store::{Connection, Tx},
};

pub async fn table_changed(
    _tx: &mut Tx,
    _tournament: Uuid,
    _outcome: &Outcome,
    _reason: Option<&Reason>,
) -> Result<()> {
    Ok(())
}

pub async fn entrant_names(_: &mut Connection, _tournament: Uuid, _entrants: &[Uuid]) -> Result<HashMap<Uuid, String>> {
    Ok(HashMap::new())
}

pub async fn players_may_report(_: &mut Connection, _tournament: Uuid) -> Result<bool> {
    Ok(false)
}
