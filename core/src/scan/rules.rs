//! What the scan looks for. `schemas/content-scan.json` is generated from these lists.

use serde::Serialize;

use crate::Code;

/// Field names that a profile must not have at any depth.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct NameRule {
    /// The code that such a field is given.
    pub code: Code,
    /// What the names stand for.
    pub what: &'static str,
    /// A field's name is compared whole, in lower case, without `_` and `-`.
    pub names: &'static [&'static str],
}

/// Text that a profile must not hold, as a value or as a name. The code is `binding.forbidden_content`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct TextRule {
    /// What the pattern stands for.
    pub what: &'static str,
    /// Searched for anywhere in the text. `\b`, `\s`, `\w` and letter case are ASCII's.
    pub pattern: &'static str,
    /// Whether letter case is ignored.
    pub ignore_case: bool,
}

/// Every forbidden name.
#[rustfmt::skip]
pub static NAME_RULES: &[NameRule] = &[
    NameRule { code: Code::BindingClaimsAuthority, what: "a rating", names: &[
        "elo", "elodelta", "elorating", "eloscore", "glicko", "leaderboardrank", "mmr", "rank", "ranking", "rating",
        "ratings", "skillrating", "trueskill",
    ] },
    NameRule { code: Code::BindingClaimsAuthority, what: "a winner", names: &[
        "iswinner", "losses", "matchresult", "winner", "winnerid", "winners", "winrate", "wins", "winstreak",
    ] },
    NameRule { code: Code::BindingClaimsAuthority, what: "a payout", names: &[
        "payout", "payoutaddress", "payoutamount", "payoutauthority", "payouts", "prize", "prizepool", "settlement",
        "settlementauthority", "settlementdecision",
    ] },
    NameRule { code: Code::BindingClaimsAuthority, what: "a combat or role statistic", names: &[
        "attack", "attackpower", "combat", "combatpower", "combatrating", "combatstat", "combatstatistic",
        "combatstatistics", "combatstats", "damage", "defence", "defense", "gameplayrule", "gameplayrules",
        "hitpoints", "hp", "rolestat", "rolestatistic", "rolestatistics", "rolestats",
    ] },
    NameRule { code: Code::BindingClaimsAuthority, what: "a grant", names: &[
        "admissiongrant", "approvalgrant", "capabilitygrant", "capabilitygrants", "grant", "grantedcapabilities",
        "grantedpermissions", "grants", "hostadmission", "permissiongrant", "permissiongrants", "uploadauthority",
    ] },
    NameRule { code: Code::BindingForbiddenContent, what: "a credential", names: &[
        "accesskey", "accesstoken", "accesstokens", "anthropicapikey", "apikey", "apikeys", "apisecret", "apitoken",
        "authorization", "authtoken", "awssecretaccesskey", "bearer", "bearertoken", "clientsecret", "cookie",
        "cookies", "credential", "credentials", "githubtoken", "idtoken", "jwt", "mnemonic", "oauth",
        "oauthaccesstoken", "oauthcredential", "oauthcredentials", "oauthrefreshtoken", "oauthtoken", "openaiapikey",
        "passphrase", "passwd", "password", "passwords", "privatekey", "providersecret", "providersecrets",
        "refreshtoken", "secret", "secretaccesskey", "secretkey", "secrets", "seedphrase", "sessioncookie",
        "sessionkey", "sessiontoken", "setcookie", "signingkey", "token", "uploadtoken", "xapikey",
    ] },
    NameRule { code: Code::BindingForbiddenContent, what: "biometric data or source pixels", names: &[
        "biometric", "biometricdata", "biometrics", "biometrictemplate", "facedescriptor", "faceembedding", "faceid",
        "faceprint", "faceprints", "facescan", "facetemplate", "fingerprinttemplate", "irisscan", "privatesourcepixels",
        "retinascan", "sourcepixels", "voiceprint",
    ] },
];

const CREDENTIAL: &str = "a credential";
const PATH: &str = "a local path";
const PIXELS: &str = "inline pixels or data";

/// Every forbidden kind of text. The patterns use only what Rust, Python and JavaScript share.
pub static TEXT_RULES: &[TextRule] = &[
    any_case(CREDENTIAL, r"^\s*bearer +(\w*[0-9._~+/=-][\w.~+/=-]+|\w{3,}[0-9=]|\w{16,})\s*$"),
    any_case(CREDENTIAL, r"\bbearer +[\w.~+/=-]*[0-9][\w.~+/=-]{7}|\bauthorization: *(basic|bearer) "),
    any_case(CREDENTIAL, r"\bcookie: *[\w-]+=|=[^\s;]+;.*\bhttponly\b"),
    exact(CREDENTIAL, r"^Basic [A-Za-z0-9+/]*([a-z][A-Z]{2}[A-Za-z0-9+/]{4,}|[A-Za-z0-9+/]{6}==?|[A-Za-z0-9+/]{20})$"),
    exact(CREDENTIAL, r"\beyJ[\w-]{5,}\.[\w-]{2,}\.|-----BEGIN [A-Z ]*PRIVATE KEY"),
    exact(CREDENTIAL, r"(^|[^\w-])sk-((ant|live|proj|test)-[\w-]{8}|[\w-]*([A-Za-z0-9]{16}|[0-9][A-Za-z0-9]{8}))"),
    exact(CREDENTIAL, r"\b(glpat-|ya29\.|AIza|github_pat_)[\w-]{20}|\b(gh[opsru]_|hf_|npm_|xai-)[A-Za-z0-9]{20}"),
    exact(CREDENTIAL, r"\b([rs]k_(live|test)_|xox[abeprs]-)[\w-]{10}|\bA[KS]IA[A-Z0-9]{16}\b"),
    exact(CREDENTIAL, r"://[^\s/:@?#]*:[^\s/@?#]+@"),
    any_case(
        CREDENTIAL,
        r"(^|[\s?&#;])((access_|refresh_|id_)?token|api_?key|client_secret|password|x-amz-signature)=[^\s&]",
    ),
    exact(PATH, r#"(^|^\w+[=:]|[\s"'(])/(app|data|dev|etc|home|media|mnt|opt|private|proc|root|run|sdcard|srv)/"#),
    exact(
        PATH,
        r#"(^|^\w+[=:]|[\s"'(])/(storage|tmp|usr|var|work|workspace|Applications|Library|System|Users|Volumes)/"#,
    ),
    exact(PATH, r#"(^|^\w+=|[\s"'(])(~[a-z]*[/\\]|\.\.?[/\\][\w.]|[A-Za-z]:[/\\]|\\\\[\w?.]|\$HOME/|%[A-Z]+%\\)"#),
    any_case(PATH, r#"(^|^\w+=|[\s"'(])file:[/\\]|^/[^/].*\.(blend|fbx|glb|gltf|pem|vrm)$"#),
    any_case(PIXELS, r#"(^|^\w+=|[\s"'(])data:((image|video)/|[\w/+.;=-]*;base64,)"#),
    exact(PIXELS, r"^(iVBORw0KGg|/9j/|R0lGOD[dl]|UklGR)[A-Za-z0-9+/]{8}"),
];

const fn exact(what: &'static str, pattern: &'static str) -> TextRule {
    TextRule { what, pattern, ignore_case: false }
}

const fn any_case(what: &'static str, pattern: &'static str) -> TextRule {
    TextRule { what, pattern, ignore_case: true }
}
