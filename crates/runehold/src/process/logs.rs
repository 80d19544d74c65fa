//! The log of both processes, on standard error: a line for each event, as text or as JSON.

use runehold_formats::Diagnostic;
use serde::Deserialize;
use std::io;
use std::sync::Arc;

/// The `[log]` table of `runehold.toml`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogSettings {
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    #[default]
    Text,
    Json,
}

impl LogSettings {
    pub fn start(self) {
        // A file that has reached its size limit is then an error like a full disk, and does not end the process.
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let log = tracing_subscriber::fmt().with_writer(io::stderr).log_internal_errors(false);
        let _ = match self.format {
            Format::Text => log.with_target(false).try_init(),
            Format::Json => log.json().flatten_event(true).try_init(),
        };
    }

    pub(super) fn report(self, diagnostic: &Diagnostic) {
        let Diagnostic { file, line, message, .. } = diagnostic;
        match self.format {
            Format::Text => crate::commands::report(diagnostic),
            Format::Json if diagnostic.is_error() => tracing::error!(target: "files", file, line, "{message}"),
            Format::Json => tracing::warn!(target: "files", file, line, "{message}"),
        }
    }
}
