//! How much one account may store. Only adding is refused, so what is over a quota stays usable.

use std::{
    collections::HashMap,
    sync::Mutex,
    time::{Duration, Instant},
};

use uuid::Uuid;

pub use crate::store::quotas::Quota;
use crate::{
    app::App,
    error::{Error, Result, codes},
    store::Connection,
    sync::lock,
    texts::{Message, message},
};

/// What other instances store is noticed after this long.
const COUNT_LASTS: Duration = Duration::from_secs(60);

/// Counting takes as long as there is much to count, so an instance counts once and then adds what it lets in.
#[derive(Default)]
struct Counts(Mutex<HashMap<(Quota, Uuid), Count>>);

struct Count {
    stored: u64,
    until: Instant,
}

/// Answers 409 unless `holder` has room for `more`. A refusal always rests on a fresh count.
pub async fn take(app: &App, connection: &mut Connection, quota: Quota, holder: Uuid, more: usize) -> Result<()> {
    let most = app.settings.quotas.get(&quota).copied().unwrap_or_else(|| quota.by_default());
    let (counts, now, more) = (app.part::<Counts>(), app.steady(), more as u64);
    if let Some(count) = lock(&counts.0).get_mut(&(quota, holder))
        && count.until > now
        && count.stored + more <= most
    {
        count.stored += more;
        return Ok(());
    }
    let stored = quota.count(connection, holder).await? + more;
    if stored > most {
        return Err(Error::new(&codes::LIMIT_REACHED, stated(quota, most)));
    }
    let mut counts = lock(&counts.0);
    counts.retain(|_, count| count.until > now);
    counts.insert((quota, holder), Count { stored, until: now + COUNT_LASTS });
    Ok(())
}

fn stated(quota: Quota, most: u64) -> Message {
    let limit = match quota {
        Quota::Pars => return message!("detail.quota.pars", most),
        Quota::UnfinishedPars | Quota::UnfinishedBalanceReports => return message!("detail.quota.unfinished", most),
        Quota::BalanceReports => message!("detail.quota.balance_reports", most),
        Quota::Claims => message!("detail.quota.claims", most),
        Quota::Tournaments => message!("detail.quota.tournaments", most),
        Quota::Seasons => message!("detail.quota.seasons", most),
        Quota::Matches => message!("detail.quota.matches", most),
        Quota::BellGames => message!("detail.quota.bell_games", most),
        Quota::Studies => message!("detail.quota.studies", most),
        Quota::SoloSessions => message!("detail.quota.solo_sessions", most),
        Quota::DominionGames => message!("detail.quota.dominion_games", most),
        Quota::StudyChallenges => message!("detail.quota.study_challenges", most),
        Quota::Playtests => message!("detail.quota.playtests", most),
        Quota::StudyPlaytests => message!("detail.quota.study_playtests", most),
    };
    message!("detail.quota", limit)
}
