//! The watcher of each Claude Code session. Losing one costs only its last steps, so nothing here is durable.

use super::Store;
use super::lock::Owner;
use crate::formats::stream::wording::digest;
use crate::formats::{json, names};
use crate::host::{Call, Path};
use crate::model::{Context, Error, ErrorCode, Result, Timestamp};
use crate::rules::thrashing::Detector;

const PAUSE_MILLIS: u32 = 2;
/// The agent waits for its hook, so this is short.
const PATIENCE_MILLIS: u32 = 5000;
/// After this long, a session is taken to have been killed.
const KEPT_DAYS: u32 = 7;

impl Store {
    fn session_file(&self, session: &str) -> Path {
        let name = format!("{:.64}-{:08x}.json", names::slug(session), digest(session.as_bytes()));
        self.root.join("sessions").join(name)
    }

    /// A file that cannot be understood is as good as none.
    pub(crate) async fn session(&self, session: &str) -> Result<Option<Detector>> {
        let contents = self.host.read_file(self.session_file(session)).await?;
        Ok(contents.and_then(|contents| json::parse(&String::from_utf8_lossy(&contents)).ok()))
    }

    /// Hooks run side by side, so each session has a lock of its own. A long command does not hold it up.
    pub(crate) async fn update_session(
        &self,
        session: &str,
        context: &Context,
        update: impl FnOnce(Option<Detector>) -> Detector,
    ) -> Result<Detector> {
        let (file, me) = (self.session_file(session), Owner::of(context));
        let lock = file.with_suffix(".lock");
        self.lock_session(&lock, &me, context).await?;
        let updated = async {
            let detector = update(self.session(session).await?);
            // Removed first, because ext4 waits for the disk when a rename replaces a file.
            let save = vec![Call::remove(file.clone()), Call::write_scratch(file, json::compact(&detector))];
            self.host.write(save).await?;
            Ok(detector)
        }
        .await;
        self.release(&lock, &me).await.and(updated)
    }

    async fn lock_session(&self, lock: &Path, me: &Owner, context: &Context) -> Result<()> {
        for _ in 0..PATIENCE_MILLIS / PAUSE_MILLIS {
            if self.try_lock(lock, me, &context.host_name).await?.is_none() {
                return Ok(());
            }
            self.host.sleep(PAUSE_MILLIS).await?;
        }
        let hint = format!("If no `planward hook` is running, remove {lock}.");
        Err(Error::new(ErrorCode::Locked, "another hook holds this session's watcher", hint))
    }

    /// Removes the session's watcher, and those of sessions that never ended.
    pub(crate) async fn forget_session(&self, session: &str, clock: Timestamp) -> Result<()> {
        let (folder, own) = (self.root.join("sessions"), self.session_file(session));
        let paths: Vec<Path> =
            self.host.list(folder.clone()).await?.iter().map(|name| folder.join(name)).collect();
        let infos = self.host.stat(paths.clone()).await?;
        let ended = paths.into_iter().zip(infos).filter(|(path, info)| {
            *path == own || info.is_some_and(|info| clock.days_since(info.modified_at) >= KEPT_DAYS)
        });
        self.host.write(ended.map(|(path, _)| Call::Remove { path, recursive: true }).collect()).await
    }
}
