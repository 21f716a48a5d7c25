//! Runs pgbench on the very statements that Herald sent for a request, taken from PostgreSQL's log.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::SystemTime,
};

use super::{CONNECTIONS, TRIAL};
use crate::{
    site::{Sent, Site},
    support::succeeds,
};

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
