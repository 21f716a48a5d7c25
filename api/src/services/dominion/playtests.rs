//! Reads, edits and deletes playtests.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use herald_domain::dominion::{Checked, Checker, Playtest, PlaytestWarning};
use utoipa::{
    PartialSchema,
    openapi::{RefOr, Schema},
};

use super::{PlaytestFilter, StudyEvent, access, events, fingerprint, rating::Rating};
use crate::{
    services::{
        bots::{known, pars::share},
        prelude::*,
    },
    store::dominion::{
        playtests::{self, Row},
        selection::{self, Setting, Stored},
    },
    store::{
        accounts,
        idempotency::{Among, erase_mentions},
    },
};

const NOUN: &str = "playtest";

/// A playtest with its recount.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct CheckedPlaytest {
    #[serde(flatten)]
    #[schema(schema_with = playtest_with_more)]
    pub playtest: Playtest,
    /// What the deck and the bonus points count to. Null without a deck.
    pub deck_points: Option<i64>,
    pub warnings: Vec<PlaytestWarning>,
}

/// As input a playtest has no other fields, but an answer puts some beside it.
fn playtest_with_more() -> RefOr<Schema> {
    let mut schema = Playtest::schema();
    if let RefOr::T(Schema::Object(object)) = &mut schema {
        object.additional_properties = None;
    }
    schema
}

impl From<Checked> for CheckedPlaytest {
    fn from(Checked { playtest, deck_points, warnings, .. }: Checked) -> Self {
        Self { playtest, deck_points, warnings }
    }
}

/// A stored playtest.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = StoredPlaytest)]
pub struct PlaytestView {
    pub id: PlaytestId,
    #[serde(flatten)]
    pub game: CheckedPlaytest,
    /// Its rating by the newest published formula for its rules. Only the answer to logging it has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    /// When it is listed or fetched, if its kingdom has a par under its rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kingdom_par: Option<AgainstPar>,
    /// Null for a playtest of your own.
    pub study_id: Option<StudyId>,
    /// The import that brought it in.
    pub import_id: Option<ImportId>,
    /// Whether Herald logged it from a game that was played here. An edit to more than `player`, `strategy`, `notes`
    /// and `played_at` takes the mark away, and so does clearing `misplayed`.
    pub played_in_herald: bool,
    /// That game, which only its player can see.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_id: Option<Uuid>,
    /// The account that logged it, or null once that is deleted.
    pub logged_by: Option<AccountId>,
    /// That account's username, when a study's game is listed or fetched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logged_by_username: Option<String>,
    pub logged_at: DateTime<Utc>,
    /// 1, and one more with each edit. It will do as `If-Match`.
    pub version: i32,
}

/// A game beside the best bot on its kingdom.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = PlaytestAgainstPar)]
pub struct AgainstPar {
    /// The par's id.
    pub id: ParId,
    pub par: f64,
    /// The game's points a turn, divided by par. Null unless par is above 0.
    pub share: Option<f64>,
}

impl PlaytestView {
    fn of(stored: &Stored) -> Result<Self> {
        Ok(Self {
            id: stored.id,
            game: stored.checked()?.into(),
            rating: None,
            kingdom_par: None,
            study_id: stored.collection().study(),
            import_id: stored.import,
            played_in_herald: stored.game_id.is_some(),
            game_id: stored.game_id,
            logged_by: stored.author(),
            logged_by_username: None,
            logged_at: stored.logged_at,
            version: stored.version,
        })
    }

    pub fn version(&self) -> u64 {
        self.version.unsigned_abs().into()
    }
}

pub async fn list(app: &App, caller: &Caller, filter: &PlaytestFilter, paging: &Paging) -> Result<Page<PlaytestView>> {
    let connection = &mut *app.connection().await?;
    let collection = access::open(connection, caller, Action::Read, filter.study_id).await?;
    let rows =
        selection::newest_first(connection, collection, &filter.all_games()?, paging.after()?, paging.fetch()).await?;
    paging.page(in_full(connection, &rows).await?, |last| last.id)
}

pub async fn get(app: &App, caller: &Caller, id: PlaytestId) -> Result<PlaytestView> {
    let connection = &mut *app.connection().await?;
    let stored = load(connection, id).await?;
    access::see(connection, caller, stored.collection(), NOUN).await?;
    in_full(connection, &[stored]).await?.pop().ok_or_else(|| Error::not_found(NOUN))
}

async fn in_full(connection: &mut Connection, games: &[Stored]) -> Result<Vec<PlaytestView>> {
    let mut views = with_usernames(connection, games).await?;
    let setting = |(view, stored): (&PlaytestView, &Stored)| {
        let game = &view.game.playtest;
        let named = Setting::new(game.rules.as_deref(), view.logged_by, game.kingdom.iter().map(|name| &**name));
        Setting { rules_hash: stored.rules_hash.clone(), ..named }
    };
    let pars = known::pars_of(connection, &views.iter().zip(games).map(setting).collect::<Vec<_>>()).await?;
    for (view, known) in views.iter_mut().zip(pars) {
        let pace = f64::from(view.game.playtest.score) / f64::from(view.game.playtest.turns);
        view.kingdom_par = known.map(|it| AgainstPar { id: it.id, par: it.par, share: share(pace, Some(it.par)) });
    }
    Ok(views)
}

async fn with_usernames(connection: &mut Connection, games: &[Stored]) -> Result<Vec<PlaytestView>> {
    let tester = |game: &Stored| game.collection().study().and(game.author());
    let testers: Vec<AccountId> = games.iter().filter_map(tester).collect();
    let usernames = if testers.is_empty() { HashMap::new() } else { accounts::usernames(connection, &testers).await? };
    let username = |game| usernames.get(&tester(game)?).cloned();
    games
        .iter()
        .map(|game| Ok(PlaytestView { logged_by_username: username(game), ..PlaytestView::of(game)? }))
        .collect()
}

pub async fn replace(
    app: &App,
    caller: &Caller,
    id: PlaytestId,
    seen: &IfMatch,
    playtest: Playtest,
) -> Result<PlaytestView> {
    let checked = Checker::default().check(playtest, None);
    app.transact(async |tx| {
        let (stored, old) = load_to_change(tx, caller, id).await?;
        if old.game.playtest == checked.playtest {
            return Ok(old);
        }
        seen.require(old.version())?;
        let fingerprint = fingerprint::of_game(&checked.playtest, stored.author())?;
        if !playtests::replace(tx, &Row::new(id, &checked, fingerprint, fingerprint)?, stored.version).await? {
            return Err(Error::start_again());
        }
        let (score, turns) = (checked.playtest.score, checked.playtest.turns);
        events::record(tx, caller, stored.collection(), StudyEvent::PlaytestEdited { playtest_id: id, score, turns })
            .await?;
        let game_id = old.game_id.filter(|_| tells_the_same_game(&old.game.playtest, &checked.playtest));
        if game_id != old.game_id {
            playtests::mark_played(tx, id, None).await?;
        }
        let (game, played_in_herald) = (checked.clone().into(), game_id.is_some());
        Ok(PlaytestView { game, played_in_herald, game_id, version: old.version + 1, ..old })
    })
    .await
}

/// Whether an edit leaves all that Herald vouches for as it was.
fn tells_the_same_game(old: &Playtest, new: &Playtest) -> bool {
    let facts = |playtest: &Playtest| {
        let mut facts = playtest.clone();
        (facts.player, facts.strategy, facts.notes, facts.played_at) = (None, None, None, None);
        facts.misplayed = false;
        facts.kingdom.sort();
        facts
    };
    facts(old) == facts(new) && (new.misplayed || !old.misplayed)
}

pub async fn delete(app: &App, caller: &Caller, id: PlaytestId, seen: &IfMatch) -> Result<()> {
    app.transact(async |tx| {
        let (stored, old) = load_to_change(tx, caller, id).await?;
        seen.check(old.version())?;
        if !playtests::delete(tx, id, stored.version).await? {
            return Err(Error::start_again());
        }
        if let Some(author) = stored.author() {
            erase_mentions(tx, id.into(), Among::Account(author)).await?;
        }
        events::record(tx, caller, stored.collection(), StudyEvent::PlaytestDeleted { playtest_id: id }).await
    })
    .await
}

async fn load(connection: &mut Connection, id: PlaytestId) -> Result<Stored> {
    selection::by_ids(connection, &[id]).await?.pop().ok_or_else(|| Error::not_found(NOUN))
}

async fn load_to_change(tx: &mut Tx, caller: &Caller, id: PlaytestId) -> Result<(Stored, PlaytestView)> {
    caller.account(Action::Report)?;
    let stored = load(tx, id).await?;
    access::amend(tx, caller, stored.collection(), stored.author(), NOUN).await?;
    PlaytestView::of(&stored).map(|view| (stored, view))
}
