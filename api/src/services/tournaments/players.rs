//! Which of the organizer's players each entrant is.

use std::collections::{HashMap, HashSet};

use super::log::LockedTournament;
use crate::{
    services::prelude::*,
    store::tournaments::entrants::{self, EntrantRow},
    texts::message,
};

/// The row of an entrant who is taken for a new player until [`link`] finds otherwise. A new player has their entrant's
/// id, and so the same one wherever the tournament is imported, unless the file's id was not made by a Herald.
pub(super) fn newcomer(tournament_id: Uuid, id: Uuid, name: String) -> EntrantRow {
    EntrantRow {
        tournament_id,
        id,
        player_id: if id.get_version_num() == 7 { id } else { new_id() },
        folded_name: entrants::fold(&name),
        name,
        former_names: Vec::new(),
        linked_by_name: false,
        linked_by_hand: false,
    }
}

/// Stores these entrants' rows, each as the organizer's oldest player of that name who is not in the tournament yet.
pub(super) async fn link(tx: &mut Tx, tournament: &mut LockedTournament, ids: &[Uuid]) -> Result<()> {
    let mut entered: HashSet<_> = tournament.rows.entrants.values().map(|row| row.player_id).collect();
    let mut rows: Vec<_> = ids.iter().filter_map(|id| tournament.rows.entrants.remove(id)).collect();
    let names: Vec<_> = rows.iter().map(|row| row.folded_name.clone()).collect();
    let mut known = HashMap::<_, Vec<_>>::new();
    for (name, player) in entrants::players_named(tx, tournament.access.owner.unwrap_or_default(), &names).await? {
        known.entry(name).or_default().push(player);
    }
    for row in &mut rows {
        let namesakes = known.get(&row.folded_name).map_or(&[][..], Vec::as_slice);
        if !namesakes.contains(&row.player_id)
            && let Some(player) = namesakes.iter().copied().find(|&player| entered.insert(player))
        {
            (row.player_id, row.linked_by_name, row.linked_by_hand) = (player, true, false);
        }
    }
    entrants::save(tx, &rows).await?;
    tournament.rows.entrants.extend(rows.into_iter().map(|row| (row.id, row)));
    Ok(())
}

/// As [`link`], for new entrants of whom some come with the player that they are.
pub(super) async fn link_new(
    tx: &mut Tx,
    tournament: &mut LockedTournament,
    ids: &[Uuid],
    players: &[Option<Uuid>],
) -> Result<()> {
    let given: Vec<_> = players.iter().flatten().copied().collect();
    let known = entrants::known_players(tx, tournament.access.owner.unwrap_or_default(), &given).await?;
    let mut entered: HashSet<_> = tournament.rows.entrants.values().map(|row| row.player_id).collect();
    let (mut settled, mut open) = (Vec::new(), Vec::new());
    for (index, (id, player)) in ids.iter().zip(players).enumerate() {
        let refuse = |detail| Err(Error::invalid(format!("/entrants/{index}/player_id"), detail));
        match player.zip(tournament.rows.entrants.get_mut(id)) {
            None => open.push(*id),
            Some((player, _)) if !entered.insert(player) => return refuse(message!("detail.tournament.other_entrant")),
            Some((player, _)) if !known.contains(&player) => return refuse(message!("detail.tournament.no_player")),
            Some((player, row)) => {
                row.player_id = player;
                settled.push(row.clone());
            }
        }
    }
    entrants::save(tx, &settled).await?;
    link(tx, tournament, &open).await
}

/// Makes an entrant one of the organizer's players, or with none a new one.
pub(super) async fn relink(
    tx: &mut Tx,
    tournament: &mut LockedTournament,
    entrant: Uuid,
    player: Option<Uuid>,
) -> Result<()> {
    let owner = tournament.access.owner.unwrap_or_default();
    match tournament.rows.entrants.values().find(|row| Some(row.player_id) == player) {
        Some(row) if row.id == entrant => return Ok(()),
        Some(_) => return Err(Error::invalid("/player_id", message!("detail.tournament.other_entrant"))),
        None if player.is_some() && entrants::known_players(tx, owner, player.as_slice()).await?.is_empty() => {
            return Err(Error::invalid("/player_id", message!("detail.tournament.no_player")));
        }
        None => tournament.state.note_relink(entrant)?,
    }
    let row = tournament.rows.entrants.get_mut(&entrant).ok_or_else(|| Error::not_found("entrant"))?;
    (row.player_id, row.linked_by_name, row.linked_by_hand) = (player.unwrap_or_else(new_id), false, player.is_some());
    entrants::save(tx, std::slice::from_ref(row)).await
}
