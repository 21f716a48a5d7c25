//! Who may see and do what.

use super::*;
use crate::support::assert_includes;

#[tokio::test]
async fn visibility_decides_who_reads_and_what_is_listed() {
    let (app, cup) = Cup::start(2, json!({})).await;
    let (nobody, stranger, round) = (app.nobody(), app.user("stranger").await, cup.seat().await);
    let seat = format!("/entrants/{}/seat", cup.id(1));
    let reads =
        ["", "/standings", "/standings?stage=1", "/rounds", "/entrants", "/penalties", "/export/results", &seat];
    let paths: Vec<_> = reads.iter().map(|rest| cup.at(rest)).chain([match_path(&round["tables"][0])]).collect();

    for (visibility, status, listed) in
        [("private", 404, 0), ("unlisted", 200, 0), ("public", 200, 1), ("private", 404, 0)]
    {
        cup.patch("", json!({"visibility": visibility})).await.expect(200);
        for path in &paths {
            nobody.get(path).await.expect(status);
            stranger.get(path).await.expect(status);
        }
        assert_eq!(list(&nobody.get("/v1/tournaments").await.expect(200)["items"]).len(), listed);
        assert_eq!(list(&stranger.get("/v1/tournaments?public=true").await.expect(200)["items"]).len(), listed);
        for rest in ["/audit", "/staff", "/export", "/sign-up-link"] {
            stranger.get(&cup.at(rest)).await.expect(if status == 200 { 403 } else { 404 });
        }
    }
    cup.player(1).await.get(&cup.at("/standings")).await.expect(200);
}

#[tokio::test]
async fn a_scorekeeper_only_reports_and_an_organizer_does_all_but_own() {
    let (app, cup) = Cup::start(4, json!({"stages": [swiss(2, 2)]})).await;
    let (keeper, second) = (cup.by(&app.user("기록원").await), cup.by(&app.user("second").await));
    let hire = async |by: &Cup, name: &str, role: &str| {
        by.owner.put(&cup.at(&format!("/staff/{name}")), json!({"role": role})).await
    };
    hire(&cup, "기록원", "scorekeeper").await.expect(200);
    hire(&cup, "Second", "organizer").await.expect(200);
    hire(&cup, "unknown", "organizer").await.problem(404, "not_found");
    hire(&second, "기록원", "organizer").await.problem(403, "forbidden");
    assert_eq!(column(&keeper.get("/staff").await["items"], "role"), json!(["organizer", "scorekeeper"]));

    keeper.post("/rounds", json!({})).await.problem(403, "forbidden");
    keeper.tell(1, "drop", json!({})).await.problem(403, "forbidden");
    keeper.tell(1, "token", json!({})).await.problem(403, "forbidden");
    let round = second.seat().await;
    keeper.report_by_form(&round["tables"][0]).await;
    assert_eq!(cup.audited("table_finished").await[0]["actor_name"], "기록원");
    let own = keeper.owner.get("/v1/tournaments?status=in_progress").await.expect(200);
    assert_includes(&own["items"], &json!([{"name": "Cup", "current_round": {"tables": 2, "tables_playing": 1}}]));

    cup.owner.delete(&cup.at("/staff/기록원")).await.expect(204);
    keeper.send_result(&round["tables"][1], &[20, 10]).await.problem(404, "not_found");
    let left = json!({"before": {"role": "scorekeeper"}, "after": {"role": null}});
    assert_includes(&cup.audited("staff_changed").await[2], &left);
    second.owner.delete(&cup.path).await.problem(403, "forbidden");
    cup.owner.delete(&cup.path).await.expect(204);
    for table in ["streams", "matches", "entrants", "tournament_seats"] {
        assert_eq!(app.database.count(table).await, 0, "{table}");
    }
}

#[tokio::test]
async fn where_allowed_a_player_reports_and_an_opponent_confirms() {
    let (_app, cup) = Cup::start(2, json!({})).await;
    let table = &cup.seat().await["tables"][0];
    let (winner, loser) = (cup.by(&cup.player(1).await), cup.player(2).await);
    winner.send_result(table, &[25, 10]).await.problem(403, "forbidden");

    cup.patch("", json!({"player_reports": true})).await.expect(200);
    let reported = winner.send_result(table, &[25, 10]).await.expect(200);
    assert_eq!(cup.line("P1").await["points"], 0.0);
    let confirmation = format!("{}/confirmation", match_path(table));
    loser.post(&confirmation, json!({"version": reported["version"]})).await.expect(200);
    assert_eq!(cup.line("P1").await["points"], 1.0);
    assert_eq!(cup.audited("table_finished").await[0]["actor_name"], "P2");
}

#[tokio::test]
async fn the_audit_log_has_every_change_in_order_a_page_at_a_time() {
    let (_app, cup) = Cup::start(2, json!({})).await;
    cup.patch("", json!({"name": "Spring Cup"})).await.expect(200);
    cup.play().await;

    let whole = cup.get("/audit").await;
    let kinds = column(&column(&whole["items"], "event"), "type");
    let expected = "tournament_created entrants_added settings_changed round_seated table_finished \
        round_ended tournament_decided tournament_finished";
    assert_eq!(kinds, json!(expected.split(' ').collect::<Vec<_>>()));
    assert_includes(&whole["items"][1], &json!({"before": [], "after": [{"name": "P1"}, {"name": "P2"}]}));
    assert_includes(&whole["items"][2], &json!({"before": {"name": "Cup"}, "after": {"name": "Spring Cup"}}));
    let first = cup.get("/audit?limit=4").await;
    let rest = cup.get(&format!("/audit?cursor={}", text(&first["next_cursor"]))).await;
    assert_eq!([list(&first["items"]), list(&rest["items"])].concat(), list(&whole["items"]));
}
