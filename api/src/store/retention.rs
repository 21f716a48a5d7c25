//! Finds the games that guests began and left.

use herald_domain::{bell::GameStatus, rebellion::MatchStatus};

use super::{
    dominion_games::Status,
    prelude::*,
    schema::{bell_games, bell_players, dominion_games, events, matches, streams},
};

/// Locks up to `limit` matches and games that a guest made, that were never finished, that no account has joined,
/// and in which nothing has happened since `since`.
pub async fn lock_abandoned(tx: &mut Tx, since: Time, limit: i64) -> Result<Vec<Uuid>> {
    let log = events::table.filter(events::stream_id.eq(streams::id));
    let by_a_guest = log.filter(events::sequence.eq(1_i64)).filter(events::actor.retrieve_as_text("kind").eq("guest"));
    let is_idle = log.filter(events::sequence.eq(streams::head)).filter(events::at.lt(since));
    let open_match =
        matches::table.filter(matches::id.eq(streams::id)).filter(matches::status.ne(MatchStatus::Finished.name()));
    let open_game = bell_games::table
        .filter(bell_games::id.eq(streams::id))
        .filter(bell_games::status.ne(to_word(GameStatus::Finished)?));
    let open_solo_game = dominion_games::table
        .filter(dominion_games::id.eq(streams::id))
        .filter(dominion_games::status.ne(to_word(Status::Finished)?));
    let accounts = bell_players::table
        .filter(bell_players::game_id.eq(streams::id))
        .filter(bell_players::account_id.is_not_null());
    let query = streams::table
        .filter(streams::owner_id.is_null().and(streams::root_id.eq(streams::id)).and(streams::created_at.lt(since)))
        .filter(exists(open_match).or(exists(open_game)).or(exists(open_solo_game)))
        .filter(exists(by_a_guest).and(exists(is_idle)).and(not(exists(accounts))));
    Ok(query.select(streams::id).limit(limit).for_update().skip_locked().load(&mut **tx).await?)
}
