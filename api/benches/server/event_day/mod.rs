//! An event's day: what a result, a seating and the hall's pages cost, and whether they change who wins the Bell.
//!
//! `HERALD_BASELINE` names the binary of the first release. It then runs too, and the targets that refer to it are judged.

mod browser;
mod contests;
mod watched;

use std::time::Duration;

use self::watched::{Cost, PAGES};
use crate::{
    site::Site,
    support::{process::herald_at, scratch_folder},
    swiss::Swiss,
    targets::{mark, median, shrunk},
};

const SIZES: [usize; 2] = [32, 2048];
const RESULTS_OF_A_SIZE: usize = 200;

struct Figures {
    /// One result's time, by `SIZES`.
    by_size: [Duration; 2],
    watched: watched::Figures,
    bell: contests::Figures,
}

pub async fn run() {
    let baseline = std::env::var_os("HERALD_BASELINE").map(|binary| Site::of(herald_at(binary), scratch_folder()));
    let sites: Vec<_> = [Site::start()].into_iter().chain(baseline).collect();
    let mut builds = Vec::new();
    for (site, by_size) in sites.iter().zip(by_size(&sites).await) {
        builds.push(Figures { by_size, watched: watched::measure(site).await, bell: contests::measure(site).await });
    }
    print(&builds);
    judge(&builds[0], builds.get(1));
}

/// Builds and sizes take turns, so that a slow spell of the machine falls on all alike.
async fn by_size(sites: &[Site]) -> Vec<[Duration; 2]> {
    let mut trials = Vec::new();
    for site in sites {
        let owner = site.user("sizes").await;
        for size in SIZES {
            trials.push((Swiss::start(&owner, size).await, size, Vec::new()));
        }
    }
    for _ in 0..shrunk(RESULTS_OF_A_SIZE) {
        for (swiss, size, times) in &mut trials {
            if !swiss.is_playing() {
                *swiss = Swiss::start(&swiss.owner, *size).await;
            }
            times.push(swiss.report().await);
        }
    }
    trials.into_iter().map(|(_, _, times)| median(times)).collect::<Vec<_>>().as_chunks().0.to_vec()
}

fn print(builds: &[Figures]) {
    let row = |what: &str, cell: &dyn Fn(&Figures) -> String| {
        println!("| {what} | {} |", builds.iter().map(cell).collect::<Vec<_>>().join(" | "));
    };
    let cost =
        |Cost { cpu, statements, page_loads }| format!("{cpu:.1?}, {statements} statements, {page_loads} page loads");
    println!("An event's day. A result's CPU is Herald's and PostgreSQL's, with all that the result sets off");
    println!("| | {} |", ["This build", "Baseline"][..builds.len()].join(" | "));
    println!("|---|{}", "---|".repeat(builds.len()));
    row("A result among 1,000, with nobody watching", &|it| cost(it.watched.unwatched));
    row("With 2,000 readers of the stream", &|it| cost(it.watched.streams));
    row("With 1,000 phones on their passes", &|it| cost(it.watched.phones));
    row("With the desk, the projector, \"find my table\" and 50 standings pages too", &|it| cost(it.watched.hall));
    row("From seating until the last phone shows its table", &|it| format!("{} ms", it.watched.last_phone.as_millis()));
    for (index, (page, _)) in PAGES.into_iter().enumerate() {
        row(&format!("{page}: the first reader after a result, the next, and the bytes"), &|it| {
            let watched::PageLoad { first, next, bytes } = it.watched.pages[index];
            format!("{first:.1?}, {next:.1?}, {:.0} kB", bytes as f64 / 1000.0)
        });
    }
    for (index, size) in SIZES.into_iter().enumerate() {
        row(&format!("The time of a result among {size}"), &|it| format!("{:.2?}", it.by_size[index]));
    }
    row(&format!("Bell contests {} ms apart that the quickest hand did not win", contests::APART_MS), &|it| {
        format!("{} of {}, during {} page loads", it.bell.wrong, it.bell.contests, it.bell.page_loads)
    });
}

fn judge(own: &Figures, baseline: Option<&Figures>) {
    let at_most = |what: &str, ours: Duration, theirs: Duration, target: f64| {
        let ratio = ours.div_duration_f64(theirs);
        println!("{what}: {ratio:.3} (target: at most {target}){}", mark(ratio <= target));
    };
    let added = own.watched.streams.statements.abs_diff(own.watched.unwatched.statements);
    println!("\nStatements that 2,000 readers add to a result: {added} (target: 0){}", mark(added == 0));
    println!("Bell contests won by a slower hand: {} (target: 0){}", own.bell.wrong, mark(own.bell.wrong == 0));
    at_most("A result among 2,048 against one among 32", own.by_size[1], own.by_size[0], 1.5);
    if let Some(baseline) = baseline {
        at_most("A result among 32 against the baseline's", own.by_size[0], baseline.by_size[0], 0.6);
        at_most(
            "A result's CPU with all watchers against the baseline's",
            own.watched.hall.cpu,
            baseline.watched.hall.cpu,
            0.05,
        );
        at_most("The last phone against the baseline's", own.watched.last_phone, baseline.watched.last_phone, 0.125);
    }
    println!();
}
