//! Mobs. A record's flags are what it has beyond its race's, and its `F` lines are what it lacks.

use super::grammar::{Lines, MobField, Style, TraitSet};
use super::{Reader, old_style};
use crate::diagnostic::shorten;
use crate::rom::Fault;
use crate::rom::tables::{self, AFFECTS, FORMS, HARMS, MOB_FLAGS, PARTS, TACTICS, lookup_or_keep};
use runehold_world::template::Prog;
use runehold_world::{MobTemplate, Position, Sex, Size, Stat, Traits, Vnum};

pub(super) const ARMOUR_STATS: [Stat; 4] = [Stat::AC_PIERCE, Stat::AC_BASH, Stat::AC_SLASH, Stat::AC_EXOTIC];

/// In the order of [`TraitSet`].
const SET_WORDS: [&str; 8] = ["act", "aff", "off", "imm", "res", "vul", "for", "par"];

/// In the order of ROM's numbers.
const POSITION_WORDS: [&str; 9] =
    ["dead", "mortally wounded", "incapacitated", "stunned", "sleeping", "resting", "sitting", "fighting", "standing"];
const SEX_WORDS: [&str; 4] = ["none", "male", "female", "either"];
const SIZE_WORDS: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "giant"];

/// By [`TraitSet`].
pub(super) type TraitBits = [i64; 8];

impl Reader<'_> {
    pub(super) fn mob(&mut self, vnum: Vnum, lines: Lines<MobField>, style: Style) -> Result<MobTemplate, Fault> {
        let mut mob = MobTemplate { vnum, ..MobTemplate::default() };
        let (mut has, mut lacks) = (TraitBits::default(), TraitBits::default());
        let start = self.cursor.offset();
        self.fields(lines, |reader, field| reader.mob_field(field, style, &mut mob, &mut has))?;
        if mob.extra.contains_key("race") {
            self.warn(start, format!("mob {vnum}: its race is several lines of text, so it is `unique`"));
        }
        while let Some(letter) = self.marker("FM") {
            if letter == 'M' {
                let trigger = lookup_or_keep(self.word("the trigger")?, self.rules.names.triggers.iter());
                let mobprog = self.cursor.number("the mobprog's vnum")?;
                mob.progs.push(Prog { trigger, mobprog, phrase: self.one_line("the trigger's phrase")?.to_owned() });
            } else {
                let what = "act, aff, off, imm, res, vul, for or par";
                let word = self.cursor.peek_word();
                // ROM wants no more than the three letters, but whole words mean the same.
                let set =
                    begun_by(word.get(..3).unwrap_or(word), &SET_WORDS).ok_or_else(|| self.cursor.expected(what))?;
                self.word(what)?;
                lacks[set] |= self.cursor.flags("the flags to take away")?;
            }
        }
        // Only the first trigger that matches runs, and ROM tries the last first.
        mob.progs.reverse();
        (mob.traits, mob.lacks) = (traits(std::array::from_fn(|set| has[set] & !lacks[set])), traits(lacks));
        if style == Style::Old {
            old_style::complete_mob(&mut mob, self.rules);
        }
        Ok(mob)
    }

    fn mob_field(
        &mut self,
        field: MobField,
        style: Style,
        mob: &mut MobTemplate,
        bits: &mut TraitBits,
    ) -> Result<(), Fault> {
        let rules = self.rules;
        match field {
            MobField::Keywords => mob.keywords = self.phrase("the mob's keywords")?.to_owned(),
            MobField::Name => mob.name = self.phrase("the mob's name")?.to_owned(),
            MobField::Presence => mob.presence = capitalised(self.text("the mob's line in a room")?.trim_end()),
            MobField::Description => mob.description = capitalised(self.text("the description")?),
            MobField::Race => {
                let text = self.phrase("the race")?;
                // ROM takes anything here, even a description that is out of its place.
                let is_name = !text.is_empty() && !text.contains('\n');
                mob.race = lookup_or_keep(if is_name { text } else { "unique" }, rules.race.keys().copied());
                mob.extra.extend(text.contains('\n').then(|| ("race".to_owned(), text.to_owned())));
            }
            MobField::Bits(set) => bits[set as usize] = self.cursor.flags(describe(set))?,
            MobField::Alignment => mob.alignment = self.cursor.number("the alignment")?,
            MobField::Group => mob.group = self.cursor.number("the group")?,
            MobField::Level => mob.level = self.cursor.number("the level")?,
            MobField::Hitroll => {
                let hitroll = self.cursor.number("the hitroll")?;
                mob.stats.extend((hitroll != 0).then_some((Stat::HITROLL, hitroll)));
            }
            MobField::HitDice => mob.hit_dice = self.cursor.dice("the hit dice")?,
            MobField::ManaDice => mob.mana_dice = self.cursor.dice("the mana dice")?,
            MobField::DamageDice => mob.damage_dice = self.cursor.dice("the damage dice")?,
            MobField::Attack => mob.attack = self.attack()?,
            MobField::Armour(kind) => {
                let tenths = self.cursor.number::<i32>("an armour class")?.saturating_mul(10);
                mob.stats.insert(ARMOUR_STATS[kind], tenths);
            }
            MobField::StartPosition => mob.start_position = self.position("start position", style, mob)?,
            MobField::UsualPosition => mob.usual_position = self.position("usual position", style, mob)?,
            MobField::Sex if style == Style::Old => {
                mob.sex = tables::sex(self.cursor.number("the sex")?).unwrap_or_default()
            }
            MobField::Sex if self.cursor.peek_word().eq_ignore_ascii_case("neutral") => drop(self.word("the sex")?),
            MobField::Sex => mob.sex = self.choice("sex", &SEX_WORDS, Sex::ALL, mob)?.unwrap_or_default(),
            MobField::Wealth => mob.wealth = self.cursor.number("the wealth")?,
            MobField::Size => mob.size = self.choice("size", &SIZE_WORDS, Size::ALL, mob)?,
            MobField::Material if self.cursor.peek() == Some('#') => return Err(self.cursor.expected("the material")),
            MobField::Material => mob.material = self.cursor.word("the material")?.trim_end_matches('~').to_owned(),
            MobField::Simple => drop(self.marker("S").ok_or_else(|| self.cursor.expected("the letter S"))?),
            MobField::UnusedNumber(what) => drop(self.cursor.number::<i64>(what)?),
            MobField::UnusedDice(what) => drop(self.cursor.dice(what)?),
        }
        Ok(())
    }

    pub(super) fn attack(&mut self) -> Result<runehold_world::Attack, Fault> {
        let word = self.word("the attack")?;
        Ok(lookup_or_keep(if matches!(word, "" | "0") { "none" } else { word }, self.rules.attack.keys().copied()))
    }

    fn position(&mut self, what: &str, style: Style, mob: &mut MobTemplate) -> Result<Position, Fault> {
        let position = match style {
            Style::New => self.choice(what, &POSITION_WORDS, Position::ALL, mob)?,
            Style::Old => tables::position(self.cursor.number("a position")?).filter(|&it| it >= Position::Sleeping),
        };
        Ok(position.unwrap_or_default())
    }

    /// One of a closed set, which no ruleset can add to. Any other word is kept as extra data.
    fn choice<T: Copy>(
        &mut self,
        what: &str,
        words: &[&str],
        all: &[T],
        mob: &mut MobTemplate,
    ) -> Result<Option<T>, Fault> {
        let (start, word) = (self.cursor.next_offset(), self.word(&format!("the {what}"))?);
        let chosen = begun_by(word, words).map(|index| all[index]);
        if chosen.is_none() {
            let message = format!("mob {}: `{}` is no {what}, so the default is used", mob.vnum, shorten(word, 40));
            self.warn_once(&format!("{what} {word}"), start, message);
            mob.extra.insert(what.replace(' ', "_"), word.to_owned());
        }
        Ok(chosen)
    }
}

fn begun_by(word: &str, words: &[&str]) -> Option<usize> {
    words.iter().position(|known| tables::begins(word, known))
}

fn describe(set: TraitSet) -> &'static str {
    match set {
        TraitSet::Flags => "the act flags",
        TraitSet::Affects => "the affect flags",
        TraitSet::Tactics => "the offence flags",
        TraitSet::Immune => "the immunities",
        TraitSet::Resistant => "the resistances",
        TraitSet::Vulnerable => "the vulnerabilities",
        TraitSet::Form => "the form",
        TraitSet::Parts => "the body parts",
    }
}

fn traits([flags, affects, tactics, immune, resistant, vulnerable, form, parts]: TraitBits) -> Traits {
    Traits {
        flags: MOB_FLAGS.flags(flags),
        affects: AFFECTS.flags(affects),
        tactics: TACTICS.flags(tactics),
        immune: HARMS.flags(immune),
        resistant: HARMS.flags(resistant),
        vulnerable: HARMS.flags(vulnerable),
        form: FORMS.flags(form),
        parts: PARTS.flags(parts),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
