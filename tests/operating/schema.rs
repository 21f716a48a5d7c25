//! Migrations, and the schema that they make.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{on, texts};
use crate::support::{Database, Process, fails, succeeds};

fn sorted_entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

/// Every column, index, constraint, trigger and function, but for diesel's own.
async fn schema(client: &tokio_postgres::Client) -> Vec<String> {
    let query = "SELECT * FROM (
            SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default)
                FROM information_schema.columns WHERE table_schema = 'public'
            UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
            UNION ALL SELECT conname || ' ' || pg_get_constraintdef(oid)
                FROM pg_constraint WHERE connamespace = 'public'::regnamespace
            UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
            UNION ALL SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
        ) AS described (line) WHERE line NOT LIKE '%diesel%' ORDER BY 1";
    texts(client, query).await
}

#[tokio::test]
async fn each_migration_goes_down_to_exactly_what_it_found_and_up_again() {
    let client = Database::empty().await.connect().await;
    for migration in sorted_entries("../migrations") {
        let run = async |file| {
            client.batch_execute(&fs::read_to_string(migration.join(file)).unwrap()).await.unwrap();
            schema(&client).await
        };
        let (before, after) = (schema(&client).await, run("up.sql").await);
        assert_eq!(run("down.sql").await, before, "{migration:?}");
        assert_eq!(run("up.sql").await, after, "{migration:?}");
    }
    let embedded = schema(&Database::new().await.connect().await).await;
    assert_eq!(schema(&client).await, embedded, "the binary has other migrations than the folder");
}

/// The table and the columns, as `name Type`, of each `table!` in the source under `path`.
fn declared(path: &Path) -> Vec<(String, Vec<String>)> {
    if path.is_dir() {
        return sorted_entries(path).iter().flat_map(|entry| declared(entry)).collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let table = |block: &str| {
        let (head, columns) = block.split('}').next().unwrap().split_once('{').unwrap();
        let columns = columns.lines().filter_map(|line| line.trim().trim_end_matches(',').split_once(" -> "));
        let name = head.split_whitespace().next().unwrap().to_owned();
        (name, columns.map(|(name, kind)| format!("{name} {kind}")).collect())
    };
    source.split("diesel::table! {").skip(1).map(table).collect()
}

#[tokio::test]
async fn the_tables_declared_to_diesel_have_not_drifted_from_the_migrations() {
    let client = Database::new().await.connect().await;
    let tables = declared(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/store"));
    assert!(tables.iter().any(|(name, _)| name == "accounts"));
    for (table, columns) in tables {
        let query = format!(
            "SELECT column_name || ' ' || CASE is_nullable WHEN 'YES' THEN 'Nullable<' || kind || '>' ELSE kind END
             FROM information_schema.columns, LATERAL (SELECT CASE udt_name
                 WHEN 'int4' THEN 'Integer' WHEN 'int8' THEN 'BigInt' WHEN '_text' THEN 'Array<Text>'
                 ELSE initcap(udt_name) END AS kind) AS named
             WHERE table_schema = 'public' AND table_name = '{table}' ORDER BY ordinal_position"
        );
        assert_eq!(columns, texts(&client, &query).await, "{table}");
    }
}

#[tokio::test]
async fn instances_that_start_at_once_migrate_once_and_share_one_key() {
    let database = Database::empty().await;
    let start = || Process::serve(["--database-url", &database.url]);
    let instances = std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(start)).map(|one| one.join().unwrap()));
    let user = instances[0].nobody().sign_up("owner").await;
    for instance in &instances {
        user.at(&instance.url).get("/v1/accounts/me").await.expect(200);
    }
    assert_eq!(schema(&database.connect().await).await, schema(&Database::new().await.connect().await).await);
}

#[tokio::test]
async fn an_older_herald_refuses_a_newer_database() {
    let database = Database::new().await;
    database.execute("INSERT INTO __diesel_schema_migrations (version) VALUES ('9999')").await;
    for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["check"], &["account", "create", "bo"]] {
        assert!(fails(&mut on(&database, command)).contains("written by a newer Herald"), "{command:?}");
    }
    assert_eq!(database.count("settings").await, 0);
}

#[tokio::test]
async fn only_serving_brings_an_older_database_up_to_date() {
    let (database, last) = (Database::new().await, sorted_entries("../migrations").pop().unwrap());
    database.execute(&fs::read_to_string(last.join("down.sql")).unwrap()).await;
    let forget =
        "DELETE FROM __diesel_schema_migrations WHERE version = (SELECT max(version) FROM __diesel_schema_migrations)";
    database.execute(forget).await;
    assert!(fails(&mut on(&database, &["check"])).contains("an older Herald's"));
    Process::serve(["--database-url", &database.url]);
    succeeds(&mut on(&database, &["check"]));
}
