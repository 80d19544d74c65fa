//! One run of a mobprog: whom and what its variables and names stand for.

use super::phrase::{Form, Phrase, Piece, Role, Target};
use super::running;
use crate::sight::Sight;
use crate::{find, naming, words};
use runehold_rules::stats;
use runehold_world::template::Sort;
use runehold_world::{Id, Sex, Vnum, World};
use std::cell::Cell;

/// What set a mobprog off.
#[derive(Clone, Copy, Default)]
pub struct Parties {
    pub actor: Option<Id>,
    pub other: Option<Id>,
    pub item: Option<Id>,
    pub second_item: Option<Id>,
}

pub struct Run {
    pub me: Id,
    pub parties: Parties,
    /// Picked when it is first wanted, and the same from then on.
    random: Cell<Option<Id>>,
}

impl Run {
    pub fn new(me: Id, parties: Parties) -> Self {
        Self { me, parties, random: Cell::new(None) }
    }

    pub fn entity(&self, world: &World, role: Role) -> Option<Id> {
        let id = match role {
            Role::Me => Some(self.me),
            Role::Actor => self.parties.actor,
            Role::Other => self.parties.other,
            Role::Item => self.parties.item,
            Role::SecondItem => self.parties.second_item,
            Role::Remembered => running::target(world, self.me),
            Role::Random => {
                let players = || in_view(world, self.me).filter(|&id| world.player(id).is_some()).collect::<Vec<_>>();
                self.random.set(self.random.get().or_else(|| world.luck().pick(&players()).copied()));
                self.random.get()
            }
        };
        id.filter(|&id| world.exists(id))
    }

    /// A mob can neither name nor pick out what it cannot see.
    fn seen(&self, world: &World, role: Role) -> Option<Id> {
        self.entity(world, role).filter(|&id| Sight::of(world, self.me).sees(id))
    }

    pub fn expand(&self, world: &World, phrase: &Phrase) -> String {
        let text = |piece: &Piece| match *piece {
            Piece::Text(ref text) => text.clone(),
            Piece::Variable(role, form) => match self.seen(world, role) {
                Some(id) => word_for(world, id, role, form),
                None if matches!(role, Role::Item | Role::SecondItem) => "something".into(),
                None if form == Form::His => "someone's".into(),
                None => "someone".into(),
            },
        };
        phrase.0.iter().map(text).collect()
    }

    /// What a target means: a variable's entity if that `fits`, or what `search` makes of a name.
    fn resolve(
        &self,
        world: &World,
        target: &Target,
        fits: impl Fn(Id) -> bool,
        search: impl Fn(&str) -> Option<Id>,
    ) -> Option<Id> {
        match target {
            Target::Nobody | Target::All => None,
            Target::Role(role) => self.seen(world, *role).filter(|&id| fits(id)),
            Target::Named(phrase) => search(&self.expand(world, phrase)),
        }
    }

    pub fn character_near(&self, world: &World, doer: Id, target: &Target) -> Option<Id> {
        let fits = |id| world.character(id).is_some() && world.location(id) == world.location(doer);
        self.resolve(world, target, fits, |name| find::character_near(world, doer, name))
    }

    pub fn item_near(&self, world: &World, doer: Id, target: &Target) -> Option<Id> {
        let fits = |id| world.item(id).is_some() && [Some(doer), world.location(doer)].contains(&world.location(id));
        self.resolve(world, target, fits, |name| find::item_near(world, doer, name))
    }

    pub fn anywhere(&self, world: &World, doer: Id, sort: Sort, target: &Target) -> Option<Id> {
        let fits = |id| world.item(id).is_some() == (sort == Sort::Item);
        self.resolve(world, target, fits, |name| anywhere(world, doer, sort, name))
    }
}

fn word_for(world: &World, id: Id, role: Role, form: Form) -> String {
    let pronouns = match stats::sex(world, id) {
        Sex::Male => ["he", "him", "his"],
        Sex::Female => ["she", "her", "her"],
        Sex::Neutral | Sex::Either => ["it", "it", "its"],
    };
    match form {
        Form::Keyword => {
            let mut letters = words::first_word(keywords(world, id)).0.chars();
            let is_named = role != Role::Me && world.character(id).is_some();
            let capital = is_named.then(|| letters.next()).flatten();
            capital.into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
        Form::Name => naming::name(world, id).into(),
        Form::He => pronouns[0].into(),
        Form::Him => pronouns[1].into(),
        Form::His => pronouns[2].into(),
    }
}

fn keywords(world: &World, id: Id) -> &str {
    let of_item = || world.item(id).map_or("", |item| &item.keywords);
    world.character(id).map_or_else(of_item, |character| character.keywords())
}

/// The other characters in a room that one of them sees.
pub fn in_view(world: &World, who: Id) -> impl Iterator<Item = Id> {
    let sight = Sight::of(world, who);
    crate::mobs::company(world, who).filter(move |&id| sight.sees(id))
}

pub fn vnum_of(world: &World, id: Id) -> Option<Vnum> {
    world.get(id)?.body().vnum().map(|(_, vnum)| vnum)
}

/// A character, or an item, by name: nearby, or else wherever it is. Only templates are searched, never the world.
pub fn anywhere(world: &World, who: Id, sort: Sort, name: &str) -> Option<Id> {
    let (templates, typed) = (world.content().templates(), words::Selector::read(name));
    let (words::Selector::One(_, typed) | words::Selector::All(typed)) = typed;
    let is_meant = |keywords: &str| words::names(words::bare(keywords), typed);
    let among = |vnums: &mut dyn Iterator<Item = Vnum>| {
        find::one(world, who, name, vnums.flat_map(|vnum| world.instances(sort, vnum).rev()))
    };
    if sort == Sort::Item {
        let mut vnums = templates.items.values().filter(|item| is_meant(&item.keywords)).map(|item| item.vnum);
        return find::item_near(world, who, name).or_else(|| among(&mut vnums));
    }
    let mut vnums = templates.mobs.values().filter(|mob| is_meant(&mob.keywords)).map(|mob| mob.vnum);
    find::character_near(world, who, name).or_else(|| among(&mut vnums)).or_else(|| find::player(world, who, name))
}
