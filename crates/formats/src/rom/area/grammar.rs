//! What a dialect's files look like. There is one reader, and a dialect is only this description: which fields
//! stand on each line of a record, and how it differs from ROM 2.4 in what they mean.

use super::fields::{ExitField, ItemField, MobField, RoomField, TraitSet};
use crate::Dialect;

/// The fixed part of a record, line by line.
pub(super) type Lines<Field> = &'static [&'static [Field]];

pub(super) struct Grammar {
    pub dialect: Dialect,
    pub mob: Lines<MobField>,
    pub item: Lines<ItemField>,
    pub style: Style,
    /// The bits that mean what they do in ROM 2.4. Any other is kept under its letter.
    pub shared: SharedBits,
    /// How many of ROM 2.4's wear slots it has.
    pub slots: i64,
}

#[derive(Clone, Copy)]
pub(super) struct SharedBits {
    pub mob: i64,
    pub affects: i64,
    pub item: i64,
    pub wear: i64,
    pub room: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The record gives every number.
    New,
    /// Most numbers follow from the level.
    Old,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Header,
    KeyedHeader,
    Mobs,
    OldMobs,
    Items,
    OldItems,
    Rooms,
    /// Rooms as Envy's editor saves them, with a door's bits in place of its kind.
    EditedRooms,
    Resets,
    Shops,
    Specials,
    Mobprogs,
    Helps,
    Socials,
}

const SECTIONS: [(&str, Section); 16] = [
    ("AREA", Section::Header),
    ("AREADATA", Section::KeyedHeader),
    ("MOBILES", Section::Mobs),
    ("NEWMOBILES", Section::Mobs),
    ("MOBOLD", Section::OldMobs),
    ("OBJECTS", Section::Items),
    ("NEWOBJECTS", Section::Items),
    ("OBJOLD", Section::OldItems),
    ("ROOMS", Section::Rooms),
    ("ROOMDATA", Section::EditedRooms),
    ("RESETS", Section::Resets),
    ("SHOPS", Section::Shops),
    ("SPECIALS", Section::Specials),
    ("MOBPROGS", Section::Mobprogs),
    ("HELPS", Section::Helps),
    ("SOCIALS", Section::Socials),
];

pub(super) const ANATOLIAS_SECTIONS: [&str; 5] = ["#OLIMITS", "#OMPROGS", "#PRACTICERS", "#RESETMESSAGE", "#FLAG"];

impl Section {
    pub fn named(name: &str) -> Option<Self> {
        SECTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, section)| section)
    }
}

impl Grammar {
    pub fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::Auto | Dialect::Rom24 => &ROM_24,
            Dialect::Rot => &ROT,
            Dialect::Anatolia => &ANATOLIA,
            Dialect::Rom23 => &ROM_23,
            Dialect::Merc => &MERC,
            Dialect::Envy => &ENVY,
        }
    }

    /// The dialect whose lines it has.
    pub fn base_name(&self) -> &'static str {
        if self.is_before_rom_24() { self.dialect } else { Dialect::Rom24 }.name()
    }

    pub fn is_before_rom_24(&self) -> bool {
        matches!(self.dialect, Dialect::Rom23 | Dialect::Merc | Dialect::Envy)
    }

    pub fn is_before_rom(&self) -> bool {
        matches!(self.dialect, Dialect::Merc | Dialect::Envy)
    }
}

/// The bits that these letters stand for.
pub(super) const fn bits(letters: &str) -> i64 {
    let (mut bits, mut place) = (0, 0);
    while place < letters.len() {
        bits |= 1 << (letters.as_bytes()[place] - b'A');
        place += 1;
    }
    bits
}

/// Invisibility, sanctuary and the two protections, which RoT moved from the affects to a word of their own.
pub(super) const SHIELDS: i64 = bits("BHNO");

const ALL_BITS: SharedBits = SharedBits { mob: -1, affects: -1, item: -1, wear: -1, room: -1 };

const ROM_24: Grammar =
    Grammar { dialect: Dialect::Rom24, mob: MOB, item: ITEM, style: Style::New, shared: ALL_BITS, slots: 19 };
const ROT: Grammar = Grammar { dialect: Dialect::Rot, ..ROM_24 };
const ANATOLIA: Grammar = Grammar { dialect: Dialect::Anatolia, ..ROM_24 };
const ROM_23: Grammar = Grammar { dialect: Dialect::Rom23, mob: MOB_23, ..ROM_24 };
/// `#MOBOLD` and `#OBJOLD`.
pub(super) const ROM_OLD: Grammar = Grammar { mob: OLD_MOB, item: OLD_ITEM, style: Style::Old, ..ROM_24 };
const MERC: Grammar = Grammar {
    dialect: Dialect::Merc,
    mob: MERC_MOB,
    shared: SharedBits {
        mob: bits("ABCFGHIJK"),
        affects: bits("ABCDEFHIJKMNPQRSTU"),
        item: bits("ABCDEFGHIJKLMN"),
        wear: bits("ABCDEFGHIJKLMNO"),
        room: bits("ACDJKLMN"),
    },
    slots: 18,
    ..ROM_OLD
};
const ENVY: Grammar = Grammar { dialect: Dialect::Envy, mob: ENVY_MOB, item: ENVY_ITEM, ..MERC };

const MOB: Lines<MobField> = {
    use {MobField::*, TraitSet::*};
    &[
        &[Keywords],
        &[Name],
        &[Presence],
        &[Description],
        &[Race],
        &[Bits(Flags), Bits(Affects), Alignment, Group],
        &[Level, Hitroll, HitDice, ManaDice, DamageDice, Attack],
        &[Armour(0), Armour(1), Armour(2), Armour(3)],
        &[Bits(Tactics), Bits(Immune), Bits(Resistant), Bits(Vulnerable)],
        &[StartPosition, UsualPosition, Sex, Wealth],
        &[Bits(Form), Bits(Parts), Size, Material],
    ]
};

/// Other forms of a mob's lines, each after the first field of the line that it replaces. The likelier is first.
pub(super) const OTHER_MOB_LINES: &[(MobField, &[MobField])] = {
    use {MobField::*, TraitSet::*};
    &[
        (Bits(Flags), &[Bits(Flags), Unshielded, Shields, Alignment, Group]),
        (Bits(Flags), &[Bits(Flags), Bits(Affects), Surplus, Alignment, Group]),
        (Bits(Flags), &[Bits(Flags), Surplus, Unshielded, Shields, Alignment, Group]),
        (Bits(Flags), &[Bits(Flags), Surplus, Bits(Affects), Surplus, Alignment, Group]),
        (Level, &[Level, Hitroll, HitDice, DamageDice, Attack]),
        (Armour(0), &[WholeArmour]),
    ]
};

const MOB_23: Lines<MobField> = {
    use {MobField::*, TraitSet::*};
    const FLAGS: &[MobField] = &[Bits(Flags), Bits(Affects), Alignment, Simple];
    &[MOB[0], MOB[1], MOB[2], MOB[3], MOB[4], FLAGS, MOB[6], MOB[7], MOB[8], MOB[9], MOB[10]]
};

macro_rules! old_mob {
    ($($last_line:expr),*) => {{
        use {MobField::*, TraitSet::*};
        &[
            &[Keywords],
            &[Name],
            &[Presence],
            &[Description],
            &[Bits(Flags), Bits(Affects), Alignment, Simple],
            &[Level, Hitroll, Unused, UnusedDice, UnusedDice],
            &[Wealth, Unused],
            &[$($last_line),*],
        ]
    }};
}

const OLD_MOB: Lines<MobField> = old_mob![StartPosition, UsualPosition, Sex];
const MERC_MOB: Lines<MobField> = old_mob![Unused, Unused, Sex];
const ENVY_MOB: Lines<MobField> = old_mob![Unused, Race, Sex];

const ITEM: Lines<ItemField> = {
    use ItemField::*;
    &[
        &[Keywords],
        &[Name],
        &[Presence],
        &[Material],
        &[Type, Flags, Wear],
        &[Value(0), Value(1), Value(2), Value(3), Value(4)],
        &[Level, Weight, Cost, Condition],
    ]
};

pub(super) const OTHER_ITEM_LINES: &[(ItemField, &[ItemField])] = {
    use ItemField::*;
    &[(Type, &[Type, Flags, Surplus, Wear]), (Type, &[BareMaterial, Type, Flags, Wear])]
};

const OLD_ITEM: Lines<ItemField> = {
    use ItemField::*;
    &[ITEM[0], ITEM[1], ITEM[2], &[Action], ITEM[4], &[Value(0), Value(1), Value(2), Value(3)], &[Weight, Cost, Rent]]
};

const ENVY_ITEM: Lines<ItemField> = {
    use ItemField::TextValue;
    const VALUES: &[ItemField] = &[TextValue(0), TextValue(1), TextValue(2), TextValue(3)];
    &[ITEM[0], ITEM[1], ITEM[2], OLD_ITEM[3], ITEM[4], VALUES, OLD_ITEM[6]]
};

pub(super) const ROOM: Lines<RoomField> = {
    use RoomField::*;
    &[&[Name], &[Description], &[AreaNumber, Flags, Sector]]
};

pub(super) const OTHER_ROOM_LINES: &[(RoomField, &[RoomField])] =
    &[(RoomField::AreaNumber, &[RoomField::Flags, RoomField::Sector])];

pub(super) const EXIT: &[ExitField] = &[ExitField::Door, ExitField::Key, ExitField::Destination];
