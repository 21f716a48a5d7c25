//! Palace Bell.
