//! Keeps each class of work within its share, so that a running event never waits behind another.

mod background;
mod classes;

use std::{collections::HashMap, sync::Arc, time::Duration};

use actix_web::{
    HttpMessage, HttpRequest,
    body::{BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    middleware::Next,
};
use tokio::time::timeout;

pub use self::background::{Background, Requests, RunInBackground};
use self::classes::{Class, Route};
use super::extract::{app_of, read_ahead, who};
use crate::{
    app::App,
    budget::{Budget, Share},
    error::{Error, Result, codes},
    texts::message,
};

struct Queue {
    places: Budget,
    turns: Budget,
    patience: Duration,
}

/// The queues that one request thread sees.
#[derive(Clone)]
pub struct Admission {
    queues: HashMap<Class, Arc<Queue>>,
    background: Background,
}

/// Left with a request for a page that is turned away, for `pages` to show.
pub struct TurnedAway(pub Error);

impl Admission {
    pub fn new(app: &App, background: Background) -> Self {
        Self { queues: HashMap::new(), background }.with(app, &Class::IN_BACKGROUND)
    }

    /// The background's queues stay shared. The others guard a thread's own connections, so each thread has its own.
    pub fn for_thread(&self, app: &App) -> Self {
        self.clone().with(app, &Class::ON_REQUEST_THREADS)
    }

    fn with(mut self, app: &App, classes: &[Class]) -> Self {
        self.queues.extend(classes.iter().filter_map(|&class| {
            let allowance = class.allowance(app.settings.pool_size as usize)?;
            let (places, turns) = (Budget::new(allowance.places), Budget::new(allowance.turns));
            Some((class, Arc::new(Queue { places, turns, patience: allowance.patience })))
        }));
        self
    }
}

pub async fn admit(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    // This is the path as the router sees it, percent-decoded. What has no line is a file or a 404.
    let route = Route::of(request.method(), request.match_info().as_str());
    let found = route.zip(request.app_data::<Admission>()).and_then(|(route, admission)| {
        let background = Class::IN_BACKGROUND.contains(&route.class).then(|| admission.background.clone());
        Some((route, Arc::clone(admission.queues.get(&route.class)?), background))
    });
    let Some((route, queue, background)) = found else { return Ok(next.call(request).await?.map_into_boxed_body()) };
    let _shares = match (queue.enter(&mut request, route).await, background) {
        (Ok(shares), Some(background)) => return Ok(background.answer(request, route.pattern, shares).await),
        (Ok(shares), None) => Some(shares),
        (Err(error), _) if route.pattern.starts_with("/v1/") => return Ok(request.error_response(error)),
        (Err(error), _) => {
            request.extensions_mut().insert(TurnedAway(error));
            None
        }
    };
    Ok(next.call(request).await?.map_into_boxed_body())
}

impl Queue {
    /// The body is read before the turn is taken, so that a slow sender holds up nobody.
    async fn enter(&self, request: &mut ServiceRequest, route: &Route) -> Result<[Share; 2]> {
        let (request, payload) = request.parts_mut();
        let request: &HttpRequest = request;
        let who = who(app_of(request)?, request);
        let place = self.places.try_take(who, 1)?;
        if !request.method().is_safe() {
            read_ahead(request, payload.take(), route.body_limit).await?;
        }
        let late = |_| Error::new(&codes::UNAVAILABLE, message!("detail.busy.everyone")).retry_after(2);
        Ok([place, timeout(self.patience, self.turns.take(who)).await.map_err(late)??])
    }
}
