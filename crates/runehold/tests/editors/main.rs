//! Building in the game, saving, and reloading, on worlds in folders of their own.

mod building;
mod guards;
mod reloading;
mod saving;

use runehold::Stage;
use runehold_formats::Source;
use runehold_session::{Control, SessionId};
use runehold_world::template::Sort;
use runehold_world::{Area, Id, Vnum};
use std::ops::{Deref, DerefMut};
use std::{fs, path::PathBuf};

const RULES: &str = "[places]\nstart = 1\nrecall = 1\nrevival = 1\n";

const QUAY: &str = r#"# The harbour.
version = 1
name = "The Quay"
builders = ["Bea"]
vnums = [1, 49]
resets = [
    # He never leaves.
    { do = "mob", mob = 1, room = 2, limit = 1 },
    { do = "item", item = 1, room = 1 },
]

# Where newcomers land.
[[room]]
vnum = 1
name = "The Quay"   # Keep it short.
exits.east = { to = 2 }

[[room]]
vnum = 2
name = "The Jetty"
exits.west = { to = 1 }

# Its people.
[[mob]]
vnum = 1
name = "the ferryman"
keywords = "ferryman"
presence = "The ferryman leans on his oar."
traits.flags = ["sentinel"]

[[item]]
vnum = 1
name = "an oar"
keywords = "oar"
presence = "An oar lies here."
wear = ["take"]
cost = 40
"#;

const KEEP: &str = r#"version = 1
name = "The Keep"
vnums = [50, 99]

[[room]]
vnum = 50
name = "The Vault"

[[item]]
vnum = 50
name = "the crown"
keywords = "crown"

[[help]]
keywords = "keep"
text = "It is old."
"#;

/// Ada is an admin, and Bea the builder of the quay.
struct Site {
    stage: Stage,
    folder: tempfile::TempDir,
    ada: SessionId,
    bea: SessionId,
}

impl Site {
    fn new() -> Self {
        Self::with(&[("areas/quay.toml", QUAY), ("areas/keep.toml", KEEP)])
    }

    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files.iter().chain(&[("rules/places.toml", RULES)]) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let mut stage = Stage::of(Source::Path(folder.path().into()));
        let [ada, bea] = [("Ada", "admin"), ("Bea", "builder")].map(|(name, rank)| staff(&mut stage, name, rank, 1));
        Self { stage, folder, ada, bea }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.file(name);
        assert!(text.contains(old), "{text}");
        fs::write(self.path(name), text.replacen(old, new, 1)).unwrap();
    }

    fn area(&self, key: &str) -> Area {
        Area::clone(self.world().content().area(key).unwrap())
    }

    fn only(&self, sort: Sort, vnum: u32) -> Id {
        let all: Vec<Id> = self.world().instances(sort, Vnum(vnum)).collect();
        assert_eq!(all.len(), 1);
        all[0]
    }

    /// Each line is what is typed, then ` => ` and some of the answer.
    #[track_caller]
    fn play(&mut self, who: SessionId, script: &str) {
        for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (typed, expected) = line.split_once(" => ").unwrap_or((line, ""));
            let answer = self.send(who, typed);
            assert!(answer.contains(expected), "`{typed}` was answered, without `{expected}`:\n{answer}");
        }
        assert_eq!(self.world().audit(), [""; 0]);
    }
}

fn staff(stage: &mut Stage, name: &str, rank: &str, room: u32) -> SessionId {
    let session = stage.player(name, room, 10, None, None);
    stage.control(Control::Grant { name: name.into(), rank: rank.into() }).unwrap();
    session
}

impl Deref for Site {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl DerefMut for Site {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}
