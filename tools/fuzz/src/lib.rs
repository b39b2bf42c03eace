//! Joins libFuzzer to the targets, whose bodies are in core's test suite.

mod mutate;
#[path = "../../../core/tests/suite/fuzz/targets/mod.rs"]
mod targets;

#[path = "../../../core/tests/suite/support"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod support {
    pub(crate) mod raw_zip;
    pub(crate) type Files = std::collections::BTreeMap<String, Vec<u8>>;
}

pub use mutate::mutate;

macro_rules! exports {
    ($($target:ident),*) => {$(
        pub fn $target(input: &[u8]) {
            targets::$target::run(input);
        }
    )*};
}

exports!(archive, canonical_json, glb, key_lists, manifest, profile, receipt, skill_signature);

#[macro_export]
macro_rules! target {
    ($target:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| clawmark_fuzz::$target(input));
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            clawmark_fuzz::mutate(data, size, max_size, seed)
        });
    };
}
