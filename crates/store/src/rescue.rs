//! One character, brought from a backup into today's world. Nothing is doubled, and nobody loses anything by it.
//!
//! An item has one id for life, so it is known to be elsewhere. Coins have none, so any that others have gained
//! since the backup are taken to be the character's.

use crate::Error;
use runehold_world::*;
use std::collections::{BTreeMap, BTreeSet};

const SILVER_TO_GOLD: i64 = 100;

pub struct Rescue {
    pub changes: Changes,
    /// What the owner should know: all that differs from the backup.
    pub remarks: Vec<String>,
}

/// A world with all its shelves, and the part of it that is one character's.
struct Census {
    records: BTreeMap<Id, Record>,
    pet: Option<Id>,
    /// The character and their pet with all that they hold, each before what is in it.
    theirs: Vec<Id>,
}

/// Both worlds are as [`crate::Store::everything`] gives them.
pub fn rescue(name: &str, backup: Saved, today: Saved) -> Result<Rescue, Error> {
    let named = |saved: &Saved| saved.accounts.iter().find(|it| it.name.to_lowercase() == name.to_lowercase()).cloned();
    let refuse = |why: &str| Error::Unrestorable(why.replace("NAME", name));
    let account = named(&backup).ok_or_else(|| refuse("it has no character named NAME"))?;
    let who = account.character;
    // An old password or rank must not come back to life.
    let account = named(&today).unwrap_or(account);
    if account.character != who {
        return Err(refuse("another character is named NAME now, and would have to be deleted first"));
    }
    let (then, now) = (Census::of(backup.records, who), Census::of(today.records, who));
    if then.theirs.is_empty() {
        return Err(refuse("it has an account for NAME, but no character"));
    }
    if then.theirs.iter().any(|&id| now.records.contains_key(&id) && now.identity(id) != then.identity(id)) {
        return Err(refuse("it is a backup of another world, so NAME's things cannot be told from this one's"));
    }

    let mut remarks = Vec::new();
    let mut rescued = take_back(&then, &now, who, &mut remarks);
    rescued.values_mut().for_each(|record| shelve(record, who, backup.clock.now));
    let (kept, removed) = keep_gains(&now, &rescued, &mut remarks);
    for mut record in kept {
        shelve(&mut record, who, today.clock.now);
        rescued.insert(record.id, record);
    }
    let pet = now.pet.or(then.pet.filter(|pet| rescued.contains_key(pet)));
    if let Some(Record { situation, substance: Some(Substance { body: Body::Character(character), .. }), .. }) =
        rescued.get_mut(&who)
    {
        (character.master, character.leader) = (None, None);
        if let Nature::Player(player) = &mut character.nature {
            player.pet = pet;
        }
        refund(situation.vitals.get_or_insert_default(), &then, &now, &mut remarks);
    }
    let clock = Clock { serial: today.clock.serial.max(backup.clock.serial), ..today.clock };
    let records = rescued.into_values().collect();
    let changes = Changes { clock, records, removed, accounts: vec![account], closed_accounts: Vec::new() };
    Ok(Rescue { changes, remarks })
}

/// The backup's records of all that is still theirs or is gone, with today's purses.
fn take_back(then: &Census, now: &Census, who: Id, remarks: &mut Vec<String>) -> BTreeMap<Id, Record> {
    let (mut rescued, still_theirs) = (BTreeMap::new(), BTreeSet::from_iter(&now.theirs));
    let (effects, things): (Vec<Id>, Vec<Id>) = then.theirs.iter().partition(|&&id| then.effect(id).is_some());
    for id in things {
        let mut record = then.records[&id].clone();
        let is_pet = Some(id) == then.pet;
        if !still_theirs.contains(&id) {
            if now.records.contains_key(&id) {
                remarks.push(format!("Not restored: {}, which is now {}.", then.name(id), now.whereabouts(id)));
                continue;
            } else if is_pet && now.pet.is_some() {
                remarks.push(format!("Not restored: {}, since there is a new pet.", then.name(id)));
                continue;
            } else if id != who && !is_pet && then.coins(id) > 0 {
                continue;
            }
        }
        if let Some(vitals) = &mut record.situation.vitals {
            let purse = now.records.get(&id).and_then(|record| record.situation.vitals.as_ref());
            (vitals.gold, vitals.silver) = purse.map_or((0, 0), |purse| (purse.gold, purse.silver));
        } else if !record.situation.location.is_some_and(|holder| rescued.contains_key(&holder)) {
            (record.situation.location, record.situation.priming) = (Some(who), Priming::default());
        }
        rescued.insert(id, record);
    }
    for id in effects {
        let ties = [then.records[&id].situation.location, then.effect(id).and_then(|effect| effect.bound_to)];
        if ties.iter().flatten().all(|tie| rescued.contains_key(tie)) {
            rescued.insert(id, then.records[&id].clone());
        }
    }
    rescued
}

/// What they have gained since, and the effects that give way to the backup's.
fn keep_gains(now: &Census, rescued: &BTreeMap<Id, Record>, remarks: &mut Vec<String>) -> (Vec<Record>, Vec<Id>) {
    let (mut kept, mut removed) = (Vec::new(), Vec::new());
    for &id in now.theirs.iter().filter(|id| !rescued.contains_key(id)) {
        let mut record = now.records[&id].clone();
        let is_on_rescued = record.situation.location.is_some_and(|holder| rescued.contains_key(&holder));
        match now.effect(id) {
            Some(_) if is_on_rescued => {
                removed.push(id);
                continue;
            }
            Some(_) => {}
            None => remarks.push(format!("Kept: {}, which is not in the backup.", now.name(id))),
        }
        if is_on_rescued {
            record.situation.priming = Priming::default();
        }
        kept.push(record);
    }
    (kept, removed)
}

/// Makes good the coins that they have lost, less all that anyone else has gained.
fn refund(purse: &mut Vitals, then: &Census, now: &Census, remarks: &mut Vec<String>) {
    let total = |census: &Census| census.theirs.iter().map(|&id| census.coins(id)).fold(0, i64::saturating_add);
    let lost = total(then).saturating_sub(total(now)).max(0);
    let (had, have) = (BTreeSet::from_iter(&then.theirs), BTreeSet::from_iter(&now.theirs));
    // A mob that is new was made with its coins.
    let is_new_mob =
        |id: Id| !then.records.contains_key(&id) && matches!(now.identity(id).0, Some((template::Sort::Mob, _)));
    let others = now.records.keys().filter(|&id| !have.contains(id) && !is_new_mob(*id));
    let gain = |id: &Id| now.coins(*id).saturating_sub(if had.contains(id) { 0 } else { then.coins(*id) }).max(0);
    let withheld = others.map(gain).fold(0, i64::saturating_add).min(lost);
    let words = |silver: i64| format!("{} gold and {} silver", silver / SILVER_TO_GOLD, silver % SILVER_TO_GOLD);
    if withheld > 0 {
        remarks.push(format!("Not restored: {}, since others have gained as much.", words(withheld)));
    }
    let (due, old) = (lost - withheld, then.records[&then.theirs[0]].situation.vitals.clone().unwrap_or_default());
    let gold = (old.gold - purse.gold).clamp(0, due / SILVER_TO_GOLD);
    (purse.gold, purse.silver) = (purse.gold + gold, purse.silver.saturating_add(due - gold * SILVER_TO_GOLD));
}

/// Leaves a record as if its player had logged out at that time.
fn shelve(record: &mut Record, who: Id, at: Time) {
    let Situation { paused_at, timers, vitals, .. } = &mut record.situation;
    record.shelf = Some(who);
    paused_at.get_or_insert(at);
    timers.retain(|timer| !matches!(timer.event, Event::Routine(Routine::GIVE_UP | Routine::READY | Routine::ROUND)));
    if let Some(vitals) = vitals {
        (vitals.opponent, vitals.furniture, vitals.ready_at, vitals.dazed_until) = Default::default();
        if vitals.position == Position::Fighting {
            vitals.position = Position::Standing;
        }
    }
}

impl Census {
    fn of(records: Vec<Record>, who: Id) -> Self {
        let mut contents = BTreeMap::<_, Vec<Id>>::new();
        records.iter().for_each(|record| contents.entry(record.situation.location).or_default().push(record.id));
        let records = records.into_iter().map(|record| (record.id, record)).collect();
        let mut census = Self { records, pet: None, theirs: Vec::new() };
        let Some(player) = census.character(who).and_then(Character::player) else { return census };
        census.pet = player.pet.filter(|&pet| census.character(pet).is_some_and(|pet| pet.master == Some(who)));
        census.theirs = [who].into_iter().chain(census.pet).collect();
        let mut next = 0;
        while let Some(&holder) = census.theirs.get(next) {
            census.theirs.extend(contents.remove(&Some(holder)).unwrap_or_default());
            next += 1;
        }
        census
    }

    fn body(&self, id: Id) -> Option<&Body> {
        Some(&self.records.get(&id)?.substance.as_ref()?.body)
    }

    fn character(&self, id: Id) -> Option<&Character> {
        if let Body::Character(character) = self.body(id)? { Some(character) } else { None }
    }

    fn effect(&self, id: Id) -> Option<&Effect> {
        if let Body::Effect(effect) = self.body(id)? { Some(effect) } else { None }
    }

    /// What never changes about an entity: its template, or a player's name.
    fn identity(&self, id: Id) -> (Option<(template::Sort, Vnum)>, Option<&str>) {
        let name = self.character(id).and_then(Character::player).map(|player| player.name.as_str());
        (self.body(id).and_then(Body::vnum), name)
    }

    fn name(&self, id: Id) -> &str {
        match self.body(id) {
            Some(Body::Item(item)) => &item.name,
            Some(Body::Character(character)) => character.name(),
            _ => "something",
        }
    }

    fn whereabouts(&self, id: Id) -> String {
        let outward = std::iter::successors(Some(id), |id| self.records.get(id)?.situation.location);
        let words = outward.skip(1).take(self.records.len()).map(|holder| match self.body(holder) {
            Some(Body::Item(_)) => format!("in {}", self.name(holder)),
            Some(Body::Character(_)) => format!("with {}", self.name(holder)),
            _ => format!("in room {holder}"),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    /// What a purse or a pile is worth, in silver.
    fn coins(&self, id: Id) -> i64 {
        let (gold, silver) = match (self.body(id), self.records.get(&id).and_then(|it| it.situation.vitals.as_ref())) {
            (_, Some(purse)) => (purse.gold, purse.silver),
            (Some(Body::Item(item)), _) => item.money.as_ref().map_or((0, 0), |pile| (pile.gold, pile.silver)),
            _ => (0, 0),
        };
        gold.saturating_mul(SILVER_TO_GOLD).saturating_add(silver)
    }
}
