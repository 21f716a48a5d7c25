//! Signing up by link, without an account.

use chrono::TimeDelta;
use herald_domain::{
    text::Name,
    tournament::{EntrantStatus, GameKind, Refusal},
};

use super::{
    access::{manage, open},
    enter::{EntrantForm, enter},
    log::LockedTournament,
    overview::EntrantView,
    tokens,
};
use crate::{
    auth::secret,
    limiter::Rate,
    services::prelude::*,
    store::tournaments::{entrants, rows},
};

/// Each retry issues a token, which the log records.
const RETRIES: Rate = Rate { burst: 20, interval: TimeDelta::minutes(10) };

/// The link that lets people enter themselves.
#[derive(Debug, Serialize, ToSchema)]
pub struct SignUpLink {
    pub code: String,
    /// The path to read and to post to, with the code in it.
    pub path: String,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SignUpCode {
    /// The code of the sign-up link.
    #[param(max_length = 100)]
    pub code: String,
}

/// What someone who follows a sign-up link is told.
#[derive(Debug, Serialize, ToSchema)]
pub struct SignUpSheet {
    pub tournament_id: Uuid,
    pub name: String,
    pub game: GameKind,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub starts_at: Option<Time>,
    pub time_zone: Option<String>,
    pub venue: Option<String>,
    pub description: Option<String>,
    /// False once round 1 is seated.
    pub open: bool,
    pub cap: Option<u16>,
    /// Whether entrants must check in on the day.
    pub check_in: bool,
    pub active_entrants: usize,
    pub waiting_entrants: usize,
}

/// Someone who enters themselves.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSignUp {
    pub name: Name,
    /// Confirms that an entrant who already has this name is someone else.
    #[serde(default)]
    pub namesake: bool,
}

/// A new entrant with their seat token.
#[derive(Debug, Serialize, ToSchema)]
pub struct SignedUp {
    /// Their `status` is `waiting` if the tournament is full.
    pub entrant: EntrantView,
    /// Shown only this once. It checks in, finds the table, plays and drops.
    pub seat_token: String,
}

impl SignUpLink {
    fn of(id: Uuid, code: Option<String>) -> Result<Self> {
        let code = code.ok_or_else(no_link)?;
        Ok(Self { path: format!("/v1/tournaments/{id}/sign-up?code={code}"), code })
    }
}

impl SignUpCode {
    /// A wrong code looks like no tournament.
    fn check(&self, code: Option<&str>) -> Result<()> {
        code.filter(|code| secret::hash(code) == secret::hash(&self.code)).map(drop).ok_or_else(no_link)
    }

    async fn check_stored(&self, app: &App, id: TournamentId) -> Result<()> {
        self.check(rows::sign_up_code(&mut *app.connection().await?, id.into()).await?.as_deref())
    }
}

pub async fn open_sign_up(app: &App, caller: &Caller, id: TournamentId) -> Result<SignUpLink> {
    SignUpLink::of(id.into(), set_code(app, caller, id, Some(secret::generate(""))).await?)
}

pub async fn close_sign_up(app: &App, caller: &Caller, id: TournamentId) -> Result<()> {
    set_code(app, caller, id, None).await.map(drop)
}

async fn set_code(app: &App, caller: &Caller, id: TournamentId, code: Option<String>) -> Result<Option<String>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        tournament.state.set_sign_up(code.is_some())?;
        tournament.rows.sign_up_code.clone_from(&code);
        rows::set_sign_up_code(tx, id.into(), code.as_deref()).await
    };
    manage(app, caller, Once::NONE, id, work, |_, ()| Ok(())).await?;
    Ok(code)
}

pub async fn sign_up_link(app: &App, caller: &Caller, id: TournamentId) -> Result<SignUpLink> {
    SignUpLink::of(id.into(), open(app, caller, Action::Manage, id).await?.rows.sign_up_code.clone())
}

pub async fn sign_up_sheet(app: &App, id: TournamentId, code: &SignUpCode) -> Result<SignUpSheet> {
    code.check_stored(app, id).await?;
    let tournament = open(app, &Caller::Herald, Action::Read, id).await?;
    let state = &tournament.state;
    Ok(SignUpSheet {
        tournament_id: id.into(),
        name: state.settings().name.to_string(),
        game: state.settings().game,
        starts_at: state.settings().starts_at,
        time_zone: state.settings().time_zone.clone().map(String::from),
        venue: state.settings().venue.clone().map(String::from),
        description: state.settings().description.clone().map(String::from),
        open: state.is_sign_up_open() && tournament.access.owner.is_some(),
        cap: state.settings().entry.cap,
        check_in: state.settings().entry.check_in,
        active_entrants: state.count(EntrantStatus::Active),
        waiting_entrants: state.count(EntrantStatus::Waiting),
    })
}

pub async fn sign_up(app: &App, once: &Once, id: TournamentId, code: &SignUpCode, new: NewSignUp) -> Result<SignedUp> {
    // The code is first checked without the lock, so that guessing holds nobody up.
    code.check_stored(app, id).await?;
    let lock = async |tx: &mut Tx| {
        let tournament: LockedTournament = app.streams.lock(tx, &Caller::Herald, Action::Manage, id).await?;
        code.check(tournament.rows.sign_up_code.as_deref()).map(|()| tournament)
    };
    let work = async |tx: &mut Tx| {
        let mut tournament = lock(tx).await?;
        // The first release left a tournament open when it passed to nobody.
        if !tournament.state.is_sign_up_open() || tournament.access.owner.is_none() {
            return Err(Refusal::EntryClosed("sign-up is over; ask the staff about a late entry".into()).into());
        }
        let folded = entrants::fold(&new.name);
        if !new.namesake && tournament.rows.entrants.values().any(|row| row.folded_name == folded) {
            let detail = "That name is entered already. If it is someone else's, send `\"namesake\": true`.";
            return Err(Error::new(&codes::tournaments::NAME_TAKEN, detail).at("/name"));
        }
        let ids = enter(tx, &mut tournament, vec![EntrantForm::named(new.name.clone())]).await?;
        streams::save(tx, Actor::Guest, tournament.log).await?;
        Ok(ids[0])
    };
    let finish = async |tx: &mut Tx, entrant: Uuid| {
        app.limiter.take("retries of one sign-up", entrant, RETRIES)?;
        let mut tournament = lock(tx).await?;
        let seat_token = tokens::issue_one(tx, &mut tournament, entrant).await?.seat_token;
        let tournament = streams::save(tx, Actor::Guest, tournament.log).await?;
        Ok(SignedUp { entrant: EntrantView::find(&tournament, entrant)?, seat_token })
    };
    app.streams.once_then(once, Some(id.into()), work, finish).await
}

fn no_link() -> Error {
    Error::not_found("sign-up link")
}
