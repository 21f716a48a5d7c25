//! Ids.

use uuid::Uuid;

/// A new id. Ids made later sort later, so lists page by id.
pub fn new_id() -> Uuid {
    Uuid::now_v7()
}
