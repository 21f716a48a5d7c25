//! The classes of work, what each may take, and which route is in which.

use std::{sync::LazyLock, time::Duration};

use actix_web::http::Method;
use serde::Deserialize;

use crate::budget::Limits;

pub const MIB: usize = 1 << 20;

/// `classes.txt` says what belongs in each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Live,
    Desk,
    Ordinary,
    Password,
    Report,
    Bulk,
    Calculation,
    AccountExport,
}

/// What one class may take: of each request thread, or of the one background thread.
pub struct Allowance {
    /// How many run at once. Each holds at most one connection.
    pub turns: Limits,
    /// How many run, wait or are still arriving.
    pub places: Limits,
    /// How long one waits for its turn.
    pub patience: Duration,
}

impl Class {
    pub const ON_REQUEST_THREADS: [Self; 3] = [Self::Desk, Self::Ordinary, Self::Password];
    pub const IN_BACKGROUND: [Self; 4] = [Self::Report, Self::Bulk, Self::Calculation, Self::AccountExport];

    /// `pool` is the number of a thread's connections.
    pub fn allowance(self, pool: usize) -> Option<Allowance> {
        let all_but_one = |all: usize| Limits { each: all.max(2) - 1, guests: all.max(2) - 1, all: all.max(1) };
        let one_each = |guests, all| Limits { each: 1, guests, all };
        let (turns, places, seconds) = match self {
            Self::Live => return None,
            Self::Desk => (all_but_one(pool / 4), 64, 10),
            // A whole hall reads from one address.
            Self::Ordinary => (all_but_one(pool / 2), 1024, 5),
            Self::Password => (one_each(2, 2), 64, 10),
            Self::Report => (one_each(1, 3), 16, 10),
            Self::Bulk | Self::Calculation | Self::AccountExport => (one_each(1, 2), 16, 10),
        };
        let places = Limits { each: places, guests: 2 * places, all: 4 * places };
        Some(Allowance { turns, places, patience: Duration::from_secs(seconds) })
    }
}

/// A line of `classes.txt`.
#[derive(Debug)]
pub struct Route {
    pub class: Class,
    pub pattern: &'static str,
    pub body_limit: usize,
    methods: Vec<&'static str>,
    /// `None` is a parameter.
    segments: Vec<Option<&'static str>>,
}

static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let (mut routes, mut class) = (Vec::new(), Class::Ordinary);
    for line in include_str!("classes.txt").lines().filter(|line| !line.starts_with('#')) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [heading] => class = serde_json::from_value(heading.trim_matches(['[', ']']).into()).expect("a class"),
            [methods, pattern, ref rest @ ..] => routes.push(Route {
                class,
                pattern,
                body_limit: rest.first().map_or(1, |mebibytes| mebibytes.parse().expect("a number of MiB")) * MIB,
                methods: methods.split(',').collect(),
                segments: pattern.split('/').map(|part| Some(part).filter(|part| !part.contains('{'))).collect(),
            }),
            [] => {}
        }
    }
    // A fixed name goes before a parameter, as it does in the router.
    routes.sort_by_key(|route| route.segments.iter().filter(|segment| segment.is_none()).count());
    routes
});

impl Route {
    /// It is asked before the router is, and is many times as quick.
    pub fn of(method: &Method, path: &str) -> Option<&'static Self> {
        let parts: Vec<_> = path.split('/').take(16).collect();
        ROUTES.iter().find(|route| {
            route.segments.len() == parts.len()
                && route.segments.iter().zip(&parts).all(|(segment, part)| segment.is_none_or(|name| name == *part))
                && route.methods.contains(&method.as_str())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Class, Method, ROUTES, Route};

    #[test]
    fn each_line_is_found_by_its_own_path() {
        for route in &*ROUTES {
            for method in &route.methods {
                let found = Route::of(&method.parse().unwrap(), route.pattern).unwrap();
                assert!(std::ptr::eq(found, route), "{route:?} is taken for {found:?}");
            }
        }
        assert_eq!(Route::of(&Method::GET, "/v1/tournaments/1/export/results").unwrap().class, Class::Report);
    }

    #[test]
    fn a_quarter_of_each_pool_is_left_to_a_running_event() {
        for pool in 4..100 {
            let turns = [Class::Desk, Class::Ordinary].map(|class| class.allowance(pool).unwrap().turns.all);
            assert!(pool - turns.iter().sum::<usize>() >= pool / 4);
        }
    }
}
