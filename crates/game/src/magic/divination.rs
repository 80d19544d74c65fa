//! Spells that tell the caster something, and one that tells everyone a lie.

use super::facts::level_of;
use super::saves::comes_up;
use super::working::{Flow, Working};
use crate::commands::abilities::{duration, modifier_words};
use crate::scene::is_awake;
use crate::sight::Sight;
use crate::words::{self, counted, first_word, series};
use crate::{Game, Scene, find, listing, naming};
use runehold_rules::{effects, stats};
use runehold_session::Kind;
use runehold_text::escape;
use runehold_world::template::{Armour, Sort};
use runehold_world::*;

impl Working<'_> {
    pub fn identify(&self, game: &mut Game) {
        let Some(item) = game.world.item(self.target) else { return };
        let facts = particulars(&game.world, self.target, item);
        let rows = facts.iter().filter(|(_, fact)| !fact.is_empty()).map(|(label, fact)| listing::row([label, fact]));
        let table =
            listing::table(&["Item", &runehold_text::strip(naming::name(&game.world, self.target))], rows.collect());
        game.reply_table(self.caster, table, "");
    }

    pub fn detect_poison(&self, game: &mut Game) {
        let is_poisoned = game.world.item(self.target).is_some_and(|item| {
            item.food.as_ref().is_some_and(|food| food.poisoned)
                || item.drink.as_ref().is_some_and(|drink| drink.poisoned)
        });
        let is_venomous = is_poisoned || stats::weapon_is(&game.world, self.target, WeaponFlag::POISON);
        self.scene().tell_actor(game, if is_venomous { "$N reeks of poison." } else { "There is no poison in $N." });
    }

    pub fn locate(&self, game: &mut Game) {
        let (world, sight) = (&game.world, Sight::of(&game.world, self.caster));
        let reach = i64::from(self.level) * 2;
        let is_found = |&id: &Id| {
            find::answers_to(world, id, self.words)
                && sight.sees(id)
                && !stats::item_is(world, id, ItemFlag::NOLOCATE)
                && level_of(world, id) <= level_of(world, self.caster)
                && comes_up(world.luck(), reach)
        };
        let row = |id: Id| {
            let bearer = world.outward(id).find(|&holder| world.character(holder).is_some());
            let place = match (bearer, world.room_of(id)) {
                (Some(bearer), _) if sight.sees(bearer) => format!("carried by {}", naming::name(world, bearer)),
                (None, Some(room)) => format!("in {}", naming::name(world, room)),
                _ => "somewhere".into(),
            };
            listing::row([naming::name(world, id), &place])
        };
        let vnums = world.content().templates().items.keys().copied().chain([Vnum::NONE]);
        let found = vnums.flat_map(|vnum| world.instances(Sort::Item, vnum)).filter(is_found).take(reach as usize);
        let table = listing::table(&["Item", "Where"], found.map(row).collect());
        game.reply_table(self.caster, table, "The spell finds nothing by that name.");
    }

    /// Whoever is named hears nothing, and whoever saves is not taken in.
    pub fn ventriloquise(&self, game: &mut Game) -> Flow {
        let (speaker, speech) = first_word(self.words);
        if speech.is_empty() {
            return self.fail(game, "Say who is to speak, and then the words.");
        }
        for hearer in self.company(&game.world) {
            let keywords = game.world.character(hearer).map_or("", Character::keywords);
            if is_awake(&game.world, hearer) && !words::bare(keywords).any(|word| words::same(word, speaker)) {
                let is_wise = Self { target: hearer, ..*self }.is_resisted(game, self.level, Some(Harm::MAGIC));
                let line = if is_wise { "A thrown voice has $T say '$t'" } else { "{6$T says '{7$t{6'" };
                Scene::of(self.caster)
                    .word(&escape(speaker))
                    .typed(speech)
                    .kind(Kind::Channel)
                    .tell_one(game, hearer, line);
            }
        }
        Flow::Continue(())
    }
}

/// Labels and markup. What does not apply is empty.
fn particulars(world: &World, id: Id, item: &Item) -> Vec<(&'static str, String)> {
    fn listed<N: Name>(names: impl Iterator<Item = N>) -> String {
        names.map(Name::as_str).collect::<Vec<_>>().join(", ")
    }
    let names = &world.ruleset().names;
    let gives = |modifiers: &[Modifier]| {
        modifiers.iter().map(|&modifier| modifier_words(world, modifier)).collect::<Vec<_>>().join(", ")
    };
    let mut facts = vec![
        ("Keywords", escape(&item.keywords)),
        ("Type", item.r#type.to_string()),
        ("Level", item.level.to_string()),
        ("Weight", counted(item.weight / 10, "pound")),
        ("Value", format!("{} silver", item.cost)),
        ("Flags", listed(names.item_flags.iter().filter(|&flag| stats::item_is(world, id, flag)))),
    ];
    if let Some(weapon) = &item.weapon {
        let Dice { count, sides, bonus } = weapon.damage;
        let mean = i64::from(count) * (i64::from(sides) + 1) / 2 + i64::from(bonus);
        let bonus = if bonus == 0 { String::new() } else { format!("{bonus:+}") };
        facts.push(("Weapon", format!("{}, {count}d{sides}{bonus} (average {mean})", weapon.class)));
        facts.push((
            "Weapon flags",
            listed(names.weapon_flags.iter().filter(|&flag| stats::weapon_is(world, id, flag))),
        ));
    }
    if let Some(Armour { pierce, bash, slash, exotic }) = item.armour {
        facts.push(("Armour", format!("{pierce} pierce, {bash} bash, {slash} slash, {exotic} magic")));
    }
    if let Some(magic) = &item.magic {
        let spells: Vec<&str> = magic.spells.iter().map(|spell| spell.as_str()).collect();
        facts.push(("Spells", format!("{} at level {}", series(&spells), magic.level)));
        facts.extend(
            matches!(item.r#type, ItemType::WAND | ItemType::STAFF).then(|| ("Charges", magic.charges.to_string())),
        );
    }
    if let Some(drink) = item.drink.as_ref().filter(|drink| drink.amount > 0) {
        facts.push(("Liquid", drink.liquid.to_string()));
    }
    if let Some(container) = &item.container {
        facts.push(("Holds", format!("{}, felt at {}%", counted(container.capacity, "pound"), container.burden)));
        facts.extend(container.heaviest.map(|most| ("Heaviest item", counted(most, "pound"))));
    }
    facts.push(("Gives", gives(&item.modifiers)));
    for (instance, effect, _) in effects::on(world, id).filter(|(.., rule)| !rule.hidden) {
        let left = effects::time_left(world, instance).map(|left| format!(", for {}", duration(left)));
        facts.push((
            "Effect",
            format!("{} ({}){}", effect.definition, gives(&effect.modifiers), left.unwrap_or_default()),
        ));
    }
    facts
}
