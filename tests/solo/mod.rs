//! The solo opponent.

mod rules;
mod sessions;

const RULES: &str = "/v1/dominion/rules";
const SESSIONS: &str = "/v1/dominion/solo-sessions";
