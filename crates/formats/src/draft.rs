//! An area between reading and validation, in either format. Each record still knows its place in its file.

use crate::{TextFile, rom::area::MercProg};
use runehold_world::template::{Mobprog, Prog, Reset, Shop, Written};
use runehold_world::{Area, ItemTemplate, MobTemplate, RoomTemplate, Special, Vnum};
use std::{ops::Range, path::Path, sync::Arc};

pub(crate) struct Placed<T> {
    pub span: Range<usize>,
    pub value: T,
}

pub(crate) enum Step {
    Reset(Reset),
    /// A reset that could not be read and may have made a mob, whose goods must not go to the mob before.
    UnreadMob,
}

/// What ROM says of a mob in a section of its own, perhaps in another file.
pub(crate) enum Trade {
    Shop(Shop),
    Special(Special),
    Progs(Vec<Prog>),
}

pub(crate) struct Draft {
    pub file: Arc<TextFile>,
    pub from_rom: bool,
    /// What its file was read as.
    pub dialect: &'static str,
    /// The header, helps and socials.
    pub area: Area,
    pub rooms: Vec<Placed<Arc<RoomTemplate>>>,
    pub mobs: Vec<Placed<Arc<MobTemplate>>>,
    pub items: Vec<Placed<Arc<ItemTemplate>>>,
    pub mobprogs: Vec<Placed<Mobprog>>,
    pub resets: Vec<Placed<Step>>,
    pub trades: Vec<Placed<(Vnum, Trade)>>,
    pub merc_progs: Vec<Placed<(Vnum, MercProg)>>,
    /// A place in each of the items that take their level from their resets.
    pub old_items: Vec<usize>,
}

impl Draft {
    pub fn new(file: &Arc<TextFile>, from_rom: bool) -> Self {
        let key = Path::new(file.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            file: Arc::clone(file),
            from_rom,
            dialect: "native",
            area: Area { key, ..Area::default() },
            rooms: Vec::new(),
            mobs: Vec::new(),
            items: Vec::new(),
            mobprogs: Vec::new(),
            resets: Vec::new(),
            trades: Vec::new(),
            merc_progs: Vec::new(),
            old_items: Vec::new(),
        }
    }

    pub fn resets(&self) -> impl Iterator<Item = &Reset> {
        self.resets.iter().filter_map(|step| if let Step::Reset(reset) = &step.value { Some(reset) } else { None })
    }

    /// An area with any template gets a name, and a range of vnums that covers them all.
    pub fn into_area(self) -> Area {
        fn values<T>(records: Vec<Placed<T>>) -> Vec<T> {
            records.into_iter().map(|record| record.value).collect()
        }
        let mut area = Area {
            resets: self.resets().cloned().collect(),
            room: values(self.rooms),
            mob: values(self.mobs),
            item: values(self.items),
            mobprog: self.mobprogs.into_iter().map(|record| locate(&self.file, record)).collect(),
            ..self.area
        };
        let things = area.mob.iter().map(|mob| mob.vnum).chain(area.item.iter().map(|item| item.vnum));
        for vnum in area.room.iter().map(|room| room.vnum).chain(things) {
            let [low, high] = if area.vnums.contains(&Vnum::NONE) { [vnum; 2] } else { area.vnums };
            area.vnums = [low.min(vnum), high.max(vnum)];
            if area.name.is_empty() {
                area.name.clone_from(&area.key);
            }
        }
        area
    }
}

/// Notes where a mobprog's code begins, so that its faults can be reported by file and line.
pub(crate) fn locate(file: &TextFile, Placed { span, value: mobprog }: Placed<Mobprog>) -> Mobprog {
    if !mobprog.written.file.is_empty() {
        return mobprog;
    }
    let first_line = mobprog.code.trim_start().split_inclusive('\n').next().unwrap_or("");
    let found = file.text()[span.clone()].find(first_line);
    let line = file.line_at(span.start + found.unwrap_or(0)).0;
    Mobprog { written: Written { file: file.name().to_owned(), line, is_spread: found.is_some() }, ..mobprog }
}
