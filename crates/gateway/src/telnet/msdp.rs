//! MSDP, made from the GMCP that the world sends, so that the world need know only one of them.

use serde_json::{Map, Value, json};

const NAME: char = '\x01';
const VALUE: char = '\x02';
const TABLE: [char; 2] = ['\x03', '\x04'];
const ARRAY: [char; 2] = ['\x05', '\x06'];

const COMMANDS: [&str; 5] = ["LIST", "REPORT", "RESET", "SEND", "UNREPORT"];
const LISTS: [&str; 6] =
    ["COMMANDS", "LISTS", "CONFIGURABLE_VARIABLES", "REPORTABLE_VARIABLES", "REPORTED_VARIABLES", "SENDABLE_VARIABLES"];

const VITALS: &str = "Char.Vitals";
const STATUS: &str = "Char.Status";
const ROOM: &str = "Room.Info";

/// Each variable, with the package and the key that it comes from. [`derive`] adds the keys in capitals.
const VARIABLES: [(&str, &str, &str); 27] = [
    ("HEALTH", VITALS, "hp"),
    ("HEALTH_MAX", VITALS, "maxhp"),
    ("MANA", VITALS, "mana"),
    ("MANA_MAX", VITALS, "maxmana"),
    ("MOVEMENT", VITALS, "moves"),
    ("MOVEMENT_MAX", VITALS, "maxmoves"),
    ("EXPERIENCE_PERCENT", VITALS, "nl"),
    ("OPPONENT_HEALTH", VITALS, "enemypct"),
    ("OPPONENT_HEALTH_MAX", VITALS, "WHOLE"),
    ("CHARACTER_NAME", STATUS, "name"),
    ("LEVEL", STATUS, "level"),
    ("CLASS", STATUS, "class"),
    ("RACE", STATUS, "race"),
    ("EXPERIENCE", STATUS, "experience"),
    ("EXPERIENCE_TNL", STATUS, "tnl"),
    ("EXPERIENCE_MAX", STATUS, "GOAL"),
    ("ALIGNMENT", STATUS, "align"),
    ("POSITION", STATUS, "pos"),
    ("MONEY", STATUS, "gold"),
    ("SILVER", STATUS, "silver"),
    ("OPPONENT_NAME", STATUS, "enemy"),
    ("ROOM", ROOM, "TABLE"),
    ("ROOM_VNUM", ROOM, "num"),
    ("ROOM_NAME", ROOM, "name"),
    ("AREA_NAME", ROOM, "area"),
    ("ROOM_TERRAIN", ROOM, "environment"),
    ("ROOM_EXITS", ROOM, "exits"),
];

#[derive(Default)]
pub struct Msdp {
    /// Each variable as it would be sent, or empty until the world has given it.
    known: [Box<str>; VARIABLES.len()],
    reported: [bool; VARIABLES.len()],
}

impl Msdp {
    /// Notes what a GMCP message says, and gives the reported variables that it changes.
    pub fn observe(&mut self, package: &str, json: &str) -> String {
        let mut changes = String::new();
        let body = [VITALS, STATUS, ROOM].contains(&package).then(|| serde_json::from_str(json).ok());
        let Some(mut body) = body.flatten() else { return changes };
        derive(package, &mut body);
        for (index, (name, source, key)) in VARIABLES.into_iter().enumerate() {
            let Some(value) = body.get(key).filter(|_| source == package) else { continue };
            let mut variable = String::new();
            write_variable(&mut variable, name, value);
            if variable != *self.known[index] {
                changes += if self.reported[index] { &variable } else { "" };
                self.known[index] = variable.into();
            }
        }
        changes
    }

    /// Obeys a client's commands. However often it is asked, each variable or list is in the answer once.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let (mut variables, mut lists) = ([false; VARIABLES.len()], [false; LISTS.len()]);
        for command in String::from_utf8_lossy(request).split(NAME) {
            let mut words = command.split(char::is_control).filter(|word| !word.is_empty());
            let verb = words.next().unwrap_or_default();
            for word in words {
                let variable = VARIABLES.iter().position(|(name, ..)| *name == word);
                match (verb, variable, LISTS.iter().position(|name| *name == word)) {
                    ("SEND", Some(index), _) => variables[index] = true,
                    ("REPORT", Some(index), _) => (variables[index], self.reported[index]) = (true, true),
                    ("UNREPORT", Some(index), _) => self.reported[index] = false,
                    ("LIST", _, Some(index)) => lists[index] = true,
                    ("RESET", ..) if word.starts_with("REPORT") => self.reported.fill(false),
                    _ => {}
                }
            }
        }
        let mut answer: String = chosen(&self.known, variables).map(AsRef::as_ref).collect::<Vec<&str>>().concat();
        chosen(&LISTS, lists).for_each(|name| write_variable(&mut answer, name, &self.list(name)));
        answer
    }

    fn list(&self, name: &str) -> Value {
        match name {
            "COMMANDS" => COMMANDS[..].into(),
            "LISTS" => LISTS[..].into(),
            "CONFIGURABLE_VARIABLES" => json!([]),
            "REPORTED_VARIABLES" => chosen(&VARIABLES, self.reported).map(|(name, ..)| *name).collect(),
            _ => VARIABLES.iter().map(|(name, ..)| *name).collect(),
        }
    }
}

fn chosen<T, const N: usize>(all: &[T; N], choices: [bool; N]) -> impl Iterator<Item = &T> {
    all.iter().zip(choices).filter_map(|(one, is_chosen)| is_chosen.then_some(one))
}

/// Adds what MSDP has and GMCP does not.
fn derive(package: &str, body: &mut Map<String, Value>) {
    let get = |key: &str| body.get(key).unwrap_or(&Value::Null);
    let (key, value) = match package {
        VITALS => ("WHOLE", 100.into()),
        STATUS => match get("experience").as_i64().zip(get("tnl").as_i64()) {
            Some((earned, needed)) => ("GOAL", earned.saturating_add(needed).into()),
            None => return,
        },
        _ => {
            // They are written "area,x,y,z".
            let mut coords = get("coords").as_str().unwrap_or_default().rsplit(',');
            let [z, y, x] = [(); 3].map(|()| coords.next());
            let table = json!({
                "VNUM": get("num"), "NAME": get("name"), "AREA": get("area"), "COORDS": {"X": x, "Y": y, "Z": z},
                "TERRAIN": get("environment"), "EXITS": get("exits"),
            });
            ("TABLE", table)
        }
    };
    body.insert(key.into(), value);
}

pub fn write_variable(out: &mut String, name: &str, value: &Value) {
    out.push(NAME);
    write_text(out, name);
    write_value(out, value);
}

fn write_value(out: &mut String, value: &Value) {
    out.push(VALUE);
    match value {
        Value::Null => {}
        Value::Bool(is_set) => out.push(if *is_set { '1' } else { '0' }),
        Value::Number(number) => write_text(out, &number.to_string()),
        Value::String(text) => write_text(out, text),
        Value::Array(values) => {
            out.push(ARRAY[0]);
            values.iter().for_each(|value| write_value(out, value));
            out.push(ARRAY[1]);
        }
        Value::Object(entries) => {
            out.push(TABLE[0]);
            entries.iter().for_each(|(name, value)| write_variable(out, name, value));
            out.push(TABLE[1]);
        }
    }
}

fn write_text(out: &mut String, text: &str) {
    out.extend(text.chars().filter(|letter| !letter.is_control()));
}
