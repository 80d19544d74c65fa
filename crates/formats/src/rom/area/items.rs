//! Items. How each of the five values is written depends on the item's type.

use super::fields::{ItemField, number};
use super::grammar::{Grammar, SHIELDS, Section, Style};
use super::{Reader, old_style};
use crate::rom::tables::{ITEM_FLAGS, ITEM_TYPES, WEAR_FLAGS, begins, lookup, lookup_or_keep, spell_in_slot};
use crate::rom::values::Kind;
use crate::rom::{BitSet, Fault, ItemValue, modifiers, set_item_values};
use runehold_world::{ItemTemplate, Modifier, Name, Skill, Vnum, WeaponClass};
use std::sync::Arc;

struct Values {
    all: [ItemValue; 5],
    /// The item's type is a number, as it was before ROM 2.4, and so a spell is its slot.
    are_numbered: bool,
}

impl Reader<'_> {
    pub(super) fn item(&mut self, vnum: Vnum, section: Section) -> Result<Arc<ItemTemplate>, Fault> {
        let (grammar, start) = (self.grammar_in(section), self.cursor.offset());
        let mut item = ItemTemplate { vnum, ..ItemTemplate::default() };
        let mut values = Values { all: [ItemValue::Number(0); 5], are_numbered: false };
        self.fields(grammar.item, |reader, field| reader.item_field(field, grammar, &mut item, &mut values))?;
        self.lettered_lines(|reader| reader.item_line(&mut item))?;
        // Of two that share a keyword, ROM shows the later.
        item.details.reverse();
        set_item_values(&mut item, values.all);
        if values.are_numbered {
            old_style::add_later_values(&mut item);
        }
        if grammar.style == Style::Old {
            old_style::complete_item(&mut item, grammar.is_before_rom());
            self.draft.old_items.push(start);
        }
        item.extra.extend(std::mem::take(&mut self.shape.extra));
        Ok(Arc::new(item))
    }

    fn item_line(&mut self, item: &mut ItemTemplate) -> Result<bool, Fault> {
        match self.marker("AFE") {
            Some('E') if !self.begins_detail() => return Ok(false),
            Some('E') => item.details.push(self.detail()?),
            Some(letter) => match self.affect(letter == 'F') {
                Some(modifiers) => item.modifiers.extend(modifiers),
                None => return Ok(false),
            },
            None => return Ok(false),
        }
        Ok(true)
    }

    fn item_field(
        &mut self,
        field: ItemField,
        grammar: &Grammar,
        item: &mut ItemTemplate,
        values: &mut Values,
    ) -> Result<(), Fault> {
        let shared = grammar.shared;
        match field {
            ItemField::Keywords => item.keywords = self.phrase("the item's keywords")?.to_owned(),
            ItemField::Name => item.name = self.phrase("the item's name")?.to_owned(),
            ItemField::Presence => item.presence = self.text("the item's line in a room")?.trim_end().to_owned(),
            ItemField::Material => item.material = self.phrase("the material")?.to_owned(),
            ItemField::BareMaterial => item.material = self.word("the material")?.to_lowercase(),
            ItemField::Action => {
                let action = self.text("the action text")?;
                item.extra.extend((!action.is_empty()).then(|| ("action".to_owned(), action.to_owned())));
            }
            ItemField::Type if grammar.style == Style::Old || number(self.cursor.peek_word()).is_some() => {
                item.r#type = ITEM_TYPES.name(self.cursor.number("the item type")?);
                values.are_numbered = true;
            }
            ItemField::Type => {
                item.r#type = lookup_or_keep(self.word("the item type")?, self.rules.names.item_types.iter())
            }
            ItemField::Flags => {
                item.flags = ITEM_FLAGS.shared_flags(self.cursor.flags("the item's flags")?, shared.item)
            }
            ItemField::Wear => item.wear = WEAR_FLAGS.shared_flags(self.cursor.flags("the wear flags")?, shared.wear),
            ItemField::Value(place) => {
                values.all[place] = self.value(Kind::of(item.r#type), place, values.are_numbered)?
            }
            ItemField::TextValue(place) => values.all[place] = self.text_value(Kind::of(item.r#type), place)?,
            ItemField::Level => item.level = self.cursor.number("the level")?,
            ItemField::Weight => item.weight = self.cursor.number("the weight")?,
            ItemField::Cost => item.cost = self.cursor.number("the cost")?,
            ItemField::Condition => {
                // ROM never hands it on to an instance, so it is not the item's quality.
                let condition = self.condition()?;
                item.extra.extend((condition != 100).then(|| ("condition".to_owned(), condition.to_string())));
            }
            ItemField::Rent | ItemField::Surplus => drop(self.cursor.number::<i64>("the rent")?),
        }
        Ok(())
    }

    fn value(&mut self, kind: Kind, place: usize, are_numbered: bool) -> Result<ItemValue, Fault> {
        let what =
            ["the first value", "the second value", "the third value", "the fourth value", "the fifth value"][place];
        let (is_spell, word) = (kind.spell_places().contains(&place), self.cursor.peek_word());
        let is_name =
            || word.starts_with(['\'', '"']) || (word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()));
        Ok(match (kind, place) {
            _ if are_numbered && !is_name() => slot_or_number(self.cursor.flags(what)?, is_spell),
            _ if is_spell => self.spell()?,
            (Kind::Weapon, 0) | (Kind::Drink, 2) if number(word).is_some() => {
                ItemValue::Number(self.cursor.number(what)?)
            }
            (Kind::Weapon, 0) => ItemValue::of(self.weapon_class()?),
            (Kind::Weapon, 3) => ItemValue::of(self.attack()?),
            (Kind::Drink, 2) => match self.word("the liquid")? {
                "" => ItemValue::Number(0),
                word => ItemValue::of(lookup_or_keep(word, self.rules.liquid.keys().copied())),
            },
            // A fork's own types have names among their values.
            _ if word == "''" || (kind == Kind::Plain && is_name()) => match self.word(what)? {
                "" => ItemValue::Number(0),
                name => ItemValue::of(Skill::new(name)),
            },
            (Kind::Weapon, 1 | 2) | (Kind::Container, 0 | 2..) | (Kind::Drink | Kind::Wand | Kind::Potion, _)
                if !self.shape.by_line =>
            {
                ItemValue::Number(self.cursor.number(what)?)
            }
            _ => ItemValue::Number(self.cursor.flags(what)?),
        })
    }

    fn text_value(&mut self, kind: Kind, place: usize) -> Result<ItemValue, Fault> {
        let text = self.one_line("a value")?.trim();
        Ok(match number(text) {
            Some(number) => slot_or_number(number, kind.spell_places().contains(&place)),
            None if text.is_empty() => ItemValue::Number(0),
            None => ItemValue::of(lookup_or_keep(text, self.rules.skill.keys().copied())),
        })
    }

    fn spell(&mut self) -> Result<ItemValue, Fault> {
        let word = self.word("a spell, or ''")?;
        Ok(match (word.trim(), word.parse::<i64>()) {
            ("" | "reserved" | "(null)" | "none", _) | (_, Ok(..=0)) => ItemValue::Number(0),
            // Nothing says whether this is a slot or an index.
            (_, Ok(number)) => ItemValue::of(Skill::new(&format!("spell_{number}"))),
            _ => ItemValue::of(lookup_or_keep(word, self.rules.skill.keys().copied())),
        })
    }

    /// ROM's word for a spear is `staff`.
    fn weapon_class(&mut self) -> Result<WeaponClass, Fault> {
        let (word, known) = (self.word("the weapon class")?, self.rules.weapon_class.keys().copied());
        let spear = begins(word, "staff").then(|| WeaponClass::new("spear"));
        let unknown =
            || if matches!(word, "" | "0") { WeaponClass::EXOTIC } else { WeaponClass::new(&word.to_lowercase()) };
        Ok(lookup(word, known).or(spear).unwrap_or_else(unknown))
    }

    fn condition(&mut self) -> Result<u8, Fault> {
        let what = "the condition, as one letter";
        // Some forks write a percentage. To ROM, 0 is as good as new.
        if let Some(percent) = number(self.cursor.peek_word()).filter(|&percent| self.shape.by_line || percent > 9) {
            self.cursor.word(what)?;
            return Ok(if percent > 0 { percent.min(100) as u8 } else { 100 });
        }
        if self.cursor.peek_word().split('#').next().is_some_and(|letter| letter.len() != 1) {
            return Err(self.cursor.expected(what));
        }
        Ok(match self.cursor.letter(what)? {
            'G' => 90,
            'A' => 75,
            'W' => 50,
            'D' => 25,
            'B' => 10,
            'R' => 0,
            _ => 100,
        })
    }

    /// Nothing if it is not as ROM or RoT writes one.
    fn affect(&mut self, with_bits: bool) -> Option<Vec<Modifier>> {
        let letter = if with_bits { self.marker("AIRVS")? } else { 'A' };
        let set = match letter {
            'I' => BitSet::Immune,
            'R' => BitSet::Resistant,
            'V' => BitSet::Vulnerable,
            _ => BitSet::Affects,
        };
        let (location, amount) = (self.cursor.number("").ok()?, self.cursor.number("").ok()?);
        let (start, word) = (self.cursor.offset(), self.cursor.clone().peek_word());
        let mut bits = if with_bits { self.cursor.flags("").ok()? } else { 0 };
        if !self.is_complete() {
            return None;
        }
        if letter == 'S' && bits & !SHIELDS != 0 {
            self.shape.keep("shields", word, ' ');
            self.depart(start, "a shield that ROM does not have is kept as the extra data `shields`".to_owned());
            bits &= SHIELDS;
        }
        Some(modifiers(location, amount, set, bits))
    }
}

fn slot_or_number(number: i64, is_spell: bool) -> ItemValue {
    if is_spell && number > 0 { ItemValue::of(spell_in_slot(number)) } else { ItemValue::Number(number) }
}
