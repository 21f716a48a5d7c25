//! Live games. Each runs as one task, on the instance that holds its lease, so that one monotonic clock times it.

mod driver;
mod handle;
mod messages;
mod moves;
mod room;
mod sockets;
mod tables;
mod visit;

pub use self::{
    handle::{Table, moving},
    messages::{ClientMessage, Goodbye, Outgoing, ServerMessage},
    moves::{BellClockRequest, BellFlip, BellFlipAnswer, BellRingAnswer, Wait},
    sockets::Connection,
    tables::{Place, locate, run},
    visit::Visit,
};
