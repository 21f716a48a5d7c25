//! Hashes by which an import knows a game again. They are stored, so what goes into them must never change.

use herald_domain::dominion::Playtest;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{error::Result, ids::AccountId};

/// Of a game's content. A game with no date, player, kingdom or deck is too easily matched by chance, so it is
/// the same game only when the same account logs it.
pub(super) fn of_game(game: &Playtest, author: Option<AccountId>) -> Result<i64> {
    let is_bare = game.played_at.is_none() && game.player.is_none() && game.kingdom.is_empty() && game.deck.is_empty();
    let mut kingdom: Vec<_> = game.kingdom.iter().collect();
    kingdom.sort_unstable();
    let content = (
        (game.score, game.turns, game.bonus_points, game.played_at.map(|time| time.timestamp())),
        (&game.rules, &game.player, &game.strategy, kingdom, &game.deck),
        (game.ending, game.coin_tokens, game.attacks_suffered, game.provinces_lost, &game.cards_removed),
        (&game.notes, game.misplayed),
        author.filter(|_| is_bare),
    );
    Ok(hash(&serde_json::to_vec(&content)?))
}

/// Of the id that Herald or BG Stats gave a game.
pub(super) fn of_key(key: Uuid) -> i64 {
    hash(key.as_bytes())
}

fn hash(bytes: &[u8]) -> i64 {
    i64::from_be_bytes(Sha256::digest(bytes).first_chunk().copied().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    #[test]
    fn stored_fingerprints_stay_valid() {
        let game = &herald_domain::dominion::designer_games()[7];
        assert_eq!(super::of_game(game, None).unwrap(), 8_563_244_074_756_279_112);
    }
}
