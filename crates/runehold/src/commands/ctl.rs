//! `runehold ctl`: the owner's requests to a running server.

use super::print;
use crate::data::{self, DataFolder};
use crate::passwords::Hasher;
use anyhow::{Context, Result, bail, ensure};
use runehold_game::Secret;
use runehold_gateway::control::{self, ControlError, Status};
use runehold_session::Control;
use runehold_world::Password;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// The server's data folder
    #[arg(long, value_name = "DIR", default_value = data::USUAL_NAME, global = true)]
    data: PathBuf,
    #[command(subcommand)]
    verb: Verb,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Show how many are playing, and the two process ids
    Status {
        #[arg(long)]
        json: bool,
    },
    /// Save, log everyone out and exit
    Stop,
    /// Replace the world process, reading all its files again. Players stay connected
    Restart,
    /// Read the areas, rules and scripts again
    Reload,
    /// Copy the whole world to a new file, whether or not the server is running
    Backup { file: PathBuf },
    /// Give a character a new password, which is asked for, or read from standard input
    Password { name: String },
    /// Give a character a staff rank, or the rank `player`
    Grant { name: String, rank: String },
    /// Run Luau in the live world, and print what it returns
    Eval {
        #[arg(allow_hyphen_values = true)]
        luau: String,
    },
}

pub fn run(Options { data, verb }: Options) -> Result<()> {
    let data = DataFolder(data);
    let socket = data.control_socket();
    let answer = match verb {
        Verb::Status { json: true } => serde_json::to_string(&control::status(&socket)?)?,
        Verb::Status { json: false } => describe(control::status(&socket)?),
        Verb::Stop => control::stop(&socket).map(|()| "Saved and stopped.")?.into(),
        Verb::Restart => restart(&socket)?,
        Verb::Backup { file } => back_up(&data, &file)?,
        Verb::Password { name } => {
            control::status(&socket)?;
            control::ask(&socket, Control::Password { hash: new_hash(&name)?, name })?
        }
        Verb::Reload => control::ask(&socket, Control::Reload)?,
        Verb::Grant { name, rank } => control::ask(&socket, Control::Grant { name, rank })?,
        Verb::Eval { luau } => control::ask(&socket, Control::Eval { code: luau })?,
    };
    Ok(print(|out| answer.lines().try_for_each(|line| writeln!(out, "{line}")))?)
}

fn restart(socket: &Path) -> Result<String> {
    // With no world running, there is nothing to lose by trying.
    if control::status(socket)?.world_pid.is_some() {
        control::ask(socket, Control::Rehearse)?;
    }
    control::restart(socket)?;
    Ok("Restarted.".into())
}

fn back_up(data: &DataFolder, file: &Path) -> Result<String> {
    ensure!(!file.metadata().is_ok_and(|it| it.len() > 0 || !it.is_file()), "{} is there already", file.display());
    let caveat = match control::ask(&data.control_socket(), Control::Save) {
        Ok(_) | Err(ControlError::NotRunning(_)) => String::new(),
        Err(why) => format!("\nIt holds the world as it was last saved, since {why}."),
    };
    let store = data.store();
    runehold_store::back_up(&store, file)
        .with_context(|| format!("cannot copy {} to {}", store.display(), file.display()))?;
    Ok(format!("Wrote {}.{caveat}", file.display()))
}

/// The password itself never leaves this process.
fn new_hash(name: &str) -> Result<String> {
    let typed = if io::stdin().is_terminal() {
        let typed = rpassword::prompt_password(format!("New password for {name}: "))?;
        ensure!(typed == rpassword::prompt_password("Repeat it: ")?, "those two were not the same");
        typed
    } else {
        io::stdin().lines().next().context("standard input holds no password")??
    };
    ensure!(!typed.contains(char::is_control), "a password with a control character in it could not be typed");
    if let Some(fault) = runehold_game::password_fault(&typed) {
        bail!(fault);
    }
    match Hasher::default().hash(&Secret(typed)) {
        Password::Argon2(hash) => Ok(hash),
        _ => unreachable!("every new hash is Argon2's"),
    }
}

fn describe(Status { players, gateway_pid, world_pid }: Status) -> String {
    let world = world_pid.map_or("starting".into(), |pid| pid.to_string());
    format!("players: {players}\ngateway process: {gateway_pid}\nworld process: {world}")
}
