//! The data folder: all that a server writes, private to its owner, and used by one server at a time.

use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

pub const USUAL_NAME: &str = "runehold-data";

const STORE: &str = "world.sqlite";
const CONTROL_SOCKET: &str = "control.sock";
const SERVER_LOCK: &str = "server.lock";
const WORLD_LOCK: &str = "world.lock";
const RECORDER: &str = "last-input";
const BACKUPS: &str = "backups";
/// The mode bit of a folder that is there for everyone, such as /tmp.
const STICKY: u32 = 0o1000;

#[derive(Clone)]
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

    /// Makes that folder if need be.
    pub fn backups(&self) -> io::Result<PathBuf> {
        let folder = self.0.join(BACKUPS);
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).map(|()| folder)
    }

    fn make_private(&self) -> Result<()> {
        fs::create_dir_all(&self.0)?;
        let mode = self.0.metadata()?.permissions().mode();
        if mode & 0o077 != 0 {
            // Closing /tmp or /var would break the rest of the machine.
            ensure!(
                mode & STICKY == 0 && (self.store().exists() || !self.holds_other_folders()?),
                "others can read it, and it is in use for other things: choose a folder of its own, or chmod 700 this one"
            );
            if let Err(cause) = fs::set_permissions(&self.0, Permissions::from_mode(0o700)) {
                tracing::warn!("cannot make {} private ({cause}); the files in it are", self.0.display());
            }
        }
        // SQLite gives its other files the mode of this one.
        if !self.store().exists() {
            self.open(STORE)?;
        }
        Ok(fs::set_permissions(self.store(), Permissions::from_mode(0o600))?)
    }

    fn holds_other_folders(&self) -> io::Result<bool> {
        let is_other = |entry: fs::DirEntry| ![BACKUPS, "lost+found"].iter().any(|name| entry.file_name() == *name);
        Ok(fs::read_dir(&self.0)?.flatten().filter(|entry| entry.path().is_dir()).any(is_other))
    }

    fn open(&self, name: impl AsRef<Path>) -> Result<File> {
        let path = self.0.join(name);
        let file = File::options().read(true).write(true).create(true).truncate(false).mode(0o600).open(&path);
        file.with_context(|| format!("cannot open {}", path.display()))
    }
}
