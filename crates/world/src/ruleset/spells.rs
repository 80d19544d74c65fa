//! A spell is a list of steps, each of one of a few shapes. Amounts are [`Formula`]s.

use super::{EffectRule, Formula, Ruleset};
use crate::template::{ItemTemplate, schema};
use crate::{Affect, EffectName, Harm, ItemFlag, ItemType, Map, Modifier, Name, Position, Skill, Span, Stat};
use serde::{Deserialize, Serialize};

schema! {
    Spell {
        target: Target,
        /// The least that it costs, and the least position that it can be cast from.
        mana: i32 = 15,
        position: Position = Position::Fighting,
        wait: Span = Span::seconds(3),
        /// What its damage is called, if not by its own name.
        noun: Option<String>,
        /// It is cast without a word.
        silent: bool,
        /// In place of the level that it was cast at, for all of its steps.
        level: Option<Formula>,
        /// A mob that is born with this affect has the spell's effect on it.
        inborn: Option<Affect>,
        steps: Vec<Shape>,
        /// In place of `steps`, where the target is an item.
        item_steps: Vec<Shape>,
    }

    /// `$n` is the caster and `$N` the target.
    Telling {
        when: Option<Formula>,
        caster: String,
        /// A caster who is the target reads this, if there is one, and not `caster`.
        target: String,
        others: String,
        /// For players elsewhere in the area, and for those of them who are outdoors.
        area: String,
        sky: String,
    }

    Branch {
        when: Formula,
        steps: Vec<Shape>,
    }

    /// The steps are taken for each, as the target. What fails for one goes on for the next.
    Sweep {
        among: Crowd,
        when: Option<Formula>,
        steps: Vec<Shape>,
    }

    /// A saving throw, which sets `saved`.
    Save {
        harm: Harm = Harm::MAGIC,
        level: Option<Formula>,
    }

    Damage {
        amount: Formula,
        harm: Harm = Harm::MAGIC,
        /// With this there is a saving throw, and this is what one who makes it takes.
        saved: Option<Formula>,
    }

    /// What acid, cold, fire, lightning or poison does besides damage.
    Element {
        harm: Harm = Harm::FIRE,
        amount: Formula,
        level: Option<Formula>,
        /// It works on what lies in the room, and not on the target.
        floor: bool,
    }

    /// Amounts to add.
    Change {
        /// They are the caster's, and not the target's.
        caster: bool,
        hp: Formula,
        mana: Formula,
        moves: Formula,
        alignment: Formula,
        experience: Formula,
    }

    /// It fails on a target that has the effect, or any flag that it gives, unless it `joins`.
    Bestowal {
        /// Unless given, the effect with the spell's own name.
        name: Option<EffectName>,
        /// Without these it stays until it is ended.
        ticks: Option<Formula>,
        level: Option<Formula>,
        stats: Map<Stat, Formula>,
        modifiers: Vec<Modifier>,
        /// A saving throw that stops it.
        save: Option<Harm>,
        joins: bool,
    }

    /// Ends effects by classification, and fails if none ends.
    Dispel {
        classes: Vec<String>,
        /// The spell goes on all the same.
        optional: bool,
    }

    /// Takes flags off an item, and fails if they hold; or off one of a character's items, if any gives way.
    Cleanse {
        flags: Vec<ItemFlag>,
        level: Option<Formula>,
        /// An item with this flag never gives way.
        unless: Option<ItemFlag>,
    }

    /// What is made becomes the target. A portal leads to where the target was.
    Creation {
        /// An area's item if it gives a vnum, or else one of the spell's own.
        item: Box<ItemTemplate>,
        place: Place,
        /// Without these it lasts.
        ticks: Option<Formula>,
        /// The hours for which food feeds, or the pounds that a container holds.
        size: Option<Formula>,
        /// A portal gets a twin, which leads back.
        both_ways: bool,
    }

    Echo {
        name: Option<Skill>,
        level: Option<Formula>,
    }
}

macro_rules! choices {
    ($($(#[$doc:meta])* $type:ident { $($body:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $type { #[default] $($body)* }
    )*};
}

choices! {
    /// What a spell is cast at. With `none` the target is the caster, and any words are the spell's to read.
    Target { None, Foe, Friend, Caster, Item, FoeOrItem, FriendOrItem, NoneOrItem }
    /// Those in the caster's room: all, the ones that an area attack may harm, or the caster's group.
    Crowd { Everyone, Foes, Group }
    Place { Floor, Carried, Worn }
    /// The caster goes to the target; or the target comes, goes anywhere, or goes to the recall room.
    Journey { Gate, Summon, Teleport, Recall }
    /// Why a distant character is sought: to go where it is, or to bring it.
    Errand { Visit, Fetch }
    /// What is too singular to be a shape.
    Knack {
        Identify, Locate, DetectPoison, Farsight, Ventriloquise, Reveal, EnchantArmour, EnchantWeapon, Recharge, Fill,
        Taint, HeatMetal, ChainLightning, Becalm, Pacify, Enthral, Slumber, Weather,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Say(Telling),
    /// Says it, and ends the spell.
    Fail(Telling),
    /// Says it, and makes the caster the target.
    Backfire(Telling),
    Only(Branch),
    Each(Sweep),
    /// Sets `amount`.
    Roll(Formula),
    Save(Save),
    Damage(Damage),
    Element(Element),
    Heal(Formula),
    Change(Change),
    Effect(Bestowal),
    Dispel(Dispel),
    Cleanse(Cleanse),
    Create(Creation),
    /// Makes whoever the words name, anywhere in the world, the target.
    Seek(Errand),
    Travel(Journey),
    /// Uses up the held item, which has to be of this type.
    Consume(ItemType),
    /// Releases another spell on the target.
    Spell(Echo),
    /// Calls a script's named handler for the target.
    Handler(String),
    Knack(Knack),
}

impl Ruleset {
    /// Every step of every spell.
    pub fn spell_steps(&self) -> impl Iterator<Item = (Skill, &Shape)> {
        let spells = self.skill.iter().filter_map(|(&name, skill)| Some((name, skill.spell.as_ref()?)));
        spells.flat_map(|(name, spell)| spell.shapes().into_iter().map(move |shape| (name, shape)))
    }

    /// Defines a plain effect for each spell that lays its own and has none, so that a spell takes one entry.
    pub fn complete_spells(&mut self) {
        let is_own = |shape: &Shape| matches!(shape, Shape::Effect(Bestowal { name: None, .. }));
        let own: Vec<Skill> = self.spell_steps().filter(|(_, shape)| is_own(shape)).map(|(spell, _)| spell).collect();
        for spell in own {
            self.effect.entry(EffectName::new(spell.as_str())).or_insert_with(|| EffectRule {
                class: "magic".into(),
                indefinite: true,
                dispellable: true,
                finish_message: format!("The {spell} spell wears off."),
                ..EffectRule::default()
            });
        }
    }
}

impl Spell {
    /// Every step, however deep.
    pub fn shapes(&self) -> Vec<&Shape> {
        let (mut all, mut next) = (Vec::from_iter(self.steps.iter().chain(&self.item_steps)), 0);
        while let Some(&shape) = all.get(next) {
            if let Shape::Only(Branch { steps, .. }) | Shape::Each(Sweep { steps, .. }) = shape {
                all.extend(steps);
            }
            next += 1;
        }
        all
    }
}

impl Shape {
    /// Its own, and not those of the steps inside it.
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Say(Telling { when: one, .. })
            | Self::Fail(Telling { when: one, .. })
            | Self::Backfire(Telling { when: one, .. })
            | Self::Each(Sweep { when: one, .. })
            | Self::Save(Save { level: one, .. })
            | Self::Cleanse(Cleanse { level: one, .. })
            | Self::Spell(Echo { level: one, .. }) => one.iter().collect(),
            Self::Only(Branch { when: one, .. }) | Self::Roll(one) | Self::Heal(one) => vec![one],
            Self::Damage(Damage { amount, saved: other, .. }) | Self::Element(Element { amount, level: other, .. }) => {
                other.iter().chain([amount]).collect()
            }
            Self::Change(it) => vec![&it.hp, &it.mana, &it.moves, &it.alignment, &it.experience],
            Self::Effect(it) => it.ticks.iter().chain(&it.level).chain(it.stats.values()).collect(),
            Self::Create(it) => it.ticks.iter().chain(&it.size).collect(),
            Self::Dispel(_)
            | Self::Seek(_)
            | Self::Travel(_)
            | Self::Consume(_)
            | Self::Handler(_)
            | Self::Knack(_) => Vec::new(),
        }
    }
}
