//! A Bell game's WebSocket.

use std::{convert::Infallible, pin::pin, time::Duration};

use actix_web::{HttpRequest, HttpResponse, get, web};
use actix_ws::CloseReason;
use futures_util::{SinkExt, StreamExt};
use tokio::{
    task::spawn_local,
    time::{Instant, sleep, sleep_until, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, protocol::Role},
};
use uuid::Uuid;

use super::{
    peer::{Ending, HEARTBEAT, Peer},
    relay,
};
use crate::{
    app::App,
    auth::{Action, Caller},
    error::{Result, codes},
    http::{
        Routes,
        extract::{Path, parse_json},
    },
    services::bell::live::{Connection, Goodbye, Outgoing, Place, Visit, moving},
};

const RECHECK_EVERY: Duration = Duration::from_secs(5);

type Upstream = WebSocketStream<reqwest::Upgraded>;

enum Line {
    Direct(Connection),
    Relayed(Box<Upstream>),
    Refused(HttpResponse),
}

pub fn routes(routes: &mut Routes) {
    routes.service(open_bell_socket);
}

/// Open a Bell game's WebSocket
///
/// A seat token plays, and anyone else who may read the game watches. `/v1/bell/asyncapi.json` describes the messages.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])),
    params(("ticket" = Option<String>, Query, max_length = 1024,
        description = "From `socket_path` or `POST /v1/tickets`, in place of `Authorization`.")),
    responses(
        (status = SWITCHING_PROTOCOLS, description = "The WebSocket is open."),
        (status = BAD_REQUEST, description = "`bad_request`"),
        (status = CONFLICT, description = "`limit_reached`"),
        (status = SERVICE_UNAVAILABLE, description = "`bell_game_moving`"),
    ),
)]
#[get("/bell/games/{id}/socket")]
async fn open_bell_socket(
    app: App,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    payload: Frames,
) -> Result<HttpResponse> {
    let visit = Visit::new(&app, &caller, Action::Read, id.0).await?;
    let (response, mut peer) = Peer::accept(&app, &request, payload)?;
    let line = relay::wherever(&app, &request, id.0, async |place| match place {
        Place::Here(table) => table.connect(visit).await.map(Line::Direct),
        Place::Elsewhere(url) => dial(&url, &request).await,
    });
    match line.await? {
        Line::Refused(refusal) => return Ok(refusal),
        Line::Direct(mut connection) => spawn_local(async move {
            let Err(ending) = serve(&app, &caller, &mut peer, &mut connection).await;
            tokio::join!(peer.close(ending), connection.close());
        }),
        Line::Relayed(mut upstream) => spawn_local(async move {
            let Err(ending) = pass_on(&app, &mut peer, &mut upstream).await;
            let _ = tokio::join!(peer.close(ending), timeout(HEARTBEAT, upstream.close()));
        }),
    };
    Ok(response)
}

/// Under its own name, utoipa would take this for a request body.
type Frames = web::Payload;

async fn serve(app: &App, caller: &Caller, peer: &mut Peer, game: &mut Connection) -> Result<Infallible, Ending> {
    let mut revoked = pin!(revocation(app, caller));
    loop {
        tokio::select! {
            outgoing = game.next() => match outgoing {
                Outgoing::Text(text) => peer.send(&text).await?,
                Outgoing::Close(goodbye) => return Err(goodbye.into()),
            },
            incoming = peer.next() => {
                let (text, arrived) = incoming?;
                game.receive(parse_json(text.as_bytes()), arrived).await.map_err(|_| Goodbye::RECONNECT)?;
            }
            () = &mut revoked => return Err(Goodbye::REVOKED.into()),
        }
    }
}

async fn revocation(app: &App, caller: &Caller) {
    loop {
        sleep(RECHECK_EVERY).await;
        if crate::services::identify::recheck(app, caller).await.is_err_and(|error| error.is(&codes::INVALID_TOKEN)) {
            return;
        }
    }
}

async fn dial(url: &str, request: &HttpRequest) -> Result<Line> {
    let answer = relay::forward(url, request, Vec::new()).await?;
    if answer.status() != reqwest::StatusCode::SWITCHING_PROTOCOLS {
        return relay::pass_back(answer).await.map(Line::Refused);
    }
    let upgraded = answer.upgrade().await.map_err(|_| moving())?;
    Ok(Line::Relayed(Box::new(WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await)))
}

async fn pass_on(app: &App, peer: &mut Peer, holder: &mut Upstream) -> Result<Infallible, Ending> {
    let (mut stopping, mut heard_at) = (pin!(app.stopping()), Instant::now());
    loop {
        tokio::select! {
            outgoing = holder.next() => {
                heard_at = Instant::now();
                match outgoing {
                    Some(Ok(Message::Text(text))) => peer.send(&text).await?,
                    Some(Ok(Message::Close(Some(frame)))) => {
                        let (code, description) = (u16::from(frame.code).into(), Some(frame.reason.to_string()));
                        return Err(Ending(Some(CloseReason { code, description })));
                    }
                    Some(Ok(_)) => {}
                    Some(Err(_)) | None => break,
                }
            }
            incoming = peer.next() => {
                if !matches!(timeout(HEARTBEAT, holder.send(Message::text(incoming?.0))).await, Ok(Ok(()))) {
                    break;
                }
            }
            // A holder that has frozen, or lost its network, closes nothing.
            () = sleep_until(heard_at + 2 * HEARTBEAT) => break,
            () = &mut stopping => break,
        }
    }
    Err(Goodbye::RECONNECT.into())
}
