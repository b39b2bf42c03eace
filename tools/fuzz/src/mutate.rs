//! Most changes to the bytes of a JSON document only break its syntax. These change one of its values.

use std::sync::LazyLock;

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;

use crate::targets::second::json::Json;

const NUMBERS: &str = "0 -0 -1 1 2 3 4 5 6 12 36 256 0.5 1.0 1e2 1e-7 1e21 1e308 5121 5123 5126 67108864 4294967296 \
    9007199254740991 9007199254740993 18446744073709551616";

/// libFuzzer's dictionary, as `seeds.py` writes it.
static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let file = std::env::args().find_map(|argument| std::fs::read_to_string(argument.strip_prefix("-dict=")?).ok());
    let words = file.iter().flat_map(|text| text.lines()).map(|line| line.trim_matches('"').to_owned());
    words.chain([String::new()]).collect()
});

pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    if let Some(mut document) = (rng.u8(..4) > 0).then(|| Json::document(&data[..size])).flatten() {
        for _ in 0..rng.u8(1..3) {
            let copied = pick(&mut document, rng).clone();
            change(pick(&mut document, rng), copied, rng);
        }
        let bytes = document.bytes();
        if bytes.len() <= max_size {
            data[..bytes.len()].copy_from_slice(&bytes);
            return bytes.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}

fn pick<'a>(json: &'a mut Json, rng: &mut Rng) -> &'a mut Json {
    let len = if let Json::List(items) = json { items.len() } else { json.members().len() };
    if len == 0 || rng.u8(..6) == 0 {
        return json;
    }
    match json {
        Json::List(items) => pick(&mut items[rng.usize(..len)], rng),
        Json::Object(members) => pick(&mut members[rng.usize(..len)].1, rng),
        _ => unreachable!("only containers have a length"),
    }
}

fn change(json: &mut Json, copied: Json, rng: &mut Rng) {
    let other = match rng.u8(..8) {
        0 => Json::Word(["null", "true", "false"][rng.usize(..3)].to_owned()),
        1 => number(rng),
        2 | 3 => Json::Text(word(rng)),
        4 => Json::List(vec![json.clone()]),
        5 => Json::List(json.members().iter().map(|(_, value)| value.clone()).collect()),
        _ => copied,
    };
    match (rng.u8(..4), json) {
        (1.., Json::Text(text)) => *text = mutated(text),
        (1, Json::Number(spelling)) => *spelling = mutated(spelling),
        (2.., json @ Json::Number(_)) => *json = number(rng),
        (1, Json::List(items)) if !items.is_empty() => drop(items.remove(rng.usize(..items.len()))),
        (2, Json::List(items)) if !items.is_empty() => items.push(items[rng.usize(..items.len())].clone()),
        (3, Json::List(items)) => items.push(other),
        (1, Json::Object(members)) if !members.is_empty() => drop(members.remove(rng.usize(..members.len()))),
        (2.., Json::Object(members)) => members.push((word(rng), other)),
        (_, json) => *json = other,
    }
}

fn word(rng: &mut Rng) -> String {
    WORDS[rng.usize(..WORDS.len())].clone()
}

fn number(rng: &mut Rng) -> Json {
    Json::Number(match rng.u8(..8) {
        0 => format!("{:e}", f64::from_bits(rng.u64(..f64::INFINITY.to_bits()))),
        // Few significant bits make ties between two shortest spellings common.
        1 => format!("{:.40}", f64::from(rng.u32(..)) * 2f64.powi(rng.i32(-40..40))),
        _ => rng.choice(Vec::from_iter(NUMBERS.split(' '))).unwrap().to_owned(),
    })
}

fn mutated(text: &str) -> String {
    let (mut bytes, room) = (text.as_bytes().to_vec(), text.len() + 64);
    bytes.resize(room, 0);
    let len = fuzzer_mutate(&mut bytes, text.len(), room);
    String::from_utf8_lossy(&bytes[..len]).into_owned()
}
