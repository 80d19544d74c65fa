//! From an error in the VM to a file, a line and a message.

use mlua::{Error, Function, Lua};
use std::fmt;

/// The chunk name of the sandbox's own Luau, which is never to blame.
pub const PRELUDE: &str = "runehold";
const MOST_MESSAGE_BYTES: usize = 2000;

/// Something wrong in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub file: String,
    /// From 1.
    pub line: usize,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

impl Place {
    pub fn of(function: &Function) -> Self {
        let info = function.info();
        Self { file: info.short_src.unwrap_or_default(), line: info.line_defined.unwrap_or(1) }
    }

    /// The innermost line of a script that is running.
    pub fn here(lua: &Lua) -> Self {
        let at = |level| {
            lua.inspect_stack(level, |frame| {
                let file = frame.source().short_src.filter(|file| is_script(file))?.into_owned();
                Some(Self { file, line: frame.current_line()? })
            })
        };
        (0..).map_while(at).flatten().next().unwrap_or_default()
    }

    /// Splits `file:line` from the start of a message or of a line of a traceback.
    fn read(text: &str) -> Option<(Self, &str)> {
        let (file, rest) = text.trim_start().split_once(':')?;
        let (line, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let place = Self { file: file.to_owned(), line: line.parse().ok()? };
        (is_script(file) || file == PRELUDE).then(|| (place, rest.trim_start_matches([':', ' '])))
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { file: self.file.clone(), line: self.line, message: message.into() }
    }
}

fn is_script(file: &str) -> bool {
    file.ends_with(".luau") || file == "eval"
}

impl Fault {
    /// Blames the innermost line of a script, or `otherwise` if the error names none.
    pub(crate) fn of(error: &Error, otherwise: &Place) -> Self {
        let (text, traceback) = unwrap(error);
        let (text, own_traceback) = text.split_once("\nstack traceback:").unwrap_or((&text, ""));
        let (mut named, mut message) = (None, text);
        // An error that passes through `require` or a coroutine gains a place each time. The last is the first cause.
        while let Some((place, rest)) = Place::read(message) {
            (named, message) = (Some(place).filter(|place| place.file != PRELUDE).or(named), rest);
        }
        let frames = own_traceback.lines().chain(traceback.lines()).filter_map(|frame| Some(Place::read(frame)?.0));
        let place = named.into_iter().chain(frames).find(|place| place.file != PRELUDE);
        place.as_ref().unwrap_or(otherwise).fault(&message[..message.floor_char_boundary(MOST_MESSAGE_BYTES)])
    }
}

/// The first cause's words, and the traceback nearest to it.
fn unwrap(error: &Error) -> (String, &str) {
    match error {
        Error::CallbackError { traceback, cause } => {
            let (text, inner) = unwrap(cause);
            (text, if inner.is_empty() { traceback } else { inner })
        }
        Error::BadArgument { to, pos, cause, .. } => {
            let to = to.as_ref().map(|to| format!(" to {to}")).unwrap_or_default();
            (format!("bad argument #{pos}{to}: {}", words(cause)), "")
        }
        Error::FromLuaConversionError { from, to, .. } => {
            let wanted = match to.as_str() {
                "f64" | "i32" | "i64" => "number",
                to => to,
            };
            (format!("expected a {}, not {from}", wanted.to_lowercase()), "")
        }
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => (text.clone(), ""),
        Error::MemoryError(_) => (OUT_OF_MEMORY.into(), ""),
        other => (other.to_string(), ""),
    }
}

pub const OUT_OF_MEMORY: &str = "stopped: it ran out of memory";

pub fn words(error: &Error) -> String {
    unwrap(error).0
}

pub fn fail<T>(message: impl fmt::Display) -> mlua::Result<T> {
    Err(Error::runtime(message))
}

/// A hint at the nearest of `known`, if one is near enough to be what was meant.
pub fn hint<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word = &word[..word.floor_char_boundary(64)];
    let nearest = known.into_iter().map(|name| (strsim::osa_distance(word, name), name)).min();
    let near = nearest.filter(|&(distance, _)| distance <= word.len() / 3 + 1);
    near.map(|(_, name)| format!("; did you mean '{name}'?")).unwrap_or_default()
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.file, self.line, self.message)
    }
}
