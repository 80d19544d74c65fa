//! What clients get beyond text: GMCP, maps and screen-reader mode.

mod data;
mod layout;
mod listening;
mod maps;
mod socket;

use runehold::Stage;
use runehold_game::Input;
use runehold_session::{Abilities, Body, SessionId, ToWorld};
use runehold_world::{Id, Vnum};
use serde_json::Value;

const TOWN: &str = include_str!("town.toml");
const RULES: &str = "places = { start = 1, recall = 1, revival = 1 }";
const SCRIPT: &str = r#"
gmcp { name = "Test.Echo", run = function(who: Entity, data: any) who:send_gmcp("Test.Echoed", data) end }
effect { name = "itch", class = "itch", harmful = true, duration = 30 }
effect { name = "doom", class = "doom", hidden = true, duration = 30 }
"#;
const CREATION: [&str; 8] = ["Ana", "yes", "heron", "heron", "human", "female", "warrior", "good"];

fn town() -> Stage {
    Stage::with_files(&[("areas/town.toml", TOWN), ("rules/a.toml", RULES), ("scripts/a.luau", SCRIPT)])
}

fn room(vnum: u32) -> Id {
    Id::of_room(Vnum(vnum))
}

fn take_data(stage: &mut Stage, session: SessionId) {
    stage
        .feed(Input::Gateway(ToWorld::Client { session, abilities: Abilities { data: true, ..Abilities::default() } }));
}

fn player(stage: &mut Stage, name: &str, room: u32) -> SessionId {
    let session = stage.player(name, room, 10, None, None);
    take_data(stage, session);
    session
}

fn ask(stage: &mut Stage, session: SessionId, package: &str, json: &str) {
    stage.feed(Input::Gateway(ToWorld::Data { session, package: package.into(), json: json.into() }));
}

/// The bodies of the packages whose names begin so, oldest first.
fn sent(stage: &Stage, session: SessionId, start: &str) -> Vec<Value> {
    let bodies = stage.messages(session).iter().filter_map(|message| match &message.body {
        Body::Data { package, json } if package.starts_with(start) => Some(serde_json::from_str(json).unwrap()),
        _ => None,
    });
    bodies.collect()
}

fn last(stage: &Stage, session: SessionId, package: &str) -> Value {
    sent(stage, session, package).pop().unwrap_or_else(|| panic!("no {package} was sent"))
}

fn eval(stage: &mut Stage, code: &str) -> Result<String, String> {
    stage.control(runehold_session::Control::Eval { code: code.into() })
}
