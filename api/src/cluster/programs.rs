//! Finds PostgreSQL's server programs.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::bail;

const OLDEST: u32 = 14;
/// Folders that hold a folder for each version, which systems keep off the `PATH`, and how those are named.
const HOMES: [(&str, &str); 6] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/usr/libexec", "postgresql"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"),
];

pub struct Programs {
    folder: PathBuf,
    major: u32,
}

impl Programs {
    /// The programs of the version that made `cluster`, or the newest for a new one.
    pub fn find(wanted: Option<u32>, cluster: &Path) -> anyhow::Result<Self> {
        let mut found: Vec<Self> =
            folders().into_iter().filter_map(Self::inside).filter(|p| p.major >= OLDEST).collect();
        found.sort_by_key(|programs| programs.major);
        let newest = found.last().map(|programs| programs.major);
        if let Some(programs) = found.into_iter().rfind(|programs| wanted.is_none_or(|major| major == programs.major)) {
            return Ok(programs);
        }
        match (wanted, newest) {
            (Some(wanted), Some(newest)) => bail!(
                "{} was made by PostgreSQL {wanted}, but the newest here is {newest}. Nothing has been changed. \
                 Install PostgreSQL {wanted} beside it (apt install postgresql-{wanted}, or brew install \
                 postgresql@{wanted}) and Herald will use it. To move to {newest}, see \"Upgrading PostgreSQL\" in \
                 docs/operating.md",
                cluster.display()
            ),
            _ => bail!(
                "cannot find initdb and postgres of PostgreSQL {OLDEST} or later. Install them (apt install postgresql, \
                 or brew install postgresql@17), name their folder in HERALD_PG_BIN, or set DATABASE_URL"
            ),
        }
    }

    pub fn path(&self, program: &str) -> PathBuf {
        self.folder.join(program)
    }

    fn inside(folder: PathBuf) -> Option<Self> {
        folder.join("initdb").is_file().then_some(())?;
        // It prints, for one, "postgres (PostgreSQL) 15.4 (Debian 15.4-1)".
        let version = String::from_utf8(Command::new(folder.join("postgres")).arg("-V").output().ok()?.stdout).ok()?;
        let major = version.split_whitespace().nth(2)?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(Self { folder: std::path::absolute(folder).ok()?, major })
    }
}

fn folders() -> Vec<PathBuf> {
    if let Some(folder) = env::var_os("HERALD_PG_BIN") {
        return vec![folder.into()];
    }
    let versions = HOMES.into_iter().flat_map(|(home, prefix)| {
        let entries = fs::read_dir(home).into_iter().flatten().flatten();
        entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix)).map(|entry| entry.path())
    });
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).chain(versions.flat_map(|version| [version.join("bin"), version])).collect()
}
