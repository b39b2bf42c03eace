//! Secrets among binary data, which now and then spells a short label by chance.

use clawmark::Digest;

use super::{stops, token};

/// Stands for compressed or encrypted data.
fn noise(seed: usize) -> Vec<u8> {
    (0..16).flat_map(|index| *Digest::of(format!("{seed} {index}")).as_bytes()).collect()
}

/// Small numbers of 32 bits, as an index of embeddings stores them.
fn embedding(seed: usize) -> Vec<u8> {
    let number = |pair: &[u8]| f32::from(i16::from_le_bytes([pair[0], pair[1]])) / 300_007.0;
    noise(seed).chunks(2).flat_map(|pair| number(pair).to_le_bytes()).collect()
}

/// How many of 20 files stop a pack, if each has `text` between two runs of binary data.
fn stopped_files(text: &[u8]) -> usize {
    let files = (0..10).flat_map(|seed| [noise, embedding].map(|data| [&data(seed), text, &data(seed + 10)].concat()));
    files.filter(|file| !stops(file).is_empty()).count()
}

#[test]
fn what_chance_spells_in_binary_data_passes() {
    let scraps: [&[u8]; 6] = [
        b"\xb5pw=E%Kn7U\x97",
        b"\x10{PW:jfS3q0~\x8d",
        b"\x02PWd:L\xc7\xbb'=\xdf\xb89NnJ5\x03",
        b"\x89pw= |B;wBB;\xc6\xa7D\xbc",
        b"\xbd=pw9=e^O<PN@;\xfa",
        b"J://EO\xc3N:4Cj\xbc\xf2j\xc0\xa5Ck@p\x84",
    ];
    for scrap in scraps {
        assert_eq!(stops(scrap), [1], "{} stops by itself", scrap.escape_ascii());
        assert_eq!(stopped_files(scrap), 0, "{}", scrap.escape_ascii());
    }
}

#[test]
fn what_people_type_stops_between_runs_of_binary_data() {
    let token = token(1);
    let texts = [
        "pw: Vt4#rk83",
        "pw = Vt4#rk83",
        "pass=Vt4#rk83",
        "密码：Vt4#rk83",
        "The router has pw=Vt4#rk83",
        "pw=Vt4#rk83 for the router",
        "家里的路由器pw=Vt4#rk83",
        "wifi pw is Vt4#rk83",
        "DB_PW=Vt4#rk83",
        r#"{"pwd":"Vt4#rk83"}"#,
        "ftp://a:k83Nw@nas",
        "s3://a:k83Nw@nas",
        &token,
    ];
    for text in texts {
        assert_eq!(stopped_files(format!("\0{text}\0").as_bytes()), 20, "{text}");
    }
}

#[test]
fn a_short_label_stops_unless_there_is_binary_data_on_both_sides() {
    let (rows, gbk) = (b"\x03\x01\x1dsome other row".repeat(16), b"\xc3\xdc\xc2\xeb\xb1\xbe".repeat(32));
    for (before, after) in [(&noise(1), &rows), (&rows, &noise(1)), (&rows, &rows), (&gbk, &gbk)] {
        assert_eq!(stops([before, &b"\xffpw=Vt4#rk83\xff"[..], after].concat()).len(), 1);
    }
}

#[test]
fn an_address_does_not_run_on_into_the_next_string() {
    assert_eq!(stops(b"https://\0\0\0scheme:\0\0\0k83Nw\0\0\0@decorator"), [0; 0]);
}

#[test]
fn a_length_that_reads_as_a_letter_does_not_hide_a_token() {
    // How pickle, MessagePack and Protocol Buffers begin a string of 108 bytes.
    for start in [b"\x8cl", b"\xd9l", b"\x12l"] {
        assert_eq!(stops([start, token(1).as_bytes()].concat()), [1]);
    }
}
