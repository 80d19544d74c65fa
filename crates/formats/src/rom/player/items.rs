//! What a player carries. A file gives each item as its differences from a template, after the item that holds it.

use super::affects::{self, Lasting};
use super::{Import, sections::Section};
use crate::rom::tables::{ITEM_FLAGS, ITEM_TYPES, WEAR_FLAGS};
use crate::rom::{Fault, ItemValue, item_values, set_item_values, vnum};
use runehold_world::template::{Container, Detail, Template};
use runehold_world::*;

/// ROM's own limit.
const DEEPEST_NEST: usize = 100;

#[derive(Debug)]
pub(super) struct Belonging {
    sheet: Instance<ItemTemplate>,
    /// The index of the item that it is in.
    holder: Option<usize>,
    slot: Option<Slot>,
    /// It counted toward the saved totals, whether or not it has a slot here.
    was_worn: bool,
    effects: Vec<Lasting>,
    decay: Option<Span>,
}

/// What the worn items added to the totals in the file.
pub(super) fn worn_modifiers(items: &[Belonging]) -> impl Iterator<Item = Modifier> + '_ {
    let worn = items.iter().filter(|item| item.was_worn);
    worn.flat_map(|item| item.sheet.modifiers.iter().copied().chain(affects::all_modifiers(&item.effects)))
}

/// In the order of the file, which ROM shows last first, as Runehold does arrivals.
pub(super) fn install(items: Vec<Belonging>, world: &mut World, owner: Id) {
    let mut ids = Vec::with_capacity(items.len());
    for Belonging { sheet, holder, slot, effects, decay, .. } in items {
        let id = world.create(Item::new(sheet, None), holder.map_or(owner, |index| ids[index]));
        if let Some(way) = slot.and_then(|slot| Some(world.ruleset().slot.get(&slot)?.way)) {
            let grip = Grip { slot, since: world.next_serial(), idle: false };
            world.set_grip(id, way, Some(grip));
        }
        effects.into_iter().for_each(|effect| effect.install(world, id));
        if let Some(decay) = decay {
            world.schedule(id, decay, Event::Routine(Routine::DECAY));
        }
        ids.push(id);
    }
}

/// The vnum that a section starts from, and where it is written.
pub(super) fn vnum_of(section: &mut Section) -> Result<(Vnum, usize), Fault> {
    let field = section.take("Vnum").ok_or_else(|| Fault::new(section.offset, "this section has no `Vnum`"))?;
    let number = vnum(field.number(0)).ok_or_else(|| Fault::new(field.offset, "this is no vnum"))?;
    Ok((number, field.offset))
}

/// An instance that copies its template only if it differs from it.
pub(super) fn instance<T: Template>(template: std::sync::Arc<T>, sheet: T) -> Instance<T> {
    let mut instance = Instance::of(template);
    if *instance != sheet {
        *instance.edit() = sheet;
    }
    instance
}

/// Replaces a text only if the words differ, so that a builder's later edits still reach it.
pub(super) fn retell(text: &mut String, saved: Option<&str>) {
    if let Some(saved) = saved.filter(|saved| saved.trim_end() != text.trim_end()) {
        saved.clone_into(text);
    }
}

impl Import<'_> {
    pub(super) fn belongings(&mut self, sections: Vec<Section>) -> Result<Vec<Belonging>, Fault> {
        let (mut items, mut holders, mut filled) = (Vec::<Belonging>::new(), Vec::new(), Flags::default());
        for mut section in sections {
            let (offset, nest) = section.take("Nest").map_or((0, 0), |field| (field.offset, field.number(0)));
            let nest = usize::try_from(nest).ok().filter(|&nest| nest < DEEPEST_NEST);
            let nest = nest.ok_or_else(|| Fault::new(offset, format!("`Nest` is from 0 to {}", DEEPEST_NEST - 1)))?;
            if nest > holders.len() {
                self.warn(offset, "the file has no container this deep, so the item is kept further out");
            }
            holders.truncate(nest);
            let holder = holders.last().copied();
            holders.push(items.len());
            // Whatever the holder has become, its contents must be within reach.
            if let Some(holder) = holder.map(|index| &mut items[index].sheet).filter(|it| it.container.is_none()) {
                holder.edit().container = Some(Container::default());
            }

            let wear = section.take("Wear").filter(|field| field.number(0) >= 0 && nest == 0);
            let slot = wear.as_ref().and_then(|field| {
                let slot = self.rules.slot.get_index(field.number(0) as usize).map(|(&slot, _)| slot);
                let slot = slot.filter(|&slot| !filled.has(slot));
                if slot.is_none() {
                    let number = field.number(0);
                    self.warn(field.offset, format!("there is no free slot {number}, so the item is carried"));
                }
                slot
            });
            filled.extend(slot);
            items.push(Belonging { holder, slot, was_worn: wear.is_some(), ..self.item(section)? });
        }
        Ok(items)
    }

    fn item(&mut self, mut section: Section) -> Result<Belonging, Fault> {
        let (vnum, offset) = vnum_of(&mut section)?;
        let template = self.content.item(vnum).cloned().unwrap_or_else(|| {
            self.warn(offset, format!("no area has item {vnum}; a stand-in keeps all that the file says of it"));
            stand_in(vnum).into()
        });
        let (mut sheet, usual) = (ItemTemplate::clone(&template), template.clone());

        retell(&mut sheet.keywords, section.text("Name"));
        retell(&mut sheet.name, section.text("ShD"));
        retell(&mut sheet.presence, section.text("Desc").map(str::trim_end));
        sheet.flags = section.wide("ExtF").map_or(sheet.flags, |bits| ITEM_FLAGS.flags(bits));
        sheet.wear = section.wide("WeaF").map_or(sheet.wear, |bits| WEAR_FLAGS.flags(bits));
        sheet.weight = section.number("Wt").unwrap_or(sheet.weight);
        sheet.level = section.number("Lev").unwrap_or(sheet.level);
        sheet.cost = section.wide("Cost").unwrap_or(sheet.cost);
        // ROM saves 0 for an item in perfect condition, and never reads it.
        section.take("Cond");
        let details = section.take_all(&["ExDe"]).into_iter().rev();
        let details = details.map(|it| Detail { keywords: it.text(0).into(), text: it.text(1).into() });
        sheet.details.splice(..0, details);
        self.values(&mut sheet, &mut section);

        if section.take("Enchanted").is_some() {
            sheet.modifiers.clear();
        }
        let (timed, permanent): (Vec<_>, Vec<_>) =
            self.affects(&mut section).into_iter().partition(|lasting| lasting.left.is_some());
        // The saved flags include those that a spell is only lending.
        for lent in affects::all_modifiers(&timed) {
            set_own_flag(&mut sheet, lent, has_own_flag(&usual, lent));
        }
        for modifier in affects::all_modifiers(&permanent) {
            match modifier {
                Modifier::ItemFlag(_) | Modifier::WeaponFlag(_) => set_own_flag(&mut sheet, modifier, true),
                _ => sheet.modifiers.push(modifier),
            }
        }
        let ticks = section.wide("Time").and_then(|ticks| u64::try_from(ticks).ok()).filter(|&ticks| ticks > 0);
        self.keep(section.into_rest(), &mut sheet.extra);
        let (effects, decay) = (self.as_effects(timed), ticks.map(affects::until_tick));
        Ok(Belonging { sheet: instance(template, sheet), holder: None, slot: None, was_worn: false, effects, decay })
    }

    fn values(&mut self, sheet: &mut ItemTemplate, section: &mut Section) {
        let (usual, usual_type) = (item_values(sheet), sheet.r#type);
        sheet.r#type = section.wide("Ityp").map_or(usual_type, |number| ITEM_TYPES.name(number));
        let mut values = usual;
        for field in section.take_all(&["Val", "Vals"]) {
            values.iter_mut().zip(field.numbers()).for_each(|(value, &number)| *value = ItemValue::Number(number));
            // Items saved with four values are older than weapon classes.
            if field.key == "Vals" && sheet.r#type == ItemType::WEAPON && field.number(0) == 0 {
                values[0] = usual[0];
            }
        }
        // Old-style armour has one value for all of the ordinary kinds.
        if section.take("Oldstyle").is_some() && sheet.r#type == ItemType::ARMOR && values[1].number() == 0 {
            (values[1], values[2]) = (values[0], values[0]);
        }
        for field in section.take_all(&["Spell"]) {
            match usize::try_from(field.number(0)).ok().and_then(|place| values.get_mut(place)) {
                Some(value) => *value = ItemValue::of(self.named(field.offset, field.text(0), &self.rules.skill)),
                None => self.keep(vec![field], &mut sheet.extra),
            }
        }
        if values != usual || sheet.r#type != usual_type {
            set_item_values(sheet, values);
        }
    }
}

fn stand_in(vnum: Vnum) -> ItemTemplate {
    ItemTemplate {
        name: format!("a faded relic (item {vnum})"),
        keywords: format!("relic faded {vnum}"),
        presence: "A faded relic of some lost place lies here.".into(),
        wear: vec![WearFlag::TAKE].into(),
        ..ItemTemplate::blank(vnum)
    }
}

fn has_own_flag(sheet: &ItemTemplate, modifier: Modifier) -> bool {
    match modifier {
        Modifier::ItemFlag(flag) => sheet.flags.has(flag),
        Modifier::WeaponFlag(flag) => sheet.weapon.as_ref().is_some_and(|weapon| weapon.flags.has(flag)),
        _ => false,
    }
}

fn set_own_flag(sheet: &mut ItemTemplate, modifier: Modifier, on: bool) {
    match (modifier, &mut sheet.weapon) {
        (Modifier::ItemFlag(flag), _) => sheet.flags.set(flag, on),
        (Modifier::WeaponFlag(flag), Some(weapon)) => weapon.flags.set(flag, on),
        _ => {}
    }
}
