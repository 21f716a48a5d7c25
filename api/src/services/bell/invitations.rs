//! Joining by a short code.

use std::net::IpAddr;

use chrono::TimeDelta;
use herald_domain::text::Name;

use super::{
    BellGame,
    game::StoredGame,
    players::{BellAdmission, admission, seat_person},
};
use crate::{auth::BellRight, limiter::Rate, services::prelude::*, store::bell::games};

/// Without 0, 1, I, L and O, which are mistaken for each other across a room.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 6;
const WRONG_CODES: Rate = Rate { burst: 30, interval: TimeDelta::seconds(2) };

/// Who takes the seat.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Bo"})))]
pub struct BellJoin {
    /// What the other players will see.
    pub name: Name,
}

pub(super) fn new_code() -> String {
    (0..CODE_LENGTH).map(|_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())])).collect()
}

pub async fn preview(app: &App, address: Option<IpAddr>, code: &str) -> Result<BellGame> {
    let id = find(app, &mut *app.connection().await?, address, code).await?;
    // The code stands in for a right to read.
    StoredGame::read(app, &Caller::Herald, id.into()).await?.show_to(app, &Caller::Herald).await
}

pub async fn join(
    app: &App,
    caller: &Caller,
    address: Option<IpAddr>,
    once: &Once,
    code: &str,
    join: BellJoin,
) -> Result<BellAdmission> {
    let seat = async |tx: &mut Tx| {
        let (id, player) = (find(app, tx, address, code).await?, new_id());
        let mut stored = StoredGame::lock(app, tx, &Caller::Herald, BellRight::Host, id.into()).await?;
        seat_person(tx, &mut stored, caller, player, &join.name).await?;
        Ok((id, player))
    };
    app.once_then(once, seat, async |tx, (id, player)| admission(app, tx, id.into(), Some(player)).await).await
}

/// A code is short enough to guess, so an address gets only so many wrong ones.
async fn find(app: &App, connection: &mut Connection, address: Option<IpAddr>, code: &str) -> Result<Uuid> {
    app.limiter.take("wrong codes", address, WRONG_CODES)?;
    let code = code.replace([' ', '-'], "").to_ascii_uppercase();
    let well_formed = code.len() == CODE_LENGTH && code.bytes().all(|letter| ALPHABET.contains(&letter));
    let found = if well_formed { games::by_code(connection, &code).await? } else { None };
    let id = found.ok_or_else(|| Error::not_found("code, or its game is over"))?;
    app.limiter.give_back("wrong codes", address, WRONG_CODES);
    Ok(id)
}
