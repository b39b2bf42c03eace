//! What Prometheus is told. Labels come from fixed sets, never from a bundle or a request.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

/// A count for each value of one label.
pub(super) struct Tally {
    label: &'static str,
    counts: Family<[(&'static str, String); 1], Counter>,
}

impl Tally {
    pub(super) fn count(&self, value: &str) {
        self.counts.get_or_create(&[(self.label, value.to_owned())]).inc();
    }
}

pub(super) struct Metrics {
    registry: Registry,
    pub(super) bundles: Tally,
    pub(super) refusals: Tally,
    pub(super) runs: Tally,
    pub(super) deliveries: Tally,
    pub(super) unfinished: Gauge,
    pub(super) running: Gauge,
    pub(super) in_outbox: Gauge,
    pub(super) quarantine_bytes: Gauge,
    pub(super) settings_broken: Gauge,
    pub(super) run_seconds: Histogram,
}

impl Metrics {
    pub(super) fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("clawmark_node");
        let [bundles, refusals, runs, deliveries] = [
            ("bundles", "outcome", "Bundles that were judged: accepted, duplicate or rejected"),
            ("refusals", "code", "Requests that were refused, by their first reason"),
            ("runs", "phase", "Runs whose agent has ended, by what followed"),
            ("deliveries", "outcome", "Attempts to pass an agent on: delivered, rejected or postponed"),
        ]
        .map(|(name, label, help)| Tally { label, counts: add(&mut registry, name, help, Family::default()) });
        let [unfinished, running, in_outbox, quarantine_bytes, settings_broken] = [
            ("agents_unfinished", "Agents that are queued or running"),
            ("agents_running", "Agents in a sandbox"),
            ("agents_in_outbox", "Agents that wait for a peer"),
            ("quarantine_bytes", "Bytes of refused bundles that are kept"),
            ("settings_broken", "1 while a trust list or the configuration has a mistake"),
        ]
        .map(|(name, help)| add(&mut registry, name, help, Gauge::default()));
        let buckets = Histogram::new(exponential_buckets(0.01, 4.0, 9));
        let run_seconds = add(&mut registry, "run_seconds", "How long agents ran", buckets);
        Self {
            registry,
            bundles,
            refusals,
            runs,
            deliveries,
            unfinished,
            running,
            in_outbox,
            quarantine_bytes,
            settings_broken,
            run_seconds,
        }
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}

/// Adds one to a gauge for as long as it lives.
pub(super) struct Counted(Gauge);

impl Counted {
    pub(super) fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
