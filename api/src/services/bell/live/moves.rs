//! Playing with HTTP alone.

use std::time::Duration;

use herald_domain::bell::{ClockReading, FlipReceipt, GameView, Millis, Ring, RingReceipt};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use utoipa::{IntoParams, ToSchema};

use super::{Table, Visit, moving};
use crate::error::{Error, Result};

/// Less than the time for which a silent player counts as present.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Wait {
    /// The `version` that you have. The answer waits for a later one, for up to ten seconds.
    #[param(maximum = 2_147_483_647)]
    pub after: Option<u32>,
}

/// Send `{}` first. Then answer each `ping` at once, with both fields.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"ping": 1, "client_ms": 5012.4})))]
pub struct BellClockRequest {
    /// From the previous answer.
    #[schema(maximum = 2_147_483_647)]
    pub ping: Option<u32>,
    /// Your monotonic clock, when that answer came.
    pub client_ms: Option<Millis>,
}

/// A request to flip the next card.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"contest": 1})))]
pub struct BellFlip {
    /// The game's `next_contest`.
    #[schema(minimum = 1, maximum = 500)]
    pub contest: u32,
}

/// What became of a flip.
#[derive(Serialize, ToSchema)]
pub struct BellFlipAnswer {
    pub receipt: FlipReceipt,
}

/// What became of a ring.
#[derive(Serialize, ToSchema)]
pub struct BellRingAnswer {
    pub receipt: RingReceipt,
}

impl Table {
    pub async fn watch(&self, visit: Visit, wait: Wait) -> Result<GameView> {
        let mut version = self.on_visit(visit, |room| Ok(room.version.subscribe())).await?;
        let news = version.wait_for(|&version| Some(version) > wait.after);
        if let Ok(Err(_)) = timeout(LONGEST_WAIT, news).await.map(|news| news.map(drop)) {
            return Err(moving());
        }
        self.ask(|room| Ok(room.view())).await
    }

    /// The time from one answer to the next request is a round trip, and the server measures it.
    pub async fn sample_clock(&self, visit: Visit, given: BellClockRequest) -> Result<ClockReading> {
        let pong = match (given.ping, given.client_ms) {
            (Some(_), None) => return Err(Error::invalid("/client_ms", "Answer a `ping` with your `client_ms`.")),
            (None, Some(_)) => return Err(Error::invalid("/ping", "Name the `ping` that `client_ms` answers.")),
            (ping, client_ms) => ping.zip(client_ms),
        };
        self.on_visit(visit, move |room| {
            if let Some((ping, client_ms)) = pong {
                room.live.pong(visit.seated()?, ping, client_ms, room.ms(visit.arrived))?;
            }
            Ok(room.live.ping(visit.seated()?, room.now())?)
        })
        .await
    }

    pub async fn flip(&self, visit: Visit, BellFlip { contest }: BellFlip) -> Result<BellFlipAnswer> {
        let receipt = self.on_visit(visit, move |room| Ok(room.live.flip(visit.seated()?, contest, room.now())?));
        Ok(BellFlipAnswer { receipt: receipt.await? })
    }

    pub async fn ring(&self, visit: Visit, ring: Ring) -> Result<BellRingAnswer> {
        let receipt =
            self.on_visit(visit, move |room| Ok(room.live.ring(visit.seated()?, ring, room.ms(visit.arrived))?));
        Ok(BellRingAnswer { receipt: receipt.await? })
    }
}
