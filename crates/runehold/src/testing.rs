//! `runehold test`: a world's Luau tests, each on a [`Stage`] of its own.

use crate::sources::Sources;
use crate::stage::Stage;
use anyhow::{Result, ensure};
use runehold_formats::{Diagnostic, Script};
use runehold_game::{Conjured, Game, Gravity, Input};
use runehold_script::Fault;
use runehold_script::testing::{self, Played, Report, Seat, Suite};
use runehold_session::{Resumed, SessionId, ToWorld};
use runehold_world::{Content, Id, Map, Ruleset, Span};
use std::cell::RefCell;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::{fmt, rc::Rc, sync::Arc};

/// A file that will not load counts as one failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub passed: usize,
    pub failed: usize,
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} passed, {} failed", self.passed, self.failed)
    }
}

/// Runs a world's tests, and writes a line for each and then the score. Hooks may nest 40 deep, which a debug build
/// can do only on a thread with a large stack.
pub fn run_tests(sources: &Sources, out: &mut dyn Write) -> Result<Score> {
    let world = runehold_formats::load(&sources.source, &sources.settings.import)?;
    let errors: Vec<&Diagnostic> = world.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect();
    errors.iter().try_for_each(|error| writeln!(out, "{error}"))?;
    ensure!(world.playable, "this world cannot be played, so it cannot be tested");

    let source = |script: &Script| (script.name.clone(), script.text.clone());
    let scripts: Vec<_> = world.scripts.iter().map(source).collect();
    let score = Score { passed: 0, failed: errors.iter().filter(|error| error.file.ends_with(".luau")).count() };
    let mut run = Run { sources, ruleset: &world.ruleset, content: Arc::new(world.content), out, score };
    match runehold_script::load(&world.ruleset, &scripts) {
        Ok(_) => {
            world.tests.iter().try_for_each(|file| run.file(&file.name, &[&scripts[..], &[source(file)]].concat()))?
        }
        Err(faults) => run.cannot_load("scripts", &faults)?,
    }
    writeln!(run.out, "{}", run.score)?;
    Ok(run.score)
}

struct Run<'a> {
    sources: &'a Sources,
    ruleset: &'a Ruleset,
    content: Arc<Content>,
    out: &'a mut dyn Write,
    score: Score,
}

impl Run<'_> {
    /// The scripts are loaded again for each test, so that no test finds another's variables.
    fn file(&mut self, file: &str, scripts: &[(String, String)]) -> io::Result<()> {
        for index in 0.. {
            let suite = match Suite::load(self.ruleset, scripts) {
                Ok(suite) => suite,
                Err(faults) => return self.cannot_load(file, &faults),
            };
            let Some(name) = suite.names().into_iter().nth(index) else { break };
            let unread = Rc::default();
            let Report { failure, printed } = suite.run(index, |code| Play {
                stage: Stage::new(self.sources.clone(), Arc::clone(&self.content), code.clone()),
                content: Arc::clone(&self.content),
                code,
                sessions: Map::default(),
                connections: Vec::new(),
                faults: Rc::clone(&unread),
            });
            *(if failure.is_some() { &mut self.score.failed } else { &mut self.score.passed }) += 1;
            writeln!(self.out, "{} {file}: {name}", if failure.is_some() { "FAIL" } else { "ok  " })?;
            let faults = unread.take().into_iter().map(|fault| format!("reported: {fault}"));
            for line in printed.lines().map(str::to_owned).chain(faults).chain(failure.as_ref().map(Fault::to_string)) {
                writeln!(self.out, "     {line}")?;
            }
        }
        Ok(())
    }

    fn cannot_load(&mut self, what: &str, faults: &[Fault]) -> io::Result<()> {
        self.score.failed += 1;
        writeln!(self.out, "FAIL {what}: cannot be loaded")?;
        faults.iter().try_for_each(|fault| writeln!(self.out, "     {fault}"))
    }
}

/// One test's game.
struct Play {
    stage: Stage,
    content: Arc<Content>,
    code: crate::Code,
    /// Each player's last session, which can still be heard after they have quit.
    sessions: Map<Id, SessionId>,
    connections: Vec<SessionId>,
    /// Those that the test has not asked for.
    faults: Rc<RefCell<Vec<String>>>,
}

impl Play {
    fn session(&mut self, seat: Seat) -> Played<SessionId> {
        self.stage.shows_prompts = matches!(seat, Seat::Connection(_));
        match seat {
            Seat::Connection(number) => Some(SessionId(number))
                .filter(|session| self.connections.contains(session))
                .ok_or("that is not a connection"),
            Seat::Player(id) => {
                self.sessions.extend(self.stage.game().session_of(id).map(|session| (id, session)));
                self.sessions.get(&id).copied().ok_or("that is not a player; use command(line) for a mob")
            }
        }
        .map_err(Into::into)
    }

    fn gather_faults(&mut self) {
        let log = self.stage.take_log().into_iter();
        self.faults.borrow_mut().extend(log.filter(|(gravity, _)| *gravity == Gravity::Fault).map(|(_, fault)| fault));
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.gather_faults();
        }
    }
}

impl testing::Stage for Play {
    fn game(&mut self) -> &mut Game {
        self.stage.game_mut()
    }

    fn settle(&mut self) {
        self.stage.settle();
    }

    fn player(&mut self, conjured: Conjured) -> Played<Id> {
        let world = self.stage.world();
        let known = world.account_named(&conjured.name).map(|account| account.character);
        if let Some(away) = known.filter(|&id| !world.exists(id)) {
            return self.login(away).map(|()| away);
        }
        let session = self.stage.conjure(conjured)?;
        let id = self.stage.character(session);
        self.sessions.insert(id, session);
        Ok(id)
    }

    fn connect(&mut self) -> u64 {
        let session = self.stage.connect();
        self.connections.push(session);
        session.0
    }

    fn send(&mut self, seat: Seat, line: &str) -> Played<String> {
        let session = self.session(seat)?;
        if self.stage.is_open(session) {
            Ok(self.stage.send(session, line))
        } else {
            Err("that connection has closed".into())
        }
    }

    fn heard(&mut self, seat: Seat) -> Played<String> {
        self.session(seat).map(|session| self.stage.heard(session))
    }

    fn quit(&mut self, player: Id) -> Played<()> {
        let reply = self.send(Seat::Player(player), "quit")?;
        if self.stage.world().exists(player) {
            Err(format!("the player did not quit: {}", reply.trim()))
        } else {
            Ok(())
        }
    }

    /// A test's players have no passwords, so they come back as the gateway would bring them.
    fn login(&mut self, player: Id) -> Played<()> {
        let world = self.stage.world();
        let account =
            world.account(player).filter(|_| !world.exists(player)).ok_or("that is not a player who has quit")?;
        let (character, session) = (Some(account.name.clone()), self.stage.connect());
        self.stage.heard(session);
        self.sessions.insert(player, session);
        let sessions = vec![Resumed { session, address: Ipv4Addr::LOCALHOST.into(), character }];
        self.stage.feed(Input::Gateway(ToWorld::Begin { sessions }));
        Ok(())
    }

    fn advance(&mut self, span: Span) {
        self.stage.advance(span);
    }

    fn restart(&mut self) {
        self.stage.restart_with(Arc::clone(&self.content), self.code.clone());
    }

    fn faults(&mut self) -> Vec<String> {
        self.gather_faults();
        self.faults.take()
    }
}
