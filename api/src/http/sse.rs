//! Server-Sent Events. A reader fetches only as fast as its socket drains, so nothing queues up for a slow one.

use std::{convert::Infallible, fmt::Write, time::Duration};

use actix_web::{HttpResponse, http::header};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use crate::{
    app::App,
    auth::{self, Caller},
    error::Result,
    live::{Changes, Place},
    services::follow::News,
};

/// A quiet stream sends a comment this often, and looks for changes whose wake-up was lost.
const HEARTBEAT: Duration = Duration::from_secs(15);

/// Streams what `fetch` finds after the sequence number `after`, again whenever `stream` changes.
/// `fetch` authorizes on each call. Its first failure is the answer; a later one closes the stream.
pub async fn follow(
    app: App,
    caller: Caller,
    stream: Uuid,
    after: u64,
    fetch: impl AsyncFn(&App, &Caller, u64) -> Result<News> + 'static,
) -> Result<HttpResponse> {
    let (place, revocations) = (Place::take(&app, &caller)?, app.recent.revocations());
    let changes = app.hub.subscribe(stream);
    let first = fetch(&app, &caller, after).await?;
    let mut reader = Reader {
        app,
        caller,
        fetch,
        changes,
        read_to: after,
        behind: false,
        ended: false,
        sent_at: Instant::now(),
        confirmed_at: Instant::now(),
        revocations,
        _place: place,
    };
    let opening = format!("retry: 1000\n\n{}", reader.advance(first));
    let rest = stream::unfold(reader, |mut reader| async { reader.next().await.map(|text| (text, reader)) });
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-store"))
        // nginx would otherwise hold events back.
        .insert_header(("x-accel-buffering", "no"))
        .streaming(stream::iter([opening]).chain(rest).map(|text| Ok::<_, Infallible>(Bytes::from(text)))))
}

struct Reader<F> {
    app: App,
    caller: Caller,
    fetch: F,
    changes: Changes,
    read_to: u64,
    behind: bool,
    ended: bool,
    sent_at: Instant,
    confirmed_at: Instant,
    /// As counted when the credential was last known to be good.
    revocations: u64,
    _place: Place,
}

impl<F: AsyncFn(&App, &Caller, u64) -> Result<News>> Reader<F> {
    async fn next(&mut self) -> Option<String> {
        while !self.ended {
            tokio::select! {
                biased;
                () = self.app.stopping() => return None,
                () = std::future::ready(()), if self.behind => {}
                _ = self.changes.changed() => {}
                () = sleep_until(self.sent_at + HEARTBEAT) => {}
            }
            let news = (self.fetch)(&self.app, &self.caller, self.read_to).await.ok()?;
            let text = self.advance(news);
            let quiet = self.sent_at.elapsed() >= HEARTBEAT;
            if quiet || !text.is_empty() {
                self.confirm_credential().await.ok()?;
                self.sent_at = Instant::now();
                return Some(if text.is_empty() { ": heartbeat\n\n".into() } else { text });
            }
        }
        None
    }

    /// Asks the database only after a revocation, and now and then for a credential that simply expires.
    async fn confirm_credential(&mut self) -> Result<()> {
        let revocations = self.app.recent.revocations();
        if revocations != self.revocations || self.confirmed_at.elapsed() >= HEARTBEAT {
            auth::recheck(&self.app, &self.caller).await?;
            (self.revocations, self.confirmed_at) = (revocations, Instant::now());
        }
        Ok(())
    }

    fn advance(&mut self, news: News) -> String {
        (self.read_to, self.behind, self.ended) = (news.read_to, news.more, news.ended && !news.more);
        news.messages.iter().fold(String::new(), |mut text, message| {
            let _ = write!(text, "id: {}\ndata: {}\n\n", message.id, message.json);
            text
        })
    }
}
