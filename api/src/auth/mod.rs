//! Who is calling, and what they may do.

mod authorize;
mod caller;
mod identify;
pub mod password;
pub mod recent;
pub mod secret;
pub mod signing;
#[cfg(test)]
mod tests;

pub use authorize::{Action, Resource, Role, access, authorize, lock};
pub use caller::{Actor, Caller, KeyGrant, Scope, SeatGrant};
pub use herald_domain::tournament::Visibility;
pub use identify::{Credential, from_bearer, from_ticket, invalid_token, recheck, remembered};
