//! Merging two players who are one person, and splitting one who is two.

use herald_domain::tournament::Tournament;

use crate::{
    services::{prelude::*, tournaments::stored_summary},
    store::tournaments::entrants::{self, EntrantRow},
    texts::message,
};

/// Who else the player is.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PlayerMerge)]
pub struct Merge {
    /// The duplicate, who is gone afterwards.
    pub player_id: Uuid,
}

/// Where the player was someone else.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PlayerSplit)]
pub struct Split {
    /// Some of the player's tournaments, but not all.
    #[schema(min_items = 1, max_items = 4096)]
    pub tournament_ids: Vec<Uuid>,
}

/// The entries that count for another player now.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = MovedEntries)]
pub struct Moved {
    /// Whom they count for.
    pub player_id: Uuid,
    pub tournament_ids: Vec<Uuid>,
}

pub async fn merge(app: &App, caller: &Caller, once: &Once, id: Uuid, merge: Merge) -> Result<Done<Moved>> {
    let owner = caller.account(Action::Manage)?;
    app.once(once, async |tx| {
        let rows = lock_entries(tx, owner, &[id, merge.player_id]).await?;
        let (kept, moving): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.player_id == id);
        if kept.is_empty() {
            return Err(Error::not_found("player"));
        } else if id == merge.player_id {
            return Err(Error::invalid("/player_id", message!("detail.player.itself")));
        } else if moving.is_empty() {
            return Err(Error::invalid("/player_id", message!("detail.player.unknown")));
        }
        if let Some(row) = moving.iter().find(|row| kept.iter().any(|own| own.tournament_id == row.tournament_id)) {
            let tournament = stored_summary(tx, row.tournament_id).await?.name;
            return Err(Error::invalid("/player_id", message!("detail.player.both_entered", tournament)));
        }
        move_entries(app, tx, caller, moving, Some(id)).await
    })
    .await
}

pub async fn split(app: &App, caller: &Caller, once: &Once, id: Uuid, split: Split) -> Result<Done<Moved>> {
    let (owner, chosen) = (caller.account(Action::Manage)?, &split.tournament_ids);
    app.once(once, async |tx| {
        let rows = lock_entries(tx, owner, &[id]).await?;
        if rows.is_empty() {
            return Err(Error::not_found("player"));
        }
        if let Some(index) = chosen.iter().position(|&chosen| rows.iter().all(|row| row.tournament_id != chosen)) {
            return Err(Error::invalid(format!("/tournament_ids/{index}"), message!("detail.player.not_entered")));
        }
        let (moving, kept): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| chosen.contains(&row.tournament_id));
        if moving.is_empty() || kept.is_empty() {
            return Err(Error::invalid("/tournament_ids", message!("detail.player.some_not_all")));
        }
        move_entries(app, tx, caller, moving, None).await
    })
    .await
}

/// The players' entries in the owner's tournaments, which are then locked.
async fn lock_entries(tx: &mut Tx, owner: AccountId, players: &[Uuid]) -> Result<Vec<EntrantRow>> {
    let seen = entrants::of_players(tx, owner, players).await?;
    let locked: Vec<_> = seen.iter().map(|row| row.tournament_id).collect();
    store::streams::lock_all(tx, &locked).await?;
    let rows = entrants::of_players(tx, owner, players).await?;
    if rows.iter().all(|row| locked.binary_search(&row.tournament_id).is_ok()) {
        Ok(rows)
    } else {
        Err(Error::start_again())
    }
}

/// Gives them to a player, or with none to a new one. Each tournament's log notes it, so all that rests on one follows.
async fn move_entries(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    rows: Vec<EntrantRow>,
    to: Option<Uuid>,
) -> Result<Moved> {
    let player_id = to.unwrap_or_else(new_id);
    let tournament_ids: Vec<_> = rows.iter().map(|row| row.tournament_id).collect();
    for (row, stream) in rows.into_iter().zip(store::streams::resources(tx, &tournament_ids).await?) {
        let mut tournament = app.streams.load_locked::<Tournament>(tx, &stream).await?.edit();
        let row = EntrantRow { player_id, linked_by_name: false, linked_by_hand: to.is_some(), ..row };
        tournament.state.note_relink(row.id)?;
        entrants::save(tx, std::slice::from_ref(&row)).await?;
        tournament.rows.entrants.insert(row.id, row);
        streams::save(tx, caller.actor(), tournament).await?;
    }
    Ok(Moved { player_id, tournament_ids })
}
