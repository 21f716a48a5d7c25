//! Finds the pars of games that people have played.

use std::collections::{BTreeSet, HashMap};

use herald_domain::{
    dominion::Card,
    solo::{Rules, Setup},
};
use sha2::{Digest, Sha256};

use crate::{
    services::prelude::*,
    store::{
        bots::pars::{self, Key},
        dominion::{fold, selection::Setting},
    },
};

/// For more kingdoms than this, it is quicker to read all pars under the rules.
const MOST_NAMED: usize = 1_000;

#[derive(Debug, Clone, Copy)]
pub struct KnownPar {
    pub id: ParId,
    pub par: f64,
}

/// It is stored. If the form of the rules changes, every par is searched for again.
pub fn rules_hash(rules: &Rules) -> Result<Vec<u8>> {
    Ok(Sha256::digest(serde_json::to_vec(rules)?).to_vec())
}

pub(super) fn key_of(rules: &Rules, kingdom: &[Card]) -> Result<Key> {
    Ok(Key { rules_hash: rules_hash(rules)?, kingdom: pars::kingdom_key(kingdom.iter().map(|card| card.name())) })
}

/// One for each of a few games that carry their own rules, in one query.
pub async fn pars_of_setups(connection: &mut Connection, setups: &[&Setup]) -> Result<Vec<Option<KnownPar>>> {
    let keys = setups.iter().map(|setup| key_of(&setup.rules, &setup.kingdom)).collect::<Result<Vec<_>>>()?;
    let (hashes, kingdoms) = keys.iter().map(|key| (key.rules_hash.clone(), key.kingdom.as_str())).unzip();
    let known = pars::known(connection, hashes, Some(kingdoms)).await?;
    let par_of = |key: &Key| known.iter().find(|it| it.rules_hash == key.rules_hash && it.kingdom == key.kingdom);
    Ok(keys.iter().map(|key| par_of(key).map(|it| KnownPar { id: it.id, par: it.par })).collect())
}

/// One for each setting, in at most two queries.
pub async fn pars_of(connection: &mut Connection, settings: &[Setting]) -> Result<Vec<Option<KnownPar>>> {
    let whole = || settings.iter().filter(|it| !it.rules.is_empty() && !it.kingdom.is_empty());
    if whole().next().is_none() {
        return Ok(vec![None; settings.len()]);
    }
    let mut hashes = HashMap::new();
    for (name, rules) in Rules::designers() {
        hashes.insert((None, fold(name)), rules_hash(rules)?);
    }
    let own = whole().filter(|it| it.rules_hash.is_none() && Rules::by_designer(&it.rules).is_none());
    let (owners, names): (BTreeSet<_>, BTreeSet<_>) =
        own.filter_map(|it| Some((it.author?, it.rules.as_str()))).unzip();
    if !owners.is_empty() {
        let (owners, names) = (Vec::from_iter(owners), Vec::from_iter(names));
        for (owner, name, rules) in store::solo::rules::among(connection, &owners, &names).await? {
            hashes.insert((Some(owner), name), rules_hash(&rules)?);
        }
    }
    let kingdoms = (settings.len() <= MOST_NAMED).then(|| whole().map(|it| it.kingdom.as_str()).collect());
    let wanted: BTreeSet<_> = hashes.values().chain(whole().flat_map(|it| &it.rules_hash)).collect();
    let known = pars::known(connection, wanted.into_iter().cloned().collect(), kingdoms).await?;
    let known: HashMap<_, _> =
        known.iter().map(|it| ((&it.rules_hash, &it.kingdom), KnownPar { id: it.id, par: it.par })).collect();
    let par_of = |it: &Setting| {
        let owner = it.author.filter(|_| Rules::by_designer(&it.rules).is_none());
        let hash = it.rules_hash.as_ref().or_else(|| hashes.get(&(owner, it.rules.clone())))?;
        known.get(&(hash, &it.kingdom)).copied()
    };
    Ok(settings.iter().map(par_of).collect())
}
