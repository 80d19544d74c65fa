//! `Char.Afflictions` and `Char.Defences`: what `affects` lists, by name.

use super::Outbox;
use crate::commands::abilities::modifier_words;
use runehold_rules::effects;
use runehold_world::{EffectName, Entity, Id, Map, Name, Time, World};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Known([Option<Map<EffectName, Entry>>; 2]);

#[derive(PartialEq)]
struct Entry {
    gives: Vec<String>,
    /// When its last instance ends. Unlike the time left, that is no news as the clock runs.
    ends: Option<Time>,
}

impl Known {
    pub fn refresh(&mut self, world: &World, who: Id, out: &mut Outbox) {
        for (known, (module, harmful)) in self.0.iter_mut().zip([("Char.Afflictions", true), ("Char.Defences", false)])
        {
            let now = entries(world, who, harmful);
            let describe = |(&name, entry): (&EffectName, &Entry)| {
                let seconds = entry.ends.map(|ends| (ends - world.now()).0.div_ceil(1000));
                let mut body = json!({ "name": label(name), "desc": entry.gives.join(", "), "seconds": seconds });
                if harmful {
                    body["cure"] = "".into();
                }
                body
            };
            if let Some(known) = known {
                let gone =
                    Vec::from_iter(known.keys().filter(|&name| !now.contains_key(name)).map(|&name| label(name)));
                if !gone.is_empty() {
                    out.send(&format!("{module}.Remove"), &gone);
                }
                for news in now.iter().filter(|&(name, entry)| known.get(name) != Some(entry)) {
                    out.send(&format!("{module}.Add"), &describe(news));
                }
            } else {
                out.send(&format!("{module}.List"), &Value::from_iter(now.iter().map(describe)));
            }
            *known = Some(now);
        }
    }
}

fn label(name: EffectName) -> String {
    name.as_str().replace('_', " ")
}

fn entries(world: &World, who: Id, harmful: bool) -> Map<EffectName, Entry> {
    let (mut entries, runs) = (Map::default(), !world.get(who).is_some_and(Entity::is_frozen));
    for (id, effect, rule) in effects::on(world, who).filter(|(.., rule)| !rule.hidden && rule.harmful == harmful) {
        let ends = effects::time_left(world, id).filter(|_| runs).map(|left| world.now() + left);
        let entry = entries.entry(effect.definition).or_insert(Entry { gives: Vec::new(), ends });
        entry.ends = entry.ends.zip(ends).map(|(one, other)| one.max(other));
        entry.gives.extend(rule.modifiers.iter().chain(&effect.modifiers).map(|&given| modifier_words(world, given)));
    }
    entries
}
