//! Compares a study with its log, and each playtest's columns with its record.

use std::collections::{HashMap, HashSet};

use herald_domain::dominion::Checked;

use super::{StudyEvent, fingerprint};
use crate::{
    auth::{Role, Visibility},
    services::{
        findings::{Finding, Report, unreadable},
        members::members_agree,
        prelude::*,
    },
    store::{
        dominion::{
            Collection, imports,
            playtests::{self, Row, columns},
            studies,
        },
        log, streams,
    },
    streams::check::differences,
};

/// What a study's log adds up to.
#[derive(Default)]
struct StudyHistory {
    visibility: Option<Visibility>,
    members: HashMap<AccountId, Role>,
    /// Those that were logged one by one.
    logged: HashSet<PlaytestId>,
    /// The score and turns of those, and of imported ones that have been edited.
    outcomes: HashMap<PlaytestId, (i32, i32)>,
    imports: HashSet<ImportId>,
    playtests: usize,
    formulas: Vec<i32>,
}

impl StudyHistory {
    async fn of(connection: &mut Connection, study: StudyId) -> Result<Self> {
        let mut history = Self::default();
        log::read(connection, study.into()).await?.into_iter().for_each(|logged| history.add(logged.event));
        Ok(history)
    }

    fn add(&mut self, event: StudyEvent) {
        use StudyEvent as E;
        match event {
            E::StudyCreated { visibility } | E::StudyChanged { visibility } => self.visibility = Some(visibility),
            E::MemberJoined { account_id, role } => _ = self.members.insert(account_id, role),
            E::MemberLeft { account_id } | E::OwnerChanged { account_id } => _ = self.members.remove(&account_id),
            E::PlaytestLogged { playtest_id, score, turns } => {
                self.logged.insert(playtest_id);
                self.outcomes.insert(playtest_id, (score, turns));
                self.playtests += 1;
            }
            E::PlaytestEdited { playtest_id, score, turns } => _ = self.outcomes.insert(playtest_id, (score, turns)),
            E::PlaytestDeleted { playtest_id } => {
                self.logged.remove(&playtest_id);
                self.playtests = self.playtests.saturating_sub(1);
            }
            E::PlaytestsImported { import_id, playtests } => {
                self.imports.insert(import_id);
                self.playtests += playtests;
            }
            E::ImportUndone { import_id, playtests } => {
                self.imports.remove(&import_id);
                self.playtests = self.playtests.saturating_sub(playtests);
            }
            E::FormulaPublished { number } => self.formulas.push(number),
        }
    }
}

pub async fn study(connection: &mut Connection, stream: &Resource) -> Result<Vec<String>> {
    let id = stream.root.into();
    let history = StudyHistory::of(connection, id).await?;
    let playtests = store::check::study_playtests(connection, id).await?;
    let logged: HashSet<_> = playtests.iter().filter(|(_, import, ..)| import.is_none()).map(|row| row.0).collect();
    let same_outcomes = playtests
        .iter()
        .all(|&(id, _, score, turns)| history.outcomes.get(&id).is_none_or(|&outcome| outcome == (score, turns)));
    let imports = imports::newest_first(connection, Collection::Study(id), None, u32::MAX).await?;
    Ok(differences([
        ("row differs", studies::by_id(connection, id, None).await?.is_some()),
        ("visibility differs", Some(stream.visibility) == history.visibility),
        ("playtests differ", playtests.len() == history.playtests && logged == history.logged && same_outcomes),
        ("imports differ", imports.iter().map(|import| import.id).collect::<HashSet<_>>() == history.imports),
        ("formulas differ", store::check::study_formulas(connection, id).await? == history.formulas),
        ("members differ", members_agree(connection, stream, history.members).await?),
    ]))
}

/// A study's log only names its playtests and formulas, so it cannot bring them back.
pub async fn repair_study(tx: &mut Tx, id: StudyId) -> Result<()> {
    let visibility = StudyHistory::of(tx, id).await?.visibility;
    streams::set_visibility(tx, id.into(), visibility.unwrap_or(Visibility::Private)).await
}

pub async fn playtests(app: &App, repair: bool, report: &mut Report) -> Result<()> {
    let (connection, mut last) = (&mut *app.connection().await?, PlaytestId::default());
    while let batch @ [.., end] = &columns::after(connection, last).await?[..] {
        (last, report.playtests) = (end.id, report.playtests + batch.len());
        for stored in batch {
            let (differences, repaired) = match row_of(stored) {
                Ok(row) => {
                    let columns = stored.differing_from(&row);
                    let mend = repair && !columns.is_empty();
                    let sentences = columns.iter().map(|column| format!("its column {column} differs from its record"));
                    (sentences.collect(), mend && playtests::replace(connection, &row, stored.version).await?)
                }
                Err(error) => (vec![unreadable(error)?], false),
            };
            if !differences.is_empty() {
                report.findings.push(Finding { noun: "playtest", id: stored.id.into(), differences, repaired });
            }
        }
    }
    Ok(())
}

fn row_of(stored: &columns::Columns) -> Result<Row> {
    let checked: Checked = serde_json::from_str(&stored.record)?;
    // A fingerprint may take in an author whose account has since been deleted.
    let fingerprint = match stored.author {
        None => stored.fingerprint,
        author => fingerprint::of_game(&checked.playtest, author)?,
    };
    Row::new(stored.id, &checked, fingerprint, fingerprint)
}
