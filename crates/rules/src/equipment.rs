//! Wearing and wielding. The four operations are actions from a character to an item that it holds.

use crate::effects::{self, Ending};
use crate::{Action, Error, Host, Refusal, perform, stats};
use runehold_world::ruleset::SlotRule;
use runehold_world::template::{Forbid, Usage, Way};
use runehold_world::{ActionClass, Grip, Id, Item, ItemFlag, Name, Slot, WeaponFlag, World};

/// How an operation came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ok,
    Already,
    /// An `either` item is primed the other way.
    Conflict,
    Forbidden,
    NoHands,
    NoSlot,
    /// Of the item, for this character.
    TooSmall,
    TooLarge,
    /// It is not a character with an item that it holds.
    Error,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        const WORDS: [&str; 9] =
            ["ok", "already", "conflict", "forbidden", "no_hands", "no_slot", "too_small", "too_large", "error"];
        WORDS[self as usize]
    }
}

impl From<Verdict> for Refusal {
    fn from(verdict: Verdict) -> Self {
        Self { message: String::new(), verdict }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation {
    pub way: Way,
    /// Otherwise the item comes off.
    pub on: bool,
}

const OPERATIONS: [(ActionClass, Operation); 4] = [
    (ActionClass::WEAR, Operation { way: Way::Wear, on: true }),
    (ActionClass::UNWEAR, Operation { way: Way::Wear, on: false }),
    (ActionClass::WIELD, Operation { way: Way::Wield, on: true }),
    (ActionClass::UNWIELD, Operation { way: Way::Wield, on: false }),
];

impl Operation {
    pub fn of(class: ActionClass) -> Option<Self> {
        OPERATIONS.iter().find(|(other, _)| *other == class).map(|&(_, operation)| operation)
    }

    /// Its details may be `silent`; `idle`, so that the item does not count as a weapon or armour; and `slot`.
    pub fn action(self, who: Id, item: Id) -> Action {
        Action::new(OPERATIONS[2 * self.way as usize + usize::from(!self.on)].0, who, item)
    }
}

/// Performs one of the four, giving its verdict and the refusal's own message, if it had one.
pub fn operate<G: Host>(game: &mut G, action: &Action) -> Result<(Verdict, Option<String>), Error> {
    Ok(perform(game, action)?.refusal.map_or((Verdict::Ok, None), |Refusal { verdict, message }| {
        (verdict, Some(message).filter(|message| !message.is_empty()))
    }))
}

/// Whether a hook refuses an operation, asked before anything is taken off to make room for it.
pub fn sound_out<G: Host>(game: &mut G, action: &Action) -> Result<(), Refusal> {
    crate::perform::carry_out(game, action, None).ok().and_then(|outcome| outcome.refusal).map_or(Ok(()), Err)
}

/// What a character wears or wields.
pub fn primed(world: &World, who: Id) -> impl Iterator<Item = (Id, &Item)> {
    let ids = world.character(who).map_or(&[][..], |character| character.primed());
    ids.iter().filter_map(|&id| Some((id, world.item(id)?)))
}

pub fn in_slot(world: &World, who: Id, slot: Slot) -> Option<Id> {
    primed(world, who).find(|(_, item)| item.grips().any(|(_, grip)| grip.slot == Some(slot))).map(|(id, _)| id)
}

/// The weapon that a character fights with.
pub fn weapon(world: &World, who: Id) -> Option<Id> {
    let counts = |item: &Item| item.weapon.is_some() && item.grip(Way::Wield).is_some_and(|grip| !grip.idle);
    primed(world, who).find(|(_, item)| counts(item)).map(|(id, _)| id)
}

/// The slots of the first kind that takes an item. With none, the item needs no slot.
pub fn slots<'a>(world: &'a World, item: &'a Item, way: Way) -> impl Iterator<Item = (Slot, &'a SlotRule)> {
    let takes = move |rule: &SlotRule| {
        rule.way == way && (rule.item_type == Some(item.r#type) || rule.wear.is_some_and(|flag| item.wear.has(flag)))
    };
    let all = &world.ruleset().slot;
    let kind = all.values().find(|rule| takes(rule)).map(|rule| (rule.wear, rule.item_type));
    all.iter()
        .filter(move |(_, rule)| takes(rule) && Some((rule.wear, rule.item_type)) == kind)
        .map(|(&slot, rule)| (slot, rule))
}

fn hands_for(world: &World, who: Id, id: Id, way: Way, slot: Option<Slot>) -> u32 {
    let Some((item, character)) = world.item(id).zip(world.character(who)) else { return 0 };
    let slot = slot.and_then(|slot| world.ruleset().slot.get(&slot));
    let usual = || {
        let is_big =
            slot.and_then(|slot| slot.one_handed_from).is_some_and(|size| stats::size(world, character) >= size);
        let second = way == Way::Wield && !is_big && stats::weapon_is(world, id, WeaponFlag::TWOHANDS);
        slot.map_or(u8::from(way == Way::Wield && item.weapon.is_some()), |slot| slot.hands) + u8::from(second)
    };
    item.hands.unwrap_or_else(usual).into()
}

/// An item that is both worn and wielded takes its hands once.
fn hands_taken(world: &World, who: Id, id: Id, item: &Item) -> u32 {
    item.grips().map(|(way, grip)| hands_for(world, who, id, way, grip.slot)).max().unwrap_or(0)
}

/// The slot that priming would use: the one asked for, else a free one, else the first.
fn slot_for(world: &World, action: &Action, who: Id, item: &Item, way: Way) -> Option<Slot> {
    let all = || slots(world, item, way).map(|(slot, _)| slot);
    let asked = action
        .detail("slot")
        .as_text()
        .and_then(Slot::find)
        .filter(|&asked| action.forced || all().any(|slot| slot == asked));
    asked.or_else(|| all().find(|&slot| in_slot(world, who, slot).is_none())).or_else(|| all().next())
}

fn parties<'a>(world: &'a World, action: &Action) -> Result<(Operation, Id, &'a Item), Verdict> {
    let who = action.origin.filter(|&who| world.character(who).is_some() && world.location(action.target) == Some(who));
    let parties = Operation::of(action.class).zip(who).zip(world.item(action.target));
    parties.map(|((operation, who), item)| (operation, who, item)).ok_or(Verdict::Error)
}

/// The character's part of the built-in rule: whether the operation makes sense, and whether the item fits.
pub fn check_bearer(world: &World, action: &Action) -> Result<(), Refusal> {
    let (Operation { way, on }, who, item) = parties(world, action)?;
    if item.grip(way).is_some() == on {
        return Err(Verdict::Already.into());
    }
    if !on {
        return Ok(());
    }
    match (item.usage(), way) {
        (Usage::Wear, Way::Wield) | (Usage::Wield, Way::Wear) => return Err(Verdict::Forbidden.into()),
        (Usage::Either, _) if item.is_primed() => return Err(Verdict::Conflict.into()),
        _ => {}
    }
    let character = world.character(who).ok_or(Verdict::Error)?;
    match item.size.map_or(0, |size| size as i32 - stats::size(world, character) as i32) {
        ..-1 => Err(Verdict::TooSmall.into()),
        2.. => Err(Verdict::TooLarge.into()),
        _ => Ok(()),
    }
}

/// Whether the character has the hands and the slot to prime an item, once `leaving` have come off.
pub fn check_room(world: &World, action: &Action, leaving: &[Id]) -> Result<(), Refusal> {
    let (Operation { way, on: true }, who, item) = parties(world, action)? else { return Ok(()) };
    let slot = slot_for(world, action, who, item, way);
    let staying = || primed(world, who).filter(|(id, _)| !leaving.contains(id));
    let busy: u32 = staying().map(|(id, item)| hands_taken(world, who, id, item)).sum();
    let more =
        hands_for(world, who, action.target, way, slot).saturating_sub(hands_taken(world, who, action.target, item));
    let hands = world.character(who).and_then(|character| stats::race(world, character)).map_or(2, |race| race.hands);
    if more > 0 && busy + more > hands.into() {
        return Err(Verdict::NoHands.into());
    }
    match slot.and_then(|slot| in_slot(world, who, slot)) {
        Some(filling) if !leaving.contains(&filling) => Err(Verdict::NoSlot.into()),
        _ => Ok(()),
    }
}

/// The item's part of the built-in rule.
pub fn check_item(world: &World, action: &Action) -> Result<(), Refusal> {
    let (Operation { way, on }, _, item) = parties(world, action)?;
    let manner = item.manner(way);
    match if on { &manner.forbid_on } else { &manner.forbid_off } {
        Forbid::Saying(message) => Err(message.as_str().into()),
        Forbid::Plainly(true) => Err(Verdict::Forbidden.into()),
        Forbid::Plainly(false) if !on && stats::item_is(world, action.target, ItemFlag::NOREMOVE) => {
            Err(Verdict::Forbidden.into())
        }
        Forbid::Plainly(false) => Ok(()),
    }
}

/// Primes or unprimes the item.
pub fn apply<G: Host>(game: &mut G, action: &Action) {
    let world = game.world_mut();
    let Ok((Operation { way, on }, who, item)) = parties(world, action) else { return };
    let slot = slot_for(world, action, who, item, way);
    let grip = on.then(|| Grip { slot, since: world.next_serial(), idle: action.detail("idle").is_true() });
    world.set_grip(action.target, way, grip);
    release(game, who, action.target);
}

/// Ends what was bound to an item, if it is no longer primed.
fn release<G: Host>(game: &mut G, who: Id, id: Id) {
    if !game.world().item(id).is_some_and(Item::is_primed) {
        effects::end_where(game, who, Ending::Removal, |effect, _| effect.bound_to == Some(id));
    }
}

/// Unprimes an item that is leaving its bearer. Nobody can refuse, and all who would have been asked are told.
pub(crate) fn strip<G: Host>(game: &mut G, id: Id) {
    let Some(who) = game.world().location(id).filter(|_| game.world().item(id).is_some_and(Item::is_primed)) else {
        return;
    };
    for way in Way::BOTH {
        if game.world().location(id) == Some(who) && game.world().item(id).is_some_and(|item| item.grip(way).is_some())
        {
            let action = Action { forced: true, ..Operation { way, on: false }.action(who, id).with("silent", true) };
            // Too deep to tell anyone, or put straight back on by a hook, it comes off below all the same.
            perform(game, &action).ok();
        }
    }
    if game.world().location(id) == Some(who) {
        Way::BOTH.into_iter().for_each(|way| game.world_mut().set_grip(id, way, None));
        release(game, who, id);
    }
}
