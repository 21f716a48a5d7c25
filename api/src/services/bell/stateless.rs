//! What needs no account and stores nothing.

use herald_domain::bell::{self, JudgeRequest, Judgement, Record, Replay};

use crate::services::prelude::*;

/// The server's clock.
#[derive(Serialize, ToSchema)]
pub struct ServerTime {
    /// Milliseconds since 1970-01-01T00:00:00Z, with a fraction.
    #[schema(examples(1_800_000_000_000.25))]
    pub server_ms: f64,
}

pub fn replay(record: &Record) -> Result<Replay> {
    bell::replay(record).map_err(|invalid| Error::new(&codes::bell::IMPOSSIBLE_RECORD, &invalid).at(invalid.pointer()))
}

pub fn judge(request: &JudgeRequest) -> Result<Judgement> {
    bell::judge(request).map_err(|invalid| Error::invalid(invalid.pointer(), &invalid))
}

pub fn time(app: &App) -> ServerTime {
    ServerTime { server_ms: app.now().timestamp_micros() as f64 / 1000.0 }
}
