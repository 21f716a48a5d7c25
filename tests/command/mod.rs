//! The `herald` command, as a newcomer and an operator run it.

mod accounts;
mod cluster;
mod newcomer;
mod outside;
mod serving;
mod simulate;

use std::{ffi::OsString, path::PathBuf};

use crate::support::scratch_folder;

/// A data folder that does not exist yet.
struct DataDir(tempfile::TempDir);

impl DataDir {
    fn new() -> Self {
        Self(scratch_folder())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("data")
    }

    fn args(&self) -> [OsString; 2] {
        ["--data-dir".into(), self.path().into()]
    }
}

/// What follows a label such as `Password:` in a command's output.
#[track_caller]
fn printed<'a>(output: &'a str, label: &str) -> &'a str {
    let value = output.lines().find_map(|line| line.trim().strip_prefix(label));
    value.unwrap_or_else(|| panic!("no {label} in {output}")).trim()
}
