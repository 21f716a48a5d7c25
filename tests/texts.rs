//! The catalogue of texts, and errors in Korean.

use std::{fs, path::Path};

use herald_domain::{
    rebellion::Bonus,
    texts::{Catalogue, Language, fill},
};
use serde_json::json;

use crate::support::{TestApp, text};

fn files_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { files_in(path) } else { vec![fs::read_to_string(path).unwrap()] })
        .collect()
}

fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::own().clone();
    files_in("web/strings").iter().for_each(|file| catalogue.add(file.as_bytes()).unwrap());
    catalogue
}

#[test]
fn every_message_in_the_code_has_a_text_and_the_values_for_it() {
    let (catalogue, source) = (catalogue(), [files_in("src"), files_in("../domain/src")].concat().concat());
    let source = source.split_whitespace().collect::<String>().replace("english!(", "message!(");
    let calls: Vec<_> = source.split("message!(\"").skip(1).filter_map(|call| call.split_once('"')).collect();
    assert!(calls.len() > 100);
    for (key, rest) in calls.into_iter().filter(|(key, _)| *key != "key") {
        for &language in Language::ALL {
            let text = catalogue.text(key, language).unwrap_or_else(|| panic!("there is no text {key}"));
            let values = rest.split(';').next().unwrap();
            let given = |name: &str| ["=", ",", ")"].iter().any(|end| values.contains(&format!(",{name}{end}")));
            fill(text, |name| given(name).then(String::new).ok_or(format!("{key} needs {name}"))).unwrap();
        }
    }
}

#[test]
fn every_bonus_has_its_two_labels() {
    let catalogue = catalogue();
    for key in
        Bonus::ALL.iter().flat_map(|bonus| ["term.", "rules.rebellion."].map(|kind| kind.to_owned() + bonus.name))
    {
        assert!(catalogue.text(&key, Language::Korean).is_some(), "there is no text {key}");
    }
}

#[tokio::test]
async fn a_refusal_comes_in_english_and_korean_wherever_it_was_made() {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    for (path, body, english, korean) in [
        (
            "/v1/matches",
            json!({"seats": [{}]}),
            "A table seats 2 to 6 players.",
            "한 테이블에는 2명에서 6명이 앉습니다.",
        ),
        (
            "/v1/accounts",
            json!({"username": "bo", "password": "short"}),
            "A password needs at least 8 characters.",
            "비밀번호는 8자 이상이어야 합니다.",
        ),
        ("/v1/tournaments", json!({"name": " "}), "/name: the text is empty.", "/name: 내용이 비어 있습니다."),
        (
            "/v1/tournaments",
            json!({"name": "Cup", "stages": [{"kind": "swiss"}]}),
            "Say how many rounds to play.",
            "라운드 수를 적어 주세요.",
        ),
        (
            "/v1/matches",
            json!({"seats": [{}, {}], "options": {"sets": 9}}),
            "/options/sets: 9 is out of range; use 1 to 5.",
            "/options/sets: 1에서 5 사이여야 합니다(입력값 9).",
        ),
    ] {
        let problem = user.post(path, body).await.problem(422, "invalid_field");
        assert_eq!((text(&problem["detail"]), text(&problem["korean_detail"])), (english, korean));
    }
}

#[tokio::test]
async fn a_spreadsheets_header_is_in_the_language_that_is_asked_for() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let cup = owner.post("/v1/tournaments", json!({"name": "Cup", "entrants": ["A", "B"]})).await.expect(201);
    for sheet in ["standings", "seatings", "results"] {
        let path = format!("/v1/tournaments/{}/export/{sheet}", text(&cup["id"]));
        let header = async |query| owner.get(&format!("{path}{query}")).await.text().lines().next().unwrap().to_owned();
        let (english, korean) = (header("").await, header("?lang=ko").await);
        assert!(english.contains(",name,number,") && korean.contains(",이름,참가 번호,"), "{english}\n{korean}");
        assert!(!korean.contains(|letter: char| letter.is_ascii_alphabetic()), "{korean}");
    }
}

#[tokio::test]
async fn why_a_row_cannot_be_read_is_said_in_korean() {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    let many = |count| (0..count).map(|n| format!("카드{} 1", char::from_u32(0xAC00 + n).unwrap())).collect::<Vec<_>>();
    let cells = [
        ("score", "많음"),
        ("score", "99999"),
        ("score", "1.000"),
        ("misplayed", "x"),
        ("misplayed", "글쎄"),
        ("played_at", "어제"),
        ("played_at", "03/04/2009"),
        ("played_at", "2009-11-21 20:30 CST"),
        ("played_at", "2009-11-21 09:00-11:00"),
        ("played_at", "1492-10-12"),
        ("ending", "밤"),
        ("player", &"가".repeat(101)),
        ("kingdom", "[1]"),
        ("deck", "{1}"),
        ("deck", &many(101).join(", ")),
    ];
    let table = |(field, cell): (&str, &str)| match field {
        "score" => format!("score,turns\n40,18\n\"{cell}\",18\n"),
        _ => format!("score,turns,{field}\n40,18,\"{cell}\"\n"),
    };
    let others =
        ["score,turns\n40,18\n41,18,5\n", "score,점수,turns\n40,41,18\n", "40점 18턴\n\n-3점 18턴\n- 5점 18턴\n"];
    let mut silent = Vec::new();
    for file in cells.into_iter().map(table).chain(others.map(String::from)) {
        let report = user
            .upload("/v1/dominion/playtests/import?dry_run=true&keep_good_rows=true", file.clone())
            .await
            .expect(200);
        let korean = &report["problems"][0]["korean_message"];
        let rows = report["reading"]["rows"].as_array().unwrap();
        if !korean.is_string() || rows.iter().all(|row| row["reason"]["korean_message"] != *korean) {
            silent.push((file, report["problems"].clone()));
        }
    }
    assert!(silent.is_empty(), "{silent:#?}");

    let cup = user.post("/v1/tournaments", json!({"name": "Cup"})).await.expect(201);
    let path = format!("/v1/tournaments/{}/entrants/import?dry_run=true", text(&cup["id"]));
    let problem = user.upload(&path, "이름,시드\n하늘,1\n바다,0\n").await.problem(422, "unreadable_file");
    assert_eq!(problem["korean_detail"], "3행을 읽을 수 없습니다. 시드 “0”: 1에서 4096 사이의 정수여야 합니다.");
}
