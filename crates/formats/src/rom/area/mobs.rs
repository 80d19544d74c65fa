//! Mobs. A record's flags are what it has beyond its race's, and its `F` lines are what it lacks.

use super::fields::{MobField, TraitSet, is_dice, number};
use super::grammar::{SHIELDS, Section, SharedBits, Style};
use super::{Reader, old_style};
use crate::diagnostic::shorten;
use crate::rom::tables::{self, AFFECTS, ATTACKS, FORMS, HARMS, MOB_FLAGS, PARTS, TACTICS, lookup_or_keep};
use crate::{Dialect, rom::Fault};
use runehold_world::template::Prog;
use runehold_world::{Dice, MobTemplate, Position, Sex, Size, Stat, Traits, Vnum};
use std::sync::Arc;

pub(super) const ARMOUR_STATS: [Stat; 4] = [Stat::AC_PIERCE, Stat::AC_BASH, Stat::AC_SLASH, Stat::AC_EXOTIC];

/// In the order of [`TraitSet`].
const SET_WORDS: [&str; 8] = ["act", "aff", "off", "imm", "res", "vul", "for", "par"];

/// In the order of ROM's numbers.
pub(super) const POSITION_WORDS: [&str; 9] =
    ["dead", "mortally wounded", "incapacitated", "stunned", "sleeping", "resting", "sitting", "fighting", "standing"];
pub(super) const SEX_WORDS: [&str; 4] = ["none", "male", "female", "either"];
pub(super) const SIZE_WORDS: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "giant"];

/// By [`TraitSet`].
pub(super) type TraitBits = [i64; 8];

impl Reader<'_> {
    pub(super) fn mob(&mut self, vnum: Vnum, section: Section) -> Result<Arc<MobTemplate>, Fault> {
        let grammar = self.grammar_in(section);
        let mut mob = MobTemplate { vnum, ..MobTemplate::default() };
        let (mut has, mut lacks) = (TraitBits::default(), TraitBits::default());
        let start = self.cursor.offset();
        self.fields(grammar.mob, |reader, field| reader.mob_field(field, grammar.style, &mut mob, &mut has))?;
        if mob.extra.contains_key("race") {
            self.warn(start, format!("mob {vnum}: its race is several lines of text, so it is `unique`"));
        }
        self.lettered_lines(|reader| reader.mob_line(&mut mob, &mut lacks))?;
        // Only the first trigger that matches runs, and ROM tries the last first.
        mob.progs.reverse();
        mob.traits = traits(std::array::from_fn(|set| has[set] & !lacks[set]), grammar.shared);
        mob.lacks = traits(lacks, grammar.shared);
        if grammar.style == Style::Old {
            old_style::complete_mob(&mut mob, grammar.dialect == Dialect::Envy, self.rules);
        }
        mob.extra.extend(std::mem::take(&mut self.shape.extra));
        Ok(Arc::new(mob))
    }

    fn mob_line(&mut self, mob: &mut MobTemplate, lacks: &mut TraitBits) -> Result<bool, Fault> {
        if matches!(self.cursor.peek(), Some('>' | '|')) {
            return self.inline_progs(mob.vnum).map(|()| true);
        }
        let Some(letter) = self.marker("FM") else { return Ok(false) };
        let Ok(word) = self.word("a word") else { return Ok(false) };
        if letter == 'M' {
            let Ok(mobprog) = self.cursor.number("the mobprog's vnum") else { return Ok(false) };
            let trigger = lookup_or_keep(word, self.rules.names.triggers.iter());
            mob.progs.push(Prog { trigger, mobprog, phrase: self.one_line("the trigger's phrase")?.to_owned() });
            return Ok(true);
        }
        // ROM wants no more than the three letters, but whole words mean the same. `aff2` is another set.
        let set = begun_by(word.get(..3).unwrap_or(word), &SET_WORDS).filter(|_| word.chars().all(char::is_alphabetic));
        let (set, shared) = if word == "shd" { (Some(TraitSet::Affects as usize), SHIELDS) } else { (set, -1) };
        let (Some(set), Ok(bits)) = (set, self.cursor.flags("the flags to take away")) else { return Ok(false) };
        lacks[set] |= bits & shared;
        Ok(self.is_complete())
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
            MobField::Unshielded => bits[TraitSet::Affects as usize] = self.cursor.flags("the affect flags")?,
            MobField::Shields => {
                let (word, shields) = (self.cursor.peek_word(), self.cursor.flags("the shield flags")?);
                bits[TraitSet::Affects as usize] |= shields & SHIELDS;
                mob.extra.extend((shields & !SHIELDS != 0).then(|| ("shields".to_owned(), word.to_owned())));
                if shields != 0 {
                    self.recognise(Dialect::Rot);
                }
            }
            MobField::Alignment => mob.alignment = self.cursor.number("the alignment")?,
            MobField::Group => mob.group = self.cursor.number("the group")?,
            MobField::Level => mob.level = self.cursor.number("the level")?,
            MobField::Hitroll => {
                let hitroll = self.cursor.number("the hitroll")?;
                mob.stats.extend((hitroll != 0).then_some((Stat::HITROLL, hitroll)));
            }
            MobField::HitDice => mob.hit_dice = self.cursor.dice("the hit dice")?,
            MobField::ManaDice if self.shape.by_line && number(self.cursor.peek_word()).is_some() => {
                mob.mana_dice = Dice { bonus: self.cursor.number("the mana")?, ..Dice::default() }
            }
            MobField::ManaDice => mob.mana_dice = self.cursor.dice("the mana dice")?,
            MobField::DamageDice => mob.damage_dice = self.cursor.dice("the damage dice")?,
            MobField::Attack => mob.attack = self.attack()?,
            MobField::Armour(_) | MobField::WholeArmour => {
                let tenths = self.cursor.number::<i32>("an armour class")?.saturating_mul(10);
                let kinds = if let MobField::Armour(kind) = field { kind..=kind } else { 0..=3 };
                mob.stats.extend(ARMOUR_STATS[kinds].iter().map(|&stat| (stat, tenths)));
            }
            MobField::StartPosition => mob.start_position = self.position("start position", style, mob)?,
            MobField::UsualPosition => mob.usual_position = self.position("usual position", style, mob)?,
            MobField::Sex if style == Style::Old || number(self.cursor.peek_word()).is_some() => {
                mob.sex = tables::sex(self.cursor.number("the sex")?).unwrap_or_default()
            }
            MobField::Sex if self.cursor.peek_word().eq_ignore_ascii_case("neutral") => drop(self.word("the sex")?),
            MobField::Sex => mob.sex = self.choice("sex", &SEX_WORDS, Sex::ALL, mob)?.unwrap_or_default(),
            MobField::Wealth if is_dice(self.cursor.peek_word()) => {
                let [count, sides, bonus] = <[i32; 3]>::from(self.cursor.dice("the wealth")?).map(i64::from);
                mob.wealth = count * (sides + 1) / 2 + bonus;
            }
            MobField::Wealth => mob.wealth = self.cursor.number("the wealth")?,
            MobField::Size if number(self.cursor.peek_word()).is_some() => {
                let number = self.cursor.number::<i64>("the size")?;
                mob.size = usize::try_from(number).ok().filter(|&it| it > 0).and_then(|it| Size::ALL.get(it)).copied();
            }
            MobField::Size => mob.size = self.choice("size", &SIZE_WORDS, Size::ALL, mob)?,
            MobField::Material if self.cursor.peek() == Some('#') => return Err(self.cursor.expected("the material")),
            MobField::Material => mob.material = self.cursor.word("the material")?.trim_end_matches('~').to_owned(),
            MobField::Simple => drop(self.marker("S").ok_or_else(|| self.cursor.expected("the letter S"))?),
            MobField::Unused | MobField::Surplus => drop(self.cursor.number::<i64>("a number")?),
            MobField::UnusedDice => drop(self.cursor.dice("dice")?),
        }
        Ok(())
    }

    pub(super) fn attack(&mut self) -> Result<runehold_world::Attack, Fault> {
        let word = self.word("the attack")?;
        let named = || lookup_or_keep(if word.is_empty() { "none" } else { word }, self.rules.attack.keys().copied());
        Ok(number(word).map_or_else(named, |number| ATTACKS.name(number.max(0))))
    }

    fn position(&mut self, what: &str, style: Style, mob: &mut MobTemplate) -> Result<Position, Fault> {
        let position = match style {
            Style::New if number(self.cursor.peek_word()).is_none() => {
                self.choice(what, &POSITION_WORDS, Position::ALL, mob)?
            }
            _ => tables::position(self.cursor.number("a position")?).filter(|&it| it >= Position::Sleeping),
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

fn traits(
    [flags, affects, tactics, immune, resistant, vulnerable, form, parts]: TraitBits,
    shared: SharedBits,
) -> Traits {
    Traits {
        flags: MOB_FLAGS.shared_flags(flags, shared.mob),
        affects: AFFECTS.shared_flags(affects, shared.affects),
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
