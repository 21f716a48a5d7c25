//! Compression and revalidation.

use std::io::Read;

use flate2::read::GzDecoder;
use reqwest::{Method, Response};
use serde_json::json;

use super::{enter, tournament};
use crate::support::{Client, TestApp};

async fn get(client: &Client, path: &str) -> Response {
    client.request(Method::GET, path).send().await.unwrap()
}

fn header<'a>(response: &'a Response, name: &str) -> &'a str {
    response.headers().get(name).map_or("", |value| value.to_str().unwrap())
}

/// Gives its id and its path.
async fn large_tournament(owner: &Client) -> (String, String) {
    let (id, path) = tournament(owner).await;
    let names: Vec<_> = (0..100).map(|n| format!("P{n}")).collect();
    owner.post(&format!("{path}/entrants"), json!({"entrants": names})).await.expect(201);
    (id, path)
}

#[tokio::test]
async fn pages_assets_the_spec_and_large_answers_are_compressed_and_revalidate() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (id, cup) = large_tournament(&owner).await;
    let fixed = "/ /assets/css/theme.css /assets/strings/ko.js /openapi.json /docs/swagger-ui.css /v1/dominion/cards";
    let of_the_cup = [format!("/events/{id}/find"), format!("{cup}/standings"), format!("{cup}/entrants"), cup];
    for path in fixed.split(' ').chain(of_the_cup.iter().map(String::as_str)) {
        let browser = owner.header("accept-encoding", "gzip, deflate, br");
        let (plain, packed) = (get(&owner, path).await, get(&browser, path).await);
        assert_eq!((header(&plain, "content-encoding"), header(&packed, "content-encoding")), ("", "gzip"), "{path}");
        assert_eq!(header(&packed, "etag"), format!("W/{}", header(&plain, "etag")), "{path}");
        for (client, response) in [(&owner, &plain), (&browser, &packed)] {
            assert!(header(response, "vary").contains("Accept-Encoding"), "{path}");
            let again = get(&client.header("if-none-match", header(response, "etag")), path).await;
            assert_eq!((again.status().as_u16(), header(&again, "etag")), (304, header(response, "etag")), "{path}");
            assert_eq!(again.bytes().await.unwrap(), "", "{path}");
        }
        let (plain, packed, mut unpacked) = (plain.bytes().await.unwrap(), packed.bytes().await.unwrap(), Vec::new());
        GzDecoder::new(&packed[..]).read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == plain && packed.len() < plain.len(), "{path}");
    }
}

#[tokio::test]
async fn a_tag_holds_only_until_a_change_and_a_weak_one_guards_an_edit() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let ((id, cup), browser) = (large_tournament(&owner).await, owner.header("accept-encoding", "gzip"));
    let page = format!("/events/{id}/entrants");
    let (seen, read) = (get(&browser, &page).await, get(&browser, &cup).await);
    let editor = owner.header("if-match", header(&read, "etag"));
    editor.patch(&cup, json!({"name": "Summer Cup"})).await.expect(200);
    editor.patch(&cup, json!({"name": "Autumn Cup"})).await.problem(412, "precondition_failed");
    assert_eq!(get(&browser.header("if-none-match", header(&seen, "etag")), &page).await.status(), 200);
}

#[tokio::test]
async fn a_browser_may_keep_a_page_but_not_a_download_or_what_a_token_was_shown() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (_, cup) = large_tournament(&owner).await;
    let page = get(&app.nobody(), "/").await;
    assert_eq!(header(&page, "cache-control"), "private, no-cache");
    assert!(header(&page, "vary").contains("Cookie"));
    for path in ["/", &format!("{cup}/export/standings?format=xlsx")] {
        let response = get(&owner, path).await;
        assert_eq!((response.status().as_u16(), header(&response, "cache-control")), (200, "no-store"), "{path}");
    }
}

#[tokio::test]
async fn streams_small_answers_workbooks_and_those_who_refuse_gzip_get_none() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let ((_, cup), browser) = (large_tournament(&owner).await, owner.header("accept-encoding", "gzip"));
    for path in ["/healthz", &format!("{cup}/export/standings?format=xlsx"), &format!("{cup}/stream")] {
        let response = get(&browser, path).await;
        assert_eq!((response.status().as_u16(), header(&response, "content-encoding")), (200, ""), "{path}");
    }
    for refusal in ["gzip;q=0", "br", "identity", ";;"] {
        assert_eq!(header(&get(&owner.header("accept-encoding", refusal), "/").await, "content-encoding"), "");
    }
    let version = owner.get(&cup).await.expect(200)["version"].as_u64().unwrap();
    let mut events = browser.events(&format!("{cup}/stream?last_event_id={version}")).await;
    enter(&owner, &cup, "Late").await;
    assert_eq!(events.next().await.unwrap().0, version + 1);
}
