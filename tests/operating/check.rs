//! `herald check` finds damage, and `--repair` mends what the logs can.

use serde_json::json;

use super::{assert_same_rows, contents, on, sample::Sample};
use crate::support::{Database, TestApp, fails, herald, scratch_folder, succeeds, text};

async fn sample() -> (TestApp, Sample) {
    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let sample = Sample::make(&app.nobody()).await;
    // A season is told of each repair by a new event, so its rows would not be as they were.
    sample.owner.delete(sample.paths.iter().find(|path| path.starts_with("/v1/seasons/")).unwrap()).await.expect(204);
    (app, sample)
}

/// Whether a line is about this kind of thing and says this.
fn names(printed: &str, noun: &str, difference: &str) -> bool {
    printed.lines().any(|line| line.starts_with(noun) && line.contains(difference))
}

#[tokio::test]
async fn every_derived_column_is_checked_and_can_be_built_again() {
    let (app, sample) = sample().await;
    let cup = sample
        .owner
        .get(&sample.paths.iter().find(|path| path.ends_with("/standings")).unwrap().replace("standings", "export"))
        .await;
    sample.owner.upload("/v1/tournaments/import", cup.bytes).await.expect(201);
    let (database, client) = (&app.database, app.database.connect().await);
    assert!(succeeds(&mut on(database, &["check"])).ends_with("playtests: 0 damaged, 0 repaired.\n"));
    let sound = contents(&client).await;

    let damages: [(&str, &str, &[&str]); 13] = [
        (
            "UPDATE tournaments SET name = '', status = '', rated = false, summary = '', ranking = '{}',
             ranks = '{}'",
            "tournament",
            &["column name", "column status", "column rated", "column summary", "ranking", "ranks"],
        ),
        ("UPDATE tournament_seats SET place = 3 - place", "tournament", &["seats differ"]),
        ("UPDATE streams SET visibility = 'private' WHERE kind = 'tournament'", "tournament", &["visibility"]),
        (
            "UPDATE matches SET table_number = 9 WHERE id IN (SELECT match_id FROM tournament_seats)",
            "tournament",
            &["matches differ"],
        ),
        ("DELETE FROM jobs WHERE kind = 'round_deadline'", "tournament", &["deadline"]),
        (
            "UPDATE matches SET mode = 'cards', status = 'void', players = '[]', placings = '[]', tally = NULL",
            "match",
            &["mode", "status", "players", "placings", "tally"],
        ),
        ("DELETE FROM matches WHERE id IN (SELECT match_id FROM tournament_seats)", "match", &["missing"]),
        ("DELETE FROM jobs WHERE kind = 'match_deadline'", "match", &["deadline"]),
        ("UPDATE bell_games SET status = 'lobby', code = coalesce(code, 'AAAAAA')", "game", &["status", "code"]),
        ("UPDATE streams SET visibility = 'public' WHERE kind = 'study'", "study", &["visibility"]),
        ("DELETE FROM solo_sessions", "solo session", &["summary"]),
        ("UPDATE dominion_games SET score = 99, challenge_id = NULL", "Dominion game", &["summary"]),
        (
            "UPDATE playtests SET fingerprint = 0, score = 0, turns = 1, misplayed = true, dated_at = now(), rules = 'x',
             player = 'x', strategy = 'x', kingdom = '{x}', version = version - 1 WHERE owner_id IS NOT NULL",
            "playtest",
            &["fingerprint", "score", "turns", "misplayed", "dated_at", "rules", "player", "strategy", "kingdom"],
        ),
    ];
    for (damage, noun, differences) in damages {
        database.execute(damage).await;
        let printed = fails(&mut on(database, &["check"]));
        for difference in differences {
            assert!(names(&printed, noun, difference), "{damage} should show as `{difference}` in:\n{printed}");
        }
        assert!(succeeds(&mut on(database, &["check", "--repair"])).contains("(repaired)"), "{damage}");
        assert_same_rows(&contents(&client).await, &sound);
    }
}

#[tokio::test]
async fn what_no_log_can_mend_is_named_and_left_alone() {
    let (app, _) = sample().await;
    let events = |kind: &str| format!("stream_id IN (SELECT id FROM streams WHERE kind = '{kind}')");
    let damages = [
        ("DELETE FROM entrants WHERE name = 'Eun'".into(), "tournament", "entrants differ"),
        ("UPDATE members SET role = 'organizer'".into(), "tournament", "staff differ"),
        (String::new(), "study", "members differ"),
        ("DELETE FROM playtests WHERE study_id IS NOT NULL AND score = 41".into(), "study", "playtests differ"),
        ("DELETE FROM playtest_imports WHERE study_id IS NOT NULL".into(), "study", "imports differ"),
        ("DELETE FROM formulas".into(), "study", "formulas differ"),
        ("UPDATE playtests SET record = '{}' WHERE owner_id IS NOT NULL".into(), "playtest", "cannot be read"),
        (format!("DELETE FROM events WHERE sequence = 2 AND {}", events("solo_session")), "solo session", "gap"),
        (format!("UPDATE events SET body = '{{}}' WHERE {}", events("bell_game")), "game", "cannot be read"),
    ];
    for (damage, ..) in &damages {
        app.database.execute(damage).await;
    }
    let logs = app.database.count("events").await;
    let printed = fails(&mut on(&app.database, &["check", "--repair"]));
    let unrepaired = printed.lines().filter(|line| !line.ends_with("(repaired)")).collect::<Vec<_>>().join("\n");
    for (_, noun, difference) in damages {
        assert!(names(&unrepaired, noun, difference), "no {noun} with `{difference}` in:\n{printed}");
    }
    assert_eq!(app.database.count("events").await, logs);
}

#[tokio::test]
async fn a_tournament_that_has_lost_its_row_is_named_by_id_and_served_again() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let cup = owner.post("/v1/tournaments", json!({"name": "Cup", "entrants": ["Bo", "Chi"]})).await.expect(201);
    app.database.execute("DELETE FROM tournaments").await;
    assert!(fails(&mut on(&app.database, &["check"])).contains(&format!("tournament {}: ", text(&cup["id"]))));
    succeeds(&mut on(&app.database, &["check", "--repair"]));
    assert_eq!(owner.get(&format!("/v1/tournaments/{}", text(&cup["id"]))).await.expect(200), cup);
}

#[tokio::test]
async fn the_wrong_database_is_not_reported_sound() {
    let (empty, folder) = (Database::empty().await, scratch_folder());
    assert!(fails(&mut on(&empty, &["check"])).contains("this is not a Herald database"));
    assert_eq!(empty.count("pg_tables WHERE schemaname = 'public'").await, 0);
    assert!(fails(herald().args(["check", "--data-dir"]).arg(folder.path())).contains("there is no Herald data"));
}
