//! Bounds the memory that large request bodies take together.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::{Error, Result, codes};

/// This much of each body is not counted, so that no upload holds up a move.
const FREE: usize = 64 << 10;

/// Callers without an account have a smaller one of their own, and cannot use up the others'.
pub struct BodyBudget {
    accounts: Arc<Semaphore>,
    guests: Arc<Semaphore>,
}

/// What one body has taken. Dropping it gives that back.
pub struct Share(OwnedSemaphorePermit);

impl Default for BodyBudget {
    fn default() -> Self {
        Self { accounts: Arc::new(Semaphore::new(256 << 20)), guests: Arc::new(Semaphore::new(64 << 20)) }
    }
}

impl BodyBudget {
    /// Makes `share` cover a body that has grown to `length`.
    pub fn cover(&self, share: &mut Option<Share>, length: usize, has_account: bool) -> Result<()> {
        let taken = share.as_ref().map_or(0, |share| share.0.num_permits());
        let Some(more) = length.checked_sub(FREE + taken) else { return Ok(()) };
        let pool = if has_account { &self.accounts } else { &self.guests };
        let more = Arc::clone(pool).try_acquire_many_owned(more.try_into().unwrap_or(u32::MAX)).map_err(|_| {
            Error::new(&codes::RATE_LIMITED, "Too many large bodies are arriving at once. Try again shortly.")
                .retry_after(2)
        })?;
        match share {
            Some(share) => share.0.merge(more),
            None => *share = Some(Share(more)),
        }
        Ok(())
    }
}
