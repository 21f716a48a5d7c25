//! Tickets, for browsers, whose `EventSource` and `WebSocket` cannot send a header.

use chrono::TimeDelta;
use herald_domain::text::Text;

use crate::{auth::signing::TicketClaims, services::prelude::*};

const LIFE: TimeDelta = TimeDelta::minutes(5);

/// What a ticket is to open.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTicket {
    /// The path to open, without a query.
    #[schema(value_type = String, pattern = "^/v1/[^?#]*$", max_length = 200)]
    pub path: Text<200, false>,
}

/// A short-lived stand-in for the caller's credential.
#[derive(Serialize, ToSchema)]
pub struct Ticket {
    /// Send it as `?ticket=` with `GET` requests for that path.
    pub ticket: String,
    /// Seconds in which it can open a connection. An open one goes on.
    pub expires_in: i64,
}

pub fn issue_ticket(app: &App, caller: &Caller, NewTicket { path }: NewTicket) -> Result<Ticket> {
    let credential = (caller.credential())
        .ok_or_else(|| Error::new(&codes::UNAUTHENTICATED, "Send the token that the ticket is to stand in for."))?;
    if !path.starts_with("/v1/") || path.contains(['?', '#']) {
        return Err(Error::invalid("/path", "A ticket is for a path that starts with /v1/, without its query."));
    }
    let ticket = app.signer.sign(TicketClaims { credential, path: path.into() }, app.now() + LIFE)?;
    Ok(Ticket { ticket, expires_in: LIFE.num_seconds() })
}
