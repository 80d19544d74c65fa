//! `runehold.toml`, and the `--set` options that override it.

use runehold_formats::{Diagnostic, ImportSettings, Severity, TextFile};
use runehold_gateway::{Limits, ProxySettings, TelnetSettings, TlsSettings, WebSettings};
use serde::Deserialize;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::{fmt, str::FromStr};
use toml::{Table, Value};

pub const FILE: &str = "runehold.toml";

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    pub listen: Listen,
    pub limits: Limits,
    pub telnet: TelnetSettings,
    pub tls: TlsSettings,
    pub proxy: ProxySettings,
    pub web: WebSettings,
    pub game: runehold_game::Settings,
    pub import: ImportSettings,
    pub backups: crate::process::BackupSettings,
    pub log: crate::process::LogSettings,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Listen {
    pub telnet: Address,
    pub tls: Option<Address>,
    /// Unless it is set, the usual port is taken if that is free.
    pub http: Option<WebAddress>,
    pub https: Option<Address>,
}

/// An address, or `off`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct WebAddress(pub Option<Address>);

/// A host and a port. A port alone is on loopback.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(pub SocketAddr);

/// One `--set KEY=VALUE`, known to suit its setting.
#[derive(Clone, Debug)]
pub struct Override {
    as_typed: String,
    table: Table,
}

impl Default for Settings {
    fn default() -> Self {
        let (listen, limits, game, import) = Default::default();
        let (telnet, tls, proxy, web, backups, log) = Default::default();
        Self { name: "Runehold".into(), listen, limits, telnet, tls, proxy, web, game, import, backups, log }
    }
}

impl Default for Listen {
    fn default() -> Self {
        Self { telnet: Address((Ipv4Addr::LOCALHOST, 4000).into()), tls: None, http: None, https: None }
    }
}

impl Settings {
    /// The defaults, with nothing but these overrides.
    pub fn of(overrides: &[Override]) -> Result<Self, Diagnostic> {
        Self::read(&TextFile::new(FILE, ""), overrides)
    }

    pub fn read(file: &TextFile, overrides: &[Override]) -> Result<Self, Diagnostic> {
        let merged = || {
            // Only the text itself knows its line numbers.
            toml::from_str::<Self>(file.text())?;
            let mut table = file.text().parse()?;
            overrides.iter().for_each(|one| merge(&mut table, &one.table));
            table.try_into()
        };
        let joined = |mut settings: Self| {
            settings.game.import = crate::mobprogs::settings(&settings.import);
            settings
        };
        merged().map(joined).map_err(|error: toml::de::Error| {
            Diagnostic::at(Severity::Error, file, error.span().map_or(0, |span| span.start), error.message())
        })
    }
}

fn merge(base: &mut Table, over: &Table) {
    for (key, value) in over {
        match (base.get_mut(key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => merge(base, over),
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}

impl FromStr for Override {
    type Err = String;

    /// The value is TOML, or else text, which needs no quotes.
    fn from_str(as_typed: &str) -> Result<Self, String> {
        let (key, value) = as_typed.split_once('=').ok_or("write it as KEY=VALUE, such as game.walk_delay=0")?;
        let checked = |value: Value| {
            let nest = |inner, name: &str| Value::Table(Table::from_iter([(name.to_owned(), inner)]));
            let nested = key.trim().rsplit('.').fold(value, nest);
            let table = Settings::deserialize(nested.clone()).and_then(|_| nested.try_into());
            table.map_err(|error| error.message().to_owned())
        };
        let as_text = checked(value.trim().into());
        let table = match value.trim().parse() {
            Ok(value) => checked(value).or_else(|error| as_text.or(Err(error))),
            Err(_) => as_text,
        };
        Ok(Self { as_typed: as_typed.to_owned(), table: table? })
    }
}

impl fmt::Display for Override {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.as_typed)
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let on_loopback = text.parse::<u16>().ok().map(|port| (Ipv4Addr::LOCALHOST, port).into());
        let address = on_loopback.or_else(|| text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6));
        address.map(Self).ok_or_else(|| format!("{text:?} is not an address such as 127.0.0.1:4000"))
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl FromStr for WebAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        (text != "off").then(|| text.parse()).transpose().map(Self)
    }
}

impl TryFrom<String> for WebAddress {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, overrides: &[&str]) -> Result<Settings, Diagnostic> {
        let overrides: Vec<Override> = overrides.iter().map(|one| one.parse().unwrap()).collect();
        Settings::read(&TextFile::new(FILE, text), &overrides)
    }

    #[test]
    fn an_override_changes_one_key_and_needs_no_quotes() {
        let overrides = ["game.walk_delay=0.5", "name=1999", "listen.telnet=4321", "import.encoding=\"koi8-r\""];
        let settings = read("name = 'Old'\n[game]\nwalk_cost = 7\nwalk_delay = 9", &overrides).unwrap();
        assert_eq!((settings.name.as_str(), settings.game.walk_cost, settings.game.walk_delay.0), ("1999", 7, 500));
        assert_eq!(settings.listen.telnet.0.to_string(), "127.0.0.1:4321");
        assert_eq!(String::from(settings.import.encoding), "koi8-r");
    }

    #[test]
    fn an_unknown_key_is_an_error_on_its_line() {
        let fault = read("name = 'A'\n\n[limits]\nconections = 3\n", &[]).unwrap_err();
        assert_eq!((fault.line, fault.source.as_str()), (4, "conections = 3"));
    }

    #[test]
    fn a_wrong_override_says_what_is_wrong() {
        for (typed, said) in [("name", "KEY=VALUE"), ("game.speed=1", "`speed`"), ("game.walk_cost=-1", "-1")] {
            let error = typed.parse::<Override>().unwrap_err();
            assert!(error.contains(said), "{typed}: {error}");
        }
    }
}
