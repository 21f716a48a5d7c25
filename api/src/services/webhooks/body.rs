//! The body of a delivery, which `http::spec` describes. It is made for each attempt, so it keeps no erased name.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::{id_if, is_entitled};
use crate::{
    auth,
    services::{feeds::Entry, prelude::*, seasons::SeasonEvent},
    store::{
        log, seasons,
        tournaments::entrants,
        webhooks::{self, WebhookRow, deliveries::DeliveryRow},
    },
};

#[derive(Serialize)]
struct Payload<'a> {
    /// The kind of log and the event's own type, with a dot between, or `webhook.test`.
    #[serde(rename = "type")]
    kind: &'a str,
    /// When the event happened.
    timestamp: Time,
    data: Data,
}

/// A test event has no `sequence`, `actor` or `event`.
#[derive(Serialize)]
struct Data {
    #[serde(skip_serializing_if = "Option::is_none")]
    tournament_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    study_id: Option<StudyId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    season_id: Option<Uuid>,
    /// Deliveries may come out of order, or twice. This puts them in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    sequence: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actor: Option<Actor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<BTreeMap<Uuid, String>>,
}

/// `None` if the webhook's account no longer manages what the event is about.
pub async fn body(connection: &mut Connection, hook: &WebhookRow, delivery: &DeliveryRow) -> Result<Option<String>> {
    let source = delivery.source()?.or(hook.source()?);
    if !is_entitled(connection, hook, source).await? {
        return Ok(None);
    }
    let entry: Option<Entry> = match source.zip(delivery.sequence) {
        Some((source, sequence)) => {
            log::decode_all(&log::read_after(connection, source.id, sequence.unsigned_abs() - 1, 1).await?)?.pop()
        }
        None => None,
    };
    let (tournament_id, study_id) = (id_if(source, Kind::Tournament), id_if(source, Kind::Study));
    let season_id = match tournament_id {
        Some(tournament) => seasons::season_of(connection, tournament).await?,
        None => id_if(source, Kind::Season),
    };
    let (sequence, actor) = entry.as_ref().map(|entry| (entry.sequence, entry.actor)).unzip();
    let event = entry.map(|entry| entry.event);
    let mut data = Data { tournament_id, study_id, season_id, sequence, actor, event, names: None };
    if hook.names {
        data.names = Some(names(connection, hook.account_id, &data).await?);
    }
    Ok(Some(serde_json::to_string(&Payload { kind: &delivery.event_type, timestamp: delivery.created_at, data })?))
}

/// An id in an event may be a user's text, so it is looked up only among the tournament's own entrants.
async fn names(connection: &mut Connection, account: AccountId, data: &Data) -> Result<BTreeMap<Uuid, String>> {
    let (event, mut names) = (data.event.as_deref().map(RawValue::get), BTreeMap::new());
    let mut logs = vec![data.tournament_id, data.study_id.map(Uuid::from)];
    if let Some(id) = data.season_id {
        let season = store::streams::resource(connection, Kind::Season, id, Some(account)).await?;
        logs.push(auth::may_be_sent_name(account, &season).then_some(id));
    }
    match (event, data.tournament_id, data.season_id) {
        (Some(event), Some(tournament), _) => {
            let mut ids: Vec<_> = event.split('"').filter_map(|text| Uuid::try_parse(text).ok()).collect();
            if let Some(Actor::Seat { holder_id }) = data.actor {
                ids.push(holder_id);
            }
            names.extend(entrants::names(connection, tournament, &ids).await?);
        }
        (Some(event), None, Some(_)) => logs.push(serde_json::from_str::<SeasonEvent>(event)?.tournament()),
        _ => {}
    }
    names.extend(webhooks::titles(connection, &logs.into_iter().flatten().collect::<Vec<_>>()).await?);
    Ok(names)
}
