//! Making another account the owner.

use herald_domain::text::Text;

use super::logs;
use crate::{
    auth::Role,
    services::{members::RoleChange, prelude::*, tournaments::lock_with_tournaments},
    store::{
        accounts::{self, AccountRow},
        belongings::{self, Belonging},
        members, seasons,
    },
    texts::message,
};

/// What can change hands, and the quota that it then counts against.
const QUOTAS: [(Kind, Quota); 3] =
    [(Kind::Tournament, Quota::Tournaments), (Kind::Season, Quota::Seasons), (Kind::Study, Quota::Studies)];

/// Whom to hand it to.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Handover {
    /// An account that has accepted an invitation to something of yours, or that handed it to you and stayed.
    #[schema(value_type = String, min_length = 1, max_length = 40)]
    pub username: Text<40, false>,
    /// Keep no role in it, which also ends your webhooks on it. Otherwise you stay as an organizer.
    #[serde(default)]
    pub leave: bool,
}

/// The account that owns it now.
#[derive(Debug, Serialize, ToSchema)]
pub struct NewOwner {
    pub account_id: AccountId,
    pub username: String,
}

pub async fn hand_over(
    app: &App,
    caller: &Caller,
    once: &Once,
    stream @ (_, id): (Kind, Uuid),
    handover: Handover,
) -> Result<Done<NewOwner>> {
    app.once(once, async |tx| {
        let moving = lock_with_its_own(tx, caller, stream).await?;
        let former = caller.account(Action::Own)?;
        let heir = find_heir(tx, former, &handover.username, "/username").await?;
        pass_on(app, tx, heir.id, &moving, "/username").await?;
        let gone = RoleChange::Member { account: former, role: None };
        let former = if handover.leave {
            logs::dismiss(tx, id, former).await?
        } else {
            let stays = logs::grant(tx, stream, former, Role::Organizer).await?;
            members::set_willing(tx, id, former).await.map(|()| stays)?
        };
        logs::record(app, tx, caller, stream, &[RoleChange::Owner(heir.id), former]).await?;
        for &tournament in moving.iter().filter(|&&other| other != stream) {
            logs::record(app, tx, caller, tournament, &[RoleChange::Owner(heir.id), gone]).await?;
        }
        Ok(NewOwner { account_id: heir.id, username: heir.username })
    })
    .await
}

/// Players are one account's, so a season and its tournaments change hands together. Gives all that is to move.
async fn lock_with_its_own(tx: &mut Tx, caller: &Caller, (kind, id): (Kind, Uuid)) -> Result<Vec<(Kind, Uuid)>> {
    lock_with_tournaments(tx, caller, (kind, id)).await?;
    if seasons::season_of(tx, id).await?.is_some() {
        let detail = "Hand its season over, or take it out of the season first.";
        return Err(Error::new(&codes::tournaments::TOURNAMENT_IN_SEASON, detail));
    }
    let tournaments = seasons::tournaments(tx, id).await?.into_iter().map(|id| (Kind::Tournament, id));
    Ok(tournaments.chain([(kind, id)]).collect())
}

/// For an account that is being deleted, which is in no log.
pub async fn hand_over_all(app: &App, tx: &mut Tx, former: AccountId, username: &str, pointer: &str) -> Result<()> {
    let heir = find_heir(tx, former, username, pointer).await?;
    let owned = belongings::lock_all_of(tx, former, &QUOTAS.map(|(kind, _)| kind)).await?;
    pass_on(app, tx, heir.id, &owned, pointer).await
}

/// What the caller could hand over, newest first.
pub async fn belongings(app: &App, caller: &Caller, paging: &Paging) -> Result<Page<Belonging>> {
    let (account, before) = (caller.account(Action::Read)?, paging.after()?.unwrap_or(Uuid::max()));
    let (connection, kinds) = (&mut *app.connection().await?, QUOTAS.map(|(kind, _)| kind));
    paging.page(belongings::of_account(connection, account, &kinds, before, paging.fetch()).await?, |last| last.id)
}

async fn find_heir(tx: &mut Tx, former: AccountId, username: &str, pointer: &str) -> Result<AccountRow> {
    match accounts::by_username(tx, username).await? {
        Some(heir) if heir.id == former => Err(Error::invalid(pointer, message!("detail.handover.own"))),
        // An account that is being deleted has passed its own on already, and would leave these to nobody.
        Some(heir) if accounts::lock_unchanged(tx, &heir).await? => {
            // What is handed over counts in the heir's ratings and quotas, so no stranger may do it.
            let is_willing = members::is_willing(tx, heir.id, former).await?;
            is_willing.then_some(heir).ok_or_else(|| Error::invalid(pointer, message!("detail.handover.unwilling")))
        }
        _ => Err(Error::invalid(pointer, message!("detail.handover.unknown"))),
    }
}

async fn pass_on(app: &App, tx: &mut Tx, heir: AccountId, streams: &[(Kind, Uuid)], pointer: &str) -> Result<()> {
    for (kind, quota) in QUOTAS {
        let count = streams.iter().filter(|stream| stream.0 == kind).count();
        if count > 0 {
            let full = || Error::new(&codes::LIMIT_REACHED, message!("detail.handover.full")).at(pointer);
            let taken = quotas::take(app, tx, quota, heir.into(), count).await;
            taken.map_err(|error| if error.is(&codes::LIMIT_REACHED) { full() } else { error })?;
        }
    }
    belongings::set_owner(tx, &streams.iter().map(|stream| stream.1).collect::<Vec<_>>(), heir).await
}
