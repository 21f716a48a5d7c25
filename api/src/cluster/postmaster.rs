//! Starts and stops PostgreSQL's server process.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};
use tokio::{
    process::{Child, Command},
    time::sleep,
};

use super::{
    folder::{Folder, SOCKETS_PREFIX},
    programs::Programs,
};

const POLL: Duration = Duration::from_millis(10);
const PID_FILE: &str = "postmaster.pid";
/// PostgreSQL's fast shutdown: it ends the sessions and writes a checkpoint.
const SHUT_DOWN: Signal = Signal::INT;

pub struct Postmaster(Child);

/// What the server says of itself in its pid file.
pub struct Status {
    pid: Pid,
    pub sockets: Option<PathBuf>,
    ready: bool,
}

impl Status {
    pub fn read(cluster: &Path) -> Option<Self> {
        let file = fs::read_to_string(cluster.join(PID_FILE)).ok()?;
        let lines: Vec<&str> = file.lines().map(str::trim).collect();
        Some(Self {
            pid: lines.first()?.parse().ok().filter(|&pid| pid > 0).and_then(Pid::from_raw)?,
            sockets: lines.get(4).filter(|line| !line.is_empty()).map(PathBuf::from),
            ready: lines.get(7) == Some(&"ready"),
        })
    }
}

impl Postmaster {
    pub async fn start(folder: &Folder, programs: &Programs, sockets: &Path) -> anyhow::Result<Self> {
        let log = folder.append_to(&folder.log_path())?;
        let logged_before = usize::try_from(log.metadata()?.len())?;
        let mut command = Command::from(folder.user.command(programs.path("postgres")));
        command.arg("-D").arg(folder.cluster()).arg("-k").arg(sockets);
        // Failed statements stay out of the log, and JIT only ever slows queries as small as Herald's.
        for setting in
            ["listen_addresses=", "fsync=on", "jit=off", "log_min_error_statement=panic", "max_connections=200"]
        {
            command.args(["-c", setting]);
        }
        // In a group of its own it does not get the terminal's Ctrl-C, and outlives the requests that are draining.
        command.process_group(0).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let mut postmaster = Self(command.spawn().context("cannot run postgres")?);
        // There is no time limit, because recovery after a crash takes as long as it takes.
        while !Status::read(&folder.cluster())
            .is_some_and(|status| status.ready && Some(status.pid) == postmaster.pid())
        {
            if postmaster.0.try_wait()?.is_some() {
                let log = fs::read(folder.log_path())?;
                let said = String::from_utf8_lossy(log.get(logged_before..).unwrap_or_default());
                bail!("PostgreSQL did not start. It said:\n{}", said.trim());
            }
            sleep(POLL).await;
        }
        Ok(postmaster)
    }

    pub async fn exited(&mut self) {
        let _ = self.0.wait().await;
    }

    pub async fn stop(&mut self) {
        self.ask_to_stop();
        self.exited().await;
    }

    fn pid(&self) -> Option<Pid> {
        Pid::from_raw(self.0.id()?.cast_signed())
    }

    fn ask_to_stop(&self) {
        if let Some(pid) = self.pid() {
            let _ = kill_process(pid, SHUT_DOWN);
        }
    }
}

impl Drop for Postmaster {
    fn drop(&mut self) {
        self.ask_to_stop();
    }
}

/// Stops the server that a killed Herald left running. The caller holds the data folder's lock.
pub async fn stop_orphan(cluster: &Path) -> anyhow::Result<()> {
    let Some(Status { pid, sockets, .. }) = Status::read(cluster) else { return Ok(()) };
    if serves(pid, cluster) {
        tracing::warn!("stopping the PostgreSQL that an earlier Herald left running");
        kill_process(pid, SHUT_DOWN).context("cannot stop the PostgreSQL that an earlier Herald left running")?;
        let asked = Instant::now();
        while serves(pid, cluster) {
            ensure!(asked.elapsed().as_secs() < 120, "PostgreSQL (process {}) does not stop", pid.as_raw_nonzero());
            sleep(POLL).await;
        }
    }
    // After a reboot the number may be another program's, and PostgreSQL would take that for itself and refuse to
    // start. It still checks its shared memory for survivors.
    let _ = fs::remove_file(cluster.join(PID_FILE));
    let ours = |folder: &PathBuf| folder.to_string_lossy().starts_with(&format!("/tmp/{SOCKETS_PREFIX}"));
    if let Some(sockets) = sockets.filter(ours) {
        let _ = fs::remove_dir(sockets);
    }
    Ok(())
}

/// Whether the process is a server for this very cluster. A process id alone may have been reused.
fn serves(pid: Pid, cluster: &Path) -> bool {
    let pid = pid.as_raw_nonzero().to_string();
    let from_ps =
        || std::process::Command::new("ps").args(["-ww", "-o", "command=", "-p", &pid]).output().map(|ps| ps.stdout);
    let command = fs::read(format!("/proc/{pid}/cmdline")).or_else(|_| from_ps()).unwrap_or_default();
    String::from_utf8_lossy(&command).replace('\0', " ").contains(&format!("postgres -D {} ", cluster.display()))
}
