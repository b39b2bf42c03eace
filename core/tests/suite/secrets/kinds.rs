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

/// Each note stops at its last line.
#[track_caller]
fn assert_all_stop(notes: impl IntoIterator<Item = impl AsRef<str>>) {
    let is_missed = |note: &String| stops(note) != [note.lines().count()];
    assert_eq!(notes.into_iter().map(|note| note.as_ref().to_owned()).filter(is_missed).collect::<Vec<_>>(), [""; 0]);
}

#[track_caller]
fn assert_all_pass(notes: &[&str]) {
    assert_eq!(notes.iter().copied().filter(|note| !stops(note).is_empty()).collect::<Vec<_>>(), [""; 0]);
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
fn passwords_beyond_ascii() {
    let passwords = [
        "Vt4€rk83Nw",
        "Vt4？rk83Nw",
        "Vt4—rk83Nw",
        "Schlüssel!77qx",
        "Берёза1994",
        "Ｖｔ４ｒｋ８３Ｎｗ",
        "Chen上海2011",
    ];
    assert_all_stop(passwords.map(|password| format!("password: {password}")));
    assert_all_stop([
        "密码：小猫爱吃鱼1996",
        "비밀번호: 보고싶다1004",
        "ｐｗ：Vt4#rk83Nw",
        "暗証番号は5082です",
        "PIN: 5082",
    ]);
    assert_all_pass(&[
        "密码：至少12位，区分大小写",
        "密码：2023年换过一次",
        "密码：初始值123456",
        "密码：用SHA512散列",
        "password: ••••••••",
        r#""password": "Contraseña""#,
        "password: 4096 rounds",
        "pin: 5082",
        "暗証番号：0000",
    ]);
}

#[test]
fn passwords_that_borrow_the_marks_of_code_or_hold_a_stock_word() {
    let passwords = [
        "OurCat(Tom)2016!",
        "Red[Planet]42!",
        "Autumn{2021}!",
        "$tarlight1991",
        "$ilver!Lake64",
        "Lena.Hamburg.93!",
        "Vt4***rk83",
        "Protest#Singer",
        "Trespass!Valley",
        "Secretary#Green",
        "Irreplaceable#7",
    ];
    assert_all_stop(passwords.map(|password| format!("password: {password}")));
    assert_all_stop([r#"password = "Moonlight(1979)""#, "password = 'Moonlight(79)'"]);
    assert_all_pass(&[
        "password = sys.argv[1]",
        "password = randomBytes(32)",
        "password = process.env.PW!",
        "password: $pw2",
        r#"password = "env(DB_PASSWORD)""#,
        "password: Vt4r********",
        "password=$pw1&user=ada",
    ]);
}

#[test]
fn app_passwords() {
    assert_all_stop([
        "Mail app password: vjqx tkzn rwhd bfpm",
        "SMTP_PASSWORD='vjqx tkzn rwhd bfpm'",
        "password: vjqx-tkzn-rwhd-bfpm",
        "邮箱授权码：vjqxtkznrwhdbfpm",
        "密码：vjqxtkznrwhdbfpm",
    ]);
    assert_all_pass(&["password: keep this very safe", "password: abcd efgh ijkl mnop", "password: troubleshooting"]);
}

#[test]
fn a_tables_column_of_passwords() {
    let forms = [
        "| Site | Password | Note |\n|:--|---|---|\n| wiki | none | |\n| a \\| b | `7@` | old |",
        "网站 | 密码（旧）\n--- | ---\n邮箱 | 7@",
        "title,login,password\r\n\"Bank, savings\",ada,7@",
        "Password\tSite\n7@\tshop",
        "| Service | API key |\n|-|-|\n| maps | @ |",
    ];
    assert_each_stops(&forms, LETTERS, 20);
    assert_eq!(stops(format!("site,password\n{}shop,Vt4#rk83Nw", "shop,\n".repeat(5000))), [5002]);
    assert_all_pass(&[
        "| Build | Password |\n|-|-|\n| Vt4#rk83Nw | required |",
        "| Site | Password |\n|-|-|\n\n| Site | Build |\n|-|-|\n| wiki | Vt4#rk83Nw |",
        "connect(host, password,\n        port, retries3x,",
    ]);
}

#[test]
fn passwords_in_commands_and_calls() {
    let forms = [
        "mysqldump -h db -u ada -p7@ shop",
        "redis-cli -h cache -a '7@'",
        "docker login -u ada -p 7@",
        "sqlcmd -U sa -P 7@",
        "curl -b 'sid=@' localhost",
        r#"imap.login(address, "7@")"#,
        "get(url, auth=('ada', '7@'))",
    ];
    assert_each_stops(&forms, LETTERS, 20);
    assert_all_pass(&[
        "mysql -u ada -p shop_2021",
        "mysql -p$DB_PW",
        "docker run --name mysql -p3306:3306 mysql",
        "ping mysql-primary2.local",
        "redis-cli ping; ls -a build2021",
        r#"login("ada", "password123")"#,
    ]);
}

#[test]
fn values_that_are_no_credential() {
    let fingerprint = format!("REPO_KEY={}", random(1, "0123456789ABCDEF", 40));
    assert_all_pass(&[
        "| ACCOUNT_NEEDS_PASSWORD | 0x20000 |",
        "| `/etc/passwd` | `daemon:x:1:1:` |",
        "| Key or password | Linux/Unix hosts |",
        r#"env["S3_PASSWORD"] = s3_password"#,
        r#"("Weak password", "CWE-521")"#,
        &fingerprint,
        "PASSWORD=ChangeMeLater",
        r#""password": "DO-NOT-USE-THIS""#,
        r#"decoy_password = "Vt4#rk83Nw""#,
        "secret = Sh4r3d_S3cr3t_K3y!",
        "TOKEN = 'test-token-for-login-0123456789abcdef'",
        "password=attempt2",
        "clientKey = 'dGhlIHNhbXBsZSBub25jZQ=='",
        "seeded rows hold names like amber birch cedar delta ember fjord grove heath inlet jetty",
        "seed: (open|close|read|write|stat|link|bind|listen|accept|send|poll|fork)",
    ]);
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
    assert_each_stops(&["dapi@", "SK@", "fc-@", "key-@", "FLWPUBK_TEST-@-X", "live_a1f@"], HEX, 32);
    assert_each_stops(&["YC@", "live_a1@"], LETTERS, 38);
    let (mapbox, x) = (format!("pk.@.{}", random(9, LETTERS, 22)), format!("{}@", "A".repeat(22)));
    assert_each_stops(&[&mapbox, &x, "t1.9euelZq.@"], LETTERS, 86);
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
fn credential_files_by_their_names_unless_their_content_is_harmless() {
    let session = json!({ "sid": random(1, LETTERS, 32) }).to_string();
    for name in
        ["storageState.json", "x_cookies.txt", "trace.har", "p/Default/Cookies", "p/Login Data", "key4.db", ".netrc"]
    {
        let pack = |content: &str| Agent::new().with(&format!("state/{name}"), content).try_pack();
        assert_refused(&pack(&session), "pack.secret", name);
        assert!(pack("{}").is_accepted(), "{name}");
    }
    for name in ["Cookies/shortbread.md", "Web Data/notes.md", "cookies.md", "cookies.py", "state.json"] {
        assert!(Agent::new().with(&format!("state/{name}"), &session).try_pack().is_accepted(), "{name}");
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
