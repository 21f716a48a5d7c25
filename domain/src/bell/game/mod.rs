//! A stored game: the sum of its events. Nothing here depends on time.

mod command;
mod event;
mod options;
mod refusal;
mod stats;
mod table;
mod verdict;
mod view;

pub use command::Command;
pub use event::{Call, Event, Overruling};
pub use options::{BotLevel, Cards, Flips, Options};
pub use refusal::Refusal;
use serde::{Deserialize, Serialize};
pub use stats::{Reaction, SeatStats};
use table::Table;
pub use table::{EnteredResult, Placing, TableCommand, TableEvent, TableSeat, TableTerms, TableView, WaitingReport};
use uuid::Uuid;
use verdict::Closed;
pub use verdict::{Verdict, VerdictOutcome};
pub use view::{GameView, OpenContest, SeatView};

use super::{FlipRecord, FlipResult, Ranking, Record, TimedRing, referee::Referee, replay::play};
use crate::deck::{Class, Seat};

/// A physical table has no last card, so this ends its game.
const MAX_CONTESTS: usize = 500;

/// Where a game stands. It is `abandoned` when the host ends it before its cards do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellGameStatus))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameStatus {
    Lobby,
    InProgress,
    Finished,
    Abandoned,
}

impl GameStatus {
    pub const fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Abandoned)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Player {
    pub id: Uuid,
    pub bot: Option<BotLevel>,
}

/// A game of Palace Bell, rebuilt from its log. Contests are numbered from 1; with dealt cards, each card has one.
#[derive(Debug, Clone)]
pub struct Game {
    version: u32,
    options: Options,
    status: GameStatus,
    players: Vec<Player>,
    closed: Vec<Closed>,
    open_card: Option<Class>,
    /// Always the result of refereeing `closed` and `open_card` from the start.
    referee: Referee,
    results: Vec<FlipResult>,
    counted_cards: Option<Vec<u8>>,
    recounts: usize,
    ended_early: bool,
    /// Set for a table of a tournament.
    table: Option<Table>,
}

impl Game {
    /// Rebuilds a game from its whole log, which starts with [`Event::Created`].
    pub fn replay<'a>(events: impl IntoIterator<Item = &'a Event>) -> Result<Self, Refusal> {
        let mut events = events.into_iter();
        let Some(&Event::Created { options }) = events.next() else { return Err(Refusal::OutOfPlace) };
        let mut game = Self {
            version: 1,
            options,
            status: GameStatus::Lobby,
            players: Vec::new(),
            closed: Vec::new(),
            open_card: None,
            referee: Referee::new(0, false),
            results: Vec::new(),
            counted_cards: None,
            recounts: 0,
            ended_early: false,
            table: None,
        };
        events.try_for_each(|event| game.apply(event))?;
        Ok(game)
    }

    /// Takes in the next event of the log.
    pub fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        self.check_at_table(event)?;
        match event {
            Event::Created { .. } => return Err(Refusal::OutOfPlace),
            Event::Table(event) => self.apply_at_table(event)?,
            &Event::OptionsChanged { options } => self.options = options,
            &Event::Joined { player, bot } => self.players.push(Player { id: player, bot }),
            Event::Left { player } => self.players.retain(|seated| seated.id != *player),
            Event::Started => {
                self.status = GameStatus::InProgress;
                self.referee_again()?;
            }
            &Event::Flipped { card } => {
                if self.status != GameStatus::InProgress || self.open_card.replace(card).is_some() {
                    return Err(Refusal::OutOfPlace);
                }
                let flip = play(&mut self.referee, FlipRecord { card, rung_by: None });
                self.results.push(flip.map_err(|_| Refusal::OutOfPlace)?);
                if !self.referee.takes_rings() {
                    self.close(Ranking::default(), false);
                }
            }
            Event::Judged { ranking } => {
                let in_game = ranking.rings.iter().all(|ring| ring.seat.index() < self.players.len());
                self.open_contest().filter(|_| in_game).ok_or(Refusal::OutOfPlace)?;
                self.close(ranking.clone(), false);
            }
            Event::Voided => self.close(Ranking::default(), true),
            Event::RangLate { contest, ring } => self.closed_mut(*contest)?.add_late(ring.clone()),
            &Event::Called { contest, call } => self.closed_mut(contest)?.call = Some(call),
            Event::Overruled { contest, overruling } => {
                self.closed_mut(*contest)?.overrulings.push(overruling.clone());
                self.referee_again()?;
            }
            Event::Ended { cards } => {
                if self.open_card.is_some() {
                    self.close(Ranking::default(), true);
                }
                self.status = match self.status {
                    GameStatus::InProgress if self.options.cards == Cards::Physical => GameStatus::Finished,
                    GameStatus::Finished => GameStatus::Finished,
                    _ => GameStatus::Abandoned,
                };
                self.recounts += usize::from(self.counted_cards.is_some());
                self.counted_cards.clone_from(cards);
                self.ended_early = cards.is_none();
            }
        }
        self.settle_table(event);
        self.version += 1;
        Ok(())
    }

    fn close(&mut self, ranking: Ranking, void: bool) {
        let card = self.open_card.take();
        if let (Some(_), Some(first), Some(result)) = (card, ranking.first, self.results.last_mut()) {
            result.outcome = self.referee.ring(first);
        }
        self.closed.push(Closed { card, ranking, void, call: None, overrulings: Vec::new() });
        if self.referee.is_over() || self.closed.len() == MAX_CONTESTS {
            self.status = GameStatus::Finished;
        }
    }

    fn referee_again(&mut self) -> Result<(), Refusal> {
        let Record { players, last_card_rings, mut flips } = self.written();
        flips.extend(self.open_card.map(|card| FlipRecord { card, rung_by: None }));
        self.referee = Referee::new(players, last_card_rings);
        let results = flips.into_iter().map(|flip| play(&mut self.referee, flip));
        self.results = results.collect::<Result<_, _>>().map_err(|_| Refusal::OutOfPlace)?;
        Ok(())
    }

    fn written(&self) -> Record {
        let flips =
            self.closed.iter().filter_map(|closed| Some(FlipRecord { card: closed.card?, rung_by: closed.first() }));
        Record {
            players: self.players.iter().map(|_| 1).sum(),
            last_card_rings: self.options.last_card_rings,
            flips: flips.collect(),
        }
    }

    /// The closed contests as a request to [`replay`](super::replay), overrulings included.
    pub fn record(&self) -> Result<Record, Refusal> {
        match (self.options.cards, self.referee.counts().is_empty()) {
            (Cards::Physical, _) => Err(Refusal::NeedsDealtCards),
            (Cards::Dealt, true) => Err(Refusal::NotStarted),
            (Cards::Dealt, false) => Ok(self.written()),
        }
    }

    /// How many events the game has taken in.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn status(&self) -> GameStatus {
        self.status
    }

    /// Whether the host stopped the game and gave no counts, so that it has no winner.
    pub fn ended_early(&self) -> bool {
        self.ended_early
    }

    pub fn options(&self) -> Options {
        self.options
    }

    /// A player's seat. It can change until the game starts, when someone leaves.
    pub fn seat_of(&self, player: Uuid) -> Result<Seat, Refusal> {
        self.seats().find(|(_, seated)| seated.id == player).map(|(seat, _)| seat).ok_or(Refusal::NotSeated)
    }

    /// The players who are not bots, in seat order.
    pub fn people(&self) -> impl Iterator<Item = Uuid> {
        self.players.iter().filter(|player| player.bot.is_none()).map(|player| player.id)
    }

    /// Whose card is next.
    pub fn turn(&self) -> Seat {
        self.referee.turn()
    }

    /// The number of the latest contest that is closed, or 0.
    pub fn contests_closed(&self) -> u32 {
        u32::try_from(self.closed.len()).unwrap_or(u32::MAX)
    }

    /// The number of the contest that takes rings now.
    pub(super) fn open_contest(&self) -> Option<u32> {
        let open = match self.options.cards {
            Cards::Dealt => self.open_card.is_some(),
            Cards::Physical => {
                let takes_rings =
                    self.closed.len() < MAX_CONTESTS && self.table.as_ref().is_none_or(Table::takes_rings);
                takes_rings && self.closed.last().is_none_or(|closed| closed.call().is_some())
            }
        };
        (open && self.status == GameStatus::InProgress).then(|| self.contests_closed() + 1)
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = (Seat, Player)> {
        (0..=u8::MAX).map(Seat).zip(self.players.iter().copied())
    }

    pub(super) fn referee(&self) -> &Referee {
        &self.referee
    }

    /// Every ring in the log, oldest first.
    pub(super) fn rings(&self) -> impl Iterator<Item = &TimedRing> {
        self.closed.iter().flat_map(|closed| &closed.ranking.rings)
    }

    pub(super) fn has_rung(&self, contest: u32, seat: Seat) -> bool {
        self.closed(contest).is_ok_and(|closed| closed.ranking.rings.iter().any(|ring| ring.seat == seat))
    }

    fn closed(&self, contest: u32) -> Result<&Closed, Refusal> {
        self.closed.get((contest as usize).wrapping_sub(1)).ok_or(Refusal::NoSuchContest(contest))
    }

    fn closed_mut(&mut self, contest: u32) -> Result<&mut Closed, Refusal> {
        self.closed.get_mut((contest as usize).wrapping_sub(1)).ok_or(Refusal::NoSuchContest(contest))
    }
}
