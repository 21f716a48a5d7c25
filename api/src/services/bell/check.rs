//! Compares a game's rows with its log, and builds them again.

use uuid::Uuid;

use super::game::load_game;
use crate::{
    error::Result,
    services::check::differences,
    store::{
        self, Connection, Tx,
        bell::{games, players},
    },
};

/// Each way in which what is stored differs from what the log says.
pub async fn check(connection: &mut Connection, id: Uuid) -> Result<Vec<String>> {
    let (game, row) = (load_game(connection, id).await?, games::get(connection, id).await?);
    let names = players::names(connection, id).await?;
    Ok(differences([
        ("status differs", row.status == game.status()),
        ("code differs", row.code.is_none() || !game.status().is_over()),
        ("players differ", names.into_keys().all(|player| game.seat_of(player).is_ok())),
    ]))
}

pub async fn repair(tx: &mut Tx, id: Uuid) -> Result<()> {
    let status = load_game(tx, id).await?.status();
    store::check::restore_bell_game(tx, id).await?;
    games::set_status(tx, id, status).await
}
