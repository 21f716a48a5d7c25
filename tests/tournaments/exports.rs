//! Spreadsheets, and a whole tournament as JSON.

use calamine::{Data, Reader, Xlsx};

use super::*;
use crate::support::assert_includes;

#[tokio::test]
async fn spreadsheets_keep_korean_names_and_never_run_one() {
    let (_app, cup) = Cup::start(0, json!({"name": "봄 \"대회\"", "entrants": ["김하늘", "=1+1", "Bo, Jr."]})).await;
    cup.report(&cup.seat().await["tables"][0], &[25, 20, 10]).await;
    let export = async |rest: &str| cup.owner.get(&cup.at(&format!("/export/{rest}"))).await;

    let results = export("results").await;
    assert!(results.header("content-disposition").contains("filename*=UTF-8''%EB%B4%84"));
    let rows = "round,stage,table,seat,name,number,place,cards,points\r\n\
                1,1,1,0,김하늘,1,1,25,1\r\n1,1,1,1,'=1+1,2,2,20,0.5\r\n1,1,1,2,\"Bo, Jr.\",3,3,10,0\r\n";
    assert_eq!(results.text(), format!("\u{feff}{rows}"));
    assert!(export("seatings?round=1").await.text().contains("1,1,1,0,김하늘,1,'=1+1\r\n"));
    export("seatings?round=2").await.problem(404, "not_found");

    for (sheet, name_column) in [("standings", 1), ("seatings", 4), ("results", 4)] {
        let file = export(&format!("{sheet}?format=xlsx")).await.bytes;
        let mut workbook = Xlsx::new(std::io::Cursor::new(file)).unwrap();
        let cells = workbook.worksheet_range(sheet).unwrap();
        assert_eq!(cells[(1, 0)], Data::Float(1.0));
        assert_eq!(
            [&cells[(1, name_column)], &cells[(2, name_column)]],
            ["김하늘", "=1+1"].map(|name| Data::String(name.into())).each_ref()
        );
        assert!(workbook.worksheet_formula(sheet).unwrap().is_empty());
    }
    let again = Cup::create(&cup.owner, 0, json!({})).await;
    let read = again.owner.upload(&again.at("/entrants/import"), export("standings?format=xlsx").await.bytes).await;
    assert_eq!(column(&read.expect(201)["entrants"], "name"), json!(["김하늘", "=1+1", "Bo, Jr."]));
}

/// A tournament in its second round, with a rename, a correction and an undone round behind it.
async fn eventful() -> (TestApp, Cup, Value) {
    let (app, cup) = Cup::start(4, json!({"stages": [swiss(2, 2)]})).await;
    let first = cup.play().await;
    cup.correct(&first["tables"][0], &[12, 12]).await;
    cup.seat().await;
    cup.post("/rounds/2/undo", json!({})).await.expect(200);
    cup.patch(&format!("/entrants/{}", cup.id(4)), json!({"name": "P44"})).await.expect(200);
    cup.report_by_form(&cup.seat().await["tables"][0]).await;
    let archive = cup.get("/export").await;
    (app, cup, archive)
}

#[tokio::test]
async fn a_copy_on_the_same_herald_gets_new_ids_and_plays_on_by_itself() {
    let (app, cup, archive) = eventful().await;
    assert_includes(&archive, &json!({"format": "herald-tournament", "version": 1}));
    let heir = app.user("heir").await;
    let copy = Cup::of(&heir, heir.post("/v1/tournaments/import", archive).await.expect(201));
    assert_ne!(copy.path, cup.path);
    let standings = cup.standings().await;
    assert_eq!(copy.standings().await, standings);

    copy.report_by_form(&copy.get("/rounds/2").await["tables"][1]).await;
    assert_eq!(copy.get("").await["status"], "finished");
    assert_eq!(cup.standings().await, standings);
    let renamed = json!({"imported": true, "actor_name": null, "before": {"name": "P4"}, "after": {"name": "P44"}});
    assert_includes(&copy.audited("entrant_renamed").await[0], &renamed);
    assert_includes(&copy.audited("tournament_finished").await[0], &json!({"imported": false, "actor_name": "heir"}));
    for (table, name) in [(0, json!(null)), (1, json!("heir"))] {
        let path = format!("/v1/matches/{}/history", text(&copy.get("/rounds/2").await["tables"][table]["match_id"]));
        let result = json!({"imported": name.is_null(), "actor_name": name});
        assert_includes(&heir.get(&path).await.expect(200)["items"][1], &result);
    }
}

#[tokio::test]
async fn an_archive_keeps_its_id_only_if_a_herald_could_have_made_it() {
    let (_app, cup) = Cup::start(2, json!({})).await;
    let mut archive = cup.get("/export").await;
    for (id, is_kept) in [
        ("01900000-0000-7000-8000-000000000000", true),
        ("ffffffff-ffff-7fff-bfff-fffffffffffe", false),
        ("00000000-0000-0000-0000-000000000000", false),
    ] {
        archive["id"] = id.into();
        let copy = cup.owner.post("/v1/tournaments/import", archive.clone()).await.expect(201);
        assert_eq!(copy["id"] == id, is_kept, "{id}");
    }
}

#[tokio::test]
async fn an_archive_has_at_most_2048_who_play() {
    let (_app, cup) = Cup::start(2049, json!({"stages": [swiss(1, 4)], "entry": {"cap": 2048}})).await;
    let mut archive = cup.get("/export").await;
    archive["events"][1]["event"]["entrants"][2048]["status"] = "active".into();
    let refused = cup.owner.post("/v1/tournaments/import", archive).await.problem(422, "unusable_archive");
    assert!(text(&refused["detail"]).contains("2048"), "{refused}");
}

#[tokio::test]
async fn a_name_can_be_erased_from_every_record() {
    let (app, cup, archive) = eventful().await;
    assert_eq!(archive["entrants"][3]["former_names"], json!(["P4"]));
    let keyed = cup.owner.header("idempotency-key", "drop");
    let dropped = keyed.post(&format!("{}/entrants/{}/drop", cup.path, cup.id(4)), json!({})).await.expect(200);
    let kept = format!("idempotency_records WHERE idempotency_records::text LIKE '%{}%'", text(&dropped["name"]));
    assert_eq!(app.database.count(&kept).await, 1);
    let erasure = json!({"name": "Nobody", "erase_former_names": true});
    cup.patch(&format!("/entrants/{}", cup.id(4)), erasure).await.expect(200);
    for path in ["", "/export", "/audit?limit=200", "/standings", "/rounds"] {
        let record = cup.get(path).await.to_string();
        assert!(record.contains("Nobody") && !record.contains("P4"), "{path}: {record}");
    }
    assert_eq!(app.database.count("entrants WHERE entrants::text ~* 'p4'").await, 0);
    assert_eq!(app.database.count(&kept).await, 0);
}

#[tokio::test]
async fn a_damaged_archive_is_refused_whole() {
    let (app, cup, archive) = eventful().await;
    let streams = app.database.count("streams").await;
    let stranger = json!("00000000-0000-4000-8000-000000000001");
    for (at, value, pointer) in [
        ("/version", json!(2), "/version"),
        ("/format", json!("other"), "/format"),
        ("/events", json!([]), "/matches"),
        ("/matches", json!([]), "/matches"),
        ("/entrants/0/id", stranger.clone(), "/entrants"),
        ("/events/1/sequence", json!(9), "/events/1"),
        ("/events/0/event/settings/stages", json!([]), "/events/0"),
        ("/events/2/event/seating/stage", json!(0), "/events/2"),
        ("/events/2/event/seating/tables/0/entrant_ids/0", stranger, "/events/2"),
        ("/events/3/event/finishes", json!([]), "/events/3"),
        ("/events/4/event/finishes/0/cards", json!(3), "/matches"),
    ] {
        let mut damaged = archive.clone();
        *damaged.pointer_mut(at).unwrap() = value;
        let refused = cup.owner.post("/v1/tournaments/import", damaged).await.expect(422);
        assert_eq!(refused["pointer"], pointer, "{at}: {refused}");
    }
    assert_eq!(app.database.count("streams").await, streams);
}
