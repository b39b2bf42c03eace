#![no_main]

clawmark_fuzz::target!(key_lists);
