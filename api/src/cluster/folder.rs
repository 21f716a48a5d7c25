//! The data folder: its lock, its log and the cluster inside it.

use std::{
    env,
    fs::{self, DirBuilder, File, Permissions, TryLockError},
    io::ErrorKind,
    os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use rustix::fs::OFlags;

use super::{
    programs::Programs,
    user::{User, is_root},
};

pub const CLUSTER: &str = "postgres";
pub const SOCKETS_PREFIX: &str = "herald-socket-";

pub fn default_data_dir() -> anyhow::Result<PathBuf> {
    if is_root() {
        return Ok("/var/lib/herald".into());
    }
    let data_home =
        env::var_os("XDG_DATA_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local/share")));
    Ok(data_home.context("there is no home folder; pass --data-dir")?.join("herald"))
}

pub struct Folder {
    path: PathBuf,
    pub user: User,
}

impl Folder {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let cannot = || format!("cannot use {} as the data folder", path.display());
        let path = std::path::absolute(path).with_context(cannot)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).with_context(cannot)?;
        DirBuilder::new().recursive(true).mode(0o700).create(&path).with_context(cannot)?;
        let path = path.canonicalize().with_context(cannot)?;

        let user = User::for_cluster(&path.join(CLUSTER))?;
        // An empty folder is Herald's to hand over. One that holds other things, or lies above, is not.
        if fs::read_dir(&path).with_context(cannot)?.next().is_none() {
            user.give(&path).with_context(cannot)?;
        }
        if !user.can_enter(&path) {
            let closed = path.ancestors().filter(|folder| !user.can_enter(folder)).last().unwrap_or(&path);
            bail!(
                "PostgreSQL cannot run as root, and the user that runs it may not enter {}. \
                 Choose a --data-dir elsewhere, such as /var/lib/herald",
                closed.display()
            );
        }
        Ok(Self { path, user })
    }

    pub fn cluster(&self) -> PathBuf {
        self.path.join(CLUSTER)
    }

    pub fn log_path(&self) -> PathBuf {
        self.path.join("postgres.log")
    }

    /// `None` if another process holds the lock.
    pub fn lock(&self) -> anyhow::Result<Option<File>> {
        let file = self.append_to(&self.path.join("herald.lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).context("cannot lock the data folder"),
        }
    }

    pub fn append_to(&self, path: &Path) -> anyhow::Result<File> {
        // Root must not follow a link that the folder's unprivileged owner has planted.
        let no_follow = OFlags::NOFOLLOW.bits().cast_signed();
        let file = File::options().create(true).append(true).mode(0o600).custom_flags(no_follow).open(path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        self.user.give(path)?;
        Ok(file)
    }

    /// `None` until there is a cluster.
    pub fn major_version(&self) -> anyhow::Result<Option<u32>> {
        let file = self.cluster().join("PG_VERSION");
        let cannot = || format!("cannot read {}", file.display());
        match fs::read_to_string(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.cluster().exists() => Ok(None),
            version => Ok(Some(version.with_context(cannot)?.trim().parse().with_context(cannot)?)),
        }
    }

    /// Makes the cluster under another name and then renames it, so that a half-made one is never started.
    pub fn initialize(&self, programs: &Programs) -> anyhow::Result<()> {
        if self.cluster().exists() {
            return Ok(());
        }
        let draft = self.private_folder(&self.path, "initdb-")?;
        let output = (self.user.command(programs.path("initdb")))
            .args([
                "--username=herald",
                "--auth=trust",
                "--encoding=UTF8",
                "--locale=C",
                "--data-checksums",
                "--pgdata",
            ])
            .arg(draft.path())
            .output()
            .context("cannot run initdb")?;
        ensure!(output.status.success(), "initdb failed: {}", String::from_utf8_lossy(&output.stderr).trim());
        fs::rename(draft.path(), self.cluster())?;
        Ok(File::open(&self.path)?.sync_all()?)
    }

    /// A socket's path may have only 103 bytes, so it cannot lie in the data folder. Whoever can enter this folder
    /// is trusted by the cluster.
    pub fn socket_folder(&self) -> anyhow::Result<tempfile::TempDir> {
        self.private_folder(Path::new("/tmp"), SOCKETS_PREFIX)
    }

    fn private_folder(&self, parent: &Path, prefix: &str) -> anyhow::Result<tempfile::TempDir> {
        let folder =
            tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir_in(parent)?;
        self.user.give(folder.path())?;
        Ok(folder)
    }
}
