//! Someone who plays by ordinary commands, at a person's pace. The world is read only for what a prompt would show.

use runehold::Stage;
use runehold_formats::Source;
use runehold_session::{Control, SessionId};
use runehold_world::Span;

/// To read a reply, and type the next line.
const PAUSE: Span = Span::seconds(3);
const FOES: &[&str] = &[
    "rat",
    "wasp",
    "scarecrow",
    "crayfish",
    "leech",
    "bog",
    "adder",
    "frog",
    "smuggler",
    "wisp",
    "heron",
    "porter",
    "monk",
    "crab",
    "knight",
];

pub struct Newcomer {
    pub stage: Stage,
    session: SessionId,
    class: &'static str,
}

impl Newcomer {
    pub fn create(class: &'static str) -> Self {
        let mut stage = Stage::of(Source::Path(concat!(env!("CARGO_MANIFEST_DIR"), "/starter").into()));
        let session = stage.connect();
        let mut ana = Self { stage, session, class };
        for answer in ["Ana", "yes", "a long secret", "a long secret", "human", "female", class, "good"] {
            ana.types(answer);
        }
        ana
    }

    pub fn types(&mut self, line: &str) -> String {
        self.stage.send(self.session, line);
        println!("> {line}");
        self.waits(PAUSE)
    }

    pub fn expects(&mut self, line: &str, wanted: &str) {
        let reply = self.types(line);
        assert!(reply.contains(wanted), "{line:?} did not give {wanted:?}, but:\n{reply}");
    }

    pub fn waits(&mut self, span: Span) -> String {
        self.stage.advance(span);
        let heard = self.stage.heard(self.session);
        print!("{heard}");
        for mishap in ["You have been killed", "You know no spell"] {
            assert!(!heard.contains(mishap), "{heard}");
        }
        heard
    }

    /// Takes a step for each letter.
    pub fn walks(&mut self, route: &str) {
        for step in route.chars() {
            if self.number("ana.moves") < 10 {
                self.rests();
            }
            self.expects(&step.to_string(), "Exits");
        }
    }

    /// As [`Self::walks`], fighting what there is in each room.
    pub fn hunts(&mut self, route: &str) {
        for step in route.chars() {
            self.walks(&step.to_string());
            for foe in FOES {
                while self.holds(&format!("ana:find('{foe}') and ana:find('{foe}').kind == 'mob'")) {
                    self.fights(foe, "");
                }
            }
        }
    }

    /// Fights to the end, giving `answer` to each warning of a flood. Returns all that was heard.
    pub fn fights(&mut self, foe: &str, answer: &str) -> String {
        if self.holds("ana.hp < ana.max_hp * 0.75 or ana.mana < ana.max_mana * 0.5") {
            self.rests();
        }
        let opening = if self.class == "thief" { "backstab" } else { "kill" };
        let mut heard = self.types(&format!("{opening} {foe}"));
        if self.holds(&format!("not ana.opponent and ana:find('{foe}') and ana:find('{foe}').kind == 'mob'")) {
            heard += &self.types(&format!("kill {foe}"));
        }
        let mut last = heard.clone();
        while self.holds("ana.opponent") {
            let class = self.class;
            last = match class {
                _ if last.contains("draws back") => self.types(answer),
                _ if self.holds("ana.hp < ana.max_hp / 3 and ana:find('cordial')") => self.types("quaff cordial"),
                "mage" if self.number("ana.mana") >= 50 => self.types("cast magic"),
                "cleric" if self.number("ana.mana") >= 50 => self.types("cast cause"),
                _ => self.waits(PAUSE),
            };
            heard += &last;
        }
        heard
    }

    pub fn rests(&mut self) {
        let mut heard = self.types("rest");
        for _ in 0..100 {
            if heard.contains("fully rested") {
                return drop(self.types("stand"));
            }
            heard = self.waits(PAUSE);
        }
        panic!("resting did not end");
    }

    /// Spends what the last levels brought.
    pub fn studies(&mut self) {
        let skills: &[&str] = match self.class {
            "mage" => &["magic missile", "dagger", "aegis"],
            "cleric" => &["cause light", "mace", "aegis"],
            "thief" => &["dodge", "dagger", "backstab"],
            _ => &["parry", "sword", "enhanced damage", "second attack"],
        };
        for skill in skills {
            for _ in 0..2 {
                self.types(&format!("practice {skill}"));
            }
        }
        for _ in 0..self.number("ana.trains") {
            self.types("train hp");
        }
    }

    pub fn number(&mut self, expression: &str) -> i64 {
        let code = format!("local ana = world.player('Ana') return {expression}");
        self.stage.control(Control::Eval { code }).unwrap().trim().parse().unwrap()
    }

    fn holds(&mut self, condition: &str) -> bool {
        self.number(&format!("if {condition} then 1 else 0")) == 1
    }
}
