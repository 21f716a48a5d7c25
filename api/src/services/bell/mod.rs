//! Use cases for Palace Bell.

mod stateless;

pub use self::stateless::{ServerTime, judge, replay, time};
use crate::app::App;

/// The live games that run on this instance.
#[derive(Default)]
pub struct Tables {}

/// Runs beside the server, on a single-threaded runtime, and must return soon after `app.stopping()`.
pub async fn run(_app: &App, _listening_on: std::net::SocketAddr) {}
