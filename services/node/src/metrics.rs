//! The node's Prometheus metrics.

use clawmark_host::metrics::{LabelledCounter, Registry};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

pub(super) struct Metrics {
    pub(super) bundles: LabelledCounter,
    pub(super) refusals: LabelledCounter,
    pub(super) runs: LabelledCounter,
    pub(super) deliveries: LabelledCounter,
    pub(super) unfinished: Gauge,
    pub(super) running: Gauge,
    pub(super) in_outbox: Gauge,
    pub(super) held_up: Gauge,
    pub(super) quarantine_bytes: Gauge,
    pub(super) settings_broken: Gauge,
    pub(super) run_seconds: Histogram,
    pub(super) registry: Registry,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let mut registry = Registry::new("clawmark_node");
        let mut gauge = |name, help| registry.add(name, help, Gauge::default());
        Self {
            unfinished: gauge("agents_unfinished", "Agents that are queued or running"),
            running: gauge("agents_running", "Agents in a sandbox"),
            in_outbox: gauge("agents_in_outbox", "Agents that wait for a peer"),
            held_up: gauge("agents_held_up", "Agents that wait for the operator to fix something"),
            quarantine_bytes: gauge("quarantine_bytes", "Bytes of refused bundles that are kept"),
            settings_broken: gauge("settings_broken", "1 while a trust list or the configuration has a mistake"),
            bundles: registry.counter_by(
                "bundles",
                "outcome",
                "Bundles that were judged: accepted, duplicate or rejected",
            ),
            refusals: registry.counter_by("refusals", "code", "Requests that were refused, by their first reason"),
            runs: registry.counter_by("runs", "phase", "Runs whose agent has ended, by what followed"),
            deliveries: registry.counter_by(
                "deliveries",
                "outcome",
                "Offers to peers: delivered, rejected or postponed",
            ),
            run_seconds: registry.add(
                "run_seconds",
                "How long agents ran",
                Histogram::new(exponential_buckets(0.01, 4.0, 9)),
            ),
            registry,
        }
    }
}
