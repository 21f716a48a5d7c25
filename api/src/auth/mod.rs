//! Who is calling, and what they may do. It reads nothing itself: it is handed the facts.

mod authorize;
mod caller;
mod hs256;
pub mod password;
pub mod recent;
mod rules;
pub mod secret;
pub mod signing;
#[cfg(test)]
mod tests;

pub use authorize::{Action, Resource, Role, authorize, require_credential};
pub use caller::{Actor, Caller, Credential, KeyGrant, Scope, SeatGrant, invalid_token};
pub use herald_domain::tournament::Visibility;
pub use rules::{
    AtTable, BellRight, OpenTo, Rights, authorize_addition, authorize_amendment, authorize_at_table,
    authorize_bell_reader, authorize_in_bell_game, authorize_member_list, daily_challenge_stays, may_be_sent_events,
    may_be_sent_name, only_players, takes_part,
};
