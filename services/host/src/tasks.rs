//! A service's tasks, and stopping them in order.

use std::time::Duration;

use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::{Error, ResultExt};

/// Everything that a service has running.
#[derive(Clone, Default)]
pub struct Tasks {
    tracker: TaskTracker,
    /// Nothing new begins.
    stopping: CancellationToken,
    /// What has not finished by now is dropped.
    stopped: CancellationToken,
}

impl Tasks {
    /// Runs `task` until it ends or the grace is over. Whoever waits for it may hang up without cutting it short.
    pub fn spawn<T: Send + 'static>(&self, task: impl Future<Output = T> + Send + 'static) -> JoinHandle<Option<T>> {
        self.tracker.spawn(self.stopped.clone().run_until_cancelled_owned(task))
    }

    /// [`Self::spawn`], and waits.
    pub async fn run_to_completion<T: Send + 'static>(
        &self,
        task: impl Future<Output = T> + Send + 'static,
    ) -> Result<T, Error> {
        self.spawn(task).await.or_cannot("finish a task")?.ok_or_else(|| Error::msg("the service has stopped"))
    }

    /// Waits for something that is not worth a grace. `None` once the service is stopping.
    pub async fn unless_stopping<T>(&self, wait: impl Future<Output = T>) -> Option<T> {
        self.stopping.run_until_cancelled(wait).await
    }

    /// Whether [`Self::stop`] has begun.
    pub fn is_stopping(&self) -> bool {
        self.stopping.is_cancelled()
    }

    /// Gives the tasks `grace` to finish, and then drops the rest.
    pub async fn stop(&self, grace: Duration) {
        self.stopping.cancel();
        self.tracker.close();
        let _ = tokio::time::timeout(grace, self.tracker.wait()).await;
        self.stopped.cancel();
        self.tracker.wait().await;
    }
}

/// Does work on files, or heavy work, away from the threads that serve.
pub async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.or_cannot("finish a task")?
}
