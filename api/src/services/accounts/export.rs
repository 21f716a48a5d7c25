//! All of an account's data. It is read through the other services, a page at a time, and sent as it is read.

use bytes::Bytes;
use futures_util::{Stream, stream};
use herald_domain::bell::Verdict;
use serde_json::value::RawValue;
use tokio::sync::mpsc;

use super::{Account, own_row};
use crate::{
    services::{
        all_pages,
        bell::{self, BellGame, VerdictFilter},
        bots::balance::{self, BalanceReport},
        dominion::{
            PlaytestFilter, PlaytestView,
            import::history::{self as imports, PlaytestImport},
            playtests,
            publications::{self, PublishedFormula},
            studies::{self, Study, StudyQuery},
        },
        dominion_games::{
            self, DominionGame, GameAndTurns, ReplayedTurn,
            challenges::{self, Challenge},
        },
        keys::{self, ApiKey},
        matches::{self, HistoryItem, MatchDetail},
        players::{self, PlayerEvent, RecordSummary},
        prelude::*,
        roles,
        seasons::{self, SeasonFilter, SeasonStanding, SeasonView},
        solo::{self, RuleVersion, SoloMove, SoloSession},
        tournaments::{self, TournamentArchive, TournamentFilter, TournamentView},
        webhooks::{self, Webhook},
    },
    store::members::Member,
};

/// An account and its data.
#[derive(Serialize, ToSchema)]
pub struct AccountExport {
    account: Account,
    items: Vec<Item>,
}

/// One thing that an account owns, has logged or takes part in.
#[derive(Serialize, ToSchema)]
#[schema(as = AccountExportItem)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "there is only ever one at a time")]
enum Item {
    Key {
        key: ApiKey,
    },
    Webhook {
        webhook: Webhook,
    },
    Tournament {
        tournament: TournamentView,
        /// Empty for the door.
        staff: Vec<Member>,
        /// For `POST /v1/tournaments/import`. Null for a scorekeeper, and while an online match has secrets.
        #[schema(value_type = Option<TournamentArchive>)]
        archive: Option<Box<RawValue>>,
    },
    /// Only if you have claimed an entry, or made your record public.
    Record {
        record: RecordSummary,
    },
    Claim {
        tournament: PlayerEvent,
    },
    Season {
        season: SeasonView,
        staff: Vec<Member>,
        standings: Vec<SeasonStanding>,
    },
    Match {
        r#match: MatchDetail,
        history: Vec<HistoryItem>,
    },
    BellGame {
        game: BellGame,
        verdicts: Vec<Verdict>,
    },
    Study {
        study: Study,
        members: Vec<Member>,
    },
    /// One of your own, any in a study that you own, or one that you logged in another.
    Playtest {
        playtest: PlaytestView,
    },
    PlaytestImport {
        study_id: Option<StudyId>,
        import: PlaytestImport,
    },
    Formula {
        study_id: Option<StudyId>,
        formula: PublishedFormula,
    },
    RuleVersion {
        version: RuleVersion,
    },
    SoloSession {
        session: SoloSession,
        moves: Vec<SoloMove>,
    },
    DominionGame {
        game: DominionGame,
        turns: Vec<ReplayedTurn>,
    },
    /// One of a study that you own.
    Challenge {
        challenge: Challenge,
    },
    BalanceReport {
        report: BalanceReport,
    },
}

const END: &[u8] = b"]}";

pub async fn export(app: &App, caller: &Caller) -> Result<impl Stream<Item = Result<Bytes>> + use<>> {
    let account = Account::from(own_row(app, caller, Action::Own).await?);
    let (id, (sender, mut chunks)) = (account.id, mpsc::channel(16));
    let mut start = serde_json::to_vec(&AccountExport { account, items: Vec::new() })?;
    start.truncate(start.len() - END.len());
    let mut writer = Writer { sender, started: false };
    let (app, caller) = (app.clone(), caller.clone());
    // A task of its own, so that a slow reader leaves it waiting between queries and never in one.
    tokio::task::spawn_local(async move {
        let write = async {
            writer.send(start).await?;
            write_games(&app, &caller, &mut writer).await?;
            write_record(&app, &caller, &mut writer).await?;
            write_dominion(&app, &caller, id, &mut writer).await?;
            writer.send(END.into()).await
        };
        if let Err(error) = write.await {
            let _ = writer.sender.send(Err(error)).await;
        }
    });
    Ok(stream::poll_fn(move |context| chunks.poll_recv(context)))
}

async fn write_games(app: &App, caller: &Caller, out: &mut Writer) -> Result<()> {
    out.each(async |p| keys::list(app, caller, p).await, async |key| Ok(Item::Key { key })).await?;
    out.each(async |p| webhooks::list(app, caller, p).await, async |webhook| Ok(Item::Webhook { webhook })).await?;
    let list = async |p: &Paging| tournaments::list(app, caller, TournamentFilter::default(), p).await;
    out.each(list, async |listed| tournament(app, caller, listed.id).await).await?;
    let list = async |p: &Paging| seasons::list(app, caller, SeasonFilter::default(), p).await;
    out.each(list, async |listed| season(app, caller, listed.id).await).await?;
    let list = async |p: &Paging| matches::list(app, caller, None, p).await;
    out.each(list, async |listed| {
        let history = all_pages(async |p| matches::history(app, caller, listed.id.into(), p).await).await?;
        Ok(Item::Match { r#match: matches::get(app, caller, listed.id.into()).await?, history })
    })
    .await?;
    let list = async |p: &Paging| bell::list(app, caller, None, p).await;
    out.each(list, async |listed| {
        let verdicts = async |p: &Paging| {
            bell::verdicts(app, caller, listed.id.into(), VerdictFilter { close_call: None }, p).await
        };
        Ok(Item::BellGame {
            game: bell::get(app, caller, listed.id.into()).await?,
            verdicts: all_pages(verdicts).await?,
        })
    })
    .await
}

async fn write_record(app: &App, caller: &Caller, out: &mut Writer) -> Result<()> {
    let record = players::own_record(app, caller, &Paging::default()).await?.summary;
    if record.public || !record.ratings.is_empty() {
        out.write(Ok(Item::Record { record })).await?;
    }
    let list = async |p: &Paging| {
        players::own_record(app, caller, p).await.map(|it| Page { items: it.items, next_cursor: it.next_cursor })
    };
    out.each(list, async |tournament| Ok(Item::Claim { tournament })).await
}

async fn tournament(app: &App, caller: &Caller, id: Uuid) -> Result<Item> {
    let archive = match tournaments::export(app, caller, id.into()).await {
        Ok(file) => Some(serde_json::from_slice(&file.json)?),
        Err(error) if error.is(&codes::FORBIDDEN) || error.is(&codes::matches::MATCH_HAS_SECRETS) => None,
        Err(error) => return Err(error),
    };
    let staff = staff(app, caller, (Kind::Tournament, id)).await?;
    Ok(Item::Tournament { tournament: tournaments::get(app, caller, id.into()).await?, staff, archive })
}

async fn season(app: &App, caller: &Caller, id: Uuid) -> Result<Item> {
    let season = seasons::open(app, caller, Action::Read, id.into()).await?;
    let staff = staff(app, caller, (Kind::Season, id)).await?;
    Ok(Item::Season {
        season: SeasonView::of(&season),
        staff,
        standings: season.compute(seasons::lines).await?.to_vec(),
    })
}

/// Empty for the door, which may not list them.
async fn staff(app: &App, caller: &Caller, stream: (Kind, Uuid)) -> Result<Vec<Member>> {
    match all_pages(async |p| roles::staff(app, caller, stream, p).await).await {
        Err(error) if error.is(&codes::FORBIDDEN) => Ok(Vec::new()),
        staff => staff,
    }
}

async fn write_dominion(app: &App, caller: &Caller, account: AccountId, out: &mut Writer) -> Result<()> {
    let mut collections = vec![PlaytestFilter::default()];
    let list = async |p: &Paging| studies::list(app, caller, &StudyQuery::default(), p).await;
    out.each(list, async |study| {
        let members = all_pages(async |p| studies::members(app, caller, study.id, p).await).await?;
        let logged_by = Some(account).filter(|_| study.owner_id != Some(account));
        collections.push(PlaytestFilter { study_id: Some(study.id), logged_by, ..PlaytestFilter::default() });
        Ok(Item::Study { study, members })
    })
    .await?;
    for filter in collections {
        let list = async |p: &Paging| playtests::list(app, caller, &filter, p).await;
        out.each(list, async |playtest| Ok(Item::Playtest { playtest })).await?;
        if filter.logged_by.is_none() {
            let study_id = filter.study_id;
            let list = async |p: &Paging| imports::list(app, caller, study_id, p).await;
            out.each(list, async |import| Ok(Item::PlaytestImport { study_id, import })).await?;
            let list = async |p: &Paging| publications::list(app, caller, study_id, p).await;
            out.each(list, async |formula| Ok(Item::Formula { study_id, formula })).await?;
            if study_id.is_some() {
                let list = async |p: &Paging| challenges::list(app, caller, study_id, p).await;
                out.each(list, async |challenge| Ok(Item::Challenge { challenge })).await?;
            }
        }
    }
    // The designer's versions are based on none.
    for listed in all_pages(async |p| solo::list_rules(app, caller, p).await).await? {
        if listed.based_on.is_some() {
            let name = listed.name.parse().map_err(Error::internal)?;
            out.write(solo::get_rules(app, caller, &name).await.map(|version| Item::RuleVersion { version })).await?;
        }
    }
    let list = async |p: &Paging| balance::list(app, caller, p).await;
    out.each(list, async |listed| Ok(Item::BalanceReport { report: balance::get(app, caller, listed.id).await? }))
        .await?;
    let list = async |p: &Paging| dominion_games::list(app, caller, None, p).await;
    out.each(list, async |listed| {
        let GameAndTurns { game, turns, .. } = dominion_games::get_with_turns(app, caller, listed.id.into()).await?;
        Ok(Item::DominionGame { game, turns })
    })
    .await?;
    let list = async |p: &Paging| solo::list_sessions(app, caller, None, p).await;
    out.each(list, async |listed| {
        let moves = all_pages(async |p| solo::list_moves(app, caller, listed.id.into(), p).await).await?;
        Ok(Item::SoloSession { session: solo::get_session(app, caller, listed.id.into()).await?, moves })
    })
    .await
}

struct Writer {
    sender: mpsc::Sender<Result<Bytes>>,
    started: bool,
}

impl Writer {
    async fn send(&self, bytes: Vec<u8>) -> Result<()> {
        self.sender.send(Ok(bytes.into())).await.map_err(Error::internal)
    }

    /// What was deleted after it was listed is left out.
    async fn write(&mut self, item: Result<Item>) -> Result<()> {
        if item.as_ref().is_err_and(|error| error.is(&codes::NOT_FOUND)) {
            return Ok(());
        }
        let mut bytes = Vec::from(if std::mem::replace(&mut self.started, true) { ",\n" } else { "\n" });
        serde_json::to_writer(&mut bytes, &item?)?;
        self.send(bytes).await
    }

    async fn each<T>(
        &mut self,
        list: impl AsyncFn(&Paging) -> Result<Page<T>>,
        mut item: impl AsyncFnMut(T) -> Result<Item>,
    ) -> Result<()> {
        let mut next = Some(Paging::longest());
        while let Some(paging) = next {
            let page = list(&paging).await?;
            next = paging.following(page.next_cursor);
            for listed in page.items {
                self.write(item(listed).await).await?;
            }
        }
        Ok(())
    }
}
