//! Matches that no person plays.

use chrono::DateTime;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

use super::Bot;
use crate::{
    deck::{Class, Seat},
    rebellion::{
        BySeat, Hand, Impossible, Match, MatchEvent, MatchOptions, Mode, Phase, Placing, Player, Refusal, Ruleset,
        SETS, referee::Table,
    },
};

/// A repeatable series of online matches between bots.
#[derive(Debug, Clone)]
pub struct Simulation {
    /// By seat, in match 0.
    pub bots: Vec<Bot>,
    pub options: MatchOptions,
    /// Whether everyone moves one seat on with each match.
    pub rotate: bool,
    pub seed: u64,
}

impl Simulation {
    /// Match number `index` before its first move, and the generator that plays it.
    pub fn deal(&self, index: u64) -> Result<(Match, ChaCha8Rng), Refusal> {
        let player = |(id, &bot)| Player { entrant_id: Uuid::from_u128(id), bot: Some(bot) };
        let mut players: Vec<_> = (0..).zip(&self.bots).map(player).collect();
        let turns = index.checked_rem(players.len() as u64).filter(|_| self.rotate);
        players.rotate_right(turns.and_then(|turns| turns.try_into().ok()).unwrap_or(0));
        let opened = MatchEvent::Opened { mode: Mode::Online, options: self.options, players };
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(index);
        Ok((Match::open(&opened, DateTime::UNIX_EPOCH)?, rng))
    }

    /// Plays match number `index`, which depends on no other: they can be shared out among threads.
    pub fn play(&self, index: u64) -> Result<Match, Refusal> {
        let (mut game, mut rng) = self.deal(index)?;
        game.advance(DateTime::UNIX_EPOCH, &mut rng)?;
        Ok(game)
    }
}

/// Plays a whole match of random cards on the referee alone, without a log or views.
pub fn play_at_random(players: u8, rng: &mut ChaCha8Rng) -> Result<Vec<Placing>, Impossible> {
    let mut table = Table::new(players, SETS, Ruleset::FIRST)?;
    while !table.is_over() {
        table.start_set();
        while table.phase == Phase::Rounds {
            let mut cards = BySeat::default();
            table.circle().for_each(|seat| cards[seat.index()] = table[seat].hand.named().pick(rng));
            table.play(&cards[..players.into()])?;
        }
        table.draw_lots(rng, |_, hand, rng| hand.pick(rng))?;
    }
    Ok(table.placings())
}

impl Table {
    /// Finishes a settlement with blind steals, and the discards that `choose` picks.
    pub(super) fn draw_lots<R: Rng>(
        &mut self,
        rng: &mut R,
        choose: impl Fn(Seat, Hand, &mut R) -> Option<Class>,
    ) -> Result<(), Impossible> {
        for seat in self.circle() {
            if self[seat].steal_due {
                self.steal(seat, self[self[seat].left].hand.named().pick(rng))?;
            }
        }
        for seat in self.circle() {
            if self[seat].discard_due {
                self.discard(seat, choose(seat, self[seat].hand.named(), rng))?;
            }
        }
        Ok(())
    }
}
