use std::process::Command;

use serde_json::json;

use super::{DataDir, printed};
use crate::support::{Process, TestApp, herald, succeeds, text};

#[tokio::test]
async fn the_demo_fills_an_account_that_its_password_opens_and_never_touches_an_earlier_one() {
    let data = DataDir::new();
    let first = succeeds(herald().arg("demo").args(data.args()));
    for shown in [
        "after 5 sets",
        "eliminated after set",
        "Bo rang first, by 41 ms",
        "recommend ratio",
        "9.3454",
        "Bell Night",
        "after both events",
        "points a turn",
    ] {
        assert!(first.contains(shown), "{shown} is not in {first}");
    }
    let server = Process::serve(data.args().into_iter().chain(["--demo".into()]));
    assert_eq!(printed(&first, "Username:"), "demo");
    assert_ne!(printed(&first, "Password:"), printed(&server.greeting, "Password:"));

    for output in [&first, &server.greeting] {
        let sign_in = json!({"username": printed(output, "Username:"), "password": printed(output, "Password:")});
        let tokens = server.nobody().post("/v1/tokens", sign_in).await.expect(200);
        let demo = server.nobody().bearing(text(&tokens["access_token"]));
        assert_eq!(demo.get("/v1/tournaments").await.expect(200)["items"][0]["status"], "finished");
        assert_eq!(demo.get("/v1/tournaments?game=bell").await.expect(200)["items"][0]["status"], "finished");
        let season = demo.get("/v1/seasons").await.expect(200)["items"][0]["id"].take();
        let table = demo.get(&format!("/v1/seasons/{}/standings", text(&season))).await.expect(200);
        let events = table["items"].as_array().unwrap().iter().map(|line| line["events"].as_array().unwrap().len());
        assert_eq!((events.len(), events.sum::<usize>()), (8, 13));
        assert_eq!(demo.get("/v1/dominion/formula").await.expect(200)["games"], 8);
    }
    let links = server.greeting.split_whitespace().filter_map(|word| word.strip_prefix(&server.url));
    for path in links.map(|path| path.trim_end_matches(['.', ','])) {
        server.nobody().get(path).await.expect(200);
    }
}

/// Runs the shell blocks of the README's walk, in which a line that starts with `# →` is what they print.
#[tokio::test]
async fn the_readmes_walk_prints_what_it_says() {
    let app = TestApp::start().await;
    let readme = include_str!("../../README.md");
    let walk = readme.split_once("## The API in a minute").unwrap().1.split_once("\n## ").unwrap().0;
    let script: String = walk.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect();
    let promised: Vec<_> = script.lines().filter_map(|line| line.strip_prefix("# → ")).collect();
    assert!(promised.len() >= 4);

    let mut bash = Command::new("bash");
    bash.env("no_proxy", "*").args(["-euo", "pipefail", "-c", &script.replace("http://127.0.0.1:8080", &app.url)]);
    assert_eq!(succeeds(&mut bash).lines().collect::<Vec<_>>(), promised);
}
