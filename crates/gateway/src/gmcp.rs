//! GMCP on any wire, and its `Core` package, which the world never sees.

use crate::wire::{Heard, Wire, client_name};
use runehold_session::Abilities;
use serde::de::IgnoredAny;
use serde_json::Value;

/// In bytes, on any wire.
pub const LONGEST_MESSAGE: usize = 16 << 10;
const LONGEST_PACKAGE: usize = 100;
const MOST_DECLINED: usize = 32;

/// Reads `Package.Name JSON`. Anything malformed gives nothing.
pub fn parse(message: &[u8]) -> Option<Heard> {
    let message = str::from_utf8(message).ok()?.trim();
    let (package, json) = message.split_once(char::is_whitespace).unwrap_or((message, ""));
    checked(package, json.trim_start())
}

pub fn checked(package: &str, json: &str) -> Option<Heard> {
    let is_sound = package.len() + json.len() <= LONGEST_MESSAGE && is_package(package) && is_body(json);
    is_sound.then(|| Heard::Data { package: package.into(), json: json.into() })
}

pub fn is_body(json: &str) -> bool {
    json.is_empty() || serde_json::from_str::<IgnoredAny>(json).is_ok()
}

/// The pieces of a message, to be joined.
pub fn pieces<'a>(package: &'a str, json: &'a str) -> [&'a str; 3] {
    [package, if json.is_empty() { "" } else { " " }, json]
}

fn is_package(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    (1..=LONGEST_PACKAGE).contains(&name.len()) && name.bytes().all(is_allowed)
}

/// Whether `package` is `module` or lies inside it.
pub fn is_within(package: &str, module: &str) -> bool {
    let split = package.split_at_checked(module.len());
    split.is_some_and(|(start, rest)| start.eq_ignore_ascii_case(module) && (rest.is_empty() || rest.starts_with('.')))
}

/// Clients list less than their scripts use, so each gets everything but what it has declined by name.
#[derive(Default)]
pub struct Core {
    declined: Vec<String>,
}

impl Core {
    pub fn wants(&self, package: &str) -> bool {
        !self.declined.iter().any(|module| is_within(package, module))
    }

    /// Acts on a `Core` message, and says whether the client now wants something that it has missed.
    pub fn hear(&mut self, package: &str, json: &str, wire: &mut dyn Wire, abilities: &mut Abilities) -> bool {
        let body: Value = serde_json::from_str(json).unwrap_or_default();
        let listed = body.as_array().into_iter().flatten().filter_map(|entry| entry.as_str()?.split(' ').next());
        let modules = listed.filter(|module| is_package(module));
        let declined = self.declined.len();
        match package.to_ascii_lowercase().as_str() {
            "core.ping" => wire.send_data("Core.Ping", ""),
            "core.hello" => {
                if let Some(name) = body["client"].as_str().or(body["Client"].as_str()) {
                    abilities.name = client_name(name);
                }
            }
            "core.supports.set" => self.declined.clear(),
            "core.supports.add" => {
                modules.for_each(|module| self.declined.retain(|known| !is_within(known, module)));
            }
            "core.supports.remove" => {
                self.declined.extend(modules.take(MOST_DECLINED - declined).map(str::to_owned));
            }
            _ => {}
        }
        self.declined.len() < declined
    }
}
