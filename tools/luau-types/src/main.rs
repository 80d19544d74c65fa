//! `luau-types DEFINITIONS SCRIPT...` checks scripts in strict mode. Luau's own command cannot load definitions.

use luau_analyze::Checker;
use std::{env, error::Error, fs, process::ExitCode};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut files = env::args().skip(1);
    let definitions = files.next().ok_or("usage: luau-types DEFINITIONS SCRIPT...")?;
    let mut checker = Checker::new()?;
    checker.add_definitions_with_name(&fs::read_to_string(&definitions)?, &definitions)?;
    let mut status = ExitCode::SUCCESS;
    for file in files {
        for found in checker.check(&fs::read_to_string(&file)?)?.diagnostics {
            // Each file is checked alone, so what it requires has no type.
            if found.message.starts_with("Unknown require") {
                continue;
            }
            println!("{file}:{}:{}: {}", found.line + 1, found.col + 1, found.message);
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
