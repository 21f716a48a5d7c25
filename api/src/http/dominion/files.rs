//! Routes that take playtests from files and put them into files.

use actix_web::{HttpResponse, delete, get, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, download, ok},
        extract::{Path, Query, Upload},
    },
    services::{
        Done, Once, Page, Paging,
        dominion::{
            InStudy,
            export::{self, ExportQuery},
            import::{
                self, ImportOptions, ImportReport,
                history::{self, PlaytestImport, UndoneImport},
            },
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes
        .service(import_playtests)
        .service(export_playtests)
        .service(list_playtest_imports)
        .service(undo_playtest_import);
}

/// Import a log
///
/// The body is the file, of up to 32 MiB and 200,000 rows. Its format is told from its content: the designer's
/// Korean notation, CSV or TSV, xlsx, JSON, JSON Lines, a BG Stats export or BoardGameGeek's XML. One row that cannot
/// be read stops the whole import, unless `keep_good_rows` is set. Games that are stored already are not added again,
/// and rows that were edited since are reported. A dry run shows how the file was read, which the other parameters
/// can overrule.
#[utoipa::path(tag = "Playtests", security(("bearer" = [])), params(ImportOptions, Once),
    request_body(content = String, content_type = "application/octet-stream", example = "score,turns\n41,18\n"),
    responses(
        (status = OK, description = "What became of each row.", body = ImportReport),
        (status = CONFLICT, description = "`limit_reached`"),
        (status = PAYLOAD_TOO_LARGE, description = "`file_too_large`"),
        (status = UNPROCESSABLE_ENTITY, description = "`unreadable_file`, `import_refused`"),
    ),
)]
#[post("/dominion/playtests/import")]
async fn import_playtests(
    app: App,
    caller: Caller,
    once: Once,
    options: Query<ImportOptions>,
    file: Upload,
) -> Answer<Done<ImportReport>> {
    ok(import::import(&app, &caller, &once, options.0, file.0).await?)
}

/// Export playtests
///
/// The first logged comes first. Importing the file gives the same games.
#[utoipa::path(tag = "Playtests", security((), ("bearer" = [])), params(ExportQuery), responses(
    (status = OK, description = "The file.", content(
        (String = "text/csv"),
        (String = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
        (Vec<Object> = "application/json"),
    )),
    (status = UNPROCESSABLE_ENTITY, description = "`export_too_large`"),
))]
#[get("/dominion/playtests/export")]
async fn export_playtests(app: App, caller: Caller, query: Query<ExportQuery>) -> Result<HttpResponse> {
    let (format, file) = export::export(&app, &caller, &query.0).await?;
    download(&format!("playtests.{}", format.extension()), format.content_type(), file)
}

/// List imports
///
/// The imports that can be undone, the last first.
#[utoipa::path(tag = "Playtests", security((), ("bearer" = [])), params(InStudy, Paging), responses(
    (status = OK, description = "The imports.", body = Page<PlaytestImport>),
))]
#[get("/dominion/imports")]
async fn list_playtest_imports(
    app: App,
    caller: Caller,
    place: Query<InStudy>,
    paging: Paging,
) -> Answer<Page<PlaytestImport>> {
    ok(history::list(&app, &caller, place.0.study_id, &paging).await?)
}

/// Undo an import
///
/// Deletes the playtests that it stored, those edited since included.
#[utoipa::path(tag = "Playtests", security(("bearer" = [])), responses(
    (status = OK, description = "How many playtests were deleted.", body = UndoneImport),
))]
#[delete("/dominion/imports/{id}")]
async fn undo_playtest_import(app: App, caller: Caller, id: Path<Uuid>) -> Answer<UndoneImport> {
    ok(history::undo(&app, &caller, id.0.into()).await?)
}
