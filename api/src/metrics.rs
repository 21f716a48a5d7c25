//! What this instance counts, for Prometheus.

use std::time::Duration;

use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    method: &'static str,
    route: String,
    status: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Ran {
    kind: &'static str,
    outcome: &'static str,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<Answered, Histogram, fn() -> Histogram>,
    jobs: Family<Ran, Counter>,
    pub open_streams: Gauge,
    pub connections: Gauge,
    pub idle_connections: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("herald");
        let buckets: fn() -> Histogram = || Histogram::new(exponential_buckets(0.001, 3.0, 9));
        let (requests, jobs) = (Family::new_with_constructor(buckets), Family::default());
        registry.register("request_seconds", "Time until a request was answered", requests.clone());
        registry.register("jobs", "Deadlines and webhook deliveries that were run", jobs.clone());
        let mut gauge = |name, help| {
            let gauge = Gauge::default();
            registry.register(name, help, gauge.clone());
            gauge
        };
        let open_streams = gauge("open_streams", "Server-Sent Event streams that are open");
        let connections = gauge("database_connections", "Connections in the pool");
        let idle_connections = gauge("database_idle_connections", "Connections in the pool that are not in use");
        Self { registry, requests, jobs, open_streams, connections, idle_connections }
    }
}

impl Metrics {
    /// `route` is the pattern, not the path, so that clients cannot make up labels.
    pub fn answered(&self, method: &str, route: String, status: u16, took: Duration) {
        let method =
            ["GET", "POST", "PUT", "PATCH", "DELETE"].into_iter().find(|&known| known == method).unwrap_or("other");
        self.requests.get_or_create(&Answered { method, route, status }).observe(took.as_secs_f64());
    }

    pub fn ran(&self, kind: &'static str, succeeded: bool) {
        self.jobs.get_or_create(&Ran { kind, outcome: if succeeded { "done" } else { "failed" } }).inc();
    }

    pub fn render(&self) -> Result<String, std::fmt::Error> {
        let mut page = String::new();
        text::encode(&mut page, &self.registry).map(|()| page)
    }
}
