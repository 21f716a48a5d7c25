//! Routes for the list of entrants.

use actix_web::{HttpResponse, delete, get, patch, post, put};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok, tagged},
        extract::{Json, Path, Query, Upload},
    },
    services::{
        Done, IfMatch, Once, Page, Paging,
        tournaments::{
            self, EntrantChange, EntrantFilter, EntrantImport, EntrantView, EntrantsAdded, ImportOptions, ListOptions,
            NewEntrants, Qualifiers, ReadList, Seeding, TournamentView,
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(add_entrants).service(import_entrants).service(list_entrants);
    routes.service(get_entrant).service(change_entrant).service(remove_entrant);
    routes.service(set_seeding).service(read_entrant_list).service(enter_qualifiers);
}

/// Add entrants
///
/// Those past the cap join the waiting list. Latecomers are taken while a first `mixer` or `swiss` stage runs, and
/// score nothing for the rounds that they missed.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The new entrants.", body = EntrantsAdded),
    (status = CONFLICT, description = "`entry_closed`, `limit_reached`, `tournament_closed`"),
))]
#[post("/tournaments/{id}/entrants")]
async fn add_entrants(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    new: Json<NewEntrants>,
) -> Answer<Done<EntrantsAdded>> {
    created(tournaments::add_entrants(&app, &caller, &once, id.0.into(), new.0).await?)
}

/// Import a list of entrants
///
/// The body is pasted text, or a CSV or xlsx file. Columns for a seed and a club are used where there are any, and those
/// who wait or have cancelled are left out. All of the list is entered or none.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), params(Once, ImportOptions),
request_body(content = String, content_type = "application/octet-stream"), responses(
    (status = CREATED, description = "The new entrants.", body = EntrantImport),
    (status = OK, description = "A preview.", body = EntrantImport),
    (status = CONFLICT, description = "`entry_closed`, `limit_reached`, `tournament_closed`"),
    (status = UNPROCESSABLE_ENTITY, description = "`unreadable_file`"),
))]
#[post("/tournaments/{id}/entrants/import")]
async fn import_entrants(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    options: Query<ImportOptions>,
    file: Upload,
) -> Answer<Done<EntrantImport>> {
    let import = tournaments::import_entrants(&app, &caller, &once, id.0.into(), &options.0, file.0).await?;
    if options.0.dry_run { ok(import) } else { created(import) }
}

/// Read a list of entrants
///
/// Reads the same text and files as an import, before there is a tournament to enter them in. It stores nothing.
/// A refusal that other columns or rows would mend has the `reading` too.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), params(ListOptions),
request_body(content = String, content_type = "application/octet-stream"), responses(
    (status = OK, description = "The people in the list.", body = ReadList),
    (status = UNPROCESSABLE_ENTITY, description = "`unreadable_file`"),
))]
#[post("/entrant-lists")]
async fn read_entrant_list(app: App, caller: Caller, options: Query<ListOptions>, file: Upload) -> Answer<ReadList> {
    ok(tournaments::read_list(&app, &caller, &options.0, file.0).await?)
}

/// List entrants
///
/// In entry order, which is also the order of the waiting list.
#[utoipa::path(tag = "Entrants", security((), ("bearer" = [])), params(EntrantFilter, Paging), responses(
    (status = OK, description = "A page of entrants.", body = Page<EntrantView>),
))]
#[get("/tournaments/{id}/entrants")]
async fn list_entrants(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    filter: Query<EntrantFilter>,
    paging: Paging,
) -> Answer<Page<EntrantView>> {
    ok(tournaments::entrants(&app, &caller, id.0.into(), filter.0, paging).await?)
}

/// Get an entrant
///
/// The `ETag` follows the tournament's version.
#[utoipa::path(tag = "Entrants", security((), ("bearer" = [])), responses(
    (status = OK, description = "The entrant.", body = EntrantView, headers(("ETag" = String))),
))]
#[get("/tournaments/{id}/entrants/{entrant_id}")]
async fn get_entrant(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Answer<EntrantView> {
    let entrant = tournaments::entrant(&app, &caller, path.typed()).await?;
    tagged(entrant.version, entrant.value)
}

/// Change an entrant
///
/// A new name shows everywhere at once, earlier results included. Seating wishes hold from the next seating.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The entrant.", body = EntrantView, headers(("ETag" = String))),
))]
#[patch("/tournaments/{id}/entrants/{entrant_id}")]
async fn change_entrant(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<(Uuid, Uuid)>,
    change: Json<EntrantChange>,
) -> Answer<EntrantView> {
    let entrant = tournaments::change_entrant(&app, &caller, &if_match, path.typed(), change.0).await?;
    tagged(entrant.version, entrant.value)
}

/// Remove an entrant
///
/// Erases someone who is in no round, such as a second entry of one person. Anyone else is dropped instead.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The entrant is gone."),
    (status = CONFLICT, description = "`entrant_state`"),
))]
#[delete("/tournaments/{id}/entrants/{entrant_id}")]
async fn remove_entrant(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Result<HttpResponse> {
    tournaments::remove_entrant(&app, &caller, path.typed()).await?;
    no_content()
}

/// Seed the entrants
///
/// Seeds decide the tables of a tournament that opens with a knockout. They come in your order, by the owner's ratings,
/// by a season's standings, or at random.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), responses(
    (status = OK, description = "The tournament.", body = TournamentView),
    (status = CONFLICT, description = "`tournament_closed`"),
))]
#[put("/tournaments/{id}/seeding")]
async fn set_seeding(app: App, caller: Caller, id: Path<Uuid>, seeding: Json<Seeding>) -> Answer<TournamentView> {
    ok(tournaments::set_seeding(&app, &caller, id.0.into(), seeding.0).await?)
}

/// Enter a season's best
///
/// Enters those down to a rank who are not entered yet, as the same players. Before round 1 it also seeds everyone by
/// the season's standings.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The new entrants.", body = EntrantsAdded),
    (status = CONFLICT, description = "`entry_closed`, `limit_reached`, `tournament_closed`"),
))]
#[post("/tournaments/{id}/qualifiers")]
async fn enter_qualifiers(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    qualifiers: Json<Qualifiers>,
) -> Answer<Done<EntrantsAdded>> {
    created(tournaments::enter_qualifiers(&app, &caller, &once, id.0.into(), qualifiers.0).await?)
}
