//! Checking a game's rows against its log.

use uuid::Uuid;

use super::game::load_game;
use crate::{
    error::{Result, codes},
    store::{
        Connection,
        bell::{games, players},
    },
};

/// Each way in which what is stored differs from what the log says.
pub async fn check(connection: &mut Connection, id: Uuid) -> Result<Vec<String>> {
    let game = match load_game(connection, id).await {
        Err(error) if !error.is(&codes::UNAVAILABLE) => return Ok(vec![format!("its log does not replay: {error}")]),
        game => game?,
    };
    let mut differences = Vec::new();
    match games::get(connection, id).await {
        Ok(row) if row.status == game.status() => {}
        Ok(row) => differences.push(format!("it is listed as {:?}, but its log says {:?}", row.status, game.status())),
        Err(error) if error.is(&codes::NOT_FOUND) => differences.push("it has no row in bell_games".into()),
        Err(error) => return Err(error),
    }
    let strangers = players::names(connection, id).await?.into_keys().filter(|&player| game.seat_of(player).is_err());
    differences.extend(strangers.map(|player| format!("player {player} has a name but no seat")));
    Ok(differences)
}
