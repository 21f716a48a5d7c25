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

/// Each table of `schema.rs` in one line: its name, its primary key and its columns.
fn declared() -> Vec<String> {
    let table = |block: &str| block.split('}').next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    let source = include_str!("../../api/src/store/schema.rs");
    let mut tables: Vec<_> = source.split("diesel::table! {").skip(1).map(table).collect();
    tables.sort();
    tables
}

#[tokio::test]
async fn diesels_schema_has_every_table_as_the_migrations_leave_it() {
    let query =
        "WITH names (postgres, diesel) AS (VALUES ('int2', 'SmallInt'), ('int4', 'Integer'), ('int8', 'BigInt'))
        SELECT format('%s (%s) { %s', table_name, (
            SELECT substring(pg_get_constraintdef(oid) FROM '[(](.*)[)]') FROM pg_constraint
            WHERE conrelid = table_name::text::regclass AND contype = 'p'
        ), string_agg(format('%s -> %s,', column_name, whole), ' ' ORDER BY ordinal_position)) COLLATE \"C\"
        FROM information_schema.columns LEFT JOIN names ON postgres = ltrim(udt_name, '_'),
            coalesce(diesel, initcap(ltrim(udt_name, '_'))) AS item,
            format(CASE data_type WHEN 'ARRAY' THEN 'Array<%s>' ELSE '%s' END, item) AS kind,
            format(CASE is_nullable WHEN 'YES' THEN 'Nullable<%s>' ELSE '%s' END, kind) AS whole
        WHERE table_schema = 'public' AND table_name NOT LIKE '%diesel%' GROUP BY table_name ORDER BY 1";
    let (declared, migrated) = (declared(), texts(&Database::new().await.connect().await, query).await);
    for (declared, migrated) in declared.iter().zip(&migrated) {
        assert_eq!(declared, migrated);
    }
    assert_eq!(declared.len(), migrated.len(), "{migrated:#?}");
}

#[tokio::test]
async fn every_statement_that_is_written_by_hand_fits_the_schema() {
    let (client, mut prepared) = (Database::new().await.connect().await, 0);
    for file in sorted_entries("src/store/raw") {
        let source = fs::read_to_string(&file).unwrap();
        for constant in source.split(": &str = \"").skip(1) {
            let mut pieces = constant.split('"').next().unwrap().split('?');
            let first = pieces.next().unwrap().to_owned();
            let statement = pieces.zip(1..).fold(first, |text, (piece, bind)| format!("{text}${bind}{piece}"));
            client.prepare(&statement).await.unwrap_or_else(|error| panic!("{file:?}: {error:?}\n{statement}"));
            for insert in statement.split("INSERT INTO ").skip(1) {
                assert!(insert.split_whitespace().nth(1).unwrap().starts_with('('), "it names no columns: {insert}");
            }
            prepared += 1;
        }
    }
    assert!(prepared > 0);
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
