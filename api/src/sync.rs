//! Locking for state in memory.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks in-memory state, which no panic can leave half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
