//! Words, numbers and times.

use std::num::NonZeroUsize;
use std::time::{Duration, SystemTime};

use clawmark::bundle::Sender;
use clawmark::exchange::{Action, Decision, DeliveryEvent, DeliveryStatus, SubmissionStatus};
use clawmark::fs::IfExists;
use clawmark::skill::Mode;
use clawmark::workspace::{Framework, IfDifferent};
use clawmark::{Digest, Id, Timestamp, Work};

use super::{Argument, Arguments, FromArgument, Kind, wrong_value};
use crate::failure::{Failure, FailureKind, Result};

impl<'a> FromArgument<'a> for &'a str {
    const EXPECTED: &'static str = "a string";

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        (argument.kind == Kind::Text).then(|| argument.text()).transpose()
    }
}

macro_rules! parsed_from_a_string {
    ($($type:ty),+) => {$(
        impl<'a> FromArgument<'a> for $type {
            const EXPECTED: &'static str = "a string";

            fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
                <&str>::read(argument)?.map(|text| text.parse().map_err(wrong_value)).transpose()
            }
        }
    )+};
}
parsed_from_a_string!(Id, Sender, Digest, Action, Decision, DeliveryEvent, DeliveryStatus, SubmissionStatus, Mode);
parsed_from_a_string!(Framework, IfDifferent);

impl FromArgument<'_> for Vec<String> {
    const EXPECTED: &'static str = "a list of strings";

    fn read(argument: &Argument<'_>) -> Result<Option<Self>> {
        Ok(serde_json::from_value(argument.json()?).ok())
    }
}

impl FromArgument<'_> for bool {
    const EXPECTED: &'static str = "a boolean";

    fn read(argument: &Argument<'_>) -> Result<Option<Self>> {
        Ok(argument.json()?.as_bool())
    }
}

impl FromArgument<'_> for NonZeroUsize {
    const EXPECTED: &'static str = "a number";

    fn read(argument: &Argument<'_>) -> Result<Option<Self>> {
        let value = argument.json()?;
        let count = value.as_u64().and_then(|count| Self::new(count.try_into().ok()?));
        value.is_number().then(|| count.ok_or_else(|| wrong_value("it must be a whole number, at least 1"))).transpose()
    }
}

impl FromArgument<'_> for Duration {
    const EXPECTED: &'static str = "a duration";

    fn read(argument: &Argument<'_>) -> Result<Option<Self>> {
        let positive = |seconds| Self::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero());
        let seconds = argument.json()?.as_f64();
        seconds
            .map(|seconds| positive(seconds).ok_or_else(|| wrong_value("it must be more than zero, and finite")))
            .transpose()
    }
}

impl FromArgument<'_> for Timestamp {
    const EXPECTED: &'static str = "a date and time";

    fn read(argument: &Argument<'_>) -> Result<Option<Self>> {
        let value = argument.json()?;
        <&str>::read(argument)?.or(value.as_str()).map(|text| text.parse().map_err(wrong_value)).transpose()
    }
}

impl Arguments<'_> {
    /// The argument `now`, or the system's time.
    pub(crate) fn now(&self) -> Result<Timestamp> {
        let now = self.optional("now")?.or_else(|| Timestamp::from_system_time(SystemTime::now()));
        now.ok_or_else(|| Failure::new(FailureKind::Unexpected, "the system's clock is out of range"))
    }

    /// A library takes no more than the thread that called it, unless it is asked to.
    pub(crate) fn work(&self) -> Result<Work<'static>> {
        Ok(self.optional("threads")?.map_or_else(Work::default, Work::on_threads))
    }

    /// For a batch, which is asked for in order to use them.
    pub(crate) fn work_on_every_core(&self) -> Result<Work<'static>> {
        let threads = self.optional("threads")?.or_else(|| std::thread::available_parallelism().ok());
        Ok(threads.map_or_else(Work::default, Work::on_threads))
    }

    pub(crate) fn if_exists(&self) -> Result<IfExists> {
        Ok(if self.flag("replace")? { IfExists::Replace } else { IfExists::Fail })
    }
}
