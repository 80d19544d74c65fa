//! What ROM's bits and numbers stand for. These are facts of the file format: whether a name means anything in
//! play is for the ruleset to say. In each list, `-` has no name and `_` is a bit that is not kept as a flag.

use runehold_world::*;
use std::sync::OnceLock;

pub static MOB_FLAGS: Bits<MobFlag> = Bits::new(
    "_, sentinel, scavenger, -, -, aggressive, stay_area, wimpy, pet, train, practice, -, -, -, undead, -, \
    cleric, mage, thief, warrior, noalign, nopurge, outdoors, -, indoors, -, healer, gain, update_always, \
    changer",
);
/// A player file's `Act`.
pub static PLAYER_FLAGS: Bits<PlayerFlag> = Bits::new(
    "_, -, autoassist, autoexit, autoloot, autosac, autogold, autosplit, -, -, -, -, -, holylight, -, can_loot, \
    nosummon, nofollow, -, colour, permit, -, log, deny, freeze, thief, killer",
);
/// A player file's `Comm`.
pub static COMM_FLAGS: Bits<PlayerFlag> = Bits::new(
    "quiet, deaf, nowiz, noclangossip, nogossip, noquestion, nomusic, noclan, noquote, shoutsoff, -, compact, \
    brief, prompt, combine, telnet_ga, show_affects, nograts, -, noemote, noshout, notell, nochannels, -, \
    snoop_proof, afk",
);
pub static AFFECTS: Bits<Affect> = Bits::new(
    "blind, invisible, detect_evil, detect_invis, detect_magic, detect_hidden, detect_good, sanctuary, \
    faerie_fire, infrared, curse, -, poison, protect_evil, protect_good, sneak, hide, sleep, charm, flying, \
    pass_door, haste, calm, plague, weaken, dark_vision, berserk, swim, regeneration, slow",
);
pub static TACTICS: Bits<Tactic> = Bits::new(
    "area_attack, backstab, bash, berserk, disarm, dodge, fade, fast, kick, dirt_kick, parry, rescue, tail, trip, \
    crush, assist_all, assist_align, assist_race, assist_players, assist_guard, assist_vnum",
);
pub static HARMS: Bits<Harm> = Bits::new(
    "summon, charm, magic, weapon, bash, pierce, slash, fire, cold, lightning, acid, poison, negative, holy, \
    energy, mental, disease, drowning, light, sound, -, -, -, wood, silver, iron",
);
pub static FORMS: Bits<Form> = Bits::new(
    "edible, poison, magical, instant_decay, other, -, animal, sentient, undead, construct, mist, intangible, \
    biped, centaur, insect, spider, crustacean, worm, blob, -, -, mammal, bird, reptile, snake, dragon, \
    amphibian, fish, cold_blood",
);
pub static PARTS: Bits<Part> = Bits::new(
    "head, arms, legs, heart, brains, guts, hands, feet, fingers, ear, eye, long_tongue, eyestalks, tentacles, \
    fins, wings, tail, -, -, -, claws, fangs, horns, scales, tusks",
);
pub static ROOM_FLAGS: Bits<RoomFlag> = Bits::new(
    "dark, -, no_mob, indoors, -, -, -, -, -, private, safe, solitary, pet_shop, no_recall, imp_only, gods_only, \
    heroes_only, newbies_only, law, nowhere",
);
/// The first three bits say that there is a door, and that it is closed and locked.
pub static DOOR_FLAGS: Bits<DoorFlag> =
    Bits::new("_, _, _, -, -, pickproof, nopass, easy, hard, infuriating, noclose, nolock");
pub static ITEM_FLAGS: Bits<ItemFlag> = Bits::new(
    "glow, hum, dark, lock, evil, invis, magic, nodrop, bless, antigood, antievil, antineutral, noremove, \
    inventory, nopurge, rotdeath, visdeath, -, nonmetal, nolocate, meltdrop, hadtimer, sellextract, -, \
    burnproof, nouncurse",
);
pub static WEAR_FLAGS: Bits<WearFlag> = Bits::new(
    "take, finger, neck, body, head, legs, feet, hands, arms, shield, about, waist, wrist, wield, hold, nosac, \
    wearfloat",
);
pub static WEAPON_FLAGS: Bits<WeaponFlag> =
    Bits::new("flaming, frost, vampiric, sharp, vorpal, twohands, shocking, poison");
pub static PORTAL_FLAGS: Bits<PortalFlag> = Bits::new("normal_exit, no_curse, go_with, buggy, random");
pub static FURNITURE_FLAGS: Bits<FurnitureFlag> = Bits::new(
    "stand_at, stand_on, stand_in, sit_at, sit_on, sit_in, rest_at, rest_on, rest_in, sleep_at, sleep_on, \
    sleep_in, put_at, put_on, put_in, put_inside",
);

pub static DIRECTIONS: Numbers<Direction> = Numbers::new("direction", "north, east, south, west, up, down");
pub static SECTORS: Numbers<Sector> =
    Numbers::new("sector", "inside, city, field, forest, hills, mountain, swim, noswim, unused, air, desert");
pub static SLOTS: Numbers<Slot> = Numbers::new(
    "slot",
    "light, lfinger, rfinger, neck1, neck2, body, head, legs, feet, hands, arms, shield, about, waist, lwrist, \
    rwrist, wielded, hold, floating",
);
pub static ITEM_TYPES: Numbers<ItemType> = Numbers::new(
    "type",
    "-, light, scroll, wand, staff, weapon, -, -, treasure, armor, potion, clothing, furniture, trash, -, \
    container, -, drink, key, food, money, -, boat, npc_corpse, pc_corpse, fountain, pill, protect, map, portal, \
    warp_stone, room_key, gem, jewelry, jukebox",
);
pub static WEAPON_CLASSES: Numbers<WeaponClass> =
    Numbers::new("class", "exotic, sword, dagger, spear, mace, axe, flail, whip, polearm");
pub static CLASSES: Numbers<Class> = Numbers::new("class", "mage, cleric, thief, warrior");
/// What an affect changes.
pub static APPLIES: Numbers<Stat> = Numbers::new(
    "apply",
    "-, str, dex, int, wis, con, sex, class, level, age, height, weight, max_mana, max_hp, max_moves, gold, \
    experience, ac, hitroll, damroll, saves, saves, saves, saves, saves",
);
pub static ATTACKS: Numbers<Attack> = Numbers::new(
    "attack",
    "none, slice, stab, slash, whip, claw, blast, pound, crush, grep, bite, pierce, suction, beating, digestion, \
    charge, slap, punch, wrath, magic, divine, cleave, scratch, peck, peckb, chop, sting, smash, shbite, flbite, \
    frbite, acbite, chomp, drain, thrust, slime, shock, thwack, flame, chill",
);
pub static LIQUIDS: Numbers<Liquid> = Numbers::new(
    "liquid",
    "water, beer, red wine, ale, dark ale, whisky, lemonade, firebreather, local specialty, slime mold juice, \
    milk, tea, coffee, blood, salt water, coke, root beer, elvish wine, white wine, champagne, mead, rose wine, \
    benedictine wine, vodka, cranberry juice, orange juice, absinthe, brandy, aquavit, schnapps, icewine, \
    amontillado, sherry, framboise, rum, cordial",
);
/// By their index in ROM's table, as player files have them.
pub static SKILLS: Numbers<Skill> = Numbers::new(
    "skill",
    "-, acid blast, armor, bless, blindness, burning hands, call lightning, calm, cancellation, cause critical, \
    cause light, cause serious, chain lightning, change sex, charm person, chill touch, colour spray, \
    continual light, control weather, create food, create rose, create spring, create water, cure blindness, \
    cure critical, cure disease, cure light, cure poison, cure serious, curse, demonfire, detect evil, \
    detect good, detect hidden, detect invis, detect magic, detect poison, dispel evil, dispel good, \
    dispel magic, earthquake, enchant armor, enchant weapon, energy drain, faerie fire, faerie fog, farsight, \
    fireball, fireproof, flamestrike, fly, floating disc, frenzy, gate, giant strength, harm, haste, heal, \
    heat metal, holy word, identify, infravision, invisibility, know alignment, lightning bolt, locate object, \
    magic missile, mass healing, mass invis, nexus, pass door, plague, poison, portal, protection evil, \
    protection good, ray of truth, recharge, refresh, remove curse, sanctuary, shield, shocking grasp, sleep, \
    slow, stone skin, summon, teleport, ventriloquate, weaken, word of recall, acid breath, fire breath, \
    frost breath, gas breath, lightning breath, general purpose, high explosive, axe, dagger, flail, mace, \
    polearm, shield block, spear, sword, whip, backstab, bash, berserk, dirt kicking, disarm, dodge, \
    enhanced damage, envenom, hand to hand, kick, parry, rescue, trip, second attack, third attack, \
    fast healing, haggle, hide, lore, meditation, peek, pick lock, sneak, steal, scrolls, staves, wands, recall",
);

/// The numbers by which old-style items name the spells of [`SKILLS`], in the same order.
const SPELL_SLOTS: &[i64] = &[
    0, 70, 1, 3, 4, 5, 6, 509, 507, 63, 62, 64, 500, 82, 7, 8, 10, 57, 11, 12, 511, 80, 13, 14, 15, 501, 16, 43, 61,
    17, 505, 18, 513, 44, 19, 20, 21, 22, 512, 59, 23, 510, 24, 25, 72, 73, 521, 26, 523, 65, 56, 522, 504, 83, 39, 27,
    502, 28, 516, 506, 53, 77, 29, 58, 30, 31, 32, 508, 69, 520, 74, 503, 33, 519, 34, 514, 518, 517, 81, 35, 36, 67,
    53, 38, 515, 66, 40, 2, 41, 68, 42, 200, 201, 202, 203, 204, 401, 402,
];

/// The names of a set's bits, from the lowest up.
pub struct Bits<N>(Numbers<N>);

/// Names for the numbers from 0 up.
pub struct Numbers<N> {
    /// Begins the name of a number that has none: `sector_11`.
    prefix: &'static str,
    list: &'static str,
    names: OnceLock<Vec<Option<N>>>,
}

impl<N: Name> Numbers<N> {
    const fn new(prefix: &'static str, list: &'static str) -> Self {
        Self { prefix, list, names: OnceLock::new() }
    }

    fn names(&self) -> &[Option<N>] {
        self.names.get_or_init(|| self.list.split(", ").map(|word| (word != "-").then(|| N::new(word))).collect())
    }

    pub fn get(&self, number: i64) -> Option<N> {
        *self.names().get(usize::try_from(number).ok()?)?
    }

    /// Makes a name up for a number that has none, so that a ruleset can define it.
    pub fn name(&self, number: i64) -> N {
        self.get(number).unwrap_or_else(|| N::new(&format!("{}_{number}", self.prefix)))
    }

    pub fn number(&self, name: N) -> Option<i64> {
        let listed = self.names().iter().position(|&known| known == Some(name)).map(|index| index as i64);
        listed.or_else(|| name.as_str().strip_prefix(self.prefix)?.strip_prefix('_')?.parse().ok())
    }
}

impl<N: Name> Bits<N> {
    const fn new(list: &'static str) -> Self {
        Self(Numbers::new("bit", list))
    }

    /// A bit with no name is called after its letter: `bit_D`. A negative number has ROM's 32 bits.
    pub fn flags(&self, bits: i64) -> Flags<N> {
        self.shared_flags(bits, -1)
    }

    /// For a dialect in which only the `shared` bits mean what they do in ROM 2.4.
    pub(crate) fn shared_flags(&self, bits: i64, shared: i64) -> Flags<N> {
        let mut left = if bits < 0 { bits & 0xffff_ffff } else { bits };
        let set = std::iter::from_fn(|| {
            let bit = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(bit)
        });
        let name = |bit: u8| match (self.0.get(bit.into()).filter(|_| shared >> bit & 1 == 1), bit) {
            (Some(name), _) => name,
            (None, ..26) => N::new(&format!("bit_{}", char::from(b'A' + bit))),
            (None, ..52) => N::new(&format!("bit_{}", char::from(b'a' + bit - 26))),
            (None, _) => self.0.name(bit.into()),
        };
        let unkept = self.0.list.starts_with('_').then(|| N::new("_"));
        set.map(name).filter(|&name| Some(name) != unkept).collect()
    }

    /// The bits for those of `flags` that ROM has a bit for.
    pub fn bits(&self, flags: &Flags<N>) -> i64 {
        let bit = |flag: N| match flag.as_str().strip_prefix("bit_").map(str::as_bytes) {
            Some(&[letter @ b'A'..=b'Z']) => Some(i64::from(letter - b'A')),
            Some(&[letter @ b'a'..=b'z']) => Some(i64::from(letter - b'a') + 26),
            _ => self.0.number(flag).filter(|bit| (0..63).contains(bit)),
        };
        flags.iter().filter_map(bit).fold(0, |bits, bit| bits | 1 << bit)
    }
}

pub fn spell_in_slot(slot: i64) -> Skill {
    let index = SPELL_SLOTS.iter().position(|&known| known == slot);
    index.and_then(|index| SKILLS.get(index as i64)).unwrap_or_else(|| Skill::new(&format!("spell_{slot}")))
}

pub fn position(number: i64) -> Option<Position> {
    Position::ALL.get(usize::try_from(number).ok()?).copied()
}

pub fn sex(number: i64) -> Option<Sex> {
    Sex::ALL.get(usize::try_from(number).ok()?).copied()
}

/// Finds the name that a word in a file means: itself, or else the first that it begins, in any letter case.
pub fn lookup<N: Name>(word: &str, known: impl IntoIterator<Item = N>) -> Option<N> {
    let (word, known) = (word.trim(), Vec::from_iter(known));
    let exact = N::find(&word.to_lowercase()).filter(|name| known.contains(name));
    exact.or_else(|| known.into_iter().find(|name| begins(word, name.as_str())))
}

pub(super) fn begins(word: &str, name: &str) -> bool {
    !word.is_empty() && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// As [`lookup`], but an unknown word is kept as a name of its own.
pub fn lookup_or_keep<N: Name>(word: &str, known: impl IntoIterator<Item = N>) -> N {
    lookup(word, known).unwrap_or_else(|| N::new(&word.trim().to_lowercase()))
}

/// The rank that an immortal level is imported as: that of the highest `rom_level` which it reaches.
pub fn rank_at_level(rules: &Ruleset, level: i32) -> Option<Rank> {
    let reached = rules.rank.iter().filter(|(_, rule)| rule.rom_level.is_some_and(|least| least <= level));
    reached.max_by_key(|(_, rule)| rule.rom_level).map(|(&rank, _)| rank)
}
