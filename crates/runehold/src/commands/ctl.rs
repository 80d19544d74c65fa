//! `runehold ctl`: the owner's requests to a running server.

use super::print;
use crate::data::{self, DataFolder};
use anyhow::Result;
use runehold_gateway::control::{self, Status};
use runehold_session::Control;
use std::path::PathBuf;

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
    /// Read the rules and scripts again
    Reload,
    /// Give a character a staff rank, or the rank `player`
    Grant { name: String, rank: String },
    /// Run Luau in the live world, and print what it returns
    Eval {
        #[arg(allow_hyphen_values = true)]
        luau: String,
    },
}

pub fn run(Options { data, verb }: Options) -> Result<()> {
    let socket = DataFolder(data).control_socket();
    let answer = match verb {
        Verb::Status { json: true } => serde_json::to_string(&control::status(&socket)?)?,
        Verb::Status { json: false } => describe(control::status(&socket)?),
        Verb::Stop => control::stop(&socket).map(|()| "Saved and stopped.")?.into(),
        Verb::Restart => control::restart(&socket).map(|()| "Restarted.")?.into(),
        Verb::Reload => control::ask(&socket, Control::Reload)?,
        Verb::Grant { name, rank } => control::ask(&socket, Control::Grant { name, rank })?,
        Verb::Eval { luau } => control::ask(&socket, Control::Eval { code: luau })?,
    };
    Ok(print(|out| answer.lines().try_for_each(|line| writeln!(out, "{line}")))?)
}

fn describe(Status { players, gateway_pid, world_pid }: Status) -> String {
    let world = world_pid.map_or("starting".into(), |pid| pid.to_string());
    format!("players: {players}\ngateway process: {gateway_pid}\nworld process: {world}")
}
