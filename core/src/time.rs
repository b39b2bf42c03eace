//! Moments in time. The crate never reads a clock; callers pass one of these.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use schemars::JsonSchema;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::ParseError;
use crate::json::FromText;

/// 0000-01-01T00:00:00Z, the earliest time that RFC 3339 can express.
const EARLIEST_SECOND: i64 = -62_167_219_200;

/// A moment, written in RFC 3339 with a zone. Any time after 9999-12-30T22:00:00Z is read as the latest possible one.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr, JsonSchema,
)]
#[schemars(with = "String", description = "An RFC 3339 time with a zone.", extend("format" = "date-time"))]
pub struct Timestamp(jiff::Timestamp);

impl Timestamp {
    /// The moment this many seconds after 1970 began, if it falls in the years 0 to 9999.
    pub fn from_unix_seconds(seconds: i64) -> Option<Self> {
        jiff::Timestamp::from_second(seconds).ok().and_then(Self::writable)
    }

    /// The moment that a system clock shows, if it falls in the years 0 to 9999.
    pub fn from_system_time(time: SystemTime) -> Option<Self> {
        jiff::Timestamp::try_from(time).ok().and_then(Self::writable)
    }

    /// Whole seconds since 1970 began.
    pub fn unix_seconds(self) -> i64 {
        self.0.as_second()
    }

    /// The moment `duration` later, or the last one that can be written.
    pub(crate) fn plus(self, duration: Duration) -> Self {
        Self(self.0.checked_add(duration).unwrap_or(jiff::Timestamp::MAX))
    }

    /// The same time, truncated to a whole second.
    pub(crate) fn whole(self) -> Self {
        Self::from_unix_seconds(self.unix_seconds()).unwrap_or(self)
    }

    /// Whether this is later than `now` by more than the allowed clock skew of five minutes.
    pub(crate) fn is_ahead_of(self, now: Self) -> bool {
        self > now.plus(Duration::from_mins(5))
    }

    /// Formats the time as Python's `isoformat` does, to the second. Manifests and `history.log` use this form.
    #[doc(hidden)]
    pub fn isoformat(self) -> String {
        self.0.strftime("%Y-%m-%dT%H:%M:%S+00:00").to_string()
    }

    fn writable(moment: jiff::Timestamp) -> Option<Self> {
        (moment.as_second() >= EARLIEST_SECOND).then_some(Self(moment))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromText for Timestamp {
    const EXPECTED: &'static str = "an RFC 3339 time with a zone, such as 2026-08-27T00:00:00Z";
}

impl FromStr for Timestamp {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (seconds, fraction, zone) = split_rfc_3339(text).ok_or(Self::MISMATCH)?;
        // RFC 3339 allows any precision, and jiff stops at nanoseconds.
        let moment = match fraction.get(..".123456789".len()) {
            Some(nanoseconds) => [seconds, nanoseconds, zone].concat().parse(),
            None => text.parse(),
        };
        // People write the end of 9999 for "never", but jiff stops a day short of that. So such a date is validated in
        // the year 9995, which has the same calendar.
        let at_the_end = || format!("9995{}{zone}", seconds.strip_prefix("9999")?).parse::<Self>().ok();
        let moment = moment.ok().or_else(|| at_the_end().map(|_| jiff::Timestamp::MAX));
        moment.and_then(Self::writable).ok_or(Self::MISMATCH)
    }
}

/// Splits a time into its seconds, fraction and zone. jiff also accepts many ISO 8601 forms that RFC 3339 excludes, so
/// the shape is checked here.
fn split_rfc_3339(text: &str) -> Option<(&str, &str, &str)> {
    let fits = |text: &str, shape: &str| {
        text.len() == shape.len()
            && text.bytes().zip(shape.bytes()).all(|(byte, wanted)| match wanted {
                b'0' => byte.is_ascii_digit(),
                _ => byte.to_ascii_uppercase() == wanted,
            })
    };
    let (seconds, rest) = text.split_at_checked(19)?;
    let zone = rest.strip_prefix('.').map_or(rest, |digits| digits.trim_start_matches(|c: char| c.is_ascii_digit()));
    let zone_fits = fits(zone, "Z") || ((fits(zone, "+00:00") || fits(zone, "-00:00")) && &zone[1..3] < "24");
    (fits(seconds, "0000-00-00T00:00:00") && zone_fits).then(|| (seconds, &rest[..rest.len() - zone.len()], zone))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_rfc_3339() {
        for text in ["2026-08-27T00:00:00Z", "2026-08-27t05:30:00+05:30", "2026-08-27T00:00:00.0000000000001z"] {
            assert_eq!(text.parse::<Timestamp>().unwrap().to_string(), "2026-08-27T00:00:00Z");
        }
    }

    #[test]
    fn reads_the_end_of_time() {
        assert!("9999-12-31T23:59:59Z".parse::<Timestamp>().unwrap() > "9999-12-30T00:00:00Z".parse().unwrap());
        assert!("9999-12-32T00:00:00Z".parse::<Timestamp>().is_err());
    }

    #[test]
    fn refuses_other_iso_8601() {
        let others = [
            "2026-08-27",
            "2026-08-27T00:00:00",
            "2026-08-27T00:00Z",
            "20260827T000000Z",
            "2026-08-27T00:00:00+05",
            "2026-08-27T00:00:00+24:00",
            "2026-08-27T00:00:00.Z",
            "2026-08-27T00:00:00Z[UTC]",
            "2026-02-30T00:00:00Z",
        ];
        for text in others {
            assert!(text.parse::<Timestamp>().is_err(), "{text}");
        }
    }
}
