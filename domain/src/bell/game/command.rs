//! What people decide about a game, as opposed to what its clock does.

use uuid::Uuid;

use super::{BotLevel, Call, Cards, Event, Game, GameStatus, Options, Overruling, Refusal, TableCommand};
use crate::bell::referee::{MAX_PLAYERS, MIN_PLAYERS};

const MAX_OVERRULINGS: usize = 10;
const MAX_RECOUNTS: usize = 20;

/// A request that needs no clock, so any instance can decide it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// The options must be [`checked`](Options::checked).
    ChangeOptions {
        options: Options,
    },
    Join {
        player: Uuid,
        bot: Option<BotLevel>,
    },
    Leave {
        player: Uuid,
    },
    Start,
    Call {
        contest: u32,
        call: Call,
    },
    Overrule {
        contest: u32,
        overruling: Overruling,
    },
    /// Given again with other counts, it corrects them.
    End {
        cards: Option<Vec<u8>>,
    },
    Table(TableCommand),
}

impl Game {
    /// The event that carries out a command, or none if it has been carried out already.
    pub fn decide(&self, command: Command) -> Result<Option<Event>, Refusal> {
        match command {
            Command::Table(command) => self.decide_at_table(command),
            Command::ChangeOptions { .. } | Command::Join { .. } | Command::Leave { .. } | Command::End { .. }
                if self.table.is_some() =>
            {
                Err(Refusal::InTournament)
            }
            Command::ChangeOptions { options } => self.change_options(options),
            Command::Join { player, bot } => self.join(player, bot).map(Some),
            Command::Leave { player } => {
                self.seat_of(player)?;
                self.in_lobby().map(|()| Some(Event::Left { player }))
            }
            Command::Start if self.status == GameStatus::InProgress => Ok(None),
            Command::Start => self.start().map(Some),
            Command::Call { contest, call } => {
                self.needs_physical_cards()?;
                match self.closed(contest)?.call() {
                    None => Ok(Some(Event::Called { contest, call })),
                    Some(made) if made == call => Ok(None),
                    Some(_) => Err(Refusal::AlreadyCalled(contest)),
                }
            }
            Command::Overrule { contest, overruling } => self.overrule(contest, overruling),
            Command::End { cards } => self.end(cards),
        }
    }

    fn in_lobby(&self) -> Result<(), Refusal> {
        match self.status {
            GameStatus::Lobby => Ok(()),
            GameStatus::InProgress => Err(Refusal::AlreadyStarted),
            GameStatus::Finished | GameStatus::Abandoned => Err(Refusal::Over),
        }
    }

    fn needs_physical_cards(&self) -> Result<(), Refusal> {
        if self.options.cards == Cards::Physical { Ok(()) } else { Err(Refusal::NeedsPhysicalCards) }
    }

    fn change_options(&self, options: Options) -> Result<Option<Event>, Refusal> {
        self.in_lobby()?;
        if options.cards == Cards::Physical && self.people().count() < self.players.len() {
            return Err(Refusal::NeedsDealtCards);
        }
        Ok((options != self.options).then_some(Event::OptionsChanged { options }))
    }

    fn join(&self, player: Uuid, bot: Option<BotLevel>) -> Result<Event, Refusal> {
        self.in_lobby()?;
        if bot.is_some() && self.options.cards == Cards::Physical {
            return Err(Refusal::NeedsDealtCards);
        }
        if self.players.len() >= MAX_PLAYERS.into() { Err(Refusal::Full) } else { Ok(Event::Joined { player, bot }) }
    }

    fn start(&self) -> Result<Event, Refusal> {
        self.in_lobby()?;
        if self.players.len() < MIN_PLAYERS.into() {
            return Err(Refusal::TooFewPlayers);
        }
        if self.people().next().is_none() { Err(Refusal::OnlyBots) } else { Ok(Event::Started) }
    }

    /// Only who was first can change, never whether anyone was: that would change the table, and with it
    /// the sum that players saw on every later card.
    fn overrule(&self, contest: u32, overruling: Overruling) -> Result<Option<Event>, Refusal> {
        let closed = self.closed(contest)?;
        let first = closed.first().ok_or(Refusal::NobodyFirst(contest))?;
        if overruling.call.is_some() {
            self.needs_physical_cards()?;
        }
        if let Some(seat) = overruling.first.filter(|&seat| !self.has_rung(contest, seat)) {
            return Err(Refusal::DidNotRing(seat));
        }
        let overruling = Overruling {
            first: overruling.first.filter(|&seat| seat != first),
            call: overruling.call.filter(|&call| Some(call) != closed.call()),
            ..overruling
        };
        if overruling.first.is_none() && overruling.call.is_none() {
            return Ok(None);
        }
        if closed.overrulings.len() >= MAX_OVERRULINGS {
            return Err(Refusal::TooManyOverrulings(MAX_OVERRULINGS));
        }
        Ok(Some(Event::Overruled { contest, overruling }))
    }

    fn end(&self, cards: Option<Vec<u8>>) -> Result<Option<Event>, Refusal> {
        let Some(counts) = &cards else {
            return Ok((!self.status.is_over()).then_some(Event::Ended { cards }));
        };
        self.needs_physical_cards()?;
        if matches!(self.status, GameStatus::Lobby | GameStatus::Abandoned) {
            return Err(Refusal::NotStarted);
        }
        if counts.len() != self.players.len() || counts.iter().map(|&count| u32::from(count)).sum::<u32>() > 100 {
            return Err(Refusal::BadCounts(self.players.len()));
        }
        match &self.counted_cards {
            Some(counted) if counted == counts => Ok(None),
            _ if self.recounts >= MAX_RECOUNTS => Err(Refusal::TooManyRecounts(MAX_RECOUNTS)),
            _ => Ok(Some(Event::Ended { cards })),
        }
    }
}
