//! What online moves do: sealing, the reveal, insights and clocks.

use chrono::{DateTime, Utc};

use super::{Match, MatchEvent, Refusal, StandIn, StandInMove};
use crate::{
    deck::{Class, Seat},
    rebellion::{BySeat, Fault, Hand, Insight, Mode, Phase, SeatCard, referee::SCHOLARS_FOR_INSIGHT},
};

#[derive(Debug, Clone)]
pub struct Online {
    pub sealed: BySeat<Option<Class>>,
    /// When each seat's time to move started.
    pub clocks: BySeat<DateTime<Utc>>,
    /// Who sees their neighbour's card in this round.
    pub spies: BySeat<bool>,
    /// The neighbour's hand that each has seen in this set, and after which round.
    pub seen: BySeat<Option<(u8, Hand)>>,
    pub stand_in_moves: Vec<StandInMove>,
    /// Who has made a move of their own.
    pub came: BySeat<bool>,
    /// How often each seat's time has run out since its last move.
    pub timeouts: BySeat<u8>,
}

impl Online {
    pub fn new(at: DateTime<Utc>) -> Self {
        Self {
            sealed: [None; _],
            clocks: [at; _],
            spies: [false; _],
            seen: [None; _],
            stand_in_moves: Vec::new(),
            came: [false; _],
            timeouts: [0; _],
        }
    }
}

impl Match {
    pub(super) fn play(&mut self, event: &MatchEvent, at: DateTime<Utc>) -> Result<(), Refusal> {
        if self.live().is_none() {
            return Err(if self.mode == Mode::Online { Refusal::Over } else { Refusal::WrongMode(self.mode) });
        }
        match *event {
            MatchEvent::Sealed { set, round, seat, card: Some(card), stand_in } => {
                self.begin_move(seat, set, Some(round), card, stand_in)?;
                self.seal(seat, card, at)?;
            }
            MatchEvent::Discarded { set, seat, card: Some(card), stand_in } => {
                self.begin_move(seat, set, None, card, stand_in)?;
                self.table.discard(seat, Some(card))?;
                self.sheet.page(set)?.discards.push(SeatCard { seat, card: Some(card) });
            }
            MatchEvent::Stolen { set, seat, card: card @ Some(_) } if set == self.table.set => {
                self.table.steal(seat, card).map_err(|error| error.in_set(set))?;
                self.sheet.page(set)?.steals.push(SeatCard { seat, card });
            }
            _ => return Err(Refusal::BadLog),
        }
        if let Some(online) =
            self.online.as_mut().filter(|_| self.table.phase == Phase::Settled && !self.table.is_over())
        {
            self.table.start_set();
            (online.seen, online.clocks) = ([None; _], [at; _]);
        }
        Ok(())
    }

    /// Makes a change that may alter who plays the round. If it does, everyone chooses a card again, against the
    /// neighbour that they now have. So they do in a match that had been ended, which showed the sealed cards.
    pub(super) fn rearrange(
        &mut self,
        at: DateTime<Utc>,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let before = self.table;
        change(self)?;
        let starts_again = before.is_over() || !before.circle().eq(self.table.circle());
        if let Some(online) = self.online.as_mut().filter(|_| starts_again) {
            (online.sealed, online.clocks) = ([None; _], [at; _]);
        }
        Ok(())
    }

    /// Checks a move in full, and marks it if Herald made it.
    fn begin_move(
        &mut self,
        seat: Seat,
        set: u8,
        round: Option<u8>,
        card: Class,
        stand_in: Option<StandIn>,
    ) -> Result<(), Refusal> {
        if (set, round) != (self.table.set, self.next_round()) {
            return Err(Refusal::WrongRound);
        }
        if !self.awaits(seat) {
            return Err(Refusal::NotYourTurn);
        }
        if !self.table[seat].hand.may_hold(card) {
            let error = Fault::CardNotHeld(card).at(seat).in_set(set);
            return Err(match round {
                Some(round) => error.in_round(round).under("card").into(),
                None => error.under("discard").into(),
            });
        }
        let online = self.online.as_mut().ok_or(Refusal::BadLog)?;
        match stand_in {
            Some(reason) => {
                online.stand_in_moves.push(StandInMove { set, round, seat, reason });
                online.timeouts[seat.index()] = online.timeouts[seat.index()].saturating_add(1);
            }
            None => (online.came[seat.index()], online.timeouts[seat.index()]) = (true, 0),
        }
        Ok(())
    }

    fn seal(&mut self, seat: Seat, card: Class, at: DateTime<Utc>) -> Result<(), Refusal> {
        let (online, before) = (self.online.as_mut().ok_or(Refusal::BadLog)?, self.table);
        online.sealed[seat.index()] = Some(card);
        if online.spies[before[seat].right.index()] {
            online.clocks[before[seat].right.index()] = at;
        }
        if before.circle().any(|seat| online.sealed[seat.index()].is_none()) {
            return Ok(());
        }
        let cards = std::mem::take(&mut online.sealed)[..self.players.len()].to_vec();
        self.table.play(&cards)?;
        (online.spies, online.clocks) = ([false; _], [at; _]);
        for seat in before.circle().filter(|seat| cards[seat.index()] == Some(Class::Scholar)) {
            if self.table.played(seat, Class::Scholar) != SCHOLARS_FOR_INSIGHT {
                continue;
            }
            let left = before[seat].left;
            match (self.options.insight, cards[left.index()]) {
                (Insight::Hand, Some(revealed)) => {
                    // The hand at the reveal, before a settlement that this round may have set off.
                    let mut hand = before[left].hand.named();
                    hand[revealed] -= 1;
                    online.seen[seat.index()] = Some((self.table.rounds, hand));
                }
                _ => online.spies[seat.index()] = self.table.phase == Phase::Rounds,
            }
        }
        if before.circle().all(|seat| online.spies[seat.index()]) {
            online.spies = [false; _];
        }
        self.sheet.page(before.set)?.rounds.push(cards);
        Ok(())
    }
}
