//! Reading seasons, one or a list.

use super::log::{Season, SeasonLog, SeasonSummary};
use crate::{services::prelude::*, store::seasons, streams::Aggregate};

/// A season with its points rule and its defaults.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Season)]
pub struct SeasonView {
    #[serde(flatten)]
    pub summary: SeasonSummary,
    /// The sequence number of its last event.
    pub version: u64,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SeasonFilter {
    /// List everyone's public seasons, in place of your own. Without a credential that is all there is.
    #[serde(default)]
    pub public: bool,
}

impl SeasonView {
    pub fn of(season: &SeasonLog) -> Self {
        Self { summary: Season::summarize(season), version: season.version }
    }
}

pub async fn open(app: &App, caller: &Caller, action: Action, id: SeasonId) -> Result<Reading<Season>> {
    app.streams.read(caller, action, id).await
}

pub async fn get(app: &App, caller: &Caller, id: SeasonId) -> Result<SeasonView> {
    Ok(SeasonView::of(&*open(app, caller, Action::Read, id).await?))
}

pub async fn list(app: &App, caller: &Caller, filter: SeasonFilter, paging: &Paging) -> Result<Page<SeasonSummary>> {
    let account = if filter.public || *caller == Caller::Nobody { None } else { Some(caller.account(Action::Read)?) };
    let summaries = seasons::list(&mut *app.connection().await?, account, paging.after()?, paging.fetch()).await?;
    paging.page(summaries, |last: &SeasonSummary| last.id)
}
