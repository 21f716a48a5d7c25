//! Runs pgbench on the very statements that Herald sent for a request, taken from PostgreSQL's log.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, SystemTime},
};

use super::{CONNECTIONS, TRIAL};
use crate::{site::Site, support::succeeds};

/// A statement with its parameters as SQL literals.
pub struct Sent {
    sql: String,
    values: Vec<String>,
}

/// Herald's own background work, which the log has too.
const UNRELATED: [&str; 4] = ["FROM jobs", "pg_notify", "bell_", "WHERE expires_at <="];

pub async fn overhear(site: &Site, request: impl Future) -> Vec<Sent> {
    let log = async |what: &str| {
        site.execute(&[&format!("ALTER SYSTEM SET log_statement = '{what}'"), "SELECT pg_reload_conf()"]).await;
        tokio::time::sleep(Duration::from_millis(300)).await;
    };
    let read = || fs::read_to_string(site.path("data/postgres.log")).unwrap();
    log("all").await;
    let before = read().len();
    request.await;
    let logged = read().split_off(before).replace("\n\t", " ");
    log("none").await;

    let mut sent = Vec::<Sent>::new();
    for line in logged.lines() {
        if let Some((_, statement)) = line.split_once("LOG:  ") {
            sent.push(Sent { sql: statement.split_once(": ").unwrap().1.to_owned(), values: Vec::new() });
        } else if let Some((_, values)) = line.split_once("arameters: $") {
            let values = values.split(", $").map(|value| value.split_once(" = ").unwrap().1.to_owned());
            sent.last_mut().unwrap().values = values.collect();
        }
    }
    sent.retain(|statement| !UNRELATED.iter().any(|part| statement.sql.contains(part)));
    sent
}

/// Writes a script. The log has no types, so `parameters` lists each statement's, with spaces between: a type for the
/// value that was sent, or an expression in brackets in its place. Those may use `:n`, which counts up from 16 digits.
pub fn script(site: &Site, name: &str, sent: &[Sent], parameters: &[&str]) -> PathBuf {
    let listing: Vec<_> = sent.iter().map(|statement| &statement.sql).collect();
    assert_eq!(sent.len(), parameters.len(), "Herald's statements have changed: {listing:#?}");
    let mut script = "\\set n :n + 1\n\\set client 1000000000000000 + :client_id\n".to_owned();
    script += &format!("\\set subject :client + {CONNECTIONS} * (:n % {CONNECTIONS})\n");
    for (Sent { sql, values }, parameters) in sent.iter().zip(parameters) {
        let parameters: Vec<_> = parameters.split_whitespace().collect();
        assert_eq!(values.len(), parameters.len(), "this statement has changed: {sql}");
        let mut sql = sql.clone();
        for (index, (value, parameter)) in values.iter().zip(parameters).enumerate().rev() {
            // pgbench would take what follows a colon for a variable, even inside a literal.
            let literal = value.replace('\\', "\\\\").replace(':', "\\x3a");
            let literal = if value == "NULL" { literal } else { format!("E{literal}") };
            let filled = if parameter.starts_with('(') { parameter.into() } else { format!("{literal}::{parameter}") };
            sql = sql.replace(&format!("${}", index + 1), &filled);
        }
        script += &format!("{sql};\n");
    }
    fs::write(site.path(name), script).unwrap();
    site.path(name)
}

/// Runs of the script a second.
pub fn rate(site: &Site, script: &Path) -> f64 {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros();
    let options = format!("-n -M prepared -c {CONNECTIONS} -j 1 -T {} -D n={now} -f", TRIAL.as_secs());
    let report = succeeds(Command::new("pgbench").args(options.split(' ')).arg(script).arg(site.database_url()));
    report.split_once("tps = ").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}
