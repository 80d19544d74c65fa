//! Nothing in a player file says whether its password is a hash. Taking a hash for a password would let in anyone
//! who has seen the file, and the opposite mistake only calls for a new password, so doubt goes to the hash.

use super::{Import, sections::Section};
use std::fmt;

/// A DES hash ends in four bits, so only these can be its last character.
const DES_ENDINGS: &str = ".26AEIMQUYcgkosw";
/// MD5, SHA-256 and SHA-512.
const CRYPT_SCHEMES: [&str; 3] = ["$1$", "$5$", "$6$"];
const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];
/// The scarcest first.
const SCARCE: [char; 7] = ['q', 'z', 'x', 'j', 'k', 'v', 'w'];

#[derive(Clone, PartialEq, Eq)]
pub enum StoredPassword {
    Des(String),
    /// Unsalted, in small hexadecimal digits.
    Sha256(String),
    /// One of crypt's `$id$` forms.
    Crypt(String),
    /// To be hashed before it is stored.
    Plain(String),
    /// The file has none that can be checked.
    None,
}

impl fmt::Debug for StoredPassword {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("StoredPassword(..)")
    }
}

impl Import<'_> {
    pub(super) fn password(&mut self, name: &str, section: &mut Section) -> StoredPassword {
        let field = section.take("Pass");
        let (offset, stored) = field.map_or((section.offset, ""), |field| (field.offset, field.text(0)));
        if stored.len() == 64 && stored.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            StoredPassword::Sha256(stored.to_ascii_lowercase())
        } else if stored.len() >= 20 && CRYPT_SCHEMES.iter().any(|scheme| stored.starts_with(scheme)) {
            StoredPassword::Crypt(stored.to_owned())
        } else if stored.is_empty() || is_other_hash(stored) {
            let fault =
                if stored.is_empty() { "there is no password" } else { "the password's hash is of an unknown kind" };
            self.warn(offset, format!("{fault}: {name} cannot log in until `runehold ctl password {name}` sets one"));
            StoredPassword::None
        } else if has_des_shape(stored) && is_des(stored, name) {
            StoredPassword::Des(stored.to_owned())
        } else {
            if has_des_shape(stored) && stored.starts_with(char::is_uppercase) {
                self.warn(offset, format!("the password is taken as plain text: if {name} was renamed, set a new one"));
            }
            StoredPassword::Plain(stored.to_owned())
        }
    }
}

/// A digest in hexadecimal, one of crypt's `$id$` forms, or what crypt gives when it fails.
fn is_other_hash(stored: &str) -> bool {
    let is_digest = stored.len() >= 32 && stored.bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_modular = stored.len() >= 20 && stored.starts_with('$') && stored[1..].contains('$');
    is_digest || is_modular || matches!(stored, "*0" | "*1")
}

fn has_des_shape(stored: &str) -> bool {
    let in_alphabet = stored.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'/'));
    stored.len() == 13 && in_alphabet && stored.ends_with(|last| DES_ENDINGS.contains(last))
}

/// For a text that has the shape of a hash.
fn is_des(stored: &str, name: &str) -> bool {
    if name.starts_with(&stored[..2]) {
        // Less than one hash in 250,000 goes on to spell three more letters of the name.
        return name.len() < 5 || !stored.starts_with(name);
    }
    // A renamed character keeps the old salt, which starts with a capital. Only the look of the rest can tell.
    stored.contains(char::is_uppercase) && !reads_as_words(stored)
}

/// Such as `CorrectHorses` or `MyDogHasFlea2`.
fn reads_as_words(text: &str) -> bool {
    let letters = text.trim_matches(|letter: char| letter.is_ascii_digit());
    let starts: Vec<_> = letters.match_indices(char::is_uppercase).map(|(at, _)| at).filter(|&at| at > 0).collect();
    let (begins, ends) = ([0].into_iter().chain(starts.clone()), starts.into_iter().chain([letters.len()]));
    let lower = letters.to_ascii_lowercase();
    let can_be_said = |word: &str| {
        let has_body = word.contains(VOWELS) && (word.len() > 1 || word == "a" || word == "i");
        has_body && word.chars().all(char::is_alphabetic) && word.split(VOWELS).all(|run| run.len() < 5)
    };
    let count = |among: &[char]| lower.matches(among).count();
    let is_usual = count(&VOWELS) >= 3 && count(&SCARCE[..4]) <= 1 && count(&SCARCE) <= 2;
    is_usual && begins.zip(ends).all(|(begin, end)| can_be_said(&lower[begin..end]))
}
