//! Starting a game.

use std::net::IpAddr;

use herald_domain::{
    dominion::Card,
    engine::{self, Step},
    text::Name,
};

use super::{
    challenges,
    log::{Event, PlayedGame, Terms},
    setup::set_up,
    tries,
    view::DominionGame,
};
use crate::{
    auth::{self, Visibility},
    limiter::GUEST_GAMES,
    services::{bots::pars, prelude::*, solo::NewSoloSession},
    store::credentials,
    texts::message,
};

/// A game to start: one that you set up, or a challenge's.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewDominionGame {
    /// A rule version: one of the designer's, or one of yours. `SR091122` by default.
    pub rules: Option<Name>,
    /// The piles that the kingdom must have, from the first editions of Base, Intrigue and Seaside. The rest are drawn.
    #[schema(max_items = 30)]
    pub kingdom: Vec<Card>,
    /// Which of those three sets to draw from. All by default.
    #[schema(max_items = 50)]
    pub sets: Option<Vec<Name>>,
    /// Piles not to draw.
    #[schema(max_items = 1000)]
    pub exclude: Vec<Card>,
    /// Decides the drawn piles and all the luck. A game that is given one is `misplayed`.
    pub seed: Option<u64>,
    /// A study to log the playtest into.
    pub study_id: Option<StudyId>,
    /// A challenge, which sets the rules, the kingdom and the seed. A study's is logged into that study.
    pub challenge_id: Option<ChallengeId>,
}

/// A game at its first decision.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = StartedDominionGame)]
pub struct StartedGame {
    #[serde(flatten)]
    pub game: DominionGame,
    /// Only for a guest, whose one way into the game it is. Send it as `Authorization: Bearer`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

pub async fn start(
    app: &App,
    caller: &Caller,
    address: Option<IpAddr>,
    once: &Once,
    new: NewDominionGame,
) -> Result<StartedGame> {
    let needs_account = new.study_id.is_some() || new.challenge_id.is_some() || !app.settings.open_sign_up;
    let owner = if *caller == Caller::Nobody && !needs_account { None } else { Some(caller.account(Action::Report)?) };
    if owner.is_none() {
        app.limiter.take("games made without an account", address, GUEST_GAMES)?;
    }
    let make = async |tx: &mut Tx| make(app, tx, caller, owner, &new).await;
    let show = async |tx: &mut Tx, id: Uuid| {
        let stream = store::streams::lock(tx, Kind::DominionGame, id, None).await?;
        let log = app.streams.load_locked::<PlayedGame>(tx, &stream).await?;
        let token = match owner {
            Some(_) => None,
            None => Some(credentials::issue_seat_token(tx, id, id).await?),
        };
        let par = log.state.par_at_end(tx).await?;
        Ok(StartedGame { game: DominionGame::of(&log, tx.now, par)?, token })
    };
    app.once_then(once, make, show).await
}

async fn make(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    owner: Option<AccountId>,
    new: &NewDominionGame,
) -> Result<Uuid> {
    let terms = match new.challenge_id.zip(owner) {
        Some((challenge, account)) => new.terms_of_challenge(tx, caller, challenge, account).await?,
        None => Terms {
            setup: set_up(app, tx, owner, &new.wishes()).await?,
            seed_given: new.seed.is_some(),
            study_id: new.study_id,
            challenge_id: None,
            closes_at: None,
        },
    };
    if let Some(study) = terms.study_id {
        auth::authorize_addition(&streams::access(tx, caller, Action::Report, Kind::Study, study.into()).await?)?;
    }
    if let Some(owner) = owner {
        quotas::take(app, tx, Quota::DominionGames, owner.into(), 1).await?;
        pars::seek(app, tx, Some(owner), &terms.setup).await?;
    }
    let setup = engine::Setup::new(&terms.setup.rules, &terms.setup.kingdom).map_err(Error::internal)?;
    let (id, deal) = (new_id(), Step::deal(setup, terms.setup.seed));
    let log = Log::<PlayedGame>::start(id, id, caller.actor(), tx.now, Event::Started { terms: terms.into(), deal })?;
    streams::create(tx, &log, owner, Visibility::Private).await?;
    streams::save(tx, caller.actor(), log).await.map(|_| id)
}

impl NewDominionGame {
    fn wishes(&self) -> NewSoloSession {
        let Self { rules, kingdom, sets, exclude, seed, .. } = self;
        NewSoloSession {
            rules: rules.clone(),
            kingdom: kingdom.clone(),
            sets: sets.clone(),
            exclude: exclude.clone(),
            seed: *seed,
        }
    }

    async fn terms_of_challenge(
        &self,
        tx: &mut Tx,
        caller: &Caller,
        id: ChallengeId,
        account: AccountId,
    ) -> Result<Terms> {
        let challenge = challenges::load(tx, caller, id).await?;
        let other_study = challenge.study_id.zip(self.study_id).is_some_and(|(own, asked)| own != asked);
        let given = [
            ("/rules", self.rules.is_some()),
            ("/kingdom", !self.kingdom.is_empty()),
            ("/sets", self.sets.is_some()),
            ("/exclude", !self.exclude.is_empty()),
            ("/seed", self.seed.is_some()),
            ("/study_id", other_study),
        ];
        if let Some(&(pointer, _)) = given.iter().find(|(_, is_given)| *is_given) {
            return Err(Error::invalid(pointer, message!("detail.game.set_by_challenge")));
        }
        if challenge.is_open(tx.now) {
            tries::require_none_running(tx, id, account).await?;
        }
        Ok(Terms {
            setup: challenge.setup,
            seed_given: false,
            study_id: challenge.study_id.or(self.study_id),
            challenge_id: Some(id),
            closes_at: challenge.closes_at,
        })
    }
}
