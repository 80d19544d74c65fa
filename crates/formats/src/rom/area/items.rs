//! Items. How each of the five values is written depends on the item's type.

use super::grammar::{ItemField, Lines, Style};
use super::{Reader, old_style};
use crate::rom::tables::{ITEM_FLAGS, ITEM_TYPES, WEAR_FLAGS, begins, lookup, lookup_or_keep, spell_in_slot};
use crate::rom::values::Kind;
use crate::rom::{BitSet, Fault, ItemValue, modifiers, set_item_values};
use runehold_world::{ItemTemplate, Modifier, Name, Skill, Vnum, WeaponClass};

impl Reader<'_> {
    pub(super) fn item(&mut self, vnum: Vnum, lines: Lines<ItemField>, style: Style) -> Result<ItemTemplate, Fault> {
        let mut item = ItemTemplate { vnum, ..ItemTemplate::default() };
        let mut values = [ItemValue::Number(0); 5];
        self.fields(lines, |reader, field| reader.item_field(field, style, &mut item, &mut values))?;
        while let Some(letter) = self.marker("AFE") {
            match letter {
                'E' => item.details.push(self.detail()?),
                _ => item.modifiers.extend(self.affect(letter == 'F')?),
            }
        }
        // Of two that share a keyword, ROM shows the later.
        item.details.reverse();
        set_item_values(&mut item, values);
        if style == Style::Old {
            old_style::complete_item(&mut item);
        }
        Ok(item)
    }

    fn item_field(
        &mut self,
        field: ItemField,
        style: Style,
        item: &mut ItemTemplate,
        values: &mut [ItemValue; 5],
    ) -> Result<(), Fault> {
        match field {
            ItemField::Keywords => item.keywords = self.phrase("the item's keywords")?.to_owned(),
            ItemField::Name => item.name = self.phrase("the item's name")?.to_owned(),
            ItemField::Presence => item.presence = self.text("the item's line in a room")?.trim_end().to_owned(),
            ItemField::Material => item.material = self.phrase("the material")?.to_owned(),
            ItemField::Action => {
                let action = self.text("the action text")?;
                item.extra.extend((!action.is_empty()).then(|| ("action".to_owned(), action.to_owned())));
            }
            ItemField::Type if style == Style::Old => {
                item.r#type = ITEM_TYPES.name(self.cursor.number("the item type")?)
            }
            ItemField::Type => {
                item.r#type = lookup_or_keep(self.word("the item type")?, self.rules.names.item_types.iter())
            }
            ItemField::Flags => item.flags = ITEM_FLAGS.flags(self.cursor.flags("the item's flags")?),
            ItemField::Wear => item.wear = WEAR_FLAGS.flags(self.cursor.flags("the wear flags")?),
            ItemField::Value(place) => values[place] = self.value(Kind::of(item.r#type), place, style)?,
            ItemField::Level => item.level = self.cursor.number("the level")?,
            ItemField::Weight => item.weight = self.cursor.number("the weight")?,
            ItemField::Cost => item.cost = self.cursor.number("the cost")?,
            ItemField::Condition => {
                // ROM never hands it on to an instance, so it is not the item's quality.
                let condition = self.condition()?;
                item.extra.extend((condition != 100).then(|| ("condition".to_owned(), condition.to_string())));
            }
            ItemField::UnusedNumber(what) => drop(self.cursor.number::<i64>(what)?),
        }
        Ok(())
    }

    fn value(&mut self, kind: Kind, place: usize, style: Style) -> Result<ItemValue, Fault> {
        let what =
            ["the first value", "the second value", "the third value", "the fourth value", "the fifth value"][place];
        let is_spell = kind.spell_places().contains(&place);
        Ok(match (style, kind, place) {
            (Style::Old, ..) => match self.cursor.number(what)? {
                slot @ 1.. if is_spell => ItemValue::of(spell_in_slot(slot)),
                number => ItemValue::Number(number),
            },
            _ if is_spell => self.spell()?,
            (_, Kind::Weapon, 0) => ItemValue::of(self.weapon_class()?),
            (_, Kind::Weapon, 3) => ItemValue::of(self.attack()?),
            (_, Kind::Drink, 2) => match self.word("the liquid")? {
                "" | "0" => ItemValue::Number(0),
                word => ItemValue::of(lookup_or_keep(word, self.rules.liquid.keys().copied())),
            },
            (_, Kind::Weapon, 1 | 2)
            | (_, Kind::Container, 0 | 2..)
            | (_, Kind::Drink | Kind::Wand | Kind::Potion, _) => ItemValue::Number(self.cursor.number(what)?),
            _ => ItemValue::Number(self.cursor.flags(what)?),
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

    fn affect(&mut self, with_bits: bool) -> Result<Vec<Modifier>, Fault> {
        let set = match with_bits.then(|| self.marker("AIRV")) {
            None | Some(Some('A')) => BitSet::Affects,
            Some(Some('I')) => BitSet::Immune,
            Some(Some('R')) => BitSet::Resistant,
            Some(Some(_)) => BitSet::Vulnerable,
            Some(None) => return Err(self.cursor.expected("one of the letters A, I, R and V")),
        };
        let (location, amount) =
            (self.cursor.number("what the affect changes")?, self.cursor.number("the affect's amount")?);
        let bits = if with_bits { self.cursor.flags("the affect's flags")? } else { 0 };
        Ok(modifiers(location, amount, set, bits))
    }
}
