//! What a collection's games can be filtered by.

use super::access;
pub use crate::store::dominion::labels::Label;
use crate::{services::prelude::*, store::dominion::labels::in_use};

/// The most used come first.
pub async fn labels(app: &App, caller: &Caller, study: Option<StudyId>) -> Result<Vec<Label>> {
    let connection = &mut *app.connection().await?;
    let collection = access::open(connection, caller, Action::Read, study).await?;
    in_use(connection, collection).await
}
