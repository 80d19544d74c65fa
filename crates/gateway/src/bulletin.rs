//! What the gateway tells strangers on the world's behalf, also while the world restarts: MSSP, files and metrics.

use crate::{Listener, Service};
use runehold_session::Figure;
use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;
use std::time::SystemTime;

pub struct Bulletin {
    pub facts: Vec<(String, String)>,
    pub files: HashMap<String, Rc<str>>,
    pub figures: Vec<Figure>,
    own_facts: Vec<(String, String)>,
    /// In Unix time.
    pub started: u64,
}

impl Bulletin {
    pub fn new(name: &str, listeners: &[Listener]) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let codebase = concat!("Runehold ", env!("CARGO_PKG_VERSION"));
        let mut own = vec![("NAME", name.into()), ("UPTIME", started.to_string()), ("CODEBASE", codebase.into())];
        for Listener { service, address, .. } in listeners {
            let names: &[&str] = match service {
                Service::Telnet => &["PORT"],
                Service::Tls => &["TLS", "SSL"],
                Service::Http | Service::Https => &[],
            };
            own.extend(names.iter().map(|&name| (name, address.port().to_string())));
        }
        let spoken = ["ANSI", "GMCP", "MCCP", "MSDP", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS"];
        own.extend(spoken.map(|name| (name, "1".into())));
        let own_facts = own.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { facts: Vec::new(), files: HashMap::new(), figures: Vec::new(), own_facts, started }
    }

    /// The world's facts, and the gateway's where the world is silent.
    pub fn all_facts(&self, players: usize) -> Vec<(String, String)> {
        let own = self.own_facts.iter().cloned().chain([("PLAYERS".into(), players.to_string())]);
        own.filter(|(name, _)| !self.facts.iter().any(|(given, _)| given == name)).chain(self.facts.clone()).collect()
    }

    /// Prometheus's text format. It refuses a whole page for one bad or repeated name, so those are left out.
    pub fn metrics(&self, own: &[(&str, &str, f64)]) -> String {
        let worlds = self.figures.iter().map(|figure| (figure.name.as_str(), figure.help.as_str(), figure.value));
        let (mut page, mut names) = (String::new(), Vec::new());
        for (name, help, value) in own.iter().copied().chain(worlds) {
            if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') && !names.contains(&name) {
                names.push(name);
                let sort = if name.ends_with("_total") { "counter" } else { "gauge" };
                let (name, help) = (format!("runehold_{name}"), help.replace(['\n', '\\'], " "));
                let _ = writeln!(page, "# HELP {name} {help}\n# TYPE {name} {sort}\n{name} {value}");
            }
        }
        page
    }
}
