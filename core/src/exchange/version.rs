//! Whether a version meets a constraint, as Python and as npm write them.

use pep440_rs::{Version, VersionSpecifiers};

/// Returns `None` if neither notation can parse them. `prefer_npm` decides the few forms that the two read differently.
pub(super) fn meets(version: Option<&str>, constraint: &str, prefer_npm: bool) -> Option<bool> {
    let constraint = constraint.trim();
    if ["*", "any", "latest"].iter().any(|word| constraint.eq_ignore_ascii_case(word)) {
        return Some(true);
    }
    let version = version?.trim();
    if version.eq_ignore_ascii_case(constraint) {
        return Some(true);
    }
    let (python, npm) = (|| by_pep_440(version, constraint), || by_npm(version, constraint));
    if prefer_npm { npm().or_else(python) } else { python().or_else(npm) }
}

/// A bare `3.11` means any `3.11.x`.
fn by_pep_440(version: &str, constraint: &str) -> Option<bool> {
    let is_bare = constraint.starts_with(|first: char| first.is_ascii_digit());
    let constraint = if is_bare { format!("=={}.*", constraint.trim_end_matches(".*")) } else { constraint.to_owned() };
    let specifiers = constraint.parse::<VersionSpecifiers>().ok().filter(|specifiers| !specifiers.is_empty())?;
    Some(specifiers.contains(&version.parse::<Version>().ok()?))
}

/// Translates an npm range for the `semver` crate. npm adds `||`, uses spaces for commas, and reads a bare version as
/// exact.
fn by_npm(version: &str, constraint: &str) -> Option<bool> {
    let version = version.trim_start_matches('v');
    let version =
        ["", ".0", ".0.0"].iter().find_map(|zeros| semver::Version::parse(&format!("{version}{zeros}")).ok())?;
    let is_operator = |text: &str| text.chars().all(|c| "<>=~^".contains(c));
    let alternative = |range: &str| {
        let (mut cargo, mut after_operator) = (String::new(), false);
        for word in range.split([' ', ',']).filter(|word| !word.is_empty()) {
            if !after_operator {
                cargo += if cargo.is_empty() { "" } else { "," };
                cargo += if word.starts_with(|first: char| first.is_ascii_digit()) { "=" } else { "" };
            }
            cargo += word;
            after_operator = is_operator(word);
        }
        Some(semver::VersionReq::parse(&cargo).ok()?.matches(&version))
    };
    constraint.split("||").map(alternative).try_fold(false, |any, met| Some(any | met?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_both_notations() {
        let met = [
            ("2.31.0", ">=2.28,<3"),
            ("3.11.7", "3.11"),
            ("1.4.9", "~=1.4.2"),
            ("4.17.21", "^4"),
            ("v20.1.0", ">= 18 <21"),
            ("3.0.0", "^1.2 || ^3"),
            ("1.2.9", "1.2.x"),
            ("bookworm", "Bookworm"),
        ];
        let unmet = [("2.9", ">=2.28"), ("3.110", "3.11"), ("5.0.0", "^4"), ("1.2.4", "1.2.3"), ("2.0", "!=2.0")];
        for npm in [false, true] {
            for (version, constraint) in met {
                assert_eq!(meets(Some(version), constraint, npm), Some(true), "{version} {constraint}");
            }
            for (version, constraint) in unmet {
                assert_eq!(meets(Some(version), constraint, npm), Some(false), "{version} {constraint}");
            }
        }
    }

    #[test]
    fn what_cannot_be_read_is_not_met() {
        for (version, constraint) in [(Some("1.0"), "recent"), (Some("1.5"), "1 - 2"), (Some("1"), " "), (None, ">=1")]
        {
            assert_eq!(meets(version, constraint, true), None, "{constraint}");
        }
        assert_eq!(meets(None, "*", false), Some(true));
    }
}
