use clawmark::Timestamp;
use clawmark::request::{MAX_BYTES, Request};

use crate::support::{codes, now, owner, stranger};

fn request() -> Request {
    Request::new("node.fetch", "run-1", "this node")
}

fn signed() -> String {
    request().sign(&owner(), now(), &[9; 16]).unwrap()
}

fn after(seconds: i64) -> Timestamp {
    Timestamp::from_unix_seconds(now().unix_seconds() + seconds).unwrap()
}

fn judge(signed: &str, at: Timestamp) -> Vec<String> {
    codes(&request().verify(signed.as_bytes(), owner().public_key(), at)).into_iter().map(str::to_owned).collect()
}

#[test]
fn a_request_proves_its_nonce_and_its_end() {
    let proof = request().verify(signed().as_bytes(), owner().public_key(), now()).into_result().unwrap();
    assert_eq!((proof.nonce().as_str(), proof.expires_at()), (&*"09".repeat(16), after(300)));
}

#[test]
fn it_counts_from_five_minutes_before_it_was_signed_to_five_minutes_after() {
    assert_eq!(judge(&signed(), after(-301)), ["request.not_yet_valid"]);
    assert!(judge(&signed(), after(-300)).is_empty() && judge(&signed(), after(299)).is_empty());
    assert_eq!(judge(&signed(), after(300)), ["request.expired"]);
}

#[test]
fn it_fits_one_action_subject_audience_and_key() {
    let others =
        [("node.again", "run-1", "this node"), ("node.fetch", "run-2", "this node"), ("node.fetch", "run-1", "x")];
    for (action, subject, audience) in others {
        let other = Request::new(action, subject, audience).sign(&owner(), now(), &[9; 16]).unwrap();
        assert_eq!(judge(&other, now()), ["request.wrong_purpose"]);
    }
    assert_eq!(judge(&request().sign(&stranger(), now(), &[9; 16]).unwrap(), now()), ["request.wrong_key"]);
}

#[test]
fn no_field_can_be_changed_or_added() {
    assert_eq!(judge(&signed().replace("0909", "0908"), now()), ["request.signature"]);
    assert_eq!(judge(&signed().replacen('{', r#"{"also":1,"#, 1), now()), ["request.signature"]);
    assert_eq!(judge(&signed().replace("request.v1", "request.v2"), now()), ["request.malformed"]);
    assert_eq!(judge(&(signed() + &" ".repeat(MAX_BYTES)), now()), ["request.malformed"]);
}

#[test]
fn a_report_never_shows_a_request_without_its_signature() {
    let unsigned = signed().replace(r#""signature":"ed25519:"#, r#""signature":""#);
    let report = request().verify(unsigned.as_bytes(), owner().public_key(), now());
    assert_eq!((codes(&report), &report.details().request), (vec!["request.malformed"], &None));
}

#[test]
fn any_text_fits_in_a_header() {
    let request = Request::new("a\r\nb", "蟹\u{7f}", "c");
    let signed = request.sign(&owner(), now(), &[0; 16]).unwrap();
    assert!(signed.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{signed}");
    assert!(request.verify(signed.as_bytes(), owner().public_key(), now()).is_accepted());
    assert!(Request::new("a", " ", "c").sign(&owner(), now(), &[0; 16]).is_err());
}
