//! Palace Bell: the referee, the judge of who rang first, and the live game.
//!
//! | Layer | Knows about |
//! |---|---|
//! | [`replay`] | cards, sums and debts |
//! | [`Contest`], [`judge`] | clocks, and who rang first |
//! | [`Game`] | a stored game, as the sum of its [`Event`]s |
//! | [`Live`] | a [`Game`] in real time: presence, turns, the open contest and bots |

mod game;
mod invalid;
mod live;
mod referee;
mod replay;
mod timing;

pub use game::{
    BotLevel, Call, Cards, Command, EnteredResult, Event, Flips, Game, GameStatus, GameView, OpenContest, Options,
    Overruling, Placing, Reaction, Refusal, SeatStats, SeatView, TableCommand, TableEvent, TableSeat, TableTerms,
    TableView, Verdict, VerdictOutcome, WaitingReport,
};
pub use invalid::Invalid;
pub use live::{ClockReading, FlipReceipt, Live, Ring, RingReceipt};
pub use referee::{FlipOutcome, SeatCount};
pub use replay::{FlipRecord, FlipResult, Record, Replay, ReplayStatus, replay};
pub use timing::{
    ClockSample, Contest, Flag, JudgeOutcome, JudgeRequest, JudgedRing, Judgement, Millis, Press, Ranking, Ringer,
    Terms, TimedRing, Timing, judge,
};
