//! Tokens that name their issuer with a fixed prefix.

use super::{Hit, Pattern, Secret, leading, trailing, value};

/// No format has fewer characters after its prefix.
const MIN_REST: usize = 10;

/// One issuer's tokens.
pub(super) struct Format {
    what: &'static str,
    /// Letter case counts.
    pub(super) prefixes: &'static [&'static str],
    /// What follows a prefix. A group, if there is one, is the part that must look random.
    pub(super) rest: Pattern,
    /// The "prefix" stands in the middle of the token.
    is_infix: bool,
}

impl Format {
    pub(super) fn read(&self, hit: &Hit<'_>) -> Option<Secret> {
        let is_token_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.~+/=@%".contains(&byte);
        let is_long_enough = || hit.after().get(..MIN_REST).is_some_and(|rest| rest.iter().copied().all(is_token_byte));
        if !(self.is_infix || hit.starts_a_word()) || !is_long_enough() {
            return None;
        }
        let random = self.rest.find(hit.after())?;
        let mut secret = hit.secret(random, self.what);
        let after = &hit.text[secret.span.end..];
        let is_sample = || value::is_sample_web_token(&hit.text[hit.trigger.end..secret.span.end]);
        if after.starts_with(b"...") || !value::is_token(random) || is_sample() {
            return None;
        }
        let head = if self.is_infix { trailing(hit.before(), |byte| byte.is_ascii_alphanumeric()) } else { &[] };
        secret.span.start = hit.trigger.start - head.len();
        secret.span.end += leading(&after[..after.len().min(Hit::REACH)], value::is_name_byte).len();
        Some(secret)
    }
}

const fn prefixed(what: &'static str, prefixes: &'static [&'static str], rest: &'static str) -> Format {
    Format { what, prefixes, rest: Pattern::new(rest), is_infix: false }
}

const fn infixed(what: &'static str, prefixes: &'static [&'static str], rest: &'static str) -> Format {
    Format { what, prefixes, rest: Pattern::new(rest), is_infix: true }
}

/// Lengths are lower bounds wherever the prefix is distinctive, because issuers lengthen their tokens over time.
#[rustfmt::skip]
pub(super) static FORMATS: [Format; 81] = [
    // Model providers.
    prefixed("an Anthropic key", &["sk-ant-"], r"[\w-]{20,}"),
    prefixed("a model provider's key", &["sk-"], r"(?:proj|or|svcacct|admin|live|test)-[\w-]{20,}|[\w-]{0,12}[[:alnum:]]{20,}[\w-]*"),
    prefixed(
        "a model provider's key",
        &["gsk_", "xai-", "pplx-", "hf_", "api_org_", "r8_", "tvly-", "csk-", "fw_", "sk_", "pcsk_", "jina_", "lsv2_"],
        r"[\w-]{0,8}[[:alnum:]]{20,}[\w-]*",
    ),
    prefixed("a model provider's key", &["nvapi-", "tgp_v1_", "wandb_v1_", "sk_car_"], r"[\w-]{20,}"),
    prefixed("an Amazon Bedrock key", &["ABSK", "bedrock-api-key-"], r"[[:alnum:]+/]{28,}"),

    // Code hosts, package registries and build services.
    prefixed("a GitHub token", &["ghp_", "gho_", "ghr_", "ghs_", "ghu_"], r"(?:[0-9]+_)?[[:alnum:]]{20,}"),
    prefixed("a GitHub token", &["github_pat_"], r"\w{20,}"),
    prefixed(
        "a GitLab token",
        &[
            "glpat-", "glrt-", "glrtr-", "gldt-", "glptt-", "glcbt-", "glffct-", "glft-", "glimt-", "glagent-", "gloas-",
            "glsoat-", "glwt-", "GR1348941", "_gitlab_session=",
        ],
        r"[\w-]{20,}(?:\.[\w.]{9,})?",
    ),
    prefixed("a package registry's token", &["npm_", "rubygems_", "CLOJARS_", "AKCp", "cmVmd"], r"[[:alnum:]]{30,}"),
    prefixed("a package registry's token", &["pypi-Ag", "dckr_pat_", "dckr_oat_"], r"[\w-]{20,}"),
    prefixed("an Atlassian token", &["ATATT3", "ATCTT3", "ATBB"], r"[\w=-]{28,}"),
    prefixed("a Sourcegraph token", &["sgp_"], r"\w{40,}"),
    prefixed("a Sonar token", &["squ_", "sqp_", "sqa_"], r"[[:alnum:]]{40}"),
    prefixed("a Harness key", &["pat.", "sat."], r"[\w-]{22}\.[[:alnum:]]{24}\.[[:alnum:]]{20}"),
    prefixed("an Octopus Deploy key", &["API-"], r"[A-Z0-9]{26,}\b"),
    prefixed("a build service's token", &["bkua_", "CCIPAT_", "pul-", "pnu_", "ico-", "rdme_"], r"\w{0,23}[[:alnum:]]{32,}"),

    // Clouds and hosting.
    prefixed("an AWS key", &["AKIA", "ASIA", "ABIA", "ACCA"], r"[A-Z0-9]{16}\b"),
    prefixed("an AWS key", &["A3T"], r"[A-Z0-9]{17}\b"),
    prefixed("a Google key", &["AIza", "ya29.", "GOCSPX-", "1//0", "AQ.Ab"], r"(?:c\.)?[\w-]{24,}"),
    infixed("an Azure client secret", &["Q~"], r"([\w~.-]{31,40})(?:[^\w~.-]|$)"),
    prefixed("an Alibaba Cloud key", &["LTAI"], r"[[:alnum:]]{12,20}\b"),
    prefixed("a Tencent Cloud key", &["AKID"], r"[[:alnum:]]{32}\b"),
    prefixed("a Yandex Cloud key", &["AQVN"], r"[\w-]{35,38}\b"),
    prefixed("a Yandex Cloud key", &["YC"], r"([\w-]{38})(?:[^\w+/=-]|$)"),
    prefixed("a Yandex Cloud token", &["t1."], r"[\w-]+={0,2}\.[\w-]{86}"),
    prefixed("a DigitalOcean token", &["dop_v1_", "doo_v1_", "dor_v1_"], r"[[:alnum:]]{30,}"),
    prefixed("a Cloudflare key", &["v1.0-"], r"[0-9a-f]{24}-[0-9a-f]{100,}"),
    prefixed("a Cloudflare key", &["cfut_", "cfat_", "cfk_"], r"[[:alnum:]]{40,}"),
    prefixed("a Fly.io token", &["fo1_", "fm1a_", "fm1r_", "fm2_"], r"[\w+/-]{43,}"),
    prefixed("a hosting service's token", &["HRKU-", "tk-us-", "nfp_", "vcp_", "vck_", "sha256~", "dnkey-"], r"[\w=-]{36,}"),
    prefixed("a Tailscale key", &["tskey-"], r"[a-z]+-[\w-]{20,}"),
    infixed("a Terraform token", &[".atlasv1."], r"[\w=-]{60,}"),

    // Databases and stores of secrets.
    prefixed("a PlanetScale secret", &["pscale_tkn_", "pscale_oauth_", "pscale_pw_"], r"[\w=.-]{32,}"),
    prefixed("a Supabase key", &["sbp_", "sb_secret_"], r"[\w-]{30,}"),
    prefixed("a Databricks token", &["dapi"], r"[0-9a-f]{32}\b"),
    prefixed("a ClickHouse key", &["4b1d"], r"[0-9a-z]*[A-Z][[:alnum:]]{25,37}\b"),
    prefixed("a Vault token", &["hvs.", "hvb.", "hvr."], r"[\w-]{24,}"),
    prefixed("a Vault token", &["s."], r"([[:alnum:]]{24})(?:[\s\x22'`]|$)"),
    prefixed("a Doppler token", &["dp.pt.", "dp.st.", "dp.sa.", "dp.ct."], r"(?:[\w-]+\.)?[[:alnum:]]{40,}"),
    prefixed("a 1Password key", &["A3-"], r"[A-Z0-9]{6}-[A-Z0-9-]{11,12}(?:-[A-Z0-9]{5}){3}"),
    prefixed("a 1Password key", &["ops_eyJ"], r"[\w+/-]{100,}"),
    prefixed("an age secret key", &["AGE-SECRET-KEY-"], r"(?:PQ-)?1[A-Z0-9]{50,}"),

    // Monitoring.
    prefixed("a Sentry token", &["sntryu_", "sntrys_", "sntrya_", "sntryi_"], r"[\w+/=]{40,}"),
    prefixed("a Grafana token", &["glc_", "glsa_", "eyJrIjoi"], r"[\w+/]{32,}"),
    prefixed("a Dynatrace token", &["dt0c01.", "dt0s01.", "dt0s16."], r"[[:alnum:]]{8,}\.[[:alnum:]]{64}"),
    prefixed("a New Relic key", &["NRAK-", "NRII-", "NRJS-"], r"[[:alnum:]-]{19,}"),

    // Chat and mail.
    prefixed(
        "a Slack token",
        &["xoxa-", "xoxb-", "xoxc-", "xoxd-", "xoxe-", "xoxo-", "xoxp-", "xoxr-", "xoxs-", "xapp-"],
        r"[[:alnum:]%+/-]{12,}",
    ),
    infixed("a webhook's secret", &["hooks.slack.com/"], r"(?:services|workflows|triggers)/(?:\w+/)*([[:alnum:]+]{16,})"),
    infixed("a webhook's secret", &["discord.com/api/", "discordapp.com/api/"], r"(?:v[0-9]+/)?webhooks/[0-9]+/([\w-]{30,})"),
    infixed("a webhook's secret", &[".webhook.office.com/"], r"webhookb2/[\w@-]+/IncomingWebhook/(\w{32})/[\w/-]+"),
    infixed("a webhook's secret", &["/open-apis/bot/v2/hook/"], r"[0-9a-f-]{36}"),
    infixed(
        "a Telegram bot's token",
        &["0:A", "1:A", "2:A", "3:A", "4:A", "5:A", "6:A", "7:A", "8:A", "9:A"],
        r"(A[\w-]{30,40}|[\w-]{34})(?:[^\w+-]|$)",
    ),
    prefixed("a Discord bot's token", &["MT", "Mj", "Mz", "ND", "NT", "Nj", "Nz", "OD", "OT"], r"[\w-]{22,26}\.[\w-]{6}\.[\w-]{27,}"),
    prefixed("a Meta token", &["EAA"], r"([B-Z][[:alnum:]]{100,})(?:[^\w+/=-]|$)"),
    prefixed("an X token", &["AAAAAAAAAAAAAAAAAAAAA"], r"([[:alnum:]%]{80,120})(?:[^\w+/=%-]|$)"),
    prefixed("a Mailgun key", &["key-", "pubkey-"], r"[0-9a-f]{32}\b"),
    prefixed("a Twilio key", &["SK"], r"[0-9a-fA-F]{32}\b"),
    prefixed("a mail service's key", &["SG."], r"[\w-]{20,}\.[\w-]{30,}"),
    prefixed("a mail service's key", &["xkeysib-", "xsmtpsib-"], r"[0-9a-f]{64}-[[:alnum:]]{16}"),
    prefixed("a mail service's key", &["re_"], r"[[:alnum:]]{8}_[[:alnum:]]{24}\b"),

    // Payments, shops and wallets.
    prefixed("a Stripe key", &["sk_live_", "sk_test_", "sk_prod_", "rk_live_", "rk_test_", "rk_prod_", "whsec_"], r"[[:alnum:]]{10,}"),
    prefixed("a Square token", &["sq0atp-", "sq0csp-"], r"[\w-]{22,}"),
    prefixed("a Square token", &["EAAA"], r"([\w-]{22,60})(?:[^\w+/=-]|$)"),
    prefixed("a Shopify token", &["shpat_", "shpca_", "shppa_", "shpss_"], r"[[:alnum:]]{30,}"),
    prefixed("a Flutterwave key", &["FLWSECK-", "FLWSECK_TEST-", "FLWPUBK-", "FLWPUBK_TEST-"], r"[[:alnum:]]{12,}"),
    prefixed("a GoCardless token", &["live_"], r"([\w=-]{40})(?:[^\w=-]|$)"),
    prefixed("a Lob key", &["live_", "test_"], r"(?:[0-9a-f]{35}|pub_[0-9a-f]{31})\b"),
    prefixed("a Plaid token", &["access-sandbox-", "access-development-", "access-production-"], r"[0-9a-f-]{36}"),
    prefixed("a shipping service's token", &["EZAK", "EZTK", "shippo_live_", "shippo_test_"], r"[[:alnum:]]{40,}"),
    prefixed("a wallet's private key", &["nsec1", "xprv", "yprv", "zprv", "suiprivkey1"], r"[[:alnum:]]{58,}"),

    // Other services.
    prefixed(
        "a service's key",
        &["ntn_", "secret_", "lin_api_", "lin_oauth_", "p8e-", "apify_api_", "phx_", "s-s4t2ud-", "s-s4t2af-"],
        r"[[:alnum:]]{30,}",
    ),
    prefixed("a service's key", &["PMAK-", "figd_", "fio-u-", "duffel_test_", "duffel_live_", "tfp_"], r"[\w=.-]{40,}"),
    prefixed("a service's key", &["sm_aat_", "sm_pat_", "sm_sat_"], r"[[:alnum:]]{16,}"),
    prefixed("a Mapbox token", &["pk.", "sk.", "tk."], r"[\w-]{60,}\.([\w-]{22})"),
    prefixed("a Firecrawl key", &["fc-"], r"[0-9a-f]{32}\b"),
    prefixed("a HubSpot token", &["pat-na", "pat-eu"], r"[0-9]-[0-9a-f-]{36}"),
    prefixed("an Airtable token", &["pat"], r"[[:alnum:]]{14}\.[0-9a-f]{64}"),
    prefixed("a Dropbox token", &["sl."], r"(?:u\.)?[\w=-]{130,}"),
    prefixed("an Authress key", &["sc_", "ext_", "scauth_", "authress_"], r"[[:alnum:]]{5,30}\.[[:alnum:]]{4,6}\.acc[\w-]{11,33}\.[\w+/=-]{30,}"),
    prefixed("a signed web token", &["eyJ"], r"[\w-]{8,}\.ey[\w-]{8,}\.([\w-]{16,})"),
    prefixed("a signed web token", &["ZXlKaGJHY2lPaU", "ZXlKMGVYQWlPaU"], r"[\w+/-]{80,}"),
];
