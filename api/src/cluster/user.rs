//! PostgreSQL refuses to run as root, so root hands the cluster to an unprivileged user.

use std::{
    io,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::Path,
    process::Command,
};

use anyhow::Context;

/// Who runs the cluster: `None` for whoever runs Herald.
#[derive(Debug, Clone, Copy)]
pub struct User(Option<(u32, u32)>);

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

impl User {
    /// An existing cluster keeps its owner.
    pub fn for_cluster(cluster: &Path) -> anyhow::Result<Self> {
        if !is_root() {
            return Ok(Self(None));
        }
        let owner = cluster.metadata().ok().map(|folder| (folder.uid(), folder.gid())).filter(|&(uid, _)| uid != 0);
        let named =
            || ["herald", "postgres", "nobody"].into_iter().find_map(|name| Some((id("-u", name)?, id("-g", name)?)));
        let ids = owner.or_else(named).context("PostgreSQL cannot run as root; add a user called herald for it")?;
        Ok(Self(Some(ids)))
    }

    pub fn command(self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        // The caller's PG* variables are meant for other servers, and the user may not reach the working folder.
        command.env_clear().env("LC_ALL", "C").env("PATH", "/usr/bin:/bin").current_dir("/");
        if let Some((uid, gid)) = self.0 {
            command.uid(uid).gid(gid);
        }
        command
    }

    pub fn give(self, path: &Path) -> io::Result<()> {
        self.0.map_or(Ok(()), |(uid, gid)| std::os::unix::fs::lchown(path, Some(uid), Some(gid)))
    }

    pub fn can_enter(self, folder: &Path) -> bool {
        self.0.is_none() || self.command("test").arg("-x").arg(folder).status().is_ok_and(|status| status.success())
    }
}

fn id(flag: &str, name: &str) -> Option<u32> {
    String::from_utf8(Command::new("id").args([flag, name]).output().ok()?.stdout).ok()?.trim().parse().ok()
}
