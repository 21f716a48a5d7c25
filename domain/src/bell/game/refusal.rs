//! Why a game refuses something.

use crate::{
    bell::referee::{MAX_PLAYERS, MIN_PLAYERS},
    deck::Seat,
    texts::english,
};

/// A move that the game's state does not allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("the game has already started")]
    AlreadyStarted,
    #[error("the game has not started")]
    NotStarted,
    #[error("the game is over")]
    Over,
    #[error("all {MAX_PLAYERS} seats are taken")]
    Full,
    #[error("a game needs at least {MIN_PLAYERS} players")]
    TooFewPlayers,
    #[error("a game needs a player who is not a bot")]
    OnlyBots,
    #[error("that player has no seat in this game")]
    NotSeated,
    #[error("Herald knows no cards at a physical table")]
    NeedsDealtCards,
    #[error("Herald deals this game's cards and referees them itself")]
    NeedsPhysicalCards,
    #[error("Herald flips the cards in this game")]
    Paced,
    #[error("it is seat {0}'s turn to flip")]
    NotYourTurn(Seat),
    #[error("contest {0} has not been reached")]
    NoSuchContest(u32),
    #[error("that ping was not sent, or was already answered")]
    UnknownPing,
    #[error("contest {0} has already been called otherwise; the host can overrule that")]
    AlreadyCalled(u32),
    #[error("nobody was first in contest {0}, so there is nothing to overrule")]
    NobodyFirst(u32),
    #[error("seat {0} did not ring in that contest")]
    DidNotRing(Seat),
    #[error("a verdict can be overruled at most {0} times")]
    TooManyOverrulings(usize),
    #[error("`cards` needs one count for each of the {0} seats, and at most 100 cards in all")]
    BadCounts(usize),
    #[error("the event does not follow from the game's log")]
    OutOfPlace,
    #[error("a game's counts can be corrected at most {0} times")]
    TooManyRecounts(usize),
    #[error("{}", english!("refusal.bell.in_tournament"))]
    InTournament,
    #[error("{}", english!("refusal.bell.no_table"))]
    NoTable,
    #[error("{}", english!("refusal.bell.called_off"))]
    CalledOff,
    #[error("{}", english!("refusal.bell.out"))]
    Out,
    #[error("{}", english!("refusal.bell.staff_only"))]
    StaffOnly,
    #[error("{}", english!("refusal.bell.no_report"))]
    NothingToConfirm,
    #[error("{}", english!("refusal.bell.own_report"))]
    OwnReport,
    #[error("{}", english!("refusal.bell.report_changed"))]
    ReportChanged,
    #[error("{}", english!("refusal.bell.changes", most = .0))]
    TooManyChanges(usize),
    #[error("{}", english!("refusal.bell.counts", seats = .seats, most = .most))]
    ImpossibleCounts { seats: usize, most: u32 },
    #[error("{}", english!("refusal.bell.places", seats = .0))]
    ImpossiblePlaces(usize),
    #[error("{}", english!("refusal.bell.no_show_cards"))]
    NoShowHoldsCards,
}
