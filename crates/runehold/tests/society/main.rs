//! Talking, notes, accounts, staff, and what an owner can change without code.

mod accounts;
mod notes;
mod owners;
mod staff;
mod talking;

use runehold::Stage;
use runehold_session::{Control, SessionId};

const MOOR: &str = "version = 1\nname = 'Moor'\nroom = [{ vnum = 2147483647, name = 'The Moor' }]";
const PASSWORD: &str = "heron-wing";

fn town_with(files: &[(&str, &str)]) -> Stage {
    let base = [("areas/a-town.toml", include_str!("town.toml")), ("areas/moor.toml", MOOR)];
    Stage::with_files(&[&base[..], files].concat())
}

fn town() -> Stage {
    town_with(&[])
}

trait Play {
    fn stage(&mut self) -> &mut Stage;

    /// Players of level 5 in the square, who have heard nothing yet.
    fn gather<const N: usize>(&mut self, names: [&str; N]) -> [SessionId; N] {
        let sessions = names.map(|name| self.stage().player(name, 1, 5, None, None));
        sessions.iter().for_each(|&session| drop(self.stage().heard(session)));
        sessions
    }

    fn grant(&mut self, name: &str, rank: &str) {
        self.stage().control(Control::Grant { name: name.into(), rank: rank.into() }).unwrap();
    }

    /// Each line's answer must hold the text beside it.
    #[track_caller]
    fn expect(&mut self, session: SessionId, script: &[(&str, &str)]) {
        for (line, wanted) in script {
            let answer = self.stage().send(session, line);
            assert!(answer.contains(wanted), "{line:?} should give {wanted:?}, and gave {answer:?}");
        }
    }

    /// What one session is sent when another types a line.
    fn overheard(&mut self, hearer: SessionId, speaker: SessionId, line: &str) -> String {
        self.stage().heard(hearer);
        self.stage().send(speaker, line);
        self.stage().heard(hearer).trim_end().to_owned()
    }

    /// Makes a character through the login's questions.
    fn create(&mut self, name: &str) -> SessionId {
        let (stage, mut lines) = (self.stage(), [name, "yes", PASSWORD, PASSWORD].into_iter());
        let session = stage.connect();
        for _ in 0..20 {
            if stage.game().character_of(session).is_some() {
                return session;
            }
            let choice = if stage.prompt(session).contains("yes") { "no" } else { "1" };
            stage.send(session, lines.next().unwrap_or(choice));
        }
        panic!("creation never ends: {}", stage.prompt(session));
    }

    /// With all that the session was told.
    fn log_in(&mut self, name: &str) -> (SessionId, String) {
        let stage = self.stage();
        let session = stage.connect();
        for line in [name, PASSWORD] {
            if stage.is_open(session) {
                stage.send(session, line);
            }
        }
        (session, stage.heard(session))
    }

    fn logged(&mut self) -> String {
        self.stage().take_log().into_iter().map(|(_, line)| line + "\n").collect()
    }
}

impl Play for Stage {
    fn stage(&mut self) -> &mut Stage {
        self
    }
}
