//! What a dialect's files look like. There is one reader, and a dialect is only this description: which sections
//! it has, and which fields stand on each line of a record.

use crate::Dialect;

/// The fixed part of a record, line by line.
pub(super) type Lines<Field> = &'static [&'static [Field]];

pub(super) struct Grammar {
    pub name: &'static str,
    pub sections: &'static [(&'static str, Section)],
}

#[derive(Clone, Copy)]
pub(super) enum Section {
    Header,
    KeyedHeader,
    Mobs(Lines<MobField>, Style),
    Items(Lines<ItemField>, Style),
    Rooms(Lines<RoomField>),
    Resets,
    Shops,
    Specials,
    Mobprogs,
    Helps,
    Socials,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The record gives every number.
    New,
    /// Most numbers follow from the level.
    Old,
}

#[derive(Clone, Copy)]
pub(super) enum TraitSet {
    Flags,
    Affects,
    Tactics,
    Immune,
    Resistant,
    Vulnerable,
    Form,
    Parts,
}

#[derive(Clone, Copy)]
pub(super) enum MobField {
    Keywords,
    Name,
    Presence,
    Description,
    Race,
    Bits(TraitSet),
    Alignment,
    Group,
    Level,
    Hitroll,
    HitDice,
    ManaDice,
    DamageDice,
    Attack,
    /// For pierce, bash, slash or exotic, from 0.
    Armour(usize),
    StartPosition,
    UsualPosition,
    Sex,
    Wealth,
    Size,
    Material,
    /// The letter `S`.
    Simple,
    UnusedNumber(&'static str),
    UnusedDice(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum ItemField {
    Keywords,
    Name,
    Presence,
    Material,
    /// Text that only Diku used.
    Action,
    Type,
    Flags,
    Wear,
    Value(usize),
    Level,
    Weight,
    Cost,
    Condition,
    UnusedNumber(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum RoomField {
    Name,
    Description,
    AreaNumber,
    Flags,
    Sector,
}

impl Grammar {
    pub fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::Auto | Dialect::Rom24 => &ROM_24,
        }
    }

    pub fn section(&self, name: &str) -> Option<Section> {
        self.sections.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, section)| section)
    }
}

const ROM_24: Grammar = Grammar {
    name: "ROM 2.4",
    sections: &[
        ("AREA", Section::Header),
        ("AREADATA", Section::KeyedHeader),
        ("MOBILES", Section::Mobs(MOB, Style::New)),
        ("MOBOLD", Section::Mobs(OLD_MOB, Style::Old)),
        ("OBJECTS", Section::Items(ITEM, Style::New)),
        ("OBJOLD", Section::Items(OLD_ITEM, Style::Old)),
        ("ROOMS", Section::Rooms(ROOM)),
        ("RESETS", Section::Resets),
        ("SHOPS", Section::Shops),
        ("SPECIALS", Section::Specials),
        ("MOBPROGS", Section::Mobprogs),
        ("HELPS", Section::Helps),
        ("SOCIALS", Section::Socials),
    ],
};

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

const OLD_MOB: Lines<MobField> = {
    use {MobField::*, TraitSet::*};
    &[
        &[Keywords],
        &[Name],
        &[Presence],
        &[Description],
        &[Bits(Flags), Bits(Affects), Alignment, Simple],
        &[Level, Hitroll, UnusedNumber("the armour class"), UnusedDice("the hit dice"), UnusedDice("the damage dice")],
        &[Wealth, UnusedNumber("the experience")],
        &[StartPosition, UsualPosition, Sex],
    ]
};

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

const OLD_ITEM: Lines<ItemField> = {
    use ItemField::*;
    &[
        &[Keywords],
        &[Name],
        &[Presence],
        &[Action],
        &[Type, Flags, Wear],
        &[Value(0), Value(1), Value(2), Value(3)],
        &[Weight, Cost, UnusedNumber("the rent")],
    ]
};

const ROOM: Lines<RoomField> = {
    use RoomField::*;
    &[&[Name], &[Description], &[AreaNumber, Flags, Sector]]
};
