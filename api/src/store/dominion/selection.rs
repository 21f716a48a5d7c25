//! Reads playtests. Only the queries that answer whole playtests touch their records, and with them their decks.

use diesel::pg::Pg;
use futures_util::TryStreamExt;
use herald_domain::dominion::{Card, Checked};

use super::{Collection, fold};
use crate::store::{
    bots::pars::kingdom_key,
    prelude::*,
    schema::playtests::{self, dsl as column},
};

/// Which of a collection's playtests. The labels are folded already.
#[derive(Debug, Clone, Default)]
pub struct Criteria {
    /// Any of these.
    pub rules: Vec<String>,
    pub player: Option<String>,
    pub strategy: Option<String>,
    /// All of these.
    pub cards: Vec<String>,
    pub from: Option<DayStart>,
    pub before: Option<DayStart>,
    pub author: Option<AccountId>,
    pub import: Option<ImportId>,
    pub misplayed: Option<bool>,
    pub played_in_herald: Option<bool>,
}

/// When a day starts in the caller's zone. A game that has a date and no time is stored at the day's start in UTC.
#[derive(Debug, Clone, Copy)]
pub struct DayStart {
    pub local: Time,
    pub utc: Time,
}

fn matching(collection: Collection, criteria: &Criteria) -> playtests::BoxedQuery<'_, Pg> {
    let mut query = match collection {
        Collection::Own(owner) => playtests::table.filter(column::owner_id.eq(owner)).into_boxed(),
        Collection::Study(study) => playtests::table.filter(column::study_id.eq(study)).into_boxed(),
    };
    macro_rules! narrow {
        ($given:expr, |$value:ident| $condition:expr) => {
            if let Some($value) = $given {
                query = query.filter($condition);
            }
        };
    }
    narrow!(Some(&criteria.rules).filter(|rules| !rules.is_empty()), |rules| column::rules.eq_any(rules));
    narrow!(Some(&criteria.cards).filter(|cards| !cards.is_empty()), |cards| column::kingdom.contains(cards));
    narrow!(&criteria.player, |player| column::player.eq(player));
    narrow!(&criteria.strategy, |strategy| column::strategy.eq(strategy));
    narrow!(criteria.from, |from| column::dated_at.ge(from.local).or(column::dated_at.eq(from.utc)));
    narrow!(criteria.before, |before| column::dated_at.lt(before.local).and(column::dated_at.ne(before.utc)));
    narrow!(criteria.author, |author| column::tester_id.eq(author).or(column::owner_id.eq(author)));
    narrow!(criteria.import, |import| column::import_id.eq(import));
    narrow!(criteria.misplayed, |misplayed| column::misplayed.eq(misplayed));
    narrow!(criteria.played_in_herald, |played| column::game_id.is_not_null().eq(played));
    query
}

/// A whole playtest.
#[derive(Debug, Queryable, Selectable)]
#[diesel(table_name = playtests)]
pub struct Stored {
    pub id: PlaytestId,
    owner_id: Option<AccountId>,
    study_id: Option<StudyId>,
    tester_id: Option<AccountId>,
    #[diesel(column_name = import_id)]
    pub import: Option<ImportId>,
    pub game_id: Option<Uuid>,
    pub rules_hash: Option<Vec<u8>>,
    pub logged_at: Time,
    pub version: i32,
    #[diesel(select_expression = column::record.cast::<sql_types::Text>())]
    record: String,
}

impl Stored {
    pub fn collection(&self) -> Collection {
        Collection::of_columns(self.owner_id, self.study_id)
    }

    /// None once a tester's account is deleted.
    pub fn author(&self) -> Option<AccountId> {
        self.tester_id.or(self.owner_id)
    }

    pub fn checked(&self) -> Result<Checked> {
        Ok(serde_json::from_str(&self.record)?)
    }
}

pub async fn by_ids(connection: &mut Connection, ids: &[PlaytestId]) -> Result<Vec<Stored>> {
    Ok(playtests::table.filter(column::id.eq_any(ids)).select(Stored::as_select()).load(connection).await?)
}

pub async fn newest_first(
    connection: &mut Connection,
    collection: Collection,
    criteria: &Criteria,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<Stored>> {
    let query = matching(collection, criteria).filter(column::id.lt(before.unwrap_or(Uuid::max())));
    Ok(query.order(column::id.desc()).limit(limit.into()).select(Stored::as_select()).load(connection).await?)
}

/// The ids of up to `limit` playtests after the first `skip`, oldest first.
pub async fn ids(
    connection: &mut Connection,
    collection: Collection,
    criteria: &Criteria,
    skip: i64,
    limit: i64,
) -> Result<Vec<PlaytestId>> {
    let query = matching(collection, criteria).order(column::id).offset(skip).limit(limit);
    Ok(query.select(column::id).load(connection).await?)
}

/// A game's score and turns, with one more thing about it. They come in no order.
pub type Outcome<T> = (PlaytestId, i32, i32, T);

pub async fn with_rules(
    connection: &mut Connection,
    collection: Collection,
    criteria: &Criteria,
) -> Result<Vec<Outcome<Option<String>>>> {
    let columns = (column::id, column::score, column::turns, column::rules);
    Ok(matching(collection, criteria).select(columns).load(connection).await?)
}

/// Names become cards row by row, since as text they would take several times the memory.
pub async fn with_kingdoms(
    connection: &mut Connection,
    collection: Collection,
    criteria: &Criteria,
) -> Result<Vec<Outcome<Box<[Card]>>>> {
    let columns = (column::id, column::score, column::turns, column::kingdom);
    let rows = matching(collection, criteria).select(columns).load_stream::<Outcome<Vec<String>>>(connection).await?;
    let cards = |names: Vec<String>| names.iter().filter_map(|name| Card::named(name)).collect::<Box<[Card]>>();
    Ok(rows.map_ok(|(id, score, turns, names)| (id, score, turns, cards(names))).try_collect().await?)
}

/// With the player's folded name, and the account that logged it.
pub async fn with_players(
    connection: &mut Connection,
    collection: Collection,
    criteria: &Criteria,
) -> Result<Vec<Outcome<(Option<String>, Option<AccountId>)>>> {
    let author = case_when(column::owner_id.is_null(), column::tester_id).otherwise(column::owner_id);
    let columns = (column::id, column::score, column::turns, (column::player, author));
    Ok(matching(collection, criteria).select(columns).load(connection).await?)
}

/// What a game was played with.
#[derive(Debug, Clone)]
pub struct Setting {
    /// The version's name, folded. It is empty if the game names none.
    pub rules: String,
    /// Whose version it is, unless it is the designer's.
    pub author: Option<AccountId>,
    /// That of the rules themselves, if it was played in Herald. It goes before the name.
    pub rules_hash: Option<Vec<u8>>,
    /// As a par has it.
    pub kingdom: String,
}

impl Setting {
    pub fn new<'a>(rules: Option<&str>, author: Option<AccountId>, kingdom: impl Iterator<Item = &'a str>) -> Self {
        Self { rules: rules.map(fold).unwrap_or_default(), author, rules_hash: None, kingdom: kingdom_key(kingdom) }
    }
}

pub async fn with_settings(
    connection: &mut Connection,
    collection: Collection,
    criteria: &Criteria,
) -> Result<Vec<Outcome<Setting>>> {
    let author = case_when(column::owner_id.is_null(), column::tester_id).otherwise(column::owner_id);
    let columns =
        (column::id, column::score, column::turns, (column::rules, author, column::rules_hash, column::kingdom));
    type Row = Outcome<(Option<String>, Option<AccountId>, Option<Vec<u8>>, Vec<String>)>;
    let rows = matching(collection, criteria).select(columns).load_stream::<Row>(connection).await?;
    let keyed = |(id, score, turns, (rules, author, rules_hash, names)): Row| {
        let (rules, kingdom) = (rules.unwrap_or_default(), kingdom_key(names.iter().map(String::as_str)));
        (id, score, turns, Setting { rules, author, rules_hash, kingdom })
    };
    Ok(rows.map_ok(keyed).try_collect().await?)
}

/// Whether the account has logged a game under this rule version, of its own or in a study.
pub async fn has_played(connection: &mut Connection, account: AccountId, rules: &str) -> Result<bool> {
    let own = playtests::table.filter(column::owner_id.eq(account).or(column::tester_id.eq(account)));
    Ok(diesel::select(exists(own.filter(column::rules.eq(super::fold(rules))))).get_result(connection).await?)
}

/// What an import recognizes a stored game by.
#[derive(Debug, Clone, Copy, Queryable)]
pub struct Identity {
    pub id: PlaytestId,
    pub origin: i64,
    pub fingerprint: i64,
    pub imported_as: Option<i64>,
    pub import: Option<ImportId>,
    owner: Option<AccountId>,
    tester: Option<AccountId>,
    pub version: i32,
    pub score: i32,
    pub turns: i32,
}

impl Identity {
    pub fn author(&self) -> Option<AccountId> {
        self.tester.or(self.owner)
    }
}

pub async fn identities(connection: &mut Connection, collection: Collection) -> Result<Vec<Identity>> {
    use column::{fingerprint, id, import_id, imported_as, origin, owner_id, score, tester_id, turns, version};
    let all = Criteria::default();
    let columns = (id, origin, fingerprint, imported_as, import_id, owner_id, tester_id, version, score, turns);
    Ok(matching(collection, &all).select(columns).load(connection).await?)
}
