//! The command line. Results go to standard output, and all else to standard error.

mod check;
mod ctl;
mod import;
mod map;
mod restore;
mod serve;
mod sim;

use crate::data::DataFolder;
use crate::settings::Override;
use crate::sources::Sources;
use crate::{process, starter};
use anyhow::{Result, anyhow};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand};
use runehold_formats::{Diagnostic, Source};
use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::{panic, thread};

/// Scripts and the game call each other, many levels deep. Only the part that is used costs memory.
const STACK_BYTES: usize = 256 << 20;

/// A MUD server that runs ROM worlds as they are. With no command, it serves its built-in world.
#[derive(Parser)]
#[command(version)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    /// Override a setting of runehold.toml, such as game.walk_delay=0
    #[arg(long, value_name = "KEY=VALUE", global = true)]
    set: Vec<Override>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve a world
    Serve(serve::Options),
    /// Write the built-in world as a folder to edit
    New { dir: PathBuf },
    /// Report every fault in a world's areas, rules, scripts and player files
    Check {
        #[arg(value_parser = world())]
        world: PathBuf,
        /// Print the counts and the faults as one JSON object
        #[arg(long)]
        json: bool,
        /// Show every warning, however many there are
        #[arg(long)]
        all: bool,
    },
    /// Convert a world to native files, in a new folder
    Import {
        #[arg(value_parser = world())]
        world: PathBuf,
        out: PathBuf,
    },
    /// Print the JSON Schema of a native area
    Schema,
    /// Run a world's tests/**/*.luau
    Test {
        #[arg(value_parser = world())]
        world: PathBuf,
    },
    /// Print a world's templates as JSON Lines
    Dump {
        #[arg(value_parser = world())]
        world: PathBuf,
        sort: check::Sort,
    },
    /// Fight two mobs or player builds many times on the world's rules, and report who wins
    Sim(sim::Options),
    /// Draw an area, or how the areas join, as SVG
    Map(map::Options),
    /// Control the running server
    Ctl(ctl::Options),
    /// Put a backup in place, or one character from it, keeping what it replaces
    Restore(restore::Options),
    /// The world process, which `serve` starts with the link as its standard input
    #[command(hide = true)]
    World {
        world: Option<PathBuf>,
        #[arg(long)]
        data: PathBuf,
        #[arg(long)]
        seed: Option<u64>,
        #[arg(long)]
        rehearse: bool,
    },
}

fn world() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| path.metadata().map(|_| path))
}

/// Exits with 0 for success, 1 for a fault in the world or a failed test, and 2 for a wrong call.
pub fn main() -> ExitCode {
    let call = Call::parse_from(overrides_first(std::env::args_os()));
    let thread = thread::Builder::new().name("game".into()).stack_size(STACK_BYTES).spawn(|| run(call));
    let outcome = thread.map(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
    outcome.unwrap_or_else(|error| Err(error.into())).unwrap_or_else(|error| {
        complain(format_args!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

/// Given on both sides of a command's name, an option keeps only one side's values. So every `--set` goes before it.
fn overrides_first(mut args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let (mut first, mut rest) = (Vec::from_iter(args.next()), Vec::new());
    while let Some(arg) = args.next() {
        match arg.as_encoded_bytes() {
            b"--" => rest.extend([arg].into_iter().chain(&mut args)),
            b"--set" => first.extend([arg, args.next().unwrap_or_default()]),
            bytes if bytes.starts_with(b"--set=") => first.push(arg),
            _ => rest.push(arg),
        }
    }
    [first, rest].concat()
}

fn run(Call { command, set }: Call) -> Result<ExitCode> {
    match command.unwrap_or_else(|| Command::Serve(serve::Options::default())) {
        Command::Serve(options) => serve::run(options, &set)?,
        Command::New { dir } => {
            starter::write(&dir)?;
            print(|out| writeln!(out, "Wrote a world. Play it with: runehold serve {}", dir.display()))?;
        }
        Command::Check { world, json, all } => return check::check(Source::Path(world), &set, json, all),
        Command::Import { world, out } => return import::import(&open(Some(world), &set)?, &out),
        Command::Schema => import::schema()?,
        Command::Test { world } => {
            if crate::run_tests(&open(Some(world), &set)?, &mut io::stdout().lock())?.failed > 0 {
                return Ok(ExitCode::FAILURE);
            }
        }
        Command::Dump { world, sort } => return check::dump(&open(Some(world), &set)?, sort),
        Command::Sim(options) => sim::run(&open(Some(options.world.clone()), &set)?, options)?,
        Command::Map(options) => map::run(&open(Some(options.world.clone()), &set)?, &options)?,
        Command::Ctl(options) => ctl::run(options)?,
        Command::Restore(options) => restore::run(options)?,
        Command::World { world, data, rehearse: true, .. } => {
            process::rehearse(&open(world, &set)?, &DataFolder(data))?;
        }
        Command::World { world, data, seed, .. } => process::run(open(world, &set)?, &DataFolder(data), seed)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// A world, or the built-in one.
fn open(world: Option<PathBuf>, overrides: &[Override]) -> Result<Sources> {
    let source = world.map_or(Source::Embedded(starter::FILES), Source::Path);
    let sources = Sources::open(source, overrides).inspect(|sources| sources.settings.log.start());
    sources.inspect_err(report).map_err(|_| anyhow!("the settings could not be loaded"))
}

pub fn report(diagnostic: &Diagnostic) {
    complain(format_args!("{}\n", diagnostic.render(wants_colour(io::stderr()))));
}

fn wants_colour(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Writes results. A reader that has seen enough and closed the pipe is no fault.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Unlike `eprintln!`, it does not panic once the terminal has gone.
fn complain(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
