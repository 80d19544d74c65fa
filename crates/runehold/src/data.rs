//! The data folder: all that a server writes, private to its owner, and used by one server at a time.

use anyhow::{Context, Result, bail};
use std::fs::{self, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

pub const USUAL_NAME: &str = "runehold-data";

const STORE: &str = "world.sqlite";
const CONTROL_SOCKET: &str = "control.sock";
const SERVER_LOCK: &str = "server.lock";
const WORLD_LOCK: &str = "world.lock";
const RECORDER: &str = "last-input";

pub struct DataFolder(pub PathBuf);

impl DataFolder {
    /// Makes the folder if need be. It is this server's for as long as the returned file is open.
    pub fn claim(&self) -> Result<File> {
        let folder = self.0.display();
        self.make_private().with_context(|| format!("cannot use {folder} as the data folder (see --data)"))?;
        let lock = self.open(SERVER_LOCK)?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => {
                bail!("another server is already running on {folder}: stop it with `runehold ctl --data {folder} stop`")
            }
            Err(TryLockError::Error(cause)) => Err(cause).context(format!("cannot lock {folder}")),
        }
    }

    /// Waits for any earlier world process, which may outlive its gateway for as long as its last commit takes.
    pub fn claim_for_world(&self) -> Result<File> {
        let lock = self.open(WORLD_LOCK)?;
        if lock.try_lock().is_err() {
            tracing::info!("waiting for the last world process to finish saving");
            lock.lock().with_context(|| format!("cannot lock {}", self.0.display()))?;
        }
        Ok(lock)
    }

    pub fn store(&self) -> PathBuf {
        self.0.join(STORE)
    }

    pub fn control_socket(&self) -> PathBuf {
        self.0.join(CONTROL_SOCKET)
    }

    pub fn recorder(&self) -> Result<File> {
        self.open(RECORDER)
    }

    fn make_private(&self) -> Result<()> {
        fs::create_dir_all(&self.0)?;
        // A folder such as /tmp is not ours to close. The files in it are private all the same.
        if !self.is_shared()? {
            fs::set_permissions(&self.0, Permissions::from_mode(0o700))?;
        }
        // SQLite gives its other files the mode of this one.
        if !self.store().exists() {
            self.open(STORE)?;
        }
        Ok(())
    }

    fn is_shared(&self) -> io::Result<bool> {
        let ours = [STORE, CONTROL_SOCKET, SERVER_LOCK, WORLD_LOCK, RECORDER];
        let is_ours =
            |entry: fs::DirEntry| ours.iter().any(|name| entry.file_name().to_string_lossy().starts_with(name));
        Ok(!fs::read_dir(&self.0)?.flatten().all(is_ours))
    }

    fn open(&self, name: impl AsRef<Path>) -> Result<File> {
        let path = self.0.join(name);
        let file = File::options().read(true).write(true).create(true).truncate(false).mode(0o600).open(&path);
        file.with_context(|| format!("cannot open {}", path.display()))
    }
}
