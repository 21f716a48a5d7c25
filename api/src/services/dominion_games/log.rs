//! A game's log, and its row in the list.

use std::{collections::BTreeSet, sync::Arc};

use chrono::{DateTime, SubsecRound, Utc};
use herald_domain::{
    dominion::Card,
    engine::{self, Record, Step},
    solo,
};

use crate::{
    services::prelude::*,
    store::{
        dominion::fold,
        dominion_games::{
            Status,
            games::{self, Row},
        },
    },
    streams::{Aggregate, Change, check::differences},
};

/// Each request that changes a game adds one.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Started { terms: Box<Terms>, deal: Step },
    Chose { step: Step, entry: Option<Entry>, logged: Option<Logged> },
    Undone,
    Hinted { hint: Advice, entry: Option<Entry> },
    GaveUp,
}

/// What a game starts from.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Terms {
    pub setup: solo::Setup,
    pub seed_given: bool,
    pub study_id: Option<StudyId>,
    pub challenge_id: Option<ChallengeId>,
    /// The challenge's.
    pub closes_at: Option<Time>,
}

/// How a game stands to its challenge. The first choice or hint settles it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    First,
    Repeated,
    Closed,
}

/// The playtest that a game became.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Logged {
    pub playtest_id: PlaytestId,
    pub study_id: Option<StudyId>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Advice {
    pub choice: String,
    pub bot: Adviser,
}

/// Whose hint it is: the par bot's, that of the best bot of a search that still runs, or without either Big Money's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DominionHintBot)]
#[serde(rename_all = "snake_case")]
pub enum Adviser {
    Par,
    BestSoFar,
    BigMoney,
}

/// Why a game stays out of fits and leaderboards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[schema(as = DominionMisplay)]
#[serde(rename_all = "snake_case")]
pub enum Misplay {
    GivenSeed,
    Hint,
    /// Past something hidden.
    Undo,
    RepeatedChallenge,
    /// A choice was made when the challenge's seed was public.
    ClosedChallenge,
}

/// What a request asks for. The same one again is known by this.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Request {
    Choice(Arc<str>),
    Undo,
    Hint,
    GiveUp,
}

/// A game in a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DominionGameSummary)]
pub struct GameSummary {
    pub id: Uuid,
    pub status: Status,
    /// The name of its rule version.
    pub rules: String,
    pub kingdom: Vec<Card>,
    /// The turn being played, or the last one once the game is over.
    pub turn: u32,
    /// Null unless it is finished.
    pub score: Option<i32>,
    pub started_at: DateTime<Utc>,
    /// The study that it is logged into. If that is no longer open to you at the end, the playtest is your own.
    pub study_id: Option<StudyId>,
    pub challenge_id: Option<ChallengeId>,
    /// Whether it is the try that counts in its challenge. The first choice or hint settles that.
    pub first_try: bool,
    /// The playtest that Herald logged at the end, which may since have been deleted. A guest has none.
    pub playtest_id: Option<PlaytestId>,
    /// Whether it stays out of fits and leaderboards.
    pub misplayed: bool,
    pub misplayed_for: Vec<Misplay>,
}

#[derive(Clone)]
pub struct PlayedGame {
    pub(super) terms: Arc<Terms>,
    /// A game that is over opens even if the engine has come to refuse its rules.
    engine_setup: Result<Arc<engine::Setup>, engine::Invalid>,
    pub(super) record: Record,
    pub(super) started_at: Time,
    pub(super) entry: Option<Entry>,
    pub(super) misplays: BTreeSet<Misplay>,
    /// Until the next change.
    pub(super) hint: Option<Advice>,
    /// The first was made on version 1.
    requests: Vec<Request>,
    logged: Option<Logged>,
}

impl PlayedGame {
    pub(super) fn status(&self) -> Status {
        match (self.record.last().end(), self.requests.last()) {
            (Some(_), _) => Status::Finished,
            (None, Some(Request::GiveUp)) => Status::GivenUp,
            (None, _) => Status::InProgress,
        }
    }

    pub(super) fn request_on(&self, version: u64) -> Option<&Request> {
        self.requests.get(usize::try_from(version.checked_sub(1)?).ok()?)
    }

    pub(super) fn engine_setup(&self) -> Result<Arc<engine::Setup>> {
        self.engine_setup.clone().map_err(Error::internal)
    }

    /// A challenge's seed is also hidden while others can still play it.
    pub(super) fn seed(&self, now: Time) -> Option<u64> {
        let Terms { setup, seed_given, challenge_id, .. } = &*self.terms;
        let is_free = self.status() != Status::InProgress && (challenge_id.is_none() || self.is_closed(now));
        (*seed_given || is_free).then_some(setup.seed)
    }

    pub(super) fn is_closed(&self, now: Time) -> bool {
        self.terms.closes_at.is_some_and(|end| end <= now)
    }

    fn enter(&mut self, entry: Option<Entry>) {
        self.entry = self.entry.or(entry);
        self.misplays.extend(match entry {
            Some(Entry::Repeated) => Some(Misplay::RepeatedChallenge),
            Some(Entry::Closed) => Some(Misplay::ClosedChallenge),
            Some(Entry::First) | None => None,
        });
    }
}

impl Aggregate for PlayedGame {
    const KIND: Kind = Kind::DominionGame;
    type Id = DominionGameId;
    type Event = Event;
    type Rows = ();
    type Summary = GameSummary;

    fn start(first: &Event, at: Time) -> Result<Self> {
        let Event::Started { terms, deal } = first.clone() else { return Err(Error::internal("it has no start")) };
        let mut game = Self {
            misplays: terms.seed_given.then_some(Misplay::GivenSeed).into_iter().collect(),
            engine_setup: engine::Setup::new(&terms.setup.rules, &terms.setup.kingdom).map(Arc::new),
            terms: terms.into(),
            record: Record::new(deal).ok_or_else(|| Error::internal("it has no deal"))?,
            started_at: at.trunc_subsecs(0),
            entry: None,
            hint: None,
            requests: Vec::new(),
            logged: None,
        };
        game.enter(game.is_closed(at).then_some(Entry::Closed));
        Ok(game)
    }

    fn apply(&mut self, event: &Event, at: Time) -> Result<()> {
        self.hint = None;
        let request = match event {
            Event::Started { .. } => return Err(Error::internal("it starts twice")),
            Event::Chose { step, entry, logged } => {
                self.enter(*entry);
                self.enter(self.is_closed(at).then_some(Entry::Closed));
                self.record.push(step.clone());
                self.logged = *logged;
                Request::Choice(step.choice().unwrap_or_default().into())
            }
            Event::Undone => {
                self.misplays.extend(self.record.last().saw_hidden().then_some(Misplay::Undo));
                self.record.undo();
                Request::Undo
            }
            Event::Hinted { hint, entry } => {
                self.enter(*entry);
                self.misplays.insert(Misplay::Hint);
                self.hint = Some(hint.clone());
                Request::Hint
            }
            Event::GaveUp => Request::GiveUp,
        };
        self.requests.push(request);
        Ok(())
    }

    fn summarize(Log { id, state: game, .. }: &Log<Self>) -> GameSummary {
        let Terms { setup, study_id, challenge_id, .. } = &*game.terms;
        GameSummary {
            id: *id,
            status: game.status(),
            rules: setup.rules_name.to_string(),
            kingdom: setup.kingdom.clone(),
            turn: game.record.last_view().turn,
            score: game.record.last().end().map(|end| end.score),
            started_at: game.started_at,
            study_id: game.logged.map_or(*study_id, |logged| logged.study_id),
            challenge_id: *challenge_id,
            first_try: game.entry == Some(Entry::First),
            playtest_id: game.logged.map(|logged| logged.playtest_id),
            misplayed: !game.misplays.is_empty(),
            misplayed_for: game.misplays.iter().copied().collect(),
        }
    }

    async fn project(tx: &mut Tx, changes: &[Change<'_, Self>]) -> Result<()> {
        for Change { after, .. } in changes.iter().filter(|change| change.before != Some(change.after)) {
            games::save(tx, after.id, &after.row()?, after).await?;
        }
        Ok(())
    }

    async fn compare(connection: &mut Connection, log: &Log<Self>, _: &Resource) -> Result<Vec<String>> {
        let (listed, summary) = (games::find(connection, log.id).await?, Self::summarize(log));
        Ok(differences([("summary differs", listed == Some((summary.row()?, summary)))]))
    }
}

impl GameSummary {
    fn row(&self) -> Result<Row> {
        Ok(Row {
            study_id: self.study_id,
            challenge_id: self.challenge_id.filter(|_| self.first_try),
            status: self.status.word()?,
            misplayed: self.misplayed,
            score: self.score,
            turns: self.turn.cast_signed(),
            rules: fold(&self.rules),
            kingdom: self.kingdom.iter().map(Card::to_string).collect(),
            started_at: self.started_at,
        })
    }
}
