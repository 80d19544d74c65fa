//! Modifiers as scripts write them: `modifiers = { dex = -2 }`, `flags = { "flying" }` and so on.

use crate::api::arguments::{Fields, List, Named, Shape, Whole, defined};
use crate::fault::{fail, hint};
use mlua::{IntoLua, Lua, Result, Table, Value};
use runehold_world::{Flags, Modifier, Name, Ruleset};

pub const MODIFIERS: (&str, &str) =
    ("modifiers: { [string]: number }?", "Amounts added to stats, such as `{ dex = -2 }`.");
pub const SKILLS: (&str, &str) = ("skills: { [string]: number }?", "Amounts added to skills.");
pub const FLAGS: (&str, &str) =
    ("flags: { string }?", "Affects such as `flying`; on an item, item and weapon flags too.");
pub const IMMUNE: (&str, &str) = ("immune: { string }?", "Kinds of harm that do nothing.");
pub const RESISTANT: (&str, &str) = ("resistant: { string }?", "Kinds of harm that do less.");
pub const VULNERABLE: (&str, &str) = ("vulnerable: { string }?", "Kinds of harm that do more.");
pub const GRANTS: Shape = Shape { name: "Grants", fields: &[MODIFIERS, SKILLS, FLAGS, IMMUNE, RESISTANT, VULNERABLE] };

/// By name, since what a name means may be defined by a later file.
pub struct Grants {
    stats: Named<Whole>,
    skills: Named<Whole>,
    flags: List<String>,
    harms: [List<String>; 3],
}

impl Grants {
    pub fn read(fields: &Fields) -> Result<Self> {
        Ok(Self {
            stats: fields.or_default("modifiers")?,
            skills: fields.or_default("skills")?,
            flags: fields.or_default("flags")?,
            harms: [fields.or_default("immune")?, fields.or_default("resistant")?, fields.or_default("vulnerable")?],
        })
    }

    pub fn resolve(&self, ruleset: &Ruleset) -> Result<Vec<Modifier>> {
        let (names, mut all) = (&ruleset.names, Vec::new());
        for &(ref name, Whole(amount)) in &self.stats.0 {
            let as_skill =
                |error| defined(&ruleset.skill, name).map(|skill| Modifier::Skill(skill, amount)).or(Err(error));
            all.push(defined(&ruleset.stat, name).map(|stat| Modifier::Stat(stat, amount)).or_else(as_skill)?);
        }
        for (name, Whole(amount)) in &self.skills.0 {
            all.push(Modifier::Skill(defined(&ruleset.skill, name)?, *amount));
        }
        for name in &self.flags.0 {
            let of_item = || among(&names.item_flags, name).map(Modifier::ItemFlag);
            let of_weapon = || among(&names.weapon_flags, name).map(Modifier::WeaponFlag);
            let flag = among(&names.affects, name).map(Modifier::Flag).or_else(of_item).or_else(of_weapon);
            all.push(flag.map_or_else(|| unknown("flag", name, &names.affects), Ok)?);
        }
        for (list, modifier) in self.harms.iter().zip([Modifier::Immune, Modifier::Resistant, Modifier::Vulnerable]) {
            for name in &list.0 {
                all.push(modifier(among(&names.harms, name).map_or_else(|| unknown("harm", name, &names.harms), Ok)?));
            }
        }
        Ok(all)
    }
}

pub fn among<N: Name>(declared: &Flags<N>, text: &str) -> Option<N> {
    N::find(text).filter(|&name| declared.has(name))
}

pub fn unknown<T, N: Name>(kind: &str, text: &str, declared: &Flags<N>) -> Result<T> {
    fail(format_args!("no {kind} is named '{text}'{}", hint(text, declared.iter().map(Name::as_str))))
}

/// Modifiers, for a script to read in the form that it would write them.
pub struct Granted(pub Vec<Modifier>);

impl IntoLua for Granted {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let all = lua.create_table()?;
        for (signature, _) in GRANTS.fields {
            all.set(crate::api::name_in(signature), lua.create_table()?)?;
        }
        for modifier in self.0 {
            let (field, name, amount) = match modifier {
                Modifier::Stat(stat, amount) => ("modifiers", stat.as_str(), Some(amount)),
                Modifier::Skill(skill, amount) => ("skills", skill.as_str(), Some(amount)),
                Modifier::Flag(flag) => ("flags", flag.as_str(), None),
                Modifier::ItemFlag(flag) => ("flags", flag.as_str(), None),
                Modifier::WeaponFlag(flag) => ("flags", flag.as_str(), None),
                Modifier::Immune(harm) => ("immune", harm.as_str(), None),
                Modifier::Resistant(harm) => ("resistant", harm.as_str(), None),
                Modifier::Vulnerable(harm) => ("vulnerable", harm.as_str(), None),
            };
            let table: Table = all.get(field)?;
            match amount {
                Some(amount) => table.set(name, table.get::<Option<f64>>(name)?.unwrap_or(0.0) + f64::from(amount))?,
                None => table.push(name)?,
            }
        }
        all.into_lua(lua)
    }
}
