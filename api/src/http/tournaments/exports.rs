//! Routes for taking a tournament out as a file, and bringing one in.

use actix_web::{HttpResponse, get, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, download},
        extract::{Path, Query, Upload, parse_json},
    },
    services::{
        Done, Once,
        tournaments::{self, Sheet, SheetOptions, TournamentArchive, TournamentView},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(export_tournament_sheet).service(export_tournament).service(import_tournament);
}

/// Export a spreadsheet
///
/// The standings, seatings or results as CSV or xlsx. Korean names open rightly in Excel, and no name runs as a
/// formula.
#[utoipa::path(tag = "Tournaments", security((), ("bearer" = [])), params(("sheet" = inline(Sheet), Path), SheetOptions),
responses(
    (status = OK, description = "The file.", content(
        (String = "text/csv"),
        (String = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    )),
))]
#[get("/tournaments/{id}/export/{sheet}")]
async fn export_tournament_sheet(
    app: App,
    caller: Caller,
    path: Path<(Uuid, Sheet)>,
    options: Query<SheetOptions>,
) -> Result<HttpResponse> {
    let (id, sheet) = path.0;
    let file = tournaments::sheet(&app, &caller, id.into(), sheet, options.0).await?;
    download(&file.name, file.format.content_type(), file.bytes)
}

/// Export a whole tournament
///
/// Versioned JSON that any Herald imports. It is refused while an online match is being played, since the log holds its
/// secrets.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), responses(
    (status = OK, description = "The archive.", body = TournamentArchive),
    (status = CONFLICT, description = "`match_has_secrets`"),
))]
#[get("/tournaments/{id}/export")]
async fn export_tournament(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    let file = tournaments::export(&app, &caller, id.0.into()).await?;
    download(&format!("{}.json", file.tournament_name), "application/json", file.json)
}

/// Import a whole tournament
///
/// Takes an export of up to 32 MiB, referees every match again, and makes you the owner. Ids are kept unless they are
/// in use here. Staff, seat tokens and the sign-up link do not come along.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Once),
request_body = TournamentArchive, responses(
    (status = CREATED, description = "The tournament.", body = TournamentView),
    (status = CONFLICT, description = "`limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`unusable_archive`, `impossible_record`"),
))]
#[post("/tournaments/import")]
async fn import_tournament(app: App, caller: Caller, once: Once, file: Upload) -> Answer<Done<TournamentView>> {
    created(tournaments::import(&app, &caller, &once, move || parse_json(&file.0)).await?)
}
