//! The zones that events are held in.

use herald_domain::text::Name;

use crate::{
    error::{Error, Result},
    texts::message,
};

/// Refuses what is not an IANA name.
pub fn check(pointer: &str, zone: Option<&Name>) -> Result<()> {
    match zone {
        Some(zone) if zone.parse::<chrono_tz::Tz>().is_err() => {
            Err(Error::invalid(pointer, message!("detail.tournament.time_zone")))
        }
        _ => Ok(()),
    }
}
