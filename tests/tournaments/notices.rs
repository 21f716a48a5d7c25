//! An event's date and venue, and its announcements.

use super::*;
use crate::support::assert_includes;

#[tokio::test]
async fn an_event_has_a_start_a_page_that_previews_and_a_calendar_file() {
    let description = format!("Bring a box; or two, please\\\nEND:VEVENT\n{}", "종".repeat(60));
    let settings = json!({
        "visibility": "unlisted", "starts_at": "2030-05-04T14:00:00+09:00", "time_zone": "Asia/Seoul",
        "venue": "Mapo \"<b>\" Café", "description": description,
    });
    let (app, cup) = Cup::start(4, settings).await;
    assert_includes(&cup.created, &json!({"starts_at": "2030-05-04T05:00:00Z", "description": description}));

    let page = app.nobody().get(&cup.at("/about").replace("/v1/tournaments", "/events")).await.text();
    let preview = page.lines().find(|line| line.contains("og:description")).unwrap();
    assert!(preview.contains("2030-05-04 14:00 (Asia") && preview.contains("Mapo &quot;&lt;b&gt;"), "{preview}");

    let file = app.nobody().get(&cup.at("/calendar")).await;
    assert!(file.header("content-type").starts_with("text/calendar"));
    assert!(file.text().split("\r\n").all(|line| line.len() <= 75 && !line.contains('\n')));
    let unfolded = file.text().replace("\r\n ", "");
    let described = format!(r"DESCRIPTION:Bring a box\; or two\, please\\\nEND:VEVENT\n{}", "종".repeat(60));
    for line in ["DTSTART:20300504T050000Z", "SUMMARY:Cup", described.as_str(), "END:VEVENT"] {
        assert_eq!(unfolded.lines().filter(|&written| written == line).count(), 1, "{line} in {unfolded}");
    }

    for bad in [
        json!({"time_zone": "Seoul"}),
        json!({"starts_at": "2030-05-04T14:00"}),
        json!({"starts_at": "1900-01-01T00:00:00Z"}),
    ] {
        cup.patch("", bad).await.problem(422, "invalid_field");
    }
    let cleared = cup.patch("", json!({"starts_at": null, "venue": "Online"})).await.expect(200);
    assert_includes(&cleared, &json!({"starts_at": null, "venue": "Online", "time_zone": "Asia/Seoul"}));
    cup.owner.get(&cup.at("/calendar")).await.problem(404, "not_found");
}

#[tokio::test]
async fn an_announcement_reaches_every_phone_and_the_projector_until_it_is_withdrawn() {
    let (_app, cup) = Cup::start(4, json!({})).await;
    let phone = cup.player(1).await;
    let stream = format!("/stream?entrant_id={}&last_event_id={}", cup.id(1), cup.get("").await["version"]);
    let mut news = phone.events(&cup.at(&stream)).await;
    let made = cup.post("/announcements", json!({"text": "Lunch is ready"})).await.expect(201);
    assert_eq!(news.next().await.unwrap().1["event"], json!({"type": "announced", "announcement": made}));
    assert_eq!(cup.by(&phone).get("/seat").await["announcement"], made);

    let page = |name| cup.at(name).replace("/v1/tournaments", "/events");
    let shown = async || {
        [phone.get(&page("/me")).await, cup.owner.get(&page("/projector")).await]
            .map(|it| it.text().contains("Lunch is"))
    };
    assert_eq!(shown().await, [true, true]);
    cup.owner.delete(&cup.at("/announcements")).await.expect(204);
    assert_eq!(shown().await, [false, false]);
}
