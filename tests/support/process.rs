//! The `herald` binary, as an operator runs it.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};

use super::Client;

/// The binary, with none of the developer's own settings.
pub fn herald() -> Command {
    herald_at(env!("CARGO_BIN_EXE_herald"))
}

/// As `herald`, for any build of it.
pub fn herald_at(binary: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(binary);
    isolate(&mut command);
    command
}

pub(super) fn isolate(command: &mut Command) {
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("PG") || name.starts_with("HERALD_") && name != "HERALD_PG_BIN")
    {
        command.env_remove(name);
    }
    // Other tests keep the cores busy, and would starve this one's slow work.
    command.env_remove("DATABASE_URL").env("HERALD_LOG", "error").env("HERALD_NICE", "0");
    command.env("HERALD_SEARCH_BUDGET", "100000");
}

/// A temporary folder that PostgreSQL's user can enter when the tests run as root.
pub fn scratch_folder() -> tempfile::TempDir {
    let mode = std::fs::Permissions::from_mode(0o755);
    tempfile::Builder::new().prefix("herald-test-").permissions(mode).tempdir_in("/tmp").unwrap()
}

/// A running `herald serve`. Dropping it stops it cleanly.
pub struct Process {
    child: Child,
    /// Kept open, so that the server can go on printing.
    _stdout: BufReader<ChildStdout>,
    pub url: String,
    /// What it printed up to its address.
    pub greeting: String,
}

impl Process {
    /// Starts `herald serve` on a free port, and waits until it listens.
    pub fn serve(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        Self::spawn(herald().env("HERALD_LISTEN", "127.0.0.1:0").arg("serve").args(args))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut greeting = String::new();
        let url = loop {
            assert_ne!(stdout.read_line(&mut greeting).unwrap(), 0, "Herald did not start: {greeting}");
            if let Some((_, url)) = greeting.split_once("Herald is listening on ") {
                break url.trim().to_owned();
            }
        };
        Self { child, _stdout: stdout, url, greeting }
    }

    pub fn nobody(&self) -> Client {
        Client::new(&self.url)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// `kill -9`
    pub fn kill(mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub fn stop(&mut self) -> ExitStatus {
        if self.child.try_wait().unwrap().is_none() {
            kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
        }
        self.child.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Runs a command that must succeed, and gives what it printed.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{command:?} failed: {printed}{}", String::from_utf8_lossy(&output.stderr));
    printed
}

/// Runs a command that must fail, and gives all that it said.
#[track_caller]
pub fn fails(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}
