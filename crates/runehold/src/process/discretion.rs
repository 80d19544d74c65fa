//! How much of a line may be quoted in a crash report. When in doubt, none: it could be a password.

use runehold_session::{Body, SessionId, ToGateway};
use runehold_world::{Id, World};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Discretion(FxHashMap<SessionId, Speaker>);

struct Speaker {
    character: Id,
    /// The last prompt was not a secret one, and no line has come since that could have led to one.
    in_the_open: bool,
}

impl Discretion {
    pub fn observe(&mut self, world: &World, message: &ToGateway) {
        match message {
            ToGateway::Message { to, message } => {
                let Body::Prompt { secret, .. } = message.body else { return };
                for session in to {
                    self.0.entry(*session).and_modify(|speaker| speaker.in_the_open = !secret);
                }
            }
            ToGateway::Playing { session, character } => {
                match character.as_ref().and_then(|name| world.account_named(name)) {
                    Some(account) => {
                        self.0.insert(*session, Speaker { character: account.character, in_the_open: false })
                    }
                    None => self.0.remove(session),
                };
            }
            ToGateway::Close { session } => self.forget(*session),
            _ => {}
        }
    }

    pub fn forget(&mut self, session: SessionId) {
        self.0.remove(&session);
    }

    /// Describes a line that is about to be run, in pieces.
    pub fn describe<'a>(&mut self, world: &'a World, session: SessionId, line: &'a str) -> [&'a str; 3] {
        let Some(speaker) = self.0.get_mut(&session) else { return ["a line at login", "", ""] };
        let in_the_open = std::mem::take(&mut speaker.in_the_open);
        let Some(player) = world.player(speaker.character) else { return ["a line", "", ""] };
        let is_alias = |word: &str| player.aliases.keys().any(|alias| alias.eq_ignore_ascii_case(word));
        let quoted = if in_the_open { quotable(line, is_alias) } else { "(withheld)" };
        [&player.name, "'s line: ", quoted]
    }
}

/// Only the first word of whatever could be the `password` command: cut short, mistyped, or by way of an alias.
fn quotable(line: &str, is_alias: impl Fn(&str) -> bool) -> &str {
    let mut words = line.split_whitespace().map(|word| word.trim_start_matches(|c: char| !c.is_alphanumeric()));
    let is_suspect = |word: &str| matches!(word.as_bytes(), [b'p' | b'P'] | [b'p' | b'P', b'a' | b'A', ..]);
    let first = line.split_whitespace().next().unwrap_or_default();
    if is_alias(first) || words.any(is_suspect) { first } else { line }
}

#[cfg(test)]
mod tests {
    use super::quotable;

    #[test]
    fn what_could_hold_a_password_is_cut_to_its_first_word() {
        for (line, quoted) in [
            ("put sword bag", "put sword bag"),
            ("password old new", "password"),
            ("  PaSs old new", "PaSs"),
            ("p old new", "p"),
            ("pasword old new", "pasword"),
            ("\"password\" old new", "\"password\""),
            ("alias x password old new", "alias"),
            ("mine old new", "mine"),
            ("", ""),
        ] {
            assert_eq!(quotable(line, |word| word == "mine"), quoted);
        }
    }
}
