#![no_main]

clawmark_fuzz::target!(canonical_json);
