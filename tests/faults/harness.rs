//! Breaks a site again and again under its clients. `FAULTS` and `FAULT_SEED` choose how often and how.
//!
//! The seed decides the faults and the clients' choices. Which request a fault meets is up to the scheduler.

use std::{cell::Cell, collections::BTreeMap, sync::Arc, time::Duration};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use tokio::time::sleep;

use super::{
    caller::Caller,
    ledger::Ledger,
    site::{Fault, Site},
    work,
};
use crate::support::{Receiver, eventually, herald, succeeds};

const HANDFUL: usize = Fault::ALL.len();

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok().map(|value| value.parse().ok().expect("a number"))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_acknowledged_write_is_there_exactly_once() {
    let (count, seed) = (setting("FAULTS").unwrap_or(HANDFUL), setting("FAULT_SEED").unwrap_or(1_u64));
    let (mut site, receiver, ledger) =
        (Site::start(count > HANDFUL).await, Receiver::start().await, Arc::new(Ledger::default()));
    let guest = Caller::new(site.doors.each_ref().map(|door| format!("http://{}", door.address)), Arc::clone(&ledger));
    let started = std::time::Instant::now();
    let (over, mut suffered) = (Cell::new(false), BTreeMap::<Fault, usize>::new());
    let rng = |stream| ChaCha8Rng::seed_from_u64(seed.wrapping_mul(8).wrapping_add(stream));

    let breaking = async {
        let (mut rng, mut faults) = (rng(0), Fault::ALL.into_iter().cycle().take(count).collect::<Vec<_>>());
        faults.shuffle(&mut rng);
        for fault in faults {
            // Each fault must meet clients at work, and not ones that still wait for the last to pass.
            let wanted = ledger.counted("writes acknowledged") + rng.random_range(5..15);
            eventually("progress", async || (ledger.counted("writes acknowledged") >= wanted).then_some(())).await;
            sleep(Duration::from_millis(rng.random_range(0..30))).await;
            site.suffer(fault, &mut rng).await;
            *suffered.entry(fault).or_default() += 1;
        }
        over.set(true);
    };
    tokio::join!(
        breaking,
        repeat(&over, rng(1), async |number, rng| work::tournament(&guest, number, rng, &receiver.url).await),
        repeat(&over, rng(2), async |number, rng| work::online_match(&guest, number, rng).await),
        repeat(&over, rng(3), async |number, rng| work::study(&guest, number, rng).await),
    );

    site.clock.set(0);
    let database = site.postgres.database();
    eventually("the last webhooks", async || {
        // The claims of a killed instance lapse after 30 s, which only a long run waits for.
        if count <= HANDFUL {
            let lapse = "UPDATE jobs SET run_at = now() WHERE kind = 'webhook_delivery' AND run_at < now() + '28 s'";
            database.execute(lapse).await;
        }
        (database.count("webhook_deliveries WHERE next_attempt_at IS NOT NULL").await == 0).then_some(())
    })
    .await;
    ledger.audit(&database, &receiver).await;
    let checked = succeeds(herald().args(["check", "--database-url", &database.url]));
    assert!(count == 0 || ledger.counted("requests retried") > 0, "no client noticed any fault");
    println!("seed {seed}, {:.0?}: {suffered:?}\n{:#?}\n{checked}", started.elapsed(), ledger.counts.lock().unwrap());
    site.stop().await;
}

async fn repeat(over: &Cell<bool>, mut rng: ChaCha8Rng, work: impl AsyncFn(usize, &mut ChaCha8Rng)) {
    for number in (0..).take_while(|&number| number == 0 || !over.get()) {
        work(number, &mut rng).await;
    }
}
