//! Making, changing and removing a webhook.

use herald_domain::text::{Name, Text};

use super::{Webhook, WebhookWithSecret, find, own, secret};
use crate::{
    services::{feeds, prelude::*},
    store::{
        accounts,
        webhooks::{self, Source, WebhookRow},
    },
    texts::message,
};

const MOST_WEBHOOKS: usize = 100;
const MOST_TYPES: usize = 64;

type Address = Text<2000, false>;

/// A webhook to create.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    /// Give one of this, `study_id`, `season_id` and `account`.
    pub tournament_id: Option<Uuid>,
    pub study_id: Option<StudyId>,
    /// The season's own events and those of all its tournaments, later ones too.
    pub season_id: Option<Uuid>,
    /// The events of every tournament, season and study that you own, later ones too.
    #[serde(default)]
    pub account: bool,
    /// Adds `names` to each delivery: those of the entrants, tournament, season or study that it has by id.
    #[serde(default)]
    pub names: bool,
    /// An `http` or `https` URL on the public internet.
    #[schema(value_type = String, format = "uri", max_length = 2000)]
    pub url: Address,
    /// Only these types, such as `tournament.round_seated`. Without it, all.
    #[serde(default)]
    #[schema(max_items = 64)]
    pub event_types: Vec<Name>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WebhookChange {
    #[schema(value_type = Option<String>, format = "uri", max_length = 2000)]
    pub url: Option<Address>,
    #[schema(max_items = 64)]
    pub event_types: Option<Vec<Name>>,
    pub active: Option<bool>,
    pub names: Option<bool>,
}

pub async fn create(app: &App, caller: &Caller, once: &Once, new: NewWebhook) -> Result<WebhookWithSecret> {
    let account_id = caller.account(Action::Manage)?;
    let source = match (new.tournament_id, new.study_id, new.season_id, new.account) {
        (Some(id), None, None, false) => Some(Source { kind: Kind::Tournament, id }),
        (None, Some(id), None, false) => Some(Source { kind: Kind::Study, id: id.into() }),
        (None, None, Some(id), false) => Some(Source { kind: Kind::Season, id }),
        (None, None, None, true) => None,
        _ => return Err(Error::invalid("/tournament_id", message!("detail.webhook.source"))),
    };
    let (url, event_types) = (app.webhooks.check(&new.url)?.to_string(), known_types(source, &new.event_types)?);
    app.once_then(
        once,
        async |tx| {
            if let Some(Source { kind, id }) = source {
                streams::lock(tx, caller, Action::Manage, kind, id).await?;
            }
            accounts::lock(tx, account_id).await?;
            if webhooks::list(tx, account_id).await?.len() >= MOST_WEBHOOKS {
                return Err(Error::new(&codes::LIMIT_REACHED, message!("detail.webhook.limit", most = MOST_WEBHOOKS)));
            }
            let row = WebhookRow {
                id: new_id(),
                account_id,
                stream_id: source.map(|source| source.id),
                stream_kind: source.map_or("account", |source| source.kind.noun()).into(),
                url: url.clone(),
                event_types: event_types.clone(),
                active: true,
                secret: Vec::new(),
                old_secret: None,
                rotated_at: None,
                created_at: tx.now,
                key_id: caller.key(),
                paused_until: None,
                names: new.names,
            };
            webhooks::save(tx, &row).await.map(|()| row.id)
        },
        async |tx, id| secret::issue(tx, caller, id).await,
    )
    .await
}

pub async fn get(app: &App, caller: &Caller, id: WebhookId) -> Result<Webhook> {
    own(&mut *app.connection().await?, caller, id).await?.try_into()
}

pub async fn list(app: &App, caller: &Caller, paging: &Paging) -> Result<Page<Webhook>> {
    let (account, after) = (caller.account(Action::Manage)?, paging.after::<WebhookId>()?);
    let rows = webhooks::list(&mut *app.connection().await?, account).await?;
    let hooks = rows.into_iter().filter(|row| Some(row.id) > after).map(Webhook::try_from);
    paging.page(hooks.collect::<Result<_>>()?, |hook| hook.id)
}

pub async fn change(app: &App, caller: &Caller, id: WebhookId, change: WebhookChange) -> Result<Webhook> {
    app.transact(async |tx| {
        let mut row = own(tx, caller, id).await?;
        if let Some(url) = &change.url {
            let url = String::from(app.webhooks.check(url)?);
            if url != row.url {
                (row.url, row.key_id, row.paused_until) = (url, caller.key().or(row.key_id), None);
            }
        }
        if let Some(types) = &change.event_types {
            row.event_types = known_types(row.source()?, types)?;
        }
        row.active = change.active.unwrap_or(row.active);
        row.names = change.names.unwrap_or(row.names);
        webhooks::save(tx, &row).await?;
        row.try_into()
    })
    .await
}

pub async fn delete(app: &App, caller: &Caller, id: WebhookId) -> Result<()> {
    app.transact(async |tx| {
        find(tx, caller, id).await?;
        webhooks::delete(tx, id).await
    })
    .await
}

/// A misspelled type would silently never be sent.
fn known_types(source: Option<Source>, wanted: &[Name]) -> Result<Vec<String>> {
    if wanted.len() > MOST_TYPES {
        return Err(Error::invalid("/event_types", message!("detail.webhook.types", most = MOST_TYPES)));
    }
    let kinds = match source.map(|source| source.kind) {
        None => vec![Kind::Tournament, Kind::Season, Kind::Study],
        Some(Kind::Season) => vec![Kind::Tournament, Kind::Season],
        Some(kind) => vec![kind],
    };
    let known: Vec<_> = kinds.into_iter().flat_map(feeds::event_types).collect();
    match wanted.iter().position(|name| !known.iter().any(|known| known == name.as_str())) {
        Some(index) => {
            let detail = message!("detail.webhook.type", name = &wanted[index], known = known.join(", "));
            Err(Error::invalid(format!("/event_types/{index}"), detail))
        }
        None => Ok(wanted.iter().map(Name::to_string).collect()),
    }
}
