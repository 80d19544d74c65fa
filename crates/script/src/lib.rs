//! Runehold's Luau sandbox and script API.

use runehold_game::{NoScripts, Scripts};
use runehold_world::Ruleset;
use std::{fmt, rc::Rc, sync::Arc};

/// Something wrong in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub file: String,
    /// From 1, or 0 where no line is to blame.
    pub line: usize,
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.file, self.line, self.message)
    }
}

pub fn load(ruleset: &Ruleset, sources: &[(String, String)]) -> Result<(Arc<Ruleset>, Rc<dyn Scripts>), Vec<Fault>> {
    match sources.first() {
        None => Ok((Arc::new(ruleset.clone()), Rc::new(NoScripts))),
        Some((file, _)) => Err(vec![Fault { file: file.clone(), line: 0, message: "scripts cannot run yet".into() }]),
    }
}
