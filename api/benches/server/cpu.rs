//! The processor time of a Herald and of the PostgreSQL that it started. Only Linux tells.

use std::{collections::HashMap, fs, path::PathBuf, time::Duration};

/// How long each thread has run.
pub struct Reading {
    process: u32,
    threads: HashMap<PathBuf, u64>,
}

impl Reading {
    pub fn of(process: u32) -> Self {
        let entries = |folder| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let parent = |folder: &PathBuf| {
            let stat = fs::read_to_string(folder.join("stat")).ok()?;
            Some(PathBuf::from("/proc").join(stat.rsplit_once(") ")?.1.split(' ').nth(1)?))
        };
        let parents: HashMap<_, _> =
            entries("/proc".into()).filter_map(|it| Some((it.clone(), parent(&it)?))).collect();
        let root = PathBuf::from(format!("/proc/{process}"));
        let is_ours = |it: &&PathBuf| std::iter::successors(Some(*it), |it| parents.get(*it)).any(|it| *it == root);
        let nanoseconds =
            |thread: &PathBuf| fs::read_to_string(thread.join("schedstat")).ok()?.split(' ').next()?.parse().ok();
        let threads = parents.keys().filter(is_ours).flat_map(|it| entries(it.join("task")));
        let threads: HashMap<_, _> = threads.filter_map(|it| Some((it.clone(), nanoseconds(&it)?))).collect();
        assert!(!threads.is_empty(), "this benchmark needs Linux's /proc/*/schedstat");
        Self { process, threads }
    }

    /// It misses a thread that has ended meanwhile, which one does only after ten idle seconds.
    pub fn used_since(&self) -> Duration {
        let since = |(thread, now): (PathBuf, u64)| now.saturating_sub(self.threads.get(&thread).copied().unwrap_or(0));
        Duration::from_nanos(Self::of(self.process).threads.into_iter().map(since).sum())
    }
}
