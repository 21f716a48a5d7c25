//! Runs a long calculation as a job: a slice at a time, at the lowest priority, with a checkpoint after each.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use herald_domain::engine;
use serde::de::DeserializeOwned;

use crate::{services::prelude::*, store::jobs::Progress};

/// Other jobs get their turn at least this often, give or take a step.
const SLICE: Duration = Duration::from_millis(300);

/// Steps until there is a result, from the job's checkpoint if it has one. After each slice `show` stores the progress,
/// and says whether the result is still wanted. `None` means that there will be no result.
pub(super) async fn run<S, T>(
    app: &App,
    progress: &Progress,
    begun_by_engine: u32,
    fresh: impl FnOnce() -> S,
    step: impl Fn(&mut S) -> Result<Option<T>> + Send + Sync + 'static,
    show: impl AsyncFn(&S) -> Result<bool>,
) -> Result<Option<T>>
where
    S: Serialize + DeserializeOwned + Send + 'static,
    T: Send + 'static,
{
    if begun_by_engine != engine::VERSION {
        return Ok(None);
    }
    // A checkpoint of another release may be unreadable, which only costs time.
    let (mut state, step) = (progress.so_far::<S>().ok().flatten().unwrap_or_else(fresh), Arc::new(step));
    while show(&state).await? {
        let step = Arc::clone(&step);
        let slice = move || {
            let (began, mut result) = (Instant::now(), None);
            while result.is_none() && began.elapsed() < SLICE {
                result = step(&mut state)?;
            }
            Ok::<_, Error>((state, result))
        };
        state = match app.lanes.long.run(slice).await.flatten() {
            Ok((state, None)) => state,
            Ok((_, result)) => return Ok(result),
            // The same seed would fail in the same way again.
            Err(error) => {
                tracing::error!(%error, "a search has failed");
                break;
            }
        };
        progress.note(&state)?;
    }
    Ok(None)
}
