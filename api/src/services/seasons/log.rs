//! A season's log, with its tournaments' final placings beside it.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use herald_domain::season::Settings;

use crate::{
    auth::Role,
    services::{members::members_agree, prelude::*},
    store::seasons::{self, FinalPlacings},
    streams::{Aggregate, Change, check::differences},
};

/// A placing with its name, and its part of the table.
const BYTES_A_PLACING: usize = 200;

pub type SeasonLog = Log<Season>;

/// The state that a season's events add up to.
#[derive(Clone)]
pub struct Season {
    pub settings: Settings,
    pub staff: HashMap<AccountId, Role>,
    pub tournaments: BTreeSet<Uuid>,
}

/// One change to a season.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SeasonEvent {
    SeasonCreated {
        settings: Settings,
    },
    SettingsChanged {
        settings: Settings,
    },
    /// An account joined the staff, got another role, or left it (`role` is null).
    StaffChanged {
        account_id: AccountId,
        role: Option<Role>,
    },
    /// The season was handed to this account.
    OwnerChanged {
        account_id: AccountId,
    },
    TournamentAdded {
        tournament_id: Uuid,
    },
    /// It left the season, or was deleted.
    TournamentRemoved {
        tournament_id: Uuid,
    },
    /// A tournament finished, or was changed after that, so the standings may be others.
    ResultsChanged {
        tournament_id: Uuid,
    },
}

/// A season in a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SeasonSummary {
    pub id: Uuid,
    #[serde(flatten)]
    pub settings: Settings,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
}

impl SeasonEvent {
    pub fn tournament(&self) -> Option<Uuid> {
        match *self {
            Self::TournamentAdded { tournament_id }
            | Self::TournamentRemoved { tournament_id }
            | Self::ResultsChanged { tournament_id } => Some(tournament_id),
            _ => None,
        }
    }
}

impl Aggregate for Season {
    const KIND: Kind = Kind::Season;
    type Id = SeasonId;
    type Event = SeasonEvent;
    /// By tournament, for those that give points.
    type Rows = BTreeMap<Uuid, Arc<FinalPlacings>>;
    type Summary = SeasonSummary;

    fn start(first: &SeasonEvent, _: Time) -> Result<Self> {
        let SeasonEvent::SeasonCreated { settings } = first else {
            return Err(Error::internal("a season's log starts with `season_created`"));
        };
        Ok(Self { settings: settings.clone(), staff: HashMap::new(), tournaments: BTreeSet::new() })
    }

    fn apply(&mut self, event: &SeasonEvent, _: Time) -> Result<()> {
        use SeasonEvent as E;
        match *event {
            E::SeasonCreated { .. } => return Err(Error::internal("a season is created only once")),
            E::SettingsChanged { ref settings } => self.settings = settings.clone(),
            E::StaffChanged { account_id, role: Some(role) } => _ = self.staff.insert(account_id, role),
            E::StaffChanged { account_id, role: None } | E::OwnerChanged { account_id } => {
                _ = self.staff.remove(&account_id)
            }
            E::TournamentAdded { tournament_id } => _ = self.tournaments.insert(tournament_id),
            E::TournamentRemoved { tournament_id } => _ = self.tournaments.remove(&tournament_id),
            E::ResultsChanged { .. } => {}
        }
        Ok(())
    }

    async fn load_rows(
        connection: &mut Connection,
        log: &mut SeasonLog,
        since: Option<&[SeasonEvent]>,
    ) -> Result<bool> {
        let touched = match since {
            Some(events) => events.iter().filter_map(SeasonEvent::tournament).collect(),
            None => log.state.tournaments.clone(),
        };
        log.rows.retain(|id, _| !touched.contains(id));
        let wanted: Vec<_> = touched.intersection(&log.state.tournaments).copied().collect();
        if !wanted.is_empty() {
            let read = seasons::final_placings(connection, &wanted).await?;
            log.rows.extend(read.into_iter().map(|(id, placings)| (id, Arc::new(placings))));
        }
        Ok(!wanted.is_empty())
    }

    fn size_of(rows: &Self::Rows) -> usize {
        rows.values().map(|tournament| tournament.placings.len() * BYTES_A_PLACING).sum()
    }

    fn summarize(log: &SeasonLog) -> SeasonSummary {
        SeasonSummary { id: log.id, settings: log.state.settings.clone(), created_at: log.created_at }
    }

    async fn project(tx: &mut Tx, changes: &[Change<'_, Self>]) -> Result<()> {
        for Change { log, after, .. } in changes.iter().filter(|change| change.before != Some(change.after)) {
            seasons::save(tx, log.id, &after.settings.name, after).await?;
            store::streams::set_visibility(tx, log.id, after.settings.visibility).await?;
        }
        Ok(())
    }

    async fn compare(connection: &mut Connection, log: &SeasonLog, stream: &Resource) -> Result<Vec<String>> {
        let (summary, stored) = (Self::summarize(log), seasons::summary::<SeasonSummary>(connection, log.id).await?);
        Ok(differences([
            ("row differs", stored == summary),
            ("visibility differs", stream.visibility == summary.settings.visibility),
            ("tournaments differ", seasons::tournaments(connection, log.id).await?.iter().eq(&log.state.tournaments)),
            ("staff differ", members_agree(connection, stream, log.state.staff.clone()).await?),
        ]))
    }
}
