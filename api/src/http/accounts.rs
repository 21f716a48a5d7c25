//! Routes for accounts and their tokens.

use actix_web::{
    HttpRequest, HttpResponse, delete, get,
    http::header::{ContentDisposition, ContentType},
    post, put,
};

use super::{
    Routes,
    answer::{Answer, created, no_content, ok},
    cookie,
    extract::{Address, Json},
};
use crate::{
    app::App,
    auth::Caller,
    error::Result,
    services::{
        Once,
        accounts::{
            self, Account, AccountDeletion, AccountExport, NewAccount, NewTicket, PasswordChange, Recovery,
            RecoveryCode, RecoveryCodeRequest, Refresh, SignIn, Ticket, Tokens,
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(create_account).service(get_account).service(change_password).service(delete_account);
    routes.service(export_account).service(make_recovery_code).service(recover_account);
    routes.service(sign_in).service(sign_browser_in).service(refresh_tokens).service(sign_out).service(create_ticket);
}

/// Create an account
///
/// Organizers and designers need one. Players do not.
#[utoipa::path(tag = "Accounts", params(Once), responses(
    (status = CREATED, description = "The account.", body = Account),
    (status = FORBIDDEN, description = "`sign_up_closed`"),
    (status = CONFLICT, description = "`username_taken`"),
))]
#[post("/accounts")]
async fn create_account(app: App, once: Once, new: Json<NewAccount>) -> Answer<Account> {
    created(accounts::sign_up(&app, &once, new.0).await?)
}

/// Get your account
///
/// The account that the token or key belongs to.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), responses(
    (status = OK, description = "The account.", body = Account),
))]
#[get("/accounts/me")]
async fn get_account(app: App, caller: Caller) -> Answer<Account> {
    ok(accounts::current(&app, &caller).await?)
}

/// Change your password
///
/// Ends the account's other sign-ins and its recovery code. API keys go on working.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The password is changed."),
    (status = UNAUTHORIZED, description = "`wrong_password`"),
))]
#[put("/accounts/me/password")]
async fn change_password(app: App, caller: Caller, change: Json<PasswordChange>) -> Result<HttpResponse> {
    accounts::change_password(&app, &caller, change.0).await?;
    no_content()
}

/// Make a recovery code
///
/// It resets a lost password without e-mail. It is shown once, and ends any code that the account had.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), responses(
    (status = CREATED, description = "The code.", body = RecoveryCode),
    (status = UNAUTHORIZED, description = "`wrong_password`"),
))]
#[post("/accounts/me/recovery-code")]
async fn make_recovery_code(app: App, caller: Caller, request: Json<RecoveryCodeRequest>) -> Answer<RecoveryCode> {
    created(accounts::make_recovery_code(&app, &caller, request.0).await?)
}

/// Reset a lost password
///
/// Spends the recovery code, and gives the next. Every sign-in ends, and API keys go on working. Wrong codes are
/// limited as wrong passwords are.
#[utoipa::path(tag = "Accounts", responses(
    (status = OK, description = "The password is set. This code replaces the spent one.", body = RecoveryCode),
    (status = UNAUTHORIZED, description = "`wrong_recovery_code`"),
))]
#[post("/accounts/recovery")]
async fn recover_account(app: App, address: Address, given: Json<Recovery>) -> Answer<RecoveryCode> {
    ok(accounts::recover(&app, address.0, given.0).await?)
}

/// Export your account
///
/// All that the account owns or has logged, as one JSON file without secrets. It is written as it is sent, so one that
/// breaks off is not valid JSON. No API key can fetch it.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), responses(
    (status = OK, description = "The file.", body = AccountExport),
))]
#[get("/accounts/me/export")]
async fn export_account(app: App, caller: Caller) -> Result<HttpResponse> {
    let chunks = accounts::export(&app, &caller).await?;
    let mut response = HttpResponse::Ok();
    response.insert_header(ContentType::json()).insert_header(ContentDisposition::attachment("herald-account.json"));
    Ok(response.streaming(chunks))
}

/// Delete your account
///
/// Erases the account with its keys, webhooks and playtests, and whatever it owns that nobody else can see. A
/// tournament, game or study that others can see stays, and passes to one of its organizers if it has any. With
/// none, a tournament or a study is closed. Delete those first if they should go, or name their next owner in
/// `hand_over_to`.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The account is gone."),
    (status = UNAUTHORIZED, description = "`wrong_password`"),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/accounts/me/deletion")]
async fn delete_account(app: App, caller: Caller, given: Json<AccountDeletion>) -> Result<HttpResponse> {
    accounts::delete(&app, &caller, given.0).await?;
    no_content()
}

/// Sign in
///
/// After ten wrong passwords from one address, that address gets one more try every ten seconds.
#[utoipa::path(tag = "Accounts", responses(
    (status = OK, description = "The tokens.", body = Tokens),
    (status = UNAUTHORIZED, description = "`wrong_password`"),
))]
#[post("/tokens")]
async fn sign_in(app: App, address: Address, given: Json<SignIn>) -> Answer<Tokens> {
    ok(accounts::sign_in(&app, address.0, given.0).await?.1)
}

/// Sign a browser in
///
/// For Herald's own pages: sets an `HttpOnly` cookie for 30 days in place of giving tokens. This request, and every
/// later one that changes something, needs the header `X-Herald-Page`.
#[utoipa::path(tag = "Accounts", params(("X-Herald-Page" = String, Header, description = "Any value.")), responses(
    (status = OK, description = "Signed in.", body = Account),
    (status = UNAUTHORIZED, description = "`wrong_password`"),
    (status = FORBIDDEN, description = "`forbidden`"),
))]
#[post("/sessions")]
async fn sign_browser_in(
    app: App,
    request: HttpRequest,
    address: Address,
    given: Json<SignIn>,
) -> Result<HttpResponse> {
    cookie::require_own_page(&request)?;
    let remembered = request.cookie(cookie::DEVICE).map(|device| device.value().to_owned());
    let device_token = given.device_token.clone().or(remembered);
    let (caller, tokens) = accounts::sign_in(&app, address.0, SignIn { device_token, ..given.0 }).await?;
    Ok(HttpResponse::Ok()
        .cookie(cookie::lasting(&request, cookie::SESSION, accounts::cookie_token(&app, &caller)?, 30))
        .cookie(cookie::lasting(&request, cookie::DEVICE, tokens.device_token.unwrap_or_default(), 365))
        .json(accounts::current(&app, &caller).await?))
}

/// Refresh your tokens
///
/// Spends the refresh token. It works again for 30 seconds, in case the answer is lost; sent later than that, it is
/// taken for stolen and ends the sign-in.
#[utoipa::path(tag = "Accounts", responses(
    (status = OK, description = "New tokens.", body = Tokens),
    (status = UNAUTHORIZED, description = "`invalid_token`"),
))]
#[post("/tokens/refresh")]
async fn refresh_tokens(app: App, given: Json<Refresh>) -> Answer<Tokens> {
    ok(accounts::refresh(&app, given.0).await?)
}

/// Sign out
///
/// Ends this sign-in's access and refresh tokens at once.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "Signed out."),
))]
#[delete("/tokens/current")]
async fn sign_out(app: App, request: HttpRequest, caller: Caller) -> Result<HttpResponse> {
    accounts::sign_out(&app, &caller).await?;
    Ok(HttpResponse::NoContent().cookie(cookie::lasting(&request, cookie::SESSION, String::new(), 0)).finish())
}

/// Get a ticket
///
/// A browser's `EventSource` and `WebSocket` cannot send `Authorization`. A ticket stands in for your token, in the
/// URL, for `GET` requests to one path for five minutes. It ends with the token that it stands for.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), responses(
    (status = OK, description = "The ticket.", body = Ticket),
))]
#[post("/tickets")]
async fn create_ticket(app: App, caller: Caller, new: Json<NewTicket>) -> Answer<Ticket> {
    ok(accounts::issue_ticket(&app, &caller, new.0)?)
}
