//! Use cases for matches.

use uuid::Uuid;

use crate::{app::App, error::Result};

pub async fn deadline_due(_app: &App, _id: Uuid) -> Result<()> {
    Ok(())
}
