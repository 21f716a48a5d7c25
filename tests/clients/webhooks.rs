//! Webhooks. Every delivery goes to a receiver that the test starts on loopback.

use std::collections::BTreeSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::TimeDelta;
use hmac::{Hmac, KeyInit, Mac};

use super::*;
use crate::support::{Received, Receiver, TestApp, assert_includes, eventually};

/// A webhook on a new tournament.
struct Hook {
    owner: Client,
    receiver: Receiver,
    cup: String,
    path: String,
    secret: String,
}

impl Hook {
    async fn start(event_types: &[&str]) -> (TestApp, Self) {
        let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
        let (owner, receiver) = (app.user("owner").await, Receiver::start().await);
        let (id, cup) = tournament(&owner).await;
        let new = json!({"tournament_id": id, "url": receiver.url, "event_types": event_types});
        let hook = owner.post("/v1/webhooks", new).await.expect(201);
        // A key outlasts the days that these tests skip.
        let (owner, _) = key(&owner, json!({"scopes": ["manage"]})).await;
        let (path, secret) = (format!("/v1/webhooks/{}", text(&hook["id"])), text(&hook["secret"]).to_owned());
        (app, Self { owner, receiver, cup, path, secret })
    }

    async fn post(&self, action: &str, status: u16) -> Value {
        self.owner.post(&format!("{}/{action}", self.path), json!({})).await.expect(status)
    }

    async fn log(&self) -> Vec<Value> {
        self.owner.get(&format!("{}/deliveries", self.path)).await.expect(200)["items"].as_array().unwrap().clone()
    }

    /// Waits until every delivery has had this many attempts, and gives the newest.
    async fn attempted(&self, times: usize) -> Value {
        let done = |delivery: &Value| delivery["attempts"].as_array().unwrap().len() >= times;
        eventually("attempts", async || Some(self.log().await).filter(|log| log.iter().all(done))).await.remove(0)
    }
}

fn is_signed(delivery: &Received, secret: &str) -> bool {
    let header = |name: &str| &delivery.headers[&format!("webhook-{name}")];
    let key = BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap()).unwrap();
    let mut mac = Hmac::<sha2::Sha256>::new_from_slice(&key).unwrap();
    mac.update(format!("{}.{}.{}", header("id"), header("timestamp"), delivery.body).as_bytes());
    let signature = format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()));
    header("signature").split(' ').any(|one| one == signature)
}

#[tokio::test]
async fn a_receiver_that_is_down_across_a_restart_gets_every_event() {
    let (app, mut hook) = Hook::start(&[]).await;
    hook.receiver.answer(Receiver::DOWN);
    for name in ["Chi", "Dee", "Eun"] {
        enter(&hook.owner, &hook.cup, name).await;
    }
    assert_eq!(hook.attempted(1).await["status"], "pending");
    // This one may not have been tried at all.
    enter(&hook.owner, &hook.cup, "Finn").await;

    let app = app.restart().await;
    hook.owner = hook.owner.at(&app.url);
    hook.receiver.answer(204);
    eventually("all to arrive", async || {
        app.advance(TimeDelta::seconds(10));
        hook.log().await.iter().all(|delivery| delivery["status"] == "delivered").then_some(())
    })
    .await;

    let events = hook.owner.get(&format!("{}/events?after=2", hook.cup)).await.expect(200);
    let essence = |one: &Value| json!([one["sequence"], one["actor"], one["event"]]).to_string();
    let logged: BTreeSet<_> = events["items"].as_array().unwrap().iter().map(essence).collect();
    let received = hook.receiver.received();
    assert_eq!(logged.len(), 4);
    assert_eq!(received.iter().map(|one| essence(&one.json()["data"])).collect::<BTreeSet<_>>(), logged);
    assert!(received.iter().all(|one| is_signed(one, &hook.secret)));
}

#[tokio::test]
async fn only_wanted_events_of_committed_commands_are_queued() {
    let (_app, hook) = Hook::start(&["tournament.round_seated"]).await;
    enter(&hook.owner, &hook.cup, "Chi").await;
    hook.owner.post(&format!("{}/rounds/preview", hook.cup), json!({})).await.expect(200);
    hook.owner.post(&format!("{}/rounds", hook.cup), json!({"number": 5})).await.expect(409);
    assert!(hook.log().await.is_empty());

    hook.owner.post(&format!("{}/rounds", hook.cup), json!({})).await.expect(201);
    assert_eq!(hook.log().await.len(), 1);
    assert_eq!(hook.receiver.wait_for(1).await[0].json()["type"], "tournament.round_seated");
}

#[tokio::test]
async fn a_study_has_event_types_of_its_own() {
    let (_app, hook) = Hook::start(&[]).await;
    let study = study(&hook.owner).await;
    let new = |kind| json!({"study_id": study, "url": hook.receiver.url, "event_types": [kind]});
    let refused = hook.owner.post("/v1/webhooks", new("study.round_seated")).await.problem(422, "invalid_field");
    assert_eq!(refused["pointer"], "/event_types/0");
    hook.owner.post("/v1/webhooks", new("study.playtest_logged")).await.expect(201);
    log_in_study(&hook.owner, &study, 41).await;
    let expected = json!({"type": "study.playtest_logged", "data": {"study_id": study, "event": {"score": 41}}});
    assert_includes(&hook.receiver.wait_for(1).await[0].json(), &expected);
}

#[tokio::test]
async fn retries_back_off_and_end_and_a_resend_starts_afresh_under_the_same_id() {
    let (app, hook) = Hook::start(&[]).await;
    hook.receiver.answer(500);
    let id = hook.post("test", 201).await["id"].take();
    let time = |value: &Value| chrono::DateTime::parse_from_rfc3339(text(value)).unwrap();
    let mut waits = Vec::new();
    for attempt in 1..12 {
        let delivery = hook.attempted(attempt).await;
        waits.push(time(&delivery["next_attempt_at"]) - time(&delivery["attempts"][attempt - 1]["at"]));
        app.advance(waits[attempt - 1]);
    }
    assert!(waits[0] < waits[5] && waits.iter().sum::<TimeDelta>() > TimeDelta::days(3), "{waits:?}");
    assert_includes(&hook.attempted(12).await, &json!({"status": "failed", "next_attempt_at": null}));

    hook.receiver.answer(200);
    hook.post(&format!("deliveries/{}/resend", text(&id)), 200).await;
    assert_eq!(hook.attempted(13).await["status"], "delivered");
    assert!(hook.receiver.received().iter().all(|one| id == one.headers["webhook-id"]));
}

#[tokio::test]
async fn a_redirect_is_not_followed_and_410_turns_the_webhook_off() {
    let (app, hook) = Hook::start(&[]).await;
    hook.receiver.answer(307);
    hook.post("test", 201).await;
    let attempt = hook.attempted(1).await["attempts"][0].take();
    assert!(attempt["status"] == 307 && text(&attempt["error"]).contains("redirect"), "{attempt}");

    hook.receiver.answer(410);
    app.advance(TimeDelta::hours(1));
    eventually("the end", async || (hook.log().await[0]["status"] == "failed").then_some(())).await;
    assert_eq!(hook.owner.get(&hook.path).await.expect(200)["active"], false);
    enter(&hook.owner, &hook.cup, "Chi").await;
    assert_eq!(hook.log().await.len(), 1);
}

#[tokio::test]
async fn after_a_rotation_both_secrets_sign_for_a_day() {
    let (app, hook) = Hook::start(&[]).await;
    let new = hook.post("secret", 200).await["secret"].take();
    for (count, old_signs) in [(1, true), (2, false)] {
        hook.post("test", 201).await;
        hook.attempted(1).await;
        let delivery = &hook.receiver.received()[count - 1];
        assert_eq!((is_signed(delivery, text(&new)), is_signed(delivery, &hook.secret)), (true, old_signs));
        app.advance(TimeDelta::hours(25));
    }
}

#[tokio::test]
async fn loopback_is_refused_unless_the_operator_allows_it() {
    let app = TestApp::start().await;
    let (owner, receiver) = (app.user("owner").await, Receiver::start().await);
    let new = json!({"tournament_id": tournament(&owner).await.0, "url": receiver.url});
    assert_eq!(owner.post("/v1/webhooks", new.clone()).await.problem(422, "invalid_field")["pointer"], "/url");

    // The same receiver by name, which is judged when it is resolved.
    let by_name = json!({"tournament_id": new["tournament_id"], "url": receiver.url.replace("127.0.0.1", "localhost")});
    let path = format!("/v1/webhooks/{}", text(&owner.post("/v1/webhooks", by_name).await.expect(201)["id"]));
    let hook = Hook { owner, receiver, cup: String::new(), path, secret: String::new() };
    hook.post("test", 201).await;
    let attempt = hook.attempted(1).await["attempts"][0].take();
    assert!(text(&attempt["error"]).contains("has not allowed"), "{attempt}");
    assert!(hook.receiver.received().is_empty());
}

#[tokio::test]
async fn one_accounts_stalled_receiver_holds_up_no_other_account() {
    let (app, stalled) = Hook::start(&[]).await;
    stalled.receiver.answer(Receiver::SILENT);
    for _ in 0..100 {
        stalled.post("test", 201).await;
    }
    let (other, receiver) = (app.user("other").await, Receiver::start().await);
    let (id, cup) = tournament(&other).await;
    other.post("/v1/webhooks", json!({"tournament_id": id, "url": receiver.url})).await.expect(201);
    enter(&other, &cup, "Chi").await;
    receiver.wait_for(1).await;
    let in_flight = app.database.count("jobs WHERE claim IS NOT NULL").await;
    assert!((1..=16).contains(&in_flight), "{in_flight}");
}

#[tokio::test]
async fn a_running_job_keeps_its_lease() {
    let (app, hook) = Hook::start(&[]).await;
    hook.receiver.answer(Receiver::SILENT);
    hook.post("test", 201).await;
    let client = app.database.connect().await;
    let lease =
        async || client.query_opt("SELECT claim::text, run_at::text FROM jobs WHERE claim IS NOT NULL", &[]).await;
    let first = eventually("a lease", async || lease().await.unwrap()).await;
    app.advance(TimeDelta::seconds(20));
    let (claim, until): (String, String) = (first.get(0), first.get(1));
    let renewed = format!("jobs WHERE claim = '{claim}' AND attempts = 1 AND run_at > '{until}'");
    eventually("its renewal", async || (app.database.count(&renewed).await == 1).then_some(())).await;
}

#[tokio::test]
async fn a_job_that_fails_counts_its_attempts_and_goes_on_from_its_progress() {
    let (app, hook) = Hook::start(&[]).await;
    app.database.execute("ALTER TABLE webhook_deliveries ADD CONSTRAINT broken CHECK (attempts = '[]')").await;
    hook.post("test", 201).await;
    let failed = "jobs WHERE attempts >= 2 AND progress ->> 'status' = '204' AND payload ->> 'id' = subject_id::text";
    eventually("a second attempt", async || (app.database.count(failed).await == 1).then_some(())).await;
    app.database.execute("ALTER TABLE webhook_deliveries DROP CONSTRAINT broken").await;
    assert_includes(&hook.attempted(1).await["attempts"], &json!([{"status": 204}]));
    assert_eq!(hook.receiver.received().len(), 1);
}

#[tokio::test]
async fn a_job_that_the_first_release_stored_still_runs() {
    let (app, hook) = Hook::start(&[]).await;
    let stored = "WITH new AS (
            INSERT INTO webhook_deliveries (id, webhook_id, event_type, next_attempt_at, created_at)
            SELECT gen_random_uuid(), id, 'webhook.test', now(), now() FROM webhooks RETURNING id
        )
        INSERT INTO jobs (kind, subject_id, run_at, account_id)
        SELECT 'webhook_delivery', new.id, now(), account_id FROM new, webhooks";
    app.database.execute(stored).await;
    assert_eq!(hook.receiver.wait_for(1).await[0].json()["type"], "webhook.test");
}

#[tokio::test]
async fn a_receivers_retry_after_is_heeded_up_to_a_day() {
    let (app, hook) = Hook::start(&[]).await;
    let time = |value: &Value| text(value).parse::<chrono::DateTime<chrono::Utc>>().unwrap();
    let in_two_hours = (chrono::Utc::now() + TimeDelta::hours(2)).format("%a, %d %b %Y %H:%M:%S GMT").to_string();
    hook.receiver.answer(429);
    for (header, seconds) in
        [("1", 5), ("soon", 5), (&in_two_hours, 7200), ("99999999999999999999999", 86_400), ("600", 600)]
    {
        hook.receiver.ask_to_wait(header);
        hook.post("test", 201).await;
        let delivery = hook.attempted(1).await;
        let wait = (time(&delivery["next_attempt_at"]) - time(&delivery["attempts"][0]["at"])).num_seconds();
        let least = if header == in_two_hours { seconds - 60 } else { seconds };
        assert!((least..seconds + 60).contains(&wait), "{header}: {wait}");
    }

    // The pause holds for the next event too.
    hook.receiver.answer(204);
    enter(&hook.owner, &hook.cup, "Chi").await;
    let is_put_off = |next: &Value| time(&next["next_attempt_at"]) > time(&next["created_at"]) + TimeDelta::minutes(5);
    let next = eventually("the pause", async || Some(hook.log().await.remove(0)).filter(is_put_off)).await;
    assert_eq!(next["attempts"], json!([]));
    app.advance(TimeDelta::minutes(10));
    assert_eq!(hook.attempted(1).await["status"], "delivered");
}
