//! What there is a quota on, and how it is counted.

use serde::Deserialize;

use super::{
    bots::UNFINISHED,
    prelude::*,
    schema::{balance_reports, challenges, claims, pars, playtests, streams},
    streams::Kind,
};

/// Each is for an account, unless it says otherwise. `--quota` knows it by this name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quota {
    Tournaments,
    /// Casual ones. A tournament's tables belong to it.
    Matches,
    BellGames,
    Seasons,
    Studies,
    SoloSessions,
    DominionGames,
    /// For a study.
    StudyChallenges,
    /// Its own, and those that it has logged in studies.
    Playtests,
    /// For a study. A fit holds them all in memory.
    StudyPlaytests,
    /// The searches that it has started. Their results are everyone's, so they stay.
    Pars,
    UnfinishedPars,
    BalanceReports,
    UnfinishedBalanceReports,
    /// The entries in its record, which is worked out from all their tournaments.
    Claims,
}

impl Quota {
    pub fn by_default(self) -> u64 {
        match self {
            Self::UnfinishedBalanceReports => 3,
            Self::UnfinishedPars => 20,
            Self::BalanceReports => 100,
            Self::Seasons | Self::Studies | Self::Pars | Self::Claims => 1_000,
            Self::StudyChallenges => 200,
            Self::Tournaments | Self::DominionGames => 20_000,
            Self::Matches | Self::BellGames | Self::SoloSessions => 100_000,
            Self::Playtests | Self::StudyPlaytests => 500_000,
        }
    }

    pub async fn count(self, connection: &mut Connection, holder: Uuid) -> Result<u64> {
        let owned = |kind: Kind| {
            let own = streams::owner_id.eq(holder).and(streams::kind.eq(to_word(kind)?));
            Ok::<_, Error>(streams::table.filter(own).count())
        };
        let searches = pars::table.filter(pars::asked_by.eq(holder));
        let reports = balance_reports::table.filter(balance_reports::owner_id.eq(holder));
        let count: i64 = match self {
            Self::Tournaments => owned(Kind::Tournament)?.get_result(connection).await?,
            Self::Seasons => owned(Kind::Season)?.get_result(connection).await?,
            Self::Matches => owned(Kind::Match)?.get_result(connection).await?,
            Self::BellGames => owned(Kind::BellGame)?.get_result(connection).await?,
            Self::Studies => owned(Kind::Study)?.get_result(connection).await?,
            Self::SoloSessions => owned(Kind::SoloSession)?.get_result(connection).await?,
            Self::DominionGames => owned(Kind::DominionGame)?.get_result(connection).await?,
            Self::StudyChallenges => {
                challenges::table.filter(challenges::study_id.eq(holder)).count().get_result(connection).await?
            }
            Self::Playtests => {
                let logged = playtests::owner_id.eq(holder).or(playtests::tester_id.eq(holder));
                playtests::table.filter(logged).count().get_result(connection).await?
            }
            Self::StudyPlaytests => {
                playtests::table.filter(playtests::study_id.eq(holder)).count().get_result(connection).await?
            }
            Self::Claims => claims::table.filter(claims::account_id.eq(holder)).count().get_result(connection).await?,
            Self::Pars => searches.count().get_result(connection).await?,
            Self::UnfinishedPars => {
                searches.filter(pars::status.eq_any(UNFINISHED)).count().get_result(connection).await?
            }
            Self::BalanceReports => reports.count().get_result(connection).await?,
            Self::UnfinishedBalanceReports => {
                reports.filter(balance_reports::status.eq_any(UNFINISHED)).count().get_result(connection).await?
            }
        };
        Ok(count.unsigned_abs())
    }
}
