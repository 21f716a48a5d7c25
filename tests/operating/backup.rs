//! `herald backup` and `herald restore`.

use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use herald::testing::{Settings, running_url};
use serde_json::json;

use super::{
    assert_same_rows, contents, on,
    sample::{OWNER, Sample},
};
use crate::support::{Database, Process, TestApp, fails, herald, scratch_folder, succeeds};

#[tokio::test]
async fn a_backup_moves_everything_from_the_embedded_cluster_to_an_outside_one_and_back() {
    let folder = scratch_folder();
    let [first, second, file, again] = ["first", "second", "1.zip", "2.zip"].map(|name| folder.path().join(name));
    let serve = |data: &Path| Process::serve(["--allow-private-webhooks", "--data-dir", data.to_str().unwrap()]);
    let embedded = |verb: &str, data: &Path, file: &Path| {
        let mut command = herald();
        command.arg(verb).arg(file).arg("--data-dir").arg(data);
        command
    };
    let running = serve(&first);
    let sample = Sample::make(&running.nobody()).await;
    let source = Database::at(&running_url(&first).unwrap()).connect().await;
    succeeds(&mut embedded("backup", &first, &file));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "it holds secrets");
    assert!(fails(&mut embedded("backup", &first, &file)).contains("exists already"));
    assert!(fails(&mut embedded("restore", &first, &file)).contains("stop it first"));

    let outside = Database::empty().await;
    succeeds(on(&outside, &["restore"]).arg(&file));
    assert_same_rows(&contents(&outside.connect().await).await, &contents(&source).await);
    succeeds(&mut on(&outside, &["check"]));
    assert!(fails(on(&outside, &["restore"]).arg(&file)).contains("not empty"));

    // The signing key came along, so nobody is signed out.
    let moved = TestApp::on(outside.clone(), Settings::default()).await;
    let owner = sample.owner.at(&moved.url);
    owner.post("/v1/tournaments", json!({"name": "After the move"})).await.expect(201);
    succeeds(on(&outside, &["backup"]).arg(&again));
    succeeds(&mut embedded("restore", &second, &again));
    let back = serve(&second);
    let listed = back.nobody().sign_in(OWNER).await.get("/v1/tournaments").await.expect(200);
    assert_eq!(listed, owner.get("/v1/tournaments").await.expect(200));
}

#[tokio::test]
async fn a_backup_taken_while_others_write_is_one_state() {
    let (app, folder) = (TestApp::start().await, scratch_folder());
    let (owner, file) = (app.user("owner").await, folder.path().join("busy.zip"));
    let mut backup = on(&app.database, &["backup", file.to_str().unwrap()]);
    let backup = tokio::task::spawn_blocking(move || succeeds(&mut backup));
    while !backup.is_finished() {
        owner.post("/v1/matches", json!({"seats": [{}, {}]})).await.expect(201);
    }
    backup.await.unwrap();
    let restored = Database::empty().await;
    succeeds(on(&restored, &["restore"]).arg(&file));
    succeeds(&mut on(&restored, &["check"]));
}

#[tokio::test]
async fn a_damaged_or_newer_backup_restores_nothing() {
    let (app, folder, target) = (TestApp::start().await, scratch_folder(), Database::empty().await);
    app.user("owner").await.post("/v1/tournaments", json!({"name": "Cup"})).await.expect(201);
    let [file, newer] = ["sound.zip", "newer.zip"].map(|name| folder.path().join(name));
    succeeds(on(&app.database, &["backup"]).arg(&file));
    let mut bytes = fs::read(&file).unwrap();
    let events =
        zip::ZipArchive::new(fs::File::open(&file).unwrap()).unwrap().by_name("events.tsv").unwrap().data_start();
    bytes[usize::try_from(events.unwrap()).unwrap() + 20] ^= 1;
    for (damaged, complaint) in [(&bytes[..100], "as a backup"), (&bytes[..], "table events is damaged")] {
        fs::write(&file, damaged).unwrap();
        assert!(fails(on(&target, &["restore"]).arg(&file)).contains(complaint));
    }
    assert_eq!(target.count("accounts").await, 0);

    app.database.execute("INSERT INTO __diesel_schema_migrations (version) VALUES ('9999')").await;
    succeeds(on(&app.database, &["backup"]).arg(&newer));
    assert!(fails(on(&target, &["restore"]).arg(&newer)).contains("written by a newer Herald"));
}
