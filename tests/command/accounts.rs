use serde_json::json;

use super::printed;
use crate::support::{Database, PASSWORD, Process, fails, herald, succeeds, text};

#[tokio::test]
async fn with_sign_up_closed_the_operator_creates_accounts_and_resets_passwords() {
    let database = Database::new().await;
    let server = Process::serve(["--database-url", &database.url, "--close-sign-up"]);
    let account = |args: [&str; 2]| {
        let mut command = herald();
        command.env("DATABASE_URL", &database.url).arg("account").args(args);
        command
    };
    let nobody = server.nobody();
    let sign_in = async |password| nobody.post("/v1/tokens", json!({"username": "하늘", "password": password})).await;
    let new = json!({"username": "하늘", "password": PASSWORD});
    nobody.post("/v1/accounts", new).await.problem(403, "sign_up_closed");

    let created = succeeds(&mut account(["create", "하늘"]));
    let tokens = sign_in(printed(&created, "Password:")).await.expect(200);
    assert!(fails(&mut account(["create", "하늘"])).contains("already called 하늘"));

    let reset = succeeds(&mut account(["reset-password", "하늘"]));
    sign_in(printed(&created, "Password:")).await.problem(401, "wrong_password");
    sign_in(printed(&reset, "Password:")).await.expect(200);
    let old_sign_in = nobody.bearing(text(&tokens["access_token"]));
    old_sign_in.post("/v1/tournaments", json!({"name": "Cup"})).await.problem(401, "invalid_token");
    assert!(fails(&mut account(["reset-password", "nobody"])).contains("no such account"));
}
