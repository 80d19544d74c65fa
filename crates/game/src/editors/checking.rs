//! What a builder may make of an area. Every edit and every undo comes through here as the area before and after,
//! so no way of typing a change escapes it.

use super::{Kind, Plain};
use crate::Game;
use crate::mobs::mobprog;
use crate::words::{each, same};
use runehold_world::template::{Mobprog, Reset};
use runehold_world::{Area, Id, Vnum};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Whoever may assign areas may edit them all.
pub fn oversees(game: &Game, who: Id) -> bool {
    game.may_use(who, "assign")
}

pub fn may_edit(game: &Game, who: Id, area: &Area) -> Plain {
    let name = game.world.account(game.player_behind(who)).map_or("", |account| &account.name);
    // Someone may be demoted while they are in the text editor.
    if !Kind::ALL.iter().any(|kind| game.may_use(who, kind.command())) {
        return Err("Your rank allows no editor.".into());
    }
    let is_theirs = oversees(game, who) || area.builders.iter().any(|builder| same(builder, name));
    is_theirs.then_some(()).ok_or_else(|| format!("The area '{}' is not assigned to you.", area.key))
}

pub fn vnums(area: &Area, kind: Kind) -> BTreeSet<Vnum> {
    match kind {
        Kind::Room => area.room.iter().map(|room| room.vnum).collect(),
        Kind::Mob => area.mob.iter().map(|mob| mob.vnum).collect(),
        Kind::Item => area.item.iter().map(|item| item.vnum).collect(),
        _ => area.mobprog.iter().map(|mobprog| mobprog.vnum).collect(),
    }
}

fn covers(area: &Area, vnum: Vnum) -> bool {
    vnum != Vnum::NONE && (area.vnums[0]..=area.vnums[1]).contains(&vnum)
}

/// The area that has a record. Only a mobprog can lie outside its area's range.
pub fn holder(game: &Game, kind: Kind, vnum: Vnum) -> Option<&Arc<Area>> {
    let areas = game.world.content().areas().iter();
    areas.filter(|area| kind == Kind::Mobprog || covers(area, vnum)).find(|area| vnums(area, kind).contains(&vnum))
}

/// The area that a new record belongs in. Imported ranges may overlap, and then the narrowest has it.
pub fn home(game: &Game, vnum: Vnum) -> Option<&Arc<Area>> {
    let areas = game.world.content().areas().iter().filter(|area| covers(area, vnum));
    areas.min_by_key(|area| area.vnums[1].0 - area.vnums[0].0)
}

/// What a reset names.
pub fn named(reset: &Reset) -> Vec<(Kind, Vnum)> {
    match *reset {
        Reset::Mob { mob, room, .. } => vec![(Kind::Mob, mob), (Kind::Room, room)],
        Reset::Give { item, .. } => vec![(Kind::Item, item)],
        Reset::Item { item, room } => vec![(Kind::Item, item), (Kind::Room, room)],
        Reset::Put { item, container, .. } => vec![(Kind::Item, item), (Kind::Item, container)],
        Reset::Door { room, .. } | Reset::Shuffle { room, .. } => vec![(Kind::Room, room)],
    }
}

pub struct Change<'a> {
    pub game: &'a Game,
    pub who: Id,
    pub was: &'a Area,
    pub now: &'a Area,
}

impl Change<'_> {
    pub fn check(&self) -> Plain {
        may_edit(self.game, self.who, self.was)?;
        self.header()?;
        Kind::NUMBERED.into_iter().try_for_each(|kind| self.numbering(kind))?;
        self.resets()?;
        self.mobprogs()?;
        self.words()
    }

    fn others(&self) -> impl Iterator<Item = &Area> {
        self.game.world.content().areas().iter().map(Arc::as_ref).filter(|area| area.key != self.now.key)
    }

    fn header(&self) -> Plain {
        let (was, now, [low, high]) = (self.was, self.now, self.now.vnums);
        let is_regranted = (&was.builders, was.security, was.vnums) != (&now.builders, now.security, now.vnums);
        if is_regranted && !oversees(self.game, self.who) {
            return Err("Only those who may 'assign' areas can change an area's builders, security or vnums.".into());
        }
        if now.name.is_empty() && (!was.name.is_empty() || high != Vnum::NONE) {
            return Err("An area needs a name.".into());
        }
        if was.vnums == now.vnums {
            return Ok(());
        }
        let mut own = [Kind::Room, Kind::Mob, Kind::Item].into_iter().flat_map(|kind| vnums(now, kind));
        if low > high || (low == Vnum::NONE && high != low) {
            return Err("Give the lowest vnum, from 1 up, and then the highest.".into());
        } else if let Some(vnum) = own.find(|&vnum| !covers(now, vnum)) {
            return Err(format!("That range leaves out {vnum}, which the area has."));
        }
        let meets =
            |[from, to]: [Vnum; 2], other: &Area| to != Vnum::NONE && from <= other.vnums[1] && other.vnums[0] <= to;
        match self.others().find(|other| meets(now.vnums, other) && !meets(was.vnums, other)) {
            Some(Area { key, vnums: [low, high], .. }) => Err(format!("The area '{key}' has {low} to {high}.")),
            None => Ok(()),
        }
    }

    fn numbering(&self, kind: Kind) -> Plain {
        let (was, now, word) = (vnums(self.was, kind), vnums(self.now, kind), kind.word());
        for &new in now.difference(&was) {
            if let Some(other) = holder(self.game, kind, new) {
                return Err(format!("The area '{}' has {word} {new} already.", other.key));
            } else if home(self.game, new).is_none_or(|home| home.key != self.now.key) {
                return Err(format!("The vnum {new} does not belong to the area '{}'.", self.now.key));
            }
        }
        for &lost in was.difference(&now) {
            let runs_it = |area: &Area| area.mob.iter().flat_map(|mob| &mob.progs).any(|prog| prog.mobprog == lost);
            let resets_it = |area: &Area| area.resets.iter().flat_map(named).any(|name| name == (kind, lost));
            let needs_it = |area: &&Area| if kind == Kind::Mobprog { runs_it(area) } else { resets_it(area) };
            if let Some(area) = std::iter::once(self.now).chain(self.others()).find(needs_it) {
                let user = if kind == Kind::Mobprog { "A mob" } else { "A reset" };
                return Err(format!("{user} of the area '{}' needs {word} {lost}. Change that first.", area.key));
            }
        }
        let is_last_room = kind == Kind::Room && now.is_empty() && self.others().all(|other| other.room.is_empty());
        if is_last_room { Err("A world needs one room at least.".into()) } else { Ok(()) }
    }

    /// Refuses what is not there, or is in an area that is not the builder's.
    fn within_reach(&self, (kind, vnum): (Kind, Vnum)) -> Plain {
        if vnums(self.now, kind).contains(&vnum) {
            return Ok(());
        }
        let area = holder(self.game, kind, vnum).ok_or_else(|| format!("There is no {} {vnum}.", kind.word()))?;
        may_edit(self.game, self.who, area).map_err(|why| format!("{why} It has {} {vnum}.", kind.word()))
    }

    fn resets(&self) -> Plain {
        let (was, now) = (&self.was.resets, &self.now.resets);
        if was == now {
            return Ok(());
        }
        let first = now.iter().find(|reset| matches!(reset, Reset::Mob { .. } | Reset::Give { .. }));
        if let Some(Reset::Give { .. }) = first {
            return Err("A 'give' needs a 'mob' before it.".into());
        }
        // One more of a reset that is there already is new too.
        let mut former: Vec<&Reset> = was.iter().rev().collect();
        for reset in now {
            if let Some(at) = former.iter().rposition(|other| *other == reset) {
                former.remove(at);
                continue;
            }
            named(reset).into_iter().try_for_each(|name| self.within_reach(name))?;
            if let Reset::Door { room, direction, .. } = reset {
                let own = self.now.room.iter().find(|other| other.vnum == *room);
                let exit =
                    own.or(self.game.world.content().rooms().get(room)).and_then(|room| room.exits.get(direction));
                exit.and_then(|exit| exit.door.as_ref())
                    .ok_or_else(|| format!("Room {room} has no door {direction}."))?;
            }
        }
        Ok(())
    }

    fn mobprogs(&self) -> Plain {
        let ties = |area: &Area| {
            let ties = area.mob.iter().flat_map(|mob| mob.progs.iter().map(|prog| (mob.vnum, prog.mobprog)));
            ties.collect::<BTreeSet<_>>()
        };
        for &(_, mobprog) in ties(self.now).difference(&ties(self.was)) {
            self.within_reach((Kind::Mobprog, mobprog))?;
        }
        for Mobprog { vnum, code, .. } in self.now.mobprog.iter().filter(|it| !self.was.mobprog.contains(it)) {
            // What an imported mobprog did wrong already does not stop it being edited.
            let former = self.was.mobprog.iter().find(|other| other.vnum == *vnum).map_or("", |other| &other.code);
            let (former, program) = (mobprog::compile(former), mobprog::compile(code));
            let is_new = |fault: &&mobprog::Fault| former.faults.iter().all(|old| old.message != fault.message);
            if let Some(fault) = program.faults.iter().find(is_new) {
                let choices = fault.unknown.as_ref().map(|(_, known)| format!(" The choices: {}.", known.join(", ")));
                return Err(format!("Line {}: {}.{}", fault.line, fault.message, choices.unwrap_or_default()));
            }
            let named_before: Vec<_> = mobprog::vnums(&former).map(|(_, sort, vnum)| (sort, vnum)).collect();
            for (line, sort, vnum) in mobprog::vnums(&program).filter(|it| !named_before.contains(&(it.1, it.2))) {
                let kind = sort.map_or(Kind::Mobprog, Kind::from);
                self.within_reach((kind, vnum)).map_err(|why| format!("Line {line}: {why}"))?;
            }
        }
        Ok(())
    }

    /// Helps and socials are for the whole world, so a new one must hide no other.
    fn words(&self) -> Plain {
        let (was, now) = (self.was, self.now);
        for help in now.help.iter().filter(|help| was.help.iter().all(|other| other.keywords != help.keywords)) {
            if each(&help.keywords).next().is_none() {
                return Err("A help needs keywords.".into());
            }
            let has = |area: &Area, word| area.help.iter().flat_map(|it| each(&it.keywords)).any(|it| same(it, word));
            for word in each(&help.keywords).filter(|word| !has(was, word)) {
                if let Some(area) = self.others().find(|area| has(area, word)) {
                    return Err(format!("The area '{}' has a help for '{word}' already.", area.key));
                } else if same("greeting", word) && !oversees(self.game, self.who) {
                    return Err("Only those who may 'assign' areas can write the login screen.".into());
                }
            }
        }
        for social in now.social.iter().filter(|social| !was.social.contains(social)) {
            let count = |area: &Area| area.social.iter().filter(|other| same(&other.name, &social.name)).count();
            if social.name.is_empty() || !social.name.chars().all(char::is_alphabetic) {
                return Err("A social's name is one word, of letters.".into());
            } else if count(now) > count(was) && count(now) + self.others().map(count).sum::<usize>() > 1 {
                return Err(format!("There is a social named '{}' already.", social.name));
            }
        }
        let is_twice = |area: &Area, keywords| area.help.iter().filter(|help| help.keywords == keywords).count() > 1;
        let mut changed = now.help.iter().filter(|help| !was.help.contains(help));
        match changed.find(|help| is_twice(now, help.keywords.clone()) && !is_twice(was, help.keywords.clone())) {
            Some(help) => Err(format!("There is a help for '{}' already.", help.keywords)),
            None => Ok(()),
        }
    }
}

/// Why an area cannot go back to how it was, if another has taken a vnum that it gave up.
pub fn taken(game: &Game, filed: &Area) -> Option<String> {
    let now = game.world.content().area(&filed.key)?;
    Kind::NUMBERED.into_iter().find_map(|kind| {
        let in_use =
            |&vnum| Some(format!("The area '{}' has {} {vnum} now.", holder(game, kind, vnum)?.key, kind.word()));
        vnums(filed, kind).difference(&vnums(now, kind)).find_map(in_use)
    })
}
