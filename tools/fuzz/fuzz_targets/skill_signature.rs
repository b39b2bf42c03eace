#![no_main]

clawmark_fuzz::target!(skill_signature);
