//! Stored games with their kingdoms' pars.

use std::collections::{BTreeMap, HashMap};

use herald_domain::dominion::formula::{Game, KingdomFit};

use crate::{
    services::{
        bots::known::{self, KnownPar},
        prelude::*,
    },
    store::dominion::{
        Collection,
        selection::{self, Criteria},
    },
};

/// A par as a published formula used it. A newer engine does not change it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = DominionKeptPar)]
pub struct KeptPar {
    pub id: ParId,
    /// The rule version's name, in lower case.
    pub rules: String,
    pub kingdom: Vec<String>,
    pub par: f64,
}

pub(super) struct WithPars {
    /// In the order in which they were logged.
    pub games: Vec<(Game, Option<f64>)>,
    pub pars: Vec<KeptPar>,
}

impl WithPars {
    /// One of `kept` goes before the par that is known now.
    pub async fn load(
        connection: &mut Connection,
        collection: Collection,
        criteria: &Criteria,
        kept: &[KeptPar],
    ) -> Result<Self> {
        let mut rows = selection::with_settings(connection, collection, criteria).await?;
        rows.sort_unstable_by_key(|row| row.0);
        let (mut games, mut settings) = (Vec::new(), Vec::new());
        for (id, score, turns, setting) in rows {
            games.push((Game { id: Some(id.into()), score, turns }, None));
            settings.push(setting);
        }
        let keep = |it: &KeptPar| ((it.rules.clone(), it.kingdom.join(",")), KnownPar { id: it.id, par: it.par });
        let (kept, mut used): (HashMap<_, _>, _) = (kept.iter().map(keep).collect(), BTreeMap::new());
        let known = known::pars_of(connection, &settings).await?;
        for ((game, setting), known) in games.iter_mut().zip(settings).zip(known) {
            let key = (setting.rules, setting.kingdom);
            if let Some(found) = kept.get(&key).copied().or(known) {
                game.1 = Some(found.par);
                used.insert(key, found);
            }
        }
        let kept = |((rules, kingdom), KnownPar { id, par }): ((String, String), KnownPar)| KeptPar {
            id,
            rules,
            kingdom: kingdom.split(',').map(str::to_owned).collect(),
            par,
        };
        Ok(Self { games, pars: used.into_iter().map(kept).collect() })
    }

    /// Heavy work.
    pub fn fit(&self) -> KingdomFit {
        KingdomFit::of(&self.games)
    }
}
