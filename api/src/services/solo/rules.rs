//! The designer's rule versions, and each user's copies.

use herald_domain::{
    solo::{RuleChanges, Rules},
    text::{Name, Text},
};

use crate::{
    services::prelude::*,
    store::dominion::selection,
    store::solo::rules::{self as store, Stored},
    texts::message,
    texts::{Language, catalogue},
};

const MAX_VERSIONS: i64 = 200;

/// A copy to make of a rule version.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRuleVersion {
    /// Letters, digits, `.`, `_` and `-`, starting with a letter or a digit. Playtests name their rules by it.
    pub name: Text<40, false>,
    /// The version to copy: one of the designer's, or one of yours.
    pub based_on: Name,
    #[serde(default)]
    pub changes: RuleChanges,
    /// Refuses a name that your playtests have already. Otherwise the answer warns of it.
    #[serde(default)]
    pub unused_name: bool,
}

/// A rule version in a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct RuleVersionSummary {
    pub name: String,
    /// The version that it was copied from. Null for the designer's four.
    pub based_on: Option<String>,
    /// Whether it is past changing, as the designer's and any that has been played are.
    pub frozen: bool,
}

/// A rule version with its rules.
#[derive(Debug, Serialize, ToSchema)]
pub struct RuleVersion {
    #[serde(flatten)]
    pub summary: RuleVersionSummary,
    /// Goes up with each change. `If-Match` takes it in quotation marks.
    pub version: u64,
    pub rules: Rules,
    /// Only in the answer that makes a copy.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<RuleVersionWarning>,
}

/// Something that may be wrong with a new version, which is stored all the same.
#[derive(Debug, Serialize, ToSchema)]
pub struct RuleVersionWarning {
    /// `name_in_use`: playtests have this name already, and would be counted with the new version's.
    pub code: &'static str,
    pub message: String,
    pub korean_message: String,
}

impl From<Stored> for RuleVersion {
    fn from(Stored { name, based_on, rules, version, played }: Stored) -> Self {
        Self {
            summary: RuleVersionSummary { name, based_on: Some(based_on), frozen: played },
            version,
            rules,
            warnings: Vec::new(),
        }
    }
}

fn designers_summary(name: &str) -> RuleVersionSummary {
    RuleVersionSummary { name: name.to_owned(), based_on: None, frozen: true }
}

/// The designer's version of this name, or else the owner's.
pub(super) async fn find(
    connection: &mut Connection,
    owner: Option<AccountId>,
    name: &str,
) -> Result<Option<RuleVersion>> {
    if let Some((name, rules)) = Rules::designers().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
        return Ok(Some(RuleVersion {
            summary: designers_summary(name),
            version: 1,
            rules: rules.clone(),
            warnings: Vec::new(),
        }));
    }
    let Some(owner) = owner else { return Ok(None) };
    Ok(store::find(connection, owner, name).await?.map(Into::into))
}

/// As `find`, for a name in the request body at `pointer`.
pub async fn named(
    connection: &mut Connection,
    owner: Option<AccountId>,
    name: &str,
    pointer: &str,
) -> Result<RuleVersion> {
    let unknown = || Error::invalid(pointer, message!("detail.solo.no_rules", name));
    find(connection, owner, name).await?.ok_or_else(unknown)
}

/// Makes changes that stand in the request body at `pointer`.
pub fn changed(rules: Rules, changes: &RuleChanges, pointer: &str) -> Result<Rules> {
    rules.changed(changes.clone()).map_err(|bad| {
        Error::invalid(format!("{pointer}{}", bad.pointer), message!("detail.solo.bad_rules", why = bad))
    })
}

/// Marks the owner's version as played. Its lock must be held.
pub(super) async fn freeze(tx: &mut Tx, owner: AccountId, version: &RuleVersion) -> Result<()> {
    let RuleVersionSummary { name, based_on: Some(based_on), frozen: false } = &version.summary else { return Ok(()) };
    let (name, based_on, rules) = (name.clone(), based_on.clone(), version.rules.clone());
    store::save(tx, owner, &Stored { name, based_on, rules, version: version.version + 1, played: true }).await
}

pub async fn list_rules(app: &App, caller: &Caller, paging: &Paging) -> Result<Page<RuleVersionSummary>> {
    let own = match caller.account(Action::Read) {
        Ok(owner) => store::list(&mut *app.connection().await?, owner).await?,
        Err(_) => Vec::new(),
    };
    let own = own.into_iter().map(|(name, base, frozen)| RuleVersionSummary { name, based_on: Some(base), frozen });
    paging.slice(Rules::designers().map(|(name, _)| designers_summary(name)).chain(own))
}

pub async fn get_rules(app: &App, caller: &Caller, name: &Name) -> Result<RuleVersion> {
    let found = find(&mut *app.connection().await?, caller.account(Action::Read).ok(), name).await?;
    found.ok_or_else(|| Error::not_found("rule version"))
}

pub async fn copy_rules(app: &App, caller: &Caller, once: &Once, new: NewRuleVersion) -> Result<Done<RuleVersion>> {
    let owner = caller.account(Action::Manage)?;
    let name = &new.name;
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)) {
        return Err(Error::invalid("/name", message!("detail.solo.name")));
    }
    app.once(once, async |tx| {
        if store::lock_all(tx, owner).await? >= MAX_VERSIONS {
            let detail = message!("detail.solo.versions", most = MAX_VERSIONS);
            return Err(Error::new(&codes::LIMIT_REACHED, detail));
        }
        if let Some(taken) = find(tx, Some(owner), name).await? {
            let detail = format!("There is a rule version \"{}\" already.", taken.summary.name);
            return Err(Error::new(&codes::solo::RULES_NAME_TAKEN, detail).at("/name"));
        }
        let mut warnings = Vec::new();
        if selection::has_played(tx, owner, name).await? {
            let said = message!("error.rules_name_taken.used_by_playtests");
            if new.unused_name {
                return Err(Error::new(&codes::solo::RULES_NAME_TAKEN, said)
                    .with("reason", "used_by_playtests")
                    .at("/name"));
            }
            let [message, korean_message] =
                [Language::English, Language::Korean].map(|language| catalogue().render(&said, language));
            warnings.push(RuleVersionWarning { code: "name_in_use", message, korean_message });
        }
        let base = named(tx, Some(owner), &new.based_on, "/based_on").await?;
        let rules = changed(base.rules, &new.changes, "/changes")?;
        let stored = Stored { name: name.to_string(), based_on: base.summary.name, rules, version: 1, played: false };
        store::save(tx, owner, &stored).await?;
        Ok(RuleVersion { warnings, ..stored.into() })
    })
    .await
}

/// Locks and loads a version of the owner's own.
async fn own(tx: &mut Tx, owner: AccountId, name: &str, if_match: &IfMatch) -> Result<Stored> {
    if Rules::by_designer(name).is_some() {
        return Err(Error::new(&codes::solo::RULES_FROZEN, "The designer's versions stay as they are. Change a copy."));
    }
    store::lock_all(tx, owner).await?;
    let stored = store::find(tx, owner, name).await?.ok_or_else(|| Error::not_found("rule version"))?;
    if_match.check(stored.version).map(|()| stored)
}

pub async fn change_rules(
    app: &App,
    caller: &Caller,
    name: &Name,
    if_match: &IfMatch,
    changes: RuleChanges,
) -> Result<RuleVersion> {
    let owner = caller.account(Action::Manage)?;
    app.transact(async |tx| {
        let old = own(tx, owner, name, if_match).await?;
        if old.played {
            let detail = "This version has been played, and its name must keep its meaning. Change a copy.";
            return Err(Error::new(&codes::solo::RULES_FROZEN, detail));
        }
        let new = Stored { rules: changed(old.rules, &changes, "")?, version: old.version + 1, ..old };
        store::save(tx, owner, &new).await?;
        Ok(new.into())
    })
    .await
}

pub async fn delete_rules(app: &App, caller: &Caller, name: &Name, if_match: &IfMatch) -> Result<()> {
    let owner = caller.account(Action::Manage)?;
    app.transact(async |tx| {
        own(tx, owner, name, if_match).await?;
        store::delete(tx, owner, name).await
    })
    .await
}
