//! Setting up a solo session.

use herald_domain::{
    dominion::{Card, KingdomRequest},
    solo::{Event, Game, Refusal, Setup},
    text::Name,
};
use rand::RngExt;

use super::{log::Session, rules, view::SoloSession};
use crate::{auth::Visibility, services::prelude::*, store::solo, texts::message};

const LATEST_RULES: &str = "SR091122";

/// A solo game to set up.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewSoloSession {
    /// A rule version: one of the designer's, or one of yours. `SR091122` by default.
    pub rules: Option<Name>,
    /// The piles that the kingdom must have, from any set. The rest are drawn.
    #[schema(max_items = 30)]
    pub kingdom: Vec<Card>,
    /// The sets to draw from: Base, Intrigue and Seaside by default, in their first editions.
    #[schema(max_items = 50)]
    pub sets: Option<Vec<Name>>,
    /// Piles not to draw.
    #[schema(max_items = 1000)]
    pub exclude: Vec<Card>,
    /// Decides the drawn piles, every marker and every roll. Without one, a seed is drawn.
    pub seed: Option<u64>,
}

pub async fn start(app: &App, caller: &Caller, once: &Once, new: NewSoloSession) -> Result<Done<SoloSession>> {
    let owner = caller.account(Action::Report)?;
    let seed = new.seed.unwrap_or_else(|| app.rng().random::<u32>().into());
    app.once(once, async |tx| {
        let started = Event::Started(Box::new(set_up(tx, Some(owner), &new, seed).await?));
        quotas::take(app, tx, Quota::SoloSessions, owner.into(), 1).await?;
        let id = new_id();
        let log = Log::<Session>::start(id, id, caller.actor(), tx.now, started)?;
        streams::create(tx, &log, Some(owner), Visibility::Private).await?;
        streams::save(tx, caller.actor(), log).await?.view()
    })
    .await
}

/// Draws the kingdom, and freezes the rule version if it is the owner's.
pub async fn set_up(tx: &mut Tx, owner: Option<AccountId>, new: &NewSoloSession, seed: u64) -> Result<Setup> {
    if let Some(owner) = owner {
        solo::rules::lock_all(tx, owner).await?;
    }
    let version = rules::named(tx, owner, new.rules.as_deref().unwrap_or(LATEST_RULES), "/rules").await?;
    let kingdom = new.draw(version.rules.kingdom_piles, seed)?;
    Game::new(&version.rules, &kingdom, seed).map_err(bad_kingdom)?;
    if let Some(owner) = owner {
        rules::freeze(tx, owner, &version).await?;
    }
    let rules_name = version.summary.name.parse().map_err(Error::internal)?;
    Ok(Setup { rules_name, rules: version.rules, kingdom, seed })
}

impl NewSoloSession {
    fn draw(&self, piles: u8, seed: u64) -> Result<Vec<Card>> {
        if self.kingdom.len() > usize::from(piles) {
            return Err(bad_kingdom(Refusal::KingdomSize { wanted: piles, given: self.kingdom.len() }));
        }
        if let Some(twice) = (0..self.kingdom.len()).find(|&at| self.kingdom[..at].contains(&self.kingdom[at])) {
            return Err(bad_kingdom(Refusal::BadPile(self.kingdom[twice])));
        }
        let mut request = KingdomRequest::default();
        (request.size, request.include, request.exclude) = (piles.into(), self.kingdom.clone(), self.exclude.clone());
        request.sets = self.sets.clone().unwrap_or(request.sets);
        request.draw(seed).map_err(|bad| {
            let pointer = match bad.field() {
                "include" => "/kingdom",
                "exclude" => "/exclude",
                _ => "/sets",
            };
            Error::invalid(pointer, message!("detail.solo.no_kingdom", why = bad))
        })
    }
}

pub(super) fn bad_kingdom(refusal: Refusal) -> Error {
    Error::invalid("/kingdom", message!("detail.solo.bad_kingdom", why = refusal)).with("card", refusal.card())
}
