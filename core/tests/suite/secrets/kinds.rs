//! What counts as a secret, and what does not.

use serde_json::json;

use super::{CAPITALS, HEX, LETTERS, random, stops, token};
use crate::support::agent::Agent;
use crate::support::{assert_refused, owner, utf16};

/// Each form has `@` where its value goes.
#[track_caller]
fn assert_each_stops(forms: &[&str], alphabet: &str, len: usize) {
    for (seed, form) in forms.iter().enumerate() {
        let note = form.replace('@', &random(seed, alphabet, len));
        assert_eq!(stops(&note), [note.lines().count()], "{note}");
    }
}

#[test]
fn labels_in_chinese_japanese_and_korean() {
    #[rustfmt::skip]
    let forms = [
        "- 路由器密码：@", "数据库密码是@，别告诉别人", "密碼為「@」", "密码 @", "密码（家里的）：@", "**口令**：`@`", "密码：\n@",
        "密码改成了@", "パスワードを @ に変更",
        "API 密钥: @", "访问令牌＝@", "高德Key：@", "邮箱授权码：@", "API Key：@", "token：　@", "パスワードは@です", "APIキー：@",
        "アクセストークン: @", "비밀번호는 @입니다", "API 키: @", "토큰 = @", r#"{"\u5bc6\u7801": "@"}"#, r"\u5BC6\u7801\uff1a@",
    ];
    assert_each_stops(&forms, LETTERS, 20);
    assert_eq!(stops("银行卡密码：739218"), [1]);
    assert_eq!(stops(utf16(&format!("笔记\r\n密码：{}", random(1, LETTERS, 12)))), [2]);
    assert_eq!(
        stops(
            "密码：123456。密码：见保险箱。密码是8位数字。令牌：2048 个。パスワードは必須です。비밀번호: 없음, 키: 180cm"
        ),
        [0; 0]
    );
}

#[test]
fn passwords_with_any_marks() {
    for mark in (b'!'..=b'~').filter(u8::is_ascii_punctuation).map(char::from) {
        for password in [format!("{mark}7hQp2Lx9mWz"), format!("k9{mark}Qp2Lx9mWz"), format!("7hQp2Lx9mWz{mark}")] {
            assert_eq!(stops(format!("nas password: {password}")), [1], "{password}");
        }
    }
    assert_each_stops(
        &["pw: $@", "DB_PASS='%@'", "machine nas login ada password 7@", "password: Maple2019!@"],
        LETTERS,
        11,
    );
}

#[test]
fn tokens_with_a_fixed_prefix() {
    #[rustfmt::skip]
    let prefixes = [
        "sntrys_", "sntryu_", "glsa_", "glc_", "gloas-", "glagent-", "ATATT3", "dp.pt.", "pscale_tkn_", "PMAK-", "hvb.", "shpss_",
        "rubygems_", "sb_secret_", "HRKU-", "fo1_", "pnu_", "nvapi-", "lin_api_", "ABSK", "sha256~", "figd_",
    ];
    for (seed, prefix) in prefixes.into_iter().enumerate() {
        assert_eq!(stops(format!("Use {prefix}{}.", random(seed, LETTERS, 64))), [1], "{prefix}");
    }
    assert_each_stops(&["dapi@", "SK@", "fc-@"], HEX, 32);
    assert_each_stops(&["ASIA@", "LTAI@"], CAPITALS, 16);
    assert_each_stops(&["abc8Q~@", "https://hooks.slack.com/services/T01/B02/@"], LETTERS, 34);
}

#[test]
fn labelled_seed_phrases() {
    let words = [
        "walnut", "engine", "frost", "pigeon", "lumber", "crater", "napkin", "ozone", "ribbon", "tackle", "umbrella",
        "gravity",
    ];
    let (spaced, han) =
        (words.join(" "), ["的", "一", "是", "在", "不", "了", "有", "和", "人", "这", "中", "大"].join(" "));
    let numbered =
        words.iter().zip(1..).map(|(word, number)| format!("{number}. {word}")).collect::<Vec<_>>().join("\n");
    let notes = [
        (format!("MNEMONIC=\"{spaced}\""), 1),
        (format!("The seed phrase for my old wallet is {spaced} {spaced}."), 1),
        (format!("Recovery phrase: {}", words.join(", ")), 1),
        (json!({ "seedPhrase": words }).to_string(), 1),
        (format!("助记词：{spaced}"), 1),
        (format!("助记词：{han}"), 1),
        (format!("## Seed words\n\n{numbered}"), 3),
        (format!("Mnemonic:\n```\n{spaced}\n```"), 3),
    ];
    for (note, line) in notes {
        assert_eq!(stops(&note), [line], "{note}");
    }
    let harmless = [
        format!("mnemonic: {}junk", "test ".repeat(11)),
        format!("seed phrase: {}", words[..11].join(" ")),
        "Seed phrase: never share the words with any other person and keep them far from your desk".to_owned(),
        json!([&["seed"][..], &words].concat()).to_string(),
    ];
    assert_eq!(stops(harmless.join(".\n")), [0; 0]);
}

#[test]
fn browser_sessions_by_their_content() {
    let forms = [
        r#"{"cookies": [{"name": "sid", "value": "@", "domain": "shop.test", "path": "/", "httpOnly": true}], "origins": []}"#,
        r#"{"origins": [{"localStorage": [{"name": "theme", "value": "dark"}, {"name": "me", "value": "{\"s\":\"@\"}"}]}]}"#,
        "[{\n  \"domain\": \".shop.test\",\n  \"expiry\": 1,\n  \"name\": \"sid\",\n  \"value\": \"@\"}]",
        r#"{"log": {"entries": [{"request": {"headers": [{"name": "Cookie", "value": "lang=en; sid=@"}]}}]}}"#,
        r#"{"headers": [{"name": "Authorization", "value": "Basic @"}]}"#,
        "# Netscape HTTP Cookie File\n#HttpOnly_.shop.test\tTRUE\t/\tTRUE\t0\tsid\t@",
        "#LWP-Cookies-2.0\nSet-Cookie3: sid=\"@\"; path=\"/\"",
        "curl -H 'cookie: lang=en; sid=@'",
    ];
    assert_each_stops(&forms, LETTERS, 32);
    assert_eq!(stops(forms.join("\n").replace('@', "your-session-id-goes-here")), [0; 0]);
    assert_eq!(stops(json!({ "name": "checksum", "value": random(1, HEX, 64) }).to_string()), [0; 0]);

    let database = |table: &str| [b"SQLite format 3\0", &[0; 3000][..], b"CREATE TABLE ", table.as_bytes()].concat();
    for store in [database("moz_cookies (id)"), database("cookies(encrypted_value BLOB)"), b"cook\0\0\0\x01".to_vec()] {
        assert_refused(&Agent::new().with("state/data", store).try_pack(), "pack.secret", "a browser's session");
    }
    assert_eq!(stops(database("notes (cookies TEXT)")), [0; 0]);
}

#[test]
fn credential_files_by_their_names() {
    for name in
        ["storageState.json", "x_cookies.txt", "trace.har", "p/Default/Cookies", "p/Login Data", "key4.db", ".netrc"]
    {
        assert_refused(&Agent::new().with(&format!("state/{name}"), "{}").try_pack(), "pack.secret", name);
    }
    for name in ["Cookies/shortbread.md", "Web Data/notes.md", "cookies.md", "cookies.py", "state.json"] {
        assert!(Agent::new().with(&format!("state/{name}"), "{}").try_pack().is_accepted(), "{name}");
    }
}

#[test]
fn private_keys_but_not_talk_about_them() {
    let (pem, header) = (owner().to_pem(), ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" "));
    let keys = [
        json!({ "private_key": *pem }).to_string(),
        format!("key: |\n  {}", pem.replace('\n', "\r\n  ")),
        format!("{header}\nProc-Type: 4,ENCRYPTED\n"),
        format!("key = \"{header}\\n\" +\n  \"{}\\n\"", random(1, LETTERS, 64)),
    ];
    for key in keys {
        assert_eq!(stops(&key).len(), 1, "{key}");
    }
    let der = [&b"\x30\x2E\x02\x01\x00\x30\x05\x06\x03\x2B\x65\x70\x04\x22"[..], &[4; 34]].concat();
    for file in [utf16(&pem), der, b"PuTTY-User-Key-File-3: ssh-ed25519".to_vec()] {
        assert_refused(&Agent::new().with("state/a", file).try_pack(), "pack.secret", "a private key");
    }
    let talk = format!(
        "if line == \"{header}\":\n{header}\n...\n{header}\nMIIEpAIBAAKCAQEA...\n{}",
        owner().public_key().to_pem()
    );
    assert_eq!(stops(talk), [0; 0]);
}

#[test]
fn what_manuals_and_programs_put_in_a_secrets_place() {
    let note = r#"unlocker --password=secret123 in.zip
        {"password": "SecurePass123!"}, password = "P@ssw0rd", DB_PASSWORD=mypassword, password: hunter2
        password: $DB_PASSWORD, PASSWORD=${PG_PW:-x}, password: %APP_PASSWORD%, password: {{ vault_db_pw }}
        password = args.password, password=getpass(), password: <your-password>, {password:null,id:8Fk2x9Qz}
        password: "Enter the password", password = os.environ["DB_PASSWORD"], password: $env:AdminPassword
        api_key = "abc123def456ghi789", token: 1234567890abcdef, secret: my-k8s-v2-cluster-secret
        postgres://app:app@db/app, redis://:password123@cache, mysql://root:${MYSQL_PW}@db
        password="vaultpass", Authorization: Basic dXNlcjpwYXNzd29yZA==, PASS: README.md
        <password value="$SQLServerPwd$"/>, PublicKeyToken=b03f5f7f11d50a3a, --api-key sk-abc123realkey456
        db-password: cGFzc3dvcmQxMjM=, password = "main-cluster", password=os.environ["PGPASSWORD"], password: AgBqV7zJ8...
        add_argument('--password', help='NAS login'), | private key | `UpdateAPIConnectorPrivateKey` |
        DB_USER=inventory DB_PASSWORD=inventory api_key: A1B2C3D4E5F6G7H8I9J0K1L2M3N4
        **All tests pass is required**: keyboard: Kq7C3J27XDCG2LmlZG, bypass: Kq7C3J27XDCG2LmlZG"#;
    assert_eq!(stops(note), [0; 0]);
    assert_eq!(stops(["AKIA", "IOSFODNN7EXAMPLE sk", "_test_1234567890abcdefghij"].concat()), [0; 0]);
}

#[test]
fn no_place_is_exempt() {
    for path in
        ["code/tests/fixtures/example.py", "code/docs/README.md", "instructions/examples.md", "code/.env.example"]
    {
        let report = Agent::new().with(path, format!("# For example:\n{}", token(1))).try_pack();
        assert_refused(&report, "pack.secret", path);
    }
}
