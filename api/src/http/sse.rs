//! Server-Sent Events. A reader takes events only as fast as its socket drains, so a slow one holds nobody up.

use std::{convert::Infallible, fmt::Write, time::Duration};

use actix_web::{HttpResponse, http::header};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use tokio::time::timeout;
use utoipa::IntoParams;

use super::waking::woken_locally;
use crate::{app::App, budget::Who, error::Result, streams::Follower};

/// A quiet stream sends a heartbeat this often.
const HEARTBEAT: Duration = Duration::from_secs(15);

/// It ignores the stream's other parameters.
#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Heartbeat {
    /// A quiet stream sends a comment every 15 seconds, which `EventSource` hides. With `true` it sends an event named
    /// `heartbeat` instead, with no `id` and with `{}` as its data.
    heartbeat: Option<bool>,
}

impl Heartbeat {
    fn text(self) -> &'static str {
        if self.heartbeat == Some(true) { "event: heartbeat\ndata: {}\n\n" } else { ": heartbeat\n\n" }
    }
}

pub fn send(app: &App, who: Who, heartbeat: Heartbeat, follower: Follower) -> Result<HttpResponse> {
    let share = app.open_streams.try_take(who, 1).map_err(|refusal| refusal.retry_after(15))?;
    let events = stream::unfold(follower, move |mut follower| async move {
        let Ok(messages) = timeout(HEARTBEAT, follower.next()).await else {
            return Some((heartbeat.text().to_owned(), follower));
        };
        let messages = messages?;
        let mut text = String::with_capacity(messages.iter().map(|message| message.json.len() + 32).sum());
        for message in messages.iter() {
            write!(text, "id: {}\ndata: {}\n\n", message.id, message.json).ok()?;
        }
        Some((text, follower))
    });
    let (app, opening) = (app.clone(), stream::iter(["retry: 1000\n\n".to_owned()]));
    let body = opening.chain(events).take_until(async move {
        let _share = share;
        app.stopping().await;
    });
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-store"))
        // nginx would otherwise hold events back.
        .insert_header(("x-accel-buffering", "no"))
        .streaming(woken_locally(body).map(|text| Ok::<_, Infallible>(Bytes::from(text)))))
}
