//! ROM gives every item five values, whose meaning depends on its type. This turns them into an item's typed
//! parts and back. Whatever the parts cannot hold is kept in `extra`, as `value0` to `value4`.

use super::tables::{ATTACKS, DOOR_FLAGS, FURNITURE_FLAGS, LIQUIDS, Numbers, PORTAL_FLAGS, SKILLS};
use super::tables::{WEAPON_CLASSES, WEAPON_FLAGS};
use runehold_world::template::*;
use runehold_world::{Dice, DoorFlag, ItemType, Name, Skill};

const EXTRA_KEYS: [&str; 5] = ["value0", "value1", "value2", "value3", "value4"];

const CLOSEABLE: i64 = 1;
const CONTAINER_PICKPROOF: i64 = 2;
const CONTAINER_CLOSED: i64 = 4;
const CONTAINER_SURFACE: i64 = 16;
const PORTAL_CLOSED: i64 = 2;

/// A weapon class, attack, liquid or spell is given by name, or by its index in ROM's table. No spell is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemValue {
    Number(i64),
    Name(&'static str),
}

/// Item types whose values mean the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Light,
    Potion,
    Wand,
    Weapon,
    Armour,
    Furniture,
    Container,
    Corpse,
    Drink,
    Food,
    Money,
    Portal,
    Plain,
}

impl Kind {
    pub(super) fn of(item_type: ItemType) -> Self {
        match item_type.as_str() {
            "light" => Self::Light,
            "potion" | "pill" | "scroll" => Self::Potion,
            "wand" | "staff" => Self::Wand,
            "weapon" => Self::Weapon,
            "armor" => Self::Armour,
            "furniture" => Self::Furniture,
            "container" => Self::Container,
            "npc_corpse" | "pc_corpse" => Self::Corpse,
            "drink" | "fountain" => Self::Drink,
            "food" => Self::Food,
            "money" => Self::Money,
            "portal" => Self::Portal,
            _ => Self::Plain,
        }
    }

    pub(super) fn spell_places(self) -> std::ops::Range<usize> {
        match self {
            Self::Potion => 1..5,
            Self::Wand => 3..4,
            _ => 0..0,
        }
    }
}

impl ItemValue {
    pub fn of(name: impl Name) -> Self {
        Self::Name(name.as_str())
    }

    pub fn number(self) -> i64 {
        if let Self::Number(number) = self { number } else { 0 }
    }

    fn name<N: Name>(self, table: &Numbers<N>) -> N {
        match self {
            Self::Number(number) => table.name(number),
            Self::Name(name) => N::new(name),
        }
    }

    fn spell(self) -> Option<Skill> {
        (!matches!(self, Self::Number(..=0) | Self::Name("" | "reserved"))).then(|| self.name(&SKILLS))
    }
}

/// An item's five values. To change one, as a player file may, take these, change it and [`set_item_values`].
pub fn item_values(item: &ItemTemplate) -> [ItemValue; 5] {
    let mut values = from_parts(item, Kind::of(item.r#type));
    for (value, key) in values.iter_mut().zip(EXTRA_KEYS) {
        if let Some(kept) = item.extra.get(key) {
            *value = kept.parse().map_or_else(|_| ItemValue::of(Skill::new(kept)), ItemValue::Number);
        }
    }
    values
}

/// An item's five values as ROM holds them in memory, with a number for each name.
pub fn item_numbers(item: &ItemTemplate) -> [i64; 5] {
    let (kind, values) = (Kind::of(item.r#type), item_values(item));
    std::array::from_fn(|place| {
        let number = match (kind, values[place]) {
            (_, ItemValue::Number(number)) => Some(number),
            (Kind::Weapon, value) if place == 0 => WEAPON_CLASSES.number(value.name(&WEAPON_CLASSES)),
            (Kind::Weapon, value) => ATTACKS.number(value.name(&ATTACKS)),
            (Kind::Drink, value) => LIQUIDS.number(value.name(&LIQUIDS)),
            (_, value) => SKILLS.number(value.name(&SKILLS)),
        };
        number.unwrap_or(-1)
    })
}

/// Gives an item the parts that its type has in ROM, in place of any that it had.
pub fn set_item_values(item: &mut ItemTemplate, values: [ItemValue; 5]) {
    let kind = Kind::of(item.r#type);
    let values = spelt_one_way(values, kind);
    set_parts(item, kind, values);
    for ((given, held), key) in values.into_iter().zip(from_parts(item, kind)).zip(EXTRA_KEYS) {
        match given {
            _ if given == held => item.extra.shift_remove(key),
            ItemValue::Number(number) => item.extra.insert(key.to_owned(), number.to_string()),
            ItemValue::Name(name) => item.extra.insert(key.to_owned(), name.to_owned()),
        };
    }
}

/// Values that mean the same become the same, so that only a real remainder is kept as extra.
fn spelt_one_way(mut values: [ItemValue; 5], kind: Kind) -> [ItemValue; 5] {
    use ItemValue::Number;
    match kind {
        Kind::Light if values[2] == Number(999) => values[2] = Number(-1),
        Kind::Container if values[2] == Number(-1) => values[2] = Number(0),
        Kind::Drink => values[2] = ItemValue::of(values[2].name(&LIQUIDS)),
        Kind::Weapon => {
            values[0] = ItemValue::of(values[0].name(&WEAPON_CLASSES));
            values[3] = ItemValue::of(values[3].name(&ATTACKS));
        }
        _ => {}
    }
    for value in &mut values[kind.spell_places()] {
        *value = value.spell().map_or(Number(0), ItemValue::of);
    }
    values
}

fn set_parts(item: &mut ItemTemplate, kind: Kind, values: [ItemValue; 5]) {
    let wide = values.map(ItemValue::number);
    let [first, second, third, fourth, fifth] = wide.map(|value| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    let spells = || values[kind.spell_places()].iter().filter_map(|value| value.spell()).collect();

    item.light = (kind == Kind::Light).then(|| Light { hours: (third >= 0).then_some(third) });
    item.magic = match kind {
        Kind::Potion => Some(Magic { level: first, spells: spells(), ..Magic::default() }),
        Kind::Wand => Some(Magic { level: first, most_charges: second, charges: third, spells: spells() }),
        _ => None,
    };
    item.weapon = (kind == Kind::Weapon).then(|| Weapon {
        class: values[0].name(&WEAPON_CLASSES),
        damage: Dice { count: second, sides: third, bonus: 0 },
        attack: values[3].name(&ATTACKS),
        flags: WEAPON_FLAGS.flags(wide[4]),
    });
    item.armour =
        (kind == Kind::Armour).then_some(Armour { pierce: first, bash: second, slash: third, exotic: fourth });
    item.furniture = (kind == Kind::Furniture).then(|| Furniture {
        people: first,
        capacity: second,
        flags: FURNITURE_FLAGS.flags(wide[2]),
        heal_rate: fourth,
        mana_rate: fifth,
    });
    let surface = wide[1] & CONTAINER_SURFACE != 0;
    item.container = match kind {
        Kind::Container => Some(Container { capacity: first, heaviest: Some(fourth), burden: fifth, surface }),
        Kind::Corpse => Some(Container::default()),
        _ => None,
    };
    item.drink = (kind == Kind::Drink).then(|| Drink {
        capacity: first,
        amount: second,
        liquid: values[2].name(&LIQUIDS),
        poisoned: fourth != 0,
    });
    item.food = (kind == Kind::Food).then_some(Food { fills: first, feeds: second, poisoned: fourth != 0 });
    item.money = (kind == Kind::Money).then_some(Money { silver: wide[0], gold: wide[1] });
    item.portal = (kind == Kind::Portal).then(|| Portal {
        charges: (first != 0).then_some(first.max(0)),
        flags: PORTAL_FLAGS.flags(wide[2]),
        to: vnum(wide[3]),
    });
    item.lid = match kind {
        _ if wide[1] & CLOSEABLE == 0 => None,
        Kind::Container => Some(Door {
            state: lid_state(wide[1], CONTAINER_CLOSED),
            key: vnum(wide[2]),
            flags: (wide[1] & CONTAINER_PICKPROOF != 0).then_some(DoorFlag::PICKPROOF).into_iter().collect(),
        }),
        Kind::Portal => Some(Door {
            state: lid_state(wide[1], PORTAL_CLOSED),
            key: vnum(wide[4]),
            flags: DOOR_FLAGS.flags(wide[1]),
        }),
        _ => None,
    };
}

fn from_parts(item: &ItemTemplate, kind: Kind) -> [ItemValue; 5] {
    let mut values = numbers_from_parts(item, kind).unwrap_or_default().map(ItemValue::Number);
    if let (Kind::Weapon, Some(weapon)) = (kind, &item.weapon) {
        (values[0], values[3]) = (ItemValue::of(weapon.class), ItemValue::of(weapon.attack));
    }
    if let (Kind::Drink, Some(drink)) = (kind, &item.drink) {
        values[2] = ItemValue::of(drink.liquid);
    }
    for (value, &spell) in values[kind.spell_places()].iter_mut().zip(item.magic.iter().flat_map(|magic| &magic.spells))
    {
        *value = ItemValue::of(spell);
    }
    values
}

fn numbers_from_parts(item: &ItemTemplate, kind: Kind) -> Option<[i64; 5]> {
    let number = |vnum: Option<Vnum>| vnum.map_or(0, |vnum| i64::from(vnum.0));
    let wide = |values: [i32; 5]| values.map(i64::from);
    let lid = item.lid.as_ref();
    let key = number(lid.and_then(|lid| lid.key));
    Some(match kind {
        Kind::Light => wide([0, 0, item.light.as_ref()?.hours.unwrap_or(-1), 0, 0]),
        Kind::Potion => wide([item.magic.as_ref()?.level, 0, 0, 0, 0]),
        Kind::Wand => item.magic.as_ref().map(|wand| wide([wand.level, wand.most_charges, wand.charges, 0, 0]))?,
        Kind::Weapon => {
            let Weapon { damage, flags, .. } = item.weapon.as_ref()?;
            [0, damage.count.into(), damage.sides.into(), 0, WEAPON_FLAGS.bits(flags)]
        }
        Kind::Armour => item.armour.as_ref().map(|it| wide([it.pierce, it.bash, it.slash, it.exotic, 0]))?,
        Kind::Furniture => {
            let Furniture { people, capacity, ref flags, heal_rate, mana_rate } = *item.furniture.as_ref()?;
            [people.into(), capacity.into(), FURNITURE_FLAGS.bits(flags), heal_rate.into(), mana_rate.into()]
        }
        Kind::Container => {
            let Container { capacity, heaviest, burden, surface } = *item.container.as_ref()?;
            let pickproof = lid.is_some_and(|lid| lid.flags.has(DoorFlag::PICKPROOF));
            let bits = lid_bits(lid, CONTAINER_CLOSED)
                | (i64::from(pickproof) * CONTAINER_PICKPROOF)
                | (i64::from(surface) * CONTAINER_SURFACE);
            [capacity.into(), bits, key, heaviest.unwrap_or(capacity).into(), burden.into()]
        }
        Kind::Drink => item.drink.as_ref().map(|it| wide([it.capacity, it.amount, 0, it.poisoned.into(), 0]))?,
        Kind::Food => item.food.as_ref().map(|food| wide([food.fills, food.feeds, 0, food.poisoned.into(), 0]))?,
        Kind::Money => item.money.as_ref().map(|money| [money.silver, money.gold, 0, 0, 0])?,
        Kind::Portal => {
            let portal = item.portal.as_ref()?;
            // To ROM, 0 is a portal that lasts and -1 one that is spent.
            let charges = portal.charges.map_or(0, |left| if left > 0 { left } else { -1 });
            let bits = lid_bits(lid, PORTAL_CLOSED) | lid.map_or(0, |lid| DOOR_FLAGS.bits(&lid.flags));
            [charges.into(), bits, PORTAL_FLAGS.bits(&portal.flags), number(portal.to), key]
        }
        Kind::Corpse | Kind::Plain => return None,
    })
}

/// In containers and portals alike, the bit for locked follows the bit for closed.
fn lid_state(bits: i64, closed: i64) -> DoorState {
    match (bits & closed != 0, bits & closed << 1 != 0) {
        (true, true) => DoorState::Locked,
        (true, false) => DoorState::Closed,
        (false, _) => DoorState::Open,
    }
}

fn lid_bits(lid: Option<&Door>, closed: i64) -> i64 {
    lid.map_or(0, |lid| match lid.state {
        DoorState::Open => CLOSEABLE,
        DoorState::Closed => CLOSEABLE | closed,
        DoorState::Locked => CLOSEABLE | closed | closed << 1,
    })
}

/// ROM writes 0 or less for none.
pub fn vnum(number: i64) -> Option<Vnum> {
    Vnum::try_from(number).ok().filter(|&vnum| vnum != Vnum::NONE)
}
