//! The solo opponent: rule versions, their simulation, and stored sessions.

mod finish;
mod log;
mod play;
mod rules;
mod session;
mod simulate;
mod start;
mod view;

pub use finish::{FinishedSoloSession, SoloFinish, finish};
pub use log::Session;
pub use play::{make_move, undo};
pub use rules::{
    NewRuleVersion, RuleVersion, RuleVersionSummary, change_rules, copy_rules, delete_rules, get_rules, list_rules,
};
pub(super) use rules::{changed as changed_rules, named as rules_named};
pub use session::{
    SessionAndMoves, SoloSessionFilter, delete_session, get_session, get_session_and_moves, list_moves, list_sessions,
};
pub use simulate::{SoloSimulationRequest, simulate};
pub(super) use start::set_up;
pub use start::{NewSoloSession, start};
pub use view::{SoloMove, SoloSession, SoloSessionSummary, open_offers, since_last_turn};
