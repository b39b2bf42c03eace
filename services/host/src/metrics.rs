//! Prometheus metrics. Labels come from fixed sets, never from what a client sent.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::{self, Metric};

/// The media type of [`Registry::text`].
pub const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// A service's metrics.
pub struct Registry(registry::Registry);

impl Registry {
    /// Every name will begin with `prefix`.
    pub fn new(prefix: &str) -> Self {
        Self(registry::Registry::with_prefix(prefix))
    }

    /// Adds a metric, and returns the handle to it.
    pub fn add<M: Metric + Clone>(&mut self, name: &str, help: &str, metric: M) -> M {
        self.0.register(name, help, metric.clone());
        metric
    }

    /// Adds a counter with one series for each value of `label`.
    pub fn counter_by(&mut self, name: &str, label: &'static str, help: &str) -> LabelledCounter {
        LabelledCounter { label, counts: self.add(name, help, Family::default()) }
    }

    /// The metrics in the text format that Prometheus scrapes.
    pub fn text(&self) -> String {
        let mut text = String::new();
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.0);
        text
    }
}

/// A counter with one series for each value of a label.
pub struct LabelledCounter {
    label: &'static str,
    counts: Family<[(&'static str, String); 1], Counter>,
}

impl LabelledCounter {
    /// Increments the series for `value`.
    pub fn count(&self, value: &str) {
        self.counts.get_or_create(&[(self.label, value.to_owned())]).inc();
    }
}

/// Adds one to a gauge for as long as it lives.
pub struct GaugeGuard(Gauge);

impl GaugeGuard {
    /// Increments the gauge until the guard is dropped.
    pub fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for GaugeGuard {
    fn drop(&mut self) {
        self.0.dec();
    }
}
