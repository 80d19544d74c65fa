//! From a world's files to what a game runs on.

use crate::settings::{self, Override, Settings};
use runehold_formats::{Counts, Diagnostic, Diagnostics, Script, Severity, Source, TextFile};
use runehold_game::{Errand, Fresh, Input, NoScripts, Scripts, Ticket};
use runehold_script::Fault;
use runehold_world::{Content, Map, Ruleset};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io, rc::Rc};

/// Scripts, with the ruleset that holds their definitions.
pub type Code = (Arc<Ruleset>, Rc<dyn Scripts>);

/// Where a world's files are, and the settings that they are read under.
#[derive(Clone, Debug)]
pub struct Sources {
    pub source: Source,
    pub settings: Settings,
    /// By file and message, what was wrong with the files that the game runs on.
    known: Arc<Mutex<BTreeSet<(String, String)>>>,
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
    pub fn new(source: Source, settings: Settings) -> Self {
        Self { source, settings, known: Arc::default() }
    }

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
        Ok(Self::new(source, Settings::read(&file, overrides)?))
    }

    pub fn folder(&self) -> Option<&Path> {
        self.source.folder()
    }

    /// A faulty script is reported and left out, like a faulty area. What is wrong now will not stop a reload.
    pub fn load(&self) -> Result<Loaded, runehold_formats::Error> {
        self.read().inspect(|loaded| self.live_with(&loaded.diagnostics))
    }

    fn read(&self) -> Result<Loaded, runehold_formats::Error> {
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

    /// Those that the running game does not already live with. A fault in a script or a rule always counts.
    fn news<'a>(&self, diagnostics: &'a [Diagnostic]) -> Vec<&'a Diagnostic> {
        let known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let is_code = |one: &Diagnostic| one.file == "rules" || one.file.to_lowercase().ends_with(".luau");
        let is_new = |one: &Diagnostic| !known.contains(&(one.file.clone(), one.message.clone()));
        diagnostics.iter().filter(|one| (one.is_error() && is_code(one)) || is_new(one)).collect()
    }

    fn live_with(&self, diagnostics: &[Diagnostic]) {
        *self.known.lock().unwrap_or_else(PoisonError::into_inner) =
            diagnostics.iter().map(|one| (one.file.clone(), one.message.clone())).collect();
    }

    fn without_new_errors(&self, diagnostics: &[Diagnostic]) -> Result<(), String> {
        let errors = lines(self.news(diagnostics).into_iter().filter(|one| one.is_error()));
        if errors.is_empty() { Ok(()) } else { Err(errors.join("\n")) }
    }

    /// All of the world as it is now, unless it has a new error. One file's loss would show in others that name what
    /// it holds, so it is all or nothing.
    pub fn reload(&self) -> Result<Fresh, String> {
        let Loaded { content, code, diagnostics, .. } = self.read().map_err(|why| why.to_string())?;
        self.without_new_errors(&diagnostics)?;
        let warnings = lines(self.news(&diagnostics));
        self.live_with(&diagnostics);
        Ok(Fresh { code, content: Some(content), warnings })
    }

    /// The areas as they are now, and each one's file by its key.
    pub(crate) fn areas(&self) -> Result<(Arc<Content>, Map<String, String>), String> {
        let world = runehold_formats::load(&self.source, &self.settings.import).map_err(|why| why.to_string())?;
        self.without_new_errors(&world.diagnostics)?;
        Ok((Arc::new(world.content), world.files))
    }

    /// Only the rules and scripts, if all of them are sound. `trial` is a script's name, and a text to try as it.
    pub(crate) fn reload_code(&self, content: &Content, trial: Option<(&str, &str)>) -> Result<Fresh, String> {
        let mut rules = runehold_formats::load_rules(&self.source, content);
        if let Some((name, text)) = trial {
            rules.scripts.retain(|script| script.name != name);
            let at = rules.scripts.partition_point(|script| *script.name < *name);
            rules.scripts.insert(at, Script { name: name.into(), text: text.into() });
        }
        let errors: Vec<Diagnostic> = rules.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
        let ruleset = rules.ruleset.filter(|_| errors.is_empty()).ok_or(errors);
        let sound = |code| Some(spell_faults(&code)).filter(|faults| !faults.is_empty()).map_or(Ok(code), Err);
        let code = ruleset.and_then(|ruleset| compile(&ruleset, &rules.scripts)).and_then(sound);
        Ok(Fresh { code: code.map_err(|errors| lines(&errors).join("\n"))?, content: None, warnings: Vec::new() })
    }

    pub(crate) fn answer(&self, content: &Content, ticket: Ticket, errand: Errand) -> Input {
        match errand {
            Errand::Reload => Input::Reloaded { ticket: Some(ticket), result: self.reload() },
            Errand::SaveAreas(drafts) => Input::AreasSaved { ticket, result: self.save_areas(&drafts) },
            Errand::ReadScript { area } => Input::ScriptRead { ticket, result: self.read_script(&area) },
            Errand::WriteScript { area, was, now } => {
                Input::Reloaded { ticket: Some(ticket), result: self.write_script(content, &area, &was, &now) }
            }
        }
    }
}

/// As many as a builder would read on a screen.
fn lines<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<String> {
    const MOST: usize = 20;
    let mut all = diagnostics.into_iter();
    let line = |one: &Diagnostic| format!("{}:{}: {}", one.file, one.line, one.message);
    let mut lines: Vec<String> = all.by_ref().take(MOST).map(line).collect();
    lines.extend(Some(all.count()).filter(|&more| more > 0).map(|more| format!("`runehold check` shows {more} more.")));
    lines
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
