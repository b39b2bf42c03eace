//! Reaching a bucket.

use std::time::Duration;

use clawmark_host::{Attempt, Fault};
use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey as Key};
use object_store::prefix::PrefixStore;
use object_store::{ClientConfigKey, ObjectStore, RetryConfig};

pub(super) const ADVICE: &str = "For S3, check that the bucket exists and that the key may read and write in it, and the \
                                 variables AWS_ENDPOINT and AWS_REGION. Plain HTTP needs AWS_ALLOW_HTTP=true.";
/// A download lasts as long as its client takes, so only silence may end it.
const LONGEST_DOWNLOAD: Duration = Duration::from_hours(24);
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// `BUCKET` or `BUCKET/PREFIX`, with the settings in the environment.
pub(super) fn open(place: &str) -> Result<impl ObjectStore, Fault> {
    let (bucket, prefix) = place.split_once('/').unwrap_or((place, ""));
    if bucket.is_empty() {
        return Err(Fault::new("the place for files names no bucket", "Give s3://BUCKET, or s3://BUCKET/PREFIX."));
    }
    // A download that breaks off is taken up again only within the time for retries, which begins with its request.
    let retry = RetryConfig { max_retries: 4, retry_timeout: LONGEST_DOWNLOAD, ..RetryConfig::default() };
    let spelt = |time: Duration| format!("{}s", time.as_secs());
    let s3 = AmazonS3Builder::from_env()
        .with_bucket_name(bucket)
        .with_retry(retry)
        .with_config(Key::Client(ClientConfigKey::Timeout), spelt(LONGEST_DOWNLOAD))
        .with_config(Key::Client(ClientConfigKey::ReadTimeout), spelt(LONGEST_SILENCE));
    Ok(PrefixStore::new(s3.build().or_cannot("use that bucket")?, prefix))
}
