//! From a world's files to what a game runs on.

use crate::settings::{self, Override, Settings};
use runehold_formats::{Counts, Diagnostic, Diagnostics, Script, Severity, Source, TextFile};
use runehold_game::{NoScripts, Scripts};
use runehold_script::Fault;
use runehold_world::{Content, Ruleset};
use std::path::{Path, PathBuf};
use std::{fs, io, rc::Rc, sync::Arc};

/// Scripts, with the ruleset that holds their definitions.
pub type Code = (Arc<Ruleset>, Rc<dyn Scripts>);

/// Where a world's files are, and the settings that they are read under.
#[derive(Clone, Debug)]
pub struct Sources {
    pub source: Source,
    pub settings: Settings,
}

/// All of a world that could be loaded, and what was wrong with the rest.
pub struct Loaded {
    pub content: Arc<Content>,
    pub code: Code,
    pub player_files: Vec<PathBuf>,
    pub counts: Counts,
    pub diagnostics: Vec<Diagnostic>,
    /// It has a room, and its rules are sound.
    pub playable: bool,
    pub review: runehold_formats::Review,
}

impl Sources {
    pub fn open(source: Source, overrides: &[Override]) -> Result<Self, Diagnostic> {
        let bytes = match &source {
            Source::Embedded(files) => {
                Ok(files.iter().find(|(name, _)| *name == settings::FILE).map_or(Vec::new(), |file| file.1.to_vec()))
            }
            Source::Path(_) => fs::read(source.folder().unwrap_or(Path::new("")).join(settings::FILE)),
        };
        let bytes = bytes.or_else(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Ok(Vec::new()),
            _ => Err(Diagnostic::about(Severity::Error, settings::FILE, format!("cannot be read: {cause}"))),
        })?;
        let file = TextFile::native(settings::FILE, &bytes, &mut Diagnostics::default());
        Ok(Self { source, settings: Settings::read(&file, overrides)? })
    }

    pub fn folder(&self) -> Option<&Path> {
        self.source.folder()
    }

    /// A faulty script is reported and left out, like a faulty area.
    pub fn load(&self) -> Result<Loaded, runehold_formats::Error> {
        let world = runehold_formats::load(&self.source, &self.settings.import)?;
        let (mut scripts, mut diagnostics) = (world.scripts, world.diagnostics);
        let code = loop {
            let faults = match compile(&world.ruleset, &scripts) {
                Ok(code) => break code,
                Err(faults) => faults,
            };
            let before = scripts.len();
            scripts.retain(|script| faults.iter().all(|fault| fault.file != script.name));
            diagnostics.extend(faults);
            if scripts.len() == before {
                break (Arc::new(world.ruleset), Rc::new(NoScripts) as Rc<dyn Scripts>);
            }
        };
        diagnostics.extend(world.behaviours.undefined(&code.0));
        diagnostics.extend(spell_faults(&code));
        diagnostics.extend(crate::mobprogs::diagnostics(&world.content, &code.0));
        let (player_files, counts, playable) = (world.player_files, world.counts, world.playable);
        let (content, review) = (Arc::new(world.content), world.review);
        Ok(Loaded { content, code, player_files, counts, diagnostics, playable, review })
    }

    /// The rules and scripts as they are now, if all of them are sound.
    pub fn reload(&self, content: &Content) -> Result<Code, String> {
        let rules = runehold_formats::load_rules(&self.source, content);
        let errors: Vec<Diagnostic> = rules.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
        let ruleset = rules.ruleset.filter(|_| errors.is_empty()).ok_or(errors);
        let sound = |code| Some(spell_faults(&code)).filter(|faults| !faults.is_empty()).map_or(Ok(code), Err);
        ruleset.and_then(|ruleset| compile(&ruleset, &rules.scripts)).and_then(sound).map_err(|errors| {
            let line = |error: &Diagnostic| format!("{}:{}: {}", error.file, error.line, error.message);
            errors.iter().map(line).collect::<Vec<_>>().join("\n")
        })
    }
}

fn spell_faults((ruleset, scripts): &Code) -> Vec<Diagnostic> {
    let faults = runehold_game::magic::faults(ruleset, scripts.as_ref());
    faults.into_iter().map(|fault| Diagnostic::about(Severity::Error, "rules", fault)).collect()
}

fn compile(ruleset: &Ruleset, scripts: &[Script]) -> Result<Code, Vec<Diagnostic>> {
    let sources: Vec<_> = scripts.iter().map(|script| (script.name.clone(), script.text.clone())).collect();
    let diagnose = |Fault { file, line, message }| match scripts.iter().find(|script| script.name == file) {
        Some(Script { text, .. }) if line > 0 => {
            let offset = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
            Diagnostic::at(Severity::Error, &TextFile::new(file, text), offset, message)
        }
        _ => Diagnostic::about(Severity::Error, &file, message),
    };
    runehold_script::load(ruleset, &sources).map_err(|faults| faults.into_iter().map(diagnose).collect())
}
